package site

import (
	"html/template"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// overviewPage answers whether the project is in order. Each figure leads to its list.
type overviewPage struct {
	*report.Site
	Name    string
	Summary summary
	// Repositories is nil unless the site is of several.
	Repositories []repositoryRow
	Findings     []figure
	// Verdicts is nil unless test results were given.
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
	if b.Changes != nil {
		p.Changed = changeTotals(b.Changes)
	}
	p.Accepted = len(where(b.Requests, func(r report.Request) bool { return r.Accepted }))
	p.Summary = b.summarise(p)
	return publish(b, page{"overview", address.Overview, "", b.name() + ": overview"}, p)
}

// summarise says "in order" only if something was checked, nothing was found, no test was left out,
// and nothing that matters was unread.
func (b *builder) summarise(p *overviewPage) summary {
	var faults []string
	for _, f := range p.Findings {
		if f.Count > 0 {
			faults = append(faults, count(f.Count, f.State))
		}
	}
	failed := len(b.judged(trace.Failed))
	if failed > 0 {
		faults = append(faults, count(failed, "item")+" with a failed test")
	}
	var unproven []string
	for _, verdict := range []trace.Verdict{trace.NotRun, trace.Skipped} {
		items := b.judged(verdict)
		if len(items) > 0 {
			unproven = append(unproven, count(len(items), "item")+" "+verdictName(verdict))
		}
	}
	isSiblingsDocumentItem := func(it *item) bool { return b.Matrix.AcrossRepos && it.Repo != "" && !it.IsCode() }
	switch {
	case len(faults) > 0:
		return summary{"bad", "Not in order", strings.Join(faults, ", ") + "."}
	case len(b.Unread) > 0:
		return summary{"unsure", "Cannot tell", "There is no finding, but something that the trace depends on " +
			"was not read: " + clipTo(2000, strings.Join(b.Unread, "; "))}
	case len(b.Documents) == 0 && !slices.ContainsFunc(b.items, isSiblingsDocumentItem):
		return summary{"unsure", "Cannot tell", "No document declares an item."}
	case !slices.ContainsFunc(p.Coverage, func(c coverageRow) bool { return c.Items > 0 }):
		return summary{"unsure", "No violation, but coverage is not measured",
			"No coverage rule applies to any item, so no gap can be found."}
	case len(unproven) > 0:
		return summary{"unsure", "No finding, but not every test ran",
			"Every rule is met and no test failed, but the verdicts show " + strings.Join(unproven, " and ") + "."}
	case !b.Judged:
		return summary{"good", "The trace is in order", "Every rule is met and there is no finding. " +
			"No test results were given, so this does not say that any test passes."}
	}
	return summary{"good", "The trace is in order", "Every rule is met, there is no finding, and no test failed."}
}
