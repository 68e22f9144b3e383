package code

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// This file checks a file that parsed only once it was mended. If a check fails, the file counts as damaged.

// isEditedNearID reports whether mending changed a line that may be a marker.
func (f *file) isEditedNearID() bool {
	checked := 0
	for _, edited := range f.Edited {
		if edited.End <= checked {
			continue
		}
		start := strings.LastIndexByte(f.Text[:edited.Start], '\n') + 1
		checked = syntax.LineEnd(f.Text, edited.End)
		if f.vocabulary.MayCite(f.Text[start:checked]) {
			return true
		}
	}
	return false
}

// missedTest reports whether a line of code starts as a test does, and is in none.
func (f *file) missedTest() bool {
	for at := 0; at < len(f.Text); at = syntax.LineEnd(f.Text, at) + 1 {
		line := f.Text[at:syntax.LineEnd(f.Text, at)]
		code := strings.TrimLeft(line, " \t")
		start := at + len(line) - len(code)
		if !f.language.OpensTest(code) || f.IsText(start) || f.inString(start) {
			continue
		}
		if i := f.ScopeAt(start); i < 0 || f.Scopes[i].Kind != syntax.Test {
			return true
		}
	}
	return false
}

// isLostDecorator reports whether the line of an offset starts as a decorator does, and mending made other code of it.
func (f *file) isLostDecorator(offset int) bool {
	if len(f.Edited) == 0 {
		return false
	}
	line := f.Text[strings.LastIndexByte(f.Text[:offset], '\n')+1 : offset]
	code := strings.TrimLeft(line, " \t")
	start := offset - len(code)
	_, isDecorator := f.DecoratorAt(start)
	isMark := slices.ContainsFunc(f.Marks, func(marks syntax.Span) bool { return marks.Contains(start) })
	return strings.HasPrefix(code, "@") && !isDecorator && !isMark && !f.inString(start)
}
