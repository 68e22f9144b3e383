package baseline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/words"
)

// edit is a frozen item that needs a request. after is nil if it was removed.
type edit struct {
	id string
	// inOrder holds the versions that were last approved: one for each release line.
	inOrder []version
	after   *trace.Item
	// isShown is set for the subject, whose findings are worded in full.
	isShown bool
}

// before returns the version that the edit is told from.
func (e edit) before() version {
	return e.inOrder[max(0, slices.IndexFunc(e.inOrder, func(v version) bool { return v.Item != nil }))]
}

func (e edit) item() *trace.Item { return cmp.Or(e.after, e.before().Item) }

// what says what happened to the item.
func (e edit) what() finding.Text {
	before := e.before()
	switch {
	case e.after == nil:
		return finding.KeyRemoved.Say("%s is gone since %s", before.ID, before.in.Name)
	case before.Item == nil:
		return finding.KeyAdded.Say("%s is new since %s", e.after.ID, before.in.Name)
	}
	what := finding.KeyChanged.Say("%s has changed since %s", e.after.ID, before.in.Name)
	if !e.after.IsCode() && e.isShown {
		part := wording.ChangedPart(before.Item, e.after)
		if part != "" && wording.HaveSameText(before.Item, e.after) {
			what.Message += " in " + part
		}
	}
	return what
}

// newRequests returns those of the item's requests that it did not cite when it was last in order.
func (e edit) newRequests(cited []string) []string {
	for _, v := range e.inOrder {
		cited = wording.NotCitedBy(v.Item, cited)
	}
	return cited
}

// objection is a reason for which an edit is not approved.
type objection struct {
	code codes.Code
	text finding.Text
	fix  string
}

// approve reports whether requests cover an edit. For the subject it gives a finding for each objection.
func (s *step) approve(e edit) bool {
	item := e.item()
	c := claim{
		Final: request.Final{Item: e.id, Note: item.Title, Digest: s.digestOf(e.after)},
		at:    s.to, authors: s.authors.ofItem(e.before(), e.after, s.to),
	}
	var objections []objection
	switch {
	case item.IsCode():
		c.Note = ""
		objections = s.checkListed(e, c)
	case read.IsDelivered(item.Path) && (e.after == nil || len(e.newRequests(wording.CitedRequests(e.after))) == 0):
		objections = s.checkListed(e, c)
	case e.after == nil:
		objections = []objection{{codes.FrozenDeleted,
			finding.KeyFrozenGone.Say("%s is frozen by %s, and is gone", item.ID, e.before().in.Name),
			`restore it; a frozen item stays for good, and is retired by "Status: withdrawn" under a request`}}
	default:
		objections = s.checkCited(e, c)
	}
	if slices.ContainsFunc(objections, func(o objection) bool { return o.code == codes.ChangesUnverified }) {
		s.to.unverified[e.id] = true
	}
	if !s.to.isSubject() {
		return len(objections) == 0
	}
	for _, o := range objections {
		if o.code == codes.ChangesUnverified {
			s.unverified = append(s.unverified, item.ID)
		} else {
			s.report(e.before().in, finding.On(o.code, item, o.text, o.fix))
		}
	}
	return len(objections) == 0
}

func draftFor(id string) string {
	return fmt.Sprintf(`run "tracemark request new %s --title TEXT"`, shellWord(id))
}

// checkCited holds an edit to a document item against the requests that it newly cites. Each must be in force and
// list it. Unless one is still open, one must have been closed with this wording.
func (s *step) checkCited(e edit, c claim) []objection {
	what := e.what()
	all := wording.CitedRequests(e.after)
	cited := e.newRequests(all)
	switch {
	case len(all) == 0:
		text := finding.KeyNoRequest.Say("%s, and cites no change request", what)
		return []objection{{codes.ChangeMissing, text, s.howToCite(e.after.ID, all)}}
	case len(cited) == 0:
		text := finding.KeyReused.Say("%s, and cites only %s, as it did then", what, strings.Join(all, ", "))
		return []objection{{codes.ChangeReused, text, s.howToCite(e.after.ID, all)}}
	case !s.areReadable():
		return []objection{{code: codes.ChangesUnverified}}
	}
	var objections []objection
	var standings []request.Standing
	for _, id := range cited {
		standing, found := s.standing(id)
		if !found {
			text := finding.KeyRequestAbsent.Say("%s under %s, which is not in %s", what, id, s.policy.Dir)
			objections = append(objections, objection{codes.RequestUnknown, text, "correct the ID, or add the request"})
			continue
		}
		standings = append(standings, standing)
		objections = append(objections, s.objectTo(standing, what, c)...)
	}
	covers := func(r request.Standing) bool { return r.IsOpen || s.hasFinal(r, c) }
	if len(objections) == 0 && !slices.ContainsFunc(standings, covers) {
		objections = append(objections, spent(what, cited[len(cited)-1], e.after.ID))
	}
	s.record(standings, c, len(objections) == 0)
	return objections
}

