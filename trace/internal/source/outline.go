package source

import (
	"cmp"
	"slices"
	"sort"
	"strings"
)

// span is a range of bytes in a file.
type span struct{ start, end int }

func (s span) in(text string) string { return text[s.start:s.end] }

func (s span) contains(offset int) bool { return s.start <= offset && offset < s.end }

func byStart(a, b span) int { return cmp.Or(a.start-b.start, b.end-a.end) }

// outline is the parts of a file that can hold markers, and the tests that they can belong to.
type outline struct {
	text       string
	comments   []comment
	decorators []span
	calls      []call
	scopes     []scope
	// marks are statements that decorate every test in their scope, as pytestmark does.
	marks []span
	// textBlocks are the strings that may hold whole lines of what looks like code.
	textBlocks []span
	// disabled holds the code under "#if 0".
	disabled []span
	damaged  bool
	// lineStarts is filled in on first use, and counted is how many bytes lineAt was asked to count.
	lineStarts []int
	counted    int
}

type comment struct {
	span
	docstring bool
}

// call is a call, macro, decorator, annotation or attribute with arguments.
type call struct {
	span
	callee, arguments span
}

type scopeKind int

const (
	helper scopeKind = iota
	suite
	test
)

// scope is a function, or a class or block that groups functions.
type scope struct {
	span
	kind scopeKind
	name string
	// at is where the name stands, and body where the header ends.
	at, body int
	// titles are free text that may hold IDs.
	titles []string
	// lead is where the comments and decorators above the scope start.
	lead int
	// parent is the position of the enclosing scope, or -1.
	parent int
}

// lineAt returns the line, counted from 1, that holds an offset.
func (o *outline) lineAt(offset int) int {
	// For the few markers of a small file, counting is quicker than a table.
	const mostCounted = 32 << 10
	if o.counted += offset; o.counted < mostCounted && 0 <= offset && offset < len(o.text) {
		return 1 + strings.Count(o.text[:offset], "\n")
	}
	return o.lookUpLine(offset)
}

func (o *outline) lookUpLine(offset int) int {
	if o.lineStarts == nil {
		o.lineStarts = make([]int, 1, strings.Count(o.text, "\n")+2)
		for at := 0; at < len(o.text); {
			at = lineEnd(o.text, at) + 1
			o.lineStarts = append(o.lineStarts, at)
		}
	}
	return sort.SearchInts(o.lineStarts, offset+1)
}

func (o *outline) placeAt(offset int) Place {
	line := o.lookUpLine(offset)
	return Place{line, offset - o.lineStarts[line-1]}
}

// arrange sorts the outline, nests its scopes and finds their leads.
func (o *outline) arrange() {
	slices.SortFunc(o.comments, func(a, b comment) int { return byStart(a.span, b.span) })
	slices.SortFunc(o.calls, func(a, b call) int { return byStart(a.span, b.span) })
	slices.SortFunc(o.scopes, func(a, b scope) int { return byStart(a.span, b.span) })
	slices.SortFunc(o.decorators, byStart)
	o.decorators = outermost(o.decorators)
	for i := range o.scopes {
		s := &o.scopes[i]
		s.parent = i - 1
		floor := 0
		for s.parent >= 0 && !o.scopes[s.parent].contains(s.start) {
			floor = max(floor, o.scopes[s.parent].end)
			s.parent = o.scopes[s.parent].parent
		}
		s.lead = o.leadOf(s.start, floor)
	}
}

func outermost(sorted []span) []span {
	var kept []span
	for _, s := range sorted {
		if len(kept) == 0 || s.start >= kept[len(kept)-1].end {
			kept = append(kept, s)
		}
	}
	return kept
}

// leadOf walks back from a scope over its decorators and comments, no further
// than floor. One blank line may part a comment from the scope, except at the
// top of the file, where the comment speaks of the whole file.
func (o *outline) leadOf(start, floor int) int {
	for skipped := false; ; {
		before := len(strings.TrimRight(o.text[:start], " \t\n"))
		if d, found := o.decoratorAt(before - 1); found && d.start >= floor {
			start = d.start
			continue
		}
		i := o.commentAt(before - 1)
		if i < 0 || o.comments[i].docstring || o.comments[i].start < floor || !o.opensLine(o.comments[i].start) && !o.followsDecorator(i) {
			return start
		}
		switch blank := strings.Count(o.text[before:start], "\n") - 1; {
		case blank < 1:
		case blank > 1 || skipped || o.commentAt(start) >= 0 || o.headsFile(i):
			return start
		default:
			skipped = true
		}
		start = o.comments[i].start
	}
}

func (o *outline) followsDecorator(i int) bool {
	before := len(strings.TrimRight(o.text[:o.comments[i].start], " \t"))
	_, found := o.decoratorAt(before - 1)
	return found || (i > 0 && o.commentAt(before-1) == i-1 && o.opensLine(o.comments[i-1].start))
}

// headsFile reports whether only comments come before comment i.
func (o *outline) headsFile(i int) bool {
	for ; i > 0; i-- {
		if strings.TrimSpace(o.text[o.comments[i-1].end:o.comments[i].start]) != "" {
			return false
		}
	}
	return strings.TrimSpace(o.text[:o.comments[0].start]) == ""
}

func (o *outline) opensLine(offset int) bool {
	before := strings.TrimRight(o.text[:offset], " \t")
	return before == "" || before[len(before)-1] == '\n'
}

// commentAt returns the position of the comment that holds an offset, or -1.
func (o *outline) commentAt(offset int) int {
	i := sort.Search(len(o.comments), func(i int) bool { return o.comments[i].start > offset }) - 1
	if i < 0 || !o.comments[i].contains(offset) {
		return -1
	}
	return i
}

// isText reports whether an offset is in a comment or a text block.
func (o *outline) isText(offset int) bool { return o.commentAt(offset) >= 0 || o.inTextBlock(offset) }

func (o *outline) inTextBlock(offset int) bool {
	return slices.ContainsFunc(o.textBlocks, func(block span) bool { return block.contains(offset) })
}

func (o *outline) decoratorAt(offset int) (span, bool) {
	i := sort.Search(len(o.decorators), func(i int) bool { return o.decorators[i].start > offset }) - 1
	if i < 0 || !o.decorators[i].contains(offset) {
		return span{}, false
	}
	return o.decorators[i], true
}

// decoratorsOf returns the text of the decorators above a scope and in its header.
func (o *outline) decoratorsOf(s *scope) []string {
	var texts []string
	first := sort.Search(len(o.decorators), func(i int) bool { return o.decorators[i].start >= s.lead })
	for _, d := range o.decorators[first:] {
		if d.start >= s.at {
			break
		}
		texts = append(texts, d.in(o.text))
	}
	return texts
}

// scopeAt returns the position of the innermost scope that holds an offset, with its lead, or -1.
func (o *outline) scopeAt(offset int) int {
	i := sort.Search(len(o.scopes), func(i int) bool { return o.scopes[i].lead > offset }) - 1
	for i >= 0 && offset >= o.scopes[i].end {
		i = o.scopes[i].parent
	}
	return i
}

// inFunction reports whether a scope is defined inside a function, where no runner would find it.
func (o *outline) inFunction(s *scope) bool {
	for i := s.parent; i >= 0; i = o.scopes[i].parent {
		if o.scopes[i].kind != suite {
			return true
		}
	}
	return false
}

// qualifiedName joins the names of a scope and the suites around it.
func (o *outline) qualifiedName(s *scope) string {
	name := s.name
	for i := s.parent; i >= 0; i = o.scopes[i].parent {
		name = o.scopes[i].name + "::" + name
	}
	return name
}
