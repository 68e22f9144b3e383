package compat

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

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
	statements    []*statement
	fault         *Fault

	// tables holds each table that it touches.
	tables []*tableChange
	*database
}

// database is what a series has made so far, by the keys of the names.
type database struct {
	live map[string]*sqlTable
	// keys gives the key of a table for that key in lower case.
	keys     map[string]string
	indexes  map[string]sqlIndex
	routines map[string]bool
	// strictDomains holds the types that refuse some values.
	strictDomains map[string]bool
	// isSQLite is set by a statement that no other database takes.
	isSQLite bool
}

type sqlIndex struct {
	table  sqlName
	unique bool
}

func newDatabase() *database {
	return &database{
		live: map[string]*sqlTable{}, keys: map[string]string{}, indexes: map[string]sqlIndex{},
		routines: map[string]bool{}, strictDomains: map[string]bool{},
	}
}

func readSQL(c *Catalog, files []string) (contracts []*Contract) {
	migrations := readEach(files, c.parseSQL)
	slices.SortFunc(migrations, func(a, b *migration) int { return trace.CompareIDs(a.order(), b.order()) })
	databases := map[string]*database{}
	for _, m := range migrations {
		if m.definesSchema {
			databases[cmp.Or(m.series, m.path)] = newDatabase()
		}
	}
	for _, m := range migrations {
		m.database = databases[cmp.Or(m.series, m.path)]
		if m.database != nil {
			contracts = append(contracts, m.replay())
		}
	}
	return contracts
}

func (m *migration) replay() *Contract {
	contract := &Contract{Path: m.path, Format: report.FormatSQL, Files: []string{m.path}, Fault: m.fault, model: m}
	for _, s := range m.statements {
		if !s.foreign {
			m.apply(s)
		}
	}
	for _, t := range m.tables {
		life := cmp.Or(t.now, t.old).life
		contract.context = append(contract.context, life.origin.Path)
		for _, r := range life.references {
			r.target = cmp.Or(r.target, m.find(r.table))
		}
	}
	return contract
}

// dieselFolder matches a migration of Diesel whose version is written without dashes.
var dieselFolder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(\d{4})(\d\d)(\d\d)(\d{6}_[^/]*/(?:up|down)\.sql)$`)
})

// order puts Flyway's V1__a before V1.1__b and V1_1__b, and Diesel's 20170101000000_a before 2018-01-01-000000_b.
func (m *migration) order() string {
	return strings.Replace(dieselFolder().ReplaceAllString(m.path, "$1-$2-$3-$4"), "__", " ", 1)
}

func (c *Catalog) parseSQL(file string) *migration {
	m := &migration{path: file}
	folder, name := path.Split(strings.TrimSuffix(strings.ToLower(file), ".sql"))
	m.rollback = c.isRollback(file)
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
		m.statements, err = splitSQL(file, forwardText(file, text))
	}
	m.fault = faultIn(file, err)
	isFlyway := strings.Contains(name, "__") && (m.series != "" || name[0] == 'r')
	mayDefine := err != nil && (m.series != "" || strings.Contains(strings.ToUpper(text), " TABLE "))
	defines := func(s *statement) bool { return s.starts("CREATE", "ALTER", "DROP", "RENAME", "DO", "IF") }
	m.definesSchema = strings.Contains(folder, "migrat") || isFlyway || mayDefine ||
		slices.ContainsFunc(m.statements, defines)
	return m
}

func isNumbered(name string) bool { return name != "" && name[0] >= '0' && name[0] <= '9' }

// outline has the tables that outlive the series, under their last names.
func (m *migration) outline(o *Outline) {
	element := func(t *sqlTable) Element { return Element{Table, t.life.last.name.text, t.life.origin} }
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
