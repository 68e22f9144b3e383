package baseline

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/internal/snapshot"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
)

// This file holds each suspect against the reviews.

// Suspect is something that needs a review after one cause. Its functions are not safe for concurrent use.
type Suspect struct {
	// Name is an item's ID, or a document's path.
	Name string
	// IsOpen is set while a finding says that no review holds.
	IsOpen bool
	// Review returns all but the decision, the reason, the reviewer and the date.
	Review func() report.Review
	// IsCausedBy reports whether an edit to one of some local items, which go by stable ID, made it a suspect.
	IsCausedBy func(isWanted func(id string) bool) bool
	// Authors names those who wrote these edits.
	Authors func() []string
	// IsUnchanged reports whether it is known to be as it was before its cause changed.
	IsUnchanged func() bool
}

// Beyond describes an item whose cause lies beyond what this repository cites. The caller gives it its Review.
func (j *Judgement) Beyond(item *trace.Item) Suspect {
	return Suspect{Name: item.ID, Authors: func() []string { return nil }, IsUnchanged: func() bool {
		lineages := j.judge.lineages
		return len(lineages) > 0 && snapshot.SameItem(lineages[0].tagged[0].Snapshot, j.today, item.StableID())
	}}
}

// settle drops a suspect that needs no more attention. For the subject it gives a finding for any other.
func (s *step) settle(p pair) {
	how := s.to.suspects[p]
	if s.isUndone(p, how) {
		delete(s.to.suspects, p)
		return
	}
	if how.way != ownText && s.to.Local(p.item) == nil {
		return
	}
	review, isReviewed := s.reviewOf(p, how)
	if isReviewed {
		delete(s.to.suspects, p)
	}
	if !s.to.isSubject() || s.reported[p] {
		return
	}
	s.reported[p] = true
	suspect := s.describe(p, how)
	suspect.IsOpen = !isReviewed
	s.Suspects = append(s.Suspects, suspect)
	if !isReviewed {
		s.report(how.since, s.suspicionOf(p, how))
	} else if request.IsAmong(review.By, suspect.Authors()) {
		s.selfReviewed = append(s.selfReviewed, suspect.Name)
	}
}

// isUndone reports whether the cause reads again as it did.
func (s *step) isUndone(p pair, how suspicion) bool {
	isCarried := !slices.Contains(s.to.parents, how.since)
	switch {
	case !isCarried || how.way == crowded:
		return false
	case how.way == ownText:
		return how.since.Rest(p.item) == s.to.Rest(p.item)
	case how.way == citing:
		old, now := s.foreignAt(p.cause, how.since), s.foreignAt(p.cause, s.to)
		return old != nil && now != nil && wording.Same(old, now)
	}
	return s.isAsIn(how.since, p.cause.ID)
}

// reviewOf looks for a review of a pair as the release has it.
func (s *step) reviewOf(p pair, how suspicion) (report.Review, bool) {
	pairs := []pair{p}
	if how.way == downstream {
		pairs = append(pairs, pair{p.item, trace.Ref{ID: AllUpstream}})
	}
	for _, reviewed := range pairs {
		for _, r := range s.reviewsAt(s.to, reviewed) {
			if s.holds(r, reviewed, how) && (!s.policy.Independent || !request.IsAmong(r.By, s.authorsBehind(p, how))) {
				return r, true
			}
		}
	}
	return report.Review{}, false
}

// holds reports whether a review is of a pair as the release has it, and of this change. One that is older than
// the change is of an earlier time at which the cause read so. A source's changes are not dated so surely.
func (s *step) holds(r report.Review, p pair, how suspicion) bool {
	return s.fits(r, p, s.to) && (how.way == citing || !slices.Contains(s.reviewsAt(how.since, p), r))
}

func (s *step) describe(p pair, how suspicion) Suspect {
	name := p.item
	if how.way != ownText {
		name = s.to.Local(p.item).ID
	}
	return Suspect{
		Name: name,
		Review: func() report.Review {
			return report.Review{
				Item: p.item, Cause: p.cause.ID, CauseRepo: p.cause.Repo, Baseline: how.since.Name,
				ItemDigest: s.digestAt(trace.Ref{ID: p.item}, s.to), CauseDigest: s.causeDigestAt(p, s.to),
			}
		},
		IsCausedBy: func(isWanted func(string) bool) bool {
			if how.way == crowded {
				return hasUpstream(p.item, how.since.Snapshot, isWanted) || hasUpstream(p.item, s.to.Snapshot, isWanted)
			}
			return (how.way == downstream || how.way == reassessed) && isWanted(p.cause.ID)
		},
		Authors:     func() []string { return s.authorsBehind(p, how) },
		IsUnchanged: func() bool { return how.way != ownText && s.isAsIn(how.since, p.item) },
	}
}
