// Package render writes reports as text, JSON, Markdown and the formats of
// other tools. It decides nothing: all that it prints is in the report.
package render

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
)

// JSON writes any report in its public schema.
func JSON[Report any](w io.Writer, r *Report) error {
	encoder := json.NewEncoder(printableJSON{w})
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

// printableJSON takes the one write that an encoder makes for a value.
type printableJSON struct{ io.Writer }

func (p printableJSON) Write(encoded []byte) (int, error) {
	_, err := p.Writer.Write(PrintableJSON(encoded))
	return len(encoded), err
}

// Style says how text is shown. The zero value is plain.
type Style struct {
	// Colour adds the escape sequences of a terminal.
	Colour bool
}

// tint is the parameter of a terminal's escape sequence.
type tint string

const (
	bold   tint = "1"
	red    tint = "1;31"
	green  tint = "1;32"
	yellow tint = "1;33"
)

// page writes lines. The first error sticks, and flush returns it.
type page struct {
	out   *bufio.Writer
	style Style
	pen   Pen
	// bullet starts a row, and subBullet each line below it.
	bullet, subBullet string
}

// line writes one line, in which scanned text can neither start another nor control a terminal.
func (p page) line(format string, args ...any) {
	_, _ = p.out.WriteString(Printable(fmt.Sprintf(format, args...)) + "\n")
}

// banner is a line in a tint, with a blank one before it.
func (p page) banner(t tint, text string) {
	p.blank()
	p.tinted(t, text)
}

func (p page) tinted(t tint, text string) {
	text = Printable(text)
	if p.style.Colour {
		text = "\x1b[" + string(t) + "m" + text + "\x1b[0m"
	}
	_, _ = p.out.WriteString(text + "\n")
}

// paragraph is a line with a blank one before it.
func (p page) paragraph(format string, args ...any) {
	p.blank()
	p.line(format, args...)
}

// verbatim writes each line of some scanned text after a margin.
func (p page) verbatim(margin, text string) {
	for line := range strings.Lines(text) {
		p.line("%s", strings.TrimRight(margin+withoutTabs(line), " \n"))
	}
}

// withoutTabs keeps a tab from being spelled out as other controls are.
func withoutTabs(text string) string { return strings.ReplaceAll(text, "\t", "    ") }

func (p page) blank() { p.line("") }

func (p page) flush() error { return p.out.Flush() }

func (p page) rows(rows []Row) {
	const mostWords = 400
	for _, row := range rows {
		p.line("%s%s", p.bullet, strings.TrimSuffix(p.pen.Line(row.Head)+" — "+p.pen.about(row), " — "))
		lines := p.pen.Lines(slices.Concat(row.Details, row.Closing)...)
		if row.Redline != nil {
			lines = append(lines, p.pen.redline(row.Redline, mostWords))
		}
		for _, text := range lines {
			p.line("%s%s", p.subBullet, text)
		}
	}
}
