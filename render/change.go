package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// ChangeSections lists the sections of a change report, for text, Markdown and HTML. The answer comes first.
func ChangeSections(r *report.Change) []Section {
	verdicts := VerdictsOf(r.Verdicts)
	items := func(relation report.Relation) []Row {
		isRelated := func(item report.TouchedItem) bool { return item.Relation == relation }
		return each(where(r.Items, isRelated), verdicts.touchedRow)
	}
	contracts, changed := worstFirst(r.Contracts), items(report.Changed)
	isDoubted := func(c report.Contract) bool { return c.Verdict != report.Compatible }
	reachedItems, affected := each(r.ThroughCode.Items, reachedRow), each(r.Affected, affectedFileRow)
	documents := each(r.Documents, documentRow)
	manual := each(where(r.Items, func(item report.TouchedItem) bool { return item.IsManualTest }), verdicts.touchedRow)
	noTests := noneObserved
	if len(r.ThroughCode.Tests) > 0 {
		noTests = "none by written links"
	}
	return []Section{
		{
			Title: "changed contracts", Rows: each(contracts, contractRow),
			Brief: briefly(each(where(contracts, isDoubted), contractRow), 3, 2),
		},
		{Title: "changed items", Rows: changed, Brief: briefly(changed, 5, 2), Hidden: !r.Traced},
		{Title: "changed text outside items", Rows: documents, Brief: briefly(documents, 3, 1)},
		{Title: "linked tests that are gone", Rows: each(r.RemovedTests, nameRow), Brief: namesInBrief(r.RemovedTests)},
		{Title: "items upstream", Rows: items(report.Upstream), Brief: offTheLine(r, report.Upstream)},
		{Title: "items downstream", Rows: items(report.Downstream), Brief: offTheLine(r, report.Downstream)},
		{
			Title: "tests to run", Rows: each(r.Tests, verdicts.touchedRow), Brief: verdicts.linkedTestsInBrief(r.Tests),
			IfEmpty: noTests, Hidden: !r.Traced || (len(r.Tests) == 0 && len(manual) > 0),
		},
		{Title: "manual tests to run", Rows: manual, Brief: briefly(manual, 8, 0)},
		{
			Title: "tests reached through code", Rows: each(r.ThroughCode.Tests, reachedRow),
			Brief: reachedTestsInBrief(r.ThroughCode.Tests),
		},
		{Title: "items reached through code, apart from the Impacts line", Rows: reachedItems, Brief: briefly(reachedItems, 4, 1)},
		{Title: "what else to check", Rows: affected, Brief: briefly(affected, 5, 1), IfEmpty: noneObserved},
		{
			Title: "untraced source files", Rows: each(r.Untraced, nameRow), Brief: namesInBrief(r.Untraced),
			Hidden: !r.Traced,
		},
		{Title: "changed files", Rows: each(r.Files, fileRow), IfEmpty: "none"},
		{Title: "packages", Rows: each(r.Packages, moduleRow)},
		{Title: "modules, by " + r.ModulesFrom, Rows: each(r.Modules, moduleRow)},
		{Title: "unassigned files", Rows: each(r.Unassigned, nameRow)},
		{Title: "boundaries crossed", Rows: each(r.Boundaries, dependencyRow)},
		{Title: "new dependency edges", Rows: each(r.NewEdges, dependencyRow)},
		{Title: "critical files", Rows: each(r.Critical, nameRow)},
	}
}

// RequestSections lists those about the request that was held against a change, if one was.
func RequestSections(c *report.RequestCheck) []Section {
	if c == nil {
		return nil
	}
	return []Section{
		{Title: "changed but not listed", Rows: each(c.Unlisted, nameRow), Brief: namesInBrief(c.Unlisted), IfEmpty: "none"},
		{Title: "listed but untouched", Rows: each(c.Untouched, nameRow), Brief: namesInBrief(c.Untouched), IfEmpty: "none"},
		{
			Title: "affected but not yet reviewed", Rows: each(c.Unreviewed, nameRow), Brief: namesInBrief(c.Unreviewed),
			IfEmpty: "none",
		},
		{Title: "upstream, and not listed", Rows: each(c.ThroughCode, nameRow), Brief: namesInBrief(c.ThroughCode)},
	}
}

func requestState(c *report.RequestCheck) string {
	state := cmp.Or(c.State, "malformed")
	if !c.Accepted {
		state += ", NOT ACCEPTED"
	}
	if c.IsSelfApproved() {
		state += ", SELF-APPROVED"
	}
	return state
}

// fileRow gives each fact a line in HTML, which has the room. The other formats sum them up.
func fileRow(f report.ChangedFile) Row {
	classes := map[report.Status]string{
		report.StatusAdded: "added", report.StatusDeleted: "removed", report.StatusRenamed: "moved",
	}
	row := nameRow(f.Path)
	row.Status = line("%s", badge(cmp.Or(classes[f.Status], "reworded"), f.Status)).only(HTML)
	summary := string(f.Status)
	if f.Status == report.StatusAssumed {
		summary = "no diff, taken as changed"
	}
	list := func(fact string) { row.Details = append(row.Details, say(fact).only(HTML)) }
	if f.OldPath != "" {
		summary += " from " + f.OldPath
		list("from " + f.OldPath)
	}
	if f.SameCode {
		summary += ", same code"
		list("same code")
	}
	if f.TopLevel {
		list("top-level code modified")
	}
	if f.Status == report.StatusModified || f.Status == report.StatusRenamed {
		for _, symbol := range f.Symbols {
			list(symbol.Name + " " + string(symbol.Status))
		}
		row.Details = append(row.Details, symbolsByStatus(f)...)
	} else if len(f.Symbols) > 0 {
		summary += ", " + words.Count(len(f.Symbols), "symbol")
		list(words.Count(len(f.Symbols), "symbol"))
	}
	row.Note = say(summary).only(Text | Markdown)
	return row
}

