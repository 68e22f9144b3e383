package project

import (
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/cache"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	syntax "github.com/tracemark/tracemark/trace/internal/source"
	"github.com/tracemark/tracemark/trace/report"
)

// Code returns the code graph. It fails if a fragment is not valid.
func (p *Project) Code() (*report.Code, error) {
	g, err := p.current.code()
	if err != nil {
		return nil, err
	}
	code := g.Code
	if p.options.AcrossRepos {
		code = *p.codeAcross()
	}
	if p.options.Provenance {
		code.Commit, code.Dirty = p.state()
	}
	if p.options.Provenance && !p.options.AcrossRepos {
		code.Surface = g.Summarise()
	}
	if p.inferred {
		code.Limitations = append([]string{inferredNotice().Message}, code.Limitations...)
	}
	return &code, nil
}

// codeAcross joins this repository's graph with the siblings'. One that has none is a limitation.
func (p *Project) codeAcross() *report.Code {
	product := codegraph.NewProduct()
	var limitations []string
	for _, notice := range p.siblingNotices() {
		limitations = append(limitations, notice.Message)
	}
	for _, m := range p.members {
		g, err := m.code()
		if err != nil {
			product.AddMissing(m.name)
			limitations = append(limitations, fmt.Sprintf("sibling %s: %v", m.name, err))
			continue
		}
		product.Add(m.name, g, m.shown)
		for _, limitation := range g.Limitations {
			limitations = append(limitations, m.say(limitation))
		}
	}
	code := product.Finish()
	code.Scope, code.Limitations = p.scope(), append(code.Limitations, slices.Compact(slices.Sorted(slices.Values(limitations)))...)
	return code
}

func (s *snapshot) buildCode() (*codegraph.Graph, error) {
	return s.buildCodeWith(codegraph.Earlier{Shelf: cache.Open[syntax.Packed](s.cache, s.root)})
}

func (s *snapshot) buildCodeWith(earlier codegraph.Earlier) (*codegraph.Graph, error) {
	var limitations []string
	for _, notice := range s.scanned.Notices() {
		if notice.Code == codes.FileUnread {
			limitations = append(limitations, notice.Message)
		}
	}
	paths, unmatched, err := s.listFragments()
	if err != nil {
		return nil, err
	}
	var missing []report.CodeGap
	for _, glob := range unmatched {
		limitations = append(limitations, fmt.Sprintf("NOT READ — no fragment matches %s", glob))
		missing = append(missing, report.CodeGap{Kind: report.GapNoFragment, Name: glob})
	}
	var fragments []*codegraph.Fragment
	for _, path := range paths {
		fragment, err := s.readFragment(path)
		if err != nil {
			return nil, err
		}
		if problem := s.staleness(fragment); problem != nil {
			limitations = append(limitations, problem.Error())
			missing = append(missing, report.CodeGap{Kind: report.GapNoFragment, Name: fragment.Adapter.ID})
		}
		fragments = append(fragments, fragment)
	}
	g, err := codegraph.Build(s.files, s.config, fragments, limitations, earlier)
	if err == nil {
		g.AddGaps(missing...)
	}
	return g, err
}
