package compat

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// sqlTable is a table at one point in a series of migrations.
type sqlTable struct {
	Place
	name string
	// life is the same for all states of one table, through its renames.
	life    *tableLife
	columns map[string]*column
	// constraints holds the keys, checks and unique indexes by their spelling, and options what follows the columns.
	constraints map[string]Place
	options     string
}

type tableLife struct {
	// origin is the statement that created the table, or the first to alter it if partial is set.
	origin  Place
	partial bool
	// last is nil once the table is dropped.
	last       *sqlTable
	references []*reference
}

// reference is a foreign key. Its target is set when its migration ends, since the table may be made after it.
type reference struct {
	table  string
	at     Place
	target *sqlTable
}

// column is never changed once it is in a table, so that states can share it.
type column struct {
	Place
	name string
	// origin is the same for all states of one column. It is the zero place for one whose definition was not read.
	origin         *Place
	typ, fallback  string
	notNull, fills bool
	// rest spells whatever else its definition says.
	rest string
}

func (t *sqlTable) clone() *sqlTable {
	copied := *t
	copied.columns, copied.constraints = maps.Clone(t.columns), maps.Clone(t.constraints)
	return &copied
}

func constraintStarts() []string {
	return []string{"CONSTRAINT", "PRIMARY KEY", "UNIQUE", "FOREIGN KEY", "CHECK", "EXCLUDE USING", "EXCLUDE ("}
}

// isIndex tells MySQL's "KEY name (column)" from a column that is called "key".
func isIndex(t tokens) bool {
	if !t.take("KEY", "INDEX", "FULLTEXT KEY", "FULLTEXT INDEX", "SPATIAL KEY", "SPATIAL INDEX") {
		return false
	}
	bracket := slices.IndexFunc(t, func(each token) bool { return each.word == "(" })
	return bracket >= 0 && bracket <= 1 && bracket+1 < len(t) && strings.Trim(t[bracket+1].text, "0123456789") != ""
}

// define adds a column or a constraint. An index that is not unique promises nothing.
func (t *sqlTable) define(definition tokens, at Place) {
	if rest := definition; definition.has("REFERENCES") {
		rest.until("REFERENCES")
		rest.next()
		t.life.references = append(t.life.references, &reference{table: rest.name(), at: at})
	}
	switch {
	case isIndex(definition):
	case definition.starts(constraintStarts()...):
		if definition.take("CONSTRAINT") {
			definition.name()
		}
		t.constraints[definition.String()] = at
	default:
		c := parseColumn(definition, at)
		if t.columns[strings.ToLower(c.name)] = c; c.rest == "unique" {
			c.rest, t.constraints["unique("+strings.ToLower(c.name)+")"] = "", at
		}
	}
}

func parseColumn(t tokens, at Place) *column {
	clauses := []string{
		"NOT NULL", "NULL", "DEFAULT", "COMMENT", "AFTER", "FIRST", "PRIMARY KEY", "UNIQUE", "REFERENCES", "CHECK", "CONSTRAINT", "COLLATE",
		"GENERATED", "AS", "AUTO_INCREMENT", "AUTOINCREMENT", "IDENTITY", "ON UPDATE", "ON DELETE", "CHARACTER SET",
	}
	c := &column{Place: at, name: t.name(), origin: &at}
	c.typ = typeName(t.until(clauses...))
	c.fills = strings.HasSuffix(c.typ, "serial")
	var rest tokens
	for len(t) > 0 {
		switch {
		case t.take("NOT NULL"):
			c.notNull = true
		case t.take("NULL", "FIRST", "DEFAULT NULL"):
		case t.take("COMMENT", "AFTER"):
			t.next()
		case t.take("DEFAULT"):
			c.fallback = slices.Concat(t.next(), t.until(clauses...)).String()
		default:
			c.notNull = c.notNull || t.starts("PRIMARY KEY")
			c.fills = c.fills || t.starts("GENERATED", "AS", "AUTO_INCREMENT", "AUTOINCREMENT", "IDENTITY")
			// The second word of these is no clause of its own.
			if t.starts("SET NULL", "SET DEFAULT", "BY DEFAULT") {
				rest = append(rest, t.next()...)
			}
			rest = append(rest, t.next()...)
		}
	}
	c.rest = rest.String()
	return c
}

// typeName gives the synonyms of a type one spelling.
func typeName(t tokens) string {
	base, size, sized := strings.Cut(t.String(), "(")
	base = cmp.Or(map[string]string{
		"int": "integer", "int4": "integer", "int8": "bigint", "int2": "smallint", "bool": "boolean", "decimal": "numeric", "float8": "double precision",
		"character varying": "varchar", "character": "char", "timestamp with time zone": "timestamptz", "timestamp without time zone": "timestamp",
	}[base], base)
	if sized {
		return base + "(" + size
	}
	return cmp.Or(base, "none")
}

// alter applies one action of an ALTER TABLE to a column, and reports whether it is one that is modelled.
// before is the table as the migration found it, which had any column that was not read.
func (t *sqlTable) alter(action tokens, at Place, before *sqlTable) bool {
	existing := func() *column {
		name := action.name()
		key := strings.ToLower(name)
		if t.columns[key] == nil {
			t.columns[key] = &column{Place: at, name: name, origin: &Place{}}
			if before != nil && before.columns[key] == nil {
				before.columns[key] = t.columns[key]
			}
		}
		c := t.columns[key].at(at)
		delete(t.columns, key)
		return c
	}
	var c *column
	modelled := true
	switch {
	case action.take("DROP COLUMN IF EXISTS", "DROP COLUMN", "DROP IF EXISTS", "DROP"):
		if key := strings.ToLower(existing().name); before != nil && before.columns[key] != nil {
			before.columns[key] = before.columns[key].at(at)
		}
		return true
	case action.take("RENAME COLUMN", "RENAME"):
		c = existing()
		modelled, c.name = action.take("TO"), action.name()
	case action.take("CHANGE COLUMN", "CHANGE"):
		origin := existing().origin
		c = parseColumn(action, at)
		c.origin = origin
	case action.take("MODIFY COLUMN", "MODIFY"):
		c = parseColumn(action, at)
		c.origin = existing().origin
	case action.take("ALTER COLUMN", "ALTER"):
		c = existing()
		modelled = c.alter(action)
	default:
		return false
	}
	t.columns[strings.ToLower(c.name)] = c
	return modelled
}

func (c column) at(place Place) *column {
	c.Place = place
	return &c
}

func (c *column) alter(action tokens) bool {
	switch {
	case action.take("SET DATA TYPE", "TYPE"):
		c.typ = typeName(action.until("USING"))
	case action.take("SET NOT NULL"):
		c.notNull = true
	case action.take("DROP NOT NULL"):
		c.notNull = false
	case action.take("DROP DEFAULT", "SET DEFAULT NULL"):
		c.fallback = ""
	case action.take("SET DEFAULT"):
		c.fallback = action.String()
	default:
		return false
	}
	// Without the definition, it is not known what this changes.
	return c.origin.Path != "" || c.notNull || c.typ != ""
}
