package code

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// This file gives each of StrictDoc's markers to what its scope names.

const (
	scopeFile  = "file"
	scopeClass = "class"
	rangeStart = "range_start"
	rangeEnd   = "range_end"
)

// relation is one of StrictDoc's markers, with the comment that it stands in.
type relation struct {
	marker.Relation
	comment commentRun
	// lastLine is where the range that it starts is closed, or 0.
	lastLine int
}

// attachRelations runs once all comments are read, since a range ends in a later one.
func (f *file) attachRelations() {
	pairRanges(f.relations)
	skippedTo := 0
	for _, r := range f.relations {
		switch {
		case r.Line <= skippedTo:
		case !r.Skips:
			f.attachRelation(r)
		case r.Scope == scopeFile, r.Scope == rangeStart && r.lastLine == 0:
			return
		default:
			skippedTo = r.lastLine
		}
	}
}

// pairRanges closes each range at the first free end that has the same IDs.
func pairRanges(relations []relation) {
	open := map[string][]int{}
	for i, r := range relations {
		key := strings.Join(slices.Sorted(slices.Values(r.IDs)), ",")
		starts := open[key]
		switch {
		case r.Scope == rangeStart:
			open[key] = append(starts, i)
		case r.Scope == rangeEnd && len(starts) > 0:
			relations[starts[len(starts)-1]].lastLine = r.Line
			open[key] = starts[:len(starts)-1]
		}
	}
}

func (f *file) attachRelation(r relation) {
	f.own.Faults = append(f.own.Faults, r.Faults...)
	if f.refuseOverDeadTest(r) {
		return
	}
	owners := f.namedOwners(r)
	if len(owners) == 0 && !f.refuseComment(r.comment, r.Markers) {
		owners = append(owners, r.comment.owner)
	}
	for _, owner := range owners {
		owner.Citations = append(owner.Citations, r.Citations...)
	}
}

// refuseOverDeadTest refuses a range that holds a dead test, since the others must not pass for it.
func (f *file) refuseOverDeadTest(r relation) bool {
	if r.lastLine == 0 {
		return false
	}
	for _, s := range f.lookalikes() {
		line := f.LineAt(s.At)
		if r.Line <= line && line <= r.lastLine && f.isMeantAsTest(&s) {
			f.refuse(r.Markers, onDead(&s), deadFix)
			return true
		}
	}
	return false
}

// namedOwners returns what a marker's scope names, or nothing if it attaches as any other marker does.
func (f *file) namedOwners(r relation) []*extract.Markers {
	switch r.Scope {
	case scopeFile:
		return []*extract.Markers{&f.own}
	case scopeClass:
		return f.suiteAround(r.comment.parts[0].Start)
	case rangeStart:
		return f.testsInRange(r)
	}
	return nil
}

// suiteAround returns the suite in whose body an offset stands, outside its functions.
func (f *file) suiteAround(offset int) []*extract.Markers {
	i := f.ScopeAt(offset)
	if i >= 0 && f.Scopes[i].Kind != syntax.Suite && offset < f.Scopes[i].At {
		i = f.Scopes[i].Parent
	}
	if i < 0 || f.Scopes[i].Kind != syntax.Suite {
		return nil
	}
	return []*extract.Markers{&f.ofScope[i]}
}

// testsInRange returns the tests that a range reaches into. One that starts in a component's own code has none.
func (f *file) testsInRange(r relation) []*extract.Markers {
	if f.inComponents && r.comment.owner == &f.own {
		return nil
	}
	var tests []*extract.Markers
	for i := range f.Scopes {
		s := &f.Scopes[i]
		if s.Kind != syntax.Test || f.LineAt(s.At) > r.lastLine {
			continue
		}
		if f.LineAt(s.End-1) >= r.Line && !f.swallowsTests(s) {
			tests = append(tests, &f.ofScope[i])
		}
	}
	return tests
}

// bareRelation matches a marker after nothing but signs, or in Rust's doc attribute. It captures the two.
var bareRelation = lazy.Regexp(`^(?:(#!?\[doc\s*=\s*r?#*")|[^\pL"'\x60]*?)\s*(@relation[({].*)`)

// uncommentedRelation returns the first target of a marker that stands outside comments and strings, or "".
func (f *file) uncommentedRelation(line syntax.Span) string {
	if !f.inTests && !f.inComponents {
		return ""
	}
	match := bareRelation().FindStringSubmatch(strings.TrimSpace(line.In(f.Text)))
	if match == nil || (match[1] == "" && f.inString(line.Start)) {
		return ""
	}
	for _, cited := range f.vocabulary.Comment([]marker.Line{{Text: match[2]}}).Citations {
		return cited.String()
	}
	return ""
}
