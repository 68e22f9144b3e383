package project

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/authoring"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/report"
)

// This file holds the queries of an editor. A cursor is a place whose Columns.Start says where in the line it is.

// Lines returns the text of a file, whose path is from the root and may lead to a sibling.
// It is one empty line if the file cannot be read.
func (p *Project) Lines(file string) []string {
	text, err := p.own.Files.ReadPath(file)
	if err != nil {
		text, _ = p.own.Disk.ReadFile(p.own.OnDisk(file))
	}
	return strings.Split(text, "\n")
}

// Findings returns those of check. It adds their columns in the files that are wanted, which it reads again for that.
func (p *Project) Findings(isWanted func(path string) bool) []trace.Finding {
	findings := p.product.Findings()
	lines := p.lineReader()
	for i, f := range findings {
		if isWanted(f.Path) {
			findings[i].Columns = finding.ColumnsOf(f, lines(f.Place))
		}
	}
	return findings
}

// Unjudged returns why check would refuse to judge, or nil.
func (p *Project) Unjudged() error {
	err := p.product.RefuseUnjudged()
	if err == nil && p.product.IsEmpty() {
		return p.count(&report.Check{})
	}
	return err
}

// lineReader reads each file once. It gives "" for a place that is no line of text.
func (p *Project) lineReader() func(trace.Place) string {
	byPath := map[string][]string{}
	return func(at trace.Place) string {
		if at.Sheet != "" || at.Line < 1 {
			return ""
		}
		if byPath[at.Path] == nil {
			byPath[at.Path] = p.Lines(at.Path)
		}
		if at.Line > len(byPath[at.Path]) {
			return ""
		}
		return byPath[at.Path][at.Line-1]
	}
}

func (p *Project) cursor(at trace.Place) authoring.Cursor {
	lines := p.lineReader()
	textOf := func(line int) string { return lines(trace.Place{Path: at.Path, Line: line}) }
	return authoring.Cursor{Product: p.product, Place: at, Text: lines(at), Column: at.Columns.Start, TextOf: textOf}
}

// ItemAt returns the item that a cursor is on, or nil, and where its ID stands in the line.
func (p *Project) ItemAt(at trace.Place) (*trace.Item, trace.Columns) {
	return p.cursor(at).Item(p.named)
}

// Glance returns an item with its state. On its declaration, it also says what a change to it would mean.
func (p *Project) Glance(item *trace.Item, at trace.Place) *report.Glance {
	g := &report.Glance{Row: p.rows().of(item)}
	if at.Path != item.Path || at.Line != item.Line {
		return g
	}
	g.Impact = p.product.Impact([]*trace.Item{item})
	for _, freeze := range p.own.Control().Freezes {
		if item.IsLocal() && slices.Contains(freeze.Covers, item.Type) {
			g.FrozenBy = append(g.FrozenBy, freeze.Tag)
		}
	}
	return g
}

// Declarations returns where the IDs of some items stand.
func (p *Project) Declarations(items []*trace.Item) []trace.Place {
	lines := p.lineReader()
	places := make([]trace.Place, len(items))
	for i, item := range items {
		places[i] = item.Place()
		places[i].Columns = finding.ColumnsOf(trace.Finding{ID: item.ID}, lines(places[i]))
	}
	return places
}

// References returns each place that show lists for an item, but for those in the names of files.
func (p *Project) References(item *trace.Item) (places []trace.Place, err error) {
	shown, err := p.Show(ShowQuery{ID: item.Ref().String()})
	if err != nil {
		return nil, err
	}
	lines := p.lineReader()
	for _, o := range shown.Occurrences {
		words := finding.WordsIn(lines(o.Place), path.Base(item.ID))
		if len(words) == 0 && o.Line > 0 {
			places = append(places, o.Place)
		}
		for _, o.Columns = range words {
			places = append(places, o.Place)
		}
	}
	return places, nil
}

// Items returns all those of the graph, sorted by ID.
func (p *Project) Items() []*trace.Item { return p.product.Graph.Items() }

// Complete returns what may be typed at a cursor.
func (p *Project) Complete(at trace.Place) report.Completion {
	return p.cursor(at).Complete(func(typeName string) (string, error) {
		return p.NextID(NextIDQuery{Type: typeName, Near: at.Path})
	})
}

// Fixes returns the edits that may settle one of Findings.
func (p *Project) Fixes(f trace.Finding) []report.QuickFix {
	return authoring.Fixes(p.product, f, p.Lines(f.Path), p.nearest)
}

// DeclarationAt returns the cursor's line if that declares an item's ID, which may be one of several. It is zero otherwise.
func (p *Project) DeclarationAt(item *trace.Item, at trace.Place) trace.Place {
	line := trace.Place{Path: at.Path, Line: at.Line}
	isDuplicate := func(f trace.Finding) bool { return f.Code == codes.DuplicateID && f.Place == line }
	if item.Place() == line || slices.ContainsFunc(p.own.Faults(), isDuplicate) {
		return line
	}
	return trace.Place{}
}
