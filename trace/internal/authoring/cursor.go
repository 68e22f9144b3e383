// Package authoring answers an editor's questions about one place in a file: which item is meant there,
// what may be typed there, and what would settle a finding.
package authoring

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
)

// Cursor is a place in a file, with the text of its line.
type Cursor struct {
	*product.Product
	trace.Place
	// Text is the line, and Column a byte in it or just after it, from 1.
	Text   string
	Column int
	// TextOf returns another line of the file, or "".
	TextOf func(line int) string
}

// Item returns the item whose ID the cursor is on, and where that stands. With no ID there, it is one that
// the line declares, or nil. named returns the items that an ID may mean.
//
// Implements: DSN-EDITOR
func (c Cursor) Item(named func(id string) []*trace.Item) (*trace.Item, trace.Columns) {
	for _, cited := range marker.NewVocabulary(c.Own.Config).Mentions(marker.Line{Text: c.Text}, extract.Mentioned) {
		for _, id := range []string{cited.ID, cited.Through} {
			places := finding.WordsIn(c.Text, id)
			at := slices.IndexFunc(places, c.isOn)
			if at >= 0 {
				target := extract.Target{Repo: cited.Repo, Folder: cited.Folder, ID: id}
				return c.meant(named(target.String())), places[at]
			}
		}
	}
	for _, item := range c.Graph.Items() {
		if item.Line == c.Line && item.Path == c.Path && item.LastLine > 0 {
			return item, trace.Columns{}
		}
	}
	return nil, trace.Columns{}
}

func (c Cursor) isOn(word trace.Columns) bool { return word.Start <= c.Column && c.Column <= word.End }

// meant chooses among the items of one ID: that which the line declares or links, or else that of the file's folder.
func (c Cursor) meant(namesakes []*trace.Item) *trace.Item {
	if len(namesakes) == 1 {
		return namesakes[0]
	}
	isInFolder := func(item *trace.Item) bool { return strings.HasPrefix(c.Path, path.Dir(item.Path)+"/") }
	for _, fits := range []func(*trace.Item) bool{c.linksHere, isInFolder} {
		at := slices.IndexFunc(namesakes, fits)
		if at >= 0 {
			return namesakes[at]
		}
	}
	return nil
}

func (c Cursor) linksHere(item *trace.Item) bool {
	for link := range c.Graph.LinksTo(item.Ref()) {
		if link.Path == c.Path && link.Line == c.Line {
			return true
		}
	}
	return false
}

// holder returns the innermost item whose lines hold the cursor, or else the last document item above it, or nil.
func (c Cursor) holder() *trace.Item {
	var inner, above *trace.Item
	for _, item := range c.Graph.Items() {
		if item.Path != c.Path || item.FirstLine > c.Line || item.LastLine == 0 {
			continue
		}
		if item.Holds(c.Place) && (inner == nil || item.FirstLine > inner.FirstLine) {
			inner = item
		}
		if !item.IsCode() && (above == nil || item.FirstLine > above.FirstLine) {
			above = item
		}
	}
	if inner != nil {
		return inner
	}
	return above
}
