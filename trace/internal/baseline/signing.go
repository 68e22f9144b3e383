package baseline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// This file decides whether someone may sign a request. None of it is safe for concurrent use.

// Accept returns what records that someone accepts a request as it now reads.
//
// Implements: DSN-REQUESTS
func (rs *Requests) Accept(r *request.Request, by report.Signature) (*request.Signing, error) {
	s := rs.Judge(r, rs.Policy)
	if err := rs.refuse(r, by, "accept"); err != nil {
		return nil, err
	}
	if s.Closed != nil && !s.IsAmended {
		return nil, fmt.Errorf("%s is closed; draft another request for further work", r.ID)
	}
	// A closed request that was corrected afterwards stays closed.
	accepted := *r
	state := ""
	if s.Closed == nil && !rs.Policy.Accepts(r.State) {
		state = rs.Policy.Accepted[0]
		accepted.State = state
	}
	if lacks := accepted.Lacks(rs.Policy.ChangeRequests); len(lacks) > 0 {
		return nil, fmt.Errorf("%s: %s cannot be accepted yet; %s", lacks[0].Place, r.ID, lacks[0].Fix)
	}
	by.SelfApproved = rs.wroteUnder(r, by.By) != nil
	signed := request.Signed{Signature: by, Meaning: r.Meaning}
	return rs.Sign(r, state, request.Signatures{Acceptances: []request.Signed{signed}}), nil
}

// Close returns what records the final wording of all that was done under a request. open holds the unreviewed
// suspects.
func (rs *Requests) Close(r *request.Request, by report.Signature, open []Suspect) (*request.Signing, error) {
	s := rs.Judge(r, rs.Policy)
	uses := rs.judge.uses[request.Key(r.ID)]
	if s.Closed != nil {
		uses = rs.judge.unsigned(s)
	}
	if err := cmp.Or(rs.refuse(r, by, "close"), refuseUnfinished(s, uses, open)); err != nil {
		return nil, err
	}
	// Wordings that could not be judged would be left out for good.
	if doubts := rs.judge.Doubts; len(doubts) > 0 {
		return nil, fmt.Errorf("cannot tell what was done under %s:\n  %s", r.ID, strings.Join(doubts, "\n  "))
	}
	by.SelfApproved = rs.wroteUnder(r, by.By) != nil
	closing := request.Closing{
		Signed: request.Signed{Signature: by, Meaning: r.Meaning}, Repo: rs.judge.Config.Name, Finals: wordings(uses),
	}
	if lineages := rs.judge.lineages; len(lineages) > 0 {
		closing.Baseline = lineages[0].subject.parents[0].Name
	}
	added := request.Signatures{Closings: []request.Closing{closing}}
	// What history says of a typed acceptance is written down, so that it outlasts a squash.
	if s.Signer != nil && s.Signer.Typed {
		typed := *s.Signer
		typed.SelfApproved = rs.wroteUnder(r, typed.By) != nil
		if typed.Date == "" {
			typed.Date = by.Date
		}
		added.Acceptances = []request.Signed{typed}
	}
	// In a ledger that several repositories share, each closes its own part.
	state := request.Closed
	if slices.ContainsFunc(r.Impacts, func(entry string) bool { return !rs.isDone(entry, closing) }) {
		state = ""
	}
	return rs.Sign(r, state, added), nil
}

func (rs *Requests) isDone(entry string, closing request.Closing) bool {
	return rs.judge.isOwn(entry) ||
		slices.ContainsFunc(closing.Finals, func(f request.Final) bool { return f.Item == entry })
}

// refuseOutsider says why someone may not do what is for the approvers.
func (rs *Requests) refuseOutsider(by report.Signature, deed string) error {
	// A restriction that no baseline has yet binds a new signature all the same.
	policy := rs.Policy
	if len(policy.Approvers) == 0 {
		policy.Approvers = rs.judge.Config.ChangeRequests.Approvers
	}
	if !policy.Admits(by.By) {
		return fmt.Errorf("%s may not %s; that is for %s", by.By, deed, words.Either(policy.Approvers))
	}
	return nil
}

// refuse says why someone may not sign a request.
func (rs *Requests) refuse(r *request.Request, by report.Signature, verb string) error {
	if len(r.Faults) > 0 {
		return fmt.Errorf("%s: %s; %s", r.Faults[0].Place, r.Faults[0].Message, r.Faults[0].Fix)
	}
	if err := rs.refuseOutsider(by, verb+" a request"); err != nil {
		return err
	}
	if !rs.Policy.Independent && !rs.judge.Config.ChangeRequests.Independent {
		return nil
	}
	if u := rs.wroteUnder(r, by.By); u != nil {
		return fmt.Errorf("%s wrote the edit to %s, and so may not %s %s; have someone else do it", by.By, u.Item, verb, r.ID)
	}
	return nil
}

// wroteUnder returns an edit that someone wrote under a request, or nil.
func (rs *Requests) wroteUnder(r *request.Request, person string) *use {
	for _, u := range rs.judge.uses[request.Key(r.ID)] {
		if request.IsAmong(person, u.authors()) {
			return u
		}
	}
	return nil
}

func refuseUnfinished(s request.Standing, uses []*use, open []Suspect) error {
	switch {
	case s.Closed != nil && len(uses) == 0:
		return fmt.Errorf("%s is closed already", s.ID)
	case s.IsAmended:
		return fmt.Errorf(`%s was changed after it was accepted; run "tracemark request accept %[1]s" first`, s.ID)
	case s.Closed != nil:
	case s.Void != "":
		return fmt.Errorf(`%s %s; run "tracemark request accept %s" first`, s.ID, s.Void, s.ID)
	case words.Same(s.State, request.Closed) && !s.IsOpen:
		return fmt.Errorf("the State of %s is closed already; for further work, draft another request", s.ID)
	case !s.IsOpen:
		return fmt.Errorf(`%s is %q; run "tracemark request accept %s" first`, s.ID, s.State, s.ID)
	case s.Doubt != nil:
		return fmt.Errorf("cannot tell what %s said when it was accepted: %w", s.ID, s.Doubt)
	}
	edited := map[string]bool{}
	for _, u := range uses {
		if !u.isAllowed {
			return fmt.Errorf(`%s cites %s, but its edit is not approved; "tracemark check" says why`, u.Item, s.ID)
		}
		edited[u.Item] = true
	}
	var names []string
	for _, suspect := range open {
		if suspect.IsCausedBy(func(id string) bool { return edited[id] }) {
			names = append(names, suspect.Name)
		}
	}
	if names = slices.Compact(names); len(names) > 0 {
		return fmt.Errorf("%s has suspects that are not reviewed:\n  %s\n%s", s.ID, strings.Join(names, "\n  "),
			`look at each, and record that with "tracemark review"`)
	}
	return nil
}
