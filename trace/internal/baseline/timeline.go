package baseline

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/tree"
)

// Timeline is the tags of all baselines, each after those that it descends from, and then the subject.
type Timeline struct {
	judge  *judge
	points []*point
}

// point is a tag, or the subject.
type point struct {
	// releases has one for every baseline that it belongs to.
	releases []*release
	// parents holds the nearest points that it descends from, in the order of the timeline.
	parents   []*point
	ancestors map[*point]bool
}

func (p *point) release() *release { return p.releases[0] }

// Timeline puts the releases in order.
func (j *Judgement) Timeline() *Timeline {
	t := &Timeline{judge: j.judge}
	subject := &point{releases: []*release{{Snapshot: j.today}}}
	byCommit := map[tree.Hash][]*point{}
	for _, l := range j.judge.lineages {
		subject.releases = append(subject.releases, l.subject)
		for _, r := range l.tagged {
			byCommit[r.Commit] = withRelease(byCommit[r.Commit], r)
		}
	}
	if len(byCommit) > 0 {
		subject.follow(t.addTags(byCommit))
	}
	t.points = append(t.points, subject)
	return t
}

// withRelease adds a release to the points of one commit.
func withRelease(points []*point, r *release) []*point {
	for _, p := range points {
		if p.release().Name == r.Name {
			p.releases = append(p.releases, r)
			return points
		}
	}
	return append(points, &point{releases: []*release{r}})
}

// addTags goes through history from its start, and returns the nearest points that the subject descends from.
func (t *Timeline) addTags(byCommit map[tree.Hash][]*point) []*point {
	commits := t.judge.history.commits
	nearest := map[tree.Hash][]*point{}
	for _, at := range commits.all {
		var before []*point
		for _, parent := range at.Parents {
			before = append(before, nearest[parent]...)
		}
		if len(at.Parents) > 1 {
			before = t.latest(before)
		}
		for _, p := range byCommit[at.hash] {
			p.follow(before)
			t.insert(p)
			before = []*point{p}
		}
		nearest[at.hash] = before
	}
	return nearest[commits.head]
}

// latest returns the points that no other descends from.
func (t *Timeline) latest(all []*point) []*point {
	kept := slices.DeleteFunc(slices.Clone(all), func(p *point) bool {
		return slices.ContainsFunc(all, func(other *point) bool { return other.ancestors[p] })
	})
	slices.SortFunc(kept, func(a, b *point) int {
		return cmp.Compare(slices.Index(t.points, a), slices.Index(t.points, b))
	})
	return slices.Compact(kept)
}

func (p *point) follow(parents []*point) {
	p.parents = parents
	p.ancestors = map[*point]bool{}
	for _, parent := range parents {
		maps.Copy(p.ancestors, parent.ancestors)
		p.ancestors[parent] = true
	}
}

// insert places a tag by its date, but never before one that it descends from.
func (t *Timeline) insert(p *point) {
	at := len(t.points)
	for at > 0 && !p.ancestors[t.points[at-1]] && t.points[at-1].release().When.After(p.release().When) {
		at--
	}
	t.points = slices.Insert(t.points, at, p)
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
