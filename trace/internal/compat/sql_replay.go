package compat

import (
	"slices"
	"strings"
)

// touch returns the record of a table, whose later state the migration may change.
// A table that the series did not create is taken to exist, with columns that are not known.
func (m *migration) touch(name string, at Place) *versions[*sqlTable] {
	found := m.live[strings.ToLower(name)]
	if found == nil {
		found = newTable(name, at)
		found.life.partial = true
	}
	if i := slices.IndexFunc(m.tables, func(t *versions[*sqlTable]) bool { return t.now == found }); i >= 0 {
		return m.tables[i]
	}
	t := &versions[*sqlTable]{found.clone(), found.clone()}
	t.old.Place, t.now.Place, m.tables = at, at, append(m.tables, t)
	m.store(t.now)
	return t
}

func newTable(name string, at Place) *sqlTable {
	return &sqlTable{Place: at, name: name, life: &tableLife{origin: at}, columns: map[string]*column{}, constraints: map[string]Place{}}
}

func (m *migration) store(t *sqlTable) { m.live[strings.ToLower(t.name)], t.life.last = t, t }

func (m *migration) rename(t *sqlTable, name string) {
	delete(m.live, strings.ToLower(t.name))
	t.name = name
	m.store(t)
}

func (m *migration) apply(statement tokens) {
	t, at := statement, Place{Path: m.path, Line: statement[0].line}
	other := otherStatement{Place: at, tokens: statement}
	switch {
	case t.take("CREATE TABLE", "CREATE UNLOGGED TABLE", "CREATE TEMPORARY TABLE", "CREATE TEMP TABLE"):
		m.create(t, at)
	case t.take("ALTER TABLE"):
		m.alter(t, at)
	case t.take("DROP TABLE"):
		m.drop(t, at)
	case t.take("RENAME TABLE"):
		for _, pair := range t.parts() {
			renamed := m.touch(pair.name(), at).now
			pair.take("TO")
			m.rename(renamed, pair.name())
		}
	case m.isPlainIndex(t):
	case t.take("CREATE UNIQUE INDEX"):
		m.plainIndexes[indexName(t)] = false
		t.until("ON")
		t.take("ON ONLY", "ON")
		indexed := m.touch(t.name(), at).now
		indexed.constraints["unique"+t.String()] = at
	default:
		if t.until("ON", "UPDATE", "INTO", "FROM", "TRUNCATE"); t.take("ON", "UPDATE", "INTO", "FROM", "TRUNCATE TABLE", "TRUNCATE") && !statement.starts("CREATE OR REPLACE", "WITH") {
			other.table = m.live[strings.ToLower(t.name())]
		}
		m.others = append(m.others, other)
	}
}

// isPlainIndex reports whether a statement makes or drops an index that only serves speed.
func (m *migration) isPlainIndex(t tokens) bool {
	if t.take("CREATE INDEX") {
		m.plainIndexes[indexName(t)] = true
		return true
	}
	return t.take("DROP INDEX") && !t.has(",") && m.plainIndexes[indexName(t)]
}

func indexName(t tokens) string {
	t.take("CONCURRENTLY")
	t.take("IF EXISTS", "IF NOT EXISTS")
	return strings.ToLower(t.name())
}

func (m *migration) create(t tokens, at Place) {
	ifAbsent := t.take("IF NOT EXISTS")
	created := newTable(t.name(), at)
	if m.live[strings.ToLower(created.name)] != nil {
		if ifAbsent {
			return
		}
		m.drop(tokens{{text: created.name}}, at)
	}
	if t.starts("(") {
		body := t.next()
		for _, definition := range body[1:max(len(body)-1, 1)].parts() {
			created.define(definition, Place{Path: m.path, Line: definition[0].line})
		}
	}
	created.options, m.tables = t.String(), append(m.tables, &versions[*sqlTable]{now: created})
	m.store(created)
}

func (m *migration) drop(t tokens, at Place) {
	t.take("IF EXISTS")
	for _, part := range t.parts() {
		dropped := m.touch(part.name(), at)
		delete(m.live, strings.ToLower(dropped.now.name))
		if dropped.now.life.last, dropped.now = nil, nil; dropped.old == nil {
			m.tables = slices.DeleteFunc(m.tables, func(t *versions[*sqlTable]) bool { return t == dropped })
		}
	}
}

func (m *migration) alter(t tokens, at Place) {
	t.take("IF EXISTS")
	t.take("ONLY")
	table := m.touch(t.name(), at)
	for _, action := range t.parts() {
		at, whole := Place{Path: m.path, Line: action[0].line}, action
		switch {
		case action.take("RENAME TO", "RENAME AS"):
			m.rename(table.now, action.name())
		case action.starts("ADD PARTITION", "ADD PROJECTION", "ADD ("), isAboutConstraint(action):
			m.others = append(m.others, otherStatement{at, whole, table.now})
		case action.take("ADD COLUMN IF NOT EXISTS", "ADD IF NOT EXISTS") && len(action) > 0 && table.now.columns[strings.ToLower(action[0].text)] != nil:
		case len(action) < len(whole), action.take("ADD COLUMN", "ADD"):
			table.now.define(action, at)
		case !table.now.alter(action, at, table.old):
			m.others = append(m.others, otherStatement{at, whole, table.now})
		}
	}
}

func isAboutConstraint(action tokens) bool {
	return action.take("DROP", "RENAME", "ALTER") && action.starts("CONSTRAINT", "INDEX", "KEY", "PRIMARY KEY", "FOREIGN KEY", "CHECK", "PARTITION", "PROJECTION")
}
