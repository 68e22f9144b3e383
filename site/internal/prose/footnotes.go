package prose

import (
	"encoding/hex"
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

const footnoteLabel = `\[\^([^\s\[\]]{1,100})\]`

var (
	footnoteUse  = regexp.MustCompile(footnoteLabel)
	footnoteHere = regexp.MustCompile(`^` + footnoteLabel + `(?:[^(]|$)`)
	// footnoteText is a definition, with the lines that carry it on.
	footnoteText = regexp.MustCompile(`(?m)^` + footnoteLabel + `:.*(?:\n[^\n\[#|].*|\n+(?: {4}|\t).*)*`)
)

// Footnotes holds the Markdown that defines each footnote, by its label in lower case.
type Footnotes map[string]string

// FootnotesIn finds the footnotes that a document defines.
func FootnotesIn(source string) Footnotes {
	if !strings.Contains(source, "[^") {
		return nil
	}
	notes := Footnotes{}
	for _, found := range footnoteText.FindAllStringSubmatch(source, -1) {
		if label := strings.ToLower(found[1]); notes[label] == "" {
			notes[label] = found[0]
		}
	}
	return notes
}

// appendedTo adds to a text the footnotes that it uses and does not define.
func (f Footnotes) appendedTo(source string) string {
	if len(f) == 0 || !strings.Contains(source, "[^") {
		return source
	}
	has := FootnotesIn(source)
	var added strings.Builder
	for _, found := range footnoteUse.FindAllStringSubmatch(source, -1) {
		if label := strings.ToLower(found[1]); has[label] == "" && f[label] != "" {
			has[label] = f[label]
			added.WriteString("\n\n" + f[label])
		}
	}
	return source + added.String()
}

// footnoteInPlace leaves a definition where it is written. goldmark would move it, and drop one that is not used.
type footnoteInPlace struct{ parser.BlockParser }

func (footnoteInPlace) Close(ast.Node, text.Reader, parser.Context) {}

// footnoteSign is a use of a footnote.
type footnoteSign struct {
	ast.BaseInline
	label string
}

func (*footnoteSign) Kind() ast.NodeKind              { return east.KindFootnoteLink }
func (s *footnoteSign) Dump(source []byte, level int) { ast.DumpHelper(s, source, level, nil, nil) }

type footnoteSignParser struct{}

func (footnoteSignParser) Trigger() []byte { return []byte{'['} }

func (footnoteSignParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	found := footnoteHere.FindSubmatch(line)
	if found == nil {
		return nil
	}
	block.Advance(len("[^]") + len(found[1]))
	return &footnoteSign{label: string(found[1])}
}

// noteFootnotes finds the first definition of each label.
func (r *rewriter) noteFootnotes(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if note, isNote := node.(*east.Footnote); isNote && r.footnotes[r.footnoteID(string(note.Ref))] == nil {
			r.footnotes[r.footnoteID(string(note.Ref))] = note
		}
		r.noteFootnotes(node)
	}
}

func (r *rewriter) footnoteID(label string) string {
	return "fn-" + r.scope + hex.EncodeToString([]byte(strings.ToLower(label)))
}

func (r *rewriter) footnoteSign(label string, inLink bool) string {
	id := r.footnoteID(label)
	switch {
	case r.footnotes[id] == nil && inLink:
		return html.EscapeString("[^" + label + "]")
	case r.footnotes[id] == nil:
		return string(LinkIDs("[^"+label+"]", r.resolver))
	case inLink:
		return "<sup>" + html.EscapeString("["+label+"]") + "</sup>"
	}
	return "<sup>" + anchor("#"+id, "["+label+"]") + "</sup>"
}

func (r *rewriter) footnote(note *east.Footnote) {
	opening := `<div class="footnote"`
	if id := r.footnoteID(string(note.Ref)); r.footnotes[id] == note {
		opening += ` id="` + html.EscapeString(id) + `"`
	}
	r.children(note, false)
	unwrap(note, opening+"><span>["+html.EscapeString(string(note.Ref))+"]</span>", "</div>\n")
}
