package render

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// markdownPage prints sections as Markdown.
type markdownPage struct{ page }

func newMarkdownPage(w io.Writer) markdownPage {
	return markdownPage{page{bufio.NewWriter(w), Style{}, Pen{Markdown, markdownSpan}, "- ", "  - "}}
}

func markdownSpan(s Span) string {
	switch s.Kind {
	case ItemSpan:
		return describe(s, " ", markdownSpan)
	case CodeSpan:
		return codeSpan(s.Text)
	default:
		return escape(s.Text)
	}
}

func (p markdownPage) heading(text string) {
	p.paragraph("## %s", escape(text))
	p.blank()
}

func (p markdownPage) sections(sections ...Section) {
	for _, s := range p.pen.Shown(sections) {
		if s.Title != "" {
			p.heading(s.Title)
		}
		if s.IsEmpty() {
			p.line("%s.", words.Capitalised(s.IfEmpty))
		}
		for _, summary := range p.pen.Lines(s.Summary) {
			p.line("%s", summary)
		}
		switch {
		case s.Downstream != nil:
			r := s.Downstream
			p.rows(withPaths(r.Downstream, r.Paths(), VerdictsOf(r.Verdicts)))
		case s.verbatim != "":
			fence := fenceFor(s.verbatim, "```")
			p.line("%stext", fence)
			p.verbatim("", s.verbatim)
			p.line("%s", fence)
		case s.tableHead != nil:
			p.table(s.tableHead, s.Rows)
		default:
			p.rows(s.Rows)
		}
	}
}

func (p markdownPage) table(head []pattern, rows []Row) {
	for _, text := range head {
		p.line("%s", text)
	}
	cells := Pen{Markdown, func(s Span) string { return inCell(markdownSpan(s)) }}
	for _, row := range rows {
		p.line("%s", cells.Line(row.Head))
	}
}

func (p markdownPage) limits(h report.Header) {
	p.line("- %s", Followed(h.Scope))
	for _, notice := range h.Notices {
		p.line("- %s", escape(notice.Message))
	}
}

func (p markdownPage) footer(h report.Header, totals string) {
	p.heading("Limits of this run")
	p.limits(h)
	p.paragraph("%s", escape(totals))
	if h.Provenance != nil {
		p.paragraph("%s", provenanceLine(h.Provenance))
	}
}

func provenanceLine(p *report.Provenance) string {
	from := "files that are in no commit"
	if p.Commit != "" {
		from = "commit " + codeSpan(p.Commit)
	}
	if p.Commit != "" && p.Dirty {
		from += " with uncommitted changes"
	}
	for _, file := range p.Results {
		from += fmt.Sprintf(", and %s (%s)", codeSpan(file.Path), codeSpan(file.Digest))
	}
	return fmt.Sprintf("Made by tracemark %s from %s.", codeSpan(p.Version), from)
}

func codeList(texts []string) string { return strings.Join(each(texts, codeSpan), ", ") }

// codeSpan returns text as a code span, whatever backticks it holds.
func codeSpan(text string) string {
	fence := fenceFor(text, "`")
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// fenceFor lengthens a run of backticks until text does not hold it.
func fenceFor(text, fence string) string {
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence
}

var (
	markup = regexp.MustCompile("[\\\\`*_\\[\\]<>&|~$]")
	// Hosts turn these into notifications and links even when they are escaped; only code stays text.
	reference = regexp.MustCompile(`@[\pL\pN][\pL\pN/_-]*|[\w.-]+/[\w.-]+[#!]\d+|\B[#!]\d+|\b[Gg][Hh]-\d+|` +
		`\w+://[^\s"]+|\bwww\.[^\s"]+`)
)

// escape keeps scanned text from becoming markup, a link or a mention.
func escape(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && r != ' ' }) {
		return text // Words alone are common, and the patterns are slow.
	}
	var escaped strings.Builder
	done := 0
	for _, at := range reference.FindAllStringIndex(text, -1) {
		if at[0] == done && done > 0 {
			escaped.WriteByte(' ') // Two code spans that touch would read as one.
		}
		escaped.WriteString(markup.ReplaceAllString(text[done:at[0]], `\$0`) + codeSpan(text[at[0]:at[1]]))
		done = at[1]
	}
	return escaped.String() + markup.ReplaceAllString(text[done:], `\$0`)
}

// inCell escapes a bar in a code span too, where it would still end a cell of a table.
func inCell(markdown string) string {
	return strings.ReplaceAll(strings.ReplaceAll(markdown, `\|`, "|"), "|", `\|`)
}
