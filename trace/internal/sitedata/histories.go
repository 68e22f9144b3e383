package sitedata

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// allHistories has one for each document item whose repository has a baseline.
func (c control) allHistories() map[*trace.Item]*report.History {
	histories := map[*trace.Item]*report.History{}
	if !slices.ContainsFunc(c.Members, c.histories.HasBaselines) {
		return histories
	}
	for _, item := range c.Graph.Items() {
		if !item.IsCode() && !item.External && c.histories.HasBaselines(c.Member(item.Repo)) {
			histories[item] = c.histories.Of(item)
		}
	}
	return histories
}
