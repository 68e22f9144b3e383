package project

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/request"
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
	by, err := p.signer("review")
	for i := range reviews {
		r := &reviews[i]
		r.Decision = query.Decision
		r.Reason = reason
		r.By = by
		r.Date = request.Date(query.When)
		if r.Decision == baseline.Waived {
			err = cmp.Or(err, p.own.Control().RefuseWaiver(*r))
		}
	}
	return reviews, err
}

// suspectsOf returns a record for each cause of each ID. It fails unless all are suspects that the signer may
// settle so.
func (p *Project) suspectsOf(query ReviewQuery) ([]report.Review, error) {
	byName := map[string][]baseline.Suspect{}
	for _, suspect := range p.product.Suspects() {
		byName[suspect.Name] = append(byName[suspect.Name], suspect)
	}
	var names, ids []string
	for _, typed := range query.IDs {
		// A frozen file may be a suspect, and be no item.
		spellings := []string{p.product.FromRoot(typed), typed}
		if i := slices.IndexFunc(spellings, func(name string) bool { return byName[name] != nil }); i >= 0 {
			names = append(names, spellings[i])
		} else {
			ids = append(ids, typed)
		}
	}
	var refused []error
	if len(ids) > 0 || len(names) == 0 {
		items, err := p.find(ids)
		if err != nil {
			return nil, err
		}
		for _, item := range items {
			if item.IsLocal() && byName[item.ID] != nil {
				names = append(names, item.ID)
			} else {
				refused = append(refused, p.notSuspect(item))
			}
		}
	}
	var reviews []report.Review
	for _, name := range slices.Compact(slices.SortedFunc(slices.Values(names), trace.CompareIDs)) {
		refused = append(refused, p.refuseReview(byName[name], query.Decision))
		for _, suspect := range byName[name] {
			review := suspect.Review()
			isSame := func(r report.Review) bool {
				return r.Item == review.Item && r.Cause == review.Cause && r.CauseRepo == review.CauseRepo
			}
			// With siblings read, one cause may be found both here and there.
			if review.CauseRepo == "" || !slices.ContainsFunc(reviews, isSame) {
				reviews = append(reviews, review)
			}
		}
	}
	return reviews, errors.Join(refused...)
}

// refuseReview says why git's user may not record a decision about one suspect, which has a value for each cause.
func (p *Project) refuseReview(causes []baseline.Suspect, decision string) error {
	name := causes[0].Name
	if decision == "updated" && !slices.ContainsFunc(causes, func(s baseline.Suspect) bool { return !s.IsUnchanged() }) {
		return fmt.Errorf("%s has not changed, so it was not updated; change it, or give reverified or no-impact", name)
	}
	signer := request.Person(p.own.Git)
	isOwnChange := func(s baseline.Suspect) bool { return request.IsAmong(signer, s.Authors()) }
	mustBeOther := p.own.Control().Requests.Policy.Independent || p.own.Config.ChangeRequests.Independent
	if mustBeOther && slices.ContainsFunc(causes, isOwnChange) {
		return fmt.Errorf("%s wrote the change behind %s, and so may not review it; have someone else do it", signer, name)
	}
	return nil
}

func (p *Project) notSuspect(item *trace.Item) error {
	if item.Repo != "" {
		return fmt.Errorf("%s is an item of %s; review it there", item.Name(), item.Repo)
	}
	var caused []string
	for _, suspect := range p.own.Control().Suspects {
		if suspect.Review().Cause == item.StableID() {
			caused = append(caused, suspect.Name)
		}
	}
	if len(caused) > 0 {
		return fmt.Errorf("%s is not a suspect but a cause; its suspects are %s", item.Name(), words.Some(caused))
	}
	if len(p.own.Config.Siblings) > 0 && !p.product.AcrossRepos {
		return fmt.Errorf(
			"%s is not a suspect within this repository; if its cause is in a sibling, give --across-repos",
			item.Name(),
		)
	}
	return fmt.Errorf(`%s is not a suspect; "tracemark check" lists those that are`, item.Name())
}

// signer returns git's user. what names the thing that is signed.
func (p *Project) signer(what string) (string, error) {
	if p.own.Git == nil {
		return "", fmt.Errorf("a %s is signed with git's user, and this folder is in no git repository", what)
	}
	if person := request.Person(p.own.Git); person != "" {
		return person, nil
	}
	return "", fmt.Errorf(
		`a %s is signed with git's user; set it with "git config user.name" and "git config user.email"`,
		what,
	)
}

// AddReviews returns the content of ReviewsFile with more reviews in it. old is nil if there is no such file yet.
func AddReviews(old []byte, reviews []report.Review) ([]byte, error) {
	text, err := tree.Decode(old)
	if err == nil {
		text, err = baseline.AddReviews(text, reviews)
	}
	return []byte(text), err
}
