// Package prose turns scanned Markdown into HTML that is safe to put in a page.
package prose

import (
	"bytes"
	"html"
	"html/template"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Resolver gives the addresses that a text may refer to. "" means that there is none.
type Resolver interface {
	// ID is asked about each word that is not all lower-case letters.
	ID(word string) string
	// Link and Image are asked about destinations that have no scheme and no host.
	Link(destination string) string
	Image(destination string) string
}

// Text is Markdown, and how to set it.
type Text struct {
	Source string
	// Resolver may be nil, so that nothing is linked but other sites.
	Resolver Resolver
	// References are link definitions from elsewhere in the document.
	References []parser.Reference
	// Footnotes are those of the whole document. The ones that Source uses are shown after it.
	Footnotes Footnotes
	// Scope keeps the anchors of footnotes apart where a page has several texts.
	Scope string
	// Marks is sorted by line.
	Marks []Mark
	// Whole is set for a document: its headings keep their levels and get anchors.
	// Otherwise they are set below those of the page.
	Whole bool
	// Limit is the most bytes of HTML, less images. Beyond it, the start of Source is shown as written.
	Limit int
}

// Mark is HTML to set beside a line of the source, counted from 1.
type Mark struct {
	Line int
	HTML template.HTML
}

// Heading is a heading of a whole document or, at level 0, an anchor that its HTML names.
type Heading struct {
	Level        int
	Text, Anchor string
}

// Converter is safe for concurrent use.
type Converter struct {
	markdown goldmark.Markdown
	// linking also finds bare addresses, which costs time at every space.
	linking parser.Parser
	// values knows only tags, links and images, so that a value such as "< 2*a*b" keeps its signs.
	values  parser.Parser
	outputs *sync.Pool
}

// output is a buffer that goldmark takes as it is, where it would wrap any other writer in a new one for each text.
type output struct{ bytes.Buffer }

func (o *output) Buffered() int { return o.Len() }
func (*output) Flush() error    { return nil }

// NewConverter returns a converter for CommonMark with tables, struck text, footnotes, task lists and bare addresses.
func NewConverter() *Converter {
	values := parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewLinkParser(), 0), util.Prioritized(parser.NewAutoLinkParser(), 1),
			util.Prioritized(parser.NewRawHTMLParser(), 2), util.Prioritized(extension.NewLinkifyParser(), 3),
		),
	)
	outputs := &sync.Pool{New: func() any { return new(output) }}
	return &Converter{newMarkdown(), newMarkdown(extension.Linkify).Parser(), values, outputs}
}

func newMarkdown(more ...goldmark.Extender) goldmark.Markdown {
	tables := extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignStyle))
	return goldmark.New(
		goldmark.WithExtensions(append(more, tables)...),
		goldmark.WithParserOptions(
			parser.WithBlockParsers(util.Prioritized(footnoteInPlace{extension.NewFootnoteBlockParser()}, 999)),
			parser.WithInlineParsers(
				util.Prioritized(taskBox{extension.NewTaskCheckBoxParser()}, 0),
				util.Prioritized(footnoteSignParser{}, 101),
				util.Prioritized(doubleTilde{extension.NewStrikethroughParser()}, 500),
			),
		),
		goldmark.WithRendererOptions(
			renderer.WithNodeRenderers(util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500)),
		),
	)
}

func (c *Converter) parserFor(source string) parser.Parser {
	if strings.Contains(source, "://") || strings.Contains(source, "www.") || strings.Contains(source, "@") {
		return c.linking
	}
	return c.markdown.Parser()
}

// HTML is the one function through which Markdown becomes trusted HTML. Raw HTML stays text
// unless it is of a safe subset, links lead only to the web, to mail or to where the resolver
// says, and no image is loaded but those that the resolver gives.
func (c *Converter) HTML(t Text) (template.HTML, []Heading) {
	markup, isPlain := plainParagraph(t)
	if isPlain {
		return markup, nil
	}
	t.Source = t.Footnotes.appendedTo(t.Source)
	return c.set(t, c.parserFor(t.Source))
}

