package compat

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// column is never changed once its statement is applied, so that states of a table can share it.
type column struct {
	Place
	name sqlName
	// origin is the same for all states of one column. It is the zero place for one whose definition was not read.
	origin *Place
	// mayBeOlder is set if the column may have been there before the statement that first names it.
	mayBeOlder bool
	typ        string
	fallback   tokens
	// fills is set if the database numbers or computes the column.
	notNull, fills bool
	// binding names a clause that any row may violate, or is "".
	binding string
	// refers is set if it has a foreign key, and checks holds those of its checks that NULL passes.
	refers bool
	checks []tokens
	// rest spells whatever its definition says beyond its type, its default and NOT NULL.
	rest string
}

func (c column) at(place Place) *column {
	c.Place = place
	return &c
}

// staysNull reports whether the column is NULL in each row whose writer does not know it.
func (c *column) staysNull() bool { return len(c.fallback) == 0 && !c.fills && !c.notNull }

// lacksValue reports whether the column refuses NULL, and may get nothing else from a writer that does not know it.
func (c *column) lacksValue() bool {
	return c.notNull && !c.fills && (len(c.fallback) == 0 || c.fallback.has("NULL", "NULLIF", "CASE"))
}

// unmet names a clause that may refuse the row of a writer that does not know the column, or returns "".
func (c *column) unmet() string {
	switch {
	case c.binding != "" || c.staysNull():
		return c.binding
	case c.refers:
		return "a foreign key"
	case slices.ContainsFunc(c.checks, func(check tokens) bool { return !passes(c.fallback, check) }):
		return "a check"
	}
	return ""
}

// passes reports whether a value is certain to pass a check: it is listed, or is a whole number in bounds.
func passes(value, check tokens) bool {
	test := check.inside()[1:]
	if test.take("IN") {
		isValue := func(listed tokens) bool { return listed.String() == value.String() }
		return slices.ContainsFunc(test.inside().parts(), isValue)
	}
	number, numberErr := strconv.Atoi(value.String())
	bound, boundErr := strconv.Atoi(test[1:].String())
	if numberErr != nil || boundErr != nil {
		return false
	}
	switch {
	case number < bound:
		return test.starts("<", "<=", "<>", "!=")
	case number > bound:
		return test.starts(">", ">=", "<>", "!=")
	}
	return test.starts("=", "<=", ">=")
}

func parseColumn(t tokens, at Place) *column {
	clauses := []string{
		"NOT NULL", "NULL", "DEFAULT", "COMMENT", "AFTER", "FIRST", "PRIMARY KEY", "UNIQUE", "REFERENCES", "CHECK",
		"CONSTRAINT", "COLLATE", "GENERATED", "AS", "AUTO_INCREMENT", "AUTOINCREMENT", "IDENTITY", "ON",
		"CHARACTER SET",
	}
	c := &column{Place: at, name: t.name(), origin: &at}
	c.typ = typeName(t.until(clauses...))
	c.fills = slices.Contains([]string{"serial", "smallserial", "bigserial", "serial2", "serial4", "serial8"}, c.typ)
	c.notNull = c.fills
	var rest tokens
	for len(t) > 0 {
		clause := t.read("column_clause", true)
		if len(clause) == 0 {
			clause = t.next()
		}
		if !c.apply(clause) {
			rest = append(rest, clause...)
		}
	}
	c.rest = rest.String()
	return c
}

// apply takes in one clause of a definition, and reports whether the fields now hold all that it says.
func (c *column) apply(clause tokens) bool {
	switch {
	case clause.take("NOT NULL"):
		c.notNull = true
		return len(clause) == 0
	case clause.starts("NULL", "FIRST", "AFTER", "COMMENT"):
		return true
	case clause.take("DEFAULT"):
		c.setDefault(clause)
		return true
	case clause.starts("PRIMARY KEY"):
		c.notNull, c.binding = true, "a primary key"
	case clause.starts("UNIQUE"):
		c.binding = "a unique key"
	case clause.starts("REFERENCES"):
		c.refers = true
	case clause.starts("CHECK") && satisfiedByNull(clause) == c.name.key:
		c.checks = append(c.checks, clause[1:])
	case clause.starts("CHECK"):
		c.binding = "a check"
	case clause.starts("AS (", "GENERATED ALWAYS AS ("):
		c.fills, c.binding = true, "an expression"
	case clause.starts("GENERATED", "AUTO_INCREMENT", "AUTOINCREMENT", "IDENTITY"):
		c.fills, c.notNull = true, true
	}
	return false
}

func (c *column) setDefault(value tokens) {
	c.fallback = value
	if value.take("NULL ::", "NULL") && (len(value) == 0 || value.fits("type")) {
		c.fallback = nil
	}
}

// alter applies an ALTER COLUMN, and reports whether its effect is known.
func (c *column) alter(action tokens) bool {
	switch {
	case action.take("SET DATA TYPE", "TYPE"):
		c.typ = typeName(action.until("USING"))
	case action.take("SET NOT NULL"):
		c.notNull = true
	case action.take("DROP NOT NULL"):
		c.notNull = false
		return c.origin.Path != ""
	case action.take("DROP DEFAULT", "SET DEFAULT"):
		c.setDefault(action)
		// The default of a serial column is not among its clauses.
		return c.origin.Path != "" && !c.fills
	default:
		return false
	}
	return true
}

// typeName gives the synonyms of a type one spelling.
func typeName(t tokens) string {
	synonyms := map[string]string{
		"int": "integer", "int4": "integer", "int8": "bigint", "int2": "smallint", "bool": "boolean",
		"decimal": "numeric", "float8": "double precision", "character varying": "varchar", "character": "char",
		"timestamp with time zone": "timestamptz", "timestamp without time zone": "timestamp",
	}
	base, size, sized := strings.Cut(t.String(), "(")
	base = cmp.Or(synonyms[base], base)
	if sized {
		return base + "(" + size
	}
	return cmp.Or(base, "none")
}

// widens reports whether a type holds every value of another. A reader may still have no room for the new ones.
func widens(old, now string) bool {
	ladders := [][]string{
		{"tinyint", "smallint", "mediumint", "integer", "bigint"},
		{"real", "double precision"},
		{"text", "mediumtext", "longtext"},
	}
	for _, ladder := range ladders {
		from := slices.Index(ladder, old)
		if from >= 0 && slices.Index(ladder, now) > from {
			return true
		}
	}
	var was, is int
	_, _ = fmt.Sscanf(old, "varchar(%d)", &was) // Another type leaves 0.
	_, _ = fmt.Sscanf(now, "varchar(%d)", &is)
	return was > 0 && (is > was || now == "varchar" || widens("text", now) || now == "text")
}
