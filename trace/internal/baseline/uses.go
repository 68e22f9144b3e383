package baseline

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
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

// finalIn returns the record of the wording in a closing.
func (c claim) finalIn(closing *request.Closing) (request.Final, bool) {
	for _, final := range closing.Of(c.Item) {
		if final.Digest == c.Digest {
			return final, true
		}
	}
	return request.Final{}, false
}

// use is a claim that was made under a request.
type use struct {
	claim
	// requestID is as the request's file has it.
	requestID string
	// isAllowed is false for an edit of the subject that cites the request in vain.
	isAllowed bool
	// wasOpen is false if the request was closed by then.
	wasOpen bool
}

// requestsThen is the requests as they were at a release.
type requestsThen struct {
	policy request.Policy
	// ledger is nil if no folder is configured.
	ledger *request.Ledger
	// then is nil for the subject, and where history cannot tell. Today's requests are then used.
	then *request.Then
	// all is filled on first use.
	all []*request.Request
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
	return s.standingsOf(func(r *request.Request) bool { return r.Lists(id) || hasWording(r, id) })
}

func hasWording(r *request.Request, id string) bool {
	return slices.ContainsFunc(r.Closings, func(c request.Closing) bool { return len(c.Of(id)) > 0 })
}

// closedWith returns the requests that this repository closed with a wording of an item.
func (s *step) closedWith(id string) []request.Standing {
	standings := s.standingsOf(func(r *request.Request) bool { return hasWording(r, id) })
	return slices.DeleteFunc(
		standings,
		func(r request.Standing) bool { return r.Closed == nil || len(r.Closed.Of(id)) == 0 },
	)
}

func (s *step) standingsOf(isWanted func(*request.Request) bool) []request.Standing {
	switch {
	case s.all != nil:
	case s.then != nil:
		s.all = s.then.All()
	case s.ledger != nil:
		s.all = s.ledger.All
	}
	var standings []request.Standing
	for _, r := range s.all {
		if isWanted(r) {
			standings = append(standings, s.standingOf(r))
		}
	}
	return standings
}

// hasFinal reports whether a request was closed with a wording, and nothing has come after that.
func (s *step) hasFinal(r request.Standing, c claim) bool {
	if r.Closed == nil {
		return false
	}
	// A tag uses a closed request up, for each item that it has a change to.
	isSpent := func(u *use) bool {
		isUsed := u.Digest == c.Digest && s.wasAllowedBefore(u, r)
		return isUsed || (c.Item != config.FileName && s.to.ancestors[u.at] && wasClosedAt(u.at, r))
	}
	_, found := c.finalIn(r.Closed)
	return found && !slices.ContainsFunc(s.usesOf[c.Item], isSpent) && !s.isSuperseded(r, c)
}

// wasClosedAt reports whether a request was closed when a tag was made.
func wasClosedAt(tagged *release, r request.Standing) bool {
	if tagged.requests.then == nil {
		return r.Closed.Date < request.Date(tagged.When)
	}
	old := tagged.requests.find(r.ID)
	return old != nil && old.ClosingBy(tagged.requests.policy.Names) != nil
}

func (s *step) wasAllowedBefore(u *use, under request.Standing) bool {
	return u.isAllowed && u.requestID == under.ID && s.to.ancestors[u.at]
}

// isSuperseded reports whether a later request was closed with another wording of an item, with no tag in between.
// One that names another baseline, or that a tag has used, is of other work.
func (s *step) isSuperseded(r request.Standing, c claim) bool {
	if c.Item == config.FileName || s.FilesOnly {
		return false
	}
	return slices.ContainsFunc(s.closedWith(c.Item), func(other request.Standing) bool {
		named := s.history.find(other.Closed.Baseline)
		_, isSame := c.finalIn(other.Closed)
		isUsed := func(u *use) bool { return s.wasAllowedBefore(u, other) }
		isNamed := func(parent *release) bool { return named != nil && named.Commit == parent.Commit }
		isLater := cmp.Or(cmp.Compare(other.Closed.Date, r.Closed.Date), trace.CompareIDs(other.ID, r.ID)) > 0
		return isLater && !isSame && slices.ContainsFunc(s.to.parents, isNamed) &&
			!slices.ContainsFunc(s.usesOf[c.Item], isUsed)
	})
}

// isAllowed reports whether some request has allowed a wording at one of some releases.
func (j *judge) isAllowed(c claim, isWanted func(*release) bool) bool {
	return slices.ContainsFunc(
		j.usesOf[c.Item],
		func(u *use) bool { return u.isAllowed && u.Digest == c.Digest && isWanted(u.at) },
	)
}

// record notes a claim under some requests. What a tag leaves unapproved is judged again, and so is not noted.
func (s *step) record(standings []request.Standing, c claim, isAllowed bool) {
	if !isAllowed && !s.to.isSubject() {
		return
	}
	for _, r := range standings {
		key := request.Key(r.ID)
		u := &use{c, r.ID, isAllowed, r.IsOpen}
		s.uses[key] = append(s.uses[key], u)
		s.usesOf[c.Item] = append(s.usesOf[c.Item], u)
		if r.Doubt != nil {
			s.doubtRequest(r)
		}
	}
}
