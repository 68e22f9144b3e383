package baseline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/words"
)

func (j *judge) report(f *Freeze, found trace.Finding) {
	found.Baseline = f.Tag
	j.Findings = append(j.Findings, found)
}

// checkEdits holds each edit to a frozen item against the requests that it newly cites. All of those must allow it.
func (j *judge) checkEdits(f *Freeze) {
	for _, e := range f.edits {
		if e.after == nil {
			j.report(f, finding.On(codes.FrozenDeleted, e.before, finding.KeyFrozenGone.Say("%s is frozen by %s, and is gone", e.before.ID, f.Tag),
				`restore it; a frozen item stays for good, and is retired by "Status: withdrawn" under a request`))
			continue
		}
		what := finding.KeyChanged.Say("%s has changed since %s", e.after.ID, f.Tag)
		if e.before == nil {
			what = finding.KeyAdded.Say("%s is new since %s", e.after.ID, f.Tag)
		}
		cited, all := wording.NewRequests(e.before, e.after), wording.CitedRequests(e.after)
		draft := fmt.Sprintf(`run "tracemark request new %s --title TEXT", have it accepted, and cite it in the item as "Change: ID"`, e.after.ID)
		switch {
		case len(all) == 0:
			j.report(f, finding.On(codes.ChangeMissing, e.after, finding.KeyNoRequest.Say("%s, and cites no change request", what), draft))
		case len(cited) == 0:
			j.report(f, finding.On(codes.ChangeReused, e.after, finding.KeyReused.Say("%s, and cites only %s, as it did then", what, strings.Join(all, ", ")), draft))
		case !j.Requests.Readable:
			j.Unverified = append(j.Unverified, e.after.ID)
		default:
			for _, id := range cited {
				j.checkRequest(f, e.after, what, id)
			}
		}
	}
}

func (j *judge) checkRequest(f *Freeze, item *trace.Item, what finding.Text, id string) {
	requests := j.Requests
	switch r := requests.Find(id); {
	case r == nil:
		j.report(f, finding.On(codes.RequestUnknown, item, finding.KeyRequestAbsent.Say("%s under %s, which is not in %s", what, id, requests.Policy.Dir),
			"correct the ID, or add the request"))
	case !r.Accepted:
		state := "malformed"
		if r.State != "" {
			state = fmt.Sprintf("%q", r.State)
		}
		j.report(f, finding.On(codes.RequestNotAccepted, item, finding.KeyRequestState.Say("%s under %s, which is %s", what, id, state),
			fmt.Sprintf("have %s set to State: %s", r.Path, words.Either(requests.Policy.Accepted))))
	case !r.Lists(item.ID):
		j.report(f, finding.On(codes.RequestOmitsItem, item, finding.KeyRequestOmits.Say("%s under %s, which does not list it", what, id),
			fmt.Sprintf("have %s added to the Impacts of %s, or cite another request", item.ID, r.Path)))
	}
}

func (j *judge) noteUnverified() {
	slices.SortFunc(j.Unverified, trace.CompareIDs)
	j.Unverified = slices.Compact(j.Unverified)
	if len(j.Unverified) > 0 {
		j.note(codes.ChangesUnverified, "change requests: NOT VERIFIED for the changes to %s", words.Some(j.Unverified))
	}
}
