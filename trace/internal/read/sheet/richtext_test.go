package sheet_test

import "testing"

func TestRaisedAndLoweredText(t *testing.T) {
	const up, down = `<rPr><vertAlign val="superscript"/></rPr>`, `<rPr><vertAlign val="subscript"/></rPr>`
	book{
		texts: `<si><r><t>10</t></r><r>` + up + `<t>-3 </t></r><r><t>V</t></r><r>` + down + `<t>m</t></r>
			<r>` + down + `<t>ax</t></r><r><rPr><vertAlign val="baseline"/></rPr><t>1</t></r></si>`,
		styles: `<fonts><font/><font><vertAlign val="subscript"/></font></fonts>
			<cellXfs><xf/><xf fontId="1"/></cellXfs>`,
		rows: `<row><c t="s"><v>0</v></c><c s="1"><v>2</v></c></row>`,
	}.expect(t, "1<10⁻³ V_(max)1><₂>")
}
