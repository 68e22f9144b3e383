package request

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/words"
)

// Policy is what a repository asks of a request.
type Policy struct {
	config.ChangeRequests
	// Names holds each name that the repository has had, under which it may have closed one.
	Names []string
	// FilesOnly takes a typed state at its word.
	FilesOnly bool
}

// Accepts reports whether a state is one of those that count.
func (p Policy) Accepts(state string) bool {
	return slices.ContainsFunc(p.Accepted, func(accepted string) bool { return words.Same(accepted, state) })
}

// Admits reports whether someone may accept and close requests.
func (p Policy) Admits(person string) bool {
	isPerson := func(approver string) bool { return strings.EqualFold(approver, Address(person)) }
	return len(p.Approvers) == 0 || slices.ContainsFunc(p.Approvers, isPerson)
}

// Standing is what a request allows under a policy.
type Standing struct {
	*Request
	// IsOpen is set while it is accepted as it reads, and not closed. It then allows any edit to what it lists.
	IsOpen bool
	// Closed is nil unless this repository has closed it. It then allows the final wordings alone.
	Closed *Closing
	// Signer is nil where nothing says who accepted it.
	Signer *Signed
	// IsAmended is set if it no longer reads as it did when it was accepted.
	IsAmended bool
	// Void says why a state or a closing does not count, as in "was changed after it was accepted".
	Void string
	// Doubt says why history cannot confirm a typed state, which is then taken at its word.
	Doubt error
}

// Judge works out what a request allows.
//
// Implements: DSN-REQUESTS
func (l *Ledger) Judge(r *Request, policy Policy) Standing {
	s := Standing{Request: r}
	closing := r.ClosingBy(policy.Names)
	if closing == nil && (len(r.Faults) > 0 || !policy.Accepts(r.State)) {
		return s
	}
	l.findSigner(&s, policy)
	s.IsAmended = s.Signer != nil && s.Signer.Meaning != r.Meaning
	if closing != nil {
		s.Signer = r.acceptanceOf(closing.Meaning)
	}
	switch {
	case closing == nil && s.IsAmended:
		s.Void = "was changed after it was accepted"
	case s.Signer == nil && len(policy.Approvers) > 0 && !policy.FilesOnly:
		s.Void = "does not say who accepted it"
	case s.Signer != nil && !policy.Admits(s.Signer.By):
		s.Void = fmt.Sprintf("was accepted by %s, who is no approver", s.Signer.By)
	case closing != nil && !policy.Admits(closing.By):
		s.Void = fmt.Sprintf("was closed by %s, who is no approver", closing.By)
	default:
		s.IsOpen = closing == nil
		s.Closed = closing
	}
	return s
}

// findSigner goes by history only while nothing is recorded: a squash may join an acceptance and an amendment.
func (l *Ledger) findSigner(s *Standing, policy Policy) {
	if count := len(s.Acceptances); count > 0 {
		s.Signer = &s.Acceptances[count-1]
		return
	}
	if policy.FilesOnly {
		return
	}
	typed, err := l.whoTyped(s.Request, policy.Accepts)
	switch {
	case err == nil && typed.By != "":
		s.Signer = &typed
	case !errors.Is(err, errNoHistory):
		s.Doubt = err
	}
}

// ClosingBy returns the last closing under one of some names, or nil.
func (r *Request) ClosingBy(names []string) *Closing {
	var last *Closing
	for i, closing := range r.Closings {
		isNamed := slices.ContainsFunc(names, func(name string) bool { return label(name) == closing.Repo })
		if isNamed && (last == nil || closing.Date >= last.Date) {
			last = &r.Closings[i]
		}
	}
	return last
}

// acceptanceOf returns the last acceptance of one wording, or nil.
func (r *Request) acceptanceOf(meaning string) *Signed {
	for i, accepted := range slices.Backward(r.Acceptances) {
		if accepted.Meaning == meaning {
			return &r.Acceptances[i]
		}
	}
	return nil
}

// TypedClosed returns who set a request's state to closed by hand, or nil if it has another state.
// Where history cannot tell, nobody is named.
func (l *Ledger) TypedClosed(r *Request) *Signed {
	isClosed := func(state string) bool { return words.Same(state, Closed) }
	if !isClosed(r.State) {
		return nil
	}
	signed, _ := l.whoTyped(r, isClosed)
	return &signed
}

// Person returns git's user as "Name <address>", or "" if there is none.
func Person(git *tree.Repo) string {
	if git == nil {
		return ""
	}
	name, address := git.User()
	if name == "" || address == "" {
		return ""
	}
	return fmt.Sprintf("%s <%s>", name, address)
}

// Address returns that of "Name <address>".
func Address(person string) string {
	return strings.TrimSuffix(person[strings.LastIndexByte(person, '<')+1:], ">")
}

// IsAmong reports whether one of some people has a person's address.
func IsAmong(person string, people []string) bool {
	return slices.ContainsFunc(
		people,
		func(other string) bool { return strings.EqualFold(Address(other), Address(person)) },
	)
}

// Date is a time as records hold it.
func Date(when time.Time) string { return when.UTC().Format(time.RFC3339) }
