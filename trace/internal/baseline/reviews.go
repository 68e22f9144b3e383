package baseline

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/report"
)

// ReviewsFile holds one JSON object to a line: its format, then the reviews, sorted.
// Any order and any repeats are read, so that git's union merge always gives a sound file.
const ReviewsFile = config.StateFolder + "/reviews.jsonl"

const (
	reviewsFormat = "tracemark.reviews/"
	reviewsHeader = `{"schema":"` + reviewsFormat + `1"}`
)

// Decisions lists what a review may conclude.
func Decisions() []string { return []string{"updated", "reverified", "no-impact", Waived} }

// lineError is a fault in the reviews file.
type lineError struct {
	line int
	text finding.Text
	fix  string
}

func (e *lineError) Error() string {
	return fmt.Sprintf("%s:%d: %s; %s", ReviewsFile, e.line, e.text.Message, e.fix)
}

// reviewLines holds the lines that were read as reviews, since each baseline's file repeats most of the last one's.
type reviewLines map[string]report.Review

func parseReviews(text string) ([]report.Review, *lineError) { return reviewLines{}.parse(text) }

func (known reviewLines) parse(text string) ([]report.Review, *lineError) {
	var reviews []report.Review
	versioned := false
	for i, line := range strings.Split(text, "\n") {
		if review, isKnown := known[line]; isKnown {
			reviews = append(reviews, review)
			continue
		}
		var record struct {
			Schema string `json:"schema"`
			report.Review
		}
		decoder := json.NewDecoder(strings.NewReader(line))
		decoder.DisallowUnknownFields()
		switch err := decoder.Decode(&record); {
		case strings.TrimSpace(line) == "":
		case strings.HasPrefix(line, "<<<<<<<"), strings.HasPrefix(line, "======="), strings.HasPrefix(line, ">>>>>>>"):
			return nil, &lineError{i + 1, finding.KeyReviewsConflict.Say("a merge conflict is left here"),
				"delete the conflict markers and keep the lines of both sides"}
		case record.Schema == reviewsFormat+"1":
			versioned = true
		case strings.HasPrefix(record.Schema, reviewsFormat):
			return nil, &lineError{
				i + 1,
				finding.KeyReviewsNewer.Say("its format, %s, is newer than this tracemark reads", record.Schema),
				"upgrade tracemark",
			}
		case err != nil || decoder.More() || !isComplete(record.Review):
			return nil, &lineError{i + 1, finding.KeyReviewPartial.Say("this line is not a whole review"),
				"restore the line from git, or delete it and review again"}
		default:
			record.Lapsed = false
			known[line] = record.Review
			reviews = append(reviews, record.Review)
		}
	}
	if !versioned && len(reviews) > 0 {
		return nil, &lineError{1, finding.KeyReviewsUnnamed.Say("it does not name its format"),
			"put back the first line, " + reviewsHeader}
	}
	return sortedReviews(reviews), nil
}

func isComplete(r report.Review) bool {
	needed := []string{r.Item, r.Reason, r.By, r.Date, r.ItemDigest}
	if r.Decision == Waived {
		needed = append(needed, string(r.Finding))
	} else {
		needed = append(needed, r.Cause, r.CauseDigest)
	}
	return !slices.Contains(needed, "") && slices.Contains(Decisions(), r.Decision)
}

func sortedReviews(reviews []report.Review) []report.Review {
	slices.SortFunc(reviews, func(a, b report.Review) int {
		if a.Item != b.Item {
			return trace.CompareIDs(a.Item, b.Item)
		}
		return cmp.Or(trace.CompareIDs(a.Cause, b.Cause), slices.Compare(
			[]string{a.Date, a.By, a.Decision, a.Reason, a.CauseRepo, a.Baseline, a.ItemDigest, a.CauseDigest, a.Gap()},
			[]string{b.Date, b.By, b.Decision, b.Reason, b.CauseRepo, b.Baseline, b.ItemDigest, b.CauseDigest, b.Gap()}))
	})
	return slices.Compact(reviews)
}

// AddReviews returns the text of the reviews file with more reviews in it.
// Lapsed ones stay, as the record of what was decided. A faulty file is refused, so nothing in it is lost.
func AddReviews(text string, added []report.Review) (string, error) {
	reviews, fault := parseReviews(text)
	if fault != nil {
		return "", fault
	}
	var file strings.Builder
	file.WriteString(reviewsHeader + "\n")
	encoder := json.NewEncoder(&file)
	encoder.SetEscapeHTML(false)
	for _, review := range sortedReviews(append(reviews, added...)) {
		if err := encoder.Encode(review); err != nil {
			return "", err
		}
	}
	return file.String(), nil
}
