package render

import (
	"bufio"
	"cmp"
	"io"
	"strings"

	"github.com/tracemark/tracemark/trace"
)

// textPage prints sections for a terminal.
type textPage struct{ page }

func newTextPage(w io.Writer, style Style) textPage {
	return textPage{page{bufio.NewWriter(w), style, Pen{Text, textSpan}, "  ", "    "}}
}

// textSpan leaves escaping to the page, which makes each line printable.
func textSpan(s Span) string {
	if s.Kind == ItemSpan {
		return describe(s, " — ", textSpan)
	}
	return s.Text
}

func (p textPage) heading(text string) { p.banner(bold, text) }

func (p textPage) sections(sections ...Section) {
	for _, s := range p.pen.Shown(sections) {
		p.title(s)
		if s.IsEmpty() {
			p.line("  %s", s.IfEmpty)
		}
		if s.Downstream != nil {
			s.Rows = downstreamByType(s.Downstream)
		}
		p.verbatim("  | ", s.verbatim)
		p.rows(s.Rows)
	}
}

func (p textPage) title(s Section) {
	if s.Title != "" {
		parts := append([]string{s.Title + ":"}, p.pen.Lines(s.Summary)...)
		p.banner(cmp.Or(s.tint, bold), strings.Join(parts, " "))
	}
}

// limitsSection is for text, which gives the limits early. The other formats close with them.
func limitsSection(notices []trace.Notice) Section {
	rows := each(notices, func(notice trace.Notice) Row { return plainRow(notice.Message) })
	return Section{Title: "limits of this run", Rows: rows, Only: Text}
}
