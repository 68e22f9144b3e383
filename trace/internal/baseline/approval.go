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
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/words"
)

// edit is a frozen item that needs a request. after is nil if it was removed.
type edit struct {
	id string
	// inOrder holds the versions that were last approved: one for each release line.
	inOrder []version
	after   *trace.Item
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
	if !e.after.IsCode() {
		if part := wording.ChangedPart(before.Item, e.after); part != "" {
			what.Message += " in " + part
		}
	}
	return what
}

// newRequests returns the requests that the item cites, and did not cite when it was last in order.
func (e edit) newRequests() []string {
	cited := wording.CitedRequests(e.after)
	for _, v := range e.inOrder {
		fresh := wording.NewRequests(v.Item, e.after)
		cited = slices.DeleteFunc(cited, func(id string) bool { return !slices.Contains(fresh, id) })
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
	case e.after == nil:
		objections = []objection{{codes.FrozenDeleted,
			finding.KeyFrozenGone.Say("%s is frozen by %s, and is gone", item.ID, e.before().in.Name),
			`restore it; a frozen item stays for good, and is retired by "Status: withdrawn" under a request`}}
	default:
		objections = s.checkCited(e, c)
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
// list it. Unless one is still open, the wording must be the one that the last of them was closed with.
func (s *step) checkCited(e edit, c claim) []objection {
	what := e.what()
	cited, all := e.newRequests(), wording.CitedRequests(e.after)
	draft := draftFor(e.after.ID) + `, have it accepted, and cite it in the item as "Change: ID"`
	switch {
	case len(all) == 0:
		return []objection{{codes.ChangeMissing, finding.KeyNoRequest.Say("%s, and cites no change request", what), draft}}
	case len(cited) == 0:
		text := finding.KeyReused.Say("%s, and cites only %s, as it did then", what, strings.Join(all, ", "))
		return []objection{{codes.ChangeReused, text, draft}}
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
	if len(objections) == 0 && !slices.ContainsFunc(standings, isOpen) {
		last := lastClosed(standings, c.Item)
		if !slices.ContainsFunc(last, func(closed request.Standing) bool { return s.hasFinal(closed, c) }) {
			text := finding.KeyRequestSpent.Say("%s under %s, which was closed without this wording", what, last[0].ID)
			objections = append(objections, objection{codes.ChangeReused, text, draft})
		}
	}
	s.record(standings, c, len(objections) == 0)
	return objections
}

func isOpen(s request.Standing) bool { return s.IsOpen }

// lastClosed returns those of some closed requests that settled an item's wording last. It is all of them if none did.
func lastClosed(standings []request.Standing, id string) []request.Standing {
	date := func(s request.Standing) string {
		if slices.ContainsFunc(s.Closed.Finals, func(f request.Final) bool { return f.Is(id) }) {
			return s.Closed.Date
		}
		return ""
	}
	last := slices.MaxFunc(standings, func(a, b request.Standing) int { return strings.Compare(date(a), date(b)) })
	return slices.DeleteFunc(slices.Clone(standings), func(s request.Standing) bool { return date(s) != date(last) })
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
		return []objection{{codes.RequestOmitsItem, finding.KeyRequestOmits.Say("%s under %s, which does not list it", what, r.ID),
			fmt.Sprintf("have %s added to the Impacts of %s and that accepted again, or cite another request", c.Item, r.Path)}}
	}
	return nil
}

func (s *step) howToAccept(r request.Standing) string {
	if len(r.Closings) > 0 && !r.IsOpen {
		return "draft another request, or restore this one from git"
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

// dependence says that a request's signer wrote an edit, where the policy forbids that.
func (s *step) dependence(r request.Standing, c claim) string {
	switch {
	case !s.policy.Independent || s.policy.FilesOnly || (r.Closed == nil && !r.IsOpen):
		return ""
	case r.Signer == nil:
		return "does not say who accepted it"
	}
	// A squash or a rebase may give an edit another author, so a closing is believed before history.
	var authors []string
	if r.Closed == nil {
		authors = c.authors()
	} else if i := slices.IndexFunc(r.Closed.Finals, c.matches); i >= 0 {
		authors = r.Closed.Finals[i].Authors
	}
	switch {
	case request.IsAmong(r.Signer.By, authors):
		return fmt.Sprintf("was accepted by %s, who wrote the edit", r.Signer.By)
	case r.Closed != nil && request.IsAmong(r.Closed.By, authors):
		return fmt.Sprintf("was closed by %s, who wrote the edit", r.Closed.By)
	}
	return ""
}

// checkListed is for a component or a test, which cites no request. It is enough that one lists it.
func (s *step) checkListed(e edit, c claim) []objection {
	if s.policy.Dir != "" && !s.areReadable() && !s.isFolderLocal() {
		return []objection{{code: codes.ChangesUnverified}}
	}
	isAllowed, refused := s.allowListed(c)
	if isAllowed {
		return nil
	}
	if len(refused) > 0 {
		return s.objectTo(refused[len(refused)-1], e.what(), c)
	}
	text := finding.KeyNotListed.Say("%s, and no accepted request lists it", e.what())
	return []objection{{codes.ChangeMissing, text, draftFor(e.item().ID) + ", and have it accepted"}}
}

// allowListed looks for requests that allow a claim by listing it. refused holds the unclosed ones that list it in vain.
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
