package baseline

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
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
	slices.SortFunc(j.unverified, trace.CompareIDs)
	if ids := slices.Compact(j.unverified); len(ids) > 0 {
		j.note(codes.ChangesUnverified, "change requests: NOT VERIFIED for the changes to %s", words.Some(ids))
		j.Doubts = append(j.Doubts, j.Notices[len(j.Notices)-1].Message+"; make change_requests.dir readable")
	}
}

func (j *judge) doubtRequest(r request.Standing) {
	j.doubt(codes.ChangesUnverified, "change requests: NOT VERIFIED — cannot tell what %s said when it was accepted: %v", r.ID, r.Doubt)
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

// finalsOf returns the wordings that a request was closed with, or would be now. An accepted one asks history who wrote them.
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
		final.Authors = slices.Compact(slices.Sorted(slices.Values(authors)))
	}
	return finals
}

// checkSigned gives a gap for a request that lacks one of its two signatures.
func (j *judge) checkSigned(s request.Standing) {
	gap := func(code codes.Code, fix, format string, facts ...any) {
		j.Findings = append(j.Findings, finding.At(code, s.Path, s.StateLine(), s.ID, finding.Say(format, facts...), fix))
	}
	isUsed := slices.ContainsFunc(j.uses[request.Key(s.ID)], func(u *use) bool { return u.isAllowed })
	isAwaited := j.Requests.Policy.Accepts(s.State) && s.Closed == nil && !isUsed && j.isAwaited(s)
	switch {
	case !isUsed && !isAwaited:
	case s.IsAmended:
		gap(codes.RequestAmended, fmt.Sprintf(`restore it from git, or have an approver run "tracemark request accept %s"`, s.ID),
			"%s was changed after it was accepted", s.ID)
	case s.Closed != nil:
		if unsigned := j.unsigned(s); len(unsigned) > 0 {
			gap(codes.RequestOpen, fmt.Sprintf(`have an approver run "tracemark request close %s" again`, s.ID),
				"%s was closed without the wording that %s has", s.ID, unsigned[0].Item)
		}
	case j.isClosedByHand(s):
	case j.uses[request.Key(s.ID)] != nil:
		gap(codes.RequestOpen, fmt.Sprintf(`review its suspects, and have an approver run "tracemark request close %s"`, s.ID),
			"%s is not closed, so nobody has signed what was done under it", s.ID)
	default:
		gap(codes.RequestOpen, fmt.Sprintf(`make the change and run "tracemark request close %s", or set its State to withdrawn`, s.ID),
			"%s is accepted, and no change has used it yet", s.ID)
	}
}

// unsigned returns what a tag has of a request's work, that still stands, and that its closing lacks.
// That happens if it was closed on another release line, or with a wording that was taken back.
func (j *judge) unsigned(s request.Standing) []*use {
	return slices.DeleteFunc(slices.Clone(j.uses[request.Key(s.ID)]), func(u *use) bool {
		_, isSigned := u.finalIn(s.Closed)
		if !u.isAllowed || !u.wasOpen || isSigned {
			return true
		}
		isElsewhere := func(other *use) bool { return other.isAllowed && other.requestID != s.ID && other.Digest == u.Digest }
		isStanding := u.Item == config.FileName || wording.Of(j.today.Local(u.Item), j.today) == u.Digest
		return !isStanding || slices.ContainsFunc(j.usesOf[u.Item], isElsewhere)
	})
}

// isClosedByHand holds if tags have fixed every wording under a request, and an approver has then typed that it is closed.
func (j *judge) isClosedByHand(s request.Standing) bool {
	uses := j.uses[request.Key(s.ID)]
	signed := j.Requests.TypedClosed(s.Request)
	if signed == nil || slices.ContainsFunc(uses, func(u *use) bool { return u.at.isSubject() }) {
		return false
	}
	policy := j.Requests.Policy
	isAuthor := func(u *use) bool { return policy.Independent && request.IsAmong(signed.By, u.authors()) }
	if !policy.Admits(signed.By) || slices.ContainsFunc(uses, isAuthor) {
		return false
	}
	s.Accepted = true
	if signed.By != "" {
		s.Closing = &signed.Signature
	}
	return true
}

