package compat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A migration is compatible if the previous release still runs against the database, and the rows that are there let it apply.

// judgeAdded judges what a new file does to the tables that the base has. atBase says whether the base has a file.
func (m *migration) judgeAdded(atBase func(file string) bool, j judge) {
	if m.rollback {
		j.find(compatible, "rollback", Place{Path: m.path}, "it undoes a migration, and is not run on release")
	}
	existed := func(t *sqlTable) bool { return t.life.partial || atBase(t.life.origin.Path) }
	var found, left []*sqlTable
	for _, t := range m.tables {
		if t.old != nil && existed(t.old) {
			found = append(found, t.old)
		}
		if t.now != nil && (t.old == nil || existed(t.old)) {
			left = append(left, t.now)
		}
	}
	sqlJudge{j, m}.tables(found, left)
	for _, other := range m.others {
		if other.table == nil || existed(other.table) {
			m.judgeOther(other, j)
		}
	}
}

// compare judges an edit by the tables that each version leaves.
func (m *migration) compare(later model, j judge) {
	now := later.(*migration)
	if slices.EqualFunc(m.statements, now.statements, func(a, b tokens) bool { return a.String() == b.String() }) {
		return
	}
	if now.series != "" {
		j.find(mayBreak, "migration-edited", Place{Path: now.path}, "its statements were edited, and a database that has run it will not run it again")
	}
	sqlJudge{judge: j}.tables(m.leaves(now), now.leaves(m))
	key := func(s otherStatement) string { return s.subject() + ": " + s.tokens.String() }
	was, is := indexed(m.others, key), indexed(now.others, key)
	for spelling, s := range paired(was, is) {
		if _, kept := was[spelling]; !kept {
			now.judgeOther(s.now, j)
		} else if _, kept := is[spelling]; !kept && !isInert(s.old.tokens) && (now.series == "" || !changesRows(s.old.tokens)) {
			j.about(s.old.subject()).unmodelled(s.old.base(), "%s was removed or changed", quoted(s.old.tokens))
		}
	}
}

// leaves returns the tables that a migration leaves, and those that only the other version of it touches, as they were.
func (m *migration) leaves(other *migration) (tables []*sqlTable) {
	touched := map[string]bool{}
	for _, t := range m.tables {
		if touched[strings.ToLower(cmp.Or(t.old, t.now).name)] = true; t.now != nil {
			tables = append(tables, t.now)
		}
	}
	for _, t := range other.tables {
		if t.old != nil && !touched[strings.ToLower(t.old.name)] {
			tables = append(tables, t.old)
		}
	}
	return tables
}

// sqlJudge compares tables. run is nil unless they are two states within one run of a migration.
type sqlJudge struct {
	judge
	run *migration
}

// gone gives the place of something removed, which in a run is the statement that removes it.
func (j sqlJudge) gone(at Place) Place {
	at.atBase = j.run == nil
	return at
}

func (j sqlJudge) tables(old, now []*sqlTable) {
	sameName := func(old, now *sqlTable) bool { return strings.EqualFold(old.name, now.name) }
	sameLife := func(old, now *sqlTable) bool { return old.life == now.life }
	for _, t := range match(old, now, sameName, sameLife) {
		j.judge = j.about(cmp.Or(t.old, t.now).name)
		switch {
		case t.old == nil:
			j.find(compatible, "table-added", t.now.Place, "the table %s was added", t.now.name)
		case t.now == nil:
			j.find(breaking, "table-dropped", j.gone(t.old.Place), "the table %s was dropped", t.old.name)
		case !sameName(t.old, t.now):
			j.about(t.now.name).find(breaking, "table-renamed", t.now.Place, "the table %s was renamed to %s", t.old.name, t.now.name)
		case j.run != nil && !sameLife(t.old, t.now) && t.old.life.partial:
			j.find(mayBreak, "table-recreated", t.now.Place, "the table %s is dropped and made again, in case it was there", t.now.name)
		case j.run != nil && !sameLife(t.old, t.now):
			j.find(mayBreak, "table-recreated", t.now.Place, "the table %s is made again, and keeps only the rows that are copied", t.now.name)
			j.table(t.old, t.now)
		default:
			j.table(t.old, t.now)
		}
	}
}

