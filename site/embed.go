package site

import (
	"encoding/base64"
	"html"
	"html/template"
	"path"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/parser"

	"github.com/tracemark/tracemark/site/internal/prose"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// Beyond these, a text is shown as written and a figure is named as not included.
const (
	embeddedTextBytes   = 16 << 20
	embeddedFigureBytes = 128 << 20
)

// embedder sets items for one file that needs no other. It is not safe for concurrent use.
type embedder struct {
	markdown *prose.Converter
	// originals may be nil, so that no figure is included.
	originals report.Originals
	// href gives the address of an ID that an item mentions, or "". It may be nil.
	href        func(from *trace.Item, word string) string
	definitions map[string]definitions
	// texts counts the texts that were set, and figureBytes the size of their figures.
	texts, figureBytes int
}

// definitions is what a document defines for all its items.
type definitions struct {
	references []parser.Reference
	footnotes  prose.Footnotes
}

// embedded is all that an item says. The template "embedded" shows it as a card.
type embedded struct {
	// Head is for the caller to fill in, and goes above the text.
	Head, Text template.HTML
	// Fields holds all those that Text does not show.
	Fields some[field]
}

func newEmbedder(originals report.Originals, href func(from *trace.Item, word string) string) *embedder {
	return &embedder{
		markdown: prose.NewConverter(), originals: originals, href: href, definitions: map[string]definitions{},
	}
}

// embed sets an item's text and fields, with its figures in them as data.
func (e *embedder) embed(it *trace.Item) embedded {
	source, fields := it.WithoutFieldLines()
	r := &embedResolver{embedder: e, item: it, asked: map[string]bool{}}
	var whole embedded
	whole.Text, _ = e.markdown.HTML(r.text(source))
	whole.Fields.Rows = each(fields, func(f trace.Field) field {
		return field{escaped(f.Name), e.markdown.Value(r.text(f.Value))}
	})
	// A figure may stand where neither shows it, as in a heading or in a cell that was read as plain text.
	for _, figure := range it.Figures {
		if !r.asked[path.Base(figure.Path)] && !r.asked[path.Base(figure.Written)] {
			image, _ := e.markdown.HTML(r.text(`<p><img src="` + html.EscapeString(figure.Written) + `"></p>`))
			whole.Text += image
		}
	}
	return whole
}

func (e *embedder) definitionsFor(it *trace.Item) definitions {
	found, isKnown := e.definitions[it.Path]
	if !isKnown && e.originals != nil {
		document := e.originals.Document(it)
		_, found.references = e.markdown.Outline(document)
		found.footnotes = prose.FootnotesIn(document)
		e.definitions[it.Path] = found
	}
	return found
}

// embedResolver finds what one item's text refers to.
type embedResolver struct {
	*embedder
	item *trace.Item
	// asked holds the file names of the figures that the item has shown.
	asked map[string]bool
}

func (r *embedResolver) text(source string) prose.Text {
	r.texts++
	text := prose.Text{Source: source, Resolver: r, Scope: strconv.Itoa(r.texts) + "-", Limit: embeddedTextBytes}
	if strings.Contains(source, "]") {
		defined := r.definitionsFor(r.item)
		text.References = defined.references
		text.Footnotes = defined.footnotes
	}
	return text
}

func (r *embedResolver) ID(word string) string {
	if r.href == nil {
		return ""
	}
	return r.href(r.item, word)
}

// Link leads nowhere, since the file has no other beside it.
func (*embedResolver) Link(string) string { return "" }

func (r *embedResolver) Image(destination string) string {
	r.asked[path.Base(destination)] = true
	if r.originals == nil {
		return ""
	}
	name, content := r.originals.Figure(r.item, destination)
	r.asked[path.Base(name)] = true
	return r.dataURL(name, content)
}

// dataURL returns "" for what is no image, or is past the limit.
func (e *embedder) dataURL(name string, content []byte) string {
	content = readImage(name, func(string) ([]byte, error) { return content, nil })
	if content == nil || e.figureBytes+len(content) > embeddedFigureBytes {
		return ""
	}
	e.figureBytes += len(content)
	return "data:image/" + imageSubtype(name) + ";base64," + base64.StdEncoding.EncodeToString(content)
}

// imageSubtype does not ask the system's table of types, which differs between machines.
func imageSubtype(name string) string {
	switch extension := strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")); extension {
	case "svg":
		return "svg+xml"
	case "jpg":
		return "jpeg"
	default:
		return extension
	}
}
