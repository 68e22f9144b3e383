package baseline

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/words"
)

// This file holds the requests as a step sees them, and notes what is done under each.

// claim is a wording that needs a request: that of an item, or a weakened setting.
type claim struct {
	request.Final
	at *release
	// authors asks history who wrote it.
	authors func() []string
}

func (c claim) matches(f request.Final) bool { return f.Is(c.Item) && f.Digest == c.Digest }

// use is a claim that was made under a request.
type use struct {
	claim
	// requestID is as the request's file has it.
	requestID string
	// isAllowed is false for an edit of the subject that cites the request in vain.
	isAllowed bool
}

// requestsThen is the requests as they were at a release.
type requestsThen struct {
	policy request.Policy
	// ledger is nil if no folder is configured.
	ledger *request.Ledger
	// then is nil for the subject, and where history cannot tell. Today's requests are then used.
	then *request.Then
}

func (j *judge) requestsAt(r *release, policy request.Policy) requestsThen {
	view := requestsThen{policy: policy, ledger: j.ledgerIn(policy.Dir)}
	if r.isSubject() || view.ledger == nil {
		return view
	}
	if view.then = view.ledger.At(r.Tag); view.then == nil {
		view.ledger = j.ledgerIn(cmp.Or(j.Config.ChangeRequests.Dir, policy.Dir))
	}
	return view
}

// ledgerIn returns nil for "".
func (j *judge) ledgerIn(dir string) *request.Ledger {
	if dir != "" && j.ledgers[dir] == nil {
		var home request.Home
		if !j.FilesOnly {
			home = j.HomeOf(dir)
		}
		j.ledgers[dir] = request.Open(j.Config, dir, j.Reader, home)
	}
	return j.ledgers[dir]
}

func (v requestsThen) areReadable() bool {
	return v.then != nil || (v.ledger != nil && v.ledger.Err == nil)
}

// isFolderLocal tells a folder that is empty, which git does not keep, from a ledger that is not checked out.
func (v requestsThen) isFolderLocal() bool { return filepath.IsLocal(v.policy.Dir) }

func (v requestsThen) find(id string) *request.Request {
	switch {
	case v.then != nil:
		return v.then.Find(id)
	case v.ledger != nil:
		return v.ledger.Find(id)
	}
	return nil
}

func (s *step) standing(id string) (standing request.Standing, found bool) {
	r := s.find(id)
	if r == nil {
		return standing, false
	}
	return s.standingOf(r), true
}

func (s *step) standingOf(r *request.Request) request.Standing {
	standing := s.ledger.Judge(r, s.policy)
	// With no history, all that shows of a request that was accepted at a tag may be that it is closed now.
	if !s.to.isSubject() && s.then == nil && len(r.Closings) == 0 && words.Same(r.State, request.Closed) {
		standing.IsOpen = true
	}
	return standing
}

// listing returns the requests that list an item, or were closed with a wording of it.
func (s *step) listing(id string) []request.Standing {
	var all []*request.Request
	switch {
	case s.then != nil:
		all = s.then.All()
	case s.ledger != nil:
		all = s.ledger.All
	}
	hasWording := func(c request.Closing) bool {
		return slices.ContainsFunc(c.Finals, func(f request.Final) bool { return f.Is(id) })
	}
	var standings []request.Standing
	for _, r := range all {
		if r.Lists(id) || slices.ContainsFunc(r.Closings, hasWording) {
			standings = append(standings, s.standingOf(r))
		}
	}
	return standings
}

// hasFinal reports whether a request was closed with a wording, and no earlier release has used that up.
func (s *step) hasFinal(r request.Standing, c claim) bool {
	isSpent := func(u *use) bool { return u.isAllowed && s.to.ancestors[u.at] && c.matches(u.Final) }
	return r.Closed != nil && slices.ContainsFunc(r.Closed.Finals, c.matches) &&
		!slices.ContainsFunc(s.uses[request.Key(r.ID)], isSpent)
}

// record notes a claim under some requests. What a tag leaves unapproved is judged again, and so is not noted.
func (s *step) record(standings []request.Standing, c claim, isAllowed bool) {
	if !isAllowed && !s.to.isSubject() {
		return
	}
	for _, r := range standings {
		key := request.Key(r.ID)
		s.uses[key] = append(s.uses[key], &use{c, r.ID, isAllowed})
		if r.Doubt != nil {
			s.doubtRequest(r)
		}
	}
}
