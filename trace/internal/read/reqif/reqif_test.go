package reqif

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func valveSections(time string) []string {
	return []string{
		usualTypes(),
		need("_c", id("3"), xhtml("ReqIF.Text", "It shuts."), str("Owner", "Ana"), str("Note", "a&#10; b"),
			typed("DATE", "ReqIF.ForeignModifiedOn", time)),
		need("_a", id("1"), str("ReqIF.ChapterName", "Valve")),
		need("_b", id("2"), str("ReqIF.ChapterName", "Timing"), str("Note", "Ask Ana")),
		need("_d", id("4"), str("ReqIF.ChapterName", "Safety")),
		need("_e", id("5"), str("ReqIF.Name", "Old"), typed("BOOLEAN", "ReqIF.ForeignDeleted", "1")),
		need("_f", id("X-10")), need("_g", id("X-9")),
		refines("_c", "_f"), refines("_c", "_d"), refines("_c", "_d"),
		spec("Valves", str("ReqIF.Prefix", "V-"), listed("_a", listed("_b", listed("_c"))), listed("_d"), listed("_e")),
		spec("Views", "", listed("_a", listed("_c"))),
	}
}

func TestModule(t *testing.T) {
	expect(t, parsed(t, document(valveSections("2020-01-01T00:00:00Z")...)),
		`X-9 Need "" ""`, `X-10 Need "" ""`, "# Valves", "## Valve", "### Timing", "Note: Ask Ana",
		`V-3 Need "" "It shuts." [Note=a b] [Owner=Ana] refines>V-4 refines>X-10`,
		`V-4 Need "Safety" ""`, `V-5 Need "Old" "" withdrawn`, "# Views", "## Valve")
}

func TestSecondExportIsEqual(t *testing.T) {
	again := valveSections("2031-02-03T04:05:06Z")
	slices.Reverse(again)
	text := strings.NewReplacer("_", "_other", "It shuts", "It\n\t<x:span>shu</x:span>ts").Replace(document(again...))
	expect(t, parsed(t, text), outline(parsed(t, document(valveSections("2020-01-01T00:00:00Z")...))))
}

