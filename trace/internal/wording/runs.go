package wording

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/typed"
)

// hasRuns reports whether an item holds a result. Only then do fields such as Date belong to a run.
func hasRuns(item *trace.Item) bool {
	isResult := func(f trace.Field) bool { return typed.IsResultField(f.Name) && typed.IsResult(f.Value) }
	isInside := func(run trace.Run) bool { return item.Holds(run.Place) }
	return slices.ContainsFunc(item.OwnFields(), isResult) || slices.ContainsFunc(item.Tables().Runs, isInside)
}

// counted returns what counts of an item.
func counted(item *trace.Item) *trace.Item {
	if hasRuns(item) {
		return withoutRuns(item)
	}
	return item
}

// countedAlike is counted for two versions of an item, of which only one may have been run.
func countedAlike(a, b *trace.Item) (_, _ *trace.Item) {
	if hasRuns(a) || hasRuns(b) {
		return withoutRuns(a), withoutRuns(b)
	}
	return a, b
}

// withoutRuns returns a copy of an item that has none of what a run writes.
func withoutRuns(item *trace.Item) *trace.Item {
	bare := *item
	isCell := func(f trace.Field) bool { return f.Line == item.Line }
	isRow := slices.ContainsFunc(item.OwnFields(), func(f trace.Field) bool { return isCell(f) && !f.InText })
	bare.Fields = nil
	for _, field := range item.OwnFields() {
		// A row's text may be its longest cell, which a result can become. So every cell counts as a field.
		if isRow && isCell(field) && field.InText {
			_, bare.Text, _ = strings.Cut(item.Text, "\n")
			field.InText = false
			bare.TextColumn = ""
		}
		if !typed.IsRunDetail(field.Name) && (!typed.IsResultField(field.Name) || !typed.IsResult(field.Value)) {
			bare.Fields = append(bare.Fields, field)
		}
	}
	written := bare.Text
	bare.Text = read.Markdown().WithoutRuns(written)
	bare.Figures = slices.DeleteFunc(slices.Clone(item.Figures), func(figure trace.Figure) bool {
		return strings.Contains(written, figure.Written) && !strings.Contains(bare.Text, figure.Written)
	})
	return &bare
}
