package codegraph

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/report"
)

// adapterVersion changes when a built-in adapter's IDs or meanings do.
const adapterVersion = "1.0.0"

// builder collects the fragment of a built-in adapter.
type builder struct {
	Fragment
	nodes map[string]bool
	edges map[string]*report.Edge
	// symbols saves spelling out a symbol's node for each use of it.
	symbols map[*symbols.Symbol]string
	// outside holds the modules that are imported from beyond the repository.
	outside map[string]bool
}

func newBuilder(id, tool string, capabilities report.Capabilities, limitations ...string) *builder {
	b := &builder{
		nodes: map[string]bool{}, edges: map[string]*report.Edge{}, symbols: map[*symbols.Symbol]string{},
		outside: map[string]bool{},
	}
	b.Source = "the built-in adapters"
	b.Adapter = report.Adapter{
		ID: id, Version: adapterVersion, SourceTool: tool, Status: available, Capabilities: capabilities,
		Limitations: limitations,
	}
	return b
}

func locate(file string, at syntax.Position) *report.Location {
	if at.Line == 0 {
		return &report.Location{File: file}
	}
	return &report.Location{File: file, Line: &at.Line, Column: &at.Column}
}

// node adds a node unless it is there, and returns its ID.
func (b *builder) node(kind, name, label string, at *report.Location) string {
	id := kind + ":" + name
	if !b.nodes[id] {
		b.nodes[id] = true
		b.Nodes = append(b.Nodes, &report.Node{ID: id, Kind: kind, Label: label, Location: at})
	}
	return id
}

func (b *builder) file(file string) string {
	return b.node(FileNode, file, file, &report.Location{File: file})
}

func kindOf(symbol *symbols.Symbol) string {
	if symbol.Kind == syntax.TestCase {
		return TestNode
	}
	return SymbolNode
}

func symbolID(unit *symbols.Unit, symbol *symbols.Symbol) string {
	return kindOf(symbol) + ":" + unit.Path + "::" + symbol.Name
}

// symbol returns the node of a symbol, or that of its file for nil.
func (b *builder) symbol(unit *symbols.Unit, symbol *symbols.Symbol) string {
	if symbol == nil {
		return b.file(unit.Path)
	}
	id, isAdded := b.symbols[symbol]
	if !isAdded {
		id = b.node(kindOf(symbol), unit.Path+"::"+symbol.Name, labelOf(symbol), locate(unit.Path, symbol.Position))
		b.symbols[symbol] = id
	}
	return id
}

func labelOf(symbol *symbols.Symbol) string {
	switch {
	case strings.TrimSpace(symbol.Name) == "":
		return "(unnamed)"
	case symbol.Kind == syntax.TestCase:
		return symbol.Name
	}
	return strings.ReplaceAll(symbol.Name, "::", ".")
}

// reason is why an edge is there.
type reason struct {
	confidence report.Confidence
	evidence   string
	at         *report.Location
}

// edge keeps one edge of each kind between two nodes: the first of those with the strongest evidence.
func (b *builder) edge(from, kind, to string, why reason) {
	id := kind + ":" + from + "->" + to
	e := b.edges[id]
	if from == to || (e != nil && e.Confidence.Weaker(why.confidence) == why.confidence) {
		return
	}
	if e == nil {
		e = &report.Edge{ID: id, From: from, To: to, Kind: kind, SourceTool: b.Adapter.SourceTool}
		b.edges[id] = e
		b.Edges = append(b.Edges, e)
	}
	e.Confidence = why.confidence
	e.Evidence = why.evidence
	e.Location = why.at
}

// addUnit adds a file and what it defines.
func (b *builder) addUnit(unit *symbols.Unit) {
	b.file(unit.Path)
	for _, symbol := range unit.Symbols {
		outer, _ := cut.Last(symbol.Name, "::")
		why := reason{
			report.Direct, fmt.Sprintf("defines the %s %s", symbol.Kind, labelOf(symbol)),
			locate(unit.Path, symbol.Position),
		}
		b.edge(b.symbol(unit, unit.Symbol(outer)), Contains, b.symbol(unit, symbol), why)
	}
	if unit.Damaged {
		b.addDamaged(unit.Path)
	}
	for _, i := range unit.Dynamic {
		b.addGap(report.CodeGap{Kind: report.GapDynamic, File: unit.Path, Line: i.Line, Name: i.Module})
	}
}

// addImport adds an import of a file, which a file of tests is also taken to test.
// imported is nil if it is no source file.
func (b *builder) addImport(unit *symbols.Unit, file string, imported *symbols.Unit, why reason) {
	b.edge(b.file(unit.Path), Imports, b.file(file), why)
	// Where tests stand among code, a file with tests is most often one with code, too.
	if imported != nil && unit.HasTests() && !imported.HasTests() && unit.Language().Tests.Inline == nil {
		b.edge(b.file(unit.Path), Tests, b.file(file), why)
	}
}

// addUse adds a call or another use of a symbol. by is nil at the top of a file.
func (b *builder) addUse(unit *symbols.Unit, by *symbols.Symbol, call bool, used target, why reason) {
	from := b.symbol(unit, by)
	to := b.symbol(used.unit, used.symbol)
	kind := Reads
	verb := "uses"
	if call {
		kind = Calls
		verb = "calls"
	}
	where := ""
	if used.unit != unit {
		where = " in " + path.Base(used.unit.Path)
	}
	why.evidence = verb + " " + labelOf(used.symbol) + where + why.evidence
	b.edge(from, kind, to, why)
	if by != nil && by.Kind == syntax.TestCase && !used.unit.HasTests() {
		b.edge(from, Tests, to, why)
	}
}

// addOutside records an import from beyond the repository. name is its package's, as limitations give it.
func (b *builder) addOutside(unit *symbols.Unit, i symbols.Import, name string) {
	b.outside[name] = true
	b.imports = append(b.imports, report.OutsideImport{
		Node: fileID(unit), Ecosystem: unit.Language().Family.Ecosystem, Module: i.Module, Name: i.Name,
		File: unit.Path, Line: i.Line,
	})
}

func (b *builder) addUnresolved(unit *symbols.Unit, i symbols.Import) {
	b.addGap(report.CodeGap{Kind: report.GapUnresolved, File: unit.Path, Line: i.Line, Name: i.Module})
}

// finish states the limits of coverage, and returns the fragment, or nil if it is empty.
func (b *builder) finish() *Fragment {
	outside := counted(slices.Sorted(maps.Keys(b.outside)), "imported module",
		"had no match in the repository, and counted as outside it")
	b.Limitations = slices.Concat(b.Limitations, b.describeGaps(), outside)
	if len(b.Nodes)+len(b.Limitations) == 0 {
		return nil
	}
	return &b.Fragment
}
