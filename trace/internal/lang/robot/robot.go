// Package robot outlines a suite of Robot Framework, whose headers and settings are in English.
package robot

import (
	"slices"
	"sort"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/words"
)

type section int

const (
	// ignored is all before the first header, and the sections of comments and of variables.
	ignored section = iota
	settings
	tests
	keywords
	unknown
)

// reader holds what is open at the statement in hand.
type reader struct {
	*syntax.Outline
	section section
	// open is the position in Scopes of the test or keyword, or -1.
	open int
	tags tagSettings
	// comments holds those that start with "#".
	comments []syntax.Span
}

// Read makes a test of each test case and task, and a helper of each keyword. Documentation counts as a docstring.
func Read(text string) (*syntax.Outline, error) {
	statements, comments, plain := split(text)
	r := &reader{Outline: &syntax.Outline{Text: plain}, open: -1, comments: comments}
	r.tags.own = map[int][]syntax.Span{}
	for _, s := range statements {
		r.read(s)
	}
	r.close()
	r.addComments()
	return r.Outline, r.giveTags()
}

func (r *reader) read(s statement) {
	if first := s.cells[0].In(r.Text); !s.indented && first[0] == '*' {
		r.close()
		r.section = sectionOf(first)
		r.Damaged = r.Damaged || r.section == unknown
		return
	}
	switch r.section {
	case ignored:
	case settings:
		r.readSetting(s.cells)
	case tests:
		r.readBlock(s, syntax.Test)
	case keywords:
		r.readBlock(s, syntax.Helper)
	case unknown:
		r.StrayTags = append(r.StrayTags, s.cells...)
	}
}

func sectionOf(header string) section {
	switch strings.TrimSuffix(settingName(strings.Trim(header, "* ")), "s") {
	case "setting":
		return settings
	case "test case", "task":
		return tests
	case "keyword":
		return keywords
	case "variable", "comment":
		return ignored
	}
	return unknown
}

func settingName(written string) string {
	return strings.ToLower(strings.Join(strings.Fields(written), " "))
}

func (r *reader) readSetting(cells []syntax.Span) {
	values := cells[1:]
	switch name := settingName(cells[0].In(r.Text)); {
	case name == "test tags" || name == "task tags" || name == "force tags":
		r.setOnce(&r.tags.forced, values)
	case name == "default tags":
		r.setOnce(&r.tags.defaults, values)
	case name == "documentation":
		r.addDocumentation(values)
	case name == "name" && len(values) > 0:
		r.Title = values[0].In(r.Text)
	case isMeantAsTags(name):
		r.StrayTags = append(r.StrayTags, cells...)
	}
}

// setOnce follows Robot Framework, which takes only the first of a setting that is repeated.
func (r *reader) setOnce(setting *[]syntax.Span, values []syntax.Span) {
	if *setting != nil {
		r.StrayTags = append(r.StrayTags, values...)
		return
	}
	*setting = values
}

// isMeantAsTags reports whether some word of a setting is "tags", or a slip for it.
func isMeantAsTags(name string) bool {
	bare := strings.NewReplacer("[", " ", "]", " ").Replace(name)
	return slices.ContainsFunc(strings.Fields(bare), func(word string) bool {
		return strings.Contains(word, "tag") || words.IsTypo(word, "tags")
	})
}

// readBlock takes a statement among tests or keywords. One that is not indented starts with the name of the next.
func (r *reader) readBlock(s statement, kind syntax.ScopeKind) {
	cells := s.cells
	if !s.indented {
		r.close()
		r.openBlock(cells[0], kind)
		cells = cells[1:]
	}
	switch {
	case len(cells) == 0:
	case r.open < 0:
		r.StrayTags = append(r.StrayTags, cells...)
	default:
		r.Scopes[r.open].End = cells[len(cells)-1].End
		r.readStep(cells)
	}
}

func (r *reader) openBlock(name syntax.Span, kind syntax.ScopeKind) {
	s := syntax.Scope{Span: name, Kind: kind, Name: name.In(r.Text), At: name.Start, Body: name.End}
	if kind == syntax.Test {
		s.Titles = []string{s.Name}
	}
	r.open = len(r.Scopes)
	r.Scopes = append(r.Scopes, s)
}

func (r *reader) readStep(cells []syntax.Span) {
	first := cells[0].In(r.Text)
	if first[0] != '[' {
		r.AddTextBlock(syntax.Span{Start: r.lineStart(cells[0].Start), End: cells[len(cells)-1].End})
		return
	}
	switch name := settingName(strings.TrimSuffix(first[1:], "]")); {
	case name == "documentation":
		r.addDocumentation(cells[1:])
	case name == "tags" && r.section == tests:
		own := r.tags.own[r.open]
		r.setOnce(&own, cells[1:])
		r.tags.own[r.open] = own
	case isMeantAsTags(name):
		r.StrayTags = append(r.StrayTags, cells...)
	}
}

func (r *reader) lineStart(offset int) int { return offset - r.PositionAt(offset).Column }

func (r *reader) addDocumentation(cells []syntax.Span) {
	if len(cells) > 0 {
		text := syntax.Span{Start: cells[0].Start, End: cells[len(cells)-1].End}
		r.Comments = append(r.Comments, syntax.Comment{Span: text, Docstring: true})
	}
}

// close gives a test or a keyword the comment on its last line, and the indented ones below that.
func (r *reader) close() {
	if r.open < 0 {
		return
	}
	s := &r.Scopes[r.open]
	first := sort.Search(len(r.comments), func(i int) bool { return r.comments[i].Start >= s.End })
	for _, c := range r.comments[first:] {
		if strings.TrimSpace(r.Text[s.End:c.Start]) != "" || c.Start <= r.lineStart(c.Start)+r.indentOf(s) {
			break
		}
		s.End = c.End
	}
	r.open = -1
}

// indentOf is 0 unless the cells are parted by pipes.
func (r *reader) indentOf(s *syntax.Scope) int { return r.PositionAt(s.Start).Column }

// addComments leaves out those between the lines of some documentation, which are read with it.
func (r *reader) addComments() {
	var apart []syntax.Comment
	for _, c := range r.comments {
		if r.CommentAt(c.Start) < 0 {
			apart = append(apart, syntax.Comment{Span: c})
		}
	}
	r.Comments = append(r.Comments, apart...)
}
