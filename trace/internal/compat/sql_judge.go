package compat

import "cmp"

// sqlJudge compares tables. inRun is set if they are two states within one run of a migration.
type sqlJudge struct {
	judge
	inRun bool
}

// gone gives the place of something removed, which in a run is the statement that removes it.
func (j sqlJudge) gone(at Place) Place {
	at.atBase = !j.inRun
	return at
}

func (j sqlJudge) tables(old, now []*sqlTable) {
	sameKey := func(old, now *sqlTable) bool { return old.name.key == now.name.key }
	sameLife := func(old, now *sqlTable) bool { return old.life == now.life }
	for _, t := range match(old, now, sameKey, sameLife) {
		j.judge = j.about(cmp.Or(t.old, t.now).name.text)
		switch {
		case t.old == nil:
			j.find(compatible, "table-added", t.now.Place, "the table %s was added", t.now.name)
		case t.now == nil:
			j.find(breaking, "table-dropped", j.gone(t.old.Place), "the table %s was dropped", t.old.name)
		case sameLife(t.old, t.now) && t.old.name.differs(t.now.name):
			j.about(t.now.name.text).find(breaking, "table-renamed", t.now.Place,
				"the table %s was renamed to %s", t.old.name, t.now.name)
		case j.inRun && !sameLife(t.old, t.now) && t.old.life.partial:
			j.find(mayBreak, "table-recreated", t.now.Place,
				"the table %s is dropped and made again, in case it was there", t.now.name)
		case j.inRun && !sameLife(t.old, t.now):
			j.find(mayBreak, "table-recreated", t.now.Place,
				"the table %s is made again, and keeps only the rows that are copied", t.now.name)
			j.table(t.old, t.now)
		default:
			j.table(t.old, t.now)
		}
	}
}

func (j sqlJudge) table(old, now *sqlTable) {
	j.spelling(old.name, now.name, now.Place)
	sameKey := func(old, now *column) bool { return old.name.key == now.name.key }
	sameOrigin := func(old, now *column) bool { return old.origin == now.origin }
	for _, c := range match(sortedValues(old.columns), sortedValues(now.columns), sameKey, sameOrigin) {
		if c.now == nil {
			at := j.gone(c.old.Place)
			if j.inRun && old.life != now.life {
				at = now.Place
			}
			j.find(breaking, "column-dropped", at, "the column %s.%s was dropped", now.name, c.old.name)
			continue
		}
		if c.old != nil && old.life == now.life && !sameOrigin(c.old, c.now) {
			j.find(mayBreak, "column-recreated", c.now.Place,
				"the column %s.%s is made again, and keeps only the values that are copied", now.name, c.old.name)
		}
		j.column(now, c.old, c.now)
	}
	j.constraints(old, now)
	if old.options != now.options {
		j.unmodelled(now.Place, "what surrounds the columns of %s changed", now.name)
	}
}

// spelling reports a name that differs only in case, which some databases and clients tell apart.
func (j sqlJudge) spelling(old, now sqlName, at Place) {
	if old.text != now.text {
		j.find(unknown, "dialects-differ", at,
			"%s is now written %s, which not every database takes for the same", old, now)
	}
}

func (j sqlJudge) constraints(old, now *sqlTable) {
	for spelling, c := range paired(old.constraints, now.constraints) {
		// One that is stated again may have been dropped since.
		restated := old.life == now.life && c.old != c.now
		guard := now.columns[c.now.unlessNull]
		switch {
		case c.now.Path == "":
			j.find(mayBreak, "constraint-dropped", now.Place,
				"%s lost the constraint %q, which a reader may rely on", now.name, spelling)
		case guard != nil && guard.staysNull() && guard.origin.Path == now.Path && old.columns[guard.name.key] == nil:
			// It binds only those who write the new column.
		case c.old.Path == "" || restated:
			j.find(mayBreak, "constraint-added", c.now.Place,
				"%s gained the constraint %q, which rows or writes may violate", now.name, spelling)
		}
	}
}

// column judges a column of a table. old is nil for a new one.
func (j sqlJudge) column(table *sqlTable, old, now *column) {
	name := table.name.text + "." + cmp.Or(old, now).name.text
	switch {
	case old == nil:
		j.addedColumn(name, now)
	case old.origin == now.origin && old.name.differs(now.name):
		j.find(breaking, "column-renamed", now.Place, "the column %s was renamed to %s", name, now.name)
	default:
		j.spelling(old.name, now.name, now.Place)
		j.changedColumn(name, old, now)
	}
}

func (j sqlJudge) addedColumn(name string, c *column) {
	switch {
	case c.lacksValue():
		j.find(breaking, "not-null-column-added", c.Place,
			"the column %s was added as NOT NULL without a default", name)
	case c.unmet() != "":
		j.find(mayBreak, "constraint-added", c.Place,
			"the column %s was added with %s, which may refuse rows or writes", name, c.unmet())
	default:
		j.find(compatible, "column-added", c.Place, "the column %s was added", name)
	}
}

func (j sqlJudge) changedColumn(name string, old, now *column) {
	if old.typ != now.typ {
		j.find(either(widens(old.typ, now.typ), mayBreak, breaking), "column-type-changed", now.Place,
			"the type of %s changed from %s to %s", name, cmp.Or(old.typ, "one that was not read"), now.typ)
	}
	switch {
	case now.notNull && !old.notNull:
		j.find(breaking, "column-became-not-null", now.Place, "%s became NOT NULL", name)
	case old.notNull && !now.notNull:
		j.find(mayBreak, "column-became-nullable", now.Place, "%s may now be NULL, which a reader may not expect", name)
	}
	was, is := cmp.Or(old.fallback.String(), "none"), cmp.Or(now.fallback.String(), "none")
	if was != is {
		j.find(either(now.lacksValue(), breaking, mayBreak), "default-changed", now.Place,
			"the default of %s changed from %s to %s", name, was, is)
	}
	if old.rest != now.rest {
		j.unmodelled(now.Place, "the definition of %s changed from %q to %q", name, old.rest, now.rest)
	}
}
