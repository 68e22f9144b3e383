package prose

import (
	"html"
	"net/url"
	"path"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"
)

// rewriter links the IDs in a parsed text, and makes its links and images safe.
type rewriter struct {
	source []byte
	// written is source as a string.
	written  string
	resolver Resolver
	scope    string
	// marks holds those to set within each block of HTML.
	marks map[ast.Node][]Mark
	// footnotes holds the definitions by their anchors, and unplaced the named anchors still to be written.
	footnotes map[string]*east.Footnote
	unplaced  map[string]bool
	// linkEnd closes the link that the text's own HTML has opened, or is "".
	linkEnd string
	// needsBalance is set once the text's own HTML opens or closes an element.
	needsBalance bool
	// imageBytes is the size of the images' addresses, which may hold the images themselves.
	imageBytes int
}

// children rewrites all below a node. Within a link, nothing more may become one.
func (r *rewriter) children(parent ast.Node, withinLink bool) {
	var closers map[string]int
	for node := parent.FirstChild(); node != nil; {
		inLink := withinLink || r.linkEnd == "</a>"
		if text, isText := node.(*ast.Text); isText {
			joinFollowing(text, r.source)
		}
		next := node.NextSibling()
		switch node := node.(type) {
		case *ast.Text:
			if !inLink {
				r.text(node)
			}
		case *ast.CodeSpan:
			if !inLink {
				parent.ReplaceChild(parent, node, trusted("<code>"+string(LinkIDs(plainText(node, r.source), r.resolver))+"</code>"))
			}
		case *ast.Link:
			r.link(node, inLink)
		case *ast.AutoLink:
			if inLink || (node.AutoLinkType == ast.AutoLinkURL && !isOnTheWeb(string(node.URL(r.source)))) {
				parent.ReplaceChild(parent, node, trusted(html.EscapeString(string(node.Label(r.source)))))
			}
		case *ast.Image:
			image := r.image(unescaped(node.Destination), plainText(node, r.source), "", inLink)
			parent.ReplaceChild(parent, node, trusted(image))
		case *ast.RawHTML:
			if closers == nil {
				closers = closersIn(parent, r.source)
			}
			parent.ReplaceChild(parent, node, trusted(r.rawInline(rawText(node, r.source), closers, withinLink)))
		case *ast.HTMLBlock:
			parent.ReplaceChild(parent, node, trusted(r.rawBlock(rawText(node, r.source), r.marks[node])))
		case *footnoteSign:
			parent.ReplaceChild(parent, node, trusted(r.footnoteSign(node.label, inLink)))
		case *east.Footnote:
			r.footnote(node)
		case *east.TaskCheckBox:
			parent.ReplaceChild(parent, node, trusted(checkBox(node.IsChecked)))
		case *east.Table:
			// A wide table scrolls, which a keyboard can do only if the table takes the focus.
			node.SetAttributeString("tabindex", []byte("0"))
			r.children(node, withinLink)
		default:
			r.children(node, withinLink)
		}
		node = next
	}
}

// joinFollowing undoes the parser's cuts at characters such as "_", which may fall within an ID.
func joinFollowing(text *ast.Text, source []byte) {
	for !text.SoftLineBreak() && !text.HardLineBreak() {
		next := text.NextSibling()
		if next == nil || !text.Merge(next, source) {
			return
		}
		text.Parent().RemoveChild(text.Parent(), next)
	}
}

// text moves all up to the last ID out of the node, which keeps the rest and the line break.
func (r *rewriter) text(node *ast.Text) {
	parent, whole := node.Parent(), node.Segment
	for found := range mentions(r.written[whole.Start:whole.Stop], r.resolver) {
		start, end := whole.Start+found.start, whole.Start+found.end
		parent.InsertBefore(parent, node, ast.NewTextSegment(node.Segment.WithStop(start)))
		parent.InsertBefore(parent, node, trusted(anchor(found.href, r.written[start:end])))
		node.Segment = whole.WithStart(end)
	}
}

func checkBox(isChecked bool) string {
	if isChecked {
		return `<span role="img" aria-label="done">☑</span> `
	}
	return `<span role="img" aria-label="not done">☐</span> `
}

func (r *rewriter) link(node *ast.Link, inLink bool) {
	written := unescaped(node.Destination)
	href := r.destination(written)
	if !node.HasChildren() {
		node.AppendChild(node, trusted(html.EscapeString(written)))
	}
	r.children(node, inLink || href != "")
	opening, closing := linkAround(written, href)
	unwrap(node, opening, closing)
}

// destination returns where a link may lead, or "".
func (r *rewriter) destination(written string) string {
	switch {
	case isOnTheWeb(written):
		return written
	case r.resolver != nil && isRelative(written):
		return r.resolver.Link(written)
	}
	return ""
}

func linkAround(written, href string) (opening, closing string) {
	if href == "" {
		return `<span class="absent" title="` + html.EscapeString("Not in this site: "+written) + `">`, "</span>"
	}
	return `<a href="` + html.EscapeString(href) + `">`, "</a>"
}

// unwrap puts a node's children in its place, between two pieces of trusted markup.
func unwrap(node ast.Node, opening, closing string) {
	parent := node.Parent()
	parent.InsertBefore(parent, node, trusted(opening))
	for node.HasChildren() {
		parent.InsertBefore(parent, node, node.FirstChild())
	}
	parent.ReplaceChild(parent, node, trusted(closing))
}

// image names an image that it cannot show, so that the reader knows of it. attributes is trusted markup.
func (r *rewriter) image(written, alt, attributes string, inLink bool) string {
	if strings.TrimSpace(alt) == "" {
		alt = path.Base(written[:min(len(written), 200)])
	}
	if r.resolver != nil && isRelative(written) {
		if src := r.resolver.Image(written); src != "" {
			r.imageBytes += len(src)
			return `<img src="` + html.EscapeString(src) + `" alt="` + html.EscapeString(alt) + `"` + attributes + ">"
		}
	}
	name := html.EscapeString(alt)
	if isOnTheWeb(written) && !inLink {
		name = anchor(written, alt)
	}
	return `<span class="no-image">Image not included: ` + name + "</span>"
}

func anchor(href, text string) string {
	return `<a href="` + html.EscapeString(href) + `">` + html.EscapeString(text) + "</a>"
}

func unescaped(written []byte) string {
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(written))))
}

// isOnTheWeb allows three schemes, rather than refusing the ones known to run code.
func isOnTheWeb(destination string) bool {
	u, err := url.Parse(destination)
	return err == nil && (u.Scheme == "mailto" || (u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")))
}

func isRelative(destination string) bool {
	u, err := url.Parse(destination)
	return err == nil && u.Scheme == "" && u.Host == ""
}

// plainText returns the words below a node, without their markup.
func plainText(parent ast.Node, source []byte) string {
	var out strings.Builder
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		text, isText := node.(*ast.Text)
		address, isAddress := node.(*ast.AutoLink)
		switch {
		case isAddress:
			out.Write(address.Label(source))
		case !isText:
			out.WriteString(plainText(node, source))
		case text.IsRaw():
			out.WriteString(strings.ReplaceAll(string(text.Value(source)), "\n", " "))
		case text.SoftLineBreak():
			out.WriteString(unescaped(text.Value(source)) + " ")
		default:
			out.WriteString(unescaped(text.Value(source)))
		}
	}
	return out.String()
}
