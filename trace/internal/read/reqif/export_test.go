package reqif

import (
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

func exported(t *testing.T, items []*trace.Item, links ...*trace.Link) string {
	t.Helper()
	var out strings.Builder
	if err := render.ReqIF(&out, &report.Trace{Items: items, Links: links}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestExportReadsBack(t *testing.T) {
	items := []*trace.Item{
		{ID: "R-1", Type: "req", Title: `Shut <"fast"> & safe`, Path: "r.md", Line: 9, Text: "It **shall** shut.",
			Fields: []trace.Field{
				{Name: "Owner", Value: "Ana"}, {Name: "ID", Value: "7"}, {Name: "Owner", Value: "Bo"},
				{Name: "ReqIF.Name", Value: "n"},
			}},
		{ID: "R-2", Type: "section", Title: "Bell\a", Path: "r.md", Line: 2, Withdrawn: true, Shared: true,
			Fields: []trace.Field{{Name: "Description", Value: "d"}}},
		{ID: "R-2", Repo: "hub", Type: "req", Title: "Far", Path: "r.md", Shared: true},
		{ID: "a.go", Type: trace.TypeComponent, Title: "a.go", Path: "a.go"},
		{ID: "unlinked.go", Type: trace.TypeComponent, Path: "unlinked.go"},
	}
	text := exported(t, items,
		&trace.Link{From: "a.go", To: "R-1", Kind: "implements", Line: 1},
		&trace.Link{From: "a.go", To: "R-1", Kind: "implements", Line: 2},
		&trace.Link{From: "R-1", To: "R-2", ToRepo: "hub", Kind: "assumes", Assumption: true})
	expect(t, parsed(t, text),
		"# Code and tests", `a.go component "a.go" "" implements>R-1`, "# hub:r.md", `hub:R-2 req "Far" ""`, "# r.md",
		`R-2 section "Bell\\a" "" [Description=d] withdrawn`,
		`R-1 req "Shut <\"fast\"> & safe" "It **shall** shut." `+
			`[ID=7] [Owner=Ana, Bo] [ReqIF.Name (field)=n] assumes>hub:R-2`)
	relations, assumptions := strings.Count(text, "<SPEC-RELATION "), strings.Count(text, `THE-VALUE="assumption"`)
	if relations != 2 || assumptions != 1 {
		t.Errorf("got %d relations and %d assumptions", relations, assumptions)
	}
}

func TestExportKeepsIdentifiers(t *testing.T) {
	item := &trace.Item{ID: "R-2", Type: "req", Path: "a.md"}
	lines := strings.Split(exported(t, []*trace.Item{item}), "\n")
	start := lines[slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "<SPEC-OBJECT ") })]
	later := exported(t, []*trace.Item{{ID: "R-1", Type: "req"}, {ID: "R-2", Type: "need", Path: "b.md", Text: "New."}})
	if !strings.Contains(later, start) {
		t.Errorf("a later export lacks %s", start)
	}
}

func TestExportedText(t *testing.T) {
	for markdown, want := range map[string]string{
		"- a\n- `b`\n\n> c":                "- a\n- `b`\n\n> c",
		"| a |\n|---|\n| b<br>c |":         "| a |\n| --- |\n| b<br>c |",
		"![plot](p.png) [see](http://a/b)": "![plot](docs/p.png) [see](http://a/b)",
		"a <limit> &#1; req~x~1":           `a \<limit\> \\x01 req~x~1`,
		"<div>\nopen":                      "```\n<div>\nopen\n```",
		"[run](javascript:go)":             "[run](javascript%3Ago)",
	} {
		item := &trace.Item{ID: "R-1", Text: markdown, Figures: []trace.Figure{{Written: "p.png", Path: "docs/p.png"}}}
		if got := parsed(t, exported(t, []*trace.Item{item})).Parts[0].Item.Text; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
