package marker

import (
	"github.com/tracemark/tracemark/trace/internal/ident"
)

// RangesIn returns the first byte of each range in a line, and the first after it.
// It passes over "REQ-1 to DSN-2", which runs through no series.
func (v *Vocabulary) RangesIn(line string) (ranges [][2]int) {
	for text := ident.SkipSigns(line); text != ""; text = ident.SkipSigns(text) {
		t, rest, ok := v.target(text)
		first, _, _ := ident.Numbered(t.ID)
		last, _, _ := ident.Numbered(t.Through)
		if !ok || t.Through == "" || first != last {
			text = text[len(ident.Word(text)):]
			continue
		}
		ranges = append(ranges, [2]int{len(line) - len(text), len(line) - len(rest)})
		text = rest
	}
	return ranges
}
