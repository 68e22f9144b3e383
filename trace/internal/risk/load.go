package risk

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/owners"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/report"
)

// Repository is what one repository brings besides its items and links. All but its name may be missing.
type Repository struct {
	// Name is "" for the one that the run starts in.
	Name string
	// Prefix turns a path from its root into one from that of the run, as in "../client/".
	Prefix string
	Code   *report.Code
	Policy config.Risk
	Links  []config.Link
	Layout *owners.Layout
	// Files holds every path that is scanned, and ReadText reads one.
	Files    []string
	ReadText func(path string) (string, error)
	Unread   []read.Unread
	Findings []trace.Finding
	// Doubts says why the repository as a whole cannot be relied on. With Stale, nothing in it is surely reached.
	Doubts []report.Doubt
	Stale  bool
}

// Loader builds a Snapshot. It keeps nothing of a code graph that is added, so only one need be in memory at a time.
type Loader struct {
	s            *Snapshot
	repositories map[string]*repository
	itemsOf      map[string][]*trace.Item
	policies     []config.Risk
	// byCodeID finds the nodes of each repository's code graph.
	byCodeID map[trace.Ref]nodeID
	interned map[string]string
	suspects suspects
}

// NewLoader starts with the trace graph of all the repositories.
func NewLoader(g *trace.Graph) *Loader {
	l := &Loader{
		s:            &Snapshot{trace: g, items: make(map[trace.Ref]nodeID, len(g.Items()))},
		repositories: map[string]*repository{}, itemsOf: map[string][]*trace.Item{},
		byCodeID: map[trace.Ref]nodeID{}, interned: map[string]string{}, suspects: suspects{},
	}
	for _, item := range g.Items() {
		l.itemsOf[item.Repo] = append(l.itemsOf[item.Repo], item)
	}
	return l
}

// Add takes in one repository. The one that the run starts in comes first.
func (l *Loader) Add(from Repository) {
	r := &repository{
		name: from.Name, prefix: from.Prefix, stale: from.Stale,
		places: map[string]*place{}, manifests: map[string]bool{},
	}
	l.repositories[r.name] = r
	l.s.repositories = append(l.s.repositories, r)
	l.policies = append(l.policies, from.Policy)
	for _, link := range from.Links {
		if slices.Contains(link.From, trace.TypeTest) && !slices.Contains(link.From, trace.TypeComponent) {
			r.manualLinks = append(r.manualLinks, link.Name)
		}
	}
	for _, file := range from.Files {
		l.file(r, file)
	}
	if from.Code != nil {
		l.s.nodes = slices.Grow(l.s.nodes, len(from.Code.Nodes))
		l.s.relations = slices.Grow(l.s.relations, len(from.Code.Edges))
		l.addNodes(r, from.Code)
		for _, gap := range from.Code.Gaps {
			if gap.Kind == report.GapNoFragment {
				r.staleAdapters = append(r.staleAdapters, gap.Name)
			}
		}
		for _, edge := range from.Code.Edges {
			l.addEdge(r.name, r.name, edge)
		}
	}
	l.addItems(r)
	l.addFolders(r, from.Files)
	l.addGaps(r, from)
	for _, p := range r.places {
		if from.Layout != nil && filepath.IsLocal(p.path) {
			primary, secondary, code := from.Layout.OwnersOf(p.path)
			p.module = from.Layout.ModuleOf(p.path)
			p.owners = owners.Union(nil, primary, code, secondary)
		}
	}
}

func (l *Loader) place(r *repository, file string) *place {
	p := r.places[file]
	if p == nil {
		p = &place{repository: r, path: file, file: none, language: lang.Of(file), index: l.s.places}
		if file != "" {
			p.shown = r.prefix + file
		}
		r.places[file] = p
		l.s.places++
	}
	return p
}

func (l *Loader) file(r *repository, file string) nodeID {
	p := l.place(r, file)
	if p.file == none {
		p.file = nodeID(len(l.s.nodes))
		l.s.nodes = append(l.s.nodes, node{id: p.path, kind: codegraph.FileNode, label: p.path, place: p})
	}
	return p.file
}

