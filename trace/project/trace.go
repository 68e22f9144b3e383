package project

import (
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// Trace returns the whole graph with its findings.
func (p *Project) Trace() *report.Trace {
	r := &report.Trace{
		Header:   p.header("trace"),
		Items:    append([]*trace.Item{}, p.graph.Items()...),
		Links:    p.graph.Links(),
		Findings: p.findings(),
		Verdicts: p.verdicts(),
	}
	if p.options.Provenance && !p.options.AcrossRepos {
		r.Handover = p.handover()
	}
	return r
}
