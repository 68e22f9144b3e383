package baseline

import (
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// Requests is today's change requests, each with what it allows filled in.
type Requests struct {
	Policy request.Policy
	// Ledger holds no request if no folder is configured.
	*request.Ledger
	// standings is in the order of All.
	standings []request.Standing
	judge     *judge
}

// Named returns the request that a user names, or says why there is none.
func (rs *Requests) Named(id string) (*request.Request, error) {
	found := rs.Find(id)
	switch {
	case rs.Dir == "":
		return nil, fmt.Errorf("cannot find %s: no folder for requests is configured; set change_requests.dir", id)
	case rs.Err != nil:
		return nil, fmt.Errorf("cannot find %s: the folder %s cannot be read", id, rs.Dir)
	case found == nil:
		return nil, fmt.Errorf("there is no request %s in %s", id, rs.Dir)
	}
	return found, nil
}

// IsSpentOn reports whether a request is closed, and does not cover an item as it now reads.
func (rs *Requests) IsSpentOn(r *request.Request, item *trace.Item) bool {
	if !r.Accepted || (r.Closing == nil && rs.Policy.Accepts(r.State)) {
		return false
	}
	now := claim{Final: request.Final{Item: item.StableID(), Digest: wording.Of(item, rs.judge.today)}}
	if closing := r.ClosingBy(rs.Policy.Names); closing != nil {
		_, isSigned := now.finalIn(closing)
		return !isSigned
	}
	return !slices.ContainsFunc(rs.judge.uses[request.Key(r.ID)], func(u *use) bool {
		return u.isAllowed && u.Item == now.Item && u.Digest == now.Digest
	})
}

func (j *judge) readRequests() {
	policy := j.todaysPolicy()
	j.Requests = &Requests{Policy: policy, Ledger: j.ledgerIn(policy.Dir), judge: j}
	switch ledger := j.Requests.Ledger; {
	case ledger == nil:
		j.Requests.Ledger = &request.Ledger{}
		if len(j.Freezes) > 0 {
			j.note(codes.RequestsUnconfigured, "change requests: no folder is configured, so none can be verified")
		}
	case ledger.Err != nil:
		j.note(codes.RequestsUnread, "change requests: NOT VERIFIED — cannot read %s%s", policy.Dir, tree.Because(ledger.Err))
	default:
		j.note(codes.RequestsRead, "change requests: %d read from %s", len(ledger.All), policy.Dir)
	}
	for _, r := range j.Requests.All {
		j.Requests.standings = append(j.Requests.standings, j.Requests.Judge(r, policy))
	}
	for _, l := range j.lineages {
		for _, r := range l.shown {
			if was := r.stored.ChangeRequests.Dir; was != "" && was != j.Config.ChangeRequests.Dir {
				j.note(codes.RequestsMoved, "change requests: the configuration under %s kept them in %s", r.Name, was)
			}
		}
	}
}

// checkRequests gives the findings that are about a request, and not about an edit under it.
func (j *judge) checkRequests() {
	for _, s := range j.Requests.standings {
		j.Findings = append(j.Findings, s.Faults...)
		if j.Requests.Policy.Accepts(s.State) {
			j.Findings = append(j.Findings, s.Lacks(j.Requests.Policy.ChangeRequests)...)
		}
		j.describe(s)
		if len(j.lineages) > 0 {
			j.checkSigned(s)
		}
	}
	j.checkDeleted()
	j.checkSignaturesKept()
	slices.SortFunc(j.unverified, trace.CompareIDs)
	if ids := slices.Compact(j.unverified); len(ids) > 0 {
		j.note(codes.ChangesUnverified, "change requests: NOT VERIFIED for the changes to %s", words.Some(ids))
		j.Doubts = append(j.Doubts, j.Notices[len(j.Notices)-1].Message+"; make change_requests.dir readable")
	}
}

func (j *judge) doubtRequest(r request.Standing) {
	j.doubt(
		codes.ChangesUnverified,
		"change requests: NOT VERIFIED — cannot tell what %s said when it was accepted: %v",
		r.ID,
		r.Doubt,
	)
}

// describe fills in what reports show of a request, and gives a notice if it was self-approved.
func (j *judge) describe(s request.Standing) {
	s.Accepted = s.IsOpen || s.Closed != nil
	s.Request.Void = s.Void
	uses := j.uses[request.Key(s.ID)]
	var authors []string
	for _, final := range finalsOf(s, uses) {
		authors = append(authors, final.Authors...)
	}
	isShown := s.Closed == nil || slices.ContainsFunc(uses, j.isInShownStep)
	sign := func(verb string, signed *request.Signed) *report.Signature {
		signature := signed.Signature
		signature.SelfApproved = request.IsAmong(signed.By, authors)
		if signature.SelfApproved && isShown {
			j.note(codes.SelfApproved, "self-approved: %s was %s by %s, who wrote an edit under it", s.ID, verb, signed.By)
		}
		return &signature
	}
	if s.Signer != nil {
		s.Acceptance = sign("accepted", s.Signer)
	}
	if s.Closed != nil {
		s.Closing = sign("closed", &s.Closed.Signed)
	}
}

// isInShownStep reports whether a use is among the changes that reports show.
func (j *judge) isInShownStep(u *use) bool {
	return slices.ContainsFunc(j.lineages, func(l *lineage) bool {
		return slices.ContainsFunc(l.shown, func(shown *release) bool { return u.at.ancestors[shown] })
	})
}

// finalsOf returns the wordings that a request was closed with, or would be now. An accepted one asks history who
// wrote them.
func finalsOf(s request.Standing, uses []*use) []request.Final {
	if s.Closed != nil {
		return s.Closed.Finals
	}
	if s.Signer == nil {
		return nil
	}
	return wordings(uses)
}

// wordings gives each item's last wording, with the authors of them all. Each weakened setting is its own.
func wordings(uses []*use) []request.Final {
	var finals []request.Final
	position := map[[2]string]int{}
	for _, u := range uses {
		key := [2]string{u.Item}
		if u.Item == config.FileName {
			key[1] = u.Digest
		}
		if _, known := position[key]; !known {
			position[key] = len(finals)
			finals = append(finals, request.Final{})
		}
		final := &finals[position[key]]
		authors := slices.Concat(final.Authors, u.authors())
		*final = u.Final
		final.Authors = distinct(authors)
	}
	return finals
}
