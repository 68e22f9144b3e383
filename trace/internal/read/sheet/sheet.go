// Package sheet reads spreadsheets as grids of text: CSV and its kin, and Excel's workbooks.
package sheet

// Sheet is one grid.
type Sheet struct {
	// Name is "" for a text file.
	Name string
	// Rows leaves out those that are empty.
	Rows []Row
}

// Row is one row that holds something.
type Row struct {
	// Number is what a spreadsheet program shows beside the row.
	// Line is where it starts in a text file, and is Number in a workbook.
	Number, Line int
	// Cells runs from the first column to the last that is not empty. Each is plain text without spaces around it,
	// except that what is struck through stands between ~~ and ~~.
	Cells []string
	// Width counts the cells of a row in a text file, with the empty ones at its end. It is 0 in a workbook.
	Width int
	// Merged is nil, or as long as Cells. It marks each cell that is merged with the one above, and repeats its value.
	Merged []bool
	// Notes holds what its cells carry besides their text, from left to right.
	Notes []Note
}

// Note is a hyperlink's target or a comment.
type Note struct {
	// Column counts from 0, and may be past the row's last cell.
	Column     int
	Kind, Text string
}

// The kinds of Note.
const (
	Hyperlink = "Hyperlink"
	Comment   = "Comment"
)
