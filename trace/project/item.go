package project

import (
	"fmt"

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
	r := &report.Item{
		Header:   p.product.WalkHeader("item", report.Paths{item.Ref(): {Item: item}}),
		Item:     p.rows().of(item),
		Text:     item.Text,
		Requests: append([]string{}, p.product.Requests().Listing(item)...),
	}
	return r, nil
}
