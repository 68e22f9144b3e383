package baseline

import (
	"cmp"
	"maps"
	"slices"
	"sort"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/snapshot"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// This file makes suspects of what cites a changed item of an external or a sibling.

// Source names an external or a sibling.
type Source struct {
	Name      string
	IsSibling bool
}

func (s Source) String() string {
	if s.IsSibling {
		return "sibling " + s.Name
	}
	return "external " + s.Name
}

// Moment is a baseline of this repository.
type Moment struct {
	tree.Tag
	Config *config.Config
}

// Declared is what a source declared at some time.
type Declared struct {
	// Items goes by stable ID.
	Items map[string]*trace.Item
	// Unknown says why that cannot be told.
	Unknown error
}

// Sources reads externals and siblings in their own histories.
type Sources interface {
	// At gives the same value for two moments at which a source was the same.
	At(source Source, moment Moment) *Declared
	// Uncomparable says why the wording of a source's items is not known today, or is nil.
	Uncomparable(source Source) error
}

// citedFromSources returns today's items of externals and siblings that something here cites.
func (j *judge) citedFromSources() map[Source][]*trace.Item {
	if j.foreign != nil {
		return j.foreign
	}
	j.foreign = map[Source][]*trace.Item{}
	for _, item := range j.Graph.Items() {
		if !item.IsLocal() && item.Type != trace.TypeUnknown &&
			len(j.citers(&release{Snapshot: j.today}, snapshot.Ref(item))) > 0 {
			j.foreign[sourceOf(item)] = append(j.foreign[sourceOf(item)], item)
		}
	}
	return j.foreign
}

func sourceOf(item *trace.Item) Source {
	if item.Repo != "" {
		return Source{item.Repo, true}
	}
	return Source{Name: item.Type}
}

// citers returns the items of a release that cite one of a source, which goes by today's name.
func (j *judge) citers(r *release, ref trace.Ref) []string {
	if ref.Repo != "" {
		ref.Repo = cmp.Or(r.Config.SiblingAs(ref.Repo, j.Config).Name, ref.Repo)
	}
	var ids []string
	for _, edge := range r.Below(ref) {
		if edge.Other.Repo == "" && r.Local(edge.Other.ID) != nil {
			ids = append(ids, edge.Other.ID)
		}
	}
	return ids
}

// declaredAt is nil for the subject, whose graph has today's items.
func (j *judge) declaredAt(source Source, r *release) *Declared {
	if r.isSubject() {
		return nil
	}
	return j.sources.At(source, Moment{r.Tag, r.stored})
}

// foreignAt returns an item of a source as it was at a release, or nil.
func (j *judge) foreignAt(ref trace.Ref, r *release) *trace.Item {
	item := j.today.Item(ref)
	if item == nil || item.IsLocal() || item.Type == trace.TypeUnknown || j.sources.Uncomparable(sourceOf(item)) != nil {
		return nil
	}
	if declared := j.declaredAt(sourceOf(item), r); declared != nil {
		return declared.Items[ref.ID]
	}
	return item
}

func (s *step) suspectCiting() {
	if s.FilesOnly {
		return
	}
	cited := s.citedFromSources()
	byName := func(a, b Source) int { return trace.CompareIDs(a.String(), b.String()) }
	for _, source := range slices.SortedFunc(maps.Keys(cited), byName) {
		if err := s.sources.Uncomparable(source); err != nil {
			s.noteOnce(
				codes.SourceUndated,
				"%s: NOT VERIFIED — cannot tell whether what is cited from it has changed: %v",
				source,
				err,
			)
			continue
		}
		// Of merged release lines, the one that was tagged last saw the source last.
		parent := slices.MaxFunc(s.to.parents, func(a, b *release) int { return a.When.Compare(b.When) })
		before := s.declaredAt(source, parent)
		if before.Unknown == nil && before != s.declaredAt(source, s.to) {
			s.suspectCitingChanged(source, parent)
		}
		if s.to.isSubject() {
			s.suspectByReviews(source, parent, before.Unknown)
		}
	}
}

func (s *step) suspectCitingChanged(source Source, parent *release) {
	for _, item := range s.citedFromSources()[source] {
		ref := snapshot.Ref(item)
		old, now := s.foreignAt(ref, parent), s.foreignAt(ref, s.to)
		if old == nil && now != nil {
			old = s.firstSeen(source, ref.ID, parent)
		}
		if old == nil || now == nil || wording.Same(old, now) {
			continue
		}
		for _, id := range s.citers(s.to, ref) {
			s.suspect(pair{id, ref}, suspicion{citing, parent})
		}
	}
}

// firstSeen returns an item that a source gained after a release, as it read at the first commit here after that.
func (s *step) firstSeen(source Source, id string, since *release) *trace.Item {
	commits := s.history.commits.between(since.Commit, s.commitOf(s.to))
	slices.Reverse(commits)
	itemAt := func(i int) *trace.Item {
		at := tree.Tag{Name: commits[i].hash.String(), Commit: commits[i].hash, When: commits[i].Committed}
		return s.sources.At(source, Moment{at, s.to.Config}).Items[id]
	}
	if first := sort.Search(len(commits), func(i int) bool { return itemAt(i) != nil }); first < len(commits) {
		return itemAt(first)
	}
	return nil
}

// suspectByReviews goes by the wording that a review saw. For a source whose past is unknown, nothing else tells.
func (s *step) suspectByReviews(source Source, parent *release, unknown error) {
	var unseen []string
	for _, item := range s.citedFromSources()[source] {
		isSeen := func(r report.Review) bool { return wording.Fits(item, r.CauseDigest) }
		for _, id := range s.citers(s.to, snapshot.Ref(item)) {
			p := pair{id, snapshot.Ref(item)}
			switch reviews := s.reviews.of(p); {
			case slices.ContainsFunc(reviews, isSeen):
			case len(reviews) > 0:
				s.suspect(p, suspicion{citing, parent})
			case unknown != nil:
				unseen = append(unseen, s.today.Local(id).ID)
				s.Suspects = append(s.Suspects, s.describe(p, suspicion{citing, parent}))
			}
		}
	}
	slices.SortFunc(unseen, trace.CompareIDs)
	if len(unseen) > 0 {
		s.noteOnce(codes.SourceUndated, "%s: NOT VERIFIED — cannot tell whether it has changed since %s, as %v; "+
			"compare it with %s, and review those", source, parent.Name, unknown, words.Some(slices.Compact(unseen)))
	}
}
