package risk

import (
	"errors"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/enrich"
	"github.com/tracemark/tracemark/trace/internal/owners"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// Loaded is what every risk query of a product walks, with the limits of loading it.
type Loaded struct {
	*Snapshot
	Notices []trace.Notice
	// Code sums up the own repository's code graph.
	Code report.CodeSummary
}

// Load takes in each member's code graph in turn.
func Load(p *product.Product) (*Loaded, error) {
	own, err := p.Own.Code()
	if err != nil {
		return nil, err
	}
	loaded := &Loaded{Code: own.Summary()}
	loader := NewLoader(p.Graph)
	var summaries []codegraph.Summary
	for _, m := range p.Members {
		code, codeErr := m.Code()
		r := describeMember(m, code, codeErr)
		if m.Repo != nil {
			notices, err := r.addFiles(m.Repo, code)
			if err != nil {
				return nil, err
			}
			loaded.Notices = append(loaded.Notices, notices...)
		}
		loader.Add(r)
		if code != nil && p.AcrossRepos {
			summaries = append(summaries, codegraph.Summary{Repo: m.Name, Surface: code.Summarise()})
		}
	}
	crossings := codegraph.Join(summaries)
	if len(crossings) > 0 {
		loaded.Notices = append(loaded.Notices, trace.Noticef(codes.VersionsUncompared, "packages: %s", codegraph.CrossingLimit))
	}
	loaded.Snapshot = loader.Finish(crossings)
	return loaded, nil
}

// describeMember gives what a checkout and an export both tell. code is nil if codeErr is not.
func describeMember(m *product.Member, code *codegraph.Graph, codeErr error) Repository {
	r := Repository{
		Name: m.Name, Prefix: m.ShownPrefix(), Layout: owners.NewLayout(owners.Rules{}, nil),
		Policy: m.Config.Risk, Links: m.Config.Links, Findings: m.Faults(),
	}
	problems := m.Doubts()
	problem, isProblem := errors.AsType[*report.Problem](codeErr)
	switch {
	case codeErr == nil:
		r.Code = &code.Code
	case !isProblem:
		problems = append(problems, *product.NotVerified(report.Corrupt, codeErr, "mend it there"))
	case !slices.Contains(problems, *problem):
		problems = append(problems, *problem)
	}
	for _, problem := range problems {
		r.Stale = r.Stale || problem.Kind == report.Stale
		r.Doubts = append(r.Doubts, report.Doubt{
			Code: "sibling-" + string(problem.Kind), Message: "sibling " + m.Name + ": " + problem.Message, Fix: problem.Fix,
		})
	}
	return r
}

// addFiles fills in what only a repository's own files can tell.
func (r *Repository) addFiles(from *repo.Repo, code *codegraph.Graph) ([]trace.Notice, error) {
	r.Unread = from.Scanned.Unread
	r.ReadText = from.Files.ReadPath
	for _, file := range from.Files.Files {
		if !from.Config.Skips(file.Path) {
			r.Files = append(r.Files, file.Path)
		}
	}
	codeOwners, notices, err := owners.ReadCodeOwners(from.ReadFromTop)
	rules := owners.Rules{CodeOwners: codeOwners, Prefix: from.Prefix()}
	if table := from.Config.Ownership.Table; table != "" {
		var unread string
		rules.Modules, unread = owners.ReadTable(table, r.ReadText)
		if unread != "" {
			r.Doubts = append(r.Doubts, report.Doubt{
				Code: string(codes.OwnershipUnread), Message: unread, Fix: "correct the table, since modules are counted by it",
			})
		}
	}
	if code != nil {
		r.Layout = owners.NewLayout(rules, code.Workspace())
	}
	return notices, err
}

// CodeGraphAsker is nil unless whoever opened the product let CodeGraph run. No query or configuration has a say.
//
// Implements: DSN-ENRICH
func CodeGraphAsker(p *product.Product) func([]enrich.Anchor) enrich.Result {
	if !p.CodeGraph {
		return nil
	}
	var scanned []string
	for _, m := range p.Members {
		if m.Root != "" {
			scanned = append(scanned, tree.TopOr(m.Root))
		}
	}
	return func(anchors []enrich.Anchor) enrich.Result { return enrich.Ask(p.Own.Root, scanned, anchors) }
}
