package code

import (
	"maps"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// mergeAlternative makes one test of a test and its namesake in an earlier branch, and reports whether it has one.
// No report says which of them ran, so they must have the same links.
func (f *file) mergeAlternative(d extract.Declaration, s *syntax.Scope, positions map[string]int) bool {
	at, repeated := positions[d.Item.ID]
	areAlternatives := f.language.Tests.AreAlternatives
	if !repeated || areAlternatives == nil || !areAlternatives(f.Outline, f.namesakeBefore(s), s) {
		return false
	}
	first := &f.result.Declarations[at]
	if !maps.Equal(markedTargets(first.Markers), markedTargets(d.Markers)) {
		text := finding.KeyOtherBranch.Say(
			"this test has other links than its namesake on line %d, and no report says which branch ran",
			first.Item.Line)
		d.AddFault(finding.At(codes.DuplicateID, "", d.Item.Line, d.Item.ID, text,
			"give both the same links, or rename one of them"))
	}
	first.Add(d.Markers)
	first.Item.LastLine = d.Item.LastLine
	return true
}

// namesakeBefore returns the last test of the same name above a test that is known to have one.
func (f *file) namesakeBefore(test *syntax.Scope) *syntax.Scope {
	name := f.QualifiedName(test)
	for i := f.ScopeAt(test.At) - 1; i >= 0; i-- {
		if s := &f.Scopes[i]; s.Kind == syntax.Test && s.Name == test.Name && f.QualifiedName(s) == name {
			return s
		}
	}
	return test
}

func markedTargets(markers extract.Markers) map[extract.Target]bool {
	targets := map[extract.Target]bool{}
	for _, c := range markers.Citations {
		if isMarked(c) {
			targets[c.Target] = true
		}
	}
	return targets
}
