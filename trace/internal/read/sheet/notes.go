package sheet

import (
	"cmp"
	"html"
	"path"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// This file gives the cells of a sheet their hyperlinks and comments.

var linkFormula = lazy.Regexp(`(?i)\bHYPERLINK\(\s*"((?:[^"]|"")*)"`)

// linkTargetIn returns the target that a formula writes out, or "".
func linkTargetIn(formula string) string {
	if match := linkFormula().FindStringSubmatch(formula); match != nil {
		return match[1]
	}
	return ""
}

// readNotes follows the relationships of the sheet in some part.
func (s *worksheet) readNotes(name string) error {
	folder, file := path.Split(name)
	targets := map[string]string{}
	var byType map[string]string
	if listName := folder + "_rels/" + file + ".rels"; s.parts[partKey(listName)] != nil {
		list, err := decode[relationships](s.archive, listName)
		if err != nil {
			return err
		}
		_, byType = list.parts(folder)
		for _, r := range list.All {
			targets[r.ID] = r.Target
		}
		// A link within the workbook names no relationship.
		delete(targets, "")
	}
	for _, link := range s.hyperlinks {
		if err := s.addHyperlink(link, targets); err != nil {
			return err
		}
	}
	if err := s.addComments(byType["comments"], byType["threadedComment"]); err != nil {
		return err
	}
	for _, row := range s.Rows {
		slices.SortStableFunc(row.Notes, func(a, b Note) int { return a.Column - b.Column })
	}
	return nil
}

// addHyperlink gives a target to each cell of a range that shows anything.
func (s *worksheet) addHyperlink(link element, targets map[string]string) error {
	target := targets[link.prefixedAttribute("id")]
	if location := link.attribute("location"); location != "" {
		target += "#" + html.UnescapeString(location)
	}
	first, last, _ := strings.Cut(link.attribute("ref"), ":")
	left, top, errFirst := excelize.CellNameToCoordinates(first)
	right, bottom, errLast := excelize.CellNameToCoordinates(cmp.Or(last, first))
	if err := cmp.Or(errFirst, errLast); err != nil {
		return damaged(s.part.part, err)
	}
	for i, _ := s.findRow(top); i < len(s.Rows) && s.Rows[i].Number <= bottom; i++ {
		row := &s.Rows[i]
		// Each visit counts as a cell, since ranges may overlap.
		visits := max(min(right, len(row.Cells))-left+1, 1)
		if err := s.addCells(visits, visits*len(target)); err != nil {
			return err
		}
		for column := left; column < left+visits; column++ {
			if cellAt(row, column) != "" && target != "" {
				row.Notes = append(row.Notes, Note{Column: column - 1, Kind: Hyperlink, Text: target})
			}
		}
	}
	return nil
}

func (s *worksheet) findRow(number int) (at int, isFound bool) {
	return slices.BinarySearchFunc(s.Rows, number, func(row Row, number int) int { return row.Number - number })
}

// addComments makes a row of one cell of a comment in an empty row.
func (s *worksheet) addComments(legacyPart, threadedPart string) error {
	comments, err := s.readComments(legacyPart, threadedPart)
	if err != nil {
		return err
	}
	var lone []Row
	for _, c := range comments {
		column, number, err := excelize.CellNameToCoordinates(c.cell)
		if err != nil {
			return damaged(cmp.Or(legacyPart, threadedPart), err)
		}
		if err := s.addCells(1, len(c.text)); err != nil {
			return err
		}
		if i, isFound := s.findRow(number); isFound {
			s.Rows[i].Notes = append(s.Rows[i].Notes, Note{Column: column - 1, Kind: Comment, Text: c.text})
		} else {
			lone = append(lone, Row{Number: number, Line: number, Cells: []string{Comment + ": " + c.text}})
		}
	}
	s.Rows = append(s.Rows, lone...)
	slices.SortStableFunc(s.Rows, func(a, b Row) int { return a.Number - b.Number })
	return nil
}
