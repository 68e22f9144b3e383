package sitedata

import (
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/report"
)

// addHistories gives one to each document item whose repository has a baseline.
func addHistories(entries []*report.Entry, histories *product.Histories) {
	for _, entry := range entries {
		if !entry.IsCode() && !entry.External && histories.HasBaselines(entry.Item) {
			entry.History = histories.Of(entry.Item)
		}
	}
}
