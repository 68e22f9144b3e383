package render

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/tracemark/tracemark/trace"
)

// xhtmlConverter turns Markdown into the part of XHTML that ReqIF allows.
type xhtmlConverter struct{ markdown goldmark.Markdown }

func newXHTMLConverter() xhtmlConverter {
	return xhtmlConverter{goldmark.New(
		goldmark.WithExtensions(extension.Table),
		goldmark.WithRendererOptions(html.WithXHTML(), renderer.WithNodeRenderers(util.Prioritized(strictXHTML{}, 0))),
	)}
}

// convert gives each of the figures its path from the root of its repository.
func (c xhtmlConverter) convert(markdown string, figures []trace.Figure) (string, error) {
	source := []byte(markdown)
	document := c.markdown.Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if image, isImage := node.(*ast.Image); isImage && entering {
			i := slices.IndexFunc(figures, func(f trace.Figure) bool { return f.Written == string(image.Destination) })
			if i >= 0 {
				image.Destination = []byte((&url.URL{Path: figures[i].Path}).EscapedPath())
			}
		}
		return ast.WalkContinue, nil
	})
	var markup strings.Builder
	err := c.markdown.Renderer().Render(&markup, source, document)
	return xmlSafe(strings.TrimSpace(markup.String())), err
}

// strictXHTML writes the nodes for which goldmark's own HTML may be invalid in ReqIF, or would drop text.
type strictXHTML struct{}

// tagsOf gives what goes before a node's children, and after them.
type tagsOf func(node ast.Node, source []byte) (start, end string)

func (strictXHTML) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	register := func(kind ast.NodeKind, tags tagsOf) {
		r.Register(kind, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			markup, end := tags(node, source)
			if !entering {
				markup = end
			}
			_, err := w.WriteString(markup)
			return ast.WalkContinue, err
		})
	}
	always := func(start, end string) tagsOf {
		return func(ast.Node, []byte) (string, string) { return start, end }
	}
	register(ast.KindImage, imageTags)
	register(ast.KindLink, linkTags)
	register(ast.KindAutoLink, autoLinkTags)
	register(ast.KindRawHTML, rawInlineAsText)
	register(ast.KindHTMLBlock, rawBlockAsText)
	register(ast.KindList, listTags)
	// The schema refuses an empty quote, and a table's head with no body.
	register(ast.KindBlockquote, always("<blockquote><div>", "</div></blockquote>\n"))
	register(tables.KindTableHeader, always("<tr>\n", "</tr>\n"))
	register(tables.KindTableRow, always("<tr>\n", "</tr>\n"))
}

// address returns a valid URI that runs no script.
func address(destination []byte) string {
	escaped := util.URLEscape(destination, true)
	parsed, err := url.Parse(string(escaped))
	if err != nil || html.IsDangerousURL(escaped) {
		return url.QueryEscape(string(destination))
	}
	parsed.Host = strings.TrimSuffix(parsed.Host, ":")
	return parsed.String()
}

// imageTags writes an object, since ReqIF has no img.
func imageTags(node ast.Node, _ []byte) (start, end string) {
	destination := node.(*ast.Image).Destination
	attributes := attr("data", address(destination))
	switch format := strings.ToLower(strings.TrimPrefix(path.Ext(string(destination)), ".")); format {
	case "png", "gif", "jpeg", "bmp", "webp":
		attributes += attr("type", "image/"+format)
	case "jpg":
		attributes += attr("type", "image/jpeg")
	case "svg":
		attributes += attr("type", "image/svg+xml")
	}
	return "<object" + attributes + ">", "</object>"
}

func linkTags(node ast.Node, _ []byte) (start, end string) {
	return "<a" + attr("href", address(node.(*ast.Link).Destination)) + ">", "</a>"
}

func autoLinkTags(node ast.Node, source []byte) (start, end string) {
	link := node.(*ast.AutoLink)
	label := escapeXML(string(link.Label(source)))
	if link.AutoLinkType == ast.AutoLinkEmail || node.Parent().Kind() == ast.KindLink {
		return label, ""
	}
	return "<a" + attr("href", address(link.URL(source))) + ">" + label, "</a>"
}

// rawInlineAsText keeps <br>, which is the only way to start a line in a table's cell.
func rawInlineAsText(node ast.Node, source []byte) (start, end string) {
	written := string(node.(*ast.RawHTML).Segments.Value(source))
	if strings.EqualFold(strings.Trim(written, "</ >"), "br") {
		return "<br/>", ""
	}
	return escapeXML(written), ""
}

func rawBlockAsText(node ast.Node, source []byte) (start, end string) {
	block := node.(*ast.HTMLBlock)
	written := string(block.Lines().Value(source))
	if block.HasClosure() {
		written += string(block.ClosureLine.Value(source))
	}
	return "<pre>" + escapeXML(written), "</pre>\n"
}

// listTags gives a list's first number as a style, since the schema has no "start".
func listTags(node ast.Node, _ []byte) (start, end string) {
	switch list := node.(*ast.List); {
	case !list.IsOrdered():
		return "<ul>\n", "</ul>\n"
	case list.Start != 1:
		return fmt.Sprintf("<ol style=\"counter-reset: list-item %d\">\n", list.Start-1), "</ol>\n"
	}
	return "<ol>\n", "</ol>\n"
}
