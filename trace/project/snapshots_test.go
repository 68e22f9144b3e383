package project_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	reading "github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/snapshot"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/internal/wording"
)

// contentOf lists each item of a snapshot with its digest and its links.
func contentOf(s *snapshot.Snapshot) []string {
	var lines []string
	for item := range s.Locals() {
		ref := snapshot.Ref(item)
		lines = append(lines, fmt.Sprint(item.ID, " in ", item.Path, " as ", wording.Of(item, s)), fmt.Sprint(item.Path, s.Rest(item.Path)))
		for way, edges := range map[string][]snapshot.Edge{"to": s.Above(ref), "from": s.Below(ref)} {
			for _, edge := range edges {
				lines = append(lines, fmt.Sprint(item.ID, " ", edge.Kind, " ", way, " ", edge.Other))
			}
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// Verifies: REQ-FROZEN
func TestAPatchedSnapshotIsAsAWholeOne(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	requirement := func() string { return fmt.Sprint("REQ-", 1+random.IntN(3)) }
	writers := map[string]func(n int) string{
		"docs/req.md": func(n int) string {
			return fmt.Sprintf("Note %d\n## REQ-1\n![a](a.svg)\n## REQ-2\nIs %d.\n## REQ-3\n", n%2, n)
		},
		"docs/a.svg":    func(n int) string { return fmt.Sprintf("<svg>%d</svg>", n) },
		"docs/rows.md":  func(n int) string { return fmt.Sprintf("| ID | Margin |\n|-|-|\n| %s | %d mm |\n", requirement(), n) },
		"docs/dsn.md":   func(int) string { return "## DSN-1\nSatisfies: REQ-1 to REQ-2\n## DSN-2\nSatisfies: " + requirement() },
		"src/a.py":      func(n int) string { return fmt.Sprintf("# Implements: DSN-%d\n", 1+n%2) },
		"src/b.py":      func(int) string { return "# Implements: " + requirement() },
		"tests/test.py": func(n int) string { return fmt.Sprintf("# Verifies: %s\ndef test_%d(): pass\n", requirement(), n%3) },
	}
	paths := slices.Sorted(maps.Keys(writers))
	r := newRepo(t, files{".tracemark.yaml": basicConfig})
	var commits []string
	for n := range 25 {
		for _, path := range paths {
			switch {
			case n == 0 || random.IntN(4) == 0:
				r.write(files{path: writers[path](n)})
			case strings.HasSuffix(path, ".py") && random.IntN(6) == 0:
				r.must(os.RemoveAll(r.path(path)))
			}
		}
		commits = append(commits, r.commit().git("rev-parse HEAD"))
	}
	opened, err := reading.Open(r.dir, reading.Options{})
	r.must(err)
	defer opened.Close()
	git := opened.Own.Git
	var patched *snapshot.Snapshot
	var later tree.Commit
	for _, name := range slices.Backward(commits) {
		hash, err := git.Resolve(name)
		r.must(err)
		commit, err := git.Ancestry().Commit(hash)
		r.must(err)
		whole, err := opened.Own.Revision(hash, opened.Own.Config)
		r.must(err)
		if patched == nil {
			patched = snapshot.Of(whole)
		} else {
			deltas, err := git.Ancestry().Between(later, commit)
			r.must(err)
			patched, err = patched.Earlier(deltas, git)
			r.must(err)
		}
		if got, want := contentOf(patched), contentOf(snapshot.Of(whole)); !slices.Equal(got, want) {
			t.Fatalf("only the patch has %q, and only the whole %q", without(got, want), without(want, got))
		}
		later = commit
	}
	if patched.Graph() != nil || patched.Item(trace.Ref{ID: "REQ-1"}) == nil {
		t.Error("the first commit should be a patch that has REQ-1")
	}
}
