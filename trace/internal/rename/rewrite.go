package rename

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/report"
)

// Rewrites returns what a rename makes of each saved file, sorted by path.
func Rewrites(own *repo.Repo, r *report.Rename) ([]report.Rewrite, error) {
	byPath := map[string]report.Rewrite{}
	for file, edits := range editsByPath(r) {
		edit := func(lines []string) error { return apply(lines, edits) }
		before, after, err := own.Files.Rewrite(own.Root, file, edit)
		if err != nil {
			return nil, fmt.Errorf("cannot rewrite %s: %w", file, err)
		}
		byPath[file] = report.Rewrite{FileMove: report.FileMove{From: file, To: file}, Before: before, After: after}
	}
	for _, move := range r.Moves {
		rewrite := byPath[move.From]
		rewrite.FileMove = move
		byPath[move.From] = rewrite
	}
	byOldPath := func(a, b report.Rewrite) int { return strings.Compare(a.From, b.From) }
	return slices.SortedFunc(maps.Values(byPath), byOldPath), nil
}

func editsByPath(r *report.Rename) map[string][]report.RenameEdit {
	byPath := map[string][]report.RenameEdit{}
	for _, edit := range r.Edits {
		byPath[edit.Path] = append(byPath[edit.Path], edit)
	}
	return byPath
}

// apply takes the edits of one file, in order.
func apply(lines []string, edits []report.RenameEdit) error {
	for _, edit := range slices.Backward(edits) {
		i := edit.Line - 1
		if i >= len(lines) || edit.End > len(lines[i]) || lines[i][edit.Start:edit.End] != edit.Was {
			return errors.New("it has changed since it was read; try again")
		}
		lines[i] = lines[i][:edit.Start] + edit.Text + lines[i][edit.End:]
	}
	return nil
}
