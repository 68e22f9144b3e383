package render

import (
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/report"
)

func TestShowListsWaivedGapsAndAmbiguousPlacesApart(t *testing.T) {
	t.Parallel()
	mention := []report.Reading{{As: report.AsMention}}
	r := &report.Show{
		ID: "REQ-1",
		Findings: []trace.Finding{{
			Code: codes.TestSkipped, Kind: codes.Gap, Place: trace.Place{Path: "a.md", Line: 1}, Message: "skipped",
			Waiver: &trace.Waiver{By: "Ann", Date: "2026-01-02", Reason: "no rig"},
		}},
		Search: report.Search{OfNamesakes: 2, Occurrences: []report.Occurrence{
			{Place: trace.Place{Path: "a.md", Line: 2}, Text: "REQ-1?", Readings: mention, Ambiguous: true},
			{Place: trace.Place{Path: "b.md", Line: 3}, Text: "REQ-1!", Readings: mention},
		}},
	}
	const want = `
waived gaps (1):
  a.md:1: test-skipped: skipped
    waived by Ann on 2026-01-02: no rig

mentions, which link nothing (1):
  b.md:3 — mention
    | REQ-1!

places that may mean another item (1):
  a.md:2 — mention
    | REQ-1?

left out:
  2 places where the same ID means the item of another folder or repository
`
	var got strings.Builder
	if err := ShowText(&got, r, Style{}); err != nil || !strings.Contains(got.String(), "declared nowhere\n"+want) {
		t.Errorf("%v, and got:\n%s", err, &got)
	}
}

func TestShowPlacesAnAddedFieldAndKeepsTextInItsFence(t *testing.T) {
	t.Parallel()
	item := &trace.Item{ID: "REQ-1", Fields: []trace.Field{
		{Name: "Class", Value: "B"}, {Name: "Owner", Value: "*Ann*", AddedIn: "owners.md", Line: 4},
	}}
	r := &report.Show{
		ID:   item.ID,
		Item: report.Item{Item: &report.Row{Item: item}, Text: "```\n\t<b>\x1b\n```"},
		AddedFields: []report.AddedField{
			{Name: "Owner", Value: "*Ann*", Place: trace.Place{Path: "owners.md", Line: 4}},
		},
	}
	var got strings.Builder
	if err := ShowMarkdown(&got, r); err != nil {
		t.Fatal(err)
	}
	want := strings.ReplaceAll(`´´´´text
´´´
    <b>\x1b
´´´
´´´´

## Fields

- ´Class´: B
- ´Owner´: \*Ann\* · added in ´owners.md:4´

`, "´", "`")
	if !strings.Contains(got.String(), want) {
		t.Errorf("got:\n%s", &got)
	}
}
