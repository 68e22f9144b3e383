package authoring

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/words"
)

// This file finds the link whose target is being typed.

// openMarker is a link's name that stands before the cursor.
type openMarker struct {
	spelling string
	// end is the offset after the name, and typedAt that of the target which is being typed.
	end, typedAt int
	// isPlain is set if no sign tells it from a word of prose.
	isPlain bool
}

var (
	// afterName matches what parts a link's name from its first target.
	afterName = lazy.Regexp("^[*_`]*[ \t]*([:(\\[|]?)[*_`\"'\\[( \t]*")
	// earlierTargets matches a list up to its last comma or "and".
	earlierTargets = lazy.Regexp("^.*([,;&]|\\d and )[*_`\"'\\[ \t]*")
)

// markerAt returns the marker whose target is being typed after some text of the cursor's line, or nil.
func (c Cursor) markerAt(before string) *openMarker {
	if strings.HasPrefix(strings.TrimSpace(before), "|") {
		return cmp.Or(c.markerOfColumn(before), c.markerBefore(before))
	}
	return cmp.Or(c.markerBefore(before), c.markerAbove(before))
}

// markerOfColumn looks for the link's name in the head of a table.
func (c Cursor) markerOfColumn(before string) *openMarker {
	head := c.Line
	for strings.HasPrefix(strings.TrimSpace(c.TextOf(head-1)), "|") {
		head--
	}
	names, column := strings.Split(c.TextOf(head), "|"), strings.Count(before, "|")
	if head == c.Line || column >= len(names) {
		return nil
	}
	m := c.markerBefore(names[column])
	return m.goingOnAt(before, strings.LastIndex(before, "|")+1)
}

var (
	// lineSigns matches what opens a line of a comment, a quote or a list.
	lineSigns = lazy.Regexp(`^[\s>#/*+-]*`)
	listEntry = lazy.Regexp(`^[\s>#/]*[*+-] `)
)

// markerAbove finds a marker that waits for targets in a line above: as a heading, or after its colon or a comma.
func (c Cursor) markerAbove(before string) *openMarker {
	for number := c.Line - 1; number > 0; number-- {
		above := strings.TrimSpace(c.TextOf(number))
		m := c.markerBefore(above)
		isEarlierEntry := m == nil && listEntry().MatchString(above) && listEntry().MatchString(before)
		switch {
		case above == "" || isEarlierEntry:
		case m != nil && m.typedAt == len(above) && (!m.isPlain || strings.HasPrefix(above, "#")):
			return m.goingOnAt(before, len(lineSigns().FindString(before)))
		default:
			return nil
		}
	}
	return nil
}

// goingOnAt moves a marker, which may be nil, to a list of targets that starts at an offset of another line.
func (m *openMarker) goingOnAt(before string, offset int) *openMarker {
	if m == nil {
		return nil
	}
	offset = len(before) - len(strings.TrimLeft(before[offset:], " "))
	return &openMarker{spelling: m.spelling, typedAt: offset + len(earlierTargets().FindString(before[offset:]))}
}

// markerBefore returns the last one in the start of a line, or nil.
func (c Cursor) markerBefore(before string) (last *openMarker) {
	for _, link := range c.Own.Config.Links {
		for _, spelling := range slices.Concat([]string{link.Name}, link.Spellings, link.Upstream) {
			end := endOfLast(before, words.Key(spelling))
			isLonger := last != nil && end == last.end && len(spelling) > len(last.spelling)
			if end < 0 || (last != nil && end <= last.end && !isLonger) {
				continue
			}
			signs := afterName().FindStringSubmatch(before[end:])
			last = &openMarker{spelling: spelling, end: end, typedAt: end + len(signs[0]), isPlain: signs[1] == ""}
			last.typedAt += len(earlierTargets().FindString(before[last.typedAt:]))
		}
	}
	return last
}

// endOfLast returns the offset after the last place where a name stands as a word, in any letter case, or -1.
func endOfLast(text, name string) int {
	for start := len(text) - len(name); start >= 0 && name != ""; start-- {
		end := start + len(name)
		previous, _ := utf8.DecodeLastRuneInString(text[:start])
		next, _ := utf8.DecodeRuneInString(text[end:])
		if strings.EqualFold(text[start:end], name) && !ident.IsWordRune(previous) && !ident.IsWordRune(next) {
			return end
		}
	}
	return -1
}
