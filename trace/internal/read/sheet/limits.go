package sheet

import (
	"fmt"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// The limits on one file.
const (
	// maxSize holds for the file, for the parts that are unpacked from it, and for the text of all its cells.
	maxSize = limit.File
	// maxListSize holds for each part that lists styles, sheets or other parts.
	maxListSize limit.Size = 16 << 20
	maxDepth               = limit.Data
	// maxCells counts the empty cells to the left of a value too.
	maxCells = 2_000_000
	// maxFormats holds for the number formats that are in use, and maxFormatLength for each. Excel allows no more.
	maxFormats      = 500
	maxFormatLength = 255
)

// budget is what one file has used of the limits.
type budget struct {
	cells, text int
	unpacked    uint64
}

func (b *budget) addCells(cells, text int) error {
	b.cells += cells
	b.text += text
	if b.cells > maxCells {
		return tooMuch(fmt.Sprintf("it has more than %d cells", maxCells))
	}
	if limit.Size(b.text) > maxSize {
		return tooMuch(fmt.Sprintf("its cells hold more than %s of text", maxSize))
	}
	return nil
}

func (b *budget) addUnpacked(size uint64) error {
	if size > uint64(maxSize)-b.unpacked {
		return tooMuch(fmt.Sprintf("it unpacks to more than %s", maxSize))
	}
	b.unpacked += size
	return nil
}

func tooMuch(cause string) error { return &limit.Error{Cause: cause, Remedy: "split it"} }

func tooManyFormats(cause string) error {
	return &limit.Error{Cause: cause, Remedy: "use fewer and shorter number formats"}
}
