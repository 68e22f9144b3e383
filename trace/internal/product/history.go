package product

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/report"
)

// Histories tells the history of any item. It is not safe for concurrent use.
type Histories struct {
	product   *Product
	requests  *Requests
	timelines map[*Member]*baseline.Timeline
	// reviews holds the reviews and waivers by the name of each item that they are about.
	reviews map[string][]report.Review
}

// Histories gathers what all histories need.
func (p *Product) Histories(requests *Requests) *Histories {
	h := &Histories{
		product: p, requests: requests,
		timelines: map[*Member]*baseline.Timeline{}, reviews: map[string][]report.Review{},
	}
	reviews := p.Reviews()
	for _, m := range p.Checkouts() {
		h.timelines[m] = m.Repo.Control().Timeline()
		for _, waiver := range m.Repo.Waivers() {
			waiver.Item = m.Qualify(waiver.Item)
			reviews = append(reviews, waiver)
		}
	}
	for _, review := range reviews {
		h.reviews[review.Item] = append(h.reviews[review.Item], review)
		if review.Cause != "" && review.Cause != review.Item {
			h.reviews[review.Cause] = append(h.reviews[review.Cause], review)
		}
	}
	return h
}

// HasBaselines reports whether any tag of a member was read.
func (h *Histories) HasBaselines(m *Member) bool {
	timeline := h.timelines[m]
	return timeline != nil && timeline.HasBaselines()
}

// Of returns the history of an item. That may be one which is gone, and so has only its ID.
func (h *Histories) Of(item *trace.Item) *report.History {
	name := trace.Ref{Repo: item.Repo, ID: item.StableID()}.String()
	history := &report.History{Stages: []report.Stage{}, Reviews: append([]report.Review{}, h.reviews[name]...)}
	m := h.product.Member(item.Repo)
	switch timeline := h.timelines[m]; {
	case item.IsCode():
		history.Unknown = "only a document item has a wording; git has the history of code"
	case item.External:
		history.Unknown = "it is declared in an external, which has no baselines here"
	case timeline == nil:
		history.Unknown = "the history of its repository is not read; that needs --across-repos and a checkout"
	default:
		history.Unknown, _, _ = strings.Cut(timeline.Unknown(), "\n")
		for _, stage := range timeline.Stages(item.StableID()) {
			history.Stages = append(history.Stages, h.withRequests(m, stage))
		}
	}
	return history
}

// Since returns the stages of a member's item that began after a tag.
func (h *Histories) Since(m *Member, stableID, tag string) (stages []report.Stage) {
	for _, stage := range h.timelines[m].Stages(stableID) {
		if stage.CameAfter(tag) {
			stages = append(stages, h.withRequests(m, stage))
		}
	}
	return stages
}

func (h *Histories) withRequests(m *Member, stage *baseline.Stage) report.Stage {
	for _, id := range stage.RequestIDs {
		stage.Requests = append(stage.Requests, h.request(m, id))
	}
	return stage.Stage
}

// request stands in for one that is cited and cannot be found.
func (h *Histories) request(m *Member, cited string) report.Request {
	if found := m.Repo.Control().Requests.Find(cited); found != nil {
		id := h.requests.ids[found]
		return h.requests.All[slices.IndexFunc(h.requests.All, func(r report.Request) bool { return r.ID == id })]
	}
	return report.Request{ID: m.Qualify(cited), State: "not found", Impacts: []string{}, Fields: []trace.Field{}}
}
