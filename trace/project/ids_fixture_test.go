package project_test

import (
	"os"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// tryRename writes a rename, unless it is refused.
func (r repo) tryRename(query project.RenameQuery) (*report.Rename, error) {
	r.t.Helper()
	p := r.open(project.Options{})
	plan, err := p.Rename(query)
	if err != nil {
		return nil, err
	}
	rewrites, err := p.Rewrites(plan)
	if err != nil {
		return nil, err
	}
	for _, file := range rewrites {
		if file.After != nil {
			r.must(os.WriteFile(r.path(file.From), file.After, 0o666))
		}
		r.must(os.Rename(r.path(file.From), r.path(file.To)))
	}
	return plan, nil
}

func (r repo) rename(from, to string) *report.Rename {
	r.t.Helper()
	return r.renameAt(from, to, trace.Place{})
}

func (r repo) renameAt(from, to string, at trace.Place) *report.Rename {
	r.t.Helper()
	plan, err := r.tryRename(project.RenameQuery{Old: from, New: to, At: at})
	r.must(err)
	return plan
}

func (r repo) expectRenameRefused(from, to string, want ...string) {
	r.t.Helper()
	_, err := r.tryRename(project.RenameQuery{Old: from, New: to})
	if err == nil {
		r.t.Fatalf("%s was renamed to %s", from, to)
	}
	expectText(r.t, err.Error(), want...)
}

func (r repo) expectContent(want files) {
	r.t.Helper()
	for name, text := range want {
		got, err := os.ReadFile(r.path(name))
		if err != nil || string(got) != strings.ReplaceAll(text, "´", "`") {
			r.t.Errorf("%s: %v\n got %q\nwant %q", name, err, got, text)
		}
	}
}

func placesLeft(plan *report.Rename) []string {
	return describe(plan.Left, func(left report.RenameLeft) string { return left.String() })
}

func (r repo) expectNextID(itemType, near, want string) {
	r.t.Helper()
	got, err := r.open(project.Options{}).NextID(project.NextIDQuery{Type: itemType, Near: near})
	if err != nil {
		got = err.Error()
	}
	if got != want && (err == nil || !strings.Contains(got, want)) {
		r.t.Errorf("the next %s near %q is %q, want %q", itemType, near, got, want)
	}
}
