package render

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// This file makes the rows of a change report's short form.

// briefly keeps the first rows and the first details of each, and says how many rows it left out.
func briefly(rows []Row, mostRows, mostDetails int) []Row {
	const mostWords = 60
	shown, more := firstOf(rows, mostRows)
	brief := each(shown, func(row Row) Row {
		row.Details, _ = firstOf(row.Details, mostDetails)
		if row.Redline != nil {
			row.Redline = abridged(row.Redline, mostWords)
		}
		return row
	})
	if more > 0 {
		brief = append(brief, plainRow(fmt.Sprintf("and %d more", more)))
	}
	return brief
}

func namesInBrief(names []string) []Row {
	if len(names) == 0 {
		return nil
	}
	return []Row{plainRow(words.AtMost(8, names))}
}

// offTheLine names the items of a relation, unless the Impacts line has them all.
func offTheLine(r *report.Change, relation report.Relation) []Row {
	related := where(r.Items, func(item report.TouchedItem) bool { return item.Relation == relation })
	names := each(related, func(item report.TouchedItem) string { return item.Name() })
	isOnLine := map[string]bool{}
	for _, name := range r.Candidate {
		isOnLine[name] = true
	}
	if !slices.ContainsFunc(names, func(name string) bool { return !isOnLine[name] }) {
		return nil
	}
	return namesInBrief(names)
}

// briefTest is a test to run.
type briefTest struct {
	name, path string
	verdict    trace.Verdict
}

func (v Verdicts) linkedTestsInBrief(tests []report.TouchedItem) []Row {
	return testsInBrief(8, each(tests, func(t report.TouchedItem) briefTest {
		return briefTest{t.Name(), t.Path, v[t.Ref()].Verdict}
	}))
}

func reachedTestsInBrief(tests []report.CodeReached) []Row {
	const most = 5
	if len(tests) <= most {
		return briefly(each(tests, reachedRow), most, 1)
	}
	return testsInBrief(most, each(tests, func(t report.CodeReached) briefTest { return briefTest{name: t.ID, path: t.Path} }))
}

// testsInBrief names each of a few tests. Of more it names the files, first those with a failure.
func testsInBrief(most int, tests []briefTest) []Row {
	if len(tests) <= most {
		return each(tests, func(t briefTest) Row { return testsRow([]briefTest{t}) })
	}
	var files [][]briefTest
	position := map[string]int{}
	for _, t := range tests {
		if _, isKnown := position[t.path]; !isKnown {
			position[t.path] = len(files)
			files = append(files, nil)
		}
		files[position[t.path]] = append(files[position[t.path]], t)
	}
	slices.SortStableFunc(files, func(a, b []briefTest) int { return cmp.Compare(failures(b), failures(a)) })
	shown, more := firstOf(files, most)
	rows := each(shown, testsRow)
	if more > 0 {
		rows = append(rows, plainRow("and those in "+words.Count(more, "more file")))
	}
	return rows
}

// testsRow is for the tests of one file.
func testsRow(tests []briefTest) Row {
	if len(tests) == 1 {
		row := nameRow(tests[0].name)
		if tests[0].verdict != trace.NoVerdict {
			row.Note = say(string(tests[0].verdict))
		}
		return row
	}
	row := nameRow(tests[0].path)
	row.Status = say(words.Count(len(tests), "test"))
	if failed := failures(tests); failed > 0 {
		row.Note = say(fmt.Sprintf("%d FAILED", failed))
	}
	return row
}

func failures(tests []briefTest) int {
	return len(where(tests, func(t briefTest) bool { return t.verdict == trace.Failed }))
}

// isCounted holds for a section of which the short form gives only the number of rows.
func (s Section) isCounted() bool { return len(s.Rows) > 0 && len(s.Brief) == 0 }
