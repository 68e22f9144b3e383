package change

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// tracer collects the items that a diff touches, in both graphs.
type tracer struct {
	*Diff
	// current holds the later side's items.
	current map[trace.Ref]*trace.Item
	touched map[trace.Ref]*touch
	// marked holds what the markers of changed code cite, whether or not it changed too.
	marked []*touch
}

// touch is an item with all the reasons for its closest relation.
type touch struct {
	report.TouchedItem
	reasons []string
}

// stableRef names an item on both sides of a diff, whatever its revision.
func stableRef(item *trace.Item) trace.Ref { return trace.Ref{Repo: item.Repo, ID: item.StableID()} }

func newTracer(d *Diff) *tracer {
	t := &tracer{Diff: d, current: map[trace.Ref]*trace.Item{}, touched: map[trace.Ref]*touch{}}
	for _, item := range d.After.Trace.Items() {
		t.current[stableRef(item)] = item
	}
	return t
}

// TraceImpact follows the changed items down, and the changed code up and down again. It leaves the candidate empty.
func (d *Diff) TraceImpact() report.TraceImpact {
	t := newTracer(d)
	moved := t.addChangedDocuments()
	changed := t.inRelation(report.Changed)
	r := report.TraceImpact{Items: []report.TouchedItem{}, Tests: []report.TouchedItem{}, Untraced: t.addChangedCode()}
	r.RemovedTests = t.removedTests()
	uncovered := t.addUncovered(changed)
	t.addReassessed(changed)
	for _, v := range d.views() {
		r.Traced = r.Traced || len(v.Trace.Links()) > 0 || len(baseline.Documents(v.Trace)) > 0
		t.addAncestors(v, slices.Concat(t.marked, uncovered))
	}
	for _, v := range d.views() {
		t.addDownstream(v, changed, func(*trace.Item) bool { return true })
		t.addDownstream(v, t.marked, func(item *trace.Item) bool { return item.Type == trace.TypeTest })
	}
	t.addTestsOf(t.inRelation(report.Upstream))
	for _, c := range moved {
		t.add(c.After, report.Changed, "moved").Change = &c
	}
	for _, relation := range relations() {
		for _, found := range t.inRelation(relation) {
			found.Because = words.Some(found.reasons)
			found.IsManualTest = !OnlyMoved(found.TouchedItem) && t.After.isManualTest(found.Item)
			if found.Type == trace.TypeTest {
				r.Tests = append(r.Tests, found.TouchedItem)
			} else {
				r.Items = append(r.Items, found.TouchedItem)
			}
		}
	}
	slices.SortFunc(r.Tests, func(a, b report.TouchedItem) int { return trace.CompareIDs(a.ID, b.ID) })
	return r
}

func relations() []report.Relation {
	return []report.Relation{report.Changed, report.Upstream, report.Downstream}
}

// isEdit is false for an item that only moved to another file.
func isEdit(c *report.ItemChange) bool { return !slices.Equal(c.Ways(), []string{"moved"}) }

// OnlyMoved reports whether an item is listed for no other reason than that it is in another file.
func OnlyMoved(item report.TouchedItem) bool {
	return item.Relation == report.Changed && item.Change != nil && !isEdit(item.Change)
}

// today returns an item as the later side has it, or nil if it is gone.
func (t *tracer) today(item *trace.Item) *trace.Item {
	ref := stableRef(item)
	if f := t.byOld[item.Path]; f != nil && item.IsCode() && t.current[ref] == nil {
		ref.ID = f.now + item.ID[len(item.Path):]
	}
	return t.current[ref]
}

// add records an item. Relations are added closest first, so the first one stays. Code that is gone is not recorded.
func (t *tracer) add(item *trace.Item, relation report.Relation, reason string) *touch {
	now := t.today(item)
	if now == nil && item.IsCode() {
		return nil
	}
	item = cmp.Or(now, item)
	found := t.touched[stableRef(item)]
	if found == nil {
		found = &touch{TouchedItem: report.TouchedItem{Item: item, Relation: relation}}
		t.touched[stableRef(item)] = found
	}
	if found.Relation == relation && !slices.Contains(found.reasons, reason) {
		found.reasons = append(found.reasons, reason)
	}
	return found
}

func (t *tracer) inRelation(relation report.Relation) []*touch {
	found := slices.DeleteFunc(slices.Collect(maps.Values(t.touched)), func(c *touch) bool { return c.Relation != relation })
	slices.SortFunc(found, func(a, b *touch) int { return cmp.Or(trace.CompareIDs(a.ID, b.ID), strings.Compare(a.Repo, b.Repo)) })
	return found
}

