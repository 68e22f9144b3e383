package project_test

import (
	"archive/zip"
	"encoding/csv"
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tracemark/tracemark/trace"
)

// This file writes a specification as spreadsheets and requirements tools export it.

func rowsOf(entries []entry) [][]string {
	rows := [][]string{{"ID", "Title", "Text", "Owner", "Parent", "Status"}}
	for _, e := range entries {
		rows = append(rows, []string{e.id, e.title, e.text, e.owner, e.parent, e.status()})
	}
	return rows
}

func separatedBy(separator rune) func(string, specification) written {
	return func(file string, s specification) written {
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.Comma = separator
		if err := w.WriteAll(append([][]string{{s.intro}}, rowsOf(s.entries)...)); err != nil {
			panic(err)
		}
		return written{files: files{file: text.String()}}
	}
}

type worksheet struct {
	name string
	rows [][]string
	// merged holds ranges such as "A2:A3".
	merged []string
}

// asWorkbook gives each family a sheet, so that items share their row numbers.
func asWorkbook(file string, s specification) written {
	return workbookOf(file, s.edition,
		worksheet{name: "System", rows: append([][]string{{s.intro}}, rowsOf(s.without("REQ").entries)...)},
		worksheet{name: "Software", rows: append([][]string{{}}, rowsOf(s.without("SYS").entries)...)})
}

