package asciidoc

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

var traced = lazy.Regexp(`^R-[\d.]*\d$`)

func parse(t *testing.T, text string) *record.Document {
	t.Helper()
	document, err := Parse(text, traced().MatchString)
	if err != nil {
		t.Fatal(err)
	}
	return document
}

const pump = `= Pump
:top: 5 bar

[#R-1.safety,owner=Ada]
== Stop

It stops *above*
{top}.

Refines:: <<R-7,the alarm>>, xref:a.adoc#R-8[]

.Relay
[[R-2]]
It opens.

=== Why

It is safer.

[#notes]
== Notes
`

func TestSection(t *testing.T) {
	want := &record.Document{Parts: []record.Part{
		{Line: 1, LastLine: 1, Level: 1, Text: "Pump"},
		{Line: 4, LastLine: 18, Item: &record.Item{
			ID: "R-1", Line: 4, Kind: "safety", Title: "Stop",
			Text: "<!-- owner=Ada -->\n\nIt stops **above** 5 bar.\n\n" +
				"- **Refines:** [the alarm](#R-7), [R-8](a.adoc#R-8)\n\n**Why**\n\nIt is safer.",
			Fields: []record.Field{
				{Name: "owner", Value: "Ada", Line: 4},
				{Name: "Refines", Value: "R-7, R-8", Line: 10},
			},
		}},
		{Line: 12, LastLine: 14, Item: &record.Item{ID: "R-2", Line: 13, Title: "Relay", Text: "It opens."}},
		{Line: 21, LastLine: 21, Level: 2, Text: "Notes"},
	}}
	untidy := strings.TrimSpace(strings.NewReplacer("= ", "=\t", "\n", " \t\n").Replace(pump))
	for _, text := range []string{pump, untidy} {
		if got := parse(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v with %+v", got, got.Parts[1].Item)
		}
	}
}

func TestSpecItem(t *testing.T) {
	parts := parse(t, `[.specitem, oft-sid="dsn~stop~2", oft-covers="req~a~1, req~b~1", oft-depends=dsn~c~1]
[oft-needs='impl,utest',oft-title=Stop]
====
[.description]
It stops.

[.rationale]
It is safer.
====

[.specitem,oft-skipped=arch,oft-needs=dsn,oft-covers="req~a~1"]
--
--`).Parts
	want := &record.Item{
		ID: "dsn~stop~2", Line: 1, Kind: "dsn", Title: "Stop", Needs: []string{"impl", "utest"},
		Text:   "<!-- [.description] -->\n\nIt stops.\n\n<!-- [.rationale] -->\n\n**Rationale:**\n\nIt is safer.",
		Fields: []record.Field{{Name: "Needs", Value: "impl, utest", Line: 2}},
		Links: []record.Link{
			{Name: "Covers", Target: "req~a~1", Line: 1},
			{Name: "Covers", Target: "req~b~1", Line: 1},
			{Name: "Depends", Target: "dsn~c~1", Line: 1},
		},
	}
	if !reflect.DeepEqual(parts[0].Item, want) {
		t.Errorf("got %+v", parts[0].Item)
	}
	if got := parts[1].Item; got.ID != "arch~a~1" || got.Links[0].Target != "req~a~1" || got.Needs[0] != "dsn" {
		t.Errorf("got %+v", got)
	}
}

