// Package feature outlines a Gherkin file. Cucumber's own matcher says what each line is. Its parser is not used,
// since that gives nothing of a file with one error, and refuses some steps that behave takes.
package feature

import (
	"cmp"
	"sort"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// reader holds what is open at the line in hand.
type reader struct {
	*syntax.Outline
	lines *classifier
	// pending holds the lines of tags that wait for their keyword, and inherited those of the feature and its title.
	pending, inherited []syntax.Tag
	// rule and scenario are positions in Scopes, or -1.
	rule, scenario int
	// describing is set from a keyword's line up to its first step or row.
	describing bool
	// docString is where the open one starts, or -1.
	docString int
	// examples holds the tables of each scenario, and table is the one that takes rows, or nil.
	examples map[int][]*table
	table    *table
}

// Read makes a test of each scenario, and a suite of each rule. A description counts as a docstring.
func Read(text string) (*syntax.Outline, error) {
	r := &reader{
		Outline: &syntax.Outline{Text: text}, lines: newClassifier(), examples: map[int][]*table{},
		rule: -1, scenario: -1, docString: -1,
	}
	for at := 0; at < len(text); at = syntax.LineEnd(text, at) + 1 {
		r.readLine(r.lines.classify(text, at, r.docString >= 0))
	}
	r.Damaged = r.Damaged || r.docString >= 0
	r.dropPending()
	r.closeScenario(0)
	r.Arrange()
	if err := r.inherit(); err != nil {
		return nil, err
	}
	return r.Outline, r.nameCases()
}

func (r *reader) readLine(l line) {
	switch l.kind {
	case blank:
	case comment:
		r.Comments = append(r.Comments, syntax.Comment{Span: l.Span})
	case tags:
		r.readTags(l)
	case featureLine:
		r.Title = l.name
		r.inherited = append(r.takePending(), syntax.Tag{Span: l.nameAt})
		r.describing = true
	case ruleLine:
		r.closeScenario(l.indent)
		r.rule = r.open(l, syntax.Suite)
	case scenarioLine:
		r.openScenario(l, syntax.Test)
	case backgroundLine:
		r.dropPending()
		r.closeScenario(l.indent)
		r.describing = true
	case examplesLine:
		r.openExamples(l)
	case step, row, docStringSign, docStringText:
		r.readBody(l)
	case other:
		r.readOther(l)
	}
}

// readTags knows that a comment may follow the tags, and no other line.
func (r *reader) readTags(l line) {
	text := l.In(r.Text)
	if sign := tagComment().FindStringIndex(text); sign != nil {
		r.Comments = append(r.Comments, syntax.Comment{Span: syntax.Span{Start: l.Start + sign[1] - 1, End: l.End}})
		l.End = l.Start + sign[0]
	}
	r.Decorators = append(r.Decorators, l.Span)
	r.pending = append(r.pending, syntax.Tag{Span: l.Span})
}

func (r *reader) takePending() []syntax.Tag {
	taken := r.pending
	r.pending = nil
	return taken
}

// dropPending deals with tags above something that can have none, for which Cucumber refuses the file.
func (r *reader) dropPending() {
	r.Damaged = r.Damaged || len(r.pending) > 0
	r.addStrays(r.takePending())
}

func (r *reader) addStrays(tags []syntax.Tag) {
	for _, tag := range tags {
		r.StrayTags = append(r.StrayTags, tag.Span)
	}
}

func (r *reader) open(l line, kind syntax.ScopeKind) int {
	r.Scopes = append(r.Scopes, syntax.Scope{
		Span: l.Span, Kind: kind, Name: cmp.Or(l.name, l.keyword), At: l.Start, Body: l.End,
		Titles: []string{l.name}, Tags: r.takePending(),
	})
	r.describing = true
	return len(r.Scopes) - 1
}

func (r *reader) openScenario(l line, kind syntax.ScopeKind) {
	// Every runner refuses a scenario that is in no feature.
	r.Damaged = r.Damaged || r.inherited == nil
	r.closeScenario(l.indent)
	r.scenario = r.open(l, kind)
	r.extend(l.End)
}

// closeScenario gives a scenario the comments below it that are indented deeper than it, and than what follows.
func (r *reader) closeScenario(nextIndent int) {
	if r.scenario >= 0 {
		s := &r.Scopes[r.scenario]
		indent := max(nextIndent, r.PositionAt(s.Start).Column)
		first := sort.Search(len(r.Comments), func(i int) bool { return r.Comments[i].Start >= s.End })
		for _, c := range r.Comments[first:] {
			if strings.TrimSpace(r.Text[s.End:c.Start]) != "" || r.PositionAt(c.Start).Column <= indent {
				break
			}
			r.extend(c.End)
		}
	}
	r.scenario = -1
	r.table = nil
}

// extend has the open scenario and rule reach up to an offset.
func (r *reader) extend(end int) {
	for _, i := range []int{r.rule, r.scenario} {
		if i >= 0 {
			r.Scopes[i].End = end
		}
	}
}

// openExamples gives the tags and the title of some examples to their outline, whose rows are one test.
func (r *reader) openExamples(l line) {
	r.pending = append(r.pending, syntax.Tag{Span: l.nameAt})
	if r.scenario < 0 {
		r.dropPending()
		return
	}
	s := &r.Scopes[r.scenario]
	s.Tags = append(s.Tags, r.takePending()...)
	r.table = &table{name: l.name}
	r.examples[r.scenario] = append(r.examples[r.scenario], r.table)
	r.describing = true
	r.extend(l.End)
}

func (r *reader) readBody(l line) {
	r.dropPending()
	r.describing = false
	r.extend(l.End)
	switch {
	case l.kind == row && r.table != nil:
		r.table.rows = append(r.table.rows, l.cells)
	case l.kind == docStringSign && r.docString < 0:
		r.docString = l.Start - l.indent
	case l.kind == docStringSign:
		r.AddTextBlock(syntax.Span{Start: r.docString, End: l.End})
		r.docString = -1
	}
}

// readOther takes a line that starts with no keyword: a description, or a slip.
func (r *reader) readOther(l line) {
	if keyword, name, isSlip := r.lines.mistypedScenario(l.In(r.Text)); isSlip {
		l.keyword = keyword
		r.dropPending()
		r.openScenario(l, syntax.Helper)
		r.Scopes[r.scenario].Titles = []string{name}
		return
	}
	r.dropPending()
	r.extend(l.End)
	last := len(r.Comments) - 1
	switch {
	case !r.describing || unsignedTags().MatchString(l.In(r.Text)):
		r.Damaged = r.Damaged || !r.describing
		r.StrayTags = append(r.StrayTags, l.Span)
	case last >= 0 && r.Comments[last].Docstring && strings.TrimSpace(r.Text[r.Comments[last].End:l.Start]) == "":
		r.Comments[last].End = l.End
	default:
		r.Comments = append(r.Comments, syntax.Comment{Span: l.Span, Docstring: true})
	}
}

// inherit gives each scenario the tags of its rule and of the feature. Tags that no scenario gets are strays.
func (r *reader) inherit() error {
	count := 0
	isInherited := map[int]bool{}
	for i := range r.Scopes {
		s := &r.Scopes[i]
		if s.Kind != syntax.Test {
			continue
		}
		s.Tags = append(s.Tags, r.inherited...)
		isInherited[-1] = true
		if s.Parent >= 0 {
			s.Tags = append(s.Tags, r.Scopes[s.Parent].Tags...)
			isInherited[s.Parent] = true
		}
		count += len(s.Tags)
		if err := limit.Tags(count); err != nil {
			return err
		}
	}
	for i := range r.Scopes {
		s := &r.Scopes[i]
		if s.Kind == syntax.Test {
			continue
		}
		if !isInherited[i] {
			r.addStrays(s.Tags)
		}
		s.Tags = nil
	}
	if !isInherited[-1] {
		r.addStrays(r.inherited)
	}
	return nil
}
