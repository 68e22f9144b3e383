package risk

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/report"
)

// This file lends the walk to a diff, so that change and risk agree on what uses a piece of code.

// Code is a symbol or, if Symbol is "", a whole file.
type Code struct{ Path, Symbol string }

// User is code that is reached from other code.
type User struct {
	Code
	report.Affected
	// IsTest is set for a test and for a file of tests. Command runs it, where the runner is known.
	IsTest  bool
	Command string
	// OnlyHolds is set for a class that is reached because a method of it is.
	OnlyHolds bool
}

// UsersOf returns all that depends on some code of one repository, the surest and nearest first.
// The tests among that code itself come before them, with no steps. What could not be read is not guessed at.
func UsersOf(g *trace.Graph, code report.Code, files []string, starts []Code) []User {
	code.Gaps = nil
	loader := NewLoader(g)
	loader.Add(Repository{Code: &code, Files: files})
	s := loader.Finish(nil)
	unbounded := report.RiskBounds{Depth: math.MaxInt32, Nodes: math.MaxInt, Edges: math.MaxInt}
	w := s.walk(s.partsOfAll(starts), s.dependants, &budget{bounds: unbounded, weakest: heuristic})
	slices.SortFunc(w.reached, func(x, y nodeID) int {
		return cmp.Or(compareVisits(&w.visits[x], &w.visits[y]), s.compareNodes(x, y))
	})
	var users []User
	for _, id := range w.reached {
		n, v := &s.nodes[id], &w.visits[id]
		isTest := n.kind == codegraph.TestNode || (n.isFile() && n.place.isOfTests())
		// A file that is reached stands for all that is in it.
		isInReachedFile := n.isSymbol() && w.visits[n.place.file].made && n.place.isOfTests()
		if (!n.isFile() && !n.isSymbol()) || isInReachedFile || (v.distance == 0 && !isTest) {
			continue
		}
		users = append(users, w.user(id, isTest))
	}
	return users
}

func (w *walk) user(id nodeID, isTest bool) User {
	n, v := &w.nodes[id], &w.visits[id]
	u := User{
		Code:     Code{Path: n.place.path},
		Affected: report.Affected{RiskNode: n.describe(), Status: v.status(), Via: w.pathTo(id)},
		IsTest:   isTest, OnlyHolds: v.distance > 0 && w.relations[v.relation].kind == codegraph.Contains,
	}
	if n.isSymbol() {
		u.Symbol = strings.TrimPrefix(n.id, n.place.path+"::")
	}
	if isTest {
		u.Command = commandFor(n)
	}
	return u
}

// partsOfAll returns the nodes of some code, and what those hold.
func (s *Snapshot) partsOfAll(starts []Code) []nodeID {
	var parts []nodeID
	for _, start := range starts {
		p := s.repositories[0].places[start.Path]
		if p == nil || p.file == none {
			continue
		}
		id := p.file
		isIt := func(member nodeID) bool { return s.nodes[member].id == start.Path+"::"+start.Symbol }
		if i := slices.IndexFunc(p.members, isIt); i >= 0 {
			id = p.members[i]
		}
		parts = append(parts, s.partsOf(id)...)
	}
	slices.Sort(parts)
	return slices.Compact(parts)
}
