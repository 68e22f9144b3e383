package baseline

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/snapshot"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// release is a tag of one baseline, or the subject, with what was still open at it.
type release struct {
	// tag is nil for the subject.
	*tag
	// Snapshot is nil until it is read.
	*snapshot.Snapshot
	// baseline is what its own configuration says of the baseline, or nil.
	baseline *config.Baseline
	frontier
	ancestors map[*release]bool

	// unapproved holds, for each edit that no request covers, the versions of the item that were last in order.
	unapproved map[string][]version
	// unverified holds those of them whose requests could not be read.
	unverified map[string]bool
	suspects   map[pair]suspicion
	// requests and reviews are as it has them. The latter is filled on first use.
	requests requestsThen
	reviews  map[pair][]report.Review
	// held holds the earlier releases whose configuration was weakened under no request, and so still holds.
	held []*release
}

// frontier is the latest releases at some commit.
type frontier struct {
	// parents is sorted by name. It has several where release lines were merged.
	parents []*release
	// merge is the commit that joined them, and own holds those that its first parent had.
	merge tree.Hash
	own   []*release
}

func (r *release) isSubject() bool { return r.tag == nil }

// commitOf returns that of a tag, and for the subject the one that is checked out.
func (j *judge) commitOf(r *release) tree.Hash {
	if r.isSubject() {
		return j.history.commits.head
	}
	return r.Commit
}

// descendsFrom also holds for the release itself.
func (r *release) descendsFrom(other *release) bool { return r == other || r.ancestors[other] }

// follow makes a release the one after some others.
func (r *release) follow(f frontier) {
	r.ancestors = map[*release]bool{}
	for _, earlier := range f.parents {
		maps.Copy(r.ancestors, earlier.ancestors)
		r.ancestors[earlier] = true
	}
	r.frontier = f
}

// lineage is the releases of one baseline.
type lineage struct {
	name string
	// tagged has each release after its parents, and only those that lead to the subject.
	tagged  []*release
	subject *release
	// shown holds the releases that changes are shown against.
	shown []*release
}

// trace finds the releases of a baseline from a tag on, or from the first if that is nil.
//
// A tag that was a baseline when it was made goes before one that only today's pattern matches,
// so that changing the pattern cannot pick a more convenient tag. The latter can only start a line.
func (j *judge) trace(name string, since *tag) *lineage {
	today := j.Config.Baseline(name)
	byCommit := j.tagsOf(name, since)
	var all []*release
	frontiers := map[tree.Hash]frontier{}
	for _, at := range j.history.commits.all {
		f := joined(at, frontiers)
		if r := byCommit[at.hash]; r != nil &&
			(r.isOwnBaseline() || !slices.ContainsFunc(f.parents, (*release).isOwnBaseline)) {
			r.follow(f)
			r.parents = nil
			if r.isOwnBaseline() {
				r.parents = readable(f.parents)
			}
			all = append(all, r)
			f = frontier{parents: []*release{r}}
		}
		frontiers[at.hash] = f
	}
	l := &lineage{name: name, subject: &release{Snapshot: j.today, baseline: today}}
	l.subject.follow(frontiers[j.history.commits.head])
	l.tagged = leadingTo(l.subject, all)
	return l
}

// isOwnBaseline is also true where the tag's configuration cannot be read, since it may well be.
func (r *release) isOwnBaseline() bool { return r.baseline != nil || r.err != nil }

// tagsOf returns a release for each commit that has a tag of a baseline. Of two on one commit, the later name counts.
func (j *judge) tagsOf(name string, since *tag) map[tree.Hash]*release {
	var unjudged map[tree.Hash]bool
	if since != nil {
		unjudged = j.history.commits.before(since.Commit)
	}
	today := j.Config.Baseline(name)
	byCommit := map[tree.Hash]*release{}
	for _, t := range j.history.tags {
		r := &release{tag: t, baseline: t.declared(name, j.Config)}
		other := byCommit[t.Commit]
		matches := today != nil && today.Freezes(t.Name) && (other == nil || other.baseline == nil)
		if !unjudged[t.Commit] && (r.baseline != nil || matches) {
			byCommit[t.Commit] = r
		}
	}
	return byCommit
}

