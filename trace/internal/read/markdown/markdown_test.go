package markdown_test

import (
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/markdown"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/resolve"
)

// FuzzDocument holds that any text is read without a fault, and that what is found lies within it.
func FuzzDocument(f *testing.F) {
	for _, seed := range []string{
		"---\nid: R-1\nrefines: [R-2]\n---\n# R-1 — T\nRefines: R-2 to R-4, a/R-3 (b); `R-5`\n\n[a]: b\n",
		"3.2 R-1\n===\n- [x] **R-2**: a\n  - Refines:\n    * R-1..2\n> **R-3: [**a**]** **R-4: [**b**]**\n",
		"| # | ID | Refines |\n|-|-|-|\n| 1 | R-1 | R-2 \\| a<br>b |\n| | | c |\n\n```\n## R-9\n<!--\n",
		"### Requirement 2\n**User Story:** a\n1. b\n2.3 c\n## T\n`r~a~1`\nNeeds: b\nr --> b : r~a~1\n<div>\n<h1>R–1</h1>\xff",
	} {
		f.Add(seed)
	}
	c, err := config.Parse("test", `version: 1
types: {r: {id: 'R-\d+|r~\w+~\d+', scope: folder}, k: {style: kiro, files: k}}
links: {Refines: {from: [r], to: [r, k], upstream: [Refined by]}}`)
	if err != nil {
		f.Fatal(err)
	}
	e := markdown.NewExtractor(c, marker.NewVocabulary(c))
	f.Fuzz(func(t *testing.T, text string) {
		if strings.ContainsAny(text, "\r\x00") {
			t.Skip("decoding leaves neither")
		}
		lines := strings.Count(text, "\n") + 1
		file, err := e.Extract("k/a.md", text)
		if err != nil {
			t.Skip(err)
		}
		for _, item := range resolve.Build(c, []*extract.File{file}, nil).Graph.Items() {
			if item.Line < 1 || item.Line > lines {
				t.Errorf("%s is on line %d of %d", item.ID, item.Line, lines)
			}
		}
		if e.Canonical(text) == e.Canonical(text+"\n\nmore") && !strings.Contains(text, "<") {
			t.Errorf("adding a word is no change")
		}
		e.CellPlaces(text)
		if rest := e.Remainder("a.md", text, func(int) bool { return true }); strings.TrimSpace(rest.Text) != "" {
			t.Errorf("%q is left of a document whose lines are all taken", rest.Text)
		}
		e.Remainder("a.md", text, func(line int) bool { return line%3 == 0 })
		if _, err := e.Preamble(text); err != nil {
			t.Error(err)
		}
	})
}
