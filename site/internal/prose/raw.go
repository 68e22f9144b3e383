package prose

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// trusted returns a node that is written as it is. Scanned text must be escaped before it gets here.
func trusted(markup string) ast.Node {
	node := ast.NewString([]byte(markup))
	node.SetCode(true)
	return node
}

// piece is a tag, a comment or a run of text in a document's own HTML.
type piece struct {
	html.Token
	written string
}

func (p piece) opens() bool {
	return p.Type == html.StartTagToken || p.Type == html.SelfClosingTagToken
}

func (p piece) attribute(name string) string {
	for _, attribute := range p.Attr {
		if attribute.Key == name {
			return attribute.Val
		}
	}
	return ""
}

// rawText returns the HTML that a node holds, or "" if it is of another kind.
func rawText(node ast.Node, source []byte) string {
	switch node := node.(type) {
	case *ast.RawHTML:
		return string(node.Segments.Value(source))
	case *ast.HTMLBlock:
		written := string(node.Lines().Value(source))
		if node.HasClosure() {
			written += string(node.ClosureLine.Value(source))
		}
		return written
	}
	return ""
}

// piecesOf loses nothing: a tag that never ends is text.
func piecesOf(written string) []piece {
	var pieces []piece
	tokens := html.NewTokenizer(strings.NewReader(written))
	for written != "" && tokens.Next() != html.ErrorToken {
		size := len(tokens.Raw())
		pieces = append(pieces, piece{tokens.Token(), written[:size]})
		written = written[size:]
	}
	if written != "" {
		pieces = append(pieces, piece{html.Token{Type: html.TextToken, Data: written}, written})
	}
	return pieces
}

// rawBlock sets a block of HTML. One with no safe tag, such as a script or a comment, is shown as written.
// A mark goes into the first cell that opens on or after its line, or else before the block.
func (r *rewriter) rawBlock(written string, marks []Mark) string {
	pieces := piecesOf(written)
	var out strings.Builder
	if slices.ContainsFunc(pieces, isSafe) {
		line := 1
		for _, p := range pieces {
			out.WriteString(r.piece(p, false))
			line += strings.Count(p.written, "\n")
			isCell := p.opens() && (p.Data == "td" || p.Data == "th")
			for ; isCell && len(marks) > 0 && marks[0].Line <= line; marks = marks[1:] {
				out.WriteString(string(marks[0].HTML))
			}
		}
	} else {
		for _, p := range pieces {
			out.WriteString(r.namedAnchor(p))
		}
		out.WriteString(`<pre class="raw">` + html.EscapeString(strings.TrimRight(written, "\n")) + "</pre>\n")
	}
	var before strings.Builder
	for _, mark := range marks {
		before.WriteString(string(mark.HTML))
	}
	return before.String() + out.String()
}

// rawInline sets a tag within a line. One that styles text and is never closed, as in "List<s>",
// is shown as written, so that it cannot strike or shrink all that follows.
func (r *rewriter) rawInline(written string, closers map[string]int, inLink bool) string {
	var out strings.Builder
	for _, p := range piecesOf(written) {
		if p.Type == html.EndTagToken {
			closers[p.Data]--
		}
		isAnchor := p.Data == "a" && len(p.Attr) > 0 && p.attribute("href") == ""
		if p.opens() && stylesText(p.Data) && closers[p.Data] == 0 && !isAnchor {
			out.WriteString(r.namedAnchor(p) + shownRaw(p))
		} else {
			out.WriteString(r.piece(p, inLink))
		}
	}
	return out.String()
}

// closersIn counts the closing tags among a node's children, by name.
func closersIn(parent ast.Node, source []byte) map[string]int {
	closers := map[string]int{}
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() != ast.KindRawHTML {
			continue
		}
		for _, p := range piecesOf(rawText(node, source)) {
			if p.Type == html.EndTagToken {
				closers[p.Data]++
			}
		}
	}
	return closers
}

func (r *rewriter) piece(p piece, inLink bool) string {
	inLink = inLink || r.linkEnd == "</a>"
	switch {
	case p.Type == html.TextToken && inLink:
		return html.EscapeString(p.Data)
	case p.Type == html.TextToken:
		return string(LinkIDs(p.Data, r.resolver))
	case !isSafe(p):
		return r.namedAnchor(p) + shownRaw(p)
	}
	return r.namedAnchor(p) + r.tag(p, inLink)
}

func shownRaw(p piece) string { return `<code class="raw">` + html.EscapeString(p.written) + "</code>" }

// balanced closes what some HTML leaves open, and drops what it closes without opening. It fails unless
// the result reads back as itself, since a browser could otherwise close an element of the page.
func balanced(markup string) (string, bool) {
	const attempts = 4
	within := &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div}
	for range attempts {
		nodes, err := html.ParseFragment(strings.NewReader(markup), within)
		if err != nil {
			return "", false
		}
		var out strings.Builder
		for _, node := range nodes {
			if html.Render(&out, node) != nil {
				return "", false
			}
		}
		if out.String() == markup {
			return markup, true
		}
		markup = out.String()
	}
	return "", false
}
