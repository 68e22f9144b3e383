package compat

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

func isSQL(file string) bool { return strings.EqualFold(path.Ext(file), ".sql") }

// migration is one file of SQL, read after those before it in its series.
type migration struct {
	path string
	// series is the folder of its series, or "" for a schema that stands alone.
	series   string
	rollback bool
	// definesSchema is not set for what may be only queries or data.
	definesSchema bool
	statements    []tokens
	fault         *Fault

	// tables holds each table that it touches, as it finds it and as it leaves it.
	tables []*versions[*sqlTable]
	// others holds the statements that do more than shape a table.
	others []otherStatement
	*database
}

// database is what a series has made so far, by names in lower case.
type database struct {
	live map[string]*sqlTable
	// plainIndexes holds those that are not unique.
	plainIndexes map[string]bool
}

type otherStatement struct {
	Place
	tokens tokens
	// table is nil unless the statement is about one.
	table *sqlTable
}

func readSQL(c *Catalog, files []string) (contracts []*Contract) {
	migrations := readEach(files, c.parseSQL)
	slices.SortFunc(migrations, func(a, b *migration) int { return trace.CompareIDs(a.order(), b.order()) })
	databases := map[string]*database{}
	for _, m := range migrations {
		if m.definesSchema {
			databases[cmp.Or(m.series, m.path)] = &database{map[string]*sqlTable{}, map[string]bool{}}
		}
	}
	for _, m := range migrations {
		if m.database = databases[cmp.Or(m.series, m.path)]; m.database == nil {
			continue
		}
		contract := &Contract{Path: m.path, Format: report.FormatSQL, Files: []string{m.path}, Fault: m.fault, model: m}
		for _, statement := range m.statements {
			m.apply(statement)
		}
		for _, t := range m.tables {
			life := cmp.Or(t.now, t.old).life
			contract.context = append(contract.context, life.origin.Path)
			for _, r := range life.references {
				r.target = cmp.Or(r.target, m.live[strings.ToLower(r.table)])
			}
		}
		contracts = append(contracts, contract)
	}
	return contracts
}

// order puts Flyway's V1__a before V1.1__b and V1_1__b.
func (m *migration) order() string { return strings.Replace(m.path, "__", " ", 1) }

func (c *Catalog) parseSQL(file string) *migration {
	m := &migration{path: file}
	folder, name := path.Split(strings.TrimSuffix(strings.ToLower(file), ".sql"))
	m.rollback = c.isRollback(file, name)
	switch {
	case strings.HasPrefix(name, "r__"):
		// Flyway runs a repeatable migration again whenever it changes.
	case slices.Contains([]string{"up", "down", "migration"}, name):
		m.series = path.Dir(path.Dir(file))
	case isNumbered(strings.TrimLeft(name, "uv")), strings.Contains(folder, "migrat"):
		m.series = path.Dir(file)
	}
	text, err := c.read(file)
	if err == nil && !m.rollback {
		m.statements, err = splitSQL(file, text)
	}
	m.fault = faultIn(file, err)
	m.definesSchema = strings.Contains(folder, "migrat") || (strings.Contains(name, "__") && (m.series != "" || name[0] == 'r')) ||
		slices.ContainsFunc(m.statements, func(t tokens) bool { return t.starts("CREATE", "ALTER", "DROP", "RENAME", "DO", "IF") }) ||
		(err != nil && (m.series != "" || strings.Contains(strings.ToUpper(text), " TABLE ")))
	return m
}

// isRollback goes by the names that golang-migrate, Diesel and Flyway give. "drill_down.sql" is one only beside "drill_up.sql".
func (c *Catalog) isRollback(file, name string) bool {
	if stem, found := strings.CutSuffix(file, "_down.sql"); found {
		return c.has(stem + "_up.sql")
	}
	version, undoes := strings.CutPrefix(name, "u")
	return name == "down" || strings.HasSuffix(name, ".down") || (undoes && isNumbered(version) && strings.Contains(name, "__"))
}

func isNumbered(name string) bool { return name != "" && name[0] >= '0' && name[0] <= '9' }

// outline has the tables that outlive the series, under their last names.
func (m *migration) outline(o *Outline) {
	element := func(t *sqlTable) Element { return Element{Table, t.life.last.name, t.life.origin} }
	for _, t := range m.tables {
		if t.now == nil || t.now.life.last == nil {
			continue
		}
		o.Declared = append(o.Declared, Mention{element(t.now), t.now.Place})
		for _, r := range t.now.life.references {
			if r.target != nil && r.target.life.last != nil && r.at.Path == m.path {
				o.use(element(t.now), element(r.target), r.at)
			}
		}
	}
}
