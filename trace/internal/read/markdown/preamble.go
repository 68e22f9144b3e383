package markdown

import (
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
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
	d := e.parse("", strings.ToValidUTF8(text, "\uFFFD"))
	p := Preamble{Fault: d.front.fault, FaultLine: d.front.faultLine}
	for _, key := range d.front.keys {
		p.Fields = append(p.Fields, key.field())
	}
	var body []*line
	titled := false
	for i := range d.lines {
		l := &d.lines[i]
		if l.kind != headingLine {
			body = append(body, l)
			continue
		}
		if titled || (l.level > 1 && (len(p.Fields) > 0 || hasField(body))) {
			break
		}
		p.Title, titled = plain(l.Text), true
	}
	lines := d.fieldLines(body)
	for i := range lines {
		p.Fields = append(p.Fields, d.fieldsAt(lines[i:])...)
	}
	if title, found := Field(p.Fields, "title"); found {
		p.Title = title.Value
	}
	return p, d.refusal
}

func hasField(lines []*line) bool {
	for _, l := range lines {
		if _, _, ok := marker.CutField(l.Text); ok {
			return true
		}
	}
	return false
}
