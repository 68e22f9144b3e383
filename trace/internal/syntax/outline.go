// Package syntax parses a source file into an Outline, from which markers and tests are read,
// or a Survey, from which the code graph is built.
package syntax

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/tracemark/tracemark/trace"
)

// Parser reads the files of one language, whose lines end in "\n".
// Only if wantTests is set need it tell tests from helpers.
type Parser interface {
	Outline(text string, wantTests bool) (*Outline, error)
	Survey(text string, wantTests bool) (*Survey, error)
}

// Span is a range of bytes in a file.
type Span struct{ Start, End int }

// In returns the text of the span.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Contains reports whether an offset is in the span.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset < s.End }

// ByStart sorts a span before those inside it.
func ByStart(a, b Span) int { return cmp.Or(a.Start-b.Start, b.End-a.End) }

// Outline is the parts of a file that can hold markers, and the tests that they can belong to.
type Outline struct {
	Text       string
	Comments   []Comment
	Decorators []Span
	Calls      []Call
	Scopes     []Scope
	// Marks are statements that decorate every test in their scope, as pytestmark does.
	Marks []Span
	// StrayTags holds the tags, and what was meant for tags, that no test of the file gets.
	StrayTags []Span
	// Title is the name that the file gives its tests as a whole, or "".
	Title string
	// namespaces are kept apart from Scopes, since they are no part of a test's ID. An outer one comes first.
	namespaces []Scope
	// textBlocks are the strings that may hold whole lines of what looks like code.
	textBlocks []Span
	// disabled holds the code under "#if 0".
	disabled []Span
	// Damaged is set when the parser met syntax errors that mending did not end, so that anything may be missing.
	Damaged bool
	// CodeCitesNothing is set if it is known that only the comments can hold a marker or an ID.
	CodeCitesNothing bool
	// Edited holds the stretches that mending overwrote, and Skipped the tokens among them, each in order.
	Edited, Skipped []Span
	// lineStarts is filled in on first use, and counted is how many bytes lineAt was asked to count.
	lineStarts []int
	counted    int
}

// Comment is a comment or, with Docstring set, text that speaks of the scope around it.
type Comment struct {
	Span
	Docstring bool
}

// Call is a call, macro, decorator, annotation or attribute with arguments.
type Call struct {
	Span
	Callee, Arguments Span
}

// ScopeKind says what a scope is to a test runner.
type ScopeKind int

// A helper is any function that is no test, and a suite any class or block.
const (
	Helper ScopeKind = iota
	Suite
	Test
)

// Scope is a function, or a class or block that groups functions.
type Scope struct {
	Span
	Kind ScopeKind
	Name string
	// At is where the name stands, and Body where the header ends.
	At, Body int
	// Titles are free text that may hold IDs.
	Titles []string
	// Tags holds its tags, and those that it inherits from something that is no scope.
	Tags []Tag
	// Aliases are the names that reports give a test, where the parser works those out.
	Aliases []string
	// Extends is set on a suite that adds to a type which is declared elsewhere.
	Extends bool
	// MaySkip is set on a test that can skip itself, where its runner would not tell.
	MaySkip bool
	// Lead is where the comments and decorators above the scope start.
	Lead int
	// Parent is the position of the enclosing scope, or -1.
	Parent int
}

// Tag is a label that may hold IDs.
type Tag struct {
	Span
	// IsName is set on an identifier, in which an ID has lost its punctuation.
	IsName bool
}

// AddTextBlock notes text that is data, whatever it looks like.
func (o *Outline) AddTextBlock(block Span) { o.textBlocks = append(o.textBlocks, block) }

// TextBlocks returns the strings that may hold whole lines of what looks like code.
func (o *Outline) TextBlocks() []Span { return o.textBlocks }

