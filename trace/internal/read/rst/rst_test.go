package rst

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

// ticks lets a raw string write a backtick as an acute accent.
func ticks(text string) string { return strings.ReplaceAll(text, "´", "`") }

func parse(t *testing.T, text string) *record.Document {
	t.Helper()
	document, err := Parse(ticks(text))
	if err != nil {
		t.Fatal(err)
	}
	return document
}

// outline lists each item with its links, and then each fault's line after "!".
func outline(parts []record.Part, faults []record.Fault) string {
	var words []string
	for _, part := range parts {
		if part.Item == nil {
			continue
		}
		word := part.Item.ID
		for _, link := range part.Item.Links {
			word += ">" + link.Target
		}
		words = append(words, word)
	}
	for _, fault := range faults {
		words = append(words, fmt.Sprint("!", fault.Line))
	}
	return strings.Join(words, " ")
}

const pump = `Pump
====

.. story:: Stop the pump
   on an alarm
   :id: ST_1
   :links: SYS_1.a; SYS_2[version==1] |
      SYS_3
   :satisfies: HAZ_1

   It stops *at
   once*.

   .. spec:: Relay
      :id: SP_1

   It stays off.

Notes
-----
`

func TestNeed(t *testing.T) {
	story := &record.Item{
		ID: "ST_1", Line: 6, Kind: "story", Title: "Stop the pump on an alarm",
		Text: "It stops *at once*.\n\nIt stays off.",
		Fields: []record.Field{
			{Name: "links", Value: "SYS_1.a; SYS_2[version==1] | SYS_3", Line: 7},
			{Name: "satisfies", Value: "HAZ_1", Line: 9},
		},
	}
	for _, target := range []string{"SYS_1", "SYS_2", "SYS_3"} {
		story.Links = append(story.Links, record.Link{Name: "links", Target: target, Line: 7})
	}
	want := &record.Document{Parts: []record.Part{
		{Line: 1, LastLine: 2, Level: 1, Text: "Pump"},
		{Line: 4, LastLine: 17, Item: story},
		{Line: 14, LastLine: 15, Item: &record.Item{ID: "SP_1", Line: 15, Kind: "spec", Title: "Relay"}},
		{Line: 19, LastLine: 20, Level: 2, Text: "Notes"},
	}}
	untidy := strings.TrimSpace(strings.NewReplacer("   ", "\t", "\n", " \n").Replace(pump))
	for _, text := range []string{pump, untidy} {
		if got := parse(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v with %+v", got, got.Parts[1].Item)
		}
	}
}

func TestItemsAndFaults(t *testing.T) {
	const need = "\n   .. req:: T\n      :id: A\n"
	for _, c := range []struct{ text, want string }{
		{".. code-block:: rst\n" + need, ""},
		{".. parsed-literal::\n" + need, ""},
		{"Like so::\n" + need, ""},
		{"- Like so::\n" + need, ""},
		{".. put aside\n" + need, ""},
		{".." + need, ""},
		{"..\n" + need, "A"},
		{".. note::" + need, "A"},
		{".. need-example::\n" + need, "A"},
		{"- Entry\n" + need, "A"},
		{".. if:: var.big\n" + need, "A !4"},
		{"+------------+\n| .. req:: T |\n|    :id: A  |\n+------------+", "A"},
		{"+---+---+\n| :id: A|\n+---+---+", "!2"},
		{".. list-table::\n\n   * - .. req:: T\n          :id: A", "A"},
		{".. req:: T\n   :id: A\n    :links: B,\n   C", "A>B>C"},
		{".. req:: T\n   :id: A\n   :links: B[x in (1,2)], [[copy('a', 'b')]], <<x:C>>", "A>B !3 !3"},
		{".. req:: T\n   :id: A\n\n   :links: B", "A !4"},
		{".. req:: T\n   :id: A\n   :id: B", "A !3"},
		{".. req:: T\n   :id: A_{{n}}", "!2"},
		{".. req:: T", "!1"},
		{".. aim:: T\n\n.. aim:: U\n   :id: A", "A !1"},
		{".. aim:: T\n   :links: A", "!1"},
		{".. aim:: T\n\n   :id: A", "!3"},
		{".. aim:: T\n:id: A", "!2"},
		{".. aim: T\n   :id: A", "!1"},
		{"Text\n.. aim:: T\n   :id: A", "!2"},
		{".. needextend:: A\n   :+tags: x", ""},
		{".. needextend:: A\n   :status: done\n.. needextend:: B\n   :+satisfies: C", "!2 !4"},
		{".. needimport:: a.json\n.. list2need::\n.. needservice:: x\n   :id: A", "!1 !2 !3"},
		{".. needreport::\n   :links:", ""},
		{".. include:: a.rst\n.. include:: <isonum.txt>\n.. include:: a.c\n   :code: c\n.. include:: a.inc", "!5"},
		{"´req~a~1´\nText.\nCovers: feat~b~1,\nfeat~c~1\n´req~d~1´", "req~a~1>feat~b~1>feat~c~1 req~d~1"},
		{"´req~a~1´\n\nCovers:\n\n- feat~b\n", "req~a~1 !5"},
		{"´req~a~1´\n\nComment: ´req~b~1´", "req~a~1"},
		{".. oft:off\n\n´req~a~1´\n\n.. oft:on\n\n´req~b~1´", "req~b~1"},
		{"- Passed on:\n- ´arch --> dsn : req~a~1´", "arch~a~1>req~a~1"},
		{"Like so::\n\n   ´req~a~1´", ""},
	} {
		if document := parse(t, c.text); outline(document.Parts, document.Faults) != c.want {
			t.Errorf("%q gives %q, want %q", c.text, outline(document.Parts, document.Faults), c.want)
		}
	}
}

