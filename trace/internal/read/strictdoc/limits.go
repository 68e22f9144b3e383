package strictdoc

import (
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// The limits on one file.
const (
	maxSize     = limit.Parsed
	maxLines    = limit.Lines
	maxSections = limit.Blocks // One inside another.
)

func checkSize(text string) error {
	if strings.Count(text, "\n") > maxLines {
		return &limit.Error{Cause: fmt.Sprintf("it has more than %d lines", maxLines), Remedy: "split it"}
	}
	return maxSize.Check(int64(len(text)))
}