func symbolsByStatus(f report.ChangedFile) (lines []Line) {
	const most = 12
	names := map[report.Status][]string{}
	if f.TopLevel {
		names[report.StatusModified] = []string{"top-level code"}
	}
	for _, symbol := range f.Symbols {
		names[symbol.Status] = append(names[symbol.Status], symbol.Name)
	}
	for _, status := range []report.Status{report.StatusModified, report.StatusAdded, report.StatusDeleted} {
		if len(names[status]) > 0 {
			listed := line("%s: %s", plain(status), plain(words.AtMost(most, names[status])))
			lines = append(lines, listed.only(Text|Markdown))
		}
	}
	return lines
}

// touchedRow keeps all but the name in the note, which a comment can clip.
func (v Verdicts) touchedRow(item report.TouchedItem) Row {
	facts := []string{item.Title, Kind(item.Item), PlaceOf(item.Item), verdictWords(v[item.Ref()])}
	facts = slices.DeleteFunc(facts, func(fact string) bool { return fact == "" })
	because := item.Because
	if item.Relation == report.Upstream {
		because = "from " + because
	}
	row := Row{
		Head:    line("%[1]s", code(item.Name()), v.item(item.Item)).inHTML("%[2]s"),
		Note:    say(strings.Join(facts, " · ")).only(Text | Markdown),
		Details: []Line{say(because)},
		Redline: item.Redline,
	}
	c := item.Change
	if c == nil || c.Before == nil || c.After == nil {
		return row
	}
	links := func(what string, links []*trace.Link) {
		for _, link := range links {
			row.Details = append(row.Details, say(fmt.Sprintf("link %s: %s %s", what, link.Kind, link.Upstream())))
		}
	}
	links("added", c.Linked)
	links("removed", c.Unlinked)
	if c.Moved {
		row.Details = append(row.Details, say("was in "+c.Before.Path))
	}
	return row
}

func documentRow(d report.DocumentChange) Row {
	row := nameRow(d.Path)
	row.Redline = AroundChanges(d.Redline, 20)
	if len(d.Redline) == 1 && d.Redline[0].Kind == report.Kept {
		row.Redline = nil
		row.Note = say("a figure or the layout differs")
	}
	return row
}

// reachedRow gives the evidence in one line, and in full below that.
func reachedRow(r report.CodeReached) Row {
	row := Row{Head: nodeLine(r.RiskNode), Details: []Line{say(r.Because + chainOf(r.Via))}}
	if r.Status == report.PossiblyAffected {
		row.Status = line("%s", badge("unsure", "perhaps"))
	}
	for _, step := range r.Via {
		row.Details = append(row.Details, stepLine(step).only(HTML))
	}
	if r.Command != "" {
		row.Details = append(row.Details, line("%s", code(r.Command)))
	}
	return row
}

// chainOf names the code between the change and its user, the change first.
func chainOf(steps []report.Step) string {
	if len(steps) == 0 {
		return ""
	}
	return ", by way of " + words.AtMost(3, each(steps, func(step report.Step) string { return step.From }))
}

func affectedFileRow(f report.AffectedFile) Row {
	classes := map[report.Priority]string{
		report.PriorityHigh: "violation", report.PriorityMedium: "gap", report.PriorityReview: "skipped",
	}
	return Row{
		Head:    line("%s", code(f.Path)),
		Status:  line("%s", badge(classes[f.Priority], f.Priority)),
		Details: each(f.Reasons, say),
	}
}

func moduleRow(m report.Module) Row {
	owners := cmp.Or(strings.Join(m.Owners, ", "), "no owner")
	return Row{Head: line("%s", code(m.Name)), Note: say(words.Count(m.Files, "file") + " · " + owners)}
}

func dependencyRow(d report.Dependency) Row {
	note := fmt.Sprintf("%s · %s imports %s", d.Between, place(d.Path, d.Line), d.Imported)
	return Row{Head: line("%s", code(d.From+" → "+d.To)), Note: say(note)}
}

// Sides says what was compared: "the working tree against HEAD".
func Sides(c report.Compared) string {
	later := cmp.Or(c.To, "the working tree")
	if c.Staged {
		later = "the index"
	}
	switch {
	case c.Against == "":
		return later + ", with no commit to compare with"
	case c.MergeBase:
		return later + " against its merge base with " + c.Against
	}
	return later + " against " + c.Against
}

func historyLine(h report.HistoryRead) string {
	text := "history: " + words.Count(h.Changes, "change") + " used"
	if h.Since != "" {
		text += " since " + h.Since
	}
	if h.Bulk > 0 {
		text += ", " + words.Count(h.Bulk, "bulk change") + " left out"
	}
	return text
}

func changeTotals(r *report.Change) string {
	totals := fmt.Sprintf("files: %d · modules: %d · items: %d · tests: %d · to check: %d · tier: %s",
		len(r.Files), len(r.Modules), len(r.Items), len(r.Tests), len(r.Affected), r.Tier)
	if len(r.Contracts) > 0 {
		totals += " · contracts: " + contractTotals(r.Contracts)
	}
	if len(r.Failures) > 0 {
		return totals + " — FAILED"
	}
	return totals
}

const untracedRepository = "no traced item was found, so there is no trace impact"
