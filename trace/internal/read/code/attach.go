package code

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// This file reads the markers in an outline and gives each to its test, its suite or the file.

// ownerAt returns the markers that a marker at an offset belongs to. It belongs
// to a suite if it stands above it, or speaks for it from inside, as a docstring does.
func (f *file) ownerAt(offset int, speaksForSuite bool) *extract.Markers {
	innermost := f.ScopeAt(offset)
	for i := innermost; i >= 0; i = f.Scopes[i].Parent {
		s := &f.Scopes[i]
		if s.Kind == syntax.Test && offset > s.At && f.swallowsTests(s) {
			break
		}
		if s.Kind == syntax.Test || (i == innermost && s.Kind == syntax.Suite && (speaksForSuite || offset < s.At)) {
			return &f.ofScope[i]
		}
	}
	return &f.own
}

// swallowsTests reports whether the parser, after syntax that it does not know, took further tests for a test's body.
// A marker there may be of any of them, so it links the file as a whole.
func (f *file) swallowsTests(test *syntax.Scope) bool {
	if !f.Damaged || f.language.Text.Macros {
		return false
	}
	_, body, _ := strings.Cut(f.Text[test.At:test.End], "\n")
	for line := range strings.Lines(body) {
		if lang.OpensTest(strings.TrimSpace(line)) {
			return true
		}
	}
	return false
}

// anchor moves a comment that trails code to the code on its line.
func (f *file) anchor(c syntax.Comment) int {
	if f.OpensLine(c.Start) {
		return c.Start
	}
	return len(strings.TrimRight(f.Text[:c.Start], " \t;")) - 1
}

func (f *file) readComments() {
	f.findIgnored()
	for first := 0; first < len(f.Comments); {
		owner := f.ownerAt(f.anchor(f.Comments[first]), f.Comments[first].Docstring)
		last := first
		for last+1 < len(f.Comments) && f.continuesComment(last+1) &&
			f.ownerAt(f.Comments[last+1].Start, false) == owner {
			last++
		}
		if f.vocabulary.MayCite(f.Text[f.Comments[first].Start:f.Comments[last].End]) {
			f.readComment(f.Comments[first:last+1], owner)
		}
		first = last + 1
	}
}

func (f *file) continuesComment(i int) bool {
	between := f.Text[f.Comments[i-1].End:max(f.Comments[i-1].End, f.Comments[i].Start)]
	return !f.Comments[i].Docstring && !f.Comments[i-1].Docstring && strings.Trim(between, " \t") == "\n"
}

// commentRun is the comments that are read as one, with their lines and the owner that their place gives them.
type commentRun struct {
	parts []syntax.Comment
	lines []marker.Line
	owner *extract.Markers
}

func (f *file) readComment(run []syntax.Comment, owner *extract.Markers) {
	var lines []marker.Line
	for _, c := range run {
		lines = commentLines(lines, c.In(f.Text), f.LineAt(c.Start))
	}
	comment := commentRun{parts: run, lines: f.withoutExamples(lines), owner: owner}
	relations, lines := f.vocabulary.Relations(comment.lines)
	for _, r := range relations {
		f.relations = append(f.relations, relation{Relation: r, comment: comment})
	}
	markers := f.vocabulary.Comment(lines)
	f.takeTags(&markers)
	if f.refuseComment(comment, markers) {
		return
	}
	f.checkCutShort(run[len(run)-1], markers)
	for _, line := range lines {
		if name := featureNamed(line); name != "" && !slices.Contains(f.result.Features, name) {
			f.result.Features = append(f.result.Features, name)
		}
		if f.code.LinkMentions && f.vocabulary.Claims(line) {
			markers.Citations = append(markers.Citations, f.vocabulary.Mentions(line, extract.Mentioned)...)
		}
	}
	owner.Add(markers)
}

// refuseComment refuses the markers of a comment that stands where a test was meant, and there is none.
func (f *file) refuseComment(c commentRun, markers extract.Markers) bool {
	first, last := c.parts[0], c.parts[len(c.parts)-1]
	if len(markers.Citations) > 0 && f.inTests && !first.Docstring &&
		holdsDisabledTest(f.language, c.lines, markers.Citations[0].Line) {
		f.refuse(markers, finding.KeyCommentedOut.Say("stands above a test that is commented out"),
			"restore the test, or remove the marker")
		return true
	}
	if f.refuseOnDeadTest(first.Start, markers) {
		return true
	}
	return c.owner == &f.own && (f.refuseOnGarbled(last, markers) || f.refuseAfterTests(first.Start, markers))
}

func (f *file) readCalls() {
	for _, c := range f.Calls {
		if f.isLostDecorator(c.Start) {
			continue
		}
		_, decorates := f.DecoratorAt(c.Start)
		isMark := slices.ContainsFunc(f.Marks, func(marks syntax.Span) bool { return marks.Contains(c.Start) })
		call := marker.Call{Name: syntax.LastName(c.Callee.In(f.Text)), Decorates: decorates || isMark}
		owner := f.ownerAt(c.Start, isMark)
		// Outside tests, a call such as req("A") is the program at work, unless it is a configured spelling.
		if !call.Decorates && !f.inTests && owner == &f.own && !f.vocabulary.IsLink(call.Name) {
			continue
		}
		if !f.vocabulary.MayCiteIn(call.Name, c.Arguments.In(f.Text), call.Decorates) {
			continue
		}
		call.Line = f.LineAt(c.Start)
		for t := range f.Tokens(c.Arguments) {
			call.Arguments = append(call.Arguments, marker.Argument{
				Text: t.Text, Line: f.LineAt(t.At), Quoted: t.Quoted,
			})
		}
		if isMark && f.ScopeAt(c.Start) < 0 {
			owner = &f.ofEveryTest
		}
		markers := f.vocabulary.Call(call)
		switch {
		case !call.Decorates && owner == &f.own && strings.Contains(c.Callee.In(f.Text), "mark."):
			f.refuse(markers, finding.KeyInVariable.Say("is a mark that is kept in a variable, which is not followed"),
				"write it on each test, or assign it to pytestmark")
		case decorates && f.language.Text.IndentedBlocks && f.isInsideTest(c.Start):
			f.refuse(markers, finding.KeyInOtherTest.Say("is indented into another test"),
				"indent the decorator, and what it decorates, as the other tests are")
		case !f.refuseOnDeadTest(c.Start, markers):
			owner.Add(markers)
		}
	}
}

// refuse reports markers that would give coverage which no test backs.
func (f *file) refuse(markers extract.Markers, why finding.Text, fix string) {
	for _, citation := range markers.Citations {
		f.addFault(codes.UnattachedMarker, citation.Line, citation.String(),
			finding.KeyLinkRefused.Say("this link to %s %s", citation, why), fix)
	}
}

// readNames finds IDs in the titles and names of tests and suites.
func (f *file) readNames() {
	for i := range f.Scopes {
		s, markers := &f.Scopes[i], &f.ofScope[i]
		if s.Kind == syntax.Helper || (s.Kind == syntax.Suite && !f.inTests) {
			continue
		}
		for _, title := range s.Titles {
			markers.Add(f.vocabulary.Title(f.LineAt(s.At), title))
		}
		if !slices.Contains(s.Titles, s.Name) && f.mayHoldID(s.Name) {
			markers.Citations = append(markers.Citations,
				extract.Citation{Target: extract.Target{ID: s.Name}, Line: f.LineAt(s.At), Manner: extract.InTestName})
		}
	}
}

func (f *file) mayHoldID(name string) bool {
	return strings.ContainsFunc(name, unicode.IsDigit) && f.vocabulary.MayName(name)
}
