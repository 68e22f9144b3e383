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
	// Causes returns the stable IDs of this repository's items whose edits made it a suspect.
	Causes func() []string
	// Authors names those who wrote these edits.
	Authors func() []string
	// IsUnchanged reports whether it is known to be as it was before its cause changed.
	IsUnchanged func() bool
}

// Beyond describes an item whose cause lies beyond what this repository cites. The caller gives it its Review.
func (j *Judgement) Beyond(item *trace.Item) Suspect {
	none := func() []string { return nil }
	return Suspect{Name: item.ID, Causes: none, Authors: none, IsUnchanged: func() bool {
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
	holds := func(r report.Review) bool {
		return s.fits(r, s.to) && !(s.policy.Independent && request.IsAmong(r.By, s.describe(p, how).Authors()))
	}
	for _, reviewed := range pairs {
		reviews := s.reviewsThen()[reviewed]
		if i := slices.IndexFunc(reviews, holds); i >= 0 {
			return reviews[i], true
		}
	}
	return report.Review{}, false
}

// describe is for a pair of the subject, or one that may be settled by who reviewed it.
func (s *step) describe(p pair, how suspicion) Suspect {
	name := p.item
	if how.way != ownText {
		name = s.to.Local(p.item).ID
	}
	causes := func() []string { return s.causesOf(p, how) }
	return Suspect{
		Name: name, Causes: causes,
		Review: func() report.Review {
			return report.Review{
				Item: p.item, Cause: p.cause.ID, CauseRepo: p.cause.Repo, Baseline: how.since.Name,
				ItemDigest: s.digestAt(trace.Ref{ID: p.item}, s.to), CauseDigest: s.causeDigestAt(p, s.to),
			}
		},
		Authors: func() []string {
			if how.way == ownText {
				return s.authors.ofRest(p.item, how.since, s.to)
			}
			var names []string
			for _, id := range causes() {
				names = append(names, s.authorsOfCause(id, how.since)...)
			}
			return names
		},
		IsUnchanged: func() bool { return how.way != ownText && s.isAsIn(how.since, p.item) },
	}
}

func (s *step) authorsOfCause(id string, since *release) []string {
	key := causeSince{id, since}
	if s.causeAuthors[key] == nil {
		s.causeAuthors[key] = s.authors.ofItem(version{since.Local(id), since}, s.to.Local(id), s.to)
	}
	return s.causeAuthors[key]()
}

// causeSince is a changed item, and the release that it is compared with.
type causeSince struct {
	id    string
	since *release
}

func (s *step) causesOf(p pair, how suspicion) []string {
	switch how.way {
	case downstream, reassessed:
		return []string{p.cause.ID}
	case crowded:
		ids := slices.Concat(upstreamOf(p.item, how.since.Snapshot), upstreamOf(p.item, s.to.Snapshot))
		return slices.DeleteFunc(distinct(ids), func(id string) bool { return s.isAsIn(how.since, id) })
	case citing, ownText:
	}
	return nil
}

// upstreamOf returns the stable IDs of the local items above one, through assumptions too.
func upstreamOf(id string, graph *snapshot.Snapshot) []string {
	seen := map[string]bool{id: true}
	ids := []string{id}
	for next := 0; next < len(ids); next++ {
		for _, edge := range graph.Above(trace.Ref{ID: ids[next]}) {
			if above := edge.Other.ID; !seen[above] && edge.Other.Repo == "" && graph.Local(above) != nil {
				seen[above] = true
				ids = append(ids, above)
			}
		}
	}
	return ids[1:]
}

func (s *step) suspicionOf(p pair, how suspicion) trace.Finding {
	tag := how.since.Name
	lapsed := ""
	if reviews := s.reviews.byPair[p]; slices.ContainsFunc(reviews, func(r report.Review) bool { return s.fits(r, s.to) }) {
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
