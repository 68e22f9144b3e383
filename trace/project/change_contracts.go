package project

import (
	"github.com/tracemark/tracemark/trace/internal/compat"
	"github.com/tracemark/tracemark/trace/report"
)

// contracts judges each contract that the diff touches, and sorts them by path.
func (c *comparison) contracts() ([]report.Contract, error) {
	// A change cannot hide a contract by excluding it.
	skips := func(path string) bool { return c.before.config.Skips(path) && c.after.config.Skips(path) }
	return compat.Compare(compat.NewCatalog(c.before.files, skips), compat.NewCatalog(c.after.files, skips), c.deltas)
}