func workbookOf(file string, edition int, sheets ...worksheet) written {
	const kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	lines := map[trace.Place]string{}
	parts := files{
		"_rels/.rels": `<Relationships><Relationship Id="a" Type="` + kinds +
			`/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
	}
	var names, relations string
	for i, sheet := range sheets {
		part := fmt.Sprintf("worksheets/sheet%d.xml", i+1+edition)
		names += fmt.Sprintf(`<sheet name="%s" sheetId="%d" r:id="r%[2]d"/>`, sheet.name, i+1)
		relations += fmt.Sprintf(`<Relationship Id="r%d" Type="%s/worksheet" Target="%s"/>`, i+1, kinds, part)
		parts["xl/"+part] = sheet.xml()
		for n, row := range sheet.rows {
			lines[trace.Place{Path: file, Sheet: sheet.name, Line: n + 1}] = strings.Join(row, " ")
		}
	}
	parts["xl/workbook.xml"] = `<workbook xmlns:r="` + kinds + `"><sheets>` + names + "</sheets></workbook>"
	parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + relations + "</Relationships>"
	return written{files{file: zipped(parts, edition)}, lines}
}

func (s worksheet) xml() string {
	var text strings.Builder
	text.WriteString("<worksheet><sheetData>")
	for n, row := range s.rows {
		fmt.Fprintf(&text, `<row r="%d">`, n+1)
		for column, cell := range row {
			const inline = `<c r="%c%d" t="inlineStr"><is><t>%s</t></is></c>`
			fmt.Fprintf(&text, inline, 'A'+column, n+1, html.EscapeString(cell))
		}
		text.WriteString("</row>")
	}
	text.WriteString("</sheetData><mergeCells>")
	for _, cells := range s.merged {
		fmt.Fprintf(&text, `<mergeCell ref="%s"/>`, cells)
	}
	return text.String() + "</mergeCells></worksheet>"
}

func exportTime(edition int) time.Time { return time.Date(2025, 3, 1+edition, 9, 0, 0, 0, time.UTC) }

func zipped(members files, edition int) string {
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: exportTime(edition)})
		if err == nil {
			_, err = w.Write([]byte(members[name]))
		}
		if err != nil {
			panic(err)
		}
	}
	if err := archive.Close(); err != nil {
		panic(err)
	}
	return packed.String()
}

func asReqIF(file string, s specification) written {
	return written{files: files{file: reqIFOf(s, "")}}
}

const drawing = "\x89PNG\r\n\x1a\n a drawing"

func asReqIFArchive(file string, s specification) written { return archiveWith(file, s, drawing) }

// archiveWith shows an image in SYS-2.
func archiveWith(file string, s specification, image string) written {
	text := reqIFOf(s, `<x:object data="files/line.png" type="image/png">Line</x:object>`)
	lines := map[trace.Place]string{}
	for n, line := range strings.Split(text, "\n") {
		lines[trace.Place{Path: file, Sheet: "pump.reqif", Line: n + 1}] = line
	}
	return written{files{file: zipped(files{"pump.reqif": text, "files/line.png": image}, s.edition)}, lines}
}

const (
	reqIFFrame = `<?xml version="1.0" encoding="UTF-8"?>
<REQ-IF xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd" xmlns:x="http://www.w3.org/1999/xhtml">
<THE-HEADER><REQ-IF-HEADER IDENTIFIER="$head"><CREATION-TIME>$time</CREATION-TIME></REQ-IF-HEADER></THE-HEADER>
<CORE-CONTENT><REQ-IF-CONTENT><SPEC-TYPES>
<SPEC-OBJECT-TYPE IDENTIFIER="$object" LONG-NAME="Object"><SPEC-ATTRIBUTES>
<ATTRIBUTE-DEFINITION-STRING IDENTIFIER="$id" LONG-NAME="ReqIF.ForeignID"/>
<ATTRIBUTE-DEFINITION-STRING IDENTIFIER="$name" LONG-NAME="ReqIF.Name"/>
<ATTRIBUTE-DEFINITION-XHTML IDENTIFIER="$text" LONG-NAME="ReqIF.Text"/>
<ATTRIBUTE-DEFINITION-STRING IDENTIFIER="$owner" LONG-NAME="Owner"/>
<ATTRIBUTE-DEFINITION-STRING IDENTIFIER="$cited" LONG-NAME="Parent"/>
<ATTRIBUTE-DEFINITION-BOOLEAN IDENTIFIER="$deleted" LONG-NAME="ReqIF.ForeignDeleted"/>
<ATTRIBUTE-DEFINITION-DATE IDENTIFIER="$modified" LONG-NAME="ReqIF.ForeignModifiedOn"/>
</SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE>
<SPEC-OBJECT-TYPE IDENTIFIER="$heading" LONG-NAME="Heading"><SPEC-ATTRIBUTES>
<ATTRIBUTE-DEFINITION-STRING IDENTIFIER="$chapter" LONG-NAME="ReqIF.ChapterName"/>
<ATTRIBUTE-DEFINITION-STRING IDENTIFIER="$prose" LONG-NAME="ReqIF.Text"/>
</SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE>
<SPEC-RELATION-TYPE IDENTIFIER="$parent" LONG-NAME="Parent"/>
</SPEC-TYPES>
<SPEC-OBJECTS>
%s</SPEC-OBJECTS>
<SPEC-RELATIONS>
%s</SPEC-RELATIONS>
<SPECIFICATIONS><SPECIFICATION IDENTIFIER="$pump" LONG-NAME="Pump"><CHILDREN>
%s</CHILDREN></SPECIFICATION></SPECIFICATIONS>
</REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>
`
	reqIFObject = `<SPEC-OBJECT IDENTIFIER="$%s" LAST-CHANGE="$time">` +
		"<TYPE><SPEC-OBJECT-TYPE-REF>$%s</SPEC-OBJECT-TYPE-REF></TYPE><VALUES>%s</VALUES></SPEC-OBJECT>\n"
	reqIFValue = `<ATTRIBUTE-VALUE-%s THE-VALUE="%[3]s"><DEFINITION><ATTRIBUTE-DEFINITION-%[1]s-REF>$%[2]s` +
		"</ATTRIBUTE-DEFINITION-%[1]s-REF></DEFINITION></ATTRIBUTE-VALUE-%[1]s>"
	reqIFText = "<ATTRIBUTE-VALUE-XHTML><DEFINITION><ATTRIBUTE-DEFINITION-XHTML-REF>$text" +
		"</ATTRIBUTE-DEFINITION-XHTML-REF></DEFINITION><THE-VALUE><x:div>%s</x:div></THE-VALUE></ATTRIBUTE-VALUE-XHTML>"
	reqIFRelation = `<SPEC-RELATION IDENTIFIER="$from-%s"><TYPE><SPEC-RELATION-TYPE-REF>$parent` +
		"</SPEC-RELATION-TYPE-REF></TYPE><SOURCE><SPEC-OBJECT-REF>$%[1]s</SPEC-OBJECT-REF></SOURCE>" +
		"<TARGET><SPEC-OBJECT-REF>$%s</SPEC-OBJECT-REF></TARGET></SPEC-RELATION>\n"
	reqIFListed = `<SPEC-HIERARCHY IDENTIFIER="$at-%s"><OBJECT><SPEC-OBJECT-REF>$%[1]s</SPEC-OBJECT-REF></OBJECT>` +
		"</SPEC-HIERARCHY>\n"
)

// reqIFOf has an object or a relation to a line, and in a later edition all on one line.
// A parent that the file lacks is named in an attribute.
func reqIFOf(s specification, image string) string {
	var objects, relations, listed strings.Builder
	intro := fmt.Sprintf(reqIFValue, "STRING", "chapter", "Scope") + fmt.Sprintf(reqIFValue, "STRING", "prose", s.intro)
	fmt.Fprintf(&objects, reqIFObject, "intro", "heading", intro)
	fmt.Fprintf(&listed, reqIFListed, "intro")
	identifiers := map[string]string{}
	for i, e := range s.entries {
		identifiers[e.id] = fmt.Sprint(e.id, ".", i)
	}
	for i, e := range s.entries {
		identifier := fmt.Sprint(e.id, ".", i)
		values := reqIFValues(e, image)
		if target, isHere := identifiers[e.parent]; isHere {
			fmt.Fprintf(&relations, reqIFRelation, identifier, target)
		} else if e.parent != "" {
			values += fmt.Sprintf(reqIFValue, "STRING", "cited", e.parent)
		}
		fmt.Fprintf(&objects, reqIFObject, identifier, "object", values)
		fmt.Fprintf(&listed, reqIFListed, identifier)
	}
	text := fmt.Sprintf(reqIFFrame, &objects, &relations, &listed)
	if s.edition > 0 {
		text = strings.ReplaceAll(text, "\n", "")
	}
	when := exportTime(s.edition).Format(time.RFC3339)
	return strings.NewReplacer("$time", when, "$", fmt.Sprintf("_%d-", s.edition)).Replace(text)
}

func reqIFValues(e entry, image string) string {
	text := html.EscapeString(e.text)
	if e.id == "SYS-2" {
		text += image
	}
	return fmt.Sprintf(reqIFValue, "STRING", "id", e.id) +
		fmt.Sprintf(reqIFValue, "STRING", "name", e.title) +
		fmt.Sprintf(reqIFText, text) +
		fmt.Sprintf(reqIFValue, "STRING", "owner", e.owner) +
		fmt.Sprintf(reqIFValue, "BOOLEAN", "deleted", fmt.Sprint(e.isWithdrawn)) +
		fmt.Sprintf(reqIFValue, "DATE", "modified", "$time")
}
