package project

import (
	"cmp"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/report"
)

// farSuspect is an item that a changed frozen one reaches only through another repository, so that no member's own check sees it.
type farSuspect struct {
	// item and cause are of the product's graph.
	item, cause *trace.Item
	edit        report.FrozenEdit
}

// farSuspects returns one for each item and cause, reviewed or not.
//
// Implements: DSN-FEDERATION
func (p *Project) farSuspects() []farSuspect {
	if !p.options.AcrossRepos {
		return nil
	}
	var suspects []farSuspect
	for _, m := range p.members {
		for _, edit := range m.frozenEdits() {
			cause := trace.Ref{Repo: m.name, ID: edit.ID}
			near := map[trace.Ref]bool{}
			for _, reached := range m.joined.Graph.Downstream(trace.Ref{ID: edit.ID}) {
				if reached.IsLocal() {
					near[trace.Ref{Repo: m.name, ID: reached.ID}] = true
				}
			}
			for _, reached := range p.graph.Downstream(cause) {
				if !near[reached.Ref()] && p.isFollowed(reached.Item) {
					suspects = append(suspects, farSuspect{reached.Item, p.graph.Item(cause), edit})
				}
			}
		}
	}
	return suspects
}

// unreviewedAcross gives a finding for each far suspect that no review in its own repository covers.
// Repositories have several names, so a review's cause is known by its ID and its digest.
func (p *Project) unreviewedAcross() []trace.Finding {
	type pair struct{ repo, item, cause string }
	reviews := map[pair][]report.Review{}
	for _, m := range p.members {
		for _, r := range m.reviewsAcross() {
			key := pair{m.name, r.Item, r.Cause}
			reviews[key] = append(reviews[key], r)
		}
	}
	var findings []trace.Finding
	for _, s := range p.farSuspects() {
		made := reviews[pair{s.item.Repo, s.item.StableID(), s.cause.StableID()}]
		if !slices.ContainsFunc(made, func(r report.Review) bool { return !r.Lapsed && r.CauseDigest == s.edit.Digest }) {
			found := baseline.SuspicionAcross(s.item, s.cause, s.edit.Baseline, len(made) > 0)
			found.Fix = p.memberNamed(s.item.Repo).say(found.Fix)
			findings = append(findings, found)
		}
	}
	return findings
}

// reviewable returns this repository's suspects, near and far, with its own items.
func (p *Project) reviewable() []baseline.Suspect {
	suspects, digester := slices.Clone(p.control().Suspects), baseline.NewDigester()
	for _, s := range p.farSuspects() {
		if item := p.current.Graph.Item(s.item.Ref()); item != nil && item.IsLocal() {
			suspects = append(suspects, baseline.Suspect{Item: item, Review: report.Review{
				Item: item.StableID(), Cause: s.cause.StableID(), CauseRepo: cmp.Or(s.cause.Repo, thisRepo), Baseline: s.edit.Baseline,
				ItemDigest: digester.Reviewed(item, reader{p.current, p.member}), CauseDigest: s.edit.Digest,
			}})
		}
	}
	return suspects
}

// thisRepo is the CauseRepo of a cause whose effect leaves this repository and comes back.
const thisRepo = "."

// placeCause qualifies the cause of a member's review for the product, and lapses the review if a far cause has changed again.
func (p *Project) placeCause(m *member, r *report.Review) {
	home := m
	if r.CauseRepo != "" && r.CauseRepo != thisRepo {
		i := slices.IndexFunc(m.entries(), func(s config.Sibling) bool { return s.Name == r.CauseRepo })
		if home = p.memberNamed(r.CauseRepo); i >= 0 && i < len(m.siblings) {
			home = m.siblings[i]
		}
	}
	if home == nil {
		r.Cause = trace.Ref{Repo: r.CauseRepo, ID: r.Cause}.String()
		return
	}
	if r.Cause = home.qualify(r.Cause); r.CauseRepo != "" {
		r.Lapsed = r.Lapsed || !slices.ContainsFunc(home.frozenEdits(), func(e report.FrozenEdit) bool { return e.Digest == r.CauseDigest })
	}
}

func (m *member) frozenEdits() []report.FrozenEdit {
	switch {
	case m.current != nil:
		return m.control().Changed()
	case m.export != nil && m.export.Handover != nil:
		return m.export.Handover.Edits
	}
	return nil
}

// reviewsAcross returns the member's reviews of far suspects. They have lapsed only if the suspect has changed.
func (m *member) reviewsAcross() []report.Review {
	switch {
	case m.current != nil:
		return slices.DeleteFunc(slices.Clone(m.control().Reviews), func(r report.Review) bool { return r.CauseRepo == "" })
	case m.export != nil && m.export.Handover != nil:
		return m.export.Handover.Reviews
	}
	return nil
}
