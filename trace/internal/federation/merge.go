// Package federation joins repositories that were each read on their own into one
// product: one graph, and findings that say where they are. It does no I/O.
package federation

import (
	"cmp"
	"iter"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
)

// Member is one repository in its own terms: its graph has its paths, and its names for its siblings.
type Member struct {
	// Name is "" for the repository that the others are seen from.
	Name string
	// Pin is the ref that it is known to be at, or "".
	Pin string
	// Graph is nil if it could not be read.
	Graph *trace.Graph
	// Siblings gives the member that each name in its configuration stands for.
	Siblings map[string]*Member
	// Locate turns a path from its root into one from the first member's.
	Locate func(path string) string
	// Identify gives a document the same key from whichever root it is named, or "" if its place is unknown.
	Identify func(path string) string

	// joined holds the item of the product that stands for each of Graph's.
	joined map[trace.Ref]*trace.Item
	byKey  map[string]*trace.Item
	// Unresolved holds a finding, in its own terms, for each link that Merge found to be wrong.
	Unresolved []trace.Finding
}

// merger gathers the items of a product.
type merger struct {
	items []*trace.Item
	byRef map[trace.Ref]*trace.Item
	// documents holds the document items by ID, and homes the key of the document that declares each.
	documents map[string][]*trace.Item
	homes     map[*trace.Item]string
}

// Merge returns one graph, of copies of the members' items and links. A member can be merged once.
//
// Implements: DSN-FEDERATION
func Merge(members []*Member) *trace.Graph {
	g := &merger{byRef: map[trace.Ref]*trace.Item{}, documents: map[string][]*trace.Item{}, homes: map[*trace.Item]string{}}
	read := slices.DeleteFunc(slices.Clone(members), func(m *Member) bool { return m.Graph == nil })
	for _, m := range read {
		g.addOwn(m)
	}
	g.addExternals(read)
	var links []*trace.Link
	for _, m := range read {
		for _, link := range m.Graph.Links() {
			if joined := g.join(m, link); joined != nil {
				links = append(links, joined)
			}
		}
	}
	for _, namesakes := range g.documents {
		for _, item := range namesakes {
			item.Shared = len(namesakes) > 1
		}
	}
	return trace.NewGraph(g.items, links)
}

func (m *Member) locateRuns(runs []trace.Run) []trace.Run {
	located := slices.Clone(runs)
	for i := range located {
		located[i].Path = m.Locate(located[i].Path)
	}
	return located
}

// add copies an item that m knows into the product, as one of repo.
func (g *merger) add(m *Member, item *trace.Item, repo string) *trace.Item {
	joined := *item
	joined.Repo = repo
	joined.Path = m.Locate(item.Path)
	joined.Shared = false
	if item.Elsewhere != nil {
		tables := item.Tables()
		tables.Runs = m.locateRuns(tables.Runs)
		tables.Hints = m.locateRuns(tables.Hints)
		joined.Elsewhere = &tables
	}
	g.items = append(g.items, &joined)
	g.byRef[joined.Ref()] = &joined
	m.joined[item.Ref()] = &joined
	if !item.IsCode() {
		g.documents[item.ID] = append(g.documents[item.ID], &joined)
		g.homes[&joined] = m.Identify(item.Path)
	}
	return &joined
}

func (g *merger) addOwn(m *Member) {
	m.joined, m.byKey = map[trace.Ref]*trace.Item{}, map[string]*trace.Item{}
	for _, item := range m.Graph.Items() {
		if item.IsLocal() {
			joined := g.add(m, item, m.Name)
			joined.Pin, m.byKey[item.StableID()] = m.Pin, joined
		}
	}
}

// join returns a link between items of the product, or nil if an end is none.
func (g *merger) join(m *Member, link *trace.Link) *trace.Link {
	joined := *link
	from, to := g.end(m, &joined, link.Downstream()), g.end(m, &joined, link.Upstream())
	if from == nil || to == nil {
		return nil
	}
	joined.From = from.ID
	joined.FromRepo = from.Repo
	joined.To = to.ID
	joined.ToRepo = to.Repo
	joined.Path = m.Locate(link.Path)
	return &joined
}

// end finds an end of a link. An export was resolved against its siblings as they were then, so theirs are looked up again.
func (g *merger) end(m *Member, link *trace.Link, ref trace.Ref) *trace.Item {
	if item := m.joined[ref]; item != nil {
		return item
	}
	cited, owner := m.Graph.Item(ref), m.Siblings[ref.Repo]
	if owner == nil || owner.Graph == nil {
		repo := ref.Repo
		if owner != nil {
			repo = owner.Name
		}
		m.joined[ref] = g.byRef[trace.Ref{Repo: repo, ID: ref.ID}]
		if m.joined[ref] == nil {
			g.add(m, &trace.Item{ID: ref.ID, Repo: ref.Repo, Type: trace.TypeUnknown, Label: "unverified item"}, repo)
		}
		return m.joined[ref]
	}
	item := owner.byKey[ident.Stable(cited.ID)]
	switch {
	case item == nil:
		m.Unresolved = append(m.Unresolved, finding.In(codes.UnknownID, link.Place(), ref.ID,
			finding.KeyNotInSibling.Say("%s is cited, but %s does not declare it", ref.ID, cmp.Or(owner.Name, ref.Repo)), "correct the ID, or declare the item"))
	case item.ID != ref.ID && item.Key != ref.ID:
		link.Outdated = true
		m.Unresolved = append(m.Unresolved, finding.In(codes.OutdatedLink, link.Place(), ref.ID,
			finding.KeyOutdated.Say("%s is cited, but is now %s", ref.ID, item.ID), "check this against the new revision, then cite "+item.ID))
	default:
		m.joined[ref] = item
	}
	return item
}

// View is a product's links, found by a member's own names for their ends.
type View struct {
	Member  *Member
	Product *trace.Graph
}

// LinksFrom is [trace.Graph.LinksFrom].
func (v View) LinksFrom(ref trace.Ref) iter.Seq2[*trace.Link, *trace.Item] {
	return v.Product.LinksFrom(v.Member.RefOf(ref))
}

// LinksTo is [trace.Graph.LinksTo].
func (v View) LinksTo(ref trace.Ref) iter.Seq2[*trace.Link, *trace.Item] {
	return v.Product.LinksTo(v.Member.RefOf(ref))
}

// RefOf returns the product's identity for one of the member's. A member that was never merged is the whole product.
func (m *Member) RefOf(ref trace.Ref) trace.Ref {
	if m.joined == nil {
		return ref
	}
	if item := m.joined[ref]; item != nil {
		return item.Ref()
	}
	if sibling := m.Siblings[ref.Repo]; sibling != nil {
		return trace.Ref{Repo: sibling.Name, ID: ref.ID}
	}
	return trace.Ref{Repo: m.Name, ID: ref.ID}
}
