package risk

import (
	"maps"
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
	// itemsOf holds the positions of the items, by repository, until that is added.
	itemsOf  map[string][]int
	policies []config.Risk
	// byCodeID finds the nodes of each repository's code graph.
	byCodeID map[trace.Ref]nodeID
	interned map[string]string
	suspects suspects
}

// NewLoader starts with the trace graph of all the repositories.
func NewLoader(g *trace.Graph) *Loader {
	l := &Loader{
		s:            &Snapshot{trace: g, items: make([]nodeID, len(g.Items()))},
		repositories: map[string]*repository{}, itemsOf: map[string][]int{},
		byCodeID: map[trace.Ref]nodeID{}, interned: map[string]string{}, suspects: suspects{},
	}
	own := make([]int, 0, len(g.Items()))
	for position, item := range g.Items() {
		if item.Repo == "" {
			own = append(own, position)
		} else {
			l.itemsOf[item.Repo] = append(l.itemsOf[item.Repo], position)
		}
	}
	l.itemsOf[""] = own
	return l
}

// Add takes in one repository. The one that the run starts in comes first.
func (l *Loader) Add(from Repository) {
	r := &repository{
		name: from.Name, prefix: from.Prefix, stale: from.Stale,
		places: make(map[string]*place, len(from.Files)), manifests: map[string]bool{},
	}
	l.repositories[r.name] = r
	l.s.repositories = append(l.s.repositories, r)
	l.policies = append(l.policies, from.Policy)
	for _, link := range from.Links {
		if slices.Contains(link.From, trace.TypeTest) && !slices.Contains(link.From, trace.TypeComponent) {
			r.manualLinks = append(r.manualLinks, link.Name)
		}
	}
	l.makeRoom(from)
	for _, file := range from.Files {
		l.file(r, file)
	}
	if from.Code != nil {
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

// makeRoom saves copying the long lists as they grow.
func (l *Loader) makeRoom(from Repository) {
	nodes, relations := len(from.Files)+len(l.itemsOf[from.Name]), len(l.s.trace.Links())
	if from.Code != nil {
		nodes += len(from.Code.Nodes)
		relations += len(from.Code.Edges)
	}
	l.s.nodes = slices.Grow(l.s.nodes, nodes)
	l.s.relations = slices.Grow(l.s.relations, relations)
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
	var p *place
	for _, position := range l.itemsOf[r.name] {
		item := l.s.trace.Items()[position]
		// The items of one file mostly come in a row.
		if file := strings.TrimPrefix(item.Path, r.prefix); p == nil || p.path != file {
			p = l.place(r, file)
		}
		id := l.nodeFor(item, p)
		l.s.nodes[id].item = item
		l.s.items[position] = id
		p.holdsTests = p.holdsTests || item.Type == trace.TypeTest
	}
	delete(l.itemsOf, r.name)
}

// nodeFor finds or adds the node of an item in a place.
func (l *Loader) nodeFor(item *trace.Item, p *place) nodeID {
	if !item.IsCode() {
		return l.member(node{id: item.ID, label: item.ID, place: p, line: int32(item.Line)})
	}
	if item.ID == p.path {
		return l.file(p.repository, p.path)
	}
	if p.read {
		// The code graph knows tests by pytest's defaults, and the project may collect other functions too.
		for _, kind := range []string{codegraph.TestNode, codegraph.SymbolNode} {
			codeID := p.family() + "::" + kind + ":" + item.ID
			if id, isKnown := l.byCodeID[trace.Ref{Repo: p.repository.name, ID: codeID}]; isKnown {
				l.s.nodes[id].kind = codegraph.TestNode
				return id
			}
		}
	}
	return l.member(node{id: item.ID, kind: codegraph.TestNode, label: item.ID, place: p, line: int32(item.Line)})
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
	byFirstItem := func(a, b string) int { return slices.Compare(l.itemsOf[a], l.itemsOf[b]) }
	for _, name := range slices.SortedFunc(maps.Keys(l.itemsOf), byFirstItem) {
		l.Add(Repository{Name: name})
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
