package project

import (
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace/report"
)

// Item returns the item that an ID names. It takes whatever names a start of Impact.
func (p *Project) Item(id string) (*report.Item, error) {
	found, err := p.find([]string{id})
	if err != nil {
		return nil, err
	}
	if len(found) > 1 {
		return nil, fmt.Errorf("%s names %d items; give one", id, len(found))
	}
	item := found[0]
	rows := rowsOf(p.current.Graph, p.findings(), p.verdicts())
	r := &report.Item{
		Header:   p.header("item"),
		Item:     rows[slices.Index(p.current.Graph.Items(), item)],
		Text:     item.Text,
		Requests: append([]string{}, p.requestsListing(item)...),
	}
	r.Notices = append(r.Notices, p.current.lostLinks(report.Paths{item.Ref(): {Item: item}})...)
	return r, nil
}
