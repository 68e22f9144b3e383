package site

import (
	"html/template"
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
	// Types holds a matrix for each type of item.
	Types []*matrix
	// Changed counts the ways in which items changed, and Accepted the requests that are.
	Changed  template.HTML
	Accepted int
}

// summary is the answer in a few words. Its class is "good", "bad" or "unsure".
type summary struct{ Class, Headline, Detail string }

// figure is a count of things of one state.
type figure struct {
	Count      int
	State, URL string
	Label      string
}

type coverageRow struct{ report.Coverage }

func (c coverageRow) URL() string { return ruleURL(c.Rule) }
func (c coverageRow) Gaps() int   { return c.Items - c.Met }

func (b *builder) overviewPage() error {
	p := &overviewPage{
		Site: b.Site, Name: b.name(), Repositories: b.repositoryRows(),
		Findings: b.findingFigures(), Verdicts: b.verdictFigures(),
		Coverage: each(b.Matrix.Coverage, func(c report.Coverage) coverageRow { return coverageRow{c} }),
		Types:    slices.CompactFunc(slices.Clone(b.matrices), func(a, b *matrix) bool { return a.Type == b.Type }),
	}
	p.Changed = changeTotals(b.Changes)
	p.Accepted = len(where(b.Requests, func(r report.Request) bool { return r.Accepted }))
	p.Summary = summarise(b.Matrix.Gate)
	return publish(b, page{"overview", address.Overview, "", b.name() + ": overview"}, p)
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
