package marker

import (
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
)

// FuzzMarkers holds that what is read lies within the text, and that the quick look never passes over a citation.
func FuzzMarkers(f *testing.F) {
	for _, seed := range []string{
		"Implements: REQ-1..3, a:REQ-4 (b); c/REQ-5 to REQ-7\n  - REQ-8", "[impl->req~a~1] [x~b~2 >> y]", "[l->1 [a~b~2]", "Codes_REQ-1: [a]\n@llr REQ-001–005",
		"Requirements: 1.2, 3.1-3.4\nImplments: `REQ-1`",
		"@relation(REQ-1,\nREQ-2, scope=file, role=A) @sdoc[/REQ-1] @relaton(REQ-3) @relation{REQ-4",
	} {
		f.Add(seed)
	}
	c, err := config.Parse("test", `version: 1
types: {r: {id: 'REQ-\d+|req~\w+~\d+', scope: folder}, k: {style: kiro, files: k}}
links: {Implements: {from: [component], to: [r, k], spellings: ["@llr", Codes_, "Requirements:"]}}`)
	if err != nil {
		f.Fatal(err)
	}
	v := NewVocabulary(c)
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "\uFFFD")
		var lines []Line
		for i, raw := range strings.Split(text, "\n") {
			content, isEntry := strings.CutPrefix(strings.TrimSpace(ident.Clean(raw)), "- ")
			lines = append(lines, Line{Number: i + 1, Text: content, Bullet: isEntry, Indent: len(raw) - len(strings.TrimLeft(raw, " "))})
		}
		markers := v.Comment(lines)
		if len(markers.Citations) > 0 && !v.MayCite(text) {
			t.Errorf("the quick look misses %s", markers.Citations[0])
		}
		markers.Add(v.ForItems().Fields(lines))
		markers.Add(v.Value("Implements", lines))
		markers.Add(v.Title(1, lines[0].Text))
		for _, citation := range markers.Citations {
			if citation.ID == "" || citation.Line < 1 || citation.Line > len(lines) {
				t.Errorf("%q is on line %d of %d", citation.ID, citation.Line, len(lines))
			}
		}
	})
}