func (c *Converter) set(t Text, reader parser.Parser) (template.HTML, []Heading) {
	source := []byte(t.Source)
	if isTangled(t.Source) {
		return asWritten(t, nil), nil
	}
	context := parser.NewContext()
	for _, reference := range t.References {
		context.AddReference(reference)
	}
	document := reader.Parse(text.NewReader(source), parser.WithContext(context))
	var headings []Heading
	if t.Whole {
		headings = anchorHeadings(document, source)
	} else {
		lowerHeadings(document)
	}
	r := &rewriter{
		source: source, written: t.Source, resolver: t.Resolver, scope: t.Scope,
		marks: placeMarks(document, source, t.Marks), footnotes: map[string]*east.Footnote{}, unplaced: map[string]bool{},
	}
	for _, heading := range headings {
		r.unplaced[heading.Anchor] = heading.Level == 0
	}
	r.noteFootnotes(document)
	r.children(document, false)
	out := c.outputs.Get().(*output)
	defer c.outputs.Put(out)
	out.Reset()
	err := c.markdown.Renderer().Render(out, source, document)
	if err != nil || out.Len()-r.imageBytes > t.Limit {
		return asWritten(t, headings), headings
	}
	if !r.needsBalance {
		return template.HTML(out.String()), headings
	}
	markup, isBalanced := balanced(out.String())
	if !isBalanced || len(markup)-r.imageBytes > t.Limit {
		return asWritten(t, headings), headings
	}
	return template.HTML(markup), headings
}

var valueMarkup = regexp.MustCompile(`<[a-zA-Z][^<>]*>|\]\(|https?://`)

// Value sets the value of a field. It is plain text unless it holds a tag, a link, an image or an address.
func (c *Converter) Value(t Text) template.HTML {
	if !strings.ContainsAny(t.Source, "<]:") || !valueMarkup.MatchString(t.Source) {
		return plainValue(t.Source, t.Resolver)
	}
	t.Source = strings.Join(strings.Fields(t.Source), " ")
	markup, _ := c.set(t, c.values)
	return markup
}

// Outline returns the headings that HTML gives a whole document, and its link definitions.
func (c *Converter) Outline(source string) ([]Heading, []parser.Reference) {
	if isTangled(source) {
		return nil, nil
	}
	context := parser.NewContext()
	document := c.parserFor(source).Parse(text.NewReader([]byte(source)), parser.WithContext(context))
	return anchorHeadings(document, []byte(source)), context.References()
}

// isTangled reports whether a line has so many openers that parsing it would take quadratic time.
func isTangled(source string) bool {
	const most = 1000
	for line := range strings.Lines(source) {
		if len(line) > most && strings.Count(line, ">")+strings.Count(line, "- ")+strings.Count(line, "](") > most {
			return true
		}
	}
	return false
}

// asWritten keeps every mark and anchor, since other pages link to them.
func asWritten(t Text, headings []Heading) template.HTML {
	var out strings.Builder
	for _, mark := range t.Marks {
		out.WriteString(string(mark.HTML))
	}
	for _, heading := range headings {
		out.WriteString(`<span id="` + html.EscapeString(heading.Anchor) + `"></span>`)
	}
	const widestEscape = len("&#34;")
	shown := t.Source[:min(len(t.Source), max(t.Limit-out.Len(), 0)/widestEscape)]
	out.WriteString(`<p class="note">This text is too large or too tangled to set, so it is shown as written.</p>`)
	out.WriteString("<pre>" + html.EscapeString(strings.ToValidUTF8(shown, "")) + "</pre>")
	if len(shown) < len(t.Source) {
		out.WriteString(`<p class="note">It is cut here. The rest is in the file.</p>`)
	}
	return template.HTML(out.String())
}

// taskBox leaves a link such as [x](y) to be a link.
type taskBox struct{ parser.InlineParser }

func (p taskBox) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	if line, _ := block.PeekLine(); len(line) > len("[x]") && !util.IsSpace(line[len("[x]")]) {
		return nil
	}
	return p.InlineParser.Parse(parent, block, context)
}

// doubleTilde strikes text only between two tildes, so that IDs such as req~name~1 stay whole.
type doubleTilde struct{ parser.InlineParser }

func (p doubleTilde) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	if line, _ := block.PeekLine(); !bytes.HasPrefix(line, []byte("~~")) {
		return nil
	}
	return p.InlineParser.Parse(parent, block, context)
}
