package report

import (
	"maps"
	"slices"
)

// Code is the code graph: what parsers and other tools say depends on what.
// It has the shape of a fragment, hence the camel case. Every list is sorted by ID.
type Code struct {
	SchemaVersion int       `json:"schemaVersion"`
	Adapters      []Adapter `json:"adapters"`
	Nodes         []*Node   `json:"nodes"`
	Edges         []*Edge   `json:"edges"`
	// Limitations holds the limits of coverage: what did not parse, resolve or have an adapter.
	Limitations []string `json:"limitations"`
	// Gaps holds each place where edges may be missing, sorted by file and line.
	Gaps []CodeGap `json:"gaps"`
	// Commit and Dirty are as in [Provenance], and are left out with it.
	Commit string `json:"commit,omitempty"`
	Dirty  bool   `json:"dirty,omitempty"`
	// Surface is nil without provenance, and across repositories.
	Surface *Surface `json:"surface,omitempty"`
	Scope
}

// CodeGap is a place where the code graph may lack edges.
type CodeGap struct {
	Kind GapKind `json:"kind"`
	// File is "" for a gap that has no place.
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	// Name is the module as it is written, or the adapter or the pattern of a fragment.
	Name string `json:"name,omitempty"`
	// Repo is the sibling that has the gap, or "".
	Repo string `json:"repo,omitempty"`
}

// GapKind says why edges may be missing.
type GapKind string

// The kinds of gap.
const (
	// GapUnparsed is a file that could not be read or parsed, in whole or in part.
	GapUnparsed GapKind = "unparsed"
	// GapNoAdapter is a source file in a language that no built-in adapter reads.
	GapNoAdapter GapKind = "no-adapter"
	// GapUnresolved is an import of something that should be in the repository and is not.
	GapUnresolved GapKind = "unresolved"
	// GapDynamic is an import whose module is worked out at run time.
	GapDynamic GapKind = "dynamic"
	// GapContract is a contract that did not parse, or whose format is not read.
	GapContract GapKind = "contract"
	// GapNoFragment is a fragment that is missing or stale, or whose adapter is unavailable.
	GapNoFragment GapKind = "no-fragment"
)

// Adapter is the source of some nodes and edges.
type Adapter struct {
	ID                string `json:"id"`
	Version           string `json:"version"`
	SourceTool        string `json:"sourceTool"`
	SourceToolVersion string `json:"sourceToolVersion,omitempty"`
	// Status is "available" or "unavailable".
	Status       string       `json:"status"`
	Capabilities Capabilities `json:"capabilities"`
	Limitations  []string     `json:"limitations"`
}

// Capabilities lists the kinds that an adapter may emit.
type Capabilities struct {
	NodeKinds []string `json:"nodeKinds"`
	EdgeKinds []string `json:"edgeKinds"`
}

// Node is a file, a symbol, a route, a package or the like.
type Node struct {
	ID             string    `json:"id"`
	Kind           string    `json:"kind"`
	Label          string    `json:"label"`
	Location       *Location `json:"location,omitempty"`
	AdapterID      string    `json:"adapterId"`
	AdapterVersion string    `json:"adapterVersion"`
	// Repo is the sibling that holds the node, or "". Its name then starts the ID.
	Repo string `json:"repo,omitempty"`
}

// Edge is a relation from the node that depends, or holds, to the one that it depends on, or that is held.
type Edge struct {
	ID         string     `json:"id"`
	From       string     `json:"from"`
	To         string     `json:"to"`
	Kind       string     `json:"kind"`
	Confidence Confidence `json:"confidence"`
	// Evidence says in words why the edge is there.
	Evidence          string    `json:"evidence"`
	SourceTool        string    `json:"sourceTool"`
	SourceToolVersion string    `json:"sourceToolVersion,omitempty"`
	Location          *Location `json:"location,omitempty"`
	Limitations       []string  `json:"limitations"`
	AdapterID         string    `json:"adapterId"`
	AdapterVersion    string    `json:"adapterVersion"`
}

// Location is a place in a file. Lines count from 1, and columns from 0.
type Location struct {
	File   string `json:"file"`
	Line   *int   `json:"line,omitempty"`
	Column *int   `json:"column,omitempty"`
}

// Confidence is strength of evidence, not risk. No output ever raises it.
type Confidence string

// The confidences, strongest first.
const (
	// Direct is established by a parser or a manifest.
	Direct Confidence = "direct"
	// Inferred is supported by several grounded signals.
	Inferred Confidence = "inferred"
	// Heuristic is only suggested by a pattern or a name.
	Heuristic Confidence = "heuristic"
)

// Weaker returns the weaker of two confidences, which is that of a path through both.
func (c Confidence) Weaker(other Confidence) Confidence {
	if c == Direct || other == Heuristic {
		return other
	}
	return c
}

// CodeSummary is a code graph without its nodes and edges.
type CodeSummary struct {
	// Nodes counts by kind, and Edges by confidence.
	Nodes       []Count   `json:"nodes"`
	Edges       []Count   `json:"edges"`
	Adapters    []Adapter `json:"adapters"`
	Limitations []string  `json:"limitations"`
}

// Summary counts the graph.
func (c *Code) Summary() CodeSummary {
	kinds, confidences := map[string]int{}, map[Confidence]int{}
	for _, node := range c.Nodes {
		kinds[node.Kind]++
	}
	for _, edge := range c.Edges {
		confidences[edge.Confidence]++
	}
	s := CodeSummary{Nodes: []Count{}, Adapters: c.Adapters, Limitations: c.Limitations}
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		s.Nodes = append(s.Nodes, Count{kind, kinds[kind]})
	}
	for _, confidence := range []Confidence{Direct, Inferred, Heuristic} {
		s.Edges = append(s.Edges, Count{string(confidence), confidences[confidence]})
	}
	return s
}
