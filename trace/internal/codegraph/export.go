package codegraph

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/report"
)

// ParseExport reads what "export code" wrote. The graph has no Units and no Packages.
// Its errors quote nothing from a file that is no export.
func ParseExport(text string) (*Graph, error) {
	if err := limit.Brackets(text); err != nil {
		return nil, err
	}
	g := &Graph{}
	err := json.Unmarshal([]byte(text), &g.Code)
	switch {
	case err != nil || g.SchemaVersion == 0 || g.Adapters == nil || g.Nodes == nil || g.Edges == nil:
		return nil, errors.New(`it is not the JSON that "tracemark export code" writes`)
	case g.SchemaVersion != schemaVersion:
		return nil, errors.New("its format is newer than this tracemark reads")
	case g.AcrossRepos:
		return nil, errors.New("it was made with --across-repos, so it is not of one repository")
	}
	if err := g.validateExport(); err != nil {
		return nil, err
	}
	surface := g.Surface
	g.Surface = nil
	g.surface = func() *report.Surface { return surface }
	g.index()
	return g, nil
}

func (g *Graph) validateExport() error {
	nodes := make(map[string]bool, len(g.Nodes))
	for i, node := range g.Nodes {
		if node == nil || isNew(node.ID, nodes) != nil || isAmong("kind", node.Kind, nodeKinds()) != nil ||
			validateLocation(node.Location) != nil {
			return fmt.Errorf("its node number %d is not valid", i+1)
		}
	}
	for i, edge := range g.Edges {
		if edge == nil || !nodes[edge.From] || !nodes[edge.To] || !isConfidence(edge.Confidence) ||
			validateLocation(edge.Location) != nil {
			return fmt.Errorf("its edge number %d is not valid", i+1)
		}
	}
	if g.Surface == nil {
		return nil
	}
	sound := !slices.ContainsFunc(g.Surface.Imports, func(i report.OutsideImport) bool {
		return !nodes[i.Node] || validateLocation(&report.Location{File: i.File}) != nil
	})
	for _, p := range g.Surface.Packages {
		sound = sound && nodes[p.Node] && validateLocation(&report.Location{File: p.Manifest}) == nil &&
			!slices.ContainsFunc(p.Modules, func(m report.Importable) bool {
				return !nodes[m.Node] || !isConfidence(m.Confidence)
			})
	}
	if !sound {
		return errors.New("its surface names what is not among its nodes")
	}
	return nil
}

func isConfidence(c report.Confidence) bool { return slices.Contains(confidences(), string(c)) }