// addChangedDocuments adds the edited items. It returns those that only moved, which affect nothing.
func (t *tracer) addChangedDocuments() (moved []report.ItemChange) {
	for _, c := range baseline.Compare(t.Before.Trace, t.After.Trace) {
		if !t.accountsFor(c) {
			continue
		}
		if !isEdit(&c) {
			moved = append(moved, c)
			continue
		}
		found := t.add(c.Item(), report.Changed, strings.Join(c.Ways(), ", "))
		found.Change = &c
		found.Redline = c.Redline()
	}
	t.addChangedExternals()
	for _, item := range t.After.Trace.Items() {
		if f := t.byNew[item.Path]; f != nil && f.Status == report.StatusAssumed && item.IsLocal() && !item.IsCode() {
			t.add(item, report.Changed, "taken as changed")
		}
	}
	return moved
}

// addChangedExternals adds the reworded items of the externals whose source is among the changed files.
func (t *tracer) addChangedExternals() {
	for _, old := range t.Before.Trace.Items() {
		now := t.current[stableRef(old)]
		if !old.External || now == nil || !now.External || t.byNew[now.Path] == nil || wording.Same(old, now) {
			continue
		}
		c := report.ItemChange{
			Before: old, After: now, Reworded: true, Linked: []*trace.Link{}, Unlinked: []*trace.Link{}, Requests: []string{},
		}
		found := t.add(now, report.Changed, strings.Join(c.Ways(), ", "))
		found.Change = &c
		found.Redline = c.Redline()
	}
}

// accountsFor is false for an item outside the named files, and for one that only a sparse checkout hides.
func (d *Diff) accountsFor(c report.ItemChange) bool {
	if (c.Before != nil && d.byOld[c.Before.Path] != nil) || (c.After != nil && d.byNew[c.After.Path] != nil) {
		return true
	}
	_, present := d.After.Files.Find(c.Item().Path)
	return present && !d.Partial
}

// addChangedCode adds the changed tests and what the markers of changed code cite. It returns the untraced files.
func (t *tracer) addChangedCode() []string {
	untraced := []string{}
	oldItems, newItems := t.changedCodeItems()
	for _, f := range t.Files {
		old := markersOf(t.Before.Trace, oldItems[f.old], t.Before.unit(f.old))
		now := markersOf(t.After.Trace, newItems[f.now], t.After.unit(f.now))
		t.addTestsIn(f, newItems[f.now])
		t.addMarked(f, old, now)
		if len(now) == 0 && (f.now != "" || len(old) == 0) && t.isSource(f) {
			untraced = append(untraced, f.Path)
		}
	}
	return untraced
}

func (t *tracer) addMarked(f *File, old, now markers) {
	lead := func(ms markers, from string) {
		for _, m := range ms {
			if m.Assumption {
				continue
			}
			if found := t.add(m.to, report.Upstream, from); found != nil {
				t.marked = append(t.marked, found)
			}
		}
	}
	if f.whole || t.leavesItsGlobs(f) {
		lead(slices.Concat(now, old), fmt.Sprintf("%s (%s)", f.Path, verb(f.Status)))
		return
	}
	for _, symbol := range f.Symbols {
		from := fmt.Sprintf("%s::%s (%s)", f.Path, symbol.Name, verb(symbol.Status))
		was, is := symbolIn(t.Before.unit(f.old), symbol.Name), symbolIn(t.After.unit(f.now), symbol.Name)
		lead(now.ofEdited(is, was), from)
		lead(old.ofEdited(was, is), from)
	}
	if f.TopLevel {
		lead(slices.Concat(now.ofFile(), old.ofFile()), f.Path+" (top-level code changed)")
	}
	// A marker may be a comment, and then no symbol changes with it.
	unexplained := func(m mark) bool { return t.touched[stableRef(m.to)] == nil }
	lead(now.without(old).where(unexplained), f.Path+" (marker added)")
	lead(old.without(now).where(unexplained), f.Path+" (marker removed)")
}

// leavesItsGlobs holds for a file that was moved out of the code, or between components and tests.
func (d *Diff) leavesItsGlobs(f *File) bool {
	code := d.After.Config.Code
	return f.Status == report.StatusRenamed &&
		(code.Components.Match(f.old) != code.Components.Match(f.now) || code.Tests.Match(f.old) != code.Tests.Match(f.now))
}

// removedTests returns the linked tests that the base has, and the later side does not.
func (t *tracer) removedTests() []string {
	removed := []string{}
	for _, item := range t.Before.Trace.Items() {
		if item.Type != trace.TypeTest || !item.IsLocal() || t.byOld[item.Path] == nil || t.today(item) != nil {
			continue
		}
		for range t.Before.Trace.LinksFrom(item.Ref()) {
			removed = append(removed, item.ID)
			break
		}
	}
	return removed
}