// Each case lists the items with their titles and fields, and then each fault's line after "!".
func TestItemsAndFaults(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"[id=R-1]\n\nText", "R-1"},
		{"[#R-1.2]\nText", "R-1.2"},
		{"[[R-1]]\n[[other]]\nText", "R-1"},
		{"== Stop [[R-1]]\n\n== R-2: Start\n\nR-3 Idle\n--------", "R-1(Stop) R-2(Start) R-3(Idle)"},
		{"[[R-1]] Text\n\n* [[R-2]] Entry\n+\n[#R-3]\nMore", "R-1 R-2 R-3"},
		{"|===\na|\n[#R-1]\nText\n|===", "R-1"},
		{":p: R\n\n[#{p}-1]\nText", "R-1"},
		{"== R-1\n\n*Refines:* R-2,\nR-3\nStatus: new\nIt stops.\n\nNOTE: Hot.", "R-1 Refines=R-2, R-3 Status=new"},
		{"== R-1\n\nRefines::\n* <<R-2>>\n* `R-3`\nOwner::\n\n  Ada", "R-1 Refines=R-2, R-3 Owner=Ada"},
		{"== R-1\n\n[discrete]\n== Links\n\nRefines:\n\n- R-2", "R-1 Refines=R-2"},
		{"----\n[#R-1]\nText\ninclude::a.c[]\n----", ""},
		{"....\n[#R-1]\nText\n....\n////\n[#R-2]\nText\n////\n++++\n[#R-3]\nText\n++++", ""},
		{"[comment]\n--\n[#R-1]\nText\n--\n// [#R-2]\nText", ""},
		{"----\n[#R-1]\nText", "!1"},
		{"include::a.adoc[]\ninclude::a.txt[]\ninclude::https://a.test/a.adoc[]", "!2 !3"},
		{"ifdef::big[]\n[#R-1]\nText\nendif::[]\n\n[#R-2]\nText", "R-1 R-2 !2"},
		{"ifeval::[{n} > 1]\nText\nendif::[]\nifdef::big[[#R-1]]\nText", "R-1 !4"},
		{"== R-1\n\nifdef::big[]\nRefines: R-2\nendif::[]", "R-1 Refines=R-2 !4"},
		{"ifdef::big[:p: R]\n[#{p}-1]\nText", "!2"},
		{"== R-1\n\nRefines:: <<{p}-2>>", "R-1 Refines={p}-2 !3"},
		{"[#R-1,refines=R-2,R-3]\nText", "R-1 refines=R-2 !1"},
		{"[.specitem]\nText", "!1"},
		{"[.specitem,oft-sid=stop]\nText", "!1"},
		{"[.specitem,\noft-sid=\"req~a~1\"]\nText", "!2"},
		{"|===\n|[.specitem,oft-sid=\"req~a~1\"]\nText\n|===", "!2"},
		{"Text\n== R-1 Stop", "!2"},
		{"Some [[R-1]] text", "!1"},
		{"[[R-1]]\n[[R-2]]\nText", "R-1 !2"},
		{"[#R-1]", "!1"},
	} {
		document := parse(t, c.text)
		var words []string
		for _, part := range document.Parts {
			if part.Item == nil {
				continue
			}
			words = append(words, strings.TrimSuffix(part.Item.ID+"("+part.Item.Title+")", "()"))
			for _, field := range part.Item.Fields {
				words = append(words, field.Name+"="+field.Value)
			}
		}
		for _, fault := range document.Faults {
			words = append(words, fmt.Sprint("!", fault.Line))
		}
		if got := strings.Join(words, " "); got != c.want {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}

func TestMarkdown(t *testing.T) {
	const head = "| a | b |\n| --- | --- |\n"
	for _, c := range []struct{ text, want string }{
		{"_a_ `+b*+` +*c*+ d_e_f 2 * 3 <x>", "*a* `b*` \\*c\\* d_e_f 2 \\* 3 \\<x\\>"},
		{"https://a.test[the *site*] link:a.c[] +\nnext", "[the **site**](https://a.test) [a.c](a.c)\\\nnext"},
		{"image::a.png[Pump]", "![Pump](a.png)"},
		{"* a\nb\n.. c\n* d\n+\ne", "- a b\n\n  1. c\n- d\n\n  e"},
		{"[source,c]\n----\n*x;\n----", "```c\n*x;\n```"},
		{"____\nSaid\n____", "> Said"},
		{"|===\n|a |b\n\n|[[R-1]]\n|c \\| d\n|[[R-2]]R-2 |e\n|===", head + "| R-1 | c \\| d |\n| R-2 | e |"},
		{"[%header,cols=2]\n|===\n|a\n|b\n.2+|c |d\n|e\n2+|f\n|===", head + "| c | d |\n|  | e |\n| f |  |"},
		{",===\na,b\n\nc,d\n,===", head + "| c | d |"},
	} {
		if got := parse(t, c.text).Parts[0].Text; got != c.want {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}

func TestLimits(t *testing.T) {
	nested := ""
	for i := range 200 {
		nested += strings.Repeat("=", 4+i) + "\n"
	}
	doubled := ":a: text\n" + strings.Repeat(":a: {a}{a}\n", 40)
	repeated := "|===\n" + strings.Repeat("9999*|a\n", 200) + "|==="
	for _, text := range []string{nested, doubled, repeated} {
		var past *limit.Error
		if _, err := Parse(text, traced().MatchString); !errors.As(err, &past) {
			t.Errorf("%.20q: got %v", text, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(pump)
	f.Add("[cols=\"2*a\"]\n|===\n.2+|[[R-1]] a 2*|b\n|===\nifdef::a[* b]\n+\n--\nK::\n* `c` +d+ link:e[f]\n--")
	f.Add("[.specitem,oft-skipped=a,oft-covers=\"b~c~1\"]\nT\n--\n\nK:\n\n. [[R-2]] x\n// y\n:a: b \\\nc")
	f.Fuzz(func(t *testing.T, text string) {
		document, err := Parse(text, traced().MatchString)
		if err != nil {
			return
		}
		lines := 1 + strings.Count(text, "\n")
		for _, part := range document.Parts {
			if part.Line < 1 || part.Line > part.LastLine || part.LastLine > lines {
				t.Errorf("%+v is out of bounds", part)
			}
		}
	})
}
