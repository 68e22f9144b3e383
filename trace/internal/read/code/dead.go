package code

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/words"
)

// This file finds dead tests: functions among the tests that no runner finds and nothing calls.
// A marker on one would give coverage that no test backs. It is a violation if the function was plainly meant
// as a test. Any other may be a helper that is used elsewhere, so it is only a gap.

const deadFix = "correct its name or its annotation, or remove the marker"

var (
	switchedOffTest = lazy.Regexp(`(?i)^(_+|x|disabled?_?|skip_?|todo_?)test`)
	firstWord       = lazy.Regexp(`^\pL\p{Ll}*`)
	testAnnotation  = lazy.Regexp(`Test|Fact|Theory`)
	// hook matches the names and decorators of the functions that a runner calls around tests.
	hook = lazy.Regexp(`(?i)set_?up|tear_?down|fixture|before|after|initiali[sz]e|clean_?up|dispose|` +
		`override|source|provider|bench|^(test)?main$|^init$|^__\w+__$|^pytest_|^[@[](given|when|then|step)`)
)

// isNamedAsTest reports whether a name is a slip for a test's, or one that was switched off.
func isNamedAsTest(name string) bool {
	first := strings.ToLower(firstWord().FindString(name))
	return switchedOffTest().MatchString(name) ||
		(words.IsTypo(first, "test") && !slices.Contains([]string{"text", "rest", "best", "nest", "tests"}, first))
}

// isUnused reports whether a function stands among tests, and neither they nor their runner call it.
func (f *file) isUnused(s *syntax.Scope) bool {
	holdsTests := isNamedAsTests(f.result.Path) || f.language.Tests.Inline != nil || f.countTests() > 0
	return holdsTests && !hook().MatchString(s.Name) && !slices.ContainsFunc(f.DecoratorsOf(s), isHook) && !f.isUsed(s)
}

// adjoins is false in C for a marker that a blank line parts from the function
// below it, since a macro there may use a function without naming it.
func (f *file) adjoins(marker int, s *syntax.Scope) bool {
	return !f.language.Text.Macros || !strings.Contains(f.Text[min(marker, s.At):s.At], "\n\n")
}

// mayOverride reports whether a method's class has a base of its own, which may be what calls it.
func (f *file) mayOverride(s *syntax.Scope) bool {
	if s.Parent < 0 || f.language.Tests.SuitesAreCalls {
		return false
	}
	header := f.Text[f.Scopes[s.Parent].At:f.Scopes[s.Parent].Body]
	return strings.Contains(header, "(") && !strings.Contains(header, "TestCase)")
}

// isInsideTest reports whether an offset is in the body of a test, or above something there that is named as a test is.
func (f *file) isInsideTest(offset int) bool {
	i := f.ScopeAt(offset)
	if i < 0 {
		return false
	}
	s := &f.Scopes[i]
	return (s.Kind == syntax.Test && offset >= s.Body) ||
		(f.inTests && f.InFunction(s) && strings.HasPrefix(strings.ToLower(s.Name), "test"))
}

func isHook(decorator string) bool {
	name, _, _ := strings.Cut(decorator, "(")
	return hook().MatchString(name)
}

// isUsed reports whether the name of a scope stands elsewhere in the file's code.
func (f *file) isUsed(s *syntax.Scope) bool {
	if uses := f.language.Tests.Uses; uses != nil {
		return uses(f.Outline, s)
	}
	inName := func(at int) bool {
		return at >= 0 && at < len(f.Text) && (f.Text[at] == '_' || ident.IsWordRune(rune(f.Text[at])))
	}
	for at := 0; s.Name != ""; at++ {
		next := strings.Index(f.Text[at:], s.Name)
		if next < 0 {
			break
		}
		at += next
		if !s.Contains(at) && !inName(at-1) && !inName(at+len(s.Name)) && !f.IsText(at) && !f.isDefinedAt(at) {
			return true
		}
	}
	return false
}

// isDefinedAt reports whether the name of a function stands at an offset in its own header.
func (f *file) isDefinedAt(offset int) bool {
	i := f.ScopeAt(offset)
	return i >= 0 && f.Scopes[i].At == offset && !f.language.Tests.SuitesAreCalls && !f.mayOverride(&f.Scopes[i])
}

