// Package chains lists the paths from the items of a type down to their tests.
package chains

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/report"
)

// Subject is what the paths are found in.
type Subject struct {
	Matrix *report.Matrix
	// Values returns the chosen fields that an item has.
	Values func(*trace.Item) map[string]string
	Fields []string
	// Verifies reports whether a link is that of a test, automated or manual.
	Verifies func(link *trace.Link, from *trace.Item) bool
	// MostRows bounds the paths, whose number can double with each level of a graph.
	MostRows int
}

// Find returns all the paths from a type or, if they exceed a limit, none and the reason.
func Find(s Subject, from report.Type) *report.Chains {
	w := &walk{Subject: s, nodes: make(map[trace.Ref]*node, len(s.Matrix.Rows))}
	w.found = &report.Chains{Items: []*report.ChainItem{}, Rows: []report.Chain{}}
	for _, row := range s.Matrix.Rows {
		w.nodes[row.Ref()] = &node{row: row}
	}
	for _, row := range s.Matrix.Rows {
		if row.Type == from.Name {
			w.visit(w.nodes[row.Ref()], "", "")
		}
	}
	c := w.found
	if c.Refused != "" {
		c.Items = []*report.ChainItem{}
		c.Rows = []report.Chain{}
	}
	c.Header = s.Matrix.Header
	c.Gate = s.Matrix.Gate
	c.Findings = s.Matrix.Findings
	c.Matrix = s.Matrix
	setColumns(c, from, s.Fields)
	return c
}

// node is an item, with what the walk has worked out about it. All but row is set on the first visit.
type node struct {
	row   *report.Row
	item  *report.ChainItem
	below []branch
	// uncounted holds the links to the item that give no coverage.
	uncounted []*trace.Link
	hasTest   bool
	isOnPath  bool
}

type branch struct {
	kind string
	to   *node
}

type walk struct {
	Subject
	nodes     map[trace.Ref]*node
	path      []report.ChainStep
	textBytes int
	found     *report.Chains
}

func (w *walk) prepare(n *node) {
	n.item = &report.ChainItem{Item: n.row.Item, State: n.row.State, Values: w.Values(n.row.Item)}
	n.item.Wording, _ = n.row.WithoutFieldLines()
	w.found.Items = append(w.found.Items, n.item)
	for _, link := range n.row.Downstream {
		below := w.nodes[link.Downstream()]
		if !link.Covers(below.row.Item, n.row.Item) {
			n.uncounted = append(n.uncounted, link)
			continue
		}
		n.hasTest = n.hasTest || w.Verifies(link, below.row.Item)
		// Links are sorted, and two kinds between the same items make one path.
		if len(n.below) == 0 || n.below[len(n.below)-1].to != below {
			n.below = append(n.below, branch{link.Kind, below})
		}
	}
}

// visit adds the rows whose paths go on at n. Each call adds at least one, so the limits bound the work too.
func (w *walk) visit(n *node, kind, testedAt string) {
	if len(w.path) == limit.ChainItems {
		w.refuse(fmt.Sprintf("a path of more than %d items", limit.ChainItems))
	}
	if w.found.Refused != "" {
		return
	}
	if n.item == nil {
		w.prepare(n)
	}
	w.path = append(w.path, report.ChainStep{ID: n.row.ID, Repo: n.row.Repo, Link: kind, Item: n.item})
	n.isOnPath = true
	first := len(w.found.Rows)
	if len(n.below) == 0 || n.hasOwnResult() {
		w.add(n.end(testedAt))
	}
	if n.hasTest || n.row.IsTest {
		testedAt = n.row.Name()
	}
	for _, b := range n.below {
		if b.to.isOnPath {
			w.add(report.Chain{End: report.EndCycle})
		} else {
			w.visit(b.to, b.kind, testedAt)
		}
	}
	if first < len(w.found.Rows) {
		row := &w.found.Rows[first]
		row.Uncounted = slices.Concat(n.uncounted, row.Uncounted)
	}
	n.isOnPath = false
	w.path = w.path[:len(w.path)-1]
}

// hasOwnResult reports whether a test that others lie below has a result that their rows would not show.
func (n *node) hasOwnResult() bool {
	explains := func(b branch) bool { return b.to.row.Verdict == n.row.Verdict }
	isJudged := n.row.Verdict != trace.NoVerdict && n.row.Verdict != trace.Partial
	isUnexplained := isJudged && !slices.ContainsFunc(n.below, explains)
	return n.row.IsTest && (!n.hasTest || n.row.HasTypedResult() || isUnexplained)
}

func (n *node) end(testedAt string) report.Chain {
	switch {
	case n.row.Withdrawn:
		return report.Chain{End: report.EndWithdrawn}
	case n.row.IsTest:
		return report.Chain{End: report.EndTest, Verdict: n.row.Verdict, Typed: n.row.Typed}
	case testedAt != "":
		return report.Chain{End: report.EndTestedAbove, TestedAt: testedAt}
	}
	return report.Chain{End: report.EndBroken}
}

func (w *walk) add(row report.Chain) {
	for _, step := range w.path {
		w.textBytes += len(step.Item.Wording)
	}
	switch {
	case len(w.found.Rows) == w.MostRows:
		w.refuse(fmt.Sprintf("more than %d paths", w.MostRows))
	case w.textBytes > limit.ChainText:
		w.refuse(fmt.Sprintf("more than %d MiB of text", limit.ChainText>>20))
	default:
		row.Path = slices.Clone(w.path)
		w.found.Rows = append(w.found.Rows, row)
	}
}

func (w *walk) refuse(reason string) { w.found.Refused = cmp.Or(w.found.Refused, reason) }
