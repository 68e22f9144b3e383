package resolve

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// This file takes from an item, or from the text outside items, what belongs to the items within it.

// takeTentativeLines gives each tentative candidate that is an item its lines. It returns those that were in no item.
func takeTentativeLines(candidates []candidate) map[*extract.File][]extract.Lines {
	taken := map[*extract.File][]extract.Lines{}
	for i := range candidates {
		c := &candidates[i]
		if !c.Tentative || (c.role != declares && c.role != duplicates && c.role != onlyListed) {
			continue
		}
		lines := extract.Lines{First: c.Item.FirstLine, Last: c.Item.LastLine}
		around := c.parent
		for ; around != nil; around = around.parent {
			around.inner = withLines(around.inner, lines)
			if !around.Tentative {
				break
			}
		}
		if around == nil {
			// The front matter above a first heading is that item's too.
			if c.Form == extract.Section && len(c.Item.Fields) > 0 {
				lines.First = min(lines.First, slices.MinFunc(c.Item.Fields, byLine).Line)
			}
			taken[c.file] = withLines(taken[c.file], lines)
		}
	}
	return taken
}

func byLine(a, b trace.Field) int { return a.Line - b.Line }

// withLines adds a stretch that starts no earlier than the others, unless the last of them holds it.
func withLines(stretches []extract.Lines, lines extract.Lines) []extract.Lines {
	if len(stretches) > 0 && stretches[len(stretches)-1].Last >= lines.Last {
		return stretches
	}
	return append(stretches, lines)
}

func (d *declarations) reportLoose(files []*extract.File, taken map[*extract.File][]extract.Lines) {
	for _, file := range files {
		for _, loose := range file.Loose {
			if !extract.Within(taken[file], loose.Line) {
				d.faults = append(d.faults, unattached(file.Path, loose))
			}
		}
	}
}

// unattached is the finding for a marker in a document that stands in no item.
func unattached(path string, loose extract.Loose) trace.Finding {
	text := finding.KeyInNoItem.Say("this link to %s stands in no item, so it links nothing", loose.Citation)
	fix := "move it into an item, correct the ID that should declare one above it, or exclude the file"
	if loose.InFrontMatter {
		text = finding.KeyFrontMatterLink.Say(
			"the front matter links to %s, but does not say from which item",
			loose.Citation,
		)
		fix = "give the front matter a valid id, or move the link into an item"
	}
	found := finding.At(codes.UnattachedMarker, path, loose.Line, loose.String(), text, fix)
	found.Sheet = loose.Sheet
	found.Setting = finding.Exclusion("the links in "+path+" stand in no item", path)
	return found
}

// cutNestedItems takes out of each item the lines and the figures of the items that are declared inside it.
func cutNestedItems(candidates []candidate) {
	nested := map[*candidate][]*trace.Item{}
	for i := range candidates {
		c := &candidates[i]
		for parent := c.parent; parent != nil && c.item != nil; parent = parent.parent {
			if parent.item != nil {
				nested[parent] = append(nested[parent], c.item)
				break
			}
		}
	}
	for parent, children := range nested {
		parent.item.Figures = figuresOutside(parent.item.Figures, children)
		var text strings.Builder
		number := parent.TextLine
		for line := range strings.Lines(parent.item.Text) {
			for len(children) > 0 && children[0].LastLine < number {
				children = children[1:]
			}
			if len(children) == 0 || number < children[0].FirstLine {
				text.WriteString(line)
			}
			number++
		}
		parent.item.Text = text.String()
	}
}

// figuresOutside returns the figures that stand in none of some items. Both are in the order of their file.
func figuresOutside(figures []trace.Figure, items []*trace.Item) []trace.Figure {
	var outside []trace.Figure
	for _, figure := range figures {
		for len(items) > 0 && items[0].LastLine < figure.Line {
			items = items[1:]
		}
		if len(items) == 0 || figure.Line < items[0].FirstLine {
			outside = append(outside, figure)
		}
	}
	return outside
}