// refuseOnDeadTest refuses the markers that stand above or in a dead test.
func (f *file) refuseOnDeadTest(offset int, markers extract.Markers) bool {
	if i := f.ScopeAt(offset); len(markers.Citations) == 0 || (i >= 0 && f.Scopes[i].Kind == syntax.Test) {
		return false
	}
	for _, s := range f.lookalikes() {
		switch {
		case offset < s.Lead || offset >= s.End:
		case f.isMeantAsTest(&s):
			f.refuse(markers, onDead(&s), deadFix)
			return true
		case f.isUnused(&s) && f.adjoins(offset, &s) && slices.ContainsFunc(markers.Citations, isMarked):
			f.reportUnrun(&s, markers)
			return true
		}
	}
	return false
}

// annotatedFunction matches the lines of some annotations and then, up to its name, the function below them.
var annotatedFunction = lazy.Regexp(`^\s*((?:[@[].*\n\s*)*?(?:[@[].*\n\s*|@\w+ ))[\w<>, ]*?(\w+)\s*\(`)

// refuseOnGarbled deals with a comment above an annotation that is no test's, where the parser
// met an error. After "@Te st" it may see a function of another name, or none, below the comment.
func (f *file) refuseOnGarbled(last syntax.Comment, markers extract.Markers) bool {
	if !f.result.Damaged || !slices.ContainsFunc(markers.Citations, isMarked) {
		return false
	}
	below := f.Text[last.End:]
	match := annotatedFunction().FindStringSubmatchIndex(below)
	if match == nil || testAnnotation().MatchString(below[match[2]:match[3]]) {
		return false
	}
	s := syntax.Scope{Name: below[match[4]:match[5]], At: last.End + match[4], Parent: f.ScopeAt(last.Start)}
	for s.Parent >= 0 && f.Scopes[s.Parent].Kind != syntax.Suite {
		s.Parent = f.Scopes[s.Parent].Parent
	}
	s.Span = syntax.Span{Start: last.End, End: last.End + match[1]}
	s.Lead = s.Start
	if !f.isUnused(&s) {
		return false
	}
	f.reportUnrun(&s, markers)
	return true
}

// reportUnrun gives a function one finding, however many markers it has.
func (f *file) reportUnrun(s *syntax.Scope, markers extract.Markers) {
	id := f.result.Path + "::" + f.QualifiedName(s)
	line := f.LineAt(s.At)
	isSame := func(found trace.Finding) bool { return found.ID == id && found.Line == line }
	if !slices.ContainsFunc(f.result.Findings, isSame) {
		text := finding.Say("%s is marked with %s, but is no test, and nothing in its file uses it",
			s.Name, markers.Citations[0])
		f.result.Findings = append(f.result.Findings, finding.At(codes.UnrunFunction, f.result.Path, line, id, text,
			"correct its name or its annotation, remove it, or put the marker on the tests alone"))
	}
}

// refuseOnDeadSuite refuses the markers of a class whose functions are named as tests, if none of them is one.
func (f *file) refuseOnDeadSuite(i int, markers extract.Markers) bool {
	isDead := func(s syntax.Scope) bool { return s.Parent == i && strings.HasPrefix(s.Name, "test") }
	if !slices.ContainsFunc(markers.Citations, isMarked) || !slices.ContainsFunc(f.lookalikes(), isDead) {
		return false
	}
	markers.Citations = onlyMarked(markers.Citations)
	f.refuse(markers, onDead(&f.Scopes[i]), deadFix)
	return true
}

// refuseAfterTests refuses a marker that no test follows, in the file or in its suite, and that is on no function.
// It was meant for a test that is yet to be written or is gone, so the other tests must not pass for it.
func (f *file) refuseAfterTests(offset int, markers extract.Markers) bool {
	if !f.inTests || f.inComponents || f.result.Damaged || !slices.ContainsFunc(markers.Citations, isMarked) {
		return false
	}
	within := syntax.Span{End: len(f.Text)}
	if i := f.ScopeAt(offset); i >= 0 {
		within = f.Scopes[i].Span
	}
	before := func(s syntax.Scope) bool { return s.Kind == syntax.Test && within.Contains(s.At) && s.At < offset }
	after := func(s syntax.Scope) bool { return s.Kind == syntax.Test && within.Contains(s.At) && s.At > offset }
	isOn := func(s syntax.Scope) bool { return s.Lead <= offset && offset < s.End }
	if !slices.ContainsFunc(f.Scopes, before) || slices.ContainsFunc(f.Scopes, after) ||
		slices.ContainsFunc(f.lookalikes(), isOn) {
		return false
	}
	f.refuse(markers, finding.KeyAfterTests.Say("stands after the last test, and is on none"),
		"write the test below it, or move it to the top of the file to link all the tests")
	return true
}

