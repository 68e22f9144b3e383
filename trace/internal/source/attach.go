package source

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
)

// This file reads the markers in an outline and gives each to its test, its suite or the file.

// ownerAt returns the markers that a marker at an offset belongs to. It belongs
// to a suite if it stands above it, or speaks for it from inside, as a docstring does.
func (f *file) ownerAt(offset int, speaksForSuite bool) *extract.Markers {
	innermost := f.scopeAt(offset)
	for i := innermost; i >= 0; i = f.scopes[i].parent {
		s := &f.scopes[i]
		if s.kind == test || (i == innermost && s.kind == suite && (speaksForSuite || offset < s.at)) {
			return &f.ofScope[i]
		}
	}
	return &f.own
}

// anchor moves a comment that trails code to the code on its line.
func (f *file) anchor(c comment) int {
	if f.opensLine(c.start) {
		return c.start
	}
	return len(strings.TrimRight(f.text[:c.start], " \t;")) - 1
}

func (f *file) readComments() {
	for first := 0; first < len(f.comments); {
		owner := f.ownerAt(f.anchor(f.comments[first]), f.comments[first].docstring)
		last := first
		for last+1 < len(f.comments) && f.continuesComment(last+1) && f.ownerAt(f.comments[last+1].start, false) == owner {
			last++
		}
		if f.vocabulary.MayCite(f.text[f.comments[first].start:f.comments[last].end]) {
			f.readComment(f.comments[first:last+1], owner)
		}
		first = last + 1
	}
}

func (f *file) continuesComment(i int) bool {
	between := f.text[f.comments[i-1].end:max(f.comments[i-1].end, f.comments[i].start)]
	return !f.comments[i].docstring && !f.comments[i-1].docstring && strings.Trim(between, " \t") == "\n"
}

func (f *file) readComment(run []comment, owner *extract.Markers) {
	var lines []marker.Line
	for _, c := range run {
		lines = commentLines(lines, c.in(f.text), f.lineAt(c.start))
	}
	markers := f.vocabulary.Comment(lines)
	if len(markers.Citations) > 0 && f.inTests && !run[0].docstring && holdsDisabledTest(lines, markers.Citations[0].Line) {
		f.refuse(markers, finding.KeyCommentedOut.Say("stands above a test that is commented out"),
			"restore the test, or remove the marker")
		return
	}
	if f.refuseOnDeadTest(run[0].start, markers) {
		return
	}
	f.checkCutShort(run[len(run)-1], markers)
	for _, line := range lines {
		if name := featureNamed(line); name != "" && !slices.Contains(f.result.Features, name) {
			f.result.Features = append(f.result.Features, name)
		}
		if f.code.LinkMentions {
			markers.Citations = append(markers.Citations, f.vocabulary.Mentions(line, extract.Mentioned)...)
		}
	}
	owner.Add(markers)
}

func (f *file) readCalls() {
	for _, c := range f.calls {
		_, decorates := f.decoratorAt(c.start)
		isMark := slices.ContainsFunc(f.marks, func(marks span) bool { return marks.contains(c.start) })
		call := marker.Call{Name: lastName(c.callee.in(f.text)), Decorates: decorates || isMark}
		owner := f.ownerAt(c.start, isMark)
		// Outside tests, a call such as req("A") is the program at work, unless it is a configured spelling.
		if !call.Decorates && !f.inTests && owner == &f.own && !f.vocabulary.IsLink(call.Name) {
			continue
		}
		if !f.vocabulary.MayCiteIn(call.Name, c.arguments.in(f.text), call.Decorates) {
			continue
		}
		call.Line = f.lineAt(c.start)
		for t := range f.tokens(c.arguments) {
			call.Arguments = append(call.Arguments, marker.Argument{Text: t.text, Line: f.lineAt(t.at), Quoted: t.quoted})
		}
		if isMark && f.scopeAt(c.start) < 0 {
			owner = &f.ofEveryTest
		}
		switch markers := f.vocabulary.Call(call); {
		case !call.Decorates && owner == &f.own && strings.Contains(c.callee.in(f.text), "mark."):
			f.refuse(markers, finding.KeyInVariable.Say("is a mark that is kept in a variable, which is not followed"),
				"write it on each test, or assign it to pytestmark")
		case decorates && f.name == Python && f.isInsideTest(c.start):
			f.refuse(markers, finding.KeyInOtherTest.Say("is indented into another test"),
				"indent the decorator, and what it decorates, as the other tests are")
		case !f.refuseOnDeadTest(c.start, markers):
			owner.Add(markers)
		}
	}
}

// refuse reports markers that would give coverage which no test backs.
func (f *file) refuse(markers extract.Markers, why finding.Text, fix string) {
	for _, citation := range markers.Citations {
		f.own.Faults = append(f.own.Faults,
			finding.At(codes.UnattachedMarker, "", citation.Line, citation.String(), finding.KeyLinkRefused.Say("this link to %s %s", citation, why), fix))
	}
}

func isGherkin(path string) bool { return strings.HasSuffix(path, ".feature") }

// readGherkinTags links a feature file by the IDs in its tags.
func (f *file) readGherkinTags() {
	for i, line := range strings.Split(f.text, "\n") {
		if strings.HasPrefix(strings.TrimSpace(line), "@") {
			f.own.Add(f.vocabulary.Title(i+1, line))
		}
	}
}

// readNames finds IDs in the titles and names of tests and suites.
func (f *file) readNames() {
	for i := range f.scopes {
		s, markers := &f.scopes[i], &f.ofScope[i]
		if s.kind == helper || (s.kind == suite && !f.inTests) {
			continue
		}
		for _, title := range s.titles {
			markers.Add(f.vocabulary.Title(f.lineAt(s.at), title))
		}
		if !slices.Contains(s.titles, s.name) && f.mayHoldID(s.name) {
			markers.Citations = append(markers.Citations,
				extract.Citation{Target: extract.Target{ID: s.name}, Line: f.lineAt(s.at), Manner: extract.InTestName})
		}
	}
}

func (f *file) mayHoldID(name string) bool {
	return strings.ContainsFunc(name, unicode.IsDigit) && f.vocabulary.MayName(name)
}
