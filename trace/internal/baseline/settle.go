package baseline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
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
		for _, r := range s.reviewsThen()[reviewed.unnamed()] {
			if s.fits(r, reviewed, s.to) && (!s.policy.Independent || !request.IsAmong(r.By, s.authorsBehind(p, how))) {
				return r, true
			}
		}
	}
	return report.Review{}, false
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

// authorsBehind names those who wrote the change that made a suspect.
func (s *step) authorsBehind(p pair, how suspicion) []string {
	switch how.way {
	case ownText:
		return s.authors.ofRest(p.item, how.since, s.to)
	case downstream, reassessed:
		return s.authorsOfCause(p.cause.ID, how.since)
	case crowded:
		return s.authorsAbove(how.since)[p.item]
	case citing:
	}
	return nil
}

// authorsOfCause believes a closed request before history, since a squash may give an edit another author.
func (s *step) authorsOfCause(id string, since *release) []string {
	key := itemSince{id, since}
	if names, known := s.causeAuthors[key]; known {
		return names
	}
	after := s.to.Local(id)
	for _, r := range s.closedWith(id) {
		written := claim{Final: request.Final{Item: id, Digest: s.digestOf(after)}}
		if final, found := written.finalIn(r.Closed); found {
			s.causeAuthors[key] = final.Authors
			return final.Authors
		}
	}
	s.causeAuthors[key] = s.authors.ofItem(version{since.Local(id), since}, after, s.to)()
	return s.causeAuthors[key]
}

// authorsAbove names, for each item, those who have edited something upstream of it since a release.
func (s *step) authorsAbove(since *release) map[string][]string {
	if s.crowdAuthors[since] != nil {
		return s.crowdAuthors[since]
	}
	edits := map[string][]version{}
	for _, id := range snapshot.ChangedItems(since.Snapshot, s.to.Snapshot, false) {
		if old := since.Local(id); s.freezes(old) {
			for _, author := range s.authorsOfCause(id, since) {
				edits[author] = append(edits[author], version{old, since})
			}
		}
	}
	above := map[string][]string{}
	for author, edited := range edits {
		for _, graph := range []*snapshot.Snapshot{since.Snapshot, s.to.Snapshot} {
			for id := range spread(graph, edited, 1) {
				above[id] = append(above[id], author)
			}
		}
	}
	s.crowdAuthors[since] = above
	return above
}

func (s *step) suspicionOf(p pair, how suspicion) trace.Finding {
	tag := how.since.Name
	lapsed := ""
	if reviews := s.reviews.of(p); slices.ContainsFunc(reviews, func(r report.Review) bool { return s.fits(r, p, s.to) }) {
		lapsed = "; it was reviewed only by someone who wrote the change"
	} else if len(reviews) > 0 {
		lapsed = lapsedReview
	}
	if how.way == ownText {
		found := finding.At(codes.SuspectItem, p.item, 1, p.item,
			finding.Say("%s has changed outside its items since %s%s", p.item, tag, lapsed), howToReview(p.item, ""))
		found.Cause = p.item
		return found
	}
	item := s.to.Local(p.item)
	cause, verb := s.to.Item(p.cause), "has changed"
	if cause == nil {
		cause = cmp.Or(how.since.Item(p.cause), &trace.Item{ID: p.cause.ID, Repo: p.cause.Repo})
		verb = "was removed"
	}
	text := finding.Say("%s is downstream of %s, which %s since %s%s", item.ID, cause.Name(), verb, tag, lapsed)
	if how.way == reassessed {
		text = finding.Say("%s rests on %s, which %s since %s%s", item.ID, cause.Name(), verb, tag, lapsed)
	}
	if how.way == crowded {
		text = finding.Say("%s is downstream of more than %d items that have changed since %s%s", item.ID, s.reviews.mostCauses, tag, lapsed)
	}
	found := finding.On(codes.SuspectItem, item, text, howToReview(item.ID, ""))
	found.Cause = cause.Ref().String()
	return found
}

const lapsedReview = "; its review has lapsed"

// SuspicionAcross is the finding for an item of a product's graph that a cause reaches only across repositories.
func SuspicionAcross(item, cause *trace.Item, tag string, lapsed bool) trace.Finding {
	text := finding.Say("%s is downstream of %s, which has changed since %s", item.Name(), cause.Name(), tag)
	if lapsed {
		text.Message += lapsedReview
	}
	found := finding.On(codes.SuspectItem, item, text, howToReview(item.ID, " --across-repos"))
	found.Repo = item.Repo
	found.Cause = cause.Ref().String()
	found.Baseline = tag
	return found
}

func howToReview(id, flags string) string {
	return fmt.Sprintf("look at it, then run: tracemark review %s%s --decision updated|reverified|no-impact --reason TEXT", shellWord(id), flags)
}

func shellWord(text string) string {
	if !strings.ContainsAny(text, " '\"$`\\()[]{}<>|&;*?!#") {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
