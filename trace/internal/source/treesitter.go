//go:build cgo

package source

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

//go:embed queries/*.scm
var queries embed.FS

// grammar reads files with two tree-sitter queries: NAME.scm for an outline, and
// NAME.code.scm for a survey. The names of their captures say what each match is.
type grammar struct {
	language *sitter.Language
	// Compiling a query takes longer than parsing many files, so it waits for first use.
	outlineQuery, codeQuery func() *query
	// findTests marks the tests among an outline's scopes, or adds them.
	findTests func(*outline)
}

type query struct {
	*sitter.Query
	captures []string
}

func newGrammar(language *sitter.Language, name string, findTests func(*outline)) *grammar {
	return &grammar{
		language:     language,
		outlineQuery: sync.OnceValue(func() *query { return compile(language, name+".scm") }),
		codeQuery:    sync.OnceValue(func() *query { return compile(language, name+".code.scm") }),
		findTests:    findTests,
	}
}

func compile(language *sitter.Language, file string) *query {
	text, err := queries.ReadFile("queries/" + file)
	if err != nil {
		panic(err)
	}
	compiled, err := sitter.NewQuery(text, language)
	if err != nil {
		panic(fmt.Sprintf("%s: %v", file, err))
	}
	q := &query{Query: compiled}
	for id := range compiled.CaptureCount() {
		q.captures = append(q.captures, compiled.CaptureNameForId(id))
	}
	return q
}

// match has one capture for the whole thing, and may have others for its parts.
type match struct {
	what                                        string
	node                                        *sitter.Node
	whole, name, body, callee, arguments, types span
}

func (q *query) run(tree *sitter.Tree, take func(match)) {
	cursor := sitter.NewQueryCursor()
	defer cursor.Close()
	cursor.Exec(q.Query, tree.RootNode())
	for found, more := cursor.NextMatch(); more; found, more = cursor.NextMatch() {
		var m match
		for _, capture := range found.Captures {
			at := span{int(capture.Node.StartByte()), int(capture.Node.EndByte())}
			switch label := q.captures[capture.Index]; label {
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
				m.what, m.node, m.whole = label, capture.Node, at
			}
		}
		take(m)
	}
}

func (g *grammar) parse(text string) (*sitter.Tree, error) {
	if err := limit.Parsed.Check(int64(len(text))); err != nil {
		return nil, err
	}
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

func (g *grammar) outline(text string, wantTests bool) (*outline, error) {
	tree, err := g.parse(text)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	return g.outlineOf(tree, text, wantTests), nil
}

func (g *grammar) survey(text string, wantTests bool) (*survey, error) {
	tree, err := g.parse(text)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	s := &survey{outline: g.outlineOf(tree, text, wantTests)}
	g.codeQuery().run(tree, s.add)
	return s, nil
}

func (g *grammar) outlineOf(tree *sitter.Tree, text string, wantTests bool) *outline {
	o := &outline{text: text, damaged: tree.RootNode().HasError()}
	g.outlineQuery().run(tree, o.add)
	o.comments = slices.DeleteFunc(o.comments, func(found comment) bool { return o.inTextBlock(found.start) })
	o.commentOutDisabled()
	o.arrange()
	if wantTests {
		g.findTests(o)
	}
	return o
}

// add takes one match of a language's outline query.
func (o *outline) add(m match) {
	switch m.what {
	case "comment", "docstring":
		if !o.isMarkupText(m) {
			m.whole.end = m.whole.start + len(strings.TrimRight(m.whole.in(o.text), "\n"))
			o.comments = append(o.comments, comment{m.whole, m.what == "docstring"})
		}
	case "directive":
		if at := unquotedIndex(m.whole.in(o.text), "//"); at >= 0 {
			o.comments = append(o.comments, comment{span: span{m.whole.start + at, m.whole.end}})
		}
	case "conditional":
		if m.name.in(o.text) == "0" {
			o.disabled = append(o.disabled, span{m.whole.start, cmp.Or(m.body.start, m.whole.end)})
		}
	case "string":
		o.textBlocks = append(o.textBlocks, m.whole)
	case "class":
		o.scopes = append(o.scopes, scope{span: m.whole, kind: suite, name: m.name.in(o.text), at: m.name.start, body: m.body.start})
	case "function":
		o.scopes = append(o.scopes, scope{span: m.whole, kind: helper, name: m.name.in(o.text), at: m.name.start, body: m.body.start})
	case "decorator":
		o.decorators = append(o.decorators, m.whole)
	case "call":
		o.calls = append(o.calls, call{m.whole, m.callee, m.arguments})
	case "marks":
		if m.name.in(o.text) == "pytestmark" {
			o.marks = append(o.marks, m.whole)
		}
	}
}

// isMarkupText finds "//" in the text of a JSX element, which the grammar takes for a comment.
func (o *outline) isMarkupText(m match) bool {
	afterTag := strings.HasSuffix(strings.TrimRight(o.text[:m.whole.start], " \t\n"), ">")
	return afterTag && m.node.Parent() != nil && m.node.Parent().Type() == "jsx_element"
}