func (j sqlJudge) table(old, now *sqlTable) {
	sameName := func(old, now *column) bool { return strings.EqualFold(old.name, now.name) }
	sameOrigin := func(old, now *column) bool { return old.origin == now.origin }
	for _, c := range match(sortedValues(old.columns), sortedValues(now.columns), sameName, sameOrigin) {
		switch name := now.name + "." + cmp.Or(c.old, c.now).name; {
		case c.old == nil && c.now.notNull && c.now.fallback == "" && !c.now.fills:
			j.find(breaking, "not-null-column-added", c.now.Place, "the column %s was added as NOT NULL without a default", name)
		case c.old == nil:
			j.find(compatible, "column-added", c.now.Place, "the column %s was added", name)
		case c.now == nil && old.life != now.life && j.run != nil:
			j.find(breaking, "column-dropped", now.Place, "the column %s was dropped", name)
		case c.now == nil:
			j.find(breaking, "column-dropped", j.gone(c.old.Place), "the column %s was dropped", name)
		case !sameName(c.old, c.now):
			j.find(breaking, "column-renamed", c.now.Place, "the column %s was renamed to %s", name, c.now.name)
		default:
			if old.life == now.life && !sameOrigin(c.old, c.now) {
				j.find(mayBreak, "column-recreated", c.now.Place, "the column %s is made again, and keeps only the values that are copied", name)
			}
			j.column(name, c.old, c.now)
		}
	}
	for constraint, at := range paired(old.constraints, now.constraints) {
		if at.old.Path == "" {
			j.find(mayBreak, "constraint-added", at.now, "%s gained the constraint %q, which rows or writes may violate", now.name, constraint)
		} else if at.now.Path == "" {
			j.find(mayBreak, "constraint-dropped", now.Place, "%s lost the constraint %q, which a reader may rely on", now.name, constraint)
		}
	}
	if old.options != now.options {
		j.unmodelled(now.Place, "what follows the columns of %s changed", now.name)
	}
}

func (j judge) column(name string, old, now *column) {
	if old.typ != now.typ {
		j.find(either(widens(old.typ, now.typ), mayBreak, breaking), "column-type-changed", now.Place, "the type of %s changed from %s to %s", name, cmp.Or(old.typ, "one that was not read"), now.typ)
	}
	switch {
	case now.notNull && !old.notNull:
		j.find(breaking, "column-became-not-null", now.Place, "%s became NOT NULL", name)
	case old.notNull && !now.notNull:
		j.find(mayBreak, "column-became-nullable", now.Place, "%s may now be NULL, which a reader may not expect", name)
	}
	if old.fallback != now.fallback {
		j.find(either(now.fallback == "" && now.notNull, breaking, mayBreak), "default-changed", now.Place,
			"the default of %s changed from %s to %s", name, cmp.Or(old.fallback, "none"), cmp.Or(now.fallback, "none"))
	}
	if old.rest != now.rest {
		j.unmodelled(now.Place, "the definition of %s changed from %q to %q", name, old.rest, now.rest)
	}
}

// widens reports whether a type holds every value of another. A reader may still have no room for the new ones.
func widens(old, now string) bool {
	for _, ladder := range [][]string{{"tinyint", "smallint", "mediumint", "integer", "bigint"}, {"real", "double precision"}, {"text", "mediumtext", "longtext"}} {
		if from := slices.Index(ladder, old); from >= 0 && slices.Index(ladder, now) > from {
			return true
		}
	}
	var was, is int
	_, _ = fmt.Sscanf(old, "varchar(%d)", &was) // Another type leaves 0.
	_, _ = fmt.Sscanf(now, "varchar(%d)", &is)
	return was > 0 && (is > was || now == "varchar" || widens("text", now) || now == "text")
}
