package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/words"
)

// Preamble is the top of a change request.
type Preamble struct {
	Title  string
	Fields []trace.Field
	// Fault says why the front matter could not be read, and FaultLine where.
	Fault     finding.Text
	FaultLine int
}

// Preamble reads a document's title, its front matter, and its fields before the first sub-heading.
// It fails only past a limit.
func (e *Extractor) Preamble(text string) (Preamble, error) {
	d := e.parse("", words.Valid(text))
	p := Preamble{Fault: d.front.fault, FaultLine: d.front.faultLine}
	for _, key := range d.front.keys {
		p.Fields = append(p.Fields, key.field())
	}
	var body []*line
	titled := false
	hasFields := len(p.Fields) > 0
	for i := range d.lines {
		l := &d.lines[i]
		if l.kind != headingLine {
			body = append(body, l)
			hasFields = hasFields || marker.IsFieldLine(l.Text)
			continue
		}
		if titled || (l.level > 1 && hasFields) {
			break
		}
		p.Title = plain(l.Text)
		titled = true
	}
	lines, _ := d.fieldLines(&section{body: body, vocabulary: d.vocabulary})
	for i := range lines {
		p.Fields = append(p.Fields, d.fieldsAt(withCondition(lines[i:]))...)
	}
	if title, found := Field(p.Fields, "title"); found {
		p.Title = title.Value
	}
	return p, d.limitErr
}

// withCondition joins to a state of one word the line that carries it on, as in "accepted" above "if the supplier agrees".
// A line that starts a sentence is prose.
func withCondition(lines []marker.Line) []marker.Line {
	name, value, _ := marker.CutField(lines[0].Text)
	if len(lines) < 2 || value == "" || strings.Contains(value, " ") || (!words.Same(name, "State") && !words.Same(name, "Status")) {
		return lines
	}
	next := lines[1]
	first, _ := utf8.DecodeRuneInString(next.Text)
	if next.Bullet || next.Break || marker.IsFieldLine(next.Text) || (!unicode.IsLower(first) && first != '(') {
		return lines
	}
	joined := lines[0]
	joined.Text += " " + next.Text
	return append([]marker.Line{joined}, lines[2:]...)
}
