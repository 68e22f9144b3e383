package project_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/wording"
)

// These tests ask whether all that a document of another format displays is part of its items, and no more.

func oneDocument(t *testing.T, name, text string) repo {
	t.Helper()
	return newRepo(t, files{
		".tracemark.yaml": "version: 1\ntypes:\n  req: {id: 'REQ[-_]\\d+(_\\d+)?', files: ['d/*']}\n" +
			"links:\n  Parent: {from: [req], to: [req]}\n",
		"d/" + name: strings.ReplaceAll(text, "'", "`"),
	})
}

func codesOf(r repo) []string {
	return describe(r.trace().Findings, func(f trace.Finding) string { return string(f.Code) })
}

func TestDisplayedFiles(t *testing.T) {
	const (
		need    = ".. req:: One\n   :id: REQ-1\n\n   "
		titled  = "REQ-1 One\n=========\n\n"
		myst    = "''''{req} One\n:id: REQ-1\n\n%s\n''''\n"
		section = "\n[#REQ-1]\n== One\n\n"
		node    = "[DOCUMENT]\nTITLE: D\n\n[REQUIREMENT]\nUID: REQ-1\nSTATEMENT: >>>\n%s\n<<<\n"
		fault   = "unread-part"
	)
	for _, c := range []struct{ name, text, want string }{
		{"a.rst", need + ".. literalinclude:: l#1.c\n      :diff: m.c", "d/l#1.c d/m.c"},
		{"a.rst", need + ".. csv-table:: T\n      :file: t.csv", "d/t.csv"},
		{"a.rst", need + ".. raw:: html\n      :file: r.html", "d/r.html"},
		{"a.rst", need + ".. uml:: a.puml\n   .. graphviz:: ../a.dot", "d/a.puml a.dot"},
		{"a.rst", need + ".. graphviz:: name\n\n      digraph {}", ""},
		{"a.rst", need + ".. include:: i.txt\n      :literal:", "d/i.txt"},
		{"a.rst", need + "See |p|.\n\n.. |p| image:: p.png", "d/p.png"},
		{"a.rst", need + ".. figure:: q.*", fault},
		{"a.rst", need + ".. image:: /q.png", fault},
		{"a.rst", need + ".. raw:: html\n      :url: https://example.test/r", fault},
		{"a.rst", ".. figure:: q.*\n\n" + need + "Text.", ""},
		{"a.rst", titled + ".. figure:: q.*", fault},
		{"a.md", fmt.Sprintf(myst, "'''{literalinclude} l.c\n'''"), "d/l.c"},
		{"a.md", fmt.Sprintf(myst, "'''{csv-table}\n:file: t.csv\n'''"), "d/t.csv"},
		{"a.md", fmt.Sprintf(myst, "'''{figure} q.*\n'''"), fault},
		{"a.md", "## REQ-1 One\n\n'''{literalinclude} l.c\n'''\n## REQ-2 Two\n", "d/l.c"},
		{"a.sdoc", fmt.Sprintf(node, ".. literalinclude:: l.c"), "d/l.c"},
		{"a.sdoc", fmt.Sprintf(node, ".. image:: q.*"), fault},
		{"a.adoc", ":imagesdir: img\n" + section + "image::p q.png[]\n\nimage:r.png[]", "d/img/p q.png d/img/r.png"},
		{"a.adoc", ":imagesdir: img\n:!imagesdir:\n" + section + "image::p.png[]", "d/p.png"},
		{"a.adoc", "ifdef::x[:imagesdir: img]\n" + section + "image::p.png[]", fault},
		{"a.adoc", section + "[source,json]\n----\ninclude::l.json[]\n----", "d/l.json"},
		{"a.adoc", section + "----\ninclude::{src}/l.json[]\n----", fault},
		{"a.adoc", section + "plantuml::a.puml[]", "d/a.puml"},
	} {
		r := oneDocument(t, c.name, c.text+"\n")
		got := codesOf(r)
		if len(got) == 0 {
			got = describe(r.itemOf("REQ-1").Figures, func(f trace.Figure) string { return f.Path })
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s\ngot %q, want %q", c.text, got, c.want)
		}
	}
}

func TestRaisedAndLoweredRoles(t *testing.T) {
	r := oneDocument(t, "a.rst", ".. req:: One\n   :id: REQ-1\n\n   "+`10\ :sup:'3' CO\ '2':subscript: x\ :sup:'n'`)
	if got, want := r.itemOf("REQ-1").Text, "10³ CO₂ x^(n)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCrossReferencesDeclareNothing(t *testing.T) {
	for name, text := range map[string]string{
		"a.rst": "- :need:'REQ_1_1_ext' (linked)\n- :ref:'REQ-2': Two\n\n:need:'REQ-3' Three\n====================\n\n" +
			"It shall.\n\n.. csv-table::\n   :header: ID, Text\n\n" +
			"   :need:'REQ-4', It shall.\n   :need:'REQ_1_1_ext', It shall.\n",
		"a.adoc": "* <<REQ-1>>: One\n* *xref:b.adoc#REQ-2[]*: It shall.\n\n== <<REQ-3>> Three\n\nIt shall.\n",
	} {
		r := oneDocument(t, name, text)
		if got := idsOf(r.trace().Items); len(got) > 0 {
			t.Errorf("%s declares %q", name, got)
		}
		for _, f := range r.trace().Findings {
			if f.ID == "REQ_1_1" {
				t.Errorf("%s: an ID is cut short in %q", name, f.Message)
			}
		}
	}
}

