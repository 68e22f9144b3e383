package strictdoc

import (
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/read/record"
)

// converterFor returns what makes Markdown of text in a document's MARKUP.
func converterFor(markup field, fromRST func(string) string) (func(string) string, error) {
	switch markup.value {
	case "", "RST":
		return fromRST, nil
	case "Text":
		return fromText, nil
	case "HTML":
		return fromHTML, nil
	case "Markdown":
		return func(text string) string { return text }, nil
	}
	return nil, fmt.Errorf("the markup %q at line %d is unknown; write RST, Text, HTML or Markdown",
		markup.value, markup.line)
}

// fromText keeps each line break, as StrictDoc does.
func fromText(text string) string {
	var paragraphs []string
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		lines := strings.FieldsFunc(paragraph, isLineBreak)
		for i, line := range lines {
			lines[i] = record.Escape(oneLine(line))
		}
		paragraphs = append(paragraphs, strings.Join(lines, "\\\n"))
	}
	return joinBlocks(paragraphs)
}

// fromHTML makes one block of HTML, which an empty line would end.
func fromHTML(text string) string {
	return "<div>\n" + strings.Join(strings.FieldsFunc(text, isLineBreak), "\n") + "\n</div>"
}

func isLineBreak(r rune) bool { return r == '\n' }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func bold(text string) string {
	if text == "" {
		return ""
	}
	return "**" + record.Escape(text) + "**"
}

func listOf(facts fields) string {
	var lines []string
	for _, f := range facts {
		lines = append(lines, "- "+record.Escape(oneLine(f.name+": "+f.value)))
	}
	return strings.Join(lines, "\n")
}

// joinBlocks parts blocks of Markdown by an empty line, and leaves out those that are empty.
func joinBlocks(blocks []string) string {
	var kept []string
	for _, block := range blocks {
		if strings.TrimSpace(block) != "" {
			kept = append(kept, strings.Trim(block, "\n"))
		}
	}
	return strings.Join(kept, "\n\n")
}
