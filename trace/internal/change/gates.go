package change

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// Each gate adds to the report's failures, or returns why it cannot judge.

func (c *Comparison) gateContracts(r *report.Change) error {
	if !c.query.FailOnBreaking {
		return nil
	}
	var breaking, unjudged []string
	for _, contract := range r.Contracts {
		switch contract.Verdict {
		case report.Breaking:
			breaking = append(breaking, contract.Path)
		case report.CompatibilityUnknown, report.Incomparable:
			unjudged = append(
				unjudged,
				fmt.Sprintf("%s is %s: %s", contract.Path, contract.Verdict, contract.Findings[0].Message),
			)
		default:
		}
	}
	if len(breaking) > 0 {
		r.Failures = append(r.Failures, "the change breaks "+words.Some(breaking))
	} else if len(unjudged) > 0 {
		return fmt.Errorf("cannot judge whether a contract breaks; compare it by hand:\n  %s", strings.Join(unjudged, "\n  "))
	}
	return nil
}

func (c *Comparison) gateTier(r *report.Change, failAt report.Tier) error {
	switch {
	case failAt == "":
	case len(r.Files) > 0 && Reaches(r.Tier, failAt):
		r.Failures = append(r.Failures, fmt.Sprintf("the tier is %s, and %s or above fails", r.Tier, failAt))
	case len(c.tierUnsure) > 0:
		return fmt.Errorf("cannot judge the tier, which may be above %s:\n  %s", r.Tier, strings.Join(c.tierUnsure, "\n  "))
	}
	return nil
}

func (c *Comparison) gateRequest(r *report.Change, diff *Diff) error {
	if c.query.Request == "" {
		return nil
	}
	control := c.After.Control()
	request, err := control.Requests.Named(c.query.Request)
	if err != nil {
		return err
	}
	if !r.Traced {
		return fmt.Errorf("cannot hold %s against the change: no item was found on either side", request.ID)
	}
	// With no baseline every document item counts, or the gate could never fail.
	r.Request = diff.Hold(request, &r.TraceImpact, control.Reviews, func(item *trace.Item) bool {
		return c.isCovered(item) || (!c.hasBaselines() && item.IsLocal() && !item.IsCode())
	})
	if !request.Accepted {
		why := cmp.Or(request.Void, fmt.Sprintf("is %s, and not accepted", cmp.Or(request.State, "malformed")))
		r.Failures = append(r.Failures, request.ID+" "+why)
	}
	var uncovered []string
	for _, item := range slices.Concat(r.Items, r.Tests) {
		isEdited := item.Relation == report.Changed && !OnlyMoved(item) && item.IsLocal() && c.isCovered(item.Item)
		if isEdited && request.Lists(item.ID) && control.Requests.IsSpentOn(request, item.Item) {
			uncovered = append(uncovered, item.Name())
		}
	}
	if len(uncovered) > 0 {
		r.Failures = append(
			r.Failures,
			fmt.Sprintf("%s is closed, and does not cover this wording of %s", request.ID, words.Some(uncovered)),
		)
	}
	if len(r.Request.Unlisted) > 0 {
		r.Failures = append(r.Failures, fmt.Sprintf("%s does not list %s", request.ID, words.Some(r.Request.Unlisted)))
	} else if unread := c.unreadDocuments(); len(unread) > 0 {
		return fmt.Errorf("cannot hold %s against the change, because items in changed documents may be unread:\n  %s",
			request.ID, strings.Join(unread, "\n  "))
	}
	return nil
}

// unreadDocuments names the faults in changed documents that can hide an item, or a change to one.
func (c *Comparison) unreadDocuments() []string {
	var faults []string
	for _, f := range finding.Sorted(slices.Clone(c.After.Faults())) {
		changed := slices.ContainsFunc(c.deltas, func(d tree.Delta) bool { return d.New.Path == f.Path })
		if changed && read.IsDocument(c.After.Config, f.Path) && f.Code.Has(codes.HidesItems) {
			faults = append(faults, fmt.Sprintf("%s: %s", f.Place, f.Message))
		}
	}
	return faults
}