// LineAt returns the line, counted from 1, that holds an offset.
func (o *Outline) LineAt(offset int) int {
	// For the few markers of a small file, counting is quicker than a table.
	const mostCounted = 32 << 10
	o.counted += offset
	if o.counted < mostCounted && 0 <= offset && offset < len(o.Text) {
		return 1 + strings.Count(o.Text[:offset], "\n")
	}
	return o.lookUpLine(offset)
}

func (o *Outline) lookUpLine(offset int) int {
	if o.lineStarts == nil {
		o.lineStarts = make([]int, 1, strings.Count(o.Text, "\n")+2)
		for at := 0; at < len(o.Text); {
			at = LineEnd(o.Text, at) + 1
			o.lineStarts = append(o.lineStarts, at)
		}
	}
	return sort.SearchInts(o.lineStarts, offset+1)
}

// Position is a line, counted from 1, and a column in bytes, counted from 0.
type Position struct{ Line, Column int }

// PositionAt returns the position of an offset.
func (o *Outline) PositionAt(offset int) Position {
	line := o.lookUpLine(offset)
	return Position{line, offset - o.lineStarts[line-1]}
}

// Arrange sorts the outline, nests its scopes and finds their leads.
func (o *Outline) Arrange() {
	slices.SortFunc(o.Comments, func(a, b Comment) int { return ByStart(a.Span, b.Span) })
	slices.SortFunc(o.Calls, func(a, b Call) int { return ByStart(a.Span, b.Span) })
	slices.SortFunc(o.Scopes, func(a, b Scope) int { return ByStart(a.Span, b.Span) })
	slices.SortFunc(o.Decorators, ByStart)
	o.Decorators = outermost(o.Decorators)
	for i := range o.Scopes {
		s := &o.Scopes[i]
		s.Parent = i - 1
		floor := 0
		for s.Parent >= 0 && !o.Scopes[s.Parent].Contains(s.Start) {
			floor = max(floor, o.Scopes[s.Parent].End)
			s.Parent = o.Scopes[s.Parent].Parent
		}
		s.Lead = o.LeadOf(s.Start, floor)
	}
}

func outermost(sorted []Span) []Span {
	var kept []Span
	for _, s := range sorted {
		if len(kept) == 0 || s.Start >= kept[len(kept)-1].End {
			kept = append(kept, s)
		}
	}
	return kept
}

// LeadOf walks back from a scope over its decorators, comments and skipped tokens, no further
// than floor. One blank line may part a comment from the scope, except at the
// top of the file, where the comment speaks of the whole file.
func (o *Outline) LeadOf(start, floor int) int {
	for skipped := false; ; {
		before := len(strings.TrimRight(o.Text[:start], " \t\n"))
		if d, found := o.DecoratorAt(before - 1); found && d.Start >= floor {
			start = d.Start
			continue
		}
		if token, found := spanAt(o.Skipped, before-1); found && token.Start >= floor {
			start = token.Start
			continue
		}
		i := o.CommentAt(before - 1)
		if i < 0 || o.Comments[i].Docstring || o.Comments[i].Start < floor {
			return start
		}
		if !o.OpensLine(o.Comments[i].Start) && !o.followsDecorator(i) {
			return start
		}
		blank := strings.Count(o.Text[before:start], "\n") - 1
		switch {
		case blank < 1:
		case blank > 1 || skipped || o.CommentAt(start) >= 0 || o.headsFile(i):
			return start
		default:
			skipped = true
		}
		start = o.Comments[i].Start
	}
}

func (o *Outline) followsDecorator(i int) bool {
	before := len(strings.TrimRight(o.Text[:o.Comments[i].Start], " \t"))
	_, found := o.DecoratorAt(before - 1)
	return found || (i > 0 && o.CommentAt(before-1) == i-1 && o.OpensLine(o.Comments[i-1].Start))
}

// headsFile reports whether only comments come before comment i.
func (o *Outline) headsFile(i int) bool {
	for ; i > 0; i-- {
		if strings.TrimSpace(o.Text[o.Comments[i-1].End:o.Comments[i].Start]) != "" {
			return false
		}
	}
	return strings.TrimSpace(o.Text[:o.Comments[0].Start]) == ""
}

