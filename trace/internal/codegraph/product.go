package codegraph

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// Product gathers the graphs of several repositories into one report.
type Product struct {
	code      report.Code
	summaries []Summary
	locate    map[string]func(string) string
}

// NewProduct returns an empty product.
func NewProduct() *Product {
	return &Product{locate: map[string]func(string) string{}, code: emptyCode()}
}

func qualified(repo, id string) string { return trace.Ref{Repo: repo, ID: id}.String() }

// Add copies a repository's graph, with its name before each ID. locate turns its paths into the product's.
func (p *Product) Add(repo string, g *Graph, locate func(string) string) {
	p.summaries = append(p.summaries, Summary{repo, g.Summarise()})
	p.locate[repo] = locate
	for _, adapter := range g.Adapters {
		adapter.ID = qualified(repo, adapter.ID)
		p.code.Adapters = append(p.code.Adapters, adapter)
	}
	for _, own := range g.Nodes {
		node := *own
		node.ID = qualified(repo, node.ID)
		node.AdapterID = qualified(repo, node.AdapterID)
		node.Repo = repo
		node.Location = p.moved(repo, node.Location)
		if node.Kind == FileNode {
			node.Label = qualified(repo, node.Label)
		}
		p.code.Nodes = append(p.code.Nodes, &node)
	}
	for _, own := range g.Edges {
		edge := *own
		edge.ID = qualified(repo, edge.ID)
		edge.From = qualified(repo, edge.From)
		edge.To = qualified(repo, edge.To)
		edge.AdapterID = qualified(repo, edge.AdapterID)
		edge.Location = p.moved(repo, edge.Location)
		p.code.Edges = append(p.code.Edges, &edge)
	}
	for _, gap := range g.Gaps {
		gap.Repo = repo
		gap.File = locate(gap.File)
		p.code.Gaps = append(p.code.Gaps, gap)
	}
}

// AddMissing records that a repository has no graph.
func (p *Product) AddMissing(repo string) {
	p.code.Gaps = append(p.code.Gaps, report.CodeGap{Kind: report.GapNoFragment, Name: repo, Repo: repo})
}

func (p *Product) moved(repo string, at *report.Location) *report.Location {
	if at == nil {
		return nil
	}
	return &report.Location{File: p.locate[repo](at.File), Line: at.Line, Column: at.Column}
}

// Finish joins what was added, and returns it sorted. Its limitations are left to the caller.
func (p *Product) Finish() *report.Code {
	const id, tool = "across-repos", "manifests and imports"
	code := &p.code
	code.Adapters = append(code.Adapters, report.Adapter{
		ID: id, Version: adapterVersion, SourceTool: tool, Status: available,
		Capabilities: report.Capabilities{NodeKinds: []string{}, EdgeKinds: []string{Imports}},
		Limitations: []string{
			"Only dependencies in go.mod, package.json, pyproject.toml and Cargo.toml join repositories. Calls are " +
				"not followed across them.", CrossingLimit,
		},
	})
	for _, c := range Join(p.summaries) {
		from := qualified(c.From.Repo, c.From.ID)
		to := qualified(c.To.Repo, c.To.ID)
		code.Edges = append(code.Edges, &report.Edge{
			ID: id + "::" + Imports + ":" + from + "->" + to, From: from, To: to, Kind: Imports,
			Confidence: c.Confidence, Evidence: c.Evidence,
			SourceTool: tool, Location: p.moved(c.From.Repo, c.Location), Limitations: []string{CrossingLimit},
			AdapterID: id, AdapterVersion: adapterVersion,
		})
	}
	sortByID(code)
	slices.SortStableFunc(code.Gaps, func(a, b report.CodeGap) int { return strings.Compare(a.File, b.File) })
	return code
}
