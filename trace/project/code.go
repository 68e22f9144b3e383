package project

import (
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/report"
)

// Code returns the code graph. It fails if a fragment is not valid.
func (p *Project) Code() (*report.Code, error) {
	g, err := p.own.Code()
	if err != nil {
		return nil, err
	}
	code := g.Code
	if p.product.AcrossRepos {
		code = *p.codeAcross()
	}
	if p.product.Provenance {
		code.Commit, code.Dirty = p.own.State()
	}
	if p.product.Provenance && !p.product.AcrossRepos {
		code.Surface = g.Summarise()
	}
	for _, notice := range p.product.InferredNotices() {
		code.Limitations = append([]string{notice.Message}, code.Limitations...)
	}
	return &code, nil
}

// codeAcross joins this repository's graph with the siblings'. One that has none is a limitation.
func (p *Project) codeAcross() *report.Code {
	joined := codegraph.NewProduct()
	var limitations []string
	for _, notice := range p.product.SiblingNotices() {
		limitations = append(limitations, notice.Message)
	}
	for _, m := range p.product.Members {
		g, err := m.Code()
		if err != nil {
			joined.AddMissing(m.Name)
			limitations = append(limitations, fmt.Sprintf("sibling %s: %v", m.Name, err))
			continue
		}
		joined.Add(m.Name, g, m.Shown)
		for _, limitation := range g.Limitations {
			limitations = append(limitations, m.Joined.Say(limitation))
		}
	}
	code := joined.Finish()
	code.Scope = p.product.Scope()
	code.Limitations = append(code.Limitations, slices.Compact(slices.Sorted(slices.Values(limitations)))...)
	return code
}
