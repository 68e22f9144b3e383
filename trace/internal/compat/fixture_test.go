package compat_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/compat"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

type files map[string]string

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// catalogOf writes the files below a root of their own. A path that starts with ".." lands beside that root.
func catalogOf(tb testing.TB, content files) *compat.Catalog {
	tb.Helper()
	root := filepath.Join(tb.TempDir(), "root")
	must(tb, os.Mkdir(root, 0o777))
	for name, text := range content {
		must(tb, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o777))
		must(tb, os.WriteFile(filepath.Join(root, name), []byte(text), 0o666))
	}
	t, err := new(tree.Disk).Working(root, nil)
	must(tb, err)
	return compat.NewCatalog(t, func(string) bool { return false })
}

func compare(tb testing.TB, before, after files) []report.Contract {
	tb.Helper()
	file := func(side files, path string) tree.File {
		if text, exists := side[path]; exists {
			return tree.File{Path: path, Blob: tree.BlobOf(text)}
		}
		return tree.File{}
	}
	var deltas []tree.Delta
	for path := range with(before, after) {
		if delta := (tree.Delta{Old: file(before, path), New: file(after, path)}); delta.Old != delta.New {
			deltas = append(deltas, delta)
		}
	}
	contracts, err := compat.Compare(catalogOf(tb, before), catalogOf(tb, after), deltas)
	must(tb, err)
	return contracts
}

func with(base, more files) files {
	all := maps.Clone(base)
	maps.Copy(all, more)
	return all
}

// expect compares the findings of some contracts, as "verdict code subject", with those of want, which " | " separates.
func expect(tb testing.TB, contracts []report.Contract, want string) {
	tb.Helper()
	if len(contracts) == 0 {
		tb.Fatal("no contract was compared")
	}
	var got, messages []string
	for _, c := range contracts {
		verdict := report.Compatible
		for _, f := range slices.Backward(c.Findings) {
			got, messages = append(got, strings.TrimSpace(fmt.Sprint(f.Verdict, " ", f.Code, " ", f.Subject))), append(messages, f.Message)
			if verdict = f.Verdict; f.Path == "" {
				tb.Errorf("%q has no place", f.Message)
			}
		}
		if c.Verdict != verdict || (len(c.Validate) == 0) != (verdict == report.Compatible) {
			tb.Errorf("%s is %s with the advice %q, and its worst finding is %s", c.Path, c.Verdict, c.Validate, verdict)
		}
	}
	wanted := strings.Split(strings.ReplaceAll(want, "maybe ", "potentially_breaking "), " | ")
	slices.Sort(got)
	slices.Sort(wanted)
	if got, want := strings.Join(slices.Compact(got), " | "), strings.Join(wanted, " | "); got != want {
		tb.Errorf("\n got %s\nwant %s\n%s", got, want, strings.Join(messages, "\n"))
	}
}

// edit replaces text that stands once in some files. In want, "maybe" is short for potentially_breaking.
type edit struct{ name, old, now, want string }

func (e edit) on(tb testing.TB, base files) files {
	tb.Helper()
	edited, count := files{}, 0
	for path, text := range base {
		edited[path], count = strings.Replace(text, e.old, e.now, 1), count+strings.Count(text, e.old)
	}
	if count != 1 {
		tb.Fatalf("%q stands %d times", e.old, count)
	}
	return edited
}

func expectEdits(t *testing.T, base files, edits []edit) {
	t.Helper()
	for _, e := range edits {
		t.Run(e.name, func(t *testing.T) { expect(t, compare(t, base, e.on(t, base)), e.want) })
	}
}
