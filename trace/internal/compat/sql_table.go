package compat

import "maps"

// sqlTable is a table at one point in a series of migrations.
type sqlTable struct {
	Place
	name sqlName
	// life is the same for all states of one table, through its renames.
	life    *tableLife
	columns map[string]*column
	// constraints holds the keys, checks and unique indexes by their spelling, and options what follows the columns.
	constraints map[string]sqlConstraint
	options     string
}

type tableLife struct {
	// origin is the statement that created the table, or the first to alter it if partial is set.
	origin  Place
	partial bool
	// mayBeOlder is set if it was created "if not exists".
	mayBeOlder bool
	// last is nil once the table is dropped.
	last       *sqlTable
	references []*reference
	// triggers holds the heads of its triggers, which name the statements that run them.
	triggers tokens
}

// reference is a foreign key. Its target is set when its migration ends, since the table may be made after it.
type reference struct {
	table  sqlName
	at     Place
	target *sqlTable
}

type sqlConstraint struct {
	Place
	// unlessNull is the key of a column in which NULL satisfies the constraint, or "".
	unlessNull string
}

// tableChange is a table as a migration finds it and as it leaves it. Either is nil if the table is not there.
type tableChange struct {
	old, now *sqlTable
	// steps holds each state that a column had on the way, and renamedAt the last rename of the table.
	steps     []*column
	renamedAt Place
}

func newTable(name sqlName, at Place) *sqlTable {
	return &sqlTable{
		Place: at, name: name, life: &tableLife{origin: at},
		columns: map[string]*column{}, constraints: map[string]sqlConstraint{},
	}
}

func (t *sqlTable) clone() *sqlTable {
	copied := *t
	copied.columns, copied.constraints = maps.Clone(t.columns), maps.Clone(t.constraints)
	return &copied
}

// define adds a constraint, or a column, which it returns. An index that is not unique promises nothing.
func (t *sqlTable) define(definition tokens, at Place) *column {
	target := definition.after("REFERENCES")
	if len(target) > 0 {
		t.life.references = append(t.life.references, &reference{table: target.name(), at: at})
	}
	switch {
	case definition.fits("plain_index"):
	case definition.starts("CONSTRAINT", "PRIMARY KEY", "UNIQUE", "FOREIGN KEY", "CHECK",
		"EXCLUDE USING", "EXCLUDE (", "LIKE"):
		if definition.take("CONSTRAINT") {
			definition.name()
		}
		t.constraints[definition.String()] = sqlConstraint{at, satisfiedByNull(definition)}
	case len(definition) > 0:
		c := parseColumn(definition, at)
		if c.rest == "unique" {
			c.rest, c.binding = "", ""
			t.constraints["unique("+c.name.key+")"] = sqlConstraint{Place: at}
		}
		t.columns[c.name.key] = c
		return c
	}
	return nil
}

// satisfiedByNull returns the key of a column in which NULL satisfies a constraint, or "".
func satisfiedByNull(constraint tokens) string {
	isForeignKey := constraint.take("FOREIGN KEY")
	isCheck := constraint.take("CHECK")
	bracket := constraint.next()
	switch {
	case isCheck && bracket.fits("null_passes") && bracket[2].word == "(":
		return bracket[3].folded()
	case isCheck && bracket.fits("null_passes"), isForeignKey && bracket.fits("names"):
		return bracket[1].folded()
	}
	return ""
}

// add applies the ADD of an ALTER TABLE.
func (t *tableChange) add(definition tokens, at Place, db *database) {
	ifAbsent := definition.take("IF NOT EXISTS")
	if ifAbsent && len(definition) > 0 && t.now.columns[definition[0].folded()] != nil {
		return
	}
	c := t.now.define(definition, at)
	if c == nil {
		return
	}
	c.mayBeOlder = ifAbsent && t.now.life.partial
	typ := definition[1:]
	if db.strictDomains[typ.name().key] {
		c.binding = "the rules of its domain"
	}
	if db.isSQLite && len(c.fallback) > 0 && !c.fallback.fits("fixed_value") {
		// SQLite adds such a column only to an empty table.
		c.binding = "a default that is not constant"
	}
	t.steps = append(t.steps, c)
}

// takeColumn removes a column from the table, and returns a copy to change.
// One whose definition was not read is taken to have been there when the migration began.
func (t *tableChange) takeColumn(name sqlName, at Place) *column {
	c := t.now.columns[name.key]
	if c == nil {
		c = &column{Place: at, name: name, origin: &Place{}, mayBeOlder: true}
	}
	if c.mayBeOlder && t.old != nil && t.old.columns[name.key] == nil {
		t.old.columns[name.key] = c
	}
	delete(t.now.columns, name.key)
	taken := c.at(at)
	taken.mayBeOlder = false
	return taken
}

// alterColumn applies any other action of an ALTER TABLE.
func (t *tableChange) alterColumn(s *statement, action tokens, at Place) {
	whole := action
	var c *column
	switch {
	case action.take("DROP COLUMN IF EXISTS", "DROP COLUMN", "DROP IF EXISTS", "DROP"):
		key := t.takeColumn(action.name(), at).name.key
		if t.old != nil && t.old.columns[key] != nil {
			t.old.columns[key] = t.old.columns[key].at(at)
		}
		return
	case action.has("TO") && action.take("RENAME COLUMN", "RENAME"):
		c = t.takeColumn(action.name(), at)
		action.take("TO")
		c.name = action.name()
	case action.take("CHANGE COLUMN", "CHANGE"):
		origin := t.takeColumn(action.name(), at).origin
		c = parseColumn(action, at)
		c.origin = origin
	case action.take("MODIFY COLUMN", "MODIFY"):
		c = parseColumn(action, at)
		c.origin = t.takeColumn(c.name, at).origin
	case action.take("ALTER COLUMN", "ALTER"):
		c = t.takeColumn(action.name(), at)
		typ := c.typ
		if !c.alter(action) {
			s.remark(hasNoRule(whole).on(t.now))
		} else if typ == c.typ && action.has("USING") {
			s.remark(changesRows(whole).on(t.now))
		}
	default:
		s.remark(hasNoRule(whole).on(t.now))
		return
	}
	t.now.columns[c.name.key] = c
	t.steps = append(t.steps, c)
}
