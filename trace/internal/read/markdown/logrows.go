package markdown

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/typed"
)

// name returns the head of a cell, or "" if the row does not fit the head.
func (t *logTable) name(r logRow, column int) string {
	if len(r.cells) != len(t.head) {
		return ""
	}
	return plain(t.head[column])
}

// rolesIn returns the role of each cell of a row. A date is known by its form too.
func (t *logTable) rolesIn(r logRow) []typed.Role {
	roles := make([]typed.Role, len(r.cells))
	if len(r.cells) == len(t.head) {
		copy(roles, t.roles)
	}
	for i, cell := range r.cells {
		if roles[i] == typed.Other && !slices.Contains(roles, typed.Date) && typed.IsDay(cell) {
			roles[i] = typed.Date
		}
	}
	if at := slices.Index(roles, typed.Time); at >= 0 {
		roles[at] = typed.Other
		if slices.Contains(roles[:at], typed.Date) {
			roles[at] = typed.Date
		}
	}
	// A table with a field to a row.
	if len(r.cells) == 2 && typed.RoleOf(r.cells[0]) == typed.Expected {
		roles[1] = typed.Expected
	}
	return roles
}

// note notes the results in a row, for each item that it may speak of.
func (t *logTable) note(r logRow) {
	roles := t.rolesIn(r)
	result := slices.Index(roles, typed.Result)
	hints := hintsIn(r, roles)
	base := t.detailsOf(r, roles, hints)
	add := func(id string, column int, isHint bool) {
		run := extract.Run{ID: id, Run: base, IsHint: isHint, Above: r.line - r.idLine}
		run.Result = r.cells[column]
		run.Column = t.name(r, column)
		// A row that gives neither the item's ID nor a date or build is one of its steps.
		run.IsStep = t.isOfOwner(r) && id == t.owner.ID && !isStamped(roles)
		t.file.Runs = append(t.file.Runs, run)
	}
	sure := t.testsOf(r, roles)
	for _, id := range sure {
		add(id, result, false)
	}
	for _, id := range t.subjectsOf(r) {
		for _, column := range hints {
			if column != result || !slices.Contains(sure, id) {
				add(id, column, true)
			}
		}
	}
}

// testsOf returns the items of which a row is a run.
func (t *logTable) testsOf(r logRow, roles []typed.Role) []string {
	result := slices.Index(roles, typed.Result)
	if result < 0 || (r.idLine != r.line && r.cells[result] == "") {
		return nil
	}
	// The cells of a column named Result are the item's own results in any case.
	isOwnRun := t.isOwnLog || (isStamped(roles) && typed.IsResultField(t.name(r, result)))
	if t.isOfOwner(r) && isOwnRun && t.vocabulary.IDs().First(r.cells[0]) == "" {
		return append(slices.Clone(r.ids), t.owner.ID)
	}
	return r.ids
}

// isOfOwner reports whether a row speaks of the item that it stands in without naming it.
// It may cite an item of another type, as a step does its requirement.
func (t *logTable) isOfOwner(r logRow) bool {
	return t.owner != nil && (len(r.ids) == 0 || (!t.hasNamedIDs(r) && t.typeOf(r.ids[0]) != t.owner.Type))
}

func (t *logTable) hasNamedIDs(r logRow) bool {
	return len(r.ids) > 0 && (isIDColumn(t.name(r, r.idColumn)) || isTestColumn(t.name(r, r.idColumn)))
}

// isStamped reports whether a row has a place for a date or a build.
func isStamped(roles []typed.Role) bool {
	return slices.Contains(roles, typed.Date) || slices.Contains(roles, typed.Build)
}

// subjectsOf returns the items that a row may speak of. Beside its IDs, those are any of another
// type, as when a step cites a requirement, unless a column is named for the row's ID.
func (t *logTable) subjectsOf(r logRow) []string {
	if t.hasNamedIDs(r) {
		return r.ids
	}
	var others []string
	for _, cell := range r.cells {
		others = append(others, t.listedIDs(cell)...)
	}
	subjects := slices.Clone(r.ids)
	if t.isOfOwner(r) {
		subjects = append(subjects, t.owner.ID)
	}
	for _, id := range others {
		if !slices.ContainsFunc(subjects, func(taken string) bool { return t.typeOf(taken) == t.typeOf(id) }) {
			subjects = append(subjects, id)
		}
	}
	return subjects
}

// hintsIn returns the positions of the cells that read as a pass or a failure, whatever their columns are called.
func hintsIn(r logRow, roles []typed.Role) []int {
	var sure, doubtful []int
	for i, cell := range r.cells {
		v, isSure := typed.Hint(cell)
		switch {
		case v == trace.NoVerdict || roles[i] == typed.Expected:
		case roles[i] == typed.Result:
			sure = append(sure, i)
		case v == trace.Failed && isExpected(cell, r, roles):
		case isSure:
			sure = append(sure, i)
		// "Failed login" may be a title, and "error" a level. In a row with a date, they are more likely results.
		case roles[i] == typed.Status, !strings.Contains(cell, " "):
			doubtful = append(doubtful, i)
		}
	}
	if len(sure) == 0 && isStamped(roles) && !slices.Contains(roles, typed.Result) {
		return doubtful
	}
	return sure
}

func isExpected(cell string, r logRow, roles []typed.Role) bool {
	expected := slices.Index(roles, typed.Expected)
	return expected >= 0 && strings.EqualFold(r.cells[expected], cell)
}

// detailsOf returns what a row says beside its results.
func (t *logTable) detailsOf(r logRow, roles []typed.Role, hints []int) trace.Run {
	run := trace.Run{Place: trace.Place{Path: t.file.Path, Line: r.line}}
	// In a table of an item's own steps, any column may be the one that names the step.
	listsSteps := t.isOfOwner(r) && !t.isOwnLog
	for i, cell := range r.cells {
		field := trace.Field{Name: t.name(r, i), Value: cell}
		switch role := roles[i]; {
		case slices.Contains(hints, i), len(r.ids) > 0 && i == r.idColumn, role == typed.Result, role == typed.Note:
		case role == typed.Date:
			run.Date = strings.TrimSpace(run.Date + " " + cell)
		case role == typed.Build:
			run.Builds = append(run.Builds, cell)
		case role == typed.Tester:
			run.Tester = cell
		case role == typed.Step, role == typed.Variant, role == typed.Expected,
			role == typed.Counter && !t.startsWithCounter, role == typed.Other && listsSteps:
			run.Parts = append(run.Parts, field)
		default:
			run.Others = append(run.Others, field)
		}
	}
	return run
}
