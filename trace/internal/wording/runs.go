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
	isInside := func(run trace.Run) bool {
		return run.Path == item.Path && run.Line >= item.FirstLine && run.Line <= item.LastLine
	}
	return slices.ContainsFunc(item.Fields, isResult) || slices.ContainsFunc(item.Runs, isInside)
}

// withoutRuns returns a copy of an item that has none of what a run writes.
func withoutRuns(item *trace.Item) *trace.Item {
	bare := *item
	isCell := func(f trace.Field) bool { return f.Line == item.Line }
	isRow := slices.ContainsFunc(item.Fields, func(f trace.Field) bool { return isCell(f) && !f.InText })
	bare.Fields = nil
	for _, field := range item.Fields {
		// A row's text may be its longest cell, which a result can become. So every cell counts as a field.
		if isRow && isCell(field) && field.InText {
			_, bare.Text, _ = strings.Cut(item.Text, "\n")
			field.InText = false
		}
		if !typed.IsRunDetail(field.Name) && (!typed.IsResultField(field.Name) || !typed.IsResult(field.Value)) {
			bare.Fields = append(bare.Fields, field)
		}
	}
	bare.Text = read.FormatOf(item.Path).WithoutRuns(bare.Text)
	return &bare
}