func (l *Loader) member(n node) nodeID {
	id := nodeID(len(l.s.nodes))
	l.s.nodes = append(l.s.nodes, n)
	n.place.members = append(n.place.members, id)
	return id
}

func (l *Loader) intern(text string) string {
	if _, known := l.interned[text]; !known {
		l.interned[text] = text
	}
	return l.interned[text]
}

func (l *Loader) addNodes(r *repository, code *report.Code) {
	for _, n := range code.Nodes {
		file, line := locationOf(n.Location)
		// A language's operation only repeats its route.
		if n.Kind == codegraph.APINode && lang.FamilyOf(n.AdapterID).HasAdapter() {
			continue
		}
		p, ref := l.place(r, file), trace.Ref{Repo: r.name, ID: n.ID}
		// A manifest holds every file below it, read or not.
		p.read = p.read || n.AdapterID != codegraph.PackagesAdapter || n.Kind == codegraph.PackageNode
		isOfImport := n.AdapterID == codegraph.PackagesAdapter || lang.FamilyOf(n.AdapterID).HasAdapter()
		p.isCovered = p.isCovered || !isOfImport
		if n.Kind == codegraph.FileNode && file != "" {
			l.byCodeID[ref] = l.file(r, file)
			continue
		}
		l.byCodeID[ref] = l.member(node{
			id: nameOf(n), kind: l.intern(n.Kind), label: n.Label, adapter: l.intern(n.AdapterID), place: p, line: line,
		})
		p.holdsTests = p.holdsTests || n.Kind == codegraph.TestNode
		if n.AdapterID == codegraph.PackagesAdapter && file != "" {
			r.manifests[file] = true
		}
	}
}

func locationOf(at *report.Location) (file string, line int32) {
	if at != nil && at.Line != nil {
		line = int32(*at.Line)
	}
	if at != nil {
		file = at.File
	}
	return file, line
}

// addItems makes one node of a component and its file, and of a test and its symbol.
func (l *Loader) addItems(r *repository) {
	for _, item := range l.itemsOf[r.name] {
		p := l.place(r, strings.TrimPrefix(item.Path, r.prefix))
		codeID := p.family() + "::" + codegraph.TestNode + ":" + item.ID
		id, known := l.byCodeID[trace.Ref{Repo: r.name, ID: codeID}]
		symbolID := p.family() + "::" + codegraph.SymbolNode + ":" + item.ID
		function, isFunction := l.byCodeID[trace.Ref{Repo: r.name, ID: symbolID}]
		switch {
		case item.IsCode() && item.ID == p.path:
			id = l.file(r, p.path)
		case item.IsCode() && !known && isFunction:
			// The code graph knows tests by pytest's defaults, and the project may collect more.
			id = function
			l.s.nodes[id].kind = codegraph.TestNode
		case item.IsCode() && !known:
			id = l.member(node{id: item.ID, kind: codegraph.TestNode, label: item.ID, place: p, line: int32(item.Line)})
		case !item.IsCode():
			id = l.member(node{id: item.ID, label: item.ID, place: p, line: int32(item.Line)})
		}
		l.s.nodes[id].item = item
		l.s.items[item.Ref()] = id
		p.holdsTests = p.holdsTests || item.Type == trace.TypeTest
	}
	delete(l.itemsOf, r.name)
}

// Finish joins the repositories, and returns the snapshot. The loader cannot be used again.
func (l *Loader) Finish(crossings []codegraph.Crossing) *Snapshot {
	for _, c := range crossings {
		l.addEdge(c.From.Repo, c.To.Repo, &report.Edge{
			From: c.From.ID, To: c.To.ID, Kind: codegraph.Imports, Confidence: c.Confidence, Evidence: c.Evidence,
			Location: c.Location,
		})
	}
	// A sibling that is not followed has items, and nothing else.
	for _, item := range l.s.trace.Items() {
		if l.repositories[item.Repo] == nil {
			l.Add(Repository{Name: item.Repo})
		}
	}
	l.addLinks()
	l.addDefinitions()
	l.addReceivers()
	l.addHeaders()
	l.addPackageFiles()
	l.addHiddenRelations()
	l.declare()
	l.s.index()
	return l.s
}