// isMeantAsTest goes by a function's name or, if nothing uses it, by a title, or a slip in its macro or its annotation.
func (f *file) isMeantAsTest(s *syntax.Scope) bool {
	isSlip := func(decorator string) bool {
		name, _, _ := strings.Cut(decorator, "(")
		name = strings.ToLower(syntax.LastName(strings.Trim(name, "@#[] ")))
		isLike := func(right string) bool { return name == right || words.IsTypo(name, right) }
		return slices.ContainsFunc(strings.Fields("test fact theory testmethod testcase parameterizedtest"), isLike)
	}
	opensAsTest := func(text string) bool {
		start := strings.ToLower(strings.ReplaceAll(text, " ", ""))
		start = start[:min(len(start), len("test"))]
		return start == "test" || isNamedAsTest(start)
	}
	header := f.Text[strings.LastIndexByte(f.Text[:s.At], '\n')+1 : max(s.At, s.Body)]
	hasSign := len(s.Titles) > 0 || opensAsTest(s.Name) || opensAsTest(header) ||
		slices.ContainsFunc(f.DecoratorsOf(s), isSlip)
	return isNamedAsTest(s.Name) || (hasSign && f.isUnused(s))
}

func onDead(s *syntax.Scope) finding.Text {
	return finding.KeyOnNoTest.Say("is on %s, which no runner takes for a test", s.Name)
}

// checkDeadTests reports the links that dead tests would have by their titles, their names and their suites.
func (f *file) checkDeadTests() {
	for _, s := range f.lookalikes() {
		var markers extract.Markers
		for _, title := range s.Titles {
			markers.Add(f.vocabulary.Title(f.LineAt(s.At), title))
		}
		for at := s.Parent; at >= 0; at = f.Scopes[at].Parent {
			markers.Add(f.ofScope[at])
		}
		markers.Add(f.ofEveryTest)
		markers.Citations = onlyMarked(markers.Citations)
		if len(markers.Citations) == 0 && !f.mayHoldID(s.Name) {
			continue
		}
		if !f.isMeantAsTest(&s) || (f.mayOverride(&s) && !isNamedAsTest(s.Name)) {
			if len(markers.Citations) > 0 && f.isUnused(&s) && !f.mayOverride(&s) {
				f.reportUnrun(&s, markers)
			}
			continue
		}
		markers.Citations = slices.Clone(markers.Citations)
		for i := range markers.Citations {
			markers.Citations[i].Line = f.LineAt(s.At)
		}
		f.refuse(markers, onDead(&s), deadFix)
		f.noteUnlinked(s.Name, f.LineAt(s.At), codes.UnattachedMarker,
			finding.KeyNoRunner.Say("no runner takes it for a test"), "correct its name or its annotation")
	}
}

// noteNamesOutside notes a test that would be linked by its name, if the globs took it in.
func (f *file) noteNamesOutside(d *extract.Declaration, globs config.Globs) {
	for _, c := range d.Citations {
		if c.Manner == extract.InTestName && len(globs) > 0 {
			f.noteUnlinked(c.ID, c.Line, codes.OutsideFiles, finding.KeyTestOutside.Say("is outside code.tests (%s)",
				globs), "add the file to code.tests, or exclude it")
		}
	}
}

func (f *file) noteUnlinked(name string, line int, code codes.Code, why finding.Text, fix string) {
	if f.mayHoldID(name) {
		f.result.NonTests = append(f.result.NonTests, extract.NonTest{
			Name: name, Finding: finding.At(code, f.result.Path, line, name,
				finding.KeyNamedAfter.Say("%s is named after an item, but %s", name, why), fix),
		})
	}
}
