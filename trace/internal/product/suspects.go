package product

import (
	"cmp"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
)

// farSuspect is an item that a changed frozen one reaches only through another repository.
type farSuspect struct {
	// Reached and cause are of the product's graph.
	trace.Reached
	cause *trace.Item
	edit  report.FrozenEdit
	// reviews holds those of the pair, lapsed or not.
	reviews []report.Review
}

// isReviewed lets a review outlast a change to the suspect, once a tag has the edit that it was about.
func (s farSuspect) isReviewed() bool {
	return slices.ContainsFunc(s.reviews, func(r report.Review) bool {
		return s.edit.IsCauseOf(r) && (!r.Lapsed || !s.edit.Tagged.IsZero())
	})
}

// findFarSuspects returns one for each item and cause, reviewed or not.
// Repositories have several names, so a review's cause is known by its ID and its digest.
//
// Implements: DSN-FEDERATION
func (p *Product) findFarSuspects() []farSuspect {
	if !p.AcrossRepos {
		return nil
	}
	type pair struct{ repo, item, cause string }
	reviews := map[pair][]report.Review{}
	for _, m := range p.Members {
		for _, r := range m.ReviewsAcross() {
			key := pair{m.Name, r.Item, r.Cause}
			reviews[key] = append(reviews[key], r)
		}
	}
	var suspects []farSuspect
	graphs := pastGraphs{}
	for _, m := range p.Members {
		for _, edit := range m.FrozenEdits() {
			cause := p.Graph.Item(trace.Ref{Repo: m.Name, ID: edit.ID})
			for _, reached := range p.reachedAcross(m, edit.ID) {
				s := farSuspect{reached, cause, edit, reviews[pair{reached.Repo, reached.StableID(), cause.StableID()}]}
				if s.isReviewed() || graphs.wasLinked(p.Member(reached.Repo), s) {
					suspects = append(suspects, s)
				}
			}
		}
	}
	return suspects
}

// reachedAcross returns what is downstream of a member's item in the product, and not in the member alone.
func (p *Product) reachedAcross(m *Member, id string) []trace.Reached {
	near := map[trace.Ref]bool{}
	for _, reached := range m.Subject().Graph.Downstream(trace.Ref{ID: id}) {
		if reached.IsLocal() {
			near[trace.Ref{Repo: m.Name, ID: reached.ID}] = true
		}
	}
	return slices.DeleteFunc(p.Graph.Downstream(trace.Ref{Repo: m.Name, ID: id}), func(reached trace.Reached) bool {
		return near[reached.Ref()] || !p.Follows(reached.Item)
	})
}

// pastGraphs holds the graphs that members had when a baseline was tagged.
type pastGraphs map[memberAt]*trace.Graph

type memberAt struct {
	*Member
	seconds int64
}

// wasLinked is false for an item that is known to have got its link only after the edit was released.
func (graphs pastGraphs) wasLinked(m *Member, s farSuspect) bool {
	if s.edit.Tagged.IsZero() || m.Repo == nil {
		return true
	}
	key := memberAt{m, s.edit.Tagged.Unix()}
	if _, known := graphs[key]; !known {
		graphs[key] = m.Repo.GraphAt(s.edit.Tagged)
	}
	if graphs[key] == nil {
		return true
	}
	for _, to := range graphs[key].LinksFrom(trace.Ref{ID: s.ID}) {
		if to.StableID() == ident.Stable(s.Via.To) {
			return true
		}
	}
	return false
}

// unreviewedAcross gives a finding for each far suspect that no review covers, and that its own repository has not
// listed.
func (p *Product) unreviewedAcross(listed []trace.Finding) []trace.Finding {
	type pair struct {
		item  trace.Ref
		cause string
	}
	isListed := map[pair]bool{}
	for _, f := range listed {
		isListed[pair{f.Ref(), f.Cause}] = true
	}
	var findings []trace.Finding
	for _, s := range p.farSuspects() {
		if !s.isReviewed() && !isListed[pair{s.Ref(), s.cause.Ref().String()}] {
			found := baseline.SuspicionAcross(s.Item, s.cause, s.edit.Baseline, len(s.reviews) > 0)
			found.Fix = p.Member(s.Repo).Joined.Say(found.Fix)
			findings = append(findings, found)
		}
	}
	return findings
}

// thisRepo is the CauseRepo of a cause whose effect leaves this repository and comes back.
const thisRepo = "."

// Suspects returns those of the own repository, near and far, reviewed or not.
func (p *Product) Suspects() []baseline.Suspect {
	suspects := slices.Clone(p.Own.Control().Suspects)
	for _, s := range p.farSuspects() {
		item := p.Own.Graph.Item(s.Ref())
		if item == nil || !item.IsLocal() {
			continue
		}
		suspect := p.Own.Control().Beyond(item)
		suspect.Review = func() report.Review {
			return report.Review{
				Item: item.StableID(), ItemDigest: wording.Of(item, p.Own), Baseline: s.edit.Baseline,
				Cause: s.cause.StableID(), CauseRepo: cmp.Or(s.cause.Repo, thisRepo), CauseDigest: s.edit.Digest,
			}
		}
		suspects = append(suspects, suspect)
	}
	return suspects
}

// OpenSuspects returns the unreviewed ones of the own repository, and those that its edits make elsewhere.
func (p *Product) OpenSuspects() []baseline.Suspect {
	open := slices.DeleteFunc(slices.Clone(p.Own.Control().Suspects), func(s baseline.Suspect) bool { return !s.IsOpen })
	for _, s := range p.farSuspects() {
		if s.cause.IsLocal() && !s.isReviewed() {
			isCausedBy := func(isWanted func(string) bool) bool { return isWanted(s.cause.StableID()) }
			open = append(open, baseline.Suspect{Name: s.Ref().String(), IsCausedBy: isCausedBy})
		}
	}
	return open
}

// Reviews returns those of every member, with qualified IDs. One whose far cause has changed again has lapsed.
func (p *Product) Reviews() []report.Review {
	reviews := []report.Review{}
	for _, m := range p.Checkouts() {
		for _, review := range m.Repo.Control().Reviews {
			review.Item = m.Qualify(review.Item)
			causeRepo := review.CauseRepo
			if home := p.homeOfCause(m, review); home != nil {
				causeRepo = home.Name
				isReviewed := func(e report.FrozenEdit) bool { return e.IsCauseOf(review) }
				if review.CauseRepo != "" && !slices.ContainsFunc(home.FrozenEdits(), isReviewed) {
					review.Lapsed = true
				}
			}
			review.Cause = trace.Ref{Repo: causeRepo, ID: review.Cause}.String()
			reviews = append(reviews, review)
		}
	}
	return reviews
}

// homeOfCause returns the member that declares the cause of one of m's reviews, or nil.
func (p *Product) homeOfCause(m *Member, review report.Review) *Member {
	if review.CauseRepo == "" || review.CauseRepo == thisRepo {
		return m
	}
	if sibling := m.Joined.Siblings[review.CauseRepo]; sibling != nil {
		return p.Member(sibling.Name)
	}
	return p.Member(review.CauseRepo)
}
