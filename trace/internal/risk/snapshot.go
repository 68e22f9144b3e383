// Package risk walks the trace graph and the code graphs as one, and scores what a target reaches.
package risk

import (
	"cmp"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/report"
)

// Snapshot is both graphs of every repository, in a compact form. It is immutable.
//
// Implements: DSN-RISK
type Snapshot struct {
	trace     *trace.Graph
	nodes     []node
	relations []relation
	// dependants and dependencies hold each node's arcs, for incoming and outgoing walks.
	dependants, dependencies adjacency
	// fileOf holds, for a file or a symbol, the node of the file, and for any other none.
	// It is small enough to stay in a core's cache.
	fileOf []nodeID
	// items holds the node of each item, by its position in the trace.
	items        []nodeID
	repositories []*repository
	declarations []declaration
	// unmatched holds the entries of the configuration's risk block that match no node.
	unmatched []string
	// opaqueGaps holds the gaps of which nothing is known, so that they may bear on any walk.
	opaqueGaps []*gap
	// highestDegree is that of the best connected node.
	highestDegree int
	places        int32
	// notices and namelessImports hold for every query.
	// The latter are the places of the imports that could name anything.
	notices         []trace.Notice
	namelessImports []string
}

// nodeOf takes an item of the trace.
func (s *Snapshot) nodeOf(item trace.Ref) nodeID {
	position, _ := s.trace.Position(item)
	return s.items[position]
}

// nodeID is a position in Snapshot.nodes, and relationID one in Snapshot.relations.
type (
	nodeID     int32
	relationID int32
)

const none = -1

// node is an item, a node of a code graph, or both: a component is its file.
type node struct {
	// id is unique within a repository, and kind is the code graph's, or "" for a document item.
	id, kind, label string
	adapter         string
	item            *trace.Item
	place           *place
	line            int32
	degree          int32
	// served is set for a route or the like that code in its own file supplies.
	served bool
}

// isSymbol reports whether a walk that goes by files takes the node's file in its stead.
func (n *node) isSymbol() bool {
	return (n.kind == codegraph.SymbolNode || n.kind == codegraph.TestNode) && n.place.file != none
}

func (n *node) isFile() bool { return n.kind == codegraph.FileNode && n.place.file != none }

// unverified reports whether what is known of the node comes from something unread or out of date.
func (n *node) unverified() bool {
	return n.place.repository.stale || (n.item != nil && n.item.Type == trace.TypeUnknown)
}

// name is the node's ID among all repositories.
func (n *node) name() string {
	switch {
	case n.item != nil && !n.item.IsCode():
		return n.item.Name()
	case n.place.repository.name == "":
		return n.id
	}
	return n.place.repository.name + ":" + n.id
}

func (n *node) describe() report.RiskNode {
	described := report.RiskNode{
		ID: n.name(), Repo: n.place.repository.name, Type: n.kind, Label: n.kind, Path: n.place.shown,
		Line: int(n.line),
	}
	switch {
	case n.item != nil:
		described.Type = n.item.Type
		described.Label = n.item.Label
		described.Title = n.item.Title
	case !n.isSymbol() && n.label != n.id:
		described.Title = n.label
	}
	return described
}

// place is what the nodes of one path share. Those without a path share one for each repository.
type place struct {
	repository *repository
	// path is from the repository's root, and shown from that of the run.
	path, shown string
	// file is the node of the file itself, and members holds the others.
	file     nodeID
	members  []nodeID
	language *lang.Language
	module   string
	owners   []string
	gaps     []*gap
	// read is set when some adapter gave a node for the file.
	read, holdsTests bool
	// isCovered is set when a fragment or a contract tells what the file holds. That it is imported tells nothing.
	isCovered bool
	// index tells places apart in a walk's tables.
	index int32
}

// family is "" for a file that imports nothing.
func (p *place) family() string { return p.language.Family.ID }

// isOfTests is false where tests stand among code, since a file with tests is most often one with code, too.
func (p *place) isOfTests() bool { return p.holdsTests && p.language.Tests.Inline == nil }

// repository is what the places of one repository share.
type repository struct {
	name, prefix string
	stale        bool
	places       map[string]*place
	// manualLinks holds the kinds of link that make a document item a test.
	manualLinks []string
	// staleAdapters holds those whose fragments are out of date.
	staleAdapters []string
	// manifests holds the files that declare a package.
	manifests map[string]bool
}

func (r *repository) title() string { return cmp.Or(r.name, "this repository") }

// strength orders the evidence for a relation, strongest first.
type strength uint8

const (
	// sure is a written link or a direct edge.
	sure strength = iota
	inferred
	heuristic
	// doubtful leads through something unread, stale or cut off.
	doubtful
	strengths
)

func strengthOf(c report.Confidence) strength {
	switch c {
	case report.Direct:
		return sure
	case report.Inferred:
		return inferred
	default:
		return heuristic
	}
}

// relation is a link, an edge, or a gap that may hide either.
type relation struct {
	from, to       nodeID
	kind, evidence string
	// path and line say where it is written.
	path     string
	line     int32
	gap      *gap
	strength strength
	written  bool
	// supplies is set when from feeds to, as a handler does its route, so that a change to either bears on the other.
	supplies bool
	// oneWay is set when only a walk to dependants follows it.
	oneWay bool
	// ofTarget is set when it is followed only from the target, since it would join nearly everything to everything.
	ofTarget bool
	// passesOn is set when a file only re-exports a symbol.
	// Those who use it through the file have relations of their own.
	passesOn bool
	// coarse is set when nothing is known of which symbols in a file take part, so that all are taken to.
	coarse bool
}

func (r *relation) confidence() string {
	if r.written {
		return "written"
	}
	names := [strengths]report.Confidence{report.Direct, report.Inferred, report.Heuristic, "unknown"}
	return string(names[r.strength])
}

// arc is a relation as seen from one end. It repeats what a walk needs, which so reads memory in order.
type arc struct {
	other    nodeID
	relation relationID
	// otherFile is the file of the other end if that is a symbol, and else the other end.
	otherFile nodeID
	strength  strength
	// backward is set when the arc goes against its relation, and last when a walk by symbols ends with it.
	backward, supplies, coarse, throughGap, toUnverified, last, ofTarget bool
}

// adjacency holds the arcs of all nodes in one list, those of node n from starts[n] to starts[n+1].
type adjacency struct {
	starts []int32
	arcs   []arc
}

func (a adjacency) of(n nodeID) []arc { return a.arcs[a.starts[n]:a.starts[n+1]] }

// newAdjacency calls each twice, and keeps the arcs of a node in the order given.
func newAdjacency(nodes int, each func(add func(nodeID, arc))) adjacency {
	starts := make([]int32, nodes+2)
	each(func(n nodeID, _ arc) { starts[n+2]++ })
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	arcs := make([]arc, starts[nodes+1])
	each(func(n nodeID, a arc) {
		arcs[starts[n+1]] = a
		starts[n+1]++
	})
	return adjacency{starts[:nodes+1], arcs}
}
