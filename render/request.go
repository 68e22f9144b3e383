package render

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

const defaultRequest = `# {{.ID}} — {{.Title}}

{{.Fields}}

## Reason

Say what is to change, and why.

## Affected items

{{.Affected}}

## Origins

{{.Origins}}

## Tests to run again

{{.Tests}}

## Limits of this analysis

{{.Limits}}
`

// requestParts is what a request's template can use. Each part is Markdown.
type requestParts struct {
	ID, Title string
	// Impacts is the IDs alone. Fields is the State, Impacts and required fields as a list.
	Impacts, Fields                  string
	Affected, Origins, Tests, Limits string
}

var repeats = regexp.MustCompile(`\{\{(range|template) `)

// Request writes a draft change request, by the project's template if it has one.
func Request(w io.Writer, draft *report.Draft) error {
	layout, err := template.New(draft.TemplatePath).Parse(cmp.Or(draft.Template, defaultRequest))
	// No part is a list, so a loop could only count, and for as long as it likes.
	if err == nil && layout.Tree != nil && repeats.MatchString(layout.Root.String()) {
		err = fmt.Errorf("%s uses range or template, which may never end", draft.TemplatePath)
	}
	if err == nil {
		err = layout.Execute(w, partsOf(draft))
	}
	if err != nil {
		return fmt.Errorf("%w; a template can use "+
			".ID, .Title, .Impacts, .Fields, .Affected, .Origins, .Tests and .Limits", err)
	}
	return nil
}

func partsOf(draft *report.Draft) requestParts {
	r := draft.Impact
	change := cmp.Or(draft.Change, &report.Change{})
	part := func(write func(markdownPage)) string {
		var text strings.Builder
		p := newMarkdownPage(&text)
		write(p)
		_ = p.flush() // A strings.Builder does not fail.
		return strings.TrimSpace(text.String())
	}
	list := func(ifEmpty string, rows ...[]Row) string {
		s := Section{Rows: slices.Concat(rows...), IfEmpty: ifEmpty, Untitled: Markdown}
		return part(func(p markdownPage) { p.sections(s) })
	}
	tests := where(r.Downstream, draft.IsTest)
	others := where(r.Downstream, func(reached trace.Reached) bool { return !draft.IsTest(reached) })
	paths := r.Paths()
	starts := each(r.Starts, func(start *trace.Item) Row { return itemRow(start, nil, line("is to change")) })
	reassessed := each(r.Reassessed, func(item *trace.Item) Row { return itemRow(item, nil, line("is to be assessed again")) })
	return requestParts{
		ID: draft.ID(), Title: Printable(escape(draft.Title)), Impacts: Printable(impactsList(r)),
		Fields: part(func(p markdownPage) {
			p.line("- State: draft")
			p.line("%s", strings.TrimSpace("- Impacts: "+impactsList(r)))
			for _, name := range draft.Required {
				if !slices.Contains([]string{"state", "impacts"}, strings.ToLower(name)) {
					p.line("- %s:", name)
				}
			}
		}),
		Affected: list("", starts, reassessed, withPaths(others, paths, nil), notInImpact(change.Items, paths),
			throughCode(change.ThroughCode.Items)),
		Origins: list(noneObserved, itemRows(r.Origins, nil)),
		Tests: list(noneObserved, withPaths(tests, paths, nil), notInImpact(change.Tests, paths),
			throughCode(change.ThroughCode.Tests)),
		Limits: part(func(p markdownPage) {
			p.limits(r.Header)
			if len(change.Untraced) > 0 {
				p.line("- No link reaches these changed files: %s.", codeList(change.Untraced))
			}
			if len(r.LeftOut) > 0 {
				p.line("- Left out of Impacts because their type is unknown are %s.", codeList(r.LeftOut))
			}
			if r.Provenance != nil {
				p.line("- %s", provenanceLine(r.Provenance))
			}
		}),
	}
}

// notInImpact lists the items of a diff that the impact does not show.
func notInImpact(items []report.TouchedItem, shown report.Paths) (rows []Row) {
	for _, item := range items {
		if shown[item.Ref()].Item == nil {
			because := line("%s: %s", plain(item.Relation), plain(item.Because))
			rows = append(rows, itemRow(item.Item, nil, because))
		}
	}
	return rows
}

// throughCode marks what only the code graph suggests, and so is not in the Impacts.
func throughCode(reached []report.CodeReached) []Row {
	return each(reached, func(r report.CodeReached) Row {
		because := line("through code, not by a written link: %s", plain(r.Because+chainOf(r.Via)))
		return Row{Head: nodeLine(r.RiskNode), Details: []Line{because}}
	})
}
