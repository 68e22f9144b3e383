package baseline

import (
	"errors"
	"io/fs"
	"slices"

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
	// mostCauses is how many causes one suspect is listed with, before they count as one.
	// It is never fewer than some item has reviews for, so that those go on holding.
	mostCauses int
}

// of returns today's reviews of a pair.
func (x *reviewIndex) of(p pair) []report.Review { return x.byPair[p.unnamed()] }

// unnamed leaves out which sibling has the cause. A repository has several names, and the digest tells causes apart.
func (p pair) unnamed() pair {
	if p.cause.Repo != "" {
		p.cause.Repo = "*"
	}
	return p
}

func pairOf(r report.Review) pair { return pair{r.Item, trace.Ref{Repo: r.CauseRepo, ID: r.Cause}} }

func byPair(reviews []report.Review) map[pair][]report.Review {
	index := map[pair][]report.Review{}
	for _, r := range reviews {
		if r.Decision != Waived {
			key := pairOf(r).unnamed()
			index[key] = append(index[key], r)
		}
	}
	return index
}

func (j *judge) readReviews() {
	text, err := j.ReadText(ReviewsFile)
	var fault *lineError
	if err == nil {
		j.Reviews, fault = j.parsedReviews.parse(text)
	} else if !errors.Is(err, fs.ErrNotExist) {
		fault = &lineError{1, finding.KeyReviewsUnread.Say("it cannot be read: %v", err), "restore it from git"}
	}
	j.reviews = &reviewIndex{byPair: byPair(j.Reviews), mostCauses: limit.Causes}
	if fault != nil {
		j.Findings = append(j.Findings, finding.At(codes.ReviewsMalformed, ReviewsFile, fault.line, "",
			finding.KeyNoReviewCounts.Say("%s, so no review counts", fault.text), fault.fix))
		return
	}
	causes := map[string]int{}
	for p := range j.reviews.byPair {
		if p.cause.ID != AllUpstream {
			causes[p.item]++
			j.reviews.mostCauses = max(j.reviews.mostCauses, causes[p.item])
		}
	}
}

// reviewsAt returns the reviews of a pair that a release holds. One that was made after a tag is not settled by it.
func (j *judge) reviewsAt(r *release, p pair) []report.Review {
	if r.isSubject() {
		return j.reviews.of(p)
	}
	if r.reviews == nil {
		text, _ := r.ReadText(ReviewsFile)        // Most tags have none.
		reviews, _ := j.parsedReviews.parse(text) // In a faulty file no review counted.
		r.reviews = byPair(reviews)
	}
	return r.reviews[p.unnamed()]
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
		p := pairOf(known)
		if r.CauseRepo != "" && j.foreignAt(p.cause, today) == nil {
			known.CauseDigest = j.causeDigestAt(p, today)
		}
		r.Lapsed = !j.fits(known, p, today)
	}
	slices.SortFunc(j.selfReviewed, trace.CompareIDs)
	if names := slices.Compact(j.selfReviewed); len(names) > 0 {
		j.note(codes.SelfApproved, "self-approved: whoever reviewed %s also wrote the change behind it", words.Some(names))
	}
}
