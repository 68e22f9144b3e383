package limit

import (
	"bytes"
	"fmt"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Markdown parses CommonMark with tables, and stops before goldmark would take quadratic time.
// Its checks run inside the parser, so what stands in a block of code counts for nothing. It is safe for concurrent use.
type Markdown struct{ parser parser.Parser }

// spendingKey finds the spending of one parse in its context.
var spendingKey = parser.NewContextKey()

// NewMarkdown leaves out strikethrough, which would eat the tildes of req~name~1.
func NewMarkdown() Markdown {
	const first = 0
	return Markdown{parser: parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)),
		parser.WithBlockParsers(util.Prioritized(depthGuard{}, first)),
		parser.WithParagraphTransformers(util.Prioritized(paragraphGuard{}, first)),
		parser.WithInlineParsers(util.Prioritized(markupGuard{}, first)),
	)}
}

// Parse returns a document's tree, or an *Error.
func (m Markdown) Parse(source []byte) (document ast.Node, err error) {
	if err := checkLengths(source); err != nil {
		return nil, err
	}
	// goldmark has no way to stop a parse, so a guard panics.
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error:
			err = cause
		default:
			panic(cause)
		}
	}()
	context := parser.NewContext()
	context.Set(spendingKey, &spending{source: source})
	return m.parser.Parse(text.NewReader(source), parser.WithContext(context)), nil
}

func checkLengths(source []byte) error {
	if err := Parsed.Check(int64(len(source))); err != nil || len(source) <= Lines {
		return err
	}
	number := 0
	for line := range bytes.Lines(source) {
		switch number++; {
		case Size(len(bytes.TrimSuffix(line, []byte("\n")))) > Line:
			return &Error{number, fmt.Sprintf("it has a line longer than %s", Line), "break the line, or move its data to a file"}
		case number > Lines:
			return &Error{Cause: fmt.Sprintf("it has more than %d lines", Lines), Remedy: "split it"}
		}
	}
	return nil
}

// spending is what one parse has used of the limits.
type spending struct {
	source              []byte
	cells, steps, signs int
	markupCounted       bool
}

func spendingIn(context parser.Context) *spending { return context.Get(spendingKey).(*spending) }

func (s *spending) lineAt(offset int) int { return 1 + bytes.Count(s.source[:offset], []byte("\n")) }

func (s *spending) addSteps(steps, offset int) {
	if s.steps += steps; s.steps > MarkupSteps {
		panic(&Error{s.lineAt(offset), "it has too much markup in one paragraph", "split the paragraph with blank lines, or put it in a block of code"})
	}
}

func (s *spending) addSigns(signs, offset int) {
	s.signs += signs
	if s.signs > Signs {
		cause := fmt.Sprintf("it has more than %d quotes, list entries and signs of markup", Signs)
		panic(&Error{s.lineAt(offset), cause, "split it"})
	}
}

// depthGuard is asked first wherever a quote or a list may open, and opens nothing.
type depthGuard struct{ parser.BlockParser }

func (depthGuard) Trigger() []byte             { return []byte(">-+*0123456789") }
func (depthGuard) CanInterruptParagraph() bool { return true }
func (depthGuard) CanAcceptIndentedLine() bool { return false }

func (depthGuard) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, at := reader.PeekLine()
	if parent.Kind() == ast.KindList || bytes.HasPrefix(util.TrimLeftSpace(line), []byte(">")) {
		spendingIn(context).addSigns(1, at.Start)
	}
	depth := 0
	for ; parent != nil; parent = parent.Parent() {
		if kind := parent.Kind(); kind == ast.KindBlockquote || kind == ast.KindListItem {
			depth++
		}
	}
	if depth >= Blocks {
		panic(TooDeep(spendingIn(context).lineAt(at.Start), Blocks))
	}
	return nil, parser.NoChildren
}

// paragraphGuard sees a paragraph before link definitions and a table are cut from it.
type paragraphGuard struct{}

func (paragraphGuard) Transform(paragraph *ast.Paragraph, _ text.Reader, context parser.Context) {
	s, lines := spendingIn(context), paragraph.Lines()
	for i := range lines.Len() {
		at := lines.At(i)
		line := bytes.TrimLeft(s.source[at.Start:at.Stop], " \t")
		if bytes.HasPrefix(line, []byte("[")) && bytes.Contains(line, []byte("]:")) {
			s.addSteps(lines.Len()-i, at.Start)
		}
		// Every row is padded to the width of the line of dashes.
		if i > 0 && len(bytes.TrimLeft(line, "|-: \t\n")) == 0 && bytes.IndexByte(line, '-') >= 0 {
			columns := 1 + bytes.Count(bytes.Trim(line, "| \t\n"), []byte("|"))
			if s.cells += columns * (lines.Len() - i); s.cells > TableCells {
				panic(&Error{s.lineAt(at.Start), fmt.Sprintf("its tables have more than %d cells", TableCells), "split it"})
			}
			return
		}
	}
}

// markupGuard counts the steps of the whole document at its first sign, when the blocks are known and no search has begun.
type markupGuard struct{}

func (markupGuard) Trigger() []byte { return []byte("![]*_`<") }

func (markupGuard) Parse(parent ast.Node, _ text.Reader, context parser.Context) ast.Node {
	if s := spendingIn(context); !s.markupCounted {
		s.markupCounted = true
		s.countMarkup(parent.OwnerDocument())
	}
	return nil
}

// countMarkup charges each run of a sign with the signs before it in its block, which an emphasis searches,
// and with the rest of its line, which a link or a tag does.
func (s *spending) countMarkup(block ast.Node) {
	if block.Type() == ast.TypeInline || block.IsRaw() {
		return
	}
	signs := 0
	for i := range block.Lines().Len() {
		at, steps := block.Lines().At(i), 0
		line := s.source[at.Start:at.Stop]
		for j, c := range line {
			isRun := c == '*' || c == '_' || c == '`'
			if c == '[' || c == ']' || c == '<' || (isRun && (j == 0 || line[j-1] != c)) {
				steps += signs + len(line) - j
				signs++
			}
		}
		s.addSteps(steps, at.Start)
	}
	if signs > 0 {
		s.addSigns(signs, block.Lines().At(0).Start)
	}
	for child := block.FirstChild(); child != nil; child = child.NextSibling() {
		s.countMarkup(child)
	}
}
