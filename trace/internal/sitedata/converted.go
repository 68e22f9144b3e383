package sitedata

import (
	"cmp"
	"path"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/read/convert"
	"github.com/tracemark/tracemark/trace/report"
)

// converted finds the items of a file, and its other places, on the page that was made of it.
func converted(page *convert.Page, items []*trace.Item) *report.Converted {
	c := &report.Converted{Items: map[string]int{}, Places: map[trace.Place]int{}, Images: page.Images}
	number := 0
	for line := range strings.Lines(page.Text) {
		number++
		source := page.SourceOf(number)
		// The last line for a place is a table's row, where the heading of its sheet has that place too.
		if strings.Trim(line, "|-\n") != "" {
			c.Places[trace.Place{Sheet: source.Sheet, Line: source.Line}] = number
		}
	}
	marked := map[string]int{}
	for _, item := range page.Items {
		if marked[path.Base(item.ID)] == 0 {
			marked[path.Base(item.ID)] = item.Line
		}
	}
	for _, item := range items {
		c.Items[item.ID] = cmp.Or(
			marked[path.Base(item.ID)],
			c.Places[trace.Place{Sheet: item.Sheet, Line: item.Line}],
		)
	}
	return c
}
