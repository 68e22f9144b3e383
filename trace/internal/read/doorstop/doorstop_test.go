package doorstop_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/read/doorstop"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

const stop = `active: no
derived: yes
header: |
  Stop
level: 1.10
links:
- SYS001: Zm9v
- SYS-2: null
- sys3
- SYS004:YmFy
owners: [Ann, {team: b, site: c}]
ref: pump.c
references:
- path: src/stop.c
  keyword: halt
  sha: 12ab
  type: file
reviewed: YmF6
text: |
  It shall *stop*.
`

func parse(t *testing.T, format, text string) *record.Document {
	t.Helper()
	document, err := doorstop.Parse("reqs/more/REQ001.x", text, format)
	if err != nil {
		t.Fatal(err)
	}
	return document
}

func TestItemInYAML(t *testing.T) {
	want := &record.Item{
		ID: "REQ001", Line: 1, Title: "Stop", Text: "It shall *stop*.", Withdrawn: true,
		Fields: []record.Field{
			{Name: "File details", Value: "src/stop.c (keyword: halt)", Line: 14},
			{Name: "derived", Value: "true", Line: 2},
			{Name: "normative", Value: "true", Line: 1},
			{Name: "owners", Value: "Ann, (site: c, team: b)", Line: 11},
			{Name: "ref", Value: "pump.c", Line: 12},
		},
		Links: []record.Link{
			{Name: "Parent", Target: "SYS001", Line: 7},
			{Name: "Parent", Target: "SYS-2", Line: 8},
			{Name: "Parent", Target: "sys3", Line: 9},
			{Name: "Parent", Target: "SYS004", Line: 10},
			{Name: "File", Target: "pump.c", Line: 12, IsUpstream: true},
			{Name: "File", Target: "src/stop.c", Line: 14, IsUpstream: true},
		},
	}
	for _, text := range []string{stop, strings.TrimSpace(strings.ReplaceAll(stop, "\n", "  \n"))} {
		got := parse(t, doorstop.YAML, text)
		if !reflect.DeepEqual(got, &record.Document{Parts: []record.Part{{Line: 1, LastLine: 20, Item: want}}}) {
			t.Errorf("got %+v with %+v", got, got.Parts[0].Item)
		}
	}
	if links := parse(t, doorstop.YAML, "ref: stop_pump").Parts[0].Item.Links; links != nil {
		t.Errorf("a keyword gives %v", links)
	}
}

func TestItemInMarkdown(t *testing.T) {
	for text, want := range map[string]string{
		"---\nlinks: [SYS1]\n---\n\n# Stop\n\nNow.\n\n---\n": `"Stop" "Now.\n\n---" [{Parent SYS1 2 false false}]`,
		"\n--- \nlinks:\n- SYS1\nheader: Stop\n---\n## Why":  `"Stop" "## Why" [{Parent SYS1 4 false false}]`,
		"Only text.": `"" "Only text." []`,
		"":           `"" "" []`,
	} {
		item := parse(t, doorstop.Markdown, text).Parts[0].Item
		if got := fmt.Sprintf("%q %q %v", item.Title, item.Text, item.Links); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"links: SYS1":                          "1 links is not a list",
		"links:\n- SYS1, SYS2":                 "2 this link is not one UID",
		"links:\n- SYS1: a\n  SYS2: b":         "2 this link is not one UID",
		"links: [SYS1]\nlinks: []":             "2 links is written twice",
		"active: ture":                         "1 active is neither",
		"references:\n- type: file":            "2 this reference has no path",
		"references:\n- path: a\n  path: b":    "3 this is a second path",
		"base: &base {links: [A1]}\n<<: *base": "2 the attributes that <<",
	} {
		got := parse(t, doorstop.YAML, text)
		if len(got.Faults) != 1 || !strings.HasPrefix(fmt.Sprint(got.Faults[0].Line, " ", got.Faults[0].Cause), want) {
			t.Errorf("%q gives %v, want %q", text, got.Faults, want)
		}
	}
}

func TestErrors(t *testing.T) {
	inYAML := func(text string) error {
		_, err := doorstop.Parse("A1.yml", text, doorstop.YAML)
		return err
	}
	inSettings := func(text string) error {
		_, err := doorstop.ParseSettings(text)
		return err
	}
	_, unclosed := doorstop.Parse("A1.md", "---\nlinks: [B1]\n", doorstop.Markdown)
	for want, err := range map[string]error{
		"line 2":                     inYAML("a: 1\nb: c: d"),
		"line 1 is not a YAML":       inYAML("- a"),
		"document starts at line 3":  inYAML("a: 1\n---\nlinks: [B1]"),
		"open at line 1 have no end": unclosed,
		"line 3":                     inSettings("settings:\n  prefix: A\n  parent: b: c"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for _, err := range []error{inYAML("a: &a [*a]"), inYAML(strings.Repeat(" ", 9<<20))} {
		if _, isLimit := errors.AsType[*limit.Error](err); !isLimit {
			t.Errorf("%v is no limit", err)
		}
	}
}

func TestSettings(t *testing.T) {
	for text, want := range map[string]doorstop.Settings{
		"": {Prefix: "REQ"},
		"settings: {prefix: SW, parent: SYS, sep: '-', digits: 4}\nattributes: {defaults: {prefix: X}}": {
			Prefix: "SW", Parent: "SYS",
		},
	} {
		if got, err := doorstop.ParseSettings(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v and %v, want %+v", got, err, want)
		}
	}
}

func TestRecognise(t *testing.T) {
	const front = "---\nactive: true\nlinks: []\nnormative: true\n---\n# Stop"
	for _, each := range []struct{ name, text, want string }{
		{"REQ001.yml", stop, doorstop.YAML},
		{"sub/OTHER-2.YAML", "links: []\ntext: Stop", doorstop.YAML},
		{"REQ-stop.md", front, doorstop.Markdown},
		{"index.yml", stop, ""},
		{".doorstop.yml", stop, ""},
		{"docker-compose.yml", "services: {}\nlinks: []", ""},
		{"v1/README.md", front, ""},
		{"REQ-1.md", "---\nid: REQ-1\n" + front[4:], ""},
		{"REQ-1.md", "# Stop\n" + front, ""},
	} {
		if got := doorstop.Recognise(each.name, each.text); got != each.want {
			t.Errorf("%s is %q, want %q", each.name, got, each.want)
		}
	}
}

func TestKey(t *testing.T) {
	for uid, want := range map[string]string{
		"REQ001": "REQ-1", "req_01": "REQ-1", "REQ.1": "REQ-1", "REQ000": "REQ-0", "REQ2-010": "REQ2-10",
		"a.b-7": "A.B-7", "req_Stop": "REQ-Stop", "word": "WORD",
	} {
		if got := doorstop.Key(uid); got != want {
			t.Errorf("%s gives %s, want %s", uid, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(stop)
	f.Add("---\nsettings: &a {prefix: A}\nb: *a\n---\n# Title\nText")
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = doorstop.ParseSettings(text)
		for _, format := range []string{doorstop.YAML, doorstop.Markdown} {
			document, err := doorstop.Parse("A1.yml", text, format)
			if err == nil && document.Parts[0].Item.ID != "A1" {
				t.Errorf("%q changes the ID", text)
			}
		}
	})
}