// joined returns the latest of the releases that a commit's parents have.
func joined(at commit, frontiers map[tree.Hash]frontier) frontier {
	switch len(at.Parents) {
	case 0:
		return frontier{}
	case 1:
		return frontiers[at.Parents[0]]
	}
	var all []*release
	for _, parent := range at.Parents {
		all = append(all, frontiers[parent].parents...)
	}
	all = latest(all)
	for _, parent := range at.Parents {
		if slices.Equal(frontiers[parent].parents, all) {
			return frontiers[parent]
		}
	}
	return frontier{all, at.hash, frontiers[at.Parents[0]].parents}
}

// latest returns the releases that no other descends from, sorted by name.
func latest(all []*release) []*release {
	hasOwn := slices.ContainsFunc(all, (*release).isOwnBaseline)
	kept := slices.DeleteFunc(slices.Clone(all), func(r *release) bool {
		isPassed := slices.ContainsFunc(all, func(other *release) bool { return other.ancestors[r] })
		return isPassed || (hasOwn && !r.isOwnBaseline())
	})
	slices.SortFunc(kept, func(a, b *release) int { return trace.CompareIDs(a.Name, b.Name) })
	return slices.Compact(kept)
}

// readable puts, in place of each release that has no usable configuration, the ones before it.
func readable(releases []*release) []*release {
	var kept []*release
	for _, r := range releases {
		if r.stored != nil {
			kept = append(kept, r)
		} else {
			kept = append(kept, r.parents...)
		}
	}
	return latest(kept)
}

func leadingTo(subject *release, all []*release) []*release {
	needed := map[*release]bool{subject: true}
	for _, r := range slices.Backward(append(slices.Clone(all), subject)) {
		for _, parent := range r.parents {
			needed[parent] = needed[parent] || needed[r]
		}
	}
	return slices.DeleteFunc(all, func(r *release) bool { return !needed[r] || r.stored == nil })
}

// read gives each release its snapshot. Going back in time, most are told by how they differ from the next.
func (j *judge) read(l *lineage) error {
	for _, r := range slices.Backward(append(slices.Clone(l.tagged), l.subject)) {
		for _, parent := range r.parents {
			if err := j.readBefore(parent, r); err != nil {
				return fmt.Errorf("the tag %s cannot be read: %w", parent.Name, err)
			}
		}
	}
	return nil
}

func (j *judge) readBefore(r, later *release) error {
	if r.Snapshot == nil && !later.isSubject() && r.stored.Digest == later.stored.Digest {
		c := j.history.commits
		deltas, err := c.ancestry.Between(c.get(later.Commit), c.get(r.Commit))
		if err == nil {
			r.Snapshot, err = later.Earlier(deltas, j.Repo)
		}
		if err != nil {
			return err
		}
	}
	if r.Snapshot != nil {
		return nil
	}
	whole, err := j.Revision(r.Commit, r.stored)
	if err == nil {
		r.Snapshot = snapshot.Of(whole)
	}
	return err
}

// coveredTypes returns the types that a tag's configuration has, and that it or a later baseline covers.
func (r *release) coveredTypes(later *config.Baseline) []string {
	covers := []string{}
	for _, name := range r.stored.TypeNames()[len(r.stored.Externals):] {
		isCovered := func(b *config.Baseline) bool { return b != nil && slices.Contains(b.Covers, name) }
		if isCovered(r.baseline) || isCovered(later) {
			covers = append(covers, name)
		}
	}
	return covers
}

// governing returns the releases whose configurations hold for the step to this one, the oldest first.
func (r *release) governing() []*release {
	var all []*release
	for _, parent := range r.parents {
		for _, other := range append(slices.Clone(parent.held), parent) {
			if !slices.Contains(all, other) {
				all = append(all, other)
			}
		}
	}
	return all
}
