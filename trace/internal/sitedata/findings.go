package sitedata

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/request"
)

// findingIndex finds the findings that bear on a change or a request.
type findingIndex struct {
	all []trace.Finding
	// byItem goes by stable ID, and byRequest by a request's key.
	byItem, byRequest map[trace.Ref][]trace.Finding
	// byCause holds the suspects by the stable ID of each cause.
	byCause map[trace.Ref][]*trace.Finding
}

func indexFindings(p *product.Product) *findingIndex {
	index := &findingIndex{
		all: p.Findings(), byItem: map[trace.Ref][]trace.Finding{}, byRequest: map[trace.Ref][]trace.Finding{},
		byCause: map[trace.Ref][]*trace.Finding{},
	}
	open := openSuspects(p)
	for i, f := range index.all {
		if isAboutRequest(f) {
			key := trace.Ref{Repo: f.Repo, ID: request.Key(f.ID)}
			index.byRequest[key] = append(index.byRequest[key], f)
			continue
		}
		key := trace.Ref{Repo: f.Repo, ID: ident.Stable(f.ID)}
		index.byItem[key] = append(index.byItem[key], f)
		for _, cause := range causesOf(p, f, open) {
			index.byCause[cause] = append(index.byCause[cause], &index.all[i])
		}
	}
	return index
}

// openSuspects returns the open suspects by name, which is enough to find one that has too many causes to list.
func openSuspects(p *product.Product) map[trace.Ref][]baseline.Suspect {
	suspects := map[trace.Ref][]baseline.Suspect{}
	for _, m := range p.Checkouts() {
		for _, suspect := range m.Repo.Control().Suspects {
			if key := (trace.Ref{Repo: m.Name, ID: suspect.Name}); suspect.IsOpen {
				suspects[key] = append(suspects[key], suspect)
			}
		}
	}
	return suspects
}

// causesOf returns the items whose edits may have made a suspect.
func causesOf(p *product.Product, f trace.Finding, open map[trace.Ref][]baseline.Suspect) []trace.Ref {
	if f.Cause == "" {
		return nil
	}
	cause := refOf(p, f.Cause)
	if cause.ID != baseline.AllUpstream {
		return []trace.Ref{cause}
	}
	var causes []trace.Ref
	isSeen := map[string]bool{}
	for _, suspect := range open[f.Ref()] {
		suspect.IsCausedBy(func(id string) bool {
			if !isSeen[id] {
				causes = append(causes, trace.Ref{Repo: f.Repo, ID: id})
			}
			isSeen[id] = true
			return false // That makes it go through them all.
		})
	}
	return causes
}

// refOf reads an ID that may start with the name of a member, and leaves out its revision.
func refOf(p *product.Product, name string) trace.Ref {
	if repo, id, found := strings.Cut(name, ":"); found && p.Member(repo) != nil {
		return trace.Ref{Repo: repo, ID: ident.Stable(id)}
	}
	return trace.Ref{ID: ident.Stable(name)}
}

func isAboutRequest(f trace.Finding) bool {
	return slices.Contains([]codes.Code{
		codes.RequestMalformed, codes.RequestIncomplete, codes.RequestDeleted, codes.RequestOpen, codes.RequestAmended,
	}, f.Code)
}

// isObjection reports whether a finding says that an edit is not approved.
func isObjection(f trace.Finding) bool { return f.Kind == codes.Violation && f.Baseline != "" }

// isOfControl leaves out a request that is merely open, which is no fault of a change.
func isOfControl(f trace.Finding) bool {
	switch f.Code {
	case codes.RequestOpen:
		return false
	case codes.BaselineWeakened, codes.ReviewsMalformed, codes.SuspectItem:
		return true
	default:
		return f.Baseline != "" || isAboutRequest(f)
	}
}

func (index *findingIndex) objectionsTo(item trace.Ref) []trace.Finding {
	return slices.DeleteFunc(slices.Clone(index.byItem[item]), func(f trace.Finding) bool { return !isObjection(f) })
}
