package site

import (
	"html"
	"html/template"
	"regexp"
	"slices"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// overviewPage answers whether the project is in order. Each figure leads to its list.
type overviewPage struct {
	*report.Site
	Name    string
	Summary summary
	// Repositories is nil unless the site is of several.
	Repositories []repositoryRow
	Findings     []figure
	// Verdicts is nil unless test results were given or typed.
	Verdicts []figure
	Coverage []coverageRow
	Types    []typeRow
	// Changed counts the ways in which items changed, and Accepted the requests that are.
	Changed  template.HTML
	Accepted figure
	// Detail is that of Summary, with its counts of findings leading to their lists.
	Detail template.HTML
	Chains []chainsEntry
}

// typeRow is the items of one type: their matrix, and how many have each state.
type typeRow struct {
	*matrix
	States template.HTML
}

// summary is the answer in a few words. Its class is "good", "bad" or "unsure".
type summary struct{ Class, Headline, Detail string }

// figure is a count of things of one state.
type figure struct {
	Count      int
	State, URL string
	Label      string
}

// coverageRow is one rule. Its URL leads to its findings.
type coverageRow struct {
	Rule, Demand, URL string
	Met, Items, Gaps  figure
}

// overviewPages plans the overview, and the lists behind its numbers.
func (b *builder) overviewPages() []step {
	lists := b.newCountedLists()
	p := &overviewPage{
		Site: b.Site, Name: b.name(), Repositories: b.repositoryRows(lists),
		Findings: b.findingFigures(), Verdicts: b.verdictFigures(),
		Coverage: each(b.Matrix().Coverage, lists.coverage), Chains: each(b.Chains(), chainsEntryOf),
	}
	isSameType := func(a, b *matrix) bool { return a.Type == b.Type }
	for _, m := range slices.CompactFunc(slices.Clone(b.matrices()), isSameType) {
		p.Types = append(p.Types, typeRow{m, lists.tally("type."+m.Name, m.Heading(), m.items)})
	}
	p.Changed = lists.changes(b.Changes)
	if len(b.Requests) > 0 {
		p.Accepted = lists.acceptedRequests()
	}
	p.Summary = summarise(b.Matrix().Gate)
	p.Detail = linkFigures(p.Summary.Detail, slices.Concat(p.Findings, lists.waivedGaps()))
	return append(lists.steps, stepFor(address.Overview, func() error {
		return publish(b, page{"overview", address.Overview, "", b.name() + ": overview"}, p)
	}))
}

// countInWords matches a number and the noun after it: "3 gaps".
var countInWords = regexp.MustCompile(`\b\d+ [a-z]+`)

// linkFigures makes a link of each figure that a sentence repeats.
func linkFigures(sentence string, figures []figure) template.HTML {
	return template.HTML(countInWords.ReplaceAllStringFunc(html.EscapeString(sentence), func(said string) string {
		for _, f := range figures {
			if said == words.Count(f.Count, f.State) {
				return string(anchor(f.URL, escaped(said)))
			}
		}
		return said
	}))
}

// summarise words the gate's outcome.
func summarise(gate *report.Gate) summary {
	detail := clipTo(2000, words.Capitalised(gate.Summary)) + "."
	switch {
	case gate.Outcome == report.Unfit:
		return summary{"bad", "Not in order", detail}
	case gate.Outcome == report.Unjudged:
		return summary{"unsure", "Cannot tell", detail}
	case !gate.CoverageChecked:
		return summary{"unsure", "No finding, but coverage is not measured", detail}
	}
	return summary{"good", "The trace is in order", detail}
}
