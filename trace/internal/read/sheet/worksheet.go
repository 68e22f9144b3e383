package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// worksheet reads one sheet of a workbook.
type worksheet struct {
	*workbook
	Sheet
	part *cursor
	// lastRow is the number of the row last read, which may have been empty.
	lastRow int
	// hyperlinks holds the sheet's elements of that name.
	hyperlinks []element
}

// cell is one as the file has it.
type cell struct {
	kind, value          string
	inline               richText
	style                style
	hasFormula, hasValue bool
	// linkTarget is where its formula links to.
	linkTarget string
}

func (s *worksheet) readPart(name string) (err error) {
	s.part, err = s.open(name)
	if err != nil {
		return err
	}
	var merges []string
	for range s.part.children {
		for range s.part.children {
			for e := range s.part.children {
				switch e.name {
				case "row":
					err = s.readRow(e)
				case "mergeCell":
					merges = append(merges, e.attribute("ref"))
				case "hyperlink":
					s.hyperlinks = append(s.hyperlinks, e)
				}
				if err != nil {
					return cmp.Or(s.part.err, err)
				}
			}
		}
	}
	if err := cmp.Or(s.part.err, s.fillMerges(merges)); err != nil {
		return err
	}
	return s.readNotes(name)
}

func (s *worksheet) readRow(start element) error {
	number, err := strconv.Atoi(cmp.Or(start.attribute("r"), strconv.Itoa(s.lastRow+1)))
	if err != nil || number <= s.lastRow || number > excelize.TotalRows {
		return damaged(s.part.part, fmt.Errorf("the row after row %d is out of order", s.lastRow))
	}
	s.lastRow = number
	row, column := Row{Number: number, Line: number}, 0
	for e := range s.part.children {
		if e.name != "c" {
			continue
		}
		column = columnOf(e, column)
		if column == 0 {
			return damaged(s.part.part, fmt.Errorf("the cells of row %d are out of order", number))
		}
		c := s.readCell(e)
		if c.linkTarget != "" {
			row.Notes = append(row.Notes, Note{Column: column - 1, Kind: Hyperlink, Text: c.linkTarget})
		}
		text, err := s.show(c)
		if err != nil {
			name, _ := excelize.CoordinatesToCellName(column, number)
			return fmt.Errorf("cell %s of the sheet %q: %w", name, s.Name, err)
		}
		if err := s.put(&row, column, text); err != nil {
			return err
		}
	}
	if len(row.Cells) > 0 {
		s.Rows = append(s.Rows, row)
	}
	return nil
}

// columnOf counts from 1, and returns 0 unless the cell is to the right of the one before.
func columnOf(e element, before int) int {
	name := e.attribute("r")
	if name == "" {
		return before + 1
	}
	column, err := excelize.ColumnNameToNumber(strings.TrimRight(name, "0123456789"))
	if err != nil || column <= before {
		return 0
	}
	return column
}

// put widens a row to hold a text, unless that is empty.
func (s *worksheet) put(row *Row, column int, text string) error {
	trimmed, missing := strings.TrimSpace(text), 0
	if trimmed != "" {
		missing = max(column-len(row.Cells), 0)
	}
	if err := s.addCells(missing, len(text)); err != nil || trimmed == "" {
		return err
	}
	row.Cells = append(row.Cells, make([]string, missing)...)
	row.Cells[column-1] = trimmed
	return nil
}

func (s *worksheet) readCell(start element) cell {
	c := cell{kind: start.attribute("t")}
	if i, err := strconv.Atoi(cmp.Or(start.attribute("s"), "0")); err == nil && 0 <= i && i < len(s.styles) {
		c.style = s.styles[i]
	}
	for e := range s.part.children {
		switch e.name {
		case "f":
			c.hasFormula = true
			c.linkTarget = linkTargetIn(s.part.text())
		case "v":
			c.value = s.part.text()
			// Only a formula that gives text may give nothing.
			c.hasValue = c.value != "" || c.kind == "str"
		case "is":
			c.inline = readRichText(s.part)
			c.hasValue = true
		}
	}
	return c
}

func (s *worksheet) show(c cell) (string, error) {
	text, value := c.inline, strings.TrimSpace(c.value)
	switch {
	case c.hasFormula && !c.hasValue:
		return "", errors.New("its formula has no saved result; " + saveAgain)
	case c.inline != nil || value == "":
	case c.kind == "s":
		i, err := strconv.Atoi(value)
		if err != nil || i < 0 || i >= len(s.sharedStrings) {
			return "", errors.New("its text is missing; " + saveAgain)
		}
		text = s.sharedStrings[i]
	case c.kind == "str" || c.kind == "inlineStr":
		text = richText{{text: unescape(c.value)}}
	default:
		shown, err := s.showValue(c.kind, value, c.style.format)
		return richText{{text: shown}}.show(c.style.font), err
	}
	if len(text) == 1 && c.style.format.addsToText {
		only := text[0]
		shown, err := s.formatter.apply(c.style.format, only.text, (*excelize.File).SetCellStr)
		only.text = shown
		return richText{only}.show(c.style.font), err
	}
	return text.show(c.style.font), nil
}

// showValue shows what is not text: a truth value, a date that is written out, an error such as #REF!, or a number.
func (s *worksheet) showValue(kind, value string, as format) (string, error) {
	switch kind {
	case "b":
		return strings.ToUpper(strconv.FormatBool(isOn(value))), nil
	case "d":
		return value[:min(len(value), cmp.Or(len(as.dateLayout), len(value)))], nil
	case "e":
		return value, nil
	}
	return s.formatter.showNumber(value, as)
}
