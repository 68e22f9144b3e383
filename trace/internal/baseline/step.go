package baseline

import (
	"maps"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/internal/snapshot"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// step judges one release against those before it. Only the step to the subject gives findings.
type step struct {
	*judge
	to *release
	requestsThen
	covers []string
	// rereads holds the release's documents as each other governing configuration reads them, by its digest.
	// So reading less unfreezes nothing.
	rereads map[string]*snapshot.Snapshot
	// atMerge is the commit that joined several parents, and is nil for one.
	atMerge *snapshot.Snapshot
	// changes is sorted by ID.
	changes []change
	// hasChangedText is set if a frozen file differs outside its items.
	hasChangedText bool
	// These are filled as they are needed.
	unchanged    map[itemSince]bool
	causeAuthors map[itemSince][]string
	crowdAuthors map[*release]map[string][]string
	newBelow     map[trace.Ref][]string
}

// itemSince is an item's stable ID, and the release that it is compared with.
type itemSince struct {
	id    string
	since *release
}

// version is an item as a release has it. The item is nil if that lacks it.
type version struct {
	*trace.Item
	in *release
}

// change is an item that differs from the release before. after is nil if it was removed.
type change struct {
	id       string
	before   version
	after    *trace.Item
	isFrozen bool
}

// hasEdits reports whether something frozen differs from the release before.
func (s *step) hasEdits() bool {
	return s.hasChangedText || slices.ContainsFunc(s.changes, func(c change) bool { return c.isFrozen })
}

// take works out what is open at a release.
func (j *judge) take(l *lineage, to *release, policy request.Policy) (*step, error) {
	s := &step{
		judge:        j,
		to:           to,
		rereads:      map[string]*snapshot.Snapshot{},
		unchanged:    map[itemSince]bool{},
		causeAuthors: map[itemSince][]string{},
		crowdAuthors: map[*release]map[string][]string{},
		newBelow:     map[trace.Ref][]string{},
	}
	to.unapproved = map[string][]version{}
	to.unverified = map[string]bool{}
	to.suspects = map[pair]suspicion{}
	if len(to.parents) == 0 {
		return s, nil
	}
	to.requests = j.requestsAt(to, policy)
	s.requestsThen = to.requests
	for _, r := range to.governing() {
		s.covers = append(s.covers, r.coveredTypes(to.baseline)...)
	}
	if err := s.readOthers(); err != nil {
		return nil, err
	}
	s.checkWeakening(l.name)
	for _, id := range s.itemsInQuestion() {
		s.judgeItem(id)
	}
	s.findSuspects()
	return s, nil
}

func (s *step) readOthers() error {
	var commit tree.Hash
	if !s.to.isSubject() {
		commit = s.to.Commit
	}
	for _, r := range s.to.governing() {
		if r.stored.Digest == s.to.Config.Digest || s.rereads[r.stored.Digest] != nil {
			continue
		}
		whole, err := s.Reread(commit, r.stored)
		if err != nil {
			return err
		}
		s.rereads[r.stored.Digest] = snapshot.Of(whole)
	}
	if len(s.to.parents) == 1 || s.to.merge.IsZero() {
		return nil
	}
	whole, err := s.Revision(s.to.merge, s.to.Config)
	if err == nil {
		s.atMerge = snapshot.Of(whole)
	}
	return err
}

// asReadBy returns the snapshot in which to look for an item, so that it is read as an earlier release read it.
func (s *step) asReadBy(earlier *release, id string) *snapshot.Snapshot {
	if reread := s.rereads[earlier.stored.Digest]; reread != nil && reread.Local(id) != nil {
		return reread
	}
	return s.to.Snapshot
}

func (s *step) isAsIn(earlier *release, id string) bool {
	key := itemSince{id, earlier}
	if _, known := s.unchanged[key]; !known {
		s.unchanged[key] = snapshot.SameItem(earlier.Snapshot, s.asReadBy(earlier, id), id)
	}
	return s.unchanged[key]
}

// itemsInQuestion returns the sorted IDs of the items that may have changed, or were not in order.
func (s *step) itemsInQuestion() []string {
	isCode := func(name string) bool { return name == trace.TypeComponent || name == trace.TypeTest }
	watchesCode := slices.ContainsFunc(s.covers, isCode) ||
		slices.ContainsFunc(s.to.Config.Links, func(l config.Link) bool {
			return l.Reassess && slices.ContainsFunc(l.From, isCode)
		})
	var ids []string
	for _, parent := range s.to.parents {
		ids = slices.AppendSeq(ids, maps.Keys(parent.unapproved))
		ids = append(ids, snapshot.ChangedItems(parent.Snapshot, s.to.Snapshot, watchesCode)...)
		if reread := s.rereads[parent.stored.Digest]; reread != nil {
			ids = append(ids, snapshot.ChangedItems(parent.Snapshot, reread, false)...)
		}
	}
	slices.SortFunc(ids, trace.CompareIDs)
	return slices.Compact(ids)
}

// linesOf returns the releases that something is judged from. Where release lines were merged, those are the ones
// whose wording the merge took. So going back to the other line's wording afterwards is an edit like any other.
// So is a merge that brings in a wording which is only older, and thereby undoes what this line released.
func (s *step) linesOf(isSame func(a, b *snapshot.Snapshot) bool) []*release {
	if s.atMerge == nil {
		return s.to.parents
	}
	var taken, passed []*release
	for _, r := range s.to.parents {
		if isSame(r.Snapshot, s.atMerge) {
			taken = append(taken, r)
		} else {
			passed = append(passed, r)
		}
	}
	isOnlyOlder := func(r *release) bool {
		return !slices.Contains(s.to.own, r) && slices.ContainsFunc(passed, func(other *release) bool {
			return slices.ContainsFunc(forks(r, other), func(fork *release) bool { return isSame(fork.Snapshot, r.Snapshot) })
		})
	}
	if taken = slices.DeleteFunc(taken, isOnlyOlder); len(taken) > 0 {
		return taken
	}
	return passed
}

// forks returns the latest releases that two lines share.
func forks(a, b *release) []*release {
	var shared []*release
	for r := range a.ancestors {
		if b.ancestors[r] && r.Snapshot != nil {
			shared = append(shared, r)
		}
	}
	return latest(shared)
}

func (s *step) judgeItem(id string) {
	parents := s.linesOf(func(a, b *snapshot.Snapshot) bool { return snapshot.SameItem(a, b, id) })
	after := s.asReadBy(parents[0], id).Local(id)
	isFrozen := s.freezes(after)
	var inOrder []version
	for _, parent := range parents {
		before := version{parent.Local(id), parent}
		versions := parent.unapproved[id]
		isFrozen = isFrozen || s.freezes(before.Item) || versions != nil
		if versions == nil {
			versions = []version{before}
		}
		inOrder = append(inOrder, versions...)
	}
	if !slices.ContainsFunc(parents, func(r *release) bool { return s.isAsIn(r, id) }) {
		for _, parent := range parents {
			s.addChange(change{id, version{parent.Local(id), parent}, after, isFrozen})
		}
	}
	if !isFrozen || slices.ContainsFunc(inOrder, func(v version) bool { return s.isAsIn(v.in, id) }) {
		return
	}
	if !s.approve(edit{id, inOrder, after, s.to.isSubject()}) {
		s.to.unapproved[id] = inOrder
	}
}

func (s *step) freezes(item *trace.Item) bool {
	return item != nil && slices.Contains(s.covers, item.Type)
}

func (s *step) addChange(c change) {
	s.changes = append(s.changes, c)
	if !c.isFrozen || c.before.Item == nil || c.after == nil || c.after.IsCode() {
		return
	}
	edit := report.FrozenEdit{Baseline: c.before.in.Name}
	if !s.to.isSubject() {
		edit.Tagged = s.to.When.UTC()
	}
	s.edited[c.id] = edit
}

// digestOf returns that of an item of the release, which may be nil.
func (s *step) digestOf(item *trace.Item) string { return s.itemDigests.Of(item, s.to.Snapshot) }
