package sheet_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/read/sheet"
)

// book is the XML inside the parts of a workbook. Its second sheet is hidden.
type book struct{ properties, rows, merges, texts, styles string }

func (b book) zipped(tb testing.TB) []byte {
	tb.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, text := range map[string]string{
		"_rels/.rels": `<Relationships><Relationship Type="x/officeDocument" Target="xl/book.xml"/></Relationships>`,
		"xl/_rels/book.xml.rels": `<Relationships><Relationship Id="a" Target="one.xml"/>
			<Relationship Id="b" Target="/xl/Two.xml"/><Relationship Type="x/styles" Target="styles.xml"/>
			<Relationship Type="x/sharedStrings" Target="texts.xml"/></Relationships>`,
		"xl/book.xml": `<workbook>` + b.properties + `<sheets><sheet name="Needs" r:id="a"/>
			<sheet name="Old" state="hidden" r:id="b"/></sheets></workbook>`,
		"xl/one.xml": `<?xml version="1.0"?><worksheet><sheetData>` + b.rows + `</sheetData><mergeCells>` + b.merges +
			"</mergeCells></worksheet>\n",
		"xl/two.xml": `<x:worksheet><x:sheetData><x:row><x:c t="b"><x:v>0</x:v></x:c>
			</x:row></x:sheetData></x:worksheet>`,
		"xl/texts.xml":  `<sst>` + b.texts + `</sst>`,
		"xl/styles.xml": `<styleSheet>` + b.styles + `</styleSheet>`,
	} {
		part, err := archive.Create(name)
		if err == nil {
			_, err = part.Write([]byte(text))
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		tb.Fatal(err)
	}
	return data.Bytes()
}

func (b book) expect(t *testing.T, want string) {
	t.Helper()
	sheets, err := sheet.ParseWorkbook(b.zipped(t))
	if err != nil {
		t.Fatal(err)
	}
	if got := describe(sheets[0]); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if len(sheets) != 2 || sheets[1].Name != "Old" || describe(sheets[1]) != "1<FALSE>" {
		t.Errorf("the hidden sheet is not in %v", sheets)
	}
}

func formatted(code, cell string) book {
	return book{
		rows: "<row>" + cell + "</row>",
		styles: `<numFmts><numFmt numFmtId="164" formatCode="` + html.EscapeString(code) + `"/></numFmts>
			<cellXfs><xf numFmtId="164"/><xf numFmtId="14"/><xf numFmtId="9"/></cellXfs>`,
	}
}

func TestKindsOfCell(t *testing.T) {
	book{
		texts: "<si><t>a &amp; b_x000D_\r\nc</t><rPh><t>guide</t></rPh></si><si/>",
		rows: `<row r="2" hidden="1"><c t="s"><v>0</v></c><c r = 'C2' x=">" t="b"><v>1</v></c>
			<c t="s"><v>1</v></c></row>
			<row r="3"><c s="0"/></row><!-- <row> -->
			<row><c t="inlineStr"><is><t><![CDATA[<x>]]></t></is></c><c t="e"><f>1/0</f><v>#DIV/0!</v></c>
			<c t="str"><f>""</f><v/></c><c><f>1+2</f><v>3</v></c></row>`,
	}.expect(t, "2<a & b\nc><><TRUE> 4<<x>><#DIV/0!><><3>")
}

func TestNumberFormats(t *testing.T) {
	for _, c := range []struct{ code, value, want string }{
		{"General", "0.30000000000000004", "0.3"},
		{"000", "7", "007"},
		{`"REQ-"0000`, "7", "REQ-0007"},
		{`"REQ-"General`, "7", "REQ-7"},
		{`0.00 "days"`, "1.1", "1.10 days"},
		{";;;", "5", "5"},
		{"dd/mm/yy", "45323", "2024-02-01"},
		{"dd/mm/yy", "-1", "-1"},
		{"[$-409]m/d/yy h:mm", "45323.5", "2024-02-01T12:00:00"},
		{"[h]:mm", "1.5", "36:00"},
	} {
		formatted(c.code, "<c><v>"+c.value+"</v></c>").expect(t, "1<"+c.want+">")
	}
	formatted(`"REQ-"@`, `<c t="str"><v>a1</v></c>`).expect(t, "1<REQ-a1>")
	builtIn := formatted("", `<c s="1"><v>43861</v></c><c s="2"><v>0.5</v></c>`)
	builtIn.expect(t, "1<2020-01-31><50%>")
	builtIn.properties = `<workbookPr date1904="1"/>`
	builtIn.expect(t, "1<2024-02-01><50%>")
}

func TestStruckText(t *testing.T) {
	book{
		styles: `<fonts><font><strike val="0"/></font><font><strike/></font></fonts>
			<cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs>`,
		texts: `<si><r><t>keep</t></r><r><rPr><strike/></rPr><t> a</t></r><r><rPr><b/><strike/></rPr><t>b </t></r>
			<r><rPr><strike val="false"/></rPr><t>new</t></r></si><si><t>x&#10;y</t></si>`,
		rows: `<row><c t="s"><v>0</v></c><c t="s" s="1"><v>0</v></c><c t="s" s="1"><v>1</v></c>
			<c s="1"><v>4</v></c></row>`,
	}.expect(t, "1<keep ~~ab~~ new><~~keep ab~~ new><~~x~~\n~~y~~><~~4~~>")
}

func TestMergedCells(t *testing.T) {
	book{
		rows: `<row><c><v>1</v></c><c r="C1"><v>2</v></c></row><row><c r="C2"><v>3</v></c></row><row/>
			<row><c><v>4</v></c></row><row><c r="B5"><v>5</v></c></row>`,
		merges: `<mergeCell ref="A1:B4"/>`,
	}.expect(t, "1<1><><2> 2<^1><><3> 4<4> 5<><5>")
}

func TestUnreadableWorkbooks(t *testing.T) {
	const compound = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
	for want, data := range map[string][]byte{
		"old .xls":     []byte(compound),
		"is encrypted": []byte(compound + strings.Join(strings.Split("EncryptedPackage", ""), "\x00")),
		"not an .xlsx": []byte("ID,Text\n"),
		`cell B1 of the sheet "Needs": its formula`: book{rows: `<row><c/><c><f>1</f><v/></c></row>`}.zipped(t),
		"its text is missing":                       book{rows: `<row><c t="s"><v>3</v></c></row>`}.zipped(t),
		"after row 2 is out of order":               book{rows: `<row r="2"/><row r="2"/>`}.zipped(t),
		"of row 1 are out of order":                 book{rows: `<row><c r="B1"/><c r="A1"/></row>`}.zipped(t),
		"XML is broken":                             book{rows: `<row><c>`}.zipped(t),
	} {
		_, err := sheet.ParseWorkbook(data)
		expectError(t, err, want)
	}
}

func TestWorkbookLimits(t *testing.T) {
	for want, b := range map[string]book{
		"unpacks to more": {rows: strings.Repeat(" ", 65<<20)},
		"than 16 MiB":     {styles: strings.Repeat(" ", 17<<20)},
		"nested more":     {styles: strings.Repeat("<a>", 1001)},
		"2000000 cells":   {rows: strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 200)},
		"number format":   formatted(strings.Repeat("0", 256), ""),
		"MiB of text": {
			texts: "<si><t>" + strings.Repeat("a", 1<<20) + "</t></si>",
			rows:  strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 65),
		},
	} {
		_, err := sheet.ParseWorkbook(b.zipped(t))
		expectLimit(t, err, want)
	}
}

