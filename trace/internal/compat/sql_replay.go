package compat

import (
	"slices"
	"strings"
)

// This file applies statements to the tables. It takes what it can from any statement, to find what breaks.
// Whether all of a statement was read is for the grammar to say.

// touch returns the record of a table, whose later state the migration may change.
// A table that the series did not create is taken to exist, with columns that are not known.
func (m *migration) touch(s *statement, name sqlName) *tableChange {
	at := m.placeOf(s.tokens)
	found := m.find(name)
	if found == nil {
		found = newTable(name, at)
		found.life.partial = true
	}
	if found.name.key != name.key {
		s.remark(mayNameAnother(s.tokens).unlessAtBase(found))
	}
	i := slices.IndexFunc(m.tables, func(t *tableChange) bool { return t.now == found })
	if i >= 0 {
		return m.tables[i]
	}
	t := &tableChange{old: found.clone(), now: found.clone()}
	t.old.Place, t.now.Place = at, at
	m.tables = append(m.tables, t)
	m.store(t.now)
	return t
}

// find returns the table that PostgreSQL knows by a name, or else one that SQLite does, or nil.
func (d *database) find(name sqlName) *sqlTable {
	if d.live[name.key] != nil {
		return d.live[name.key]
	}
	return d.live[d.keys[strings.ToLower(name.key)]]
}

func (m *migration) store(t *sqlTable) {
	m.live[t.name.key] = t
	m.keys[strings.ToLower(t.name.key)] = t.name.key
	t.life.last = t
}

func (m *migration) placeOf(t tokens) Place { return Place{Path: m.path, Line: t[0].line} }

func tableCreations() []string {
	return []string{"CREATE TABLE", "CREATE UNLOGGED TABLE", "CREATE TEMPORARY TABLE", "CREATE TEMP TABLE"}
}

func (m *migration) apply(s *statement) {
	t := s.tokens
	m.isSQLite = m.isSQLite || t.starts("PRAGMA", "INSERT OR") || t.has("AUTOINCREMENT")
	switch {
	case t.take(tableCreations()...):
		m.create(s, t)
	case t.take("ALTER TABLE"):
		m.alter(s, t)
	case t.take("DROP TABLE"):
		t.take("IF EXISTS")
		for _, part := range t.parts() {
			name := part.name()
			dropped := m.touch(s, name)
			s.doubtAge(dropped.now, name)
			m.drop(dropped)
		}
	case t.take("RENAME TABLE"):
		for _, pair := range t.parts() {
			name := pair.name()
			renamed := m.touch(s, name)
			s.doubtAge(renamed.now, name)
			pair.take("TO")
			m.rename(renamed, pair.name(), m.placeOf(s.tokens))
		}
	case t.starts("CREATE") && t[:min(len(t), 4)].has("INDEX") && t[1:].starts(indexKinds()...):
		m.createIndex(s)
	case t.take("DROP INDEX", "ALTER INDEX"):
		m.changeIndex(s, t)
	default:
		m.applyOther(s)
	}
}

// doubtAge notes that a statement takes something from a table that seems new, and may not be: it was made only
// "if not exists", or under another spelling, which can be another table.
func (s *statement) doubtAge(table *sqlTable, name sqlName) {
	switch {
	case table.name.written != name.written:
		s.remark(mayNameAnother(s.tokens).unlessAtBase(table))
	case table.life.mayBeOlder:
		what := "changes a table that may have been there before this change"
		s.remark(remark{tokens: s.tokens, verdict: mayBreak, code: "table-may-exist", what: what}.unlessAtBase(table))
	}
}

func (m *migration) create(s *statement, t tokens) {
	at := m.placeOf(s.tokens)
	ifAbsent := t.take("IF NOT EXISTS")
	created := newTable(t.name(), at)
	created.life.mayBeOlder = ifAbsent
	s.subject = created.name.text
	if m.live[created.name.key] != nil {
		if ifAbsent {
			return
		}
		m.drop(m.touch(s, created.name))
	}
	if t.starts("(") {
		for _, definition := range t.inside().parts() {
			created.define(definition, m.placeOf(definition))
		}
	}
	// The second word says whether the table is temporary.
	created.options = slices.Concat(s.tokens[1:2], t).String()
	m.tables = append(m.tables, &tableChange{now: created})
	m.store(created)
}

