//go:build cgo

package syntax

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	sitter "github.com/smacker/go-tree-sitter"
)

// The captures that a query may give a whole match. Others name its parts.
const (
	outlineCaptures = "comment docstring string class function namespace decorator call marks directive conditional"
	surveyCaptures  = "class function typedef variable typed field copied scope local label " +
		"use word typename method import export package literal block"
	partCaptures = "name body callee arguments type"
)

// Grammar is a Parser that runs two tree-sitter queries. The names of their captures say what each match is.
type Grammar struct {
	language *sitter.Language
	// Compiling a query takes longer than parsing many files, so it waits for first use.
	outlineQuery, surveyQuery func() *query
	findTests                 func(*Outline)
	// keywords is nil if errors are not mended.
	keywords *Keywords
}

type query struct {
	*sitter.Query
	captures []string
}

// NewGrammar takes the two queries, and a function that marks the tests among an outline's scopes, or adds them.
func NewGrammar(language *sitter.Language, outline, survey string, findTests func(*Outline)) *Grammar {
	return &Grammar{
		language:     language,
		outlineQuery: sync.OnceValue(func() *query { return compile(language, outline, outlineCaptures) }),
		surveyQuery:  sync.OnceValue(func() *query { return compile(language, survey, surveyCaptures) }),
		findTests:    findTests,
	}
}

// Mending has the grammar read past syntax that it does not know.
func (g *Grammar) Mending(keywords Keywords) *Grammar {
	g.keywords = &keywords
	return g
}

func compile(language *sitter.Language, text, known string) *query {
	compiled, err := sitter.NewQuery([]byte(text), language)
	if err != nil {
		panic(err)
	}
	q := &query{Query: compiled}
	for id := range compiled.CaptureCount() {
		name := compiled.CaptureNameForId(id)
		if !slices.Contains(strings.Fields(known+" "+partCaptures), name) {
			panic("a query has the unknown capture @" + name)
		}
		q.captures = append(q.captures, name)
	}
	return q
}

// match has one capture for the whole thing, and may have others for its parts.
type match struct {
	what                                        string
	node                                        *sitter.Node
	whole, name, body, callee, arguments, types Span
}

func (q *query) run(tree *sitter.Tree, take func(match)) {
	cursor := sitter.NewQueryCursor()
	defer cursor.Close()
	cursor.Exec(q.Query, tree.RootNode())
	for found, more := cursor.NextMatch(); more; found, more = cursor.NextMatch() {
		var m match
		for _, capture := range found.Captures {
			at := Span{Start: int(capture.Node.StartByte()), End: int(capture.Node.EndByte())}
			label := q.captures[capture.Index]
			switch label {
			case "name":
				m.name = at
			case "body":
				m.body = at
			case "callee":
				m.callee = at
			case "arguments":
				m.arguments = at
			case "type":
				m.types = at
			default:
				m.what = label
				m.node = capture.Node
				m.whole = at
			}
		}
		take(m)
	}
}

func (g *Grammar) parse(text string) (*sitter.Tree, error) {
	parser := sitter.NewParser()
	defer parser.Close()
	parser.SetLanguage(g.language)
	tree, err := parser.ParseCtx(context.Background(), nil, []byte(text))
	if err != nil {
		return nil, err
	}
	if err := checkDepth(tree); err != nil {
		tree.Close()
		return nil, err
	}
	return tree, nil
}

// parseMended parses a text that has errors once more, without the tokens that cause them.
func (g *Grammar) parseMended(text string) (*sitter.Tree, Mended, error) {
	text, err := Thinned(text)
	if err != nil {
		return nil, Mended{}, err
	}
	tree, err := g.parse(text)
	if err != nil || g.keywords == nil || !tree.RootNode().HasError() || isBulky(text) {
		return tree, Mended{}, err
	}
	mended := g.mend(tree, text)
	if len(mended.Edited) == 0 {
		return tree, mended, nil
	}
	tree.Close()
	tree, err = g.parse(mended.Text)
	return tree, mended, err
}