// addTestsIn adds a file's changed tests, and all of them if code that they may share changed.
func (t *tracer) addTestsIn(f *File, items []*trace.Item) {
	shared := f.TopLevel || slices.ContainsFunc(f.Symbols, func(s report.ChangedSymbol) bool {
		symbol := cmp.Or(symbolIn(t.After.unit(f.now), s.Name), symbolIn(t.Before.unit(f.old), s.Name))
		return symbol.Kind != syntax.TestCase
	})
	for _, item := range items {
		i := slices.IndexFunc(f.Symbols, func(s report.ChangedSymbol) bool { return s.Name == testName(item) })
		switch {
		case item.Type != trace.TypeTest:
		case i >= 0:
			t.add(item, report.Changed, verb(f.Symbols[i].Status))
		case f.whole || shared || (testName(item) == "" && !f.SameCode):
			t.add(item, report.Changed, "other code in its file changed")
		}
	}
}

// refsIn returns the identities that some items have on one side.
func refsIn(v view, items []*touch) []trace.Ref {
	wanted := map[trace.Ref]bool{}
	for _, item := range items {
		wanted[stableRef(item.Item)] = true
	}
	var refs []trace.Ref
	for _, item := range v.Trace.Items() {
		if wanted[stableRef(item)] {
			refs = append(refs, item.Ref())
		}
	}
	return refs
}

// addUncovered adds, and returns, what some changed items covered at the base and no longer do.
// That is so when a link is removed or weakened, and when the item is removed or withdrawn.
func (t *tracer) addUncovered(changed []*touch) (uncovered []*touch) {
	before := view{Side: t.Before, isBase: true}
	for _, ref := range refsIn(before, changed) {
		old := t.Before.Trace.Item(ref)
		for link, to := range t.Before.Trace.LinksFrom(ref) {
			if !link.Covers(old, to) || t.stillCovers(old, to) {
				continue
			}
			if found := t.add(to, report.Upstream, old.Name()+" (no longer covers it)"); found != nil {
				uncovered = append(uncovered, found)
			}
		}
	}
	return uncovered
}

func (t *tracer) stillCovers(old, above *trace.Item) bool {
	now := t.today(old)
	if now == nil {
		return false
	}
	for link, to := range t.After.Trace.LinksFrom(now.Ref()) {
		if stableRef(to) == stableRef(above) && link.Covers(now, to) {
			return true
		}
	}
	return false
}

// addReassessed adds the upstream end of each link that makes a suspect of it, as one to a risk control does.
func (t *tracer) addReassessed(changed []*touch) {
	for _, ref := range refsIn(view{Side: t.After}, changed) {
		for link, to := range t.After.Trace.LinksFrom(ref) {
			if link.Reassess {
				t.add(to, report.Upstream, t.After.Trace.Item(ref).Name()+" (to be assessed again)")
			}
		}
	}
}

func (t *tracer) addAncestors(v view, of []*touch) {
	starts := refsIn(v, of)
	for _, ancestor := range v.Trace.Upstream(starts...) {
		starts = append(starts, ancestor.Ref())
	}
	for _, ref := range starts {
		for link, to := range v.Trace.LinksFrom(ref) {
			if !link.Assumption {
				t.add(to, report.Upstream, v.Trace.Item(ref).Name())
			}
		}
	}
}

func (t *tracer) addDownstream(v view, starts []*touch, wanted func(*trace.Item) bool) {
	for _, reached := range v.Trace.Downstream(refsIn(v, starts)...) {
		if wanted(reached.Item) {
			t.add(reached.Item, report.Downstream, t.describe(reached.Via, v))
		}
	}
}

// describe words a link from its downstream end: "Verifies REQ-1".
func (t *tracer) describe(link *trace.Link, v view) string {
	to := v.Trace.Item(link.Upstream())
	return link.Kind + " " + cmp.Or(t.today(to), to).Name()
}

// addTestsOf adds the tests that link straight to the upstream items. Those further
// below an ancestor belong to its other design elements, which the diff does not touch.
func (t *tracer) addTestsOf(upstream []*touch) {
	after := view{Side: t.After}
	for _, ref := range refsIn(after, upstream) {
		for link, item := range after.Trace.LinksTo(ref) {
			if after.isTest(link, item) {
				t.add(item, report.Downstream, t.describe(link, after))
			}
		}
	}
}

func (s Side) isManualTest(item *trace.Item) bool {
	for link := range s.Trace.LinksFrom(item.Ref()) {
		if s.isTest(link, item) {
			return !item.IsCode() && !item.Withdrawn
		}
	}
	return false
}

// isTest holds for the downstream end of a link if that is automated, or a document item that links as only tests do.
func (s Side) isTest(link *trace.Link, item *trace.Item) bool {
	kind := s.Config.Link(link.Kind)
	isOfTests := kind != nil && slices.Contains(kind.From, trace.TypeTest) && !slices.Contains(kind.From, trace.TypeComponent)
	return item.Type == trace.TypeTest || isOfTests
}
