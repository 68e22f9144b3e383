package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// ReviewsFile is where reviews are kept, from the root.
const ReviewsFile = baseline.ReviewsFile

// ReviewQuery is a decision about some suspects, or a waiver of some gaps.
type ReviewQuery struct {
	IDs []string
	// Decision is "updated", "reverified", "no-impact" or "waived".
	Decision string
	// Finding is the code of the gap to waive, and Rule its rule where an item has several such gaps.
	Finding, Rule string
	Reason        string
	When          time.Time
}

// Review returns the records of a decision: one for each suspect and each of its causes, or for
// each gap. It fails if any ID has none. AddReviews puts them into a file's content.
func (p *Project) Review(query ReviewQuery) ([]report.Review, error) {
	if err := p.own.CheckInside(ReviewsFile); err != nil {
		return nil, fmt.Errorf("cannot write %s: %w; put the file itself there", ReviewsFile, err)
	}
	reason := strings.TrimSpace(query.Reason)
	switch {
	case !slices.Contains(baseline.Decisions(), query.Decision):
		return nil, fmt.Errorf("there is no decision %q; give %s", query.Decision, words.Either(baseline.Decisions()))
	case reason == "":
		return nil, errors.New("a review needs a reason; say what was looked at")
	case query.Decision != baseline.Waived && query.Finding+query.Rule != "":
		return nil, errors.New("--finding and --rule go only with --decision waived")
	}
	if err := p.product.RefuseUnjudged(); err != nil {
		return nil, err
	}
	records := p.suspectsOf
	if query.Decision == baseline.Waived {
		records = p.waivers
	}
	reviews, err := records(query)
	if err != nil {
		return nil, fmt.Errorf("%w\nnothing was recorded", err)
	}
	by, err := p.reviewer()
	for i := range reviews {
		r := &reviews[i]
		r.Decision = query.Decision
		r.Reason = reason
		r.By = by
		r.Date = query.When.UTC().Format(time.RFC3339)
	}
	return reviews, err
}

// suspectsOf returns a record for each cause of each ID. It fails unless all are suspects.
func (p *Project) suspectsOf(query ReviewQuery) ([]report.Review, error) {
	items, err := p.find(query.IDs)
	if err != nil {
		return nil, err
	}
	var reviews []report.Review
	var refused []error
	suspects := p.product.Suspects()
	for _, item := range items {
		before := len(reviews)
		for _, suspect := range suspects {
			if suspect.Item.Ref() == item.Ref() {
				reviews = append(reviews, suspect.Review)
			}
		}
		if len(reviews) == before {
			refused = append(refused, p.notSuspect(item))
		}
	}
	return reviews, errors.Join(refused...)
}

func (p *Project) notSuspect(item *trace.Item) error {
	if item.Repo != "" {
		return fmt.Errorf("%s is an item of %s; review it there", item.Name(), item.Repo)
	}
	var caused []string
	for _, suspect := range p.own.Control().Suspects {
		if suspect.Review.Cause == item.StableID() {
			caused = append(caused, suspect.Item.ID)
		}
	}
	if len(caused) > 0 {
		return fmt.Errorf("%s is not a suspect but a cause; its suspects are %s", item.Name(), words.Some(caused))
	}
	if len(p.own.Config.Siblings) > 0 && !p.product.AcrossRepos {
		return fmt.Errorf("%s is not a suspect within this repository; if its cause is in a sibling, give --across-repos", item.Name())
	}
	return fmt.Errorf(`%s is not a suspect; "tracemark check" lists those that are`, item.Name())
}

func (p *Project) reviewer() (string, error) {
	if p.own.Git == nil {
		return "", errors.New("a review is signed with git's user, and this folder is in no git repository")
	}
	name, email := p.own.Git.User()
	if name == "" || email == "" {
		return "", errors.New(`a review is signed with git's user; set it with "git config user.name" and "git config user.email"`)
	}
	return fmt.Sprintf("%s <%s>", name, email), nil
}

// AddReviews returns the content of ReviewsFile with more reviews in it. old is nil if there is no such file yet.
func AddReviews(old []byte, reviews []report.Review) ([]byte, error) {
	text, err := tree.Decode(old)
	if err == nil {
		text, err = baseline.AddReviews(text, reviews)
	}
	return []byte(text), err
}
