package markdown

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

// inliner turns the inline nodes of one block into plain lines.
type inliner struct {
	*flattener
	segments *text.Segments
	out      []line
	// at is the line being written, and parts its text so far.
	at    int
	parts []string
}

// inlineLines returns the lines of a block that hold any text. The next call overwrites them.
func (f *flattener) inlineLines(block ast.Node) []line {
	count := block.Lines().Len()
	if count == 0 {
		return nil
	}
	in := &f.inliner
	*in = inliner{flattener: f, segments: block.Lines(), out: slices.Grow(in.out[:0], count)[:count], parts: in.parts}
	clear(in.out)
	for i := range in.out {
		segment := in.segments.At(i)
		in.out[i].Number = f.lineAt(segment.Start)
		in.out[i].raw = strings.TrimSpace(f.text[segment.Start:segment.Stop])
	}
	in.children(block)
	in.finishLine()
	return slices.DeleteFunc(in.out, func(l line) bool { return l.Text == "" })
}

func (in *inliner) finishLine() {
	in.out[in.at].Text = strings.TrimSpace(ident.Clean(strings.Join(in.parts, "")))
	in.parts = in.parts[:0]
}

// seek moves on to the line that holds an offset.
func (in *inliner) seek(offset int) {
	for in.at+1 < len(in.out) && offset >= in.segments.At(in.at+1).Start {
		in.finishLine()
		in.at++
	}
}

func (in *inliner) children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		in.seek(node.Pos())
		in.node(node)
	}
}

func (in *inliner) node(node ast.Node) {
	switch node := node.(type) {
	case *ast.Text:
		in.parts = append(in.parts, in.literal(node))
	case *ast.CodeSpan:
		in.parts = append(in.parts, "`")
		in.children(node)
		in.parts = append(in.parts, "`")
	case *ast.AutoLink:
		in.parts = append(in.parts, string(node.Label(in.bytes)))
	case *ast.RawHTML:
		tag := string(node.Segments.Value(in.bytes))
		in.noteHTMLFigures(tag, in.out[in.at].Number)
		in.noteComments(tag, in.out[in.at].Number)
		in.parts = append(in.parts, in.html(tag))
	case *ast.Image:
		written := string(node.Destination)
		in.noteFigure(written, unescaped(written), in.out[in.at].Number)
		if string(node.Title) == record.Unlocated {
			in.unlocated = append(in.unlocated, trace.Figure{Written: written, Line: in.out[in.at].Number})
		}
	case *ast.Link:
		in.out[in.at].linked = in.out[in.at].linked || in.atLineStart()
		at, first := in.at, len(in.parts)
		in.children(node)
		if at == in.at {
			in.noteAnchor(strings.Join(in.parts[first:], ""), string(node.Destination))
		}
	case *ast.Emphasis:
		opens := node.Level == 2 && in.atLineStart()
		at := in.at
		in.children(node)
		if opens && at == in.at {
			in.out[at].bold = withoutCheckbox(ident.Clean(strings.Join(in.parts, "")))
		}
	default:
		in.children(node)
	}
}

func (in *inliner) atLineStart() bool {
	return len(in.parts) < 5 && withoutCheckbox(strings.Join(in.parts, "")) == ""
}

func (in *inliner) literal(node *ast.Text) string {
	value := in.text[node.Segment.Start:node.Segment.Stop]
	if node.IsRaw() || (!strings.Contains(value, `\`) && !strings.Contains(value, "&")) {
		return value
	}
	return unescaped(value)
}

func unescaped(value string) string {
	return string(util.UnescapePunctuations(util.ResolveNumericReferences(util.ResolveEntityNames([]byte(value)))))
}

var (
	invisibleTag = lazy.Regexp(`(?i)^<(!--|/?(a|span|abbr)[\s/>])`)
	breakTag     = lazy.Regexp(`(?i)^<br[\s/>]`)
	boldTag      = lazy.Regexp(`(?i)^</?(b|strong)>`)
)

// html keeps a tag as text, as "Vec<T>" needs, unless it only anchors, breaks or emboldens an ID.
func (in *inliner) html(tag string) string {
	switch {
	case breakTag().MatchString(tag):
		return " "
	case invisibleTag().MatchString(tag), boldTag().MatchString(tag) && boldTag().MatchString(in.out[in.at].raw):
		return ""
	}
	return tag
}

// anchor is the text of a Markdown link, and the ID that it stands for.
type anchor struct{ label, id string }

// noteAnchor notes a link such as [Stop (REQ-1)](req.md) or [the stop rule](req.md#req-1-stop).
func (in *inliner) noteAnchor(label, address string) {
	ids := in.vocabulary.IDs()
	label = strings.TrimSpace(ident.Clean(label))
	if len(ids) == 0 || label == "" || in.vocabulary.LeadsWithTarget(label) {
		return
	}
	page, fragment, _ := strings.Cut(address, "#")
	id := cmp.Or(ids.First(label), ids.InSlug(fragment), ids.InSlug(path.Base(page)))
	if id != "" {
		in.out[in.at].anchors = append(in.out[in.at].anchors, anchor{label, id})
	}
}

// withTargets returns some of a line's text with the IDs in the place of the links that stand for them.
func (l *line) withTargets(text string) string {
	end := len(text)
	for _, a := range slices.Backward(l.anchors) {
		if at := strings.LastIndex(text[:end], a.label); at >= 0 {
			text = text[:at] + a.id + text[at+len(a.label):]
			end = at
		}
	}
	return text
}
