package sitedata

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/report"
)

// This file gathers the change control of every member. A sibling's baselines and requests go by qualified names.

func baselines(p *product.Product) []report.Baseline {
	baselines := []report.Baseline{}
	for _, m := range p.Checkouts() {
		for _, freeze := range m.Repo.Control().Freezes {
			baselines = append(baselines, report.Baseline{Name: m.Qualify(freeze.Name), Tag: freeze.Tag, Covers: freeze.Covers})
		}
	}
	return baselines
}

// ownTags returns the baseline tags of the commits that are checked out.
func ownTags(p *product.Product) (tags []string) {
	for _, m := range p.Checkouts() {
		for _, tag := range m.Repo.Control().OwnTags() {
			tags = append(tags, m.Qualify(tag))
		}
	}
	return tags
}

// control is what the changes and the requests are told from.
type control struct {
	*product.Product
	requests  *product.Requests
	histories *product.Histories
	findings  *findingIndex
}

// whyUnjudged says why a member could not be held against its baselines, or returns "".
func (c control) whyUnjudged(m *product.Member) string {
	switch {
	case !m.IsRead():
		return "it could not be read"
	case m.Repo == nil:
		return "it is read from an export, which holds no earlier wording"
	case m.Repo.Control().Err != nil:
		cause, _, _ := strings.Cut(m.Repo.Control().Err.Error(), "\n")
		return "its baselines cannot be judged: " + cause
	case c.FilesOnly && len(m.Config.Baselines) > 0 && len(m.Repo.Control().Freezes) == 0:
		return "golden output leaves out what tags and history say"
	}
	return ""
}
