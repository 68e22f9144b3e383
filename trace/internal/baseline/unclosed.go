package baseline

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/internal/wording"
)

// This file finds the requests that lack a signature.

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
		gap(
			codes.RequestAmended,
			fmt.Sprintf(`restore it from git, or have an approver run "tracemark request accept %s"`, s.ID),
			"%s was changed after it was accepted",
			s.ID,
		)
	case s.Closed != nil:
		if unsigned := j.unsigned(s); len(unsigned) > 0 {
			gap(codes.RequestOpen, fmt.Sprintf(`have an approver run "tracemark request close %s" again`, s.ID),
				"%s was closed without the wording that %s has", s.ID, unsigned[0].Item)
		}
	case j.isClosedByHand(s):
	case j.uses[request.Key(s.ID)] != nil:
		gap(
			codes.RequestOpen,
			fmt.Sprintf(`review its suspects, and have an approver run "tracemark request close %s"`, s.ID),
			"%s is not closed, so nobody has signed what was done under it",
			s.ID,
		)
	default:
		gap(
			codes.RequestOpen,
			fmt.Sprintf(`make the change and run "tracemark request close %s", or set its State to withdrawn`, s.ID),
			"%s is accepted, and no change has used it yet",
			s.ID,
		)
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

// isClosedByHand holds if tags have fixed every wording under a request, and an approver has then typed that it is
// closed.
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
