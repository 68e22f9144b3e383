package federation

import (
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// Stamp is what an export or a fragment says that it was made from.
type Stamp struct {
	File string
	// Commit is a hash or the start of one, or "".
	Commit string
	Dirty  bool
}

// Wanted is the commit that a repository's files should be of.
type Wanted struct {
	// Ref is "" for the checkout.
	Ref string
	// Commit is "" if git cannot tell.
	Commit string
}

// Against returns why the file is stale, or nil. Under a pin, what cannot be shown to be fresh is stale.
func (s Stamp) Against(w Wanted) *report.Problem {
	stale := func(fix, format string, args ...any) *report.Problem {
		return &report.Problem{Kind: report.Stale, Message: "STALE — " + s.File + " " + fmt.Sprintf(format, args...), Fix: fix}
	}
	if w.Commit == "" && tree.IsHash(w.Ref) {
		w.Commit = w.Ref
	}
	again := "write it again from " + w.Ref
	switch {
	case w.Ref == "" && (s.Commit == "" || w.Commit == "" || sameCommit(s.Commit, w.Commit)):
	case w.Ref == "":
		return stale("write it again, or check out that commit", "is of commit %s, but %s is checked out", short(s.Commit), short(w.Commit))
	case s.Commit == "":
		return stale(again+", with its commit", "names no commit, so it is not known to be of %s", w.Ref)
	case w.Commit == "":
		return stale("give the ref as a hash, or a path to a clone that has it", "is of commit %s, and nothing here tells whether that is %s", short(s.Commit), w.Ref)
	case !sameCommit(s.Commit, w.Commit):
		return stale(again+", or move the pin", "is of commit %s, but the pin %s is %s", short(s.Commit), w.Ref, short(w.Commit))
	case s.Dirty:
		return stale(again+", into a file that git ignores or that lies outside", "was made with uncommitted changes, so it is not of %s", w.Ref)
	}
	return nil
}

// Beside returns why the file is stale beside another of the same repository, or nil.
func (s Stamp) Beside(other Stamp) *report.Problem {
	if s.Commit == "" || other.Commit == "" || sameCommit(s.Commit, other.Commit) {
		return nil
	}
	return &report.Problem{
		Kind: report.Stale, Fix: "write both from one commit",
		Message: fmt.Sprintf("STALE — %s is of commit %s, but %s is of %s", s.File, short(s.Commit), other.File, short(other.Commit)),
	}
}

func sameCommit(a, b string) bool {
	length := min(len(a), len(b))
	return tree.IsHash(a) && strings.EqualFold(a[:length], b[:length])
}

func short(commit string) string { return commit[:min(len(commit), 12)] }