func FuzzParseWorkbook(f *testing.F) {
	f.Add(`<c t="s"><v>0</v></c></row><row><c r="B2"><v>1.5</v></c>`, `<si><t>a</t></si>`, `"R-"0.0;[Red]@`, "A1:A2")
	f.Add(`<c><v>45323.25</v></c>`, `<si><r><rPr><strike/></rPr><t>a</t></r></si>`, `# ?/?`, "A1")
	f.Fuzz(func(t *testing.T, cells, texts, code, merged string) {
		b := formatted(code, cells)
		b.texts, b.merges = texts, `<mergeCell ref="`+merged+`"/>`
		sheets, _ := sheet.ParseWorkbook(b.zipped(t))
		for _, s := range sheets {
			describe(s)
		}
	})
}

// BenchmarkParseWorkbook reads 10,000 rows of four texts, a number and a date.
func BenchmarkParseWorkbook(b *testing.B) {
	var rows, texts strings.Builder
	for row := range 10_000 {
		fmt.Fprintf(&rows, `<row r="%d" ht="12.8" hidden="false" customHeight="false">`, row+1)
		for i, text := range []string{"REQ-", "The pump shall stop, and say so on screen, at alarm ", "SYS-", "Stop "} {
			fmt.Fprintf(&texts, `<si><t xml:space="preserve">%s%d</t></si>`, text, row)
			fmt.Fprintf(&rows, `<c r="%c%d" s="0" t="s"><v>%d</v></c>`, 'A'+i, row+1, 4*row+i)
		}
		fmt.Fprintf(&rows, `<c r="E%d"><v>%[1]d</v></c><c r="F%[1]d" s="1"><v>45323</v></c></row>`, row+1)
	}
	large := formatted("General", "")
	large.rows, large.texts = rows.String(), texts.String()
	data := large.zipped(b)
	for b.Loop() {
		if _, err := sheet.ParseWorkbook(data); err != nil {
			b.Fatal(err)
		}
	}
}
