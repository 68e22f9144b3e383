package markdown

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

var demanding = lazy.Regexp(`(?i)\b(shall|must)\b`)

// noteUntyped looks at a line that declares nothing for a requirement of a family that the configuration does not know.
func (d *document) noteUntyped(i int) {
	l := &d.lines[i]
	var word string
	switch l.kind {
	case headingLine:
		word = d.leadingID(l.Text).word
	case rowLine:
		word = ident.Word(withoutSigns(l.cells[0]))
	default:
		word = ident.Word(withoutSigns(l.bold))
	}
	if !strings.ContainsAny(word, "0123456789") || !ident.Resembles(word) || d.vocabulary.IDs().Matches(word) {
		return
	}
	text := l.raw
	for next := i + 1; l.kind == headingLine && next < len(d.lines) && d.lines[next].kind != headingLine && !demanding().MatchString(text); next++ {
		text = d.lines[next].Text
	}
	if verb := demanding().FindString(text); verb != "" {
		d.file.Untyped = append(d.file.Untyped, extract.Demand{ID: word, Shall: strings.EqualFold(verb, "shall")})
	}
}
