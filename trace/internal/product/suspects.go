package product

import (
	"cmp"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/report"
)

// farSuspect is an item that a changed frozen one reaches only through another
// repository, so that no member's own check sees it.
type farSuspect struct {
	// item and cause are of the product's graph.
	item, cause *trace.Item
	edit        report.FrozenEdit
}

// farSuspects returns one for each item and cause, reviewed or not.
//
// Implements: DSN-FEDERATION
func (p *Product) farSuspects() []farSuspect {
	if !p.AcrossRepos {
		return nil
	}
	var suspects []farSuspect
	for _, m := range p.Members {
		for _, edit := range m.FrozenEdits() {
			cause := trace.Ref{Repo: m.Name, ID: edit.ID}
			near := map[trace.Ref]bool{}
			for _, reached := range m.Subject().Graph.Downstream(trace.Ref{ID: edit.ID}) {
				if reached.IsLocal() {
					near[trace.Ref{Repo: m.Name, ID: reached.ID}] = true
				}
			}
			for _, reached := range p.Graph.Downstream(cause) {
				if !near[reached.Ref()] && p.Follows(reached.Item) {
					suspects = append(suspects, farSuspect{reached.Item, p.Graph.Item(cause), edit})
				}
			}
		}
	}
	return suspects
}

// unreviewedAcross gives a finding for each far suspect that no review in its own repository covers.
// Repositories have several names, so a review's cause is known by its ID and its digest.
func (p *Product) unreviewedAcross() []trace.Finding {
	type pair struct{ repo, item, cause string }
	reviews := map[pair][]report.Review{}
	for _, m := range p.Members {
		for _, r := range m.ReviewsAcross() {
			key := pair{m.Name, r.Item, r.Cause}
			reviews[key] = append(reviews[key], r)
		}
	}
	var findings []trace.Finding
	for _, s := range p.farSuspects() {
		made := reviews[pair{s.item.Repo, s.item.StableID(), s.cause.StableID()}]
		holds := func(r report.Review) bool { return !r.Lapsed && s.edit.IsCauseOf(r) }
		if !slices.ContainsFunc(made, holds) {
			found := baseline.SuspicionAcross(s.item, s.cause, s.edit.Baseline, len(made) > 0)
			found.Fix = p.Member(s.item.Repo).Joined.Say(found.Fix)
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
		if item := p.Own.Graph.Item(s.item.Ref()); item != nil && item.IsLocal() {
			suspects = append(suspects, baseline.Suspect{Item: item, Review: report.Review{
				Item: item.StableID(), ItemDigest: baseline.Reviewed(item, p.Own), Baseline: s.edit.Baseline,
				Cause: s.cause.StableID(), CauseRepo: cmp.Or(s.cause.Repo, thisRepo), CauseDigest: s.edit.Digest,
			}})
		}
	}
	return suspects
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
