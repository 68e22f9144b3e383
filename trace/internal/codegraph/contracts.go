package codegraph

import (
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/compat"
	"github.com/tracemark/tracemark/trace/report"
)

// ContractsAdapter is the ID of the adapter that reads contracts.
const ContractsAdapter = "contracts"

// contracts has a node for each operation, channel, message and table,
// labelled as the findings of a comparison name it.
func contracts(r *repository) *Fragment {
	b := newBuilder(ContractsAdapter, "tracemark",
		report.Capabilities{
			NodeKinds: []string{FileNode, APINode, "event", SchemaNode, "persistence"},
			EdgeKinds: []string{Contains, Reads, Serves},
		},
		"Code that uses a contract is not seen: generated code, clients, resolvers, producers and queries. Only "+
			"HTTP routes with a literal path are joined to operations.")
	// What git could not give is a fault of its contract, too.
	all, _ := compat.NewCatalog(r.tree, func(file string) bool { return !r.has(file) }).Contracts()
	var unread, unresolved []string
	var routes []compat.Route
	for _, c := range all {
		switch {
		case c.Format == report.FormatManifest:
			continue
		case c.Fault != nil, c.Format == report.FormatSwagger, c.Format == report.FormatOther:
			unread = append(unread, c.Path)
			b.addGap(report.CodeGap{Kind: report.GapContract, File: c.Path})
		}
		o := c.Outline()
		b.addOutline(o)
		routes = append(routes, o.Routes...)
		unresolved = append(unresolved, o.Unresolved...)
	}
	b.joinRoutes(r, routes)
	b.Limitations = slices.Concat(counted(unread, "contract", "did not parse, or had a format that is not read"),
		counted(sortedSet(unresolved), "reference", "led to nothing in the repository"))
	return b.finish()
}

func lineOf(at compat.Place) *report.Location {
	if at.Line == 0 {
		return &report.Location{File: at.Path}
	}
	return &report.Location{File: at.Path, Line: &at.Line}
}

func (b *builder) element(e compat.Element) string {
	kind := map[compat.ElementKind]string{
		compat.Operation: APINode, compat.Channel: "event", compat.Message: SchemaNode, compat.Table: "persistence",
	}[e.Kind]
	label := e.Name
	if isFilled("label", label) != nil {
		label = "(unnamed)"
	}
	return b.node(kind, e.Path+"::"+label, label, lineOf(e.Place))
}

func (b *builder) addOutline(o *compat.Outline) {
	for _, m := range o.Declared {
		verb := "declares"
		if m.At.Path != m.Element.Path {
			verb = "alters"
		}
		why := reason{report.Direct, verb + " " + m.Element.Name, lineOf(m.At)}
		b.edge(b.file(m.At.Path), Contains, b.element(m.Element), why)
	}
	for _, use := range o.Uses {
		why := reason{report.Direct, fmt.Sprintf("%s refers to %s", use.By.Name, use.Element.Name), lineOf(use.At)}
		b.edge(b.element(use.By), Reads, b.element(use.Element), why)
	}
}
