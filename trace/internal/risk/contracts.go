package risk

import (
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/report"
)

// contracts narrows the changed contracts to the findings about the target and what it surely reaches.
func (a *assessment) contracts() []report.Contract {
	if a.Change == nil {
		return nil
	}
	// A file counts whole. A node counts by its label, since an operation that was removed is left only as its route.
	whole := map[string]bool{}
	entered := map[string]bool{}
	labels := map[string]bool{}
	var declared []nodeID
	for _, w := range a.walks() {
		for _, id := range w.reached {
			n := &a.nodes[id]
			switch {
			case w.visits[id].strength != sure || n.place.repository != a.repositories[0] || n.kind == "" ||
				n.isSymbol():
			case n.isFile():
				whole[n.place.path] = true
			default:
				declared = append(declared, id)
			}
		}
	}
	for _, id := range a.withMessages(declared) {
		entered[a.nodes[id].place.path] = true
		labels[a.nodes[id].label] = true
	}
	reachesRoute := slices.ContainsFunc(declared, func(id nodeID) bool {
		return a.nodes[id].kind == codegraph.RouteNode
	})
	bearing := []report.Contract{}
	for _, c := range a.Change.Contracts {
		isIn := func(files map[string]bool) bool {
			return slices.ContainsFunc(c.Files, func(file string) bool { return files[file] })
		}
		if !isIn(whole) {
			c = narrowed(c, labels)
		}
		// No node is left of a contract that is gone, so any route may have served it.
		isGone := c.Status == report.StatusDeleted || c.Verdict == report.Incomparable
		isOfRoutes := c.Format == report.FormatOpenAPI || c.Format == report.FormatSwagger ||
			c.Format == report.FormatProtobuf
		if isIn(whole) || isIn(entered) || (isGone && isOfRoutes && reachesRoute) ||
			slices.ContainsFunc(c.Findings, func(f report.ContractFinding) bool { return f.Subject != "" }) {
			bearing = append(bearing, c)
		}
	}
	return bearing
}

// withMessages adds the messages that some operations or messages are made of.
func (s *Snapshot) withMessages(declared []nodeID) []nodeID {
	seen := map[nodeID]bool{}
	for i := 0; i < len(declared); i++ {
		for _, a := range s.dependencies.of(declared[i]) {
			if !seen[a.other] && !a.supplies && s.nodes[a.other].kind == codegraph.SchemaNode {
				declared = append(declared, a.other)
				seen[a.other] = true
			}
		}
	}
	return declared
}

// narrowed keeps the findings about some subjects, and those about the contract as a whole.
func narrowed(c report.Contract, subjects map[string]bool) report.Contract {
	c.Findings = slices.DeleteFunc(slices.Clone(c.Findings), func(f report.ContractFinding) bool {
		return f.Subject != "" && !subjects[f.Subject] && !slices.ContainsFunc(f.UsedBy, func(user string) bool {
			return subjects[user]
		})
	})
	c.Verdict = report.Compatible
	if len(c.Findings) > 0 {
		c.Verdict = c.Findings[0].Verdict
	}
	return c
}

// otherContracts names the changed contracts whose verdicts were left out, or made milder.
func (a *assessment) otherContracts(bearing []report.Contract) []string {
	if a.Change == nil {
		return nil
	}
	var others []string
	for _, c := range a.Change.Contracts {
		counted := slices.ContainsFunc(bearing, func(b report.Contract) bool {
			return b.Path == c.Path && b.Verdict == c.Verdict
		})
		if !counted && c.Verdict != report.Compatible {
			others = append(others, fmt.Sprintf("%s (%s)", c.Path, c.Verdict))
		}
	}
	return others
}

// firstFinding describes the first finding with a verdict, or returns "".
func firstFinding(contracts []report.Contract, verdict report.Compatibility) string {
	for _, c := range contracts {
		for _, f := range c.Findings {
			if f.Verdict == verdict {
				return f.Path + ": " + f.Message
			}
		}
	}
	return ""
}

// doubtsOfContracts has none beside a breaking finding, which already gives all the points that a contract can.
func doubtsOfContracts(contracts []report.Contract) (doubts []report.Doubt) {
	if firstFinding(contracts, report.Breaking) != "" {
		return nil
	}
	for _, verdict := range []report.Compatibility{report.CompatibilityUnknown, report.Incomparable} {
		if finding := firstFinding(contracts, verdict); finding != "" {
			doubts = append(doubts, report.Doubt{
				Code:    "compatibility-" + string(verdict),
				Message: fmt.Sprintf("compatibility is %s: %s", verdict, finding),
				Fix:     "make that difference in a change of its own, and judge it by reading",
			})
		}
	}
	return doubts
}
