package codegraph

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

const schemaVersion = 1

// The kinds of node and edge that the built-in adapters emit.
const (
	FileNode    = "file"
	SymbolNode  = "symbol"
	TestNode    = "test"
	PackageNode = "package"
	RouteNode   = "route"
	APINode     = "api"
	SchemaNode  = "schema"
	UINode      = "ui"

	Imports  = "imports"
	Calls    = "calls"
	Reads    = "reads"
	Contains = "contains"
	Tests    = "tests"
	Serves   = "serves"
)

func nodeKinds() []string {
	return []string{
		FileNode, RouteNode, APINode, UINode, "product-flow", SymbolNode, PackageNode, "persistence", SchemaNode, "job",
		"event", "config", "env", TestNode,
	}
}

func edgeKinds() []string {
	return []string{
		Imports, Calls, Contains, Serves, Reads, "writes", "produces", "consumes", "configures", Tests, "flows-to",
	}
}

// Supplies reports whether an edge of this kind runs from what feeds something to what it feeds.
func Supplies(edgeKind string) bool {
	return slices.Contains([]string{Serves, "writes", "produces", "configures", "flows-to"}, edgeKind)
}

// Fragment is one adapter's part of the graph. It is data: nothing in it is ever run.
type Fragment struct {
	// Source names the fragment in messages.
	Source string
	// Commit is the one that its tool read, if it says.
	Commit      string
	Adapter     report.Adapter
	Nodes       []*report.Node
	Edges       []*report.Edge
	Limitations []string
	gaps        []report.CodeGap
	imports     []report.OutsideImport
	// borrowed holds the nodes of other built-in adapters at which its edges end, by their IDs in the graph.
	borrowed map[string]bool
}

// ParseFragment reads the JSON of another tool. Build validates what it says.
func ParseFragment(path, text string) (*Fragment, error) {
	var body struct {
		SchemaVersion json.RawMessage
		Commit        string
		Adapter       report.Adapter
		Nodes         []report.Node
		Edges         []report.Edge
		Limitations   []string
	}
	if err := limit.Brackets(text); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	err := json.Unmarshal([]byte(text), &body)
	if _, broken := errors.AsType[*json.SyntaxError](err); broken || (err != nil && body.SchemaVersion == nil) {
		return nil, jsonError(path, text, err)
	}
	if version := string(body.SchemaVersion); version != fmt.Sprint(schemaVersion) {
		return nil, fmt.Errorf("%s: schemaVersion %q is not supported; write version %d, or upgrade tracemark", path,
			version, schemaVersion)
	}
	if err != nil {
		var raw struct{ Nodes, Edges []json.RawMessage }
		_ = json.Unmarshal([]byte(text), &raw) // If these are no lists, err says so.
		return nil, cmp.Or(faultIn[report.Node](path, "node", raw.Nodes), faultIn[report.Edge](path, "edge", raw.Edges),
			jsonError(path, text, err))
	}
	// A misspelt key would otherwise read as an adapter that found nothing.
	if body.Adapter.Status != unavailable && (body.Nodes == nil || body.Edges == nil) {
		return nil, fmt.Errorf("%s: nodes or edges is missing; write [] for none", path)
	}
	if body.Commit != "" && !tree.IsHash(body.Commit) {
		return nil, fmt.Errorf("%s: commit is not a hash; write at least its first 7 digits, or leave it out", path)
	}
	return &Fragment{
		Source: path, Commit: body.Commit, Adapter: body.Adapter,
		Nodes: pointers(body.Nodes), Edges: pointers(body.Edges), Limitations: body.Limitations,
	}, nil
}

func pointers[T report.Node | report.Edge](elements []T) []*T {
	all := make([]*T, len(elements))
	for i := range elements {
		all[i] = &elements[i]
	}
	return all
}

// faultIn decodes one element at a time, to name the one at fault.
func faultIn[T report.Node | report.Edge](path, what string, raw []json.RawMessage) error {
	for i, element := range raw {
		if err := json.Unmarshal(element, new(T)); err != nil {
			var named struct{ ID string }
			_ = json.Unmarshal(element, &named) // Without an ID, the position names it.
			return fmt.Errorf("%s: %s: %s", path, elementName(what, named.ID, i), explain(err))
		}
	}
	return nil
}

func elementName(what, id string, position int) string {
	if id == "" {
		return fmt.Sprintf("%s number %d", what, position+1)
	}
	return fmt.Sprintf("%s %q", what, id)
}

func jsonError(path, text string, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + strings.Count(text[:min(int(syntax.Offset), len(text))], "\n")
		return fmt.Errorf("%s:%d: not valid JSON: %w; have its tool write it again", path, line, err)
	}
	return fmt.Errorf("%s: %s", path, explain(err))
}

func explain(err error) string {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprintf("%s cannot be a JSON %s", cmp.Or(mismatch.Field, "it"), mismatch.Value)
	}
	return err.Error()
}
