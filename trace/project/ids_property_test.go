package project_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// graphUnder describes a graph with one ID put for another, and without the links at some places.
// A test goes by its place, since its name may hold the ID.
func graphUnder(graph *report.Trace, plan *report.Rename) []string {
	pathOf := func(path string) string {
		i := slices.IndexFunc(plan.Moves, func(move report.FileMove) bool { return move.From == path })
		if i < 0 {
			return path
		}
		return plan.Moves[i].To
	}
	names := map[string]string{}
	var lines []string
	for _, item := range graph.Items {
		names[item.ID] = item.ID
		if item.IsCode() {
			names[item.ID] = fmt.Sprint(pathOf(item.Path), ":", item.Line)
		}
		if item.ID == plan.Old {
			names[item.ID] = plan.New
		}
		lines = append(lines, fmt.Sprint(names[item.ID], item.Type, pathOf(item.Path), item.Line, item.Withdrawn, len(item.Tables().Runs)))
	}
	for _, link := range graph.Links {
		if !slices.ContainsFunc(plan.Left, func(left report.RenameLeft) bool { return left.Place == link.Place() }) {
			lines = append(lines, fmt.Sprintln(names[link.From], link.Kind, names[link.To], pathOf(link.Path), link.Line, link.Outdated))
		}
	}
	slices.Sort(lines)
	return lines
}

// freeIDFor returns another ID of the same shape, which is longer unless the number has a fixed width.
func freeIDFor(item *trace.Item) string {
	stem, digits, suffix := ident.Numbered(item.StableID())
	switch {
	case item.Key != "":
		return item.Key + "-anew"
	case digits == "":
		return item.ID + "-ANEW"
	}
	return stem + strings.Repeat("9", max(len(digits), 2)) + suffix
}

// Verifies: REQ-IDS
func TestRenameLeavesTheSameGraphUnderTheNewName(t *testing.T) {
	t.Parallel()
	examples, err := filepath.Glob("../../testdata/validation/*")
	if err != nil || len(examples) == 0 {
		t.Fatal("no examples: ", err)
	}
	for _, example := range examples {
		t.Run(filepath.Base(example), func(t *testing.T) {
			t.Parallel()
			before := repo{t, example}.trace()
			for _, item := range before.Items {
				if !item.IsCode() {
					renameInCopy(t, example, before, item)
				}
			}
		})
	}
}

func renameInCopy(t *testing.T, example string, before *report.Trace, item *trace.Item) {
	t.Helper()
	r := newRepo(t, nil)
	r.must(os.CopyFS(r.dir, os.DirFS(example)))
	plan, err := r.tryRename(project.RenameQuery{Old: item.ID, New: freeIDFor(item)})
	// One line of the example declares arch~air~1 by forwarding req~air~1, so neither can have a new name alone.
	isForwarded := item.ID == "req~air~1" || item.ID == "arch~air~1"
	mustBeRefused := isForwarded || strings.HasSuffix(item.Path, ".reqif") || strings.HasPrefix(item.Path, ".kiro/")
	if (err != nil) != mustBeRefused {
		t.Errorf("%s: %v", item.ID, err)
	}
	if err != nil {
		return
	}
	for _, left := range plan.Left {
		if !strings.Contains(left.Why, "range") && !strings.Contains(left.Why, "ReqIF") {
			t.Errorf("%s: %s is left: %s", item.ID, left.Place, left.Why)
		}
	}
	want := graphUnder(before, plan)
	got := graphUnder(r.trace(), &report.Rename{Left: plan.Left})
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", item.ID, got, want)
	}
}