// isAwaited reports whether a request is about this repository, and was accepted after control began.
func (j *judge) isAwaited(s request.Standing) bool {
	if !slices.ContainsFunc(s.Impacts, j.isOwn) {
		return false
	}
	for _, l := range j.lineages {
		first := l.tagged[0]
		then := j.requestsAt(first, j.policyAfter(first.Config, nil))
		if then.then == nil {
			// Without the ledger's history, only a citation shows that it is of work that was done before.
			if _, isCited := j.citedToday()[request.Key(s.ID)]; isCited {
				return false
			}
		} else if old := then.find(s.ID); old != nil && j.Requests.Policy.Accepts(old.State) {
			return false
		}
	}
	return true
}

// isOwn reports whether an entry of a request's Impacts names something of this repository, declared or not.
func (j *judge) isOwn(entry string) bool {
	id, isNamed := strings.CutPrefix(entry, j.Config.Name+":")
	id, _, _ = strings.Cut(id, "::")
	if _, isFile := j.Files.Find(id); isNamed || j.today.Local(id) != nil || (isFile && filepath.IsLocal(j.Requests.Dir)) {
		return true
	}
	first, _, _ := strings.Cut(strings.ReplaceAll(path.Base(id), "..", " "), " ")
	return slices.ContainsFunc(j.Config.Types, func(t config.Type) bool { return t.ID != nil && t.ID.Matches(first) })
}

// citation is a request's ID as an item has it.
type citation struct {
	id string
	by *trace.Item
}

// citedToday returns the first citation of each request, by its key.
func (j *judge) citedToday() map[string]citation {
	if j.cited != nil {
		return j.cited
	}
	j.cited = map[string]citation{}
	for _, item := range slices.Backward(j.Graph.Items()) {
		if item.IsLocal() {
			for _, id := range wording.CitedRequests(item) {
				j.cited[request.Key(id)] = citation{id, item}
			}
		}
	}
	return j.cited
}

// checkDeleted reports each request that a baseline had, that is cited or was used, and that is gone.
func (j *judge) checkDeleted() {
	requests := j.Requests
	if len(j.lineages) == 0 || requests.Dir == "" || (requests.Err != nil && !filepath.IsLocal(requests.Dir)) {
		return
	}
	gone := func(id string, at trace.Place, text finding.Text) {
		j.Findings = append(j.Findings, finding.At(codes.RequestDeleted, at.Path, at.Line, id, text,
			"restore it from git; a request stays for good, as the record of the change"))
	}
	for key, cited := range j.citedToday() {
		if requests.Find(key) == nil && (j.uses[key] != nil || j.wasAtBaseline(key)) {
			gone(cited.id, cited.by.Place(), finding.KeyRequestDeleted.Say("%s was deleted from %s", cited.id, requests.Dir))
		}
	}
	for key, uses := range j.uses {
		if _, isCited := j.cited[key]; !isCited && requests.Find(key) == nil {
			id := uses[0].requestID
			at := trace.Place{Path: config.FileName, Line: max(j.Config.ChangeRequests.Line, 1)}
			gone(id, at, finding.KeyRequestDeleted.Say("%s was deleted from %s", id, requests.Dir))
		}
	}
}

// wasAtBaseline reports whether some release had a request.
func (j *judge) wasAtBaseline(id string) bool {
	return slices.ContainsFunc(j.lineages, func(l *lineage) bool {
		return slices.ContainsFunc(l.tagged, func(r *release) bool {
			return j.requestsAt(r, j.policyAfter(r.Config, nil)).find(id) != nil
		})
	})
}