func (m *migration) drop(dropped *tableChange) {
	delete(m.live, dropped.now.name.key)
	dropped.now.life.last = nil
	dropped.now = nil
	if dropped.old == nil {
		m.tables = slices.DeleteFunc(m.tables, func(t *tableChange) bool { return t == dropped })
	}
}

func (m *migration) rename(t *tableChange, name sqlName, at Place) {
	delete(m.live, t.now.name.key)
	t.now.name = name
	t.renamedAt = at
	m.store(t.now)
}

func (m *migration) alter(s *statement, t tokens) {
	t.take("IF EXISTS")
	t.take("ONLY")
	name := t.name()
	table := m.touch(s, name)
	s.subject = table.now.name.text
	t.take("WITH CHECK")
	for _, whole := range t.parts() {
		action, at := whole, m.placeOf(whole)
		if action.starts("DROP", "RENAME", "CHANGE", "MODIFY", "ALTER") {
			s.doubtAge(table.now, name)
		}
		switch {
		case action.fits("inert_action"):
		case action.take("RENAME TO", "RENAME AS"):
			m.rename(table, action.name(), at)
		case action.starts("RENAME CONSTRAINT", "RENAME INDEX", "RENAME KEY"):
			s.remark(renamesConstraint(whole).on(table.now))
		case action.starts("DROP CONSTRAINT", "DROP INDEX", "DROP KEY", "DROP PRIMARY KEY",
			"DROP FOREIGN KEY", "DROP CHECK"):
			s.remark(dropsConstraint(whole).on(table.now))
		case action.starts("ADD (", "ALTER CONSTRAINT", "ALTER INDEX", "ALTER CHECK"), isAboutPartition(action):
			s.remark(hasNoRule(whole))
		case action.take("ADD COLUMN", "ADD"):
			table.add(action, at, m.database)
		default:
			table.alterColumn(s, action, at)
		}
	}
}

func isAboutPartition(action tokens) bool {
	return action[1:].starts("PARTITION", "PROJECTION") && len(action) > 2
}

func indexKinds() []string {
	return []string{"INDEX", "UNIQUE", "FULLTEXT", "SPATIAL", "CLUSTERED", "NONCLUSTERED"}
}

// createIndex takes an index that is not unique to serve only speed.
func (m *migration) createIndex(s *statement) {
	t := s.after("INDEX")
	t.take("CONCURRENTLY")
	ifAbsent := t.take("IF NOT EXISTS")
	target := t.after("ON ONLY", "ON")
	made := sqlIndex{table: target.name(), unique: s.starts("CREATE UNIQUE")}
	key := t.name().key
	if !ifAbsent || !m.indexes[key].unique {
		m.indexes[key] = made
	}
	// An index is worked out for each row, so one on a cast or a quotient refuses the rows for which that fails.
	if made.unique || target.has("::", "CAST", "/", "%") {
		at := m.placeOf(s.tokens)
		m.touch(s, made.table).now.constraints["unique"+target.String()] = sqlConstraint{Place: at}
	}
}

// changeIndex drops or renames an index.
func (m *migration) changeIndex(s *statement, t tokens) {
	t.take("CONCURRENTLY")
	t.take("IF EXISTS")
	key := t.name().key
	index, known := m.indexes[key]
	if t.take("ON") {
		// In MySQL and SQL Server, each table has its own names.
		known = known && t.name().key == index.table.key
	}
	harmless := known && !index.unique && !t.has(",")
	delete(m.indexes, key)
	renames := t.take("RENAME TO")
	if renames && known {
		m.indexes[t.name().key] = index
	}
	switch {
	case harmless:
	case renames:
		s.remark(renamesConstraint(s.tokens))
	default:
		s.remark(dropsConstraint(s.tokens))
	}
}
