package paging

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// cursor is a position in one list or text of one answer. at is "" for the first page.
type cursor struct {
	digest string
	at     string
	offset int
}

func (c cursor) String() string { return fmt.Sprintf("%s:%s:%d", c.digest, c.at, c.offset) }

func parseCursor(text, digest string) (cursor, error) {
	parts := strings.Split(text, ":")
	if len(parts) != 3 || len(parts[0]) != len(digest) || parts[1] == "" {
		return cursor{}, errBadCursor
	}
	offset, err := strconv.Atoi(parts[2])
	switch {
	case err != nil || offset < 0:
		return cursor{}, errBadCursor
	case parts[0] != digest:
		return cursor{}, errors.New("the answer is no longer the one that gave this cursor, because the files or the arguments changed; start again with no cursor")
	}
	return cursor{digest, parts[1], offset}, nil
}

// place is where a value is in the whole document. The names of reports' fields need no escape in a pointer.
type place struct {
	pointer string
	inList  bool
}

// cutter copies the part of a document that one page shows.
type cutter struct {
	from  cursor
	limit int
	kept  []string
	cuts  []Cut
	// found is set once the cursor has led to something.
	found bool
}

// isWithin reports whether a pointer is another, or leads into it.
func isWithin(inner, outer string) bool { return strings.HasPrefix(inner+"/", outer+"/") }

func (c *cutter) isKept(pointer string) bool {
	return slices.ContainsFunc(c.kept, func(pattern string) bool {
		matches, _ := path.Match(pattern, pointer) // The patterns are constants.
		return matches
	})
}

func (c *cutter) value(value any, at place) any {
	switch value := value.(type) {
	case Document:
		return c.object(value, at)
	case []any:
		return c.list(value, at)
	case string:
		return c.text(value, at)
	}
	return value
}

func (c *cutter) object(object Document, at place) Document {
	shown := make(Document, len(object))
	for _, name := range slices.Sorted(maps.Keys(object)) {
		shown[name] = c.value(object[name], place{at.pointer + "/" + name, at.inList})
	}
	return shown
}

func (c *cutter) list(list []any, at place) []any {
	first, count := 0, 0
	switch {
	case at.pointer == c.from.at:
		first, count, c.found = c.from.offset, c.limit, c.from.offset < len(list)
	case isWithin(c.from.at, at.pointer):
		// Of a list on the way to the cursor, only the entry that holds it is shown.
		index, _, _ := strings.Cut(c.from.at[len(at.pointer)+1:], "/")
		first, _ = strconv.Atoi(index) // With any other index the cursor is not found.
		count = 1
	case c.isKept(at.pointer):
		count = MaxLimit
	case !isWithin(at.pointer, c.from.at):
		// An earlier page has shown it.
	case at.inList:
		count = min(c.limit, innerLimit)
	default:
		count = c.limit
	}
	first = min(max(first, 0), len(list))
	shown := make([]any, min(count, len(list)-first))
	c.record(Cut{At: at.pointer, Offset: first, Shown: len(shown), Total: len(list)})
	for i := range shown {
		shown[i] = c.value(list[first+i], place{at.pointer + "/" + strconv.Itoa(first+i), true})
	}
	return shown
}

func (c *cutter) text(text string, at place) string {
	first, count := 0, longestText
	if at.pointer == c.from.at && c.from.offset < len(text) && utf8.RuneStart(text[c.from.offset]) {
		first, count, c.found = c.from.offset, longestAskedText, true
	}
	end := min(first+count, len(text))
	for end < len(text) && !utf8.RuneStart(text[end]) {
		end--
	}
	c.record(Cut{At: at.pointer, Offset: first, Shown: end - first, Total: len(text)})
	return text[first:end]
}

// record gives a cursor only within what this page was asked for, so that none is given twice.
func (c *cutter) record(cut Cut) {
	if cut.Shown == cut.Total {
		return
	}
	if next := cut.Offset + cut.Shown; next < cut.Total && isWithin(cut.At, c.from.at) {
		cut.Next = cursor{c.from.digest, cut.At, next}.String()
	}
	c.cuts = append(c.cuts, cut)
}
