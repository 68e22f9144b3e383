package baseline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/report"
)

// This file words the finding of a suspect.

func (s *step) suspicionOf(p pair, how suspicion) trace.Finding {
	tag := how.since.Name
	lapsed := ""
	if reviews := s.reviews.of(p); slices.ContainsFunc(reviews, func(r report.Review) bool { return s.holds(r, p, how) }) {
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
		text = finding.Say(
			"%s is downstream of more than %d items that have changed since %s%s",
			item.ID,
			s.reviews.mostCauses,
			tag,
			lapsed,
		)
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
	return fmt.Sprintf(
		"look at it, then run: tracemark review %s%s --decision updated|reverified|no-impact --reason TEXT",
		shellWord(id),
		flags,
	)
}

func shellWord(text string) string {
	if !strings.ContainsAny(text, " '\"$`\\()[]{}<>|&;*?!#") {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
