package risk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/enrich"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// enrich adds CodeGraph's answer to a report whose factors are settled, and returns the
// tests with CodeGraph's among them. It only appends, so it cannot lower a risk.
//
// Implements: DSN-ENRICH
func (a *assessment) enrich(r *report.Risk, tests []test) []test {
	if a.AskCodeGraph == nil {
		return tests
	}
	anchors := a.anchors()
	if len(anchors) == 0 {
		r.Notices = append(r.Notices, trace.Notice{
			Code: codes.CodegraphNotAsked,
			Message: "CodeGraph: NOT ASKED — it tells only what depends on code in this repository, and this walk " +
				"starts from none",
		})
		return tests
	}
	answer := a.AskCodeGraph(anchors)
	r.CodeGraph = &report.CodeGraphAnswer{
		Version: answer.Version, Anchors: []string{}, Dependants: a.confirm(answer.Dependants),
		Tests: append([]string{}, answer.Tests...),
	}
	for _, anchor := range answer.Anchors {
		r.CodeGraph.Anchors = append(r.CodeGraph.Anchors, anchor.String())
	}
	if len(answer.Anchors) > 0 && anchors[0].Symbol == "" {
		r.Notices = append(r.Notices, trace.Notice{
			Code: codes.AdapterLimit,
			Message: "CodeGraph: Of a file it lists what imports the file as a whole. Ask about a symbol to see " +
				"its callers.",
		})
	}
	for _, gap := range answer.Gaps {
		r.UnknownBecause = append(r.UnknownBecause, report.Doubt{
			Code: "codegraph-" + string(gap.Kind), Message: gap.Message, Fix: gap.Remedy,
		})
	}
	r.UnknownBecause = append(r.UnknownBecause, doubtsOfUnreached(r.CodeGraph.Dependants)...)
	return a.withTestFiles(tests, answer.Tests)
}

// anchors returns the target, if it is or lies in code.
// For a document item or a package, it returns the files that it stands for.
func (a *assessment) anchors() (anchors []enrich.Anchor) {
	if a.incoming == nil {
		return nil
	}
	isCode := func(n *node) bool {
		return n.place.repository == a.repositories[0] && n.place.file != none && !read.IsProse(n.place.path)
	}
	target := &a.nodes[a.target]
	name, isNamed := strings.CutPrefix(target.id, target.place.path+"::")
	if isCode(target) && target.kind == codegraph.SymbolNode && isNamed {
		return []enrich.Anchor{{Path: target.place.path, Symbol: name}}
	}
	if isCode(target) && target.kind != codegraph.PackageNode {
		return []enrich.Anchor{{Path: target.place.path}}
	}
	nearestFirst := func(x, y nodeID) int { return compareVisits(&a.incoming.visits[x], &a.incoming.visits[y]) }
	for _, id := range slices.SortedStableFunc(slices.Values(a.incoming.reached), nearestFirst) {
		n, v := &a.nodes[id], &a.incoming.visits[id]
		if n.isFile() && isCode(n) && !n.place.holdsTests && (v.distance == 0 || a.relations[v.relation].written) {
			anchors = append(anchors, enrich.Anchor{Path: n.place.path})
		}
	}
	return anchors
}

// confirm says of each dependant whether the walk reaches its file. It drops those that the configuration excludes.
func (a *assessment) confirm(dependants []enrich.Dependant) []report.CodeGraphDependant {
	reached := map[*place]bool{}
	for _, id := range a.incoming.reached {
		reached[a.nodes[id].place] = true
	}
	confirmed := []report.CodeGraphDependant{}
	for _, d := range dependants {
		if p := a.repositories[0].places[d.Path]; p != nil {
			confirmed = append(confirmed, report.CodeGraphDependant{
				Path: d.Path, Line: d.Line, Symbol: d.Symbol, Distance: d.Distance, Reached: reached[p],
			})
		}
	}
	return confirmed
}

// doubtsOfUnreached names the direct dependants that the walk lacks. Those further off are
// only listed: CodeGraph also joins code by name, so a long path nearly always strays.
func doubtsOfUnreached(dependants []report.CodeGraphDependant) []report.Doubt {
	var unreached tally
	for _, d := range dependants {
		if !d.Reached && d.Distance == 1 {
			unreached.add(func() string { return d.Path })
		}
	}
	if unreached.count == 0 {
		return nil
	}
	return []report.Doubt{{
		Code: "codegraph-unconfirmed",
		Message: fmt.Sprintf("CodeGraph finds direct dependants in %s that the walk does not reach: %s",
			words.Count(unreached.count, "file"), unreached),
		Fix: "read the lines that it names; if they do depend on the target, give a fragment with direct edges for " +
			"them",
	}}
}

// withTestFiles adds files that rank after every other test.
// It passes over those that were read and hold none, such as fixtures.
func (a *assessment) withTestFiles(tests []test, paths []string) []test {
	for _, path := range paths {
		p := a.repositories[0].places[path]
		if p == nil || p.file == none || (p.read && !p.holdsTests) ||
			slices.ContainsFunc(tests, func(t test) bool { return t.node == p.file }) {
			continue
		}
		tests = append(tests, test{node: p.file, byCodeGraph: true, rank: visit{strength: strengths}})
	}
	return tests
}
