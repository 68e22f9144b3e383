package baseline

import (
	"slices"
	"time"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
)

// This file tells the history of an item from the releases that were judged.

// Stage is one wording of an item, with the IDs of the requests under which it was made.
type Stage struct {
	report.Stage
	RequestIDs []string

	// item is nil if it was removed.
	item *trace.Item
	// first is the point at which it began, and previous the stage that it replaced there, or nil.
	first    *point
	previous *Stage
}

// story works out the stages of one item.
type story struct {
	*Timeline
	id      string
	stages  []*Stage
	stageAt map[*point]*Stage
}

// Stages returns the wordings of the document item with a stable ID. It has none if no release has the item.
// Each tag is compared with those that it descends from, so two release lines are not taken for edits of each other.
func (t *Timeline) Stages(id string) []*Stage {
	s := &story{Timeline: t, id: id, stageAt: map[*point]*Stage{}}
	for _, p := range t.points {
		s.visit(p)
	}
	return s.stages
}

// CameAfter reports whether the stage began later than a tag, on a line that has that tag.
func (s *Stage) CameAfter(tag string) bool {
	for p := range s.first.ancestors {
		if p.release().Name == tag {
			return true
		}
	}
	return false
}

func (s *story) visit(p *point) {
	item := p.release().Local(s.id)
	var previous, stage *Stage
	for _, parent := range p.parents {
		if earlier := s.stageAt[parent]; earlier != nil {
			previous = earlier
			if earlier.reads(item) {
				stage = earlier
			}
		}
	}
	if item == nil && previous == nil {
		return
	}
	if stage == nil {
		stage = s.begin(p, item, previous)
	}
	if len(p.parents) > 0 {
		stage.add(newlyCited(p, item)...)
	}
	s.addPoint(stage, p)
}

// reads reports whether an item, which may be nil, has the stage's wording.
func (s *Stage) reads(item *trace.Item) bool {
	return item == s.item || (item != nil && s.item != nil && wording.Same(s.item, item))
}

// begin returns a new stage, unless another release line has made the same edit.
func (s *story) begin(p *point, item *trace.Item, previous *Stage) *Stage {
	var restored string
	for _, other := range s.stages {
		switch {
		case !other.reads(item):
		case !p.ancestors[other.first] && other.previous == previous:
			return other
		case p.ancestors[other.first] && item != nil:
			restored = other.first.release().Name
		}
	}
	var before *trace.Item
	if previous != nil {
		before = previous.item
	}
	stage := &Stage{Stage: report.NewStage(before, item, len(p.parents) == 0), item: item, first: p, previous: previous}
	stage.Part = wording.ChangedPart(before, item)
	stage.Restores = restored
	if previous != nil && previous != s.stages[len(s.stages)-1] {
		stage.From = previous.first.release().Name
	}
	s.stages = append(s.stages, stage)
	return stage
}

// newlyCited returns the requests that an item cites at a point, and at none of that point's parents.
func newlyCited(p *point, item *trace.Item) []string {
	if item == nil {
		return nil
	}
	cited := wording.CitedRequests(item)
	for _, parent := range p.parents {
		cited = wording.NotCitedBy(parent.release().Local(item.StableID()), cited)
	}
	return cited
}

func (s *story) addPoint(stage *Stage, p *point) {
	s.stageAt[p] = stage
	stage.Unverified = slices.ContainsFunc(p.releases, func(r *release) bool { return r.unverified[s.id] })
	isOpen := slices.ContainsFunc(p.releases, func(r *release) bool { return r.unapproved[s.id] != nil })
	stage.Unapproved = isOpen && !stage.Unverified
	if r := p.release(); r.isSubject() {
		stage.Current = true
	} else {
		date := r.When.UTC().Format(time.DateOnly)
		stage.Baselines = append(stage.Baselines, report.Tagged{Tag: r.Name, Date: date, Unapproved: stage.Unapproved})
	}
	for _, u := range s.judge.usesOf[s.id] {
		if u.isAllowed && slices.Contains(p.releases, u.at) {
			stage.add(u.requestID)
		}
	}
}

func (s *Stage) add(requests ...string) {
	for _, id := range requests {
		isKnown := func(known string) bool { return request.Key(known) == request.Key(id) }
		if !slices.ContainsFunc(s.RequestIDs, isKnown) {
			s.RequestIDs = append(s.RequestIDs, id)
		}
	}
}
