// Package compose holds what the readers of reStructuredText and AsciiDoc share:
// writing Markdown, collecting a document's parts, and their limits.
package compose

import (
	"encoding/csv"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/read/record"
)

// Squeeze makes one space of each run of white space, so that wrapping changes nothing.
func Squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// Join puts blocks one below the other, and leaves out the empty ones.
func Join(blocks ...string) string {
	kept := slices.DeleteFunc(slices.Clone(blocks), func(block string) bool { return block == "" })
	return strings.Join(kept, "\n\n")
}

// Strong shows a line of plain text in bold.
func Strong(text string) string {
	if text = Squeeze(text); text == "" {
		return ""
	}
	return "**" + record.Escape(text) + "**"
}

// Fence shows lines of code as they are.
func Fence(language, code string) string {
	if code = strings.Trim(code, "\n"); code == "" {
		return ""
	}
	fence := BackticksAround(code, 3)
	return fence + strings.ReplaceAll(language, "`", "") + "\n" + code + "\n" + fence
}

// BackticksAround returns more backticks than some code has in a row.
func BackticksAround(code string, least int) string {
	run := 0
	for _, r := range code {
		run++
		if r != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

// Entry makes a list entry of some blocks. The marker ends in a space.
func Entry(marker, blocks string) string {
	return prefixLines(blocks, marker, strings.Repeat(" ", len(marker)))
}

// Quote makes a block quote of some blocks.
func Quote(blocks string) string { return prefixLines(blocks, "> ", "> ") }

func prefixLines(text, first, others string) string {
	if text == "" {
		return ""
	}
	lines := strings.Split(text, "\n")
	prefix := first
	for i, line := range lines {
		lines[i] = strings.TrimRight(prefix+line, " ")
		prefix = others
	}
	return strings.Join(lines, "\n")
}

// Table makes a table of cells that hold Markdown.
func Table(rows [][]string, hasHeader bool) string {
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	if width == 0 {
		return ""
	}
	header := make([]string, width)
	if hasHeader {
		copy(header, rows[0])
		rows = rows[1:]
	}
	lines := []string{tableRow(header), "|" + strings.Repeat(" --- |", width)}
	for _, row := range rows {
		lines = append(lines, tableRow(row))
	}
	return strings.Join(lines, "\n")
}

func tableRow(cells []string) string {
	row := []string{"|"}
	for _, cell := range cells {
		cell = strings.ReplaceAll(cell, `\|`, "|")
		cell = strings.ReplaceAll(cell, "|", `\|`)
		for _, lineBreak := range []string{"\n\n", "\\\n", "\n"} {
			cell = strings.ReplaceAll(cell, lineBreak, "<br>")
		}
		row = append(row, cell, "|")
	}
	return strings.Join(row, " ")
}

// SeparatedTable makes a table of separated values, each of which show turns into Markdown.
func SeparatedTable(text string, separator rune, hasHeader bool, show func(string) string) string {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = separator != '\t'
	rows, err := reader.ReadAll()
	if err != nil {
		return Fence("", text)
	}
	for _, row := range rows {
		for i, cell := range row {
			row[i] = show(cell)
		}
	}
	return Table(rows, hasHeader)
}
