package compose

import (
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// The limits on one file.
const (
	maxSize  = limit.Parsed
	maxLines = limit.Lines
	// maxDepth holds for blocks within blocks, of whatever kind.
	maxDepth = limit.Blocks
	// maxCopied is how much text may stand in for substitutions, attributes and cells that repeat or span.
	maxCopied = limit.AliasText
	// CellCost is how many of those bytes a cell that is not written out counts as.
	CellCost = 16
)

// CheckSize refuses a text that is too long to read.
func CheckSize(text string) error {
	if strings.Count(text, "\n") > maxLines {
		return &limit.Error{Cause: fmt.Sprintf("it has more than %d lines", maxLines), Remedy: "split it"}
	}
	return maxSize.Check(int64(len(text)))
}

// Enter goes one block deeper, and reports false past a limit. Leave must follow in either case.
func (b *Builder) Enter(line int) bool {
	b.depth++
	if b.depth > maxDepth && b.err == nil {
		b.err = limit.TooDeep(line, maxDepth)
	}
	return b.err == nil
}

// Leave undoes Enter.
func (b *Builder) Leave() { b.depth-- }

// IsNested reports whether Enter is in force.
func (b *Builder) IsNested() bool { return b.depth > 0 }

// MayCopy counts so many bytes of text that is written elsewhere, and reports false past a limit.
func (b *Builder) MayCopy(line, size int) bool {
	b.copied += limit.Size(size)
	if b.copied > maxCopied && b.err == nil {
		cause := fmt.Sprintf("its substitutions and repeats stand for more than %s", maxCopied)
		b.err = &limit.Error{Line: line, Cause: cause, Remedy: "use fewer of them"}
	}
	return b.err == nil
}