func TestLines(t *testing.T) {
	object := in(`SPEC-OBJECT IDENTIFIER="_a"`, "", in("VALUES", id("A-1"), str("Owner", "Ana")))
	text := document(usualTypes(), in("SPEC-OBJECTS", object), refines("_a", "_a"))
	part := parsed(t, strings.ReplaceAll(text, "\n", "\r\n")).Parts[0]
	got := []int{part.Line, part.Item.Line, part.Item.Fields[0].Line, part.LastLine, part.Item.Links[0].Line}
	if want := []int{4, 5, 6, 6, 7}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAttributesByName(t *testing.T) {
	expect(t, parsed(t, document(
		objectType("T", "IE PUID", "Object Text", "Title", "Last Modified On"),
		objectOf("T", "_a", xhtml("IE PUID", " P-1 "), str("Object Text", "a_b *c*&#10;- d&#10;&#10;e"),
			str("Title", "T"), str("Last Modified On", "today")),
		objectType("U", "Wortlaut"), objectOf("U", "U1", xhtml("Wortlaut", "<x:b>Zu</x:b>")),
		in("SPEC-OBJECTS", `<SPEC-OBJECT IDENTIFIER="U2" LONG-NAME="Open" DESC="It opens."/>`),
		objectType("V", "ReqIF.ForeignID", "ReqIF.Text", "ID", "Description", "Created By"),
		objectOf("V", "_v", id("V-1"), str("ID", "7"), str("Description", "d"), str("Created By", "Bo")),
	)),
		`P-1 T "T" "a_b \\*c\\*  \n\\- d\n\ne"`, `U1 U "" "**Zu**"`, `U2  "Open" "It opens."`,
		`V-1 V "" "" [Created By=Bo] [Description=d] [ID=7]`)
}

func TestDatatypesAndDefaults(t *testing.T) {
	choose := func(choices ...string) string {
		return in("ATTRIBUTE-VALUE-ENUMERATION", in("DEFINITION", in("R", "_e"))+
			in("VALUES", "<R>"+strings.Join(choices, "</R><R>")+"</R>"))
	}
	enumeration := in(`ATTRIBUTE-DEFINITION-ENUMERATION IDENTIFIER="_e" LONG-NAME="Mode"`,
		in("DEFAULT-VALUE", choose("_1")))
	expect(t, parsed(t, document(
		in("DATATYPES", `<ENUM-VALUE IDENTIFIER="_1" LONG-NAME="wet"/><ENUM-VALUE IDENTIFIER="_2" LONG-NAME="dry"/>`),
		strings.Replace(objectType("T", "b", "d", "i", "r", "x"),
			"</SPEC-ATTRIBUTES>", enumeration+"</SPEC-ATTRIBUTES>", 1),
		objectOf("T", "A", choose("_1", "_2"), typed("BOOLEAN", "b", "0"), typed("INTEGER", "i", "-40"),
			typed("REAL", "r", "10.50"), typed("DATE", "d", "2024-03-01T10:00:00.000+02:00")),
		objectOf("T", "B"),
		objectOf("T", "C", choose(""), strings.Replace(xhtml("x", "short"), "</THE-VALUE>",
			"</THE-VALUE><THE-ORIGINAL-VALUE>in full</THE-ORIGINAL-VALUE>", 1)),
	)),
		`A T "" "" [Mode=dry, wet] [b=false] [d=2024-03-01T08:00:00Z] [i=-40] [r=10.5]`, `B T "" "" [Mode=wet]`,
		`C T "" "short" [x (original)=in full]`)
}

func TestTitleAloneIsNoHeading(t *testing.T) {
	titled := need("_a", id("A-1"), str("ReqIF.ChapterName", "Shut fast"))
	item := `A-1 Need "Shut fast" ""`
	heading := objectOf("Heading", "_h", str("ReqIF.ChapterName", "Valve"), str("ReqIF.Text", "About it."))
	headingType := objectType("Heading", "ReqIF.ChapterName", "ReqIF.Text")
	expect(t, parsed(t, document(usualTypes(), headingType, titled, heading)), item, "# Valve", "About it.")
	polarion := "<THE-HEADER><REQ-IF-TOOL-ID>Polarion</REQ-IF-TOOL-ID></THE-HEADER><CORE-CONTENT>"
	expect(t, parsed(t, strings.Replace(document(usualTypes(), titled), "<CORE-CONTENT>", polarion, 1)), item)
	expect(t, parsed(t, document(objectType("T", "ReqIF.ChapterName", "Wortlaut"),
		objectOf("T", "B", str("ReqIF.ChapterName", "Zu"), str("Wortlaut", "Es schließt.")))),
		`B T "Zu" "" [Wortlaut=Es schließt.]`)
}

func TestTableRowsAreNoItems(t *testing.T) {
	table := strings.ReplaceAll(listed("_row", listed("_cell")),
		"<SPEC-HIERARCHY", `<SPEC-HIERARCHY IS-TABLE-INTERNAL="true"`)
	expect(t, parsed(t, document(usualTypes(), need("_row", id("1")), need("_cell", id("2"), str("ReqIF.Text", "5 V")),
		spec("", "", table))), `2 Need "" "5 V"`)
}

func TestCoreArtifacts(t *testing.T) {
	bind := func(object, core string) string {
		return in("rm:SPEC-OBJECT-EXTENSION", in("SPEC-OBJECT-REF", object), in("rm:CORE-SPEC-OBJECT-REF", core))
	}
	text := document(usualTypes(),
		need("_core", id("1"), str("ReqIF.Text", "Shut.")), need("_use", id("1"), str("Owner", "Ana")),
		need("_two", id("2")), need("_three", id("3")), refines("_absent", "_core"), refines("_use", "_three"),
		spec("M", "", listed("_use"), listed("_two"), listed("_three")))
	extensions := in("TOOL-EXTENSIONS", bind("_use", "_core"), bind("_two", "_absent"), bind("_three", "_absent"))
	expect(t, parsed(t, strings.Replace(text, "</REQ-IF>", extensions+"</REQ-IF>", 1)),
		"# M", `1 Need "" "Shut." [Owner=Ana] refines>3`, `2 Need "" "" refines>1`, `3 Need "" ""`)
}

func TestFaults(t *testing.T) {
	expect(t, parsed(t, document(usualTypes(),
		need("_a", id("A-1"), str("Lost", "x")), need("_a", id("A-2")), need(""), in("SPEC-OBJECTS", "<REQUIREMENT/>"),
		refines("_a", "_far"), refines("_far", "_a"), spec("", "", listed("_gone")))),
		`A-1 Need "" "" [_Lost=x]`, `A-2 Need "" ""`,
		`fault: the attribute "_Lost" is not defined, and may hold IDs`,
		`fault: two objects have the identifier "_a", so a relation may mean either`,
		"fault: an object has neither an ID nor an IDENTIFIER",
		"fault: <REQUIREMENT> has no place here in ReqIF, and was not read",
		`fault: the relation "refines" from A-1 to an object that is not in this file ("_far") was not read`,
		`fault: the relation "refines" from an object that is not in this file ("_far") to A-1 was not read`,
		`fault: the specification lists an object that is not in this file ("_gone")`)
}

func TestEncodings(t *testing.T) {
	text := document(usualTypes(), need("_a", id("A-1"), str("ReqIF.Name", "Tür")))
	declaredWide := strings.Replace(text, "UTF-8", "UTF-16", 1)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(declaredWide)
	if err != nil {
		t.Fatal(err)
	}
	latin := strings.NewReplacer("UTF-8", "ISO-8859-1", "ü", "\xfc").Replace(text)
	for _, encoded := range []string{"\ufeff" + text, wide, declaredWide, latin} {
		expect(t, parsed(t, encoded), `A-1 Need "Tür" ""`)
	}
}

func TestRefusals(t *testing.T) {
	withText := func(markup string) string { return document(usualTypes(), need("_a", xhtml("ReqIF.Text", markup))) }
	longDefault := in(`D IDENTIFIER="_d"`, in("DEFAULT-VALUE", str("d", strings.Repeat("a", 1<<20))))
	longType := in(`SPEC-OBJECT-TYPE IDENTIFIER="_Need"`, in("SPEC-ATTRIBUTES", longDefault))
	manyDefaults := document(in("SPEC-TYPES", longType), strings.Repeat(need("_a"), 100))
	for _, c := range []struct{ text, want string }{
		{"", "no <REQ-IF> at line 1"},
		{"<RIF/>", "<RIF> in place of <REQ-IF>"},
		{"<REQ-IF>\n<CORE-CONTENT>", "<CORE-CONTENT> is not closed) at line 2; export it again"},
		{withText("<x:b>"), "unexpected </div>) at line 4"},
		{withText("\xfc"), "invalid UTF-8"},
		{`<?xml version="1.0" encoding="Morse"?>`, `"Morse"`},
		{`<!DOCTYPE a [<!ENTITY b "c">]><REQ-IF/>`, "declares an entity"},
		{"<REQ-IF>" + strings.Repeat("<a>", maxDepth), "nested more than 1000 deep"},
		{withText(strings.Repeat("<b>", maxTextDepth)), "nested more than 100 deep"},
		{withText(strings.Repeat("<b/>", maxElements)), "more than 1000000 elements"},
		{withText(`<table><tr><td colspan="2000000000"/></tr></table>`), "over 8 times its size"},
		{manyDefaults, "over 8 times its size"},
	} {
		if _, err := Parse([]byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(document(valveSections("2020-01-01T00:00:00Z")...))
	f.Add(string(zipped(f, "a.reqif", document(usualTypes(), need("_a", id("1"))))))
	for _, c := range textCases() {
		f.Add(document(usualTypes(), need("_a", xhtml("ReqIF.Text", c.xhtml))))
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = ParseArchive([]byte(text))
		file, err := Parse([]byte(text))
		if err != nil {
			return
		}
		for _, part := range file.Parts {
			if part.Line < 1 || part.LastLine < part.Line || (part.Item != nil && part.Item.ID == "") {
				t.Errorf("bad part %+v", part)
			}
		}
		expect(t, parsed(t, text), outline(file))
	})
}

func BenchmarkParse(b *testing.B) {
	sections := []string{usualTypes()}
	text := strings.Repeat("<x:p>The valve <x:b>shall</x:b> shut within 2 s of an alarm.</x:p>", 3)
	var entries []string
	for i := range 10_000 {
		identifier := fmt.Sprintf("_%036d", i)
		sections = append(sections,
			need(identifier, id(fmt.Sprint(i)), str("ReqIF.Name", "Shut the valve"), str("Owner", "Ana"),
				typed("DATE", "ReqIF.ForeignModifiedOn", "2020-01-01T00:00:00Z"),
				xhtml("ReqIF.Text", text)),
			refines(identifier, fmt.Sprintf("_%036d", i/2)))
		entries = append(entries, listed(identifier))
	}
	data := []byte(document(append(sections, spec("Valves", "", entries...))...))
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		if file, err := Parse(data); err != nil || len(file.Parts) != 10_001 {
			b.Fatal(err)
		}
	}
}