// howToCite names an open request that lists an item, if there is one. Only the subject's fixes are shown.
func (s *step) howToCite(id string, cited []string) string {
	if s.to.isSubject() {
		for _, r := range slices.Backward(s.listing(id)) {
			if r.IsOpen && !slices.Contains(cited, r.ID) {
				return fmt.Sprintf(
					`if this is the work of %s, cite that in the item as "Change: %[1]s"; otherwise %s`,
					r.ID,
					draftFor(id),
				)
			}
		}
	}
	return draftFor(id) + `, have it accepted, and cite it in the item as "Change: ID"`
}

func spent(what finding.Text, requestID, id string) objection {
	text := finding.KeyRequestSpent.Say("%s under %s, which is closed and does not cover this wording", what, requestID)
	return objection{codes.ChangeReused, text, "restore the wording that was signed, or " + draftFor(id)}
}

// objectTo says why a request does not allow an edit to an item, whatever its wording.
func (s *step) objectTo(r request.Standing, what finding.Text, c claim) []objection {
	void := cmp.Or(r.Void, s.dependence(r, c))
	switch {
	case void != "":
		text := finding.KeyRequestVoid.Say("%s under %s, which %s", what, r.ID, void)
		return []objection{{codes.RequestNotAccepted, text, s.howToAccept(r)}}
	case r.Closed == nil && !r.IsOpen:
		state := "malformed"
		if r.State != "" {
			state = fmt.Sprintf("%q", r.State)
		}
		text := finding.KeyRequestState.Say("%s under %s, which is %s", what, r.ID, state)
		return []objection{{codes.RequestNotAccepted, text, s.howToAccept(r)}}
	case !r.Lists(c.Item) && !s.hasFinal(r, c):
		return []objection{
			{codes.RequestOmitsItem, finding.KeyRequestOmits.Say("%s under %s, which does not list it", what, r.ID),
				fmt.Sprintf("have %s added to the Impacts of %s and that accepted again, or cite another request", c.Item, r.Path)},
		}
	}
	return nil
}

func (s *step) howToAccept(r request.Standing) string {
	if words.Same(r.State, request.Closed) {
		return fmt.Sprintf("cite another request or, if this is its work, have %s accepted and closed again", r.ID)
	}
	who := "an approver"
	if len(s.policy.Approvers) > 0 {
		who = words.Either(s.policy.Approvers)
	}
	if s.policy.Independent {
		who += ", who must not have written the edit,"
	}
	return fmt.Sprintf(`have %s read %s and run "tracemark request accept %s"`, who, r.Path, r.ID)
}

// checkListed is for code and for a delivered item, which cite no request. It is enough that one lists it.
func (s *step) checkListed(e edit, c claim) []objection {
	if s.policy.Dir != "" && !s.areReadable() && !s.isFolderLocal() {
		return []objection{{code: codes.ChangesUnverified}}
	}
	isAllowed, refused := s.allowListed(c)
	if isAllowed {
		return nil
	}
	if len(refused) > 0 {
		last := refused[len(refused)-1]
		if key := request.Key(last.ID); s.to.isSubject() {
			s.refusals[key] = append(s.refusals[key], c.Final)
		}
		return s.objectTo(last, e.what(), c)
	}
	text := finding.KeyNotListed.Say("%s, and no accepted request lists it", e.what())
	return []objection{{codes.ChangeMissing, text, draftFor(e.item().ID) + ", and have it accepted"}}
}

// allowListed looks for requests that allow a claim by listing it. refused holds the unclosed ones that list it in
// vain.
func (s *step) allowListed(c claim) (isAllowed bool, refused []request.Standing) {
	var open []request.Standing
	for _, r := range s.listing(c.Item) {
		switch {
		case len(s.objectTo(r, finding.Text{}, c)) > 0:
			if !words.Same(r.State, request.Closed) {
				refused = append(refused, r)
			}
		case s.hasFinal(r, c):
			s.record([]request.Standing{r}, c, true)
			return true, nil
		case r.IsOpen:
			open = append(open, r)
		}
	}
	s.record(open, c, true)
	return len(open) > 0, refused
}
