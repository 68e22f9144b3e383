package report

import "github.com/tracemark/tracemark/trace"

// Rename is all that giving an item another ID would write. Its paths start at the root, and are those before any move.
type Rename struct {
	// Old and New are the item's IDs in full, with their folder and revision.
	Old, New string
	// Edits is sorted by place. No two overlap.
	Edits []RenameEdit
	Moves []FileMove
	// Left holds the places that are not rewritten, and that someone should look at.
	Left []RenameLeft
}

// RenameEdit replaces a part of one line.
type RenameEdit struct {
	Path string
	// Line counts from 1. Start and End are bytes from 0 in that line, decoded and without a byte order mark.
	Line, Start, End int
	// Text takes the place of Was.
	Text, Was string
}

// FileMove gives a file another path.
type FileMove struct{ From, To string }

// RenameLeft is a place that a rename does not rewrite. Its Line is 0 for a whole file, and its Path "" for a sibling.
type RenameLeft struct {
	trace.Place
	Why string
}

// Rewrite is what a rename does to one saved file.
type Rewrite struct {
	// To is From for a file that stays where it is.
	FileMove
	// Before and After are nil for one that only moves.
	Before, After []byte
}
