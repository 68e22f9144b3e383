package baseline

import (
	"maps"
	"slices"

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
		if !item.IsLocal() && item.Type != trace.TypeUnknown && len(citers(j.today, item)) > 0 {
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

func citers(graph *snapshot.Snapshot, item *trace.Item) []string {
	var ids []string
	for _, edge := range graph.Below(snapshot.Ref(item)) {
		if edge.Other.Repo == "" && graph.Local(edge.Other.ID) != nil {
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
			s.noteOnce(codes.SourceUndated, "%s: NOT VERIFIED — cannot tell whether what is cited from it has changed: %v", source, err)
			continue
		}
		// Of merged release lines, the one that was tagged last saw the source last.
		parent := slices.MaxFunc(s.to.parents, func(a, b *release) int { return a.When.Compare(b.When) })
		before := s.declaredAt(source, parent)
		switch {
		case before.Unknown != nil && s.to.isSubject():
			s.suspectUndated(source, parent, before.Unknown)
		case before != s.declaredAt(source, s.to):
			s.suspectCitingChanged(cited[source], parent)
		}
	}
}

func (s *step) suspectCitingChanged(items []*trace.Item, parent *release) {
	for _, item := range items {
		ref := snapshot.Ref(item)
		old, now := s.foreignAt(ref, parent), s.foreignAt(ref, s.to)
		if old == nil || now == nil || wording.Same(old, now) {
			continue
		}
		for _, id := range citers(s.to.Snapshot, item) {
			s.suspect(pair{id, ref}, suspicion{citing, parent})
		}
	}
}

// suspectUndated is for a source without a history. Only a review says what this repository last saw of it.
func (s *step) suspectUndated(source Source, parent *release, why error) {
	var unseen []string
	for _, item := range s.citedFromSources()[source] {
		isSeen := func(r report.Review) bool { return wording.Fits(item, r.CauseDigest) }
		for _, id := range citers(s.today, item) {
			p := pair{id, snapshot.Ref(item)}
			switch reviews := s.reviews.byPair[p]; {
			case slices.ContainsFunc(reviews, isSeen):
			case len(reviews) > 0:
				s.suspect(p, suspicion{citing, parent})
			default:
				unseen = append(unseen, s.today.Local(id).ID)
				s.Suspects = append(s.Suspects, s.describe(p, suspicion{citing, parent}))
			}
		}
	}
	slices.SortFunc(unseen, trace.CompareIDs)
	if len(unseen) > 0 {
		s.noteOnce(codes.SourceUndated, "%s: NOT VERIFIED — cannot tell whether it has changed since %s, as %v; "+
			"compare it with %s, and review those", source, parent.Name, why, words.Some(slices.Compact(unseen)))
	}
}