// Outline runs the first query.
func (g *Grammar) Outline(text string, wantTests bool) (*Outline, error) {
	tree, mended, err := g.parseMended(text)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	return g.outlineOf(tree, text, mended, wantTests), nil
}

// Survey runs both queries.
func (g *Grammar) Survey(text string, wantTests bool) (*Survey, error) {
	tree, mended, err := g.parseMended(text)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	s := &Survey{Outline: g.outlineOf(tree, text, mended, wantTests)}
	g.surveyQuery().run(tree, s.add)
	s.addSkipped(mended, g.surveyQuery().captures)
	return s, nil
}

func (g *Grammar) outlineOf(tree *sitter.Tree, text string, mended Mended, wantTests bool) *Outline {
	o := &Outline{Text: text, Damaged: tree.RootNode().HasError(), Edited: mended.Edited, Skipped: mended.Skipped}
	o.textBlocks = slices.Clone(mended.Literals)
	g.outlineQuery().run(tree, o.add)
	o.Comments = slices.DeleteFunc(o.Comments, func(found Comment) bool { return o.inTextBlock(found.Start) })
	o.commentOutDisabled()
	o.Arrange()
	if wantTests {
		g.findTests(o)
	}
	return o
}

// add takes one match of a language's outline query.
func (o *Outline) add(m match) {
	switch m.what {
	case "comment", "docstring":
		if !o.isMarkupText(m) {
			m.whole.End = m.whole.Start + len(strings.TrimRight(m.whole.In(o.Text), "\n"))
			o.Comments = append(o.Comments, Comment{Span: m.whole, Docstring: m.what == "docstring"})
		}
	case "directive":
		if at := unquotedIndex(m.whole.In(o.Text), "//"); at >= 0 {
			o.Comments = append(o.Comments, Comment{Span: Span{Start: m.whole.Start + at, End: m.whole.End}})
		}
	case "conditional":
		if m.name.In(o.Text) == "0" {
			o.disabled = append(o.disabled, Span{Start: m.whole.Start, End: cmp.Or(m.body.Start, m.whole.End)})
		}
	case "string":
		o.textBlocks = append(o.textBlocks, m.whole)
	case "class", "function":
		s := Scope{Span: m.whole, Name: m.name.In(o.Text), At: m.name.Start, Body: m.body.Start}
		if m.what == "class" {
			s.Kind = Suite
		}
		o.Scopes = append(o.Scopes, s)
	case "namespace":
		s := Scope{Span: m.whole, Name: m.name.In(o.Text)}
		if strings.HasPrefix(strings.TrimSpace(o.Text[m.name.End:]), ";") {
			s.End = len(o.Text)
		}
		o.namespaces = append(o.namespaces, s)
	case "decorator":
		o.Decorators = append(o.Decorators, m.whole)
	case "call":
		o.Calls = append(o.Calls, Call{Span: m.whole, Callee: m.callee, Arguments: m.arguments})
	case "marks":
		// Of assignments, only that to pytestmark marks a whole file.
		if m.name == (Span{}) || m.name.In(o.Text) == "pytestmark" {
			o.Marks = append(o.Marks, m.whole)
		}
	}
}

// isMarkupText finds "//" in the text of a JSX element, which the grammar takes for a comment.
func (o *Outline) isMarkupText(m match) bool {
	afterTag := strings.HasSuffix(strings.TrimRight(o.Text[:m.whole.Start], " \t\n"), ">")
	return afterTag && m.node.Parent() != nil && m.node.Parent().Type() == "jsx_element"
}

// commentOutDisabled makes one comment of each stretch of code under "#if 0", which is what its author means.
func (o *Outline) commentOutDisabled() {
	slices.SortFunc(o.disabled, ByStart)
	for _, off := range outermost(o.disabled) {
		o.Comments = slices.DeleteFunc(o.Comments, func(c Comment) bool { return off.Contains(c.Start) })
		o.Comments = append(o.Comments, Comment{Span: off})
		o.Calls = slices.DeleteFunc(o.Calls, func(c Call) bool { return off.Contains(c.Start) })
	}
}