func TestOpenFastTrace(t *testing.T) {
	document := parse(t, `Stop
----
´dsn~stop~2´
Status: rejected

It stops.
Rationale:
It is safer.

Covers:
  * ´req~stop~1´
Depends:

- dsn~relay~1

Needs: impl, utest
Tags:
* pump
* alarm

Next
----
`)
	want := record.Part{Line: 1, LastLine: 19, Item: &record.Item{
		ID: "dsn~stop~2", Line: 3, Kind: "dsn", Title: "Stop", Text: "It stops.\n\n**Rationale:**\n\nIt is safer.",
		Fields: []record.Field{
			{Name: "Status", Value: "rejected", Line: 4},
			{Name: "Needs", Value: "impl, utest", Line: 16},
			{Name: "Tags", Value: "pump, alarm", Line: 18},
		},
		Links: []record.Link{
			{Name: "Covers", Target: "req~stop~1", Line: 11},
			{Name: "Depends", Target: "dsn~relay~1", Line: 14},
		},
		Needs: []string{"impl", "utest"}, Withdrawn: true,
	}}
	if got := document.Parts[0]; !reflect.DeepEqual(got, want) || document.Parts[1].Text != "Next" {
		t.Errorf("got %+v with %+v", got, got.Item)
	}
}

func TestToMarkdown(t *testing.T) {
	const table = "| a | b |\n| --- | --- |\n| c | d e |"
	for _, c := range []struct{ text, want string }{
		{"**Bold**, ´´a*b´´, 2 * 3 * 4 <x>", `**Bold**, ´a*b´, 2 \* 3 \* 4 \<x\>`},
		{":need:´A_1´, :ref:´here <there>´, ´site <https://a.test>´_",
			"[A_1](#A_1), here (there), [site](https://a.test)"},
		{"Below |top|.\n\n.. |top| replace:: *5* bar", "Below *5* bar.\n\n<!-- |top| replace:: *5* bar -->"},
		{"* a\n  b\n\n  #. c\n* d", "- a b\n\n  1. c\n- d"},
		{"A. Smith wrote\nthis.", "A. Smith wrote this."},
		{":Why: safety", "- **Why:** safety"},
		{"Run::\n\n  a\n    b", "Run:\n\n´´´\na\n  b\n´´´"},
		{".. code-block:: c\n\n   x;", "´´´c\nx;\n´´´"},
		{".. note:: Hot\n   parts.", "> **Note**\n>\n> Hot parts."},
		{".. image:: a b.png\n   :alt: Pump", "![Pump](<a b.png>)\n\n<!-- :alt: Pump -->"},
		{"| a\n  b\n| c", "a b\\\nc"},
		{"+---+---+\n| a | b |\n+===+===+\n| c | d |\n|   | e |\n+---+---+", table},
		{"== ==\na  b\n== ==\nc  d\n   e\n== ==", table},
		{".. csv-table::\n   :header: a, b\n\n   c, \"d e\"", "<!-- :header: a, b -->\n\n" + table},
		{".. list-table::\n\n   * - a|b", "|  |\n| --- |\n| a\\|b |"},
		{".. req:: T\n   :id: A\n\n   Text", "**Req** T\n\n<!-- :id: A -->\n\nText"},
	} {
		if got := ToMarkdown(ticks(c.text)); got != ticks(c.want) {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}

func TestMyST(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"´´´{req} T\n:id: A\n:links: \"B, C\"\nText\n´´´", "A>B>C"},
		{":::{req} T\n---\nid: A\nlinks: [B, C]\n---\n:::", "A>B>C"},
		{":::{req} T\n---\nid: A\nlinks: [[copy()]]\n---\n:::", "A !4"},
		{":::{aim} T\n---\nid: [A\n---\n:::", "!2"},
		{"::::{note}\n:::{req} T\n:id: A\n:::\n::::", "A"},
		{"´´´{eval-rst}\n.. req:: T\n   :id: A\n´´´", "A"},
		{"1. Entry\n\n    ´´´{req} T\n    :id: A\n    ´´´", "A"},
		{"´´´´md\n´´´{req} T\n:id: A\n´´´\n´´´´", ""},
		{"´´´´{code-block} md\n´´´{req} T\n:id: A\n´´´\n´´´´", ""},
		{"Text\n\n    ´´´{req} T\n    :id: A\n    ´´´", ""},
		{"<!--\n´´´{req} T\n:id: A\n´´´\n-->", ""},
		{"> ´´´{req} T\n> :id: A\n> ´´´", "!2"},
		{"´´´{req} T\n´´´", "!1"},
		{"´´´{req} T\n:id: A", "A !1"},
		{"´´´{req} T\n:id: A\n´´´c\nx\n´´´\n´´´\n´´´{req} U\n:id: B\n´´´", "A !3 !7"},
		{"´´´{include} a.md\n´´´\n´´´{needimport} a.json\n´´´", "!3"},
	} {
		if got := outline(MyST(ticks(c.text))); got != c.want {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}

func TestMySTBoundsAndText(t *testing.T) {
	parts, _ := MyST("# Pump\n::::{req} Stop\n:id: A\n\nIt *stops*.\n\n" +
		":::{spec} Relay\n:id: B\n:::\n\nAt once.\n::::\n")
	want := []record.Part{
		{Line: 2, LastLine: 12, Item: &record.Item{
			ID: "A", Line: 3, Kind: "req", Title: "Stop", Text: "It *stops*.\n\nAt once.",
		}},
		{Line: 7, LastLine: 9, Item: &record.Item{ID: "B", Line: 8, Kind: "spec", Title: "Relay"}},
	}
	if !reflect.DeepEqual(parts, want) {
		t.Errorf("got %+v with %+v", parts, parts[0].Item)
	}
	if allocations := testing.AllocsPerRun(1, func() { MyST("```c\nint f() {}\n```\n") }); allocations > 0 {
		t.Errorf("a file without directives costs %v allocations", allocations)
	}
}

func TestLimits(t *testing.T) {
	for name, text := range map[string]string{
		"depth":  strings.Repeat("- ", 200) + "a",
		"lines":  strings.Repeat("\n", limit.Lines+1),
		"copies": ".. _b: " + strings.Repeat("x", 1<<20) + "\n\n" + strings.Repeat("`b`_ ", 20),
	} {
		var past *limit.Error
		if _, err := Parse(text); !errors.As(err, &past) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(pump)
	f.Add("T\n=\n`req~a~1`\nCovers:\n- req~b~1\n\n+-+-+\n|a|b|\n+-+-+\n\n= =\na b\n= =\n\n| *a* |b| `c`_")
	f.Add("- ```{req} T\n  ---\n  id: A\n  ---\n  :::{eval-rst}\n  .. list-table::\n\n     * - a\n  :::\n  ```")
	f.Fuzz(func(t *testing.T, text string) {
		ToMarkdown(text)
		parts, _ := MyST(text)
		if document, err := Parse(text); err == nil {
			parts = slices.Concat(parts, document.Parts)
		}
		for _, part := range parts {
			if part.Line < 1 || part.LastLine < part.Line || part.LastLine > 1+strings.Count(text, "\n") {
				t.Errorf("a part runs from line %d to %d", part.Line, part.LastLine)
			}
		}
	})
}