// OpensLine reports whether only spaces come before an offset on its line.
func (o *Outline) OpensLine(offset int) bool {
	before := strings.TrimRight(o.Text[:offset], " \t")
	return before == "" || before[len(before)-1] == '\n'
}

// CommentAt returns the position of the comment that holds an offset, or -1.
func (o *Outline) CommentAt(offset int) int {
	i := sort.Search(len(o.Comments), func(i int) bool { return o.Comments[i].Start > offset }) - 1
	if i < 0 || !o.Comments[i].Contains(offset) {
		return -1
	}
	return i
}

// IsText reports whether an offset is in a comment or a text block.
func (o *Outline) IsText(offset int) bool { return o.CommentAt(offset) >= 0 || o.inTextBlock(offset) }

func (o *Outline) inTextBlock(offset int) bool {
	return slices.ContainsFunc(o.textBlocks, func(block Span) bool { return block.Contains(offset) })
}

// DecoratorAt returns the decorator that holds an offset.
func (o *Outline) DecoratorAt(offset int) (Span, bool) { return spanAt(o.Decorators, offset) }

// spanAt returns the one of some spans, which are sorted and apart, that holds an offset.
func spanAt(sorted []Span, offset int) (Span, bool) {
	i := sort.Search(len(sorted), func(i int) bool { return sorted[i].Start > offset }) - 1
	if i < 0 || !sorted[i].Contains(offset) {
		return Span{}, false
	}
	return sorted[i], true
}

// DecoratorsOf returns the text of the decorators above a scope and in its header.
func (o *Outline) DecoratorsOf(s *Scope) []string {
	var texts []string
	first := sort.Search(len(o.Decorators), func(i int) bool { return o.Decorators[i].Start >= s.Lead })
	for _, d := range o.Decorators[first:] {
		if d.Start >= s.At {
			break
		}
		texts = append(texts, d.In(o.Text))
	}
	return texts
}

// ScopeAt returns the position of the innermost scope that holds an offset, with its lead, or -1.
func (o *Outline) ScopeAt(offset int) int {
	i := sort.Search(len(o.Scopes), func(i int) bool { return o.Scopes[i].Lead > offset }) - 1
	for i >= 0 && offset >= o.Scopes[i].End {
		i = o.Scopes[i].Parent
	}
	return i
}

// InFunction reports whether a scope is defined inside a function, where no runner would find it.
func (o *Outline) InFunction(s *Scope) bool {
	for i := s.Parent; i >= 0; i = o.Scopes[i].Parent {
		if o.Scopes[i].Kind != Suite {
			return true
		}
	}
	return false
}

// QualifiedName joins the names of a scope and the suites around it.
func (o *Outline) QualifiedName(s *Scope) string {
	name := s.Name
	for i := s.Parent; i >= 0; i = o.Scopes[i].Parent {
		name = o.Scopes[i].Name + "::" + name
	}
	return name
}

// NamespaceAt joins the names of the namespaces around an offset with dots. It is "" if they are not known for sure.
func (o *Outline) NamespaceAt(offset int) string {
	var names []string
	for _, namespace := range o.namespaces {
		if namespace.Contains(offset) && !o.Damaged {
			names = append(names, namespace.Name)
		}
	}
	return strings.Join(names, ".")
}

// TestNames returns the name of each test, by its position in Scopes. It numbers those
// that repeat an earlier one's name, unless in this language they replace it.
func (o *Outline) TestNames(redefines bool) map[int]string {
	names := map[int]string{}
	uses := map[string]int{}
	for i := range o.Scopes {
		if o.Scopes[i].Kind != Test {
			continue
		}
		written := o.QualifiedName(&o.Scopes[i])
		name := written
		for uses[name] > 0 && !redefines {
			uses[written]++
			name = trace.NamesakeID(written, uses[written])
		}
		uses[name]++
		names[i] = name
	}
	return names
}
