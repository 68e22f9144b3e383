package render

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/tracemark/tracemark/trace/report"
)

// MatrixXLSX writes a workbook with sheets for the matrix, the findings, the provenance, the requests, the
// reviews and the waivers. Every cell is text, so nothing that was scanned can be a formula.
func MatrixXLSX(w io.Writer, m *report.Matrix) error {
	t := newMatrixTable(m)
	items := sheet{"Matrix", t.columns(), len(m.Rows), func(i int) []string {
		return t.cells(m.Rows[i], unquoted).record()
	}}
	return writeWorkbook(w, "Trace matrix", append([]sheet{items}, runSheets(t)...))
}

// runSheets returns the sheets that follow the first in every workbook.
func runSheets(t matrixTable) []sheet {
	m := t.Matrix
	facts := t.facts()
	findingColumns := []column{{"Kind", 12}, {"Code", 22}, {"ID", 28}, {"Location", 40}, {"Message", 70}, {"Fix", 56}}
	sheets := []sheet{
		{"Findings", findingColumns, len(m.Findings), func(i int) []string {
			f := m.Findings[i]
			return printable(KindOf(f), string(f.Code), f.Ref().String(), f.String(), f.Message, f.Fix)
		}},
		{"Provenance", []column{{"Kind", 14}, {"Name", 26}, {"Value", 110}}, len(facts), func(i int) []string {
			return printable(facts[i].kind, facts[i].name, facts[i].value)
		}},
	}
	return append(sheets, controlSheets(m)...)
}

func writeWorkbook(w io.Writer, title string, sheets []sheet) (err error) {
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	if err := book.SetSheetName(book.GetSheetName(0), sheets[0].name); err != nil {
		return err
	}
	for _, s := range sheets {
		if err := s.write(book); err != nil {
			return fmt.Errorf("sheet %s: %w", s.name, err)
		}
	}
	if err := book.SetDocProps(&excelize.DocProperties{Title: title, Creator: "tracemark"}); err != nil {
		return err
	}
	packed, err := book.WriteToBuffer()
	if err != nil {
		return err
	}
	return repackSorted(w, packed.Bytes())
}

// repackSorted copies an archive in the order of its names. excelize packs streamed sheets in the order of a map.
func repackSorted(w io.Writer, packed []byte) error {
	in, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return err
	}
	out := zip.NewWriter(w)
	slices.SortFunc(in.File, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	for _, file := range in.File {
		err = errors.Join(err, out.Copy(file))
	}
	return errors.Join(err, out.Close())
}

type sheet struct {
	name    string
	columns []column
	rows    int
	record  func(i int) []string
}

func (s sheet) write(book *excelize.File) error {
	// textFormat keeps a cell as text even after someone edits it.
	const textFormat = 49
	wrapped := &excelize.Alignment{Vertical: "top", WrapText: true}
	body, bodyErr := book.NewStyle(&excelize.Style{NumFmt: textFormat, Alignment: wrapped})
	head, headErr := book.NewStyle(&excelize.Style{
		Font: &excelize.Font{Bold: true, Color: "FFFFFF"},
		Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"1F3A5F"}},
	})
	_, sheetErr := book.NewSheet(s.name)
	corner, cornerErr := excelize.CoordinatesToCellName(len(s.columns), s.rows+1)
	// The stream copies the sheet's filter when it is made.
	filterErr := book.AutoFilter(s.name, "A1:"+corner, nil)
	if err := errors.Join(bodyErr, headErr, sheetErr, cornerErr, filterErr); err != nil {
		return err
	}
	stream, err := book.NewStreamWriter(s.name)
	if err != nil {
		return err
	}
	for i, c := range s.columns {
		err = errors.Join(err, stream.SetColWidth(i+1, i+1, c.width))
	}
	frozen := &excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight"}
	err = errors.Join(err, stream.SetPanes(frozen), writeRow(stream, 1, namesOf(s.columns), head))
	for i := 0; i < s.rows && err == nil; i++ {
		err = writeRow(stream, i+2, s.record(i), body)
	}
	return errors.Join(err, stream.Flush())
}

func writeRow(stream *excelize.StreamWriter, number int, record []string, style int) error {
	cells := make([]any, len(record))
	for i, text := range record {
		if text != "" {
			cells[i] = excelize.Cell{StyleID: style, Value: fitCell(text)}
		}
	}
	return stream.SetRow(fmt.Sprint("A", number), cells)
}

// fitCell says when a text is more than a cell can hold, where the library would cut it without a word.
func fitCell(text string) string {
	const room = excelize.TotalCellChars - 100
	if len(text) <= room {
		return text
	}
	kept := strings.ToValidUTF8(text[:room], "")
	end := strings.LastIndexByte(kept, '\n')
	if end > 0 {
		return fmt.Sprintf("%s\n… and %d more, which the CSV has", kept[:end], strings.Count(text[end:], "\n"))
	}
	return kept + "… cut here; the CSV has it all"
}
