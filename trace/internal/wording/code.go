package wording

import (
	"strings"

	"github.com/tracemark/tracemark/trace"
)

// These stand for the digest of an item that is gone, and of a file that cannot be read.
const (
	Removed    = "removed"
	Unreadable = "unreadable"
)

// Texts reads the files of one version.
type Texts interface {
	ReadText(path string) (string, error)
}

// Of returns the digest that a record holds of any item, which may be nil:
// for a component that of its file, and for a test that of its own lines.
func Of(item *trace.Item, files Texts) string {
	if item == nil {
		return Removed
	}
	if !item.IsCode() {
		return Digest(item)
	}
	text, err := files.ReadText(item.Path)
	if err != nil {
		return Unreadable
	}
	if lines := strings.Split(text, "\n"); item.LastLine > 0 && item.LastLine <= len(lines) {
		text = strings.Join(lines[item.FirstLine-1:item.LastLine], "\n")
	}
	return OfText(strings.TrimRight(text, "\n"))
}

// RestOfCode is what a source file holds outside its tests, such as their limits and helpers. Blank lines do not count.
func RestOfCode(path, text string, tests []*trace.Item) Rest {
	taken := linesOf(tests, path)
	var left []string
	for i, line := range strings.Split(text, "\n") {
		if !taken[trace.Place{Path: path, Line: i + 1}] && strings.TrimSpace(line) != "" {
			left = append(left, line)
		}
	}
	if len(left) == 0 {
		return Rest{}
	}
	return Rest{Digest: OfText(strings.Join(left, "\n")), HasProse: true}
}
