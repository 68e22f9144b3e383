package sheet

import (
	"cmp"
	"strings"

	"github.com/xuri/excelize/v2"
)

// fillMerges repeats the value of each merged range, such as A2:B4, down its first column.
func (s *worksheet) fillMerges(ranges []string) error {
	for _, merged := range ranges {
		first, last, _ := strings.Cut(merged, ":")
		column, top, errFirst := excelize.CellNameToCoordinates(first)
		_, bottom, errLast := excelize.CellNameToCoordinates(cmp.Or(last, first))
		if err := cmp.Or(errFirst, errLast); err != nil {
			return damaged(s.part.part, err)
		}
		i, isFound := s.findRow(top)
		if !isFound || cellAt(&s.Rows[i], column) == "" {
			continue
		}
		value := cellAt(&s.Rows[i], column)
		for i++; i < len(s.Rows) && s.Rows[i].Number <= bottom; i++ {
			if err := s.fill(&s.Rows[i], column, value); err != nil {
				return err
			}
		}
	}
	return nil
}

// fill leaves alone a cell that has another value beneath the merge, which would else be lost.
func (s *worksheet) fill(row *Row, column int, value string) error {
	// Each visit counts as a cell, since ranges may overlap.
	if err := s.addCells(1, 0); err != nil {
		return err
	}
	if own := cellAt(row, column); own != "" && own != value {
		return nil
	}
	if err := s.put(row, column, value); err != nil {
		return err
	}
	row.Merged = append(row.Merged, make([]bool, len(row.Cells)-len(row.Merged))...)
	row.Merged[column-1] = true
	return nil
}

func cellAt(row *Row, column int) string {
	if column > len(row.Cells) {
		return ""
	}
	return row.Cells[column-1]
}
