package occurrence

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/product"
)

// Line is a line as it is searched, with the way back to its bytes as they are written.
type Line struct {
	// Plain is without what word processors and Markdown's escapes do to IDs.
	Plain string
	// starts and ends hold, for each byte of Plain, where its character starts and ends as written.
	starts, ends []int
}

// NewLine takes a line as it is written.
func NewLine(written string) Line {
	var l Line
	var plain strings.Builder
	for at := 0; at < len(written); {
		end := at + norm.NFC.NextBoundaryInString(written[at:], true)
		if written[at] == '\\' && end < len(written) && strings.IndexByte("_-.~", written[end]) >= 0 {
			end++
		}
		character := plainText(written[at:end])
		plain.WriteString(character)
		for range len(character) {
			l.starts = append(l.starts, at)
			l.ends = append(l.ends, end)
		}
		at = end
	}
	l.Plain = plain.String()
	return l
}

// Written returns where a stretch of the plain text, which is not empty, stands as it is written.
func (l Line) Written(start, end int) (int, int) { return l.starts[start], l.ends[end-1] }

// Locator tells where in a line of the own repository an item's ID stands, and whom it means there.
type Locator struct {
	subject subject
	own     *product.Member
}

// NewLocator takes a document item.
func NewLocator(p *product.Product, item *trace.Item) Locator {
	return Locator{newSubject(p, item.ID, item), p.Members[0]}
}

// Words returns the first byte of each whole ID in a line, and the first after it. Neither a folder nor a revision
// is part of it.
func (l Locator) Words(line Line) (found [][2]int) {
	for _, at := range l.subject.offsetsIn(line.Plain) {
		word := l.subject.pattern.FindString(line.Plain[at:])
		if l.subject.item.Key != "" {
			word = ident.Stable(word)
		}
		found = append(found, [2]int{at, at + len(word)})
	}
	return found
}

// Means reports whether the ID may mean the item where it follows some text, and whether it may mean another.
func (l Locator) Means(at trace.Place, before string) (item, other bool) {
	for _, sibling := range l.own.Config.Siblings {
		if (bearer{Item: &trace.Item{Repo: sibling.Name}}).isNamedBy(lastBytes(before)) {
			return false, true
		}
	}
	found := l.subject.meaningAt(file{path: at.Path, ownPath: at.Path, member: l.own}, spotOf(at), before)
	return found >= meansEither, found <= meansEither
}
