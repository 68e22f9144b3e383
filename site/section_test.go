package site_test

import (
	"cmp"
	"errors"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// markup is scanned text that Markdown and HTML must not take for their own, nor a pattern for a verb.
const markup = "<u>*100%s*</u>"

func TestEverySectionOfAChangeReachesEveryFormat(t *testing.T) {
	r := &report.Change{
		Files:     []report.ChangedFile{{Path: "changed.go", Status: report.StatusRenamed, OldPath: markup}},
		Contracts: []report.Contract{{Path: "api.yaml", Verdict: report.Breaking, Validate: []string{markup}}},
		Affected:  []report.AffectedFile{{Path: "near.go", Priority: report.PriorityHigh, Reasons: []string{markup}}},
		TraceImpact: report.TraceImpact{
			RemovedTests: []string{"TEST-3"},
			Traced:       true, Untraced: []string{"untraced.go"},
			Tests: []report.TouchedItem{{Item: item("TEST-1"), Because: markup}},
			Items: []report.TouchedItem{
				{Item: item("REQ-1"), Relation: report.Changed, Redline: report.Redline("old", markup)},
				{Item: item("REQ-2"), Relation: report.Upstream},
				{Item: item("REQ-3"), Relation: report.Downstream},
				{Item: item("MT-1"), Relation: report.Downstream, IsManualTest: true},
			},
		},
		ThroughCode: report.CodeImpact{
			Items: []report.CodeReached{{Affected: report.Affected{RiskNode: report.RiskNode{ID: "REQ-8", Label: "need"}}, Because: markup}},
			Tests: []report.CodeReached{{Affected: report.Affected{RiskNode: report.RiskNode{ID: "TEST-2", Label: "test"}}, Command: markup}},
		},
		Documents: []report.DocumentChange{{Path: "limits.md", Redline: report.Redline("old", markup)}},
		ListAll:   true,
		ReviewPlan: report.ReviewPlan{
			ModulesFrom: "folders", Unassigned: []string{"unassigned.go"}, Critical: []string{"critical.go"},
			Packages:   []report.Module{{Name: "a-package", Owners: []string{markup}}},
			Modules:    []report.Module{{Name: "a-module"}},
			Boundaries: []report.Dependency{{From: "old", To: "edge", Imported: markup}},
			NewEdges:   []report.Dependency{{From: "new", To: "edge"}},
		},
		Request: &report.RequestCheck{
			Unlisted: []string{"REQ-4"}, Untouched: []string{"REQ-5"},
			Unreviewed: []string{"REQ-6"}, ThroughCode: []string{"REQ-7"},
		},
	}
	var text, markdown, html strings.Builder
	err := errors.Join(
		render.ChangeText(&text, r, render.Style{}), render.ChangeMarkdown(&markdown, r), site.Change(&html, r))
	if err != nil {
		t.Fatal(err)
	}
	sections := append(render.ChangeSections(r), render.RequestSections(r.Request)...)
	expectSections(t, sections, text.String(), markdown.String(), html.String())
}

func TestEverySectionOfAnImpactReachesEveryFormat(t *testing.T) {
	r := &report.Impact{
		Header:     report.Header{Notices: []trace.Notice{{Message: markup}}},
		Starts:     []*trace.Item{item("REQ-1")},
		Downstream: []trace.Reached{{Item: item("REQ-2"), Distance: 1, Via: &trace.Link{From: "REQ-2", To: "REQ-1"}}},
		Upstream:   []*trace.Item{item("REQ-3")},
		Reassessed: []*trace.Item{item("REQ-5")},
		Origins:    []*trace.Item{item("REQ-4")},
	}
	var text, markdown, html strings.Builder
	err := errors.Join(
		render.ImpactText(&text, r, render.Style{}), render.ImpactMarkdown(&markdown, r), site.Impact(&html, r))
	if err != nil {
		t.Fatal(err)
	}
	expectSections(t, render.ImpactSections(r), text.String(), markdown.String(), html.String())
}

func item(id string) *trace.Item {
	return &trace.Item{ID: id, Type: "requirement", Label: "requirement", Title: markup}
}

// expectSections looks in each format for the title of each section, and after it for the name that starts each row.
func expectSections(t *testing.T, sections []render.Section, text, markdown, html string) {
	t.Helper()
	for _, s := range sections {
		if s.Hidden || s.IsEmpty() {
			t.Errorf("the report of this test gives %q nothing to show", s.Title)
		}
	}
	formats := []struct {
		format                render.Format
		name, printed, markup string
	}{
		{render.Text, "text", text, markup},
		{render.Markdown, "Markdown", markdown, `\<u\>\*100%s\*\</u\>`},
		{render.HTML, "HTML", html, "&lt;u&gt;*100%s*&lt;/u&gt;"},
	}
	for _, f := range formats {
		for _, s := range sections {
			if s.Only == 0 || s.Only&f.format != 0 {
				expectSection(t, f.name, f.format, s, f.printed)
			}
		}
		if !strings.Contains(f.printed, f.markup) || strings.Contains(f.printed, "%!") {
			t.Errorf("%s garbles scanned text:\n%s", f.name, f.printed)
		}
		if f.format != render.Text && strings.Contains(f.printed, "<u>") {
			t.Errorf("%s takes scanned text for markup:\n%s", f.name, f.printed)
		}
	}
}

func expectSection(t *testing.T, name string, format render.Format, s render.Section, printed string) {
	t.Helper()
	title := words.Capitalised(s.Title)
	if format == render.Text {
		title = cmp.Or(s.TextTitle, s.Title)
	}
	_, rest, found := strings.Cut(printed, title)
	if !found {
		t.Errorf("%s lacks the section %q", name, title)
	}
	names := render.Pen{Format: format, Span: func(span render.Span) string {
		if span.Kind == render.ItemSpan {
			return span.Item.Name()
		}
		return span.Text
	}}
	for _, row := range s.Rows {
		start, _, _ := strings.Cut(names.Line(row.Head), " · ")
		if !strings.Contains(rest, start) {
			t.Errorf("%s lacks %q under %q", name, start, title)
		}
	}
}
