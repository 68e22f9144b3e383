package strictdoc_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/read/record"
	"github.com/tracemark/tracemark/trace/internal/read/strictdoc"
)

const head = "[DOCUMENT]\nTITLE: Pump\n"

const pump = head + `VERSION: 2

[GRAMMAR]
ELEMENTS:
- TAG: HAZARD
  FIELDS:
  - TITLE: UID

[[SECTION]]
TITLE: Alarms

[[HAZARD]]
MID: 0af3
UID: HAZ-1
TITLE: Air
DESCRIPTION: >>>
Air gets in.

  [REQUIREMENT]
  <<<
<<<
STATUS: Draft
RATIONALE: >>>
It has
happened.
<<<
RELATIONS:
- TYPE: Parent
  VALUE: SYS-1
  ROLE: Refines
- TYPE: Child
  VALUE: REQ-2
- TYPE: File
  PATH: src\air.c
  FUNCTION: detect
  HASH: 12

[TEXT]
STATEMENT: A note.

[[/HAZARD]]

[[/SECTION]]

[SECTION]
UID: SEC-1
TITLE: Power

[/SECTION]
`

func fromRST(text string) string { return "rst(" + text + ")" }

func parse(t *testing.T, text string) *record.Document {
	t.Helper()
	document, err := strictdoc.Parse(text, fromRST)
	if err != nil {
		t.Fatal(err)
	}
	return document
}

