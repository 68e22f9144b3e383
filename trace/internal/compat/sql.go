package compat

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace/report"
)

// A migration is compatible if the previous release still runs against the database,
// and the rows that are there let it apply.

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
			t.judgeUndone(j)
		}
		// A new table counts once, in the file that makes it, unless a rename may put it in the place of another.
		if t.now != nil && (t.old == nil || existed(t.old) || t.renamedAt.Path != "") {
			left = append(left, t.now)
		}
	}
	sqlJudge{judge: j, inRun: true}.tables(found, left)
	for _, s := range m.statements {
		s.judge(m.path, existed, j)
	}
}

// judgeUndone reports a step that is worse than where the file ends. Undoing a step may not bring the data back, and
// the later statement may be a down section with a mark that is not known.
func (t *tableChange) judgeUndone(j judge) {
	if t.now == nil {
		return
	}
	outcome := worstOf(t.judgeRun)
	say := func(at Place) {
		j.about(t.old.name.text).find(unknown, "change-undone", at,
			"the file changes %s and changes it back, so it is not known what a release runs or keeps", t.old.name)
	}
	if t.renamedAt.Path != "" && outcome != breaking {
		say(t.renamedAt)
	}
	before := indexed(sortedValues(t.old.columns), func(c *column) *Place { return c.origin })
	for _, step := range t.steps {
		old := before[step.origin]
		verdict := worstOf(func(j judge) { sqlJudge{judge: j, inRun: true}.column(t.now, old, step) })
		if verdict.Compare(outcome) > 0 && !t.replaces(old) {
			say(step.Place)
		}
	}
}

// replaces reports whether another column takes the name of one, which has a finding of its own.
func (t *tableChange) replaces(old *column) bool {
	return old != nil && t.now.columns[old.name.key] != nil && t.now.columns[old.name.key].origin != old.origin
}

func (t *tableChange) judgeRun(j judge) {
	sqlJudge{judge: j, inRun: true}.tables([]*sqlTable{t.old}, []*sqlTable{t.now})
}

func worstOf(judging func(judge)) report.Compatibility {
	j := newJudge()
	judging(j)
	findings := j.sorted()
	if len(findings) == 0 {
		return compatible
	}
	return findings[0].Verdict
}

// compare judges an edit by the tables that each version leaves, and by the statements that only one of them has.
func (m *migration) compare(later model, j judge) {
	now := later.(*migration)
	was, is := m.spellings(), now.spellings()
	if now.series != "" && !slices.Equal(was, is) {
		j.find(mayBreak, "migration-edited", Place{Path: now.path},
			"its statements were edited, and a database that has run it will not run it again")
	}
	earlier := m.leaves(now)
	sqlJudge{judge: j}.tables(earlier, now.leaves(m))
	known := indexed(earlier, func(t *sqlTable) string { return t.name.key })
	existed := func(t *sqlTable) bool { return t.life.partial || known[t.name.key] != nil }
	for _, s := range now.beyond(is, was) {
		s.judge(now.path, existed, j)
	}
	for _, s := range m.beyond(was, is) {
		writes := s.starts("INSERT", "REPLACE", "UPDATE", "DELETE", "TRUNCATE", "WITH")
		if s.disputed || !s.isRead() || (len(s.remarks) > 0 && (now.series == "" || !writes)) {
			j.about(s.subject).unmodelled(m.placeOf(s.tokens).base(), "%s was removed or changed", quoted(s.tokens))
		}
	}
	if now.series == "" {
		now.judgeForeignTables(m, j)
	}
}

// judgeForeignTables judges what an edit does to tables made elsewhere, whose columns neither version lists.
func (m *migration) judgeForeignTables(earlier *migration, j judge) {
	findings := func(of *migration) []report.ContractFinding {
		scratch := newJudge()
		for _, t := range of.tables {
			if t.old == nil || !t.old.life.partial {
				continue
			}
			run := tableChange{old: t.old, now: cmp.Or(t.now, of.live[t.old.name.key])}
			if run.now != nil {
				run.judgeRun(scratch)
				t.judgeUndone(scratch)
			}
		}
		return scratch.sorted()
	}
	message := func(f report.ContractFinding) string { return f.Message }
	said := indexed(slices.Concat(findings(earlier), j.sorted()), message)
	for _, f := range findings(m) {
		if said[f.Message].Message == "" {
			j.about(f.Subject).find(f.Verdict, f.Code, Place{Path: f.Path, Line: f.Line}, "%s", f.Message)
		}
	}
}

func (m *migration) spellings() (all []string) {
	for _, s := range m.statements {
		all = append(all, fmt.Sprint(s.disputed, s.tokens))
	}
	return all
}

// beyond returns the statements that another version lacks, given the spellings of both.
func (m *migration) beyond(own, others []string) (statements []*statement) {
	unused := map[string]int{}
	for _, spelling := range others {
		unused[spelling]++
	}
	for i, spelling := range own {
		unused[spelling]--
		if unused[spelling] < 0 {
			statements = append(statements, m.statements[i])
		}
	}
	return statements
}

// leaves returns the tables that a migration leaves, and those that only the other version touches, as they were.
func (m *migration) leaves(other *migration) (tables []*sqlTable) {
	touched := map[string]bool{}
	for _, t := range m.tables {
		touched[cmp.Or(t.old, t.now).name.key] = true
		if t.now != nil {
			tables = append(tables, t.now)
		}
	}
	for _, t := range other.tables {
		// A dump drops each table before it makes it.
		remade := t.old != nil && t.old.life.partial && t.now == nil && other.live[t.old.name.key] != nil
		if t.old != nil && !touched[t.old.name.key] && !remade {
			tables = append(tables, t.old)
		}
	}
	return tables
}