func TestARowThatRefersStillLinks(t *testing.T) {
	r := oneDocument(t, "a.adoc", "== REQ-1 One\n\n== REQ-2 Two\n\n== Matrix\n\n"+
		"|===\n|ID |Parent\n\n|<<REQ-2>> |<<REQ-1>>\n|<<REQ-3>> |\n|===\n")
	expect(t, "links", linksOf(r.trace()), "REQ-2 Parent REQ-1")
	expect(t, "findings", describe(r.trace().Findings, func(f trace.Finding) string { return f.ID }), "REQ-3")
}

func TestStrictDocNamesAreNoItems(t *testing.T) {
	r := oneDocument(t, "a.sdoc", "[DOCUMENT]\nTITLE: A\nUID: REQ-7\n\n[[SECTION]]\nUID: REQ-8\nTITLE: S\n\n"+
		"[TEXT]\nSTATEMENT: >>>\n[ANCHOR: REQ-9, Here]\n<<<\n\n[[/SECTION]]\n")
	r.write(files{"d/b.sdoc": "[DOCUMENT]\nTITLE: B\n\n[REQUIREMENT]\nUID: REQ-1\n" +
		"STATEMENT: See [LINK: REQ-7], [LINK: REQ-8], [LINK: REQ-9] and [LINK: REQ-5].\n"})
	expect(t, "items", idsOf(r.trace().Items), "REQ-1")
	expect(t, "findings", describe(r.trace().Findings, func(f trace.Finding) string { return f.ID }), "REQ-5")
}

func TestAFieldInABlockLinksOnce(t *testing.T) {
	r := oneDocument(t, "a.adoc", "[[REQ-1]]\nOne.\n\n[[REQ-3]]\n.Three\n====\nText.\n\nParent:: <<REQ-1>>\n====\n")
	if links := r.trace().Links; len(links) != 1 || links[0].Line != 9 {
		t.Errorf("got %+v, want one link at line 9", links)
	}
}

// annotated returns a workbook in which every cell of REQ-2 has a hyperlink or a comment.
func annotated(t *testing.T, edit *strings.Replacer) string {
	t.Helper()
	row := func(cells ...string) string {
		const start, end = `<c t="str"><v>`, "</v></c>"
		return "<row>" + start + strings.Join(cells, end+start) + end + "</row>"
	}
	related := func(list string) string { return "<Relationships>" + list + "</Relationships>" }
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, text := range map[string]string{
		"_rels/.rels":      related(`<Relationship Type="x/officeDocument" Target="b.xml"/>`),
		"_rels/b.xml.rels": related(`<Relationship Id="a" Target="s.xml"/>`),
		"_rels/s.xml.rels": related(`<Relationship Id="h" Target="https://example.test/v1"/>
			<Relationship Type="x/comments" Target="c.xml"/><Relationship Type="x/threadedComment" Target="t.xml"/>`),
		"b.xml": `<workbook><sheets><sheet name="S" r:id="a"/></sheets></workbook>`,
		"s.xml": "<worksheet><sheetData>" + row("ID", "Parent", "Text") + row("REQ-1", "", "It runs.") +
			row("REQ-2", "REQ-1", "It stops.") + `</sheetData><hyperlinks><hyperlink ref="A3" r:id="h"/>
			<hyperlink ref="B3" location="S!A2"/></hyperlinks></worksheet>`,
		"c.xml": `<comments><authors><author>Ada</author></authors><commentList>
			<comment ref="B3"><text><r><t>Ada:&#10;</t></r><r><t>a | b --&gt;</t></r></text></comment>
			<comment ref="C3"><text><t>A copy by Ada</t></text></comment></commentList></comments>`,
		"t.xml": `<ThreadedComments><threadedComment ref="C3" dT="2020"><text>Why?</text></threadedComment>
			</ThreadedComments>`,
	} {
		part, err := archive.Create(name)
		if err == nil {
			_, err = edit.WriteString(part, text)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestHyperlinksAndCommentsArePartOfARow(t *testing.T) {
	edited := func(pairs ...string) repo {
		r := oneDocument(t, "a.md", "")
		r.write(files{"d/a.xlsx": annotated(t, strings.NewReplacer(pairs...))})
		return r
	}
	r := edited()
	item := r.itemOf("REQ-2")
	got := describe(item.Fields, func(f trace.Field) string { return f.Name + "=" + f.Value })
	want := "Parent=REQ-1;Text=It stops.;Hyperlink on ID=https://example.test/v1;Hyperlink on Parent=#S!A2;" +
		"Comment on Parent=a | b -->;Comment on Text=Why?"
	if strings.Join(got, ";") != want || item.Text != "It stops." || len(r.trace().Links) != 1 || len(codesOf(r)) > 0 {
		t.Errorf("got %q, %q, %v and %v", got, item.Text, linksOf(r.trace()), codesOf(r))
	}
	for old, isChange := range map[string]bool{"v1": true, "Why": true, "a | b": true, "Ada": false, "2020": false} {
		if (wording.Digest(edited(old, "other").itemOf("REQ-2")) != wording.Digest(item)) != isChange {
			t.Errorf("replacing %q: want a change to be %v", old, isChange)
		}
	}
}

func TestTitlesOfStruckRows(t *testing.T) {
	r := oneDocument(t, "a.md", "| ID | Text |\n|-|-|\n| ~~REQ-1~~ | ~~It runs.~~ |\n| REQ-2 | It is ~~not~~ on. |\n")
	got := r.itemOf("REQ-1").Title + " " + r.itemOf("REQ-2").Title
	if want := "It runs. It is on."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