func expect[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestDocument(t *testing.T) {
	hazard := &record.Item{
		ID: "HAZ-1", Line: 16, Kind: "HAZARD", Title: "Air",
		Text: "rst(Air gets in.\n\n  [REQUIREMENT]\n  <<<)\n\n**RATIONALE**\n\nrst(It has\nhappened.)",
		Fields: []record.Field{
			{Name: "STATUS", Value: "Draft", Line: 24},
			{Name: "RATIONALE", Value: "It has happened.", Line: 25},
			{Name: "File details", Value: "src/air.c (FUNCTION: detect)", Line: 36},
		},
		Links: []record.Link{
			{Name: "Refines", Target: "SYS-1", Line: 31},
			{Name: "Child", Target: "REQ-2", Line: 34, IsUpstream: true},
			{Name: "File", Target: "src/air.c", Line: 36, IsUpstream: true},
		},
	}
	want := &record.Document{Parts: []record.Part{
		{Line: 1, LastLine: 2, Level: 1, Text: "Pump"},
		{Line: 1, LastLine: 3, Text: "- VERSION: 2"},
		{Line: 11, LastLine: 12, Level: 2, Text: "Alarms"},
		{Line: 14, LastLine: 38, Item: hazard},
		{Line: 40, LastLine: 41, Text: "rst(A note.)"},
		{Line: 47, LastLine: 49, Level: 2, Text: "Power"},
		{Line: 47, LastLine: 49, Text: "- UID: SEC-1"},
	}, Names: []string{"SEC-1"}}
	expect(t, parse(t, pump), want)
	untidy := strings.NewReplacer("\n", " \t\n", "  VALUE: ", "\tVALUE:", "  ROLE", "ROLE").Replace(pump)
	expect(t, parse(t, strings.TrimSpace(strings.ReplaceAll(untidy, "\n- TYPE", "\n  -  TYPE"))), want)
}

func TestOlderForms(t *testing.T) {
	document := parse(t, head+"\n[FREETEXT]\nHello\n[/FREETEXT]\n\n[COMPOSITE_REQUIREMENT]\nUID: R-1\n"+
		"REFS:\n- TYPE: Parent\n  VALUE: S-1\nCLASS: B\n\n[/COMPOSITE_REQUIREMENT]\n")
	expect(t, document.Faults, nil)
	expect(t, document.Parts[1].Text, "rst(Hello)")
	expect(t, document.Parts[2].Item.Links, []record.Link{{Name: "Parent", Target: "S-1", Line: 12}})
	expect(t, document.Parts[2].Item.Fields, []record.Field{{Name: "CLASS", Value: "B", Line: 13}})
}

func TestOptions(t *testing.T) {
	const node = "\n\n[REQUIREMENT]\nMID: m1\nUID: R-1\nSTATEMENT: >>>\n*a*\n<b>\n\nc\n<<<\n"
	for markup, want := range map[string]string{
		"RST":      "rst(*a*\n<b>\n\nc)",
		"Markdown": "*a*\n<b>\n\nc",
		"Text":     "\\*a\\*\\\n\\<b\\>\n\nc",
		"HTML":     "<div>\n*a*\n<b>\nc\n</div>",
	} {
		expect(t, parse(t, head+"OPTIONS:\n  MARKUP: "+markup+node).Parts[1].Item.Text, want)
	}
	expect(t, parse(t, head+"OPTIONS:\n  RELATION_FIELD: MID"+node).Parts[1].Item.ID, "m1")
}

func TestFaults(t *testing.T) {
	const item = "[REQUIREMENT]\nUID: R-1\n"
	for text, want := range map[string]string{
		"[REQUIREMENT]\nSTATEMENT: a":                              "4 this REQUIREMENT has no UID",
		"[RISK]\nTITLE: a\n\n[RISK]\nUID: K-1":                     "4 this RISK has no UID",
		"[TEXT]\nRELATIONS:\n- TYPE: Parent\n  VALUE: S-1":         "4 this TEXT has no UID",
		"[NOTE]\nTITLE: a":                                         "",
		"[DOCUMENT_FROM_FILE]\nFILE: more.sdoc":                    "",
		"[DOCUMENT_FROM_FILE]\nFILE: more.txt":                     "4 the included file",
		"[Requirement]\nUID: R-1\nTITLE: a":                        "4 this line is not",
		"UID: R-1":                                                 "4 this line is not",
		item + "\nUID: R-2":                                        "7 UID: R-2 declares no item",
		item + "STATEMENT: >>>\na<<<\nCOMMENT: >>>\nb\n<<<":        "6 this text runs on",
		item + "RELATIONS: S-1":                                    "6 this line is not",
		item + "RELATIONS:\n  TYPE: Parent\n  VALUE: S-1":          "7 this line is not",
		item + "RELATIONS:\n- TYPE: Parent":                        "7 this relation has no target",
		item + "RELATIONS:\n- TYPE: Uncle\n  VALUE: S-1":           "7 the type of relation",
		item + "RELATIONS:\n- TYPE: Child\n  VALUE: A\n  VALUE: B": "9 this is a second target",
	} {
		faults := parse(t, head+"\n"+text).Faults
		if len(faults) != min(len(want), 1) ||
			(want != "" && !strings.HasPrefix(fmt.Sprint(faults[0].Line, " ", faults[0].Cause), want)) {
			t.Errorf("%q gives %v, want %q", text, faults, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"\nHello":                               "line 2 is not the start",
		head + "\n[TEXT]\nSTATEMENT: >>>\nopen": "opens at line 5 has no end",
		head + "OPTIONS:\n  MARKUP: TeX":        "at line 4 is unknown",
	} {
		if _, err := strictdoc.Parse(text, fromRST); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
	for _, part := range []string{"[SECTION]\n", "\n\n\n\n\n", strings.Repeat(" ", 100)} {
		_, err := strictdoc.Parse(strings.Repeat(part, 100_001), fromRST)
		if _, isLimit := errors.AsType[*limit.Error](err); !isLimit {
			t.Errorf("many of %q give %v", part, err)
		}
	}
}

func TestMarkers(t *testing.T) {
	one, two := []string{"R-1"}, []string{"R-1", "a/b.2"}
	for comment, want := range map[string][]strictdoc.Marker{
		"# @relation(R-1, a/b.2, scope=function, role=Test)": {
			{Start: 2, End: 50, IDs: two, Scope: "function", Role: "Test"},
		},
		"@relation{ R-1,scope=file }":     {{End: 27, IDs: one, Scope: "file"}},
		"@relation(R-1) @sdoc(R-1)":       {{End: 14, IDs: one}, {Start: 15, End: 25, IDs: one, Scope: "line"}},
		"@relation(R-1, scope=range_end)": {{End: 31, Closes: one, Scope: "range_end"}},
		"@sdoc[R-1, a/b.2]":               {{End: 17, IDs: two, Scope: "range_start"}},
		"@sdoc[/R-1]":                     {{End: 11, Closes: one, Scope: "range_end"}},
		"@relation(skip, scope=file)":     {{End: 27, IDs: []string{}, Scope: "file"}},
		"@relation(R-1, scope=method)":    {{End: 28, IsMalformed: true}},
		"* @relation(R-1,":                {{Start: 2, End: 16, IsMalformed: true}},
		"Write @relation(...) here.":      nil,
	} {
		expect(t, strictdoc.Markers(comment), want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(pump)
	f.Add("@relation(R-1, scope=file, role=Test) @sdoc[/R-1]")
	f.Fuzz(func(t *testing.T, text string) {
		strictdoc.Markers(text)
		document, err := strictdoc.Parse(text, fromRST)
		if err != nil {
			return
		}
		for _, part := range document.Parts {
			if part.Line < 1 || part.LastLine < part.Line || part.LastLine > 1+strings.Count(text, "\n") {
				t.Errorf("%+v is not within the file", part)
			}
		}
	})
}
