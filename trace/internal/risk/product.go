package risk

import (
	"errors"
	"slices"
	"sync"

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

// Assessor answers the risk queries of a product. It is safe for concurrent use.
type Assessor struct {
	product *product.Product
	// whole loads all the code, on first use.
	whole func() (*loaded, error)
	// leastSaving is how many bytes of source must lie outside a query's focus for any to be left out.
	leastSaving int
}

// NewAssessor reads nothing yet.
func NewAssessor(p *product.Product) *Assessor {
	whole := func() (*loaded, error) {
		own, err := p.Own.Code()
		if err != nil {
			return nil, err
		}
		return load(p, own)
	}
	return &Assessor{product: p, whole: sync.OnceValues(whole), leastSaving: codegraph.LeastSaving}
}

// Assess answers a query. The report's header holds only the notices of loading and walking.
// It fails unless the target names one node.
func (as *Assessor) Assess(q Query) (*report.Risk, error) {
	l, err := as.loadFor(q)
	if err != nil {
		return nil, err
	}
	a, err := l.assess(q)
	if err != nil {
		return nil, err
	}
	r := a.report()
	r.Notices = slices.Concat(l.limits, r.Notices)
	r.Code = l.code
	return r, nil
}

// loaded is what a query walks.
type loaded struct {
	*Snapshot
	// limits holds the notices of loading it.
	limits []trace.Notice
	// code sums up the own repository's code graph.
	code report.CodeSummary
}

// load takes in the own repository's code graph, and then each sibling's in turn.
func load(p *product.Product, own *codegraph.Graph) (*loaded, error) {
	l := &loaded{code: own.Summary()}
	loader := NewLoader(p.Graph)
	var summaries []codegraph.Summary
	for i, m := range p.Members {
		code, codeErr := own, error(nil)
		if i > 0 {
			code, codeErr = m.Code()
		}
		r := describeMember(m, code, codeErr)
		if m.Repo != nil {
			notices, err := r.addFiles(m.Repo, code)
			if err != nil {
				return nil, err
			}
			l.limits = append(l.limits, notices...)
		}
		loader.Add(r)
		if code != nil && p.AcrossRepos {
			summaries = append(summaries, codegraph.Summary{Repo: m.Name, Surface: code.Summarise()})
		}
	}
	crossings := codegraph.Join(summaries)
	if len(crossings) > 0 {
		l.limits = append(l.limits, trace.Noticef(codes.VersionsUncompared, "packages: %s", codegraph.CrossingLimit))
	}
	l.Snapshot = loader.Finish(crossings)
	return l, nil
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
