package code

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// readTags links each scope by the IDs in its tags, and reports those in a tag that no test gets.
func (f *file) readTags() {
	if f.language.Tests.Tagged {
		// Quotes are plain text in such a file, so only its parser knows where the strings are.
		f.cachedStrings = append([]syntax.Span{}, f.TextBlocks()...)
	}
	read := map[syntax.Tag]extract.Markers{}
	for i := range f.Scopes {
		for _, tag := range f.Scopes[i].Tags {
			if _, known := read[tag]; !known {
				read[tag] = f.markersOf(tag)
			}
			f.ofScope[i].Add(read[tag])
		}
	}
	for _, stray := range f.StrayTags {
		markers := f.markersOf(syntax.Tag{Span: stray})
		f.own.Faults = append(f.own.Faults, markers.Faults...)
		f.refuse(markers, finding.KeyStrayTag.Say("is no tag of a test in this file"),
			"correct the tag or the keyword beside it, or put the tag on the tests")
	}
}

func (f *file) markersOf(tag syntax.Tag) (markers extract.Markers) {
	// A copy, so that the IDs cut from it do not keep the whole file in memory.
	text := strings.Clone(tag.In(f.Text))
	line := f.LineAt(tag.Start)
	if !tag.IsName {
		return f.vocabulary.Title(line, text)
	}
	if f.mayHoldID(text) {
		name := extract.Target{ID: text}
		markers.Citations = []extract.Citation{{Target: name, Line: line, Manner: extract.InTestName}}
	}
	return markers
}
