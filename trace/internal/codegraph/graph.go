// Package codegraph builds one graph of what depends on what in the code, out of
// adapters' fragments. Built-in adapters and other tools' go through the same door.
package codegraph

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/report"
)

// Graph is the normalised fragments, indexed for walks. It is immutable.
type Graph struct {
	report.Code
	// Units holds what each source file defines, by path.
	Units map[string]*symbols.Unit
	// Packages is sorted by folder.
	Packages []Package

	byNode, byFile map[string]*Vertex
	// surface is worked out only for a graph that is joined to others.
	surface func() *report.Surface
}

// Vertex is one thing in a walk. The nodes of several adapters that stand for one file are one vertex.
type Vertex struct {
	// Node is the first of them by ID.
	*report.Node
	in, out []step
}

type step struct {
	edge  *report.Edge
	other *Vertex
}

// Path returns the file that the vertex is or stands in, or "".
func (v *Vertex) Path() string {
	if v.Location == nil {
		return ""
	}
	return v.Location.File
}

func emptyCode() report.Code {
	return report.Code{
		SchemaVersion: schemaVersion, Adapters: []report.Adapter{}, Nodes: []*report.Node{}, Edges: []*report.Edge{},
		Limitations: []string{}, Gaps: []report.CodeGap{},
	}
}

func sortByID(code *report.Code) {
	slices.SortFunc(code.Adapters, func(a, b report.Adapter) int { return strings.Compare(a.ID, b.ID) })
	slices.SortFunc(code.Nodes, func(a, b *report.Node) int { return trace.CompareIDs(a.ID, b.ID) })
	slices.SortFunc(code.Edges, func(a, b *report.Edge) int { return trace.CompareIDs(a.ID, b.ID) })
}

// normalise takes over the fragments. The same fragments in any order give the same graph.
//
// Implements: DSN-CODE-GRAPH
func normalise(fragments []*Fragment, limitations []string) (*Graph, error) {
	g := &Graph{Code: emptyCode()}
	sources := map[string]string{}
	for _, f := range fragments {
		if err := f.validate(); err != nil {
			return nil, err
		}
		if other, taken := sources[f.Adapter.ID]; taken {
			return nil, fmt.Errorf("%s: adapter %q: its id is a duplicate of that in %s; give each fragment its own",
				f.Source, f.Adapter.ID, other)
		}
		sources[f.Adapter.ID] = f.Source
		g.add(f)
		g.Gaps = append(g.Gaps, f.gaps...)
		for _, limitation := range f.Limitations {
			limitations = append(limitations, f.Adapter.ID+": "+limitation)
		}
		if f.Adapter.Status == unavailable {
			limitations = append(limitations,
				f.Adapter.ID+": the adapter is unavailable, so nothing that it would find is here")
			g.Gaps = append(g.Gaps, report.CodeGap{Kind: report.GapNoFragment, Name: f.Adapter.ID})
		}
	}
	sortByID(&g.Code)
	g.Limitations = sortedSet(limitations)
	g.index()
	return g, nil
}

const unprovenByTests = "A test that imports or calls something proves neither that it is executed nor that it is " +
	"asserted on."

func (g *Graph) add(f *Fragment) {
	a, prefix := f.Adapter, f.Adapter.ID+"::"
	a.Capabilities = report.Capabilities{
		NodeKinds: sortedSet(a.Capabilities.NodeKinds), EdgeKinds: sortedSet(a.Capabilities.EdgeKinds),
	}
	a.Limitations = sortedSet(a.Limitations)
	g.Adapters = append(g.Adapters, a)
	for _, node := range f.Nodes {
		node.ID = prefix + node.ID
		node.AdapterID = a.ID
		node.AdapterVersion = a.Version
	}
	for _, edge := range f.Edges {
		edge.ID = prefix + edge.ID
		edge.From = f.inGraph(edge.From)
		edge.To = f.inGraph(edge.To)
		edge.AdapterID = a.ID
		edge.AdapterVersion = a.Version
		if edge.Kind == Tests {
			edge.Limitations = append(slices.Clip(edge.Limitations), unprovenByTests)
		}
		edge.Limitations = sortedSet(edge.Limitations)
	}
	g.Nodes = append(g.Nodes, f.Nodes...)
	g.Edges = append(g.Edges, f.Edges...)
}

func (f *Fragment) inGraph(node string) string {
	if f.borrowed[node] {
		return node
	}
	return f.Adapter.ID + "::" + node
}

func sortedSet(texts []string) []string {
	sorted := append([]string{}, texts...)
	slices.Sort(sorted)
	return slices.Compact(sorted)
}

func (g *Graph) index() {
	g.byNode = make(map[string]*Vertex, len(g.Nodes))
	g.byFile = map[string]*Vertex{}
	for _, node := range g.Nodes {
		v := &Vertex{Node: node}
		if node.Kind == FileNode && node.Location != nil {
			if g.byFile[v.Path()] == nil {
				g.byFile[v.Path()] = v
			}
			v = g.byFile[v.Path()]
		}
		g.byNode[node.ID] = v
	}
	for _, edge := range g.Edges {
		from, to := g.byNode[edge.From], g.byNode[edge.To]
		from.out = append(from.out, step{edge, to})
		to.in = append(to.in, step{edge, from})
	}
}

// File returns the vertex of a file, or nil.
func (g *Graph) File(path string) *Vertex { return g.byFile[path] }

// Symbol returns the vertex of a symbol or a test that a built-in adapter found, or nil.
func (g *Graph) Symbol(path, name string) *Vertex {
	unit := g.Units[path]
	if unit == nil || unit.Symbol(name) == nil {
		return nil
	}
	return g.byNode[unit.Language().Family.ID+"::"+symbolID(unit, unit.Symbol(name))]
}

// Incoming yields the edges that end at v, each with the vertex that it starts at, in the order of their IDs.
// A nil v has none.
func (g *Graph) Incoming(v *Vertex) iter.Seq2[*report.Edge, *Vertex] {
	return steps(v, func() []step { return v.in })
}

// Outgoing is Incoming for the edges that start at v.
func (g *Graph) Outgoing(v *Vertex) iter.Seq2[*report.Edge, *Vertex] {
	return steps(v, func() []step { return v.out })
}

func steps(v *Vertex, of func() []step) iter.Seq2[*report.Edge, *Vertex] {
	return func(yield func(*report.Edge, *Vertex) bool) {
		if v == nil {
			return
		}
		for _, s := range of() {
			if !yield(s.edge, s.other) {
				return
			}
		}
	}
}
