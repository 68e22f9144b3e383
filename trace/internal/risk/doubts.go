package risk

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// doubts returns each reason why the level is UNKNOWN.
func (a *assessment) doubts(contracts []report.Contract) []report.Doubt {
	all := slices.Concat(a.doubtsOfGaps(), a.doubtsOfTarget(), a.doubtsOfStranded(), a.doubtsOfPaths(),
		doubtsOfContracts(contracts), a.doubtsOfBounds())
	return append([]report.Doubt{}, all...)
}

// doubtsOfGaps gives the gaps that bear on the walk: a few of each code, and a count of the rest.
func (a *assessment) doubtsOfGaps() []report.Doubt {
	var all []report.Doubt
	for g := range a.bearingGaps() {
		all = append(all, g.Doubt)
	}
	slices.SortFunc(all, func(x, y report.Doubt) int {
		return cmp.Or(strings.Compare(x.Code, y.Code), trace.CompareIDs(x.Message, y.Message),
			strings.Compare(x.Fix, y.Fix))
	})
	var doubts []report.Doubt
	for all = slices.Compact(all); len(all) > 0; {
		alike := 1
		for alike < len(all) && all[alike].Code == all[0].Code {
			alike++
		}
		doubts = append(doubts, all[:min(alike, words.Few)]...)
		if alike > words.Few {
			doubts[len(doubts)-1].Message += fmt.Sprintf("; and %d more of this kind", alike-words.Few)
		}
		all = all[alike:]
	}
	return doubts
}

func (a *assessment) bearingGaps() map[*gap]bool {
	bearing, anyItem := map[*gap]bool{}, false
	for _, w := range a.walks() {
		for _, v := range w.stops {
			if v.cut == cutByGap {
				bearing[a.relations[v.relation].gap] = true
			}
		}
		for _, id := range w.reached {
			n, v := &a.nodes[id], &w.visits[id]
			if v.cut != notCut {
				continue
			}
			anyItem = anyItem || n.item != nil || (n.place.file != none && a.nodes[n.place.file].item != nil)
			for _, g := range n.place.gaps {
				if (w == a.incoming && g.hidesDependantsOf(n, v.distance == 0)) ||
					(w == a.outgoing && g.hidesDependenciesOf(n)) {
					bearing[g] = true
				}
			}
		}
	}
	if len(a.opaqueGaps) > 0 {
		a.addOpaqueGaps(bearing, anyItem)
	}
	return bearing
}

func (a *assessment) addOpaqueGaps(bearing map[*gap]bool, anyItem bool) {
	places := a.placesOf(func(r result) bool { return r.cut == notCut })
	for _, id := range a.parts {
		places[a.nodes[id].place] = true
	}
	for _, g := range a.opaqueGaps {
		if g.couldHideDependant(places, anyItem) {
			bearing[g] = true
		}
	}
}

// doubtsOfTarget finds a target whose dependants nothing has looked for, and which would so score as harmless.
func (a *assessment) doubtsOfTarget() []report.Doubt {
	n := &a.nodes[a.target]
	switch {
	case n.item != nil && n.item.Type == trace.TypeUnknown:
		return []report.Doubt{
			{Code: "source-unread", Message: n.name() + " is cited from a source that is not read", Fix: fixSource},
		}
	case n.isFile() && n.item == nil && !n.place.read && len(n.place.gaps) == 0 && !read.IsProse(n.place.path):
		return []report.Doubt{codeDoubt(report.CodeGap{Kind: report.GapNoAdapter}, n.place.shown)}
	case n.kind == codegraph.PackageNode && n.adapter == codegraph.PackagesAdapter && n.place.path == "":
		return []report.Doubt{{
			Code:    "package-outside",
			Message: n.label + " is a package from outside, and only the manifests that name it are known",
			Fix:     "ask about the files that import it",
		}}
	}
	return nil
}

// doubtsOfStranded finds dependants that the walk cannot see because the change has already broken them.
func (a *assessment) doubtsOfStranded() (doubts []report.Doubt) {
	seen := map[*place]bool{}
	for i := 0; a.Change != nil && i < len(a.parts); i++ {
		p := a.nodes[a.parts[i]].place
		if users := a.Change.Stranded[p.path]; len(users) > 0 && p.repository == a.repositories[0] && !seen[p] {
			doubts = append(doubts, report.Doubt{
				Code:    "dependants-stranded",
				Message: fmt.Sprintf("%s no longer has what these files used of it: %s", p.path, words.Some(users)),
				Fix:     "bring them up to date, or ask about the earlier name",
			})
		}
		seen[p] = true
	}
	return doubts
}

const fixSource = "make the external or sibling that declares it readable"

// doubtsOfPaths names what is reached on no sure path, and where a walk is cut off.
func (a *assessment) doubtsOfPaths() (doubts []report.Doubt) {
	var weak, cutOff, deep, unread tally
	var firstWeak *relation
	tooWeak, tooDeep := a.stoppedBy(cutByConfidence), a.stoppedBy(cutByDepth)
	for _, r := range a.results {
		n := &a.nodes[r.node]
		switch {
		case tooWeak[r.node]:
			cutOff.add(n.name)
		case tooDeep[r.node]:
			deep.add(n.name)
		case n.item != nil && n.item.Type == trace.TypeUnknown:
			unread.add(n.name)
		case r.strength == inferred || r.strength == heuristic:
			weak.add(n.name)
			if firstWeak == nil {
				firstWeak = r.by.weakStepTo(r.node)
			}
		}
	}
	add := func(t tally, code, format, fix string) {
		if t.count > 0 {
			doubts = append(doubts, report.Doubt{
				Code: code, Message: fmt.Sprintf(format, words.Count(t.count, "result"), t), Fix: fix,
			})
		}
	}
	add(unread, "source-unread", "%s cited from a source that is not read: %s", fixSource)
	if firstWeak != nil {
		fix := "write links between those files, or give a fragment with direct edges between them"
		if target := &a.nodes[a.target]; target.isSymbol() && target.place.language.Family.FollowsUses {
			fix = "ask about the whole of " + a.nodes[target.place.file].name() + ", since imports are surer than calls"
		}
		add(weak, "weak-edges", "%s reached only by inferred or heuristic edges: %s",
			fmt.Sprintf("%s; one such edge is in %s (%s)", fix, firstWeak.path, firstWeak.evidence))
	}
	add(cutOff, "min-confidence", "%s cut off by --min-confidence: %s",
		"give --min-confidence heuristic to see them, and a fragment with direct edges to prove them")
	add(deep, "depth", "%s beyond the depth of the walk: %s", fmt.Sprintf("give a --depth above %d", a.Bounds.Depth))
	return doubts
}

func (a *assessment) doubtsOfBounds() (doubts []report.Doubt) {
	add := func(flag, noun string, bound int) {
		doubts = append(doubts, report.Doubt{
			Code: flag, Message: "the walk stopped after " + words.Count(bound, noun),
			Fix: fmt.Sprintf("give a --%s above %d", flag, bound),
		})
	}
	if a.budget.outOfNodes() {
		add("max-nodes", "node", a.Bounds.Nodes)
	}
	if a.budget.outOfEdges() {
		add("max-edges", "edge", a.Bounds.Edges)
	}
	return doubts
}
