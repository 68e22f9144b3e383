package baseline

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// reviewIndex is today's reviews, ready to be looked up.
type reviewIndex struct {
	byPair map[pair][]report.Review
	// lines holds those of the file.
	lines map[string]bool
	// mostCauses is how many causes one suspect is listed with, before they count as one.
	// It is never fewer than some item has reviews for, so that those go on holding.
	mostCauses int
}

func (x *reviewIndex) today() map[pair][]report.Review { return x.byPair }

func pairOf(r report.Review) pair { return pair{r.Item, trace.Ref{Repo: r.CauseRepo, ID: r.Cause}} }

func byPair(reviews []report.Review) map[pair][]report.Review {
	index := map[pair][]report.Review{}
	for _, r := range reviews {
		if r.Decision != Waived {
			index[pairOf(r)] = append(index[pairOf(r)], r)
		}
	}
	return index
}

func (j *judge) readReviews() {
	text, err := j.ReadText(ReviewsFile)
	var fault *lineError
	if err == nil {
		j.Reviews, fault = parseReviews(text)
	} else if !errors.Is(err, fs.ErrNotExist) {
		fault = &lineError{1, finding.KeyReviewsUnread.Say("it cannot be read: %v", err), "restore it from git"}
	}
	j.reviews = &reviewIndex{byPair: byPair(j.Reviews), lines: map[string]bool{}, mostCauses: limit.Causes}
	if fault != nil {
		j.Findings = append(j.Findings, finding.At(codes.ReviewsMalformed, ReviewsFile, fault.line, "",
			finding.KeyNoReviewCounts.Say("%s, so no review counts", fault.text), fault.fix))
		return
	}
	for line := range strings.Lines(text) {
		j.reviews.lines[line] = true
	}
	causes := map[string]int{}
	for p := range j.reviews.byPair {
		if p.cause.ID != AllUpstream {
			causes[p.item]++
			j.reviews.mostCauses = max(j.reviews.mostCauses, causes[p.item])
		}
	}
}

// deletedReviews returns those that a tag has, and today's file has not.
func (s *step) deletedReviews() map[pair][]report.Review {
	if s.deleted != nil || s.to.isSubject() {
		return s.deleted
	}
	text, _ := s.to.ReadText(ReviewsFile) // Most tags have none.
	only := []string{reviewsHeader + "\n"}
	for line := range strings.Lines(text) {
		if !s.reviews.lines[line] {
			only = append(only, line)
		}
	}
	reviews, _ := parseReviews(strings.Join(only, "")) // In a faulty file no review counted.
	s.deleted = byPair(reviews)
	return s.deleted
}

// markLapsed says of each review whether it is of today's wordings. A cause that lies beyond
// what this repository cites is compared by whoever reads all the repositories.
func (j *judge) markLapsed() {
	today := &release{Snapshot: j.today}
	for i := range j.Reviews {
		r := &j.Reviews[i]
		if r.Decision == Waived {
			continue
		}
		known := *r
		if p := pairOf(known); r.CauseRepo != "" && j.foreignAt(p.cause, today) == nil {
			known.CauseDigest = j.causeDigestAt(p, today)
		}
		r.Lapsed = !j.fits(known, today)
	}
	slices.SortFunc(j.selfReviewed, trace.CompareIDs)
	if names := slices.Compact(j.selfReviewed); len(names) > 0 {
		j.note(codes.SelfApproved, "self-approved: whoever reviewed %s also wrote the change behind it", words.Some(names))
	}
}
