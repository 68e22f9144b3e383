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

// Timeline is the releases of all baselines in the order in which they were made, and then the subject.
type Timeline struct {
	judge *judge
	// points has, for each tag, its release in every baseline that it belongs to.
	points [][]*release
}

// Stage is one wording of an item, with the IDs of the requests under which it was made.
type Stage struct {
	report.Stage
	RequestIDs []string
}

// Timeline puts the releases in order.
func (j *Judgement) Timeline() *Timeline {
	t := &Timeline{judge: j.judge}
	subjects := []*release{{Snapshot: j.today}}
	for _, l := range j.judge.lineages {
		subjects = append(subjects, l.subject)
		next := 0
		for _, r := range l.tagged {
			next = t.place(r, next) + 1
		}
	}
	t.points = append(t.points, subjects)
	return t
}

// place adds a release by its date, but at or after a position, so that it follows the earlier ones of its baseline.
func (t *Timeline) place(r *release, from int) int {
	at := slices.IndexFunc(t.points, func(point []*release) bool { return point[0].Name == r.Name })
	if at >= 0 {
		t.points[at] = append(t.points[at], r)
		return at
	}
	for at = from; at < len(t.points) && !t.points[at][0].When.After(r.When); {
		at++
	}
	t.points = slices.Insert(t.points, at, []*release{r})
	return at
}

// HasBaselines reports whether there is any tag to tell of.
func (t *Timeline) HasBaselines() bool { return len(t.points) > 1 }

// Unknown says why the history may have holes, or is "".
func (t *Timeline) Unknown() string {
	switch j := t.judge; {
	case j.Err != nil:
		return "the baselines cannot be read: " + j.Err.Error()
	case j.FilesOnly:
		return "tags and history are left out of this output"
	case j.Repo == nil:
		return "this is no git repository"
	case j.Repo.Shallow():
		return "this is a shallow clone, so earlier baselines may be missing"
	case j.Repo.FetchesNoTags():
		return "this clone fetches no tags, so baselines may be missing"
	}
	return ""
}

// Stages returns the wordings of the document item with a stable ID. It has none if no release has the item.
func (t *Timeline) Stages(id string) []Stage {
	var stages []Stage
	var before *trace.Item
	for i, point := range t.points {
		item := point[0].Local(id)
		if item == nil && stages == nil {
			continue
		}
		isSame := item == before || (item != nil && before != nil && wording.Same(before, item))
		if !isSame {
			stages = append(stages, Stage{Stage: report.NewStage(before, item, i == 0)})
		}
		stage := &stages[len(stages)-1]
		if i > 0 && item != before {
			stage.add(wording.NotCitedBy(before, wording.CitedRequests(item))...)
		}
		t.addPoint(stage, point, id)
		before = item
	}
	return stages
}

func (t *Timeline) addPoint(stage *Stage, point []*release, id string) {
	if r := point[0]; r.isSubject() {
		stage.Current = true
	} else {
		stage.Baselines = append(stage.Baselines, report.Tagged{Tag: r.Name, Date: r.When.UTC().Format(time.DateOnly)})
	}
	stage.Unapproved = slices.ContainsFunc(point, func(r *release) bool { return r.unapproved[id] != nil })
	for _, u := range t.judge.usesOf[id] {
		if u.isAllowed && slices.Contains(point, u.at) {
			stage.add(u.requestID)
		}
	}
}

func (s *Stage) add(requests ...string) {
	for _, id := range requests {
		if !slices.ContainsFunc(
			s.RequestIDs,
			func(known string) bool { return request.Key(known) == request.Key(id) },
		) {
			s.RequestIDs = append(s.RequestIDs, id)
		}
	}
}
