package site

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/site/internal/chain"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// What a picture shows before it folds.
const (
	pictureFanOut = 6
	pictureDepth  = 5
	// pictureLinks bounds the links of one item that are looked at.
	pictureLinks = 64
)

// picture gathers the boxes and lines of a chain.
type picture struct {
	nodes []chain.Node
	edges []chain.Edge
	// nodeOf holds the box of each item, which folded items share.
	nodeOf map[trace.Ref]int
	// describe gives the address and the class of an item's box.
	describe func(*trace.Item) (href, class string)
}

func newPicture(describe func(*trace.Item) (href, class string)) *picture {
	const usual = 6
	return &picture{
		nodes: make([]chain.Node, 0, usual), edges: make([]chain.Edge, 0, 2*usual),
		nodeOf: map[trace.Ref]int{}, describe: describe,
	}
}

func (p *picture) add(it *trace.Item) {
	node := chain.Node{Name: clip(it.Name()), Detail: clip(cmp.Or(it.Title, it.Label)), Last: it.Type == trace.TypeTest}
	last := strings.LastIndex(it.ID, "::")
	if last >= 0 && it.IsCode() {
		node.Name = clip(it.ID[last+len("::"):])
		node.Detail = clip(fileName(it))
	} else if it.IsCode() {
		node.Name = clip(fileName(it))
	}
	node.Href, node.Class = p.describe(it)
	if node.Class != "" && node.Class != "focus" {
		// The colour of a box is never the only sign of its state.
		node.Detail = node.Class + " · " + node.Detail
	}
	p.nodeOf[it.Ref()] = len(p.nodes)
	p.nodes = append(p.nodes, node)
}

// addSide adds the items on one side of the starts. Those of one type and distance are folded
// if they are many. The farthest, and unlisted more, share one box. Folded boxes lead to href.
func (p *picture) addSide(side []trace.Reached, unlisted int, href string) {
	type tier struct {
		distance int
		kind     string
	}
	var tiers []tier
	var far []trace.Ref
	members := map[tier][]trace.Reached{}
	for _, r := range side {
		t := tier{r.Distance, r.Type}
		if r.Distance > pictureDepth {
			far = append(far, r.Ref())
			continue
		}
		members[t] = append(members[t], r)
		if len(members[t]) == 1 {
			tiers = append(tiers, t)
		}
	}
	slices.SortStableFunc(tiers, func(a, b tier) int { return cmp.Compare(a.distance, b.distance) })
	for _, t := range tiers {
		p.addTier(members[t], href)
	}
	if len(far)+unlisted > 0 {
		rest := p.fold(len(far)+unlisted, "not drawn", href, href == "#downstream")
		for _, ref := range far {
			p.nodeOf[ref] = rest
		}
	}
}

// addTier folds what is reached through a folded box first, so that the boxes that are drawn make whole chains.
func (p *picture) addTier(members []trace.Reached, href string) {
	var folded []trace.Reached
	drawn := 0
	if len(members) > pictureFanOut {
		failuresFirst(members, func(r trace.Reached) trace.Verdict {
			_, class := p.describe(r.Item)
			return trace.Verdict(class) // The class of a failed item is its verdict.
		})
	}
	for _, r := range members {
		if len(members) > pictureFanOut && (drawn == pictureFanOut-1 || p.isBehindFold(r)) {
			folded = append(folded, r)
		} else {
			drawn++
			p.add(r.Item)
		}
	}
	if len(folded) > 0 {
		box := p.fold(len(folded), words.Plural(folded[0].Label), href, folded[0].Type == trace.TypeTest)
		for _, r := range folded {
			p.nodeOf[r.Ref()] = box
		}
	}
}

func (p *picture) isBehindFold(r trace.Reached) bool {
	if r.Via == nil {
		return false
	}
	box, found := p.nodeOf[r.Via.Upstream()]
	return found && p.nodes[box].Folded
}

func (p *picture) fold(size int, detail, href string, last bool) int {
	name := "+ " + number(size) + " more"
	box := chain.Node{Name: name, Detail: detail, Href: href, Class: "fold", Folded: true, Last: last}
	p.nodes = append(p.nodes, box)
	return len(p.nodes) - 1
}

// join draws the links that have both ends in the picture.
func (p *picture) join(links ...*trace.Link) {
	for _, link := range links {
		upstream, hasUpstream := p.nodeOf[link.Upstream()]
		downstream, hasDownstream := p.nodeOf[link.Downstream()]
		if hasUpstream && hasDownstream {
			p.edges = append(p.edges, chain.Edge{Upstream: upstream, Downstream: downstream, Dashed: link.Assumption})
		}
	}
}

func (p *picture) hasLine() bool { return len(p.edges) > 0 }

func (m *markup) picture(p *picture) { chain.WriteSVG(&m.buffer, p.nodes, p.edges) }

// chainOf draws an item between its ancestors, with what it assumes, and all that it reaches.
func (v view) chainOf(focus *item, reach report.Reach) *picture {
	p := newPicture(func(other *trace.Item) (href, class string) {
		it := v.of(other)
		switch {
		case it == focus:
			return "#main", "focus"
		case it.Verdict == trace.Failed:
			return v.href(it.url), string(it.Verdict)
		case it.State == report.StateLinked:
			return v.href(it.url), ""
		default:
			return v.href(it.url), string(it.State)
		}
	})
	p.add(focus.Item)
	below := reach.Impact.Downstream
	p.addSide(below, reach.Below-len(below), "#downstream")
	above, ancestors := v.ancestorsOf(focus, reach.Impact, p.nodeOf)
	p.addSide(above, reach.Above-ancestors, "#upstream")
	p.join(focus.Upstream...)
	for _, side := range [][]trace.Reached{above, below} {
		for _, r := range side {
			if r.Via != nil {
				p.join(r.Via)
			}
			links := v.of(r.Item).Upstream
			p.join(links[:min(len(links), pictureLinks)]...)
		}
	}
	return p
}

// ancestorsOf gives distances to the ancestors that an item's page lists, and adds what the
// item assumes. It leaves out those already drawn, and counts the ancestors among both.
func (v view) ancestorsOf(
	focus *item, r *report.Impact, drawn map[trace.Ref]int,
) (above []trace.Reached, ancestors int) {
	waiting := map[trace.Ref]bool{}
	for _, list := range [][]*trace.Item{r.Upstream, r.Origins} {
		for _, ancestor := range list {
			if _, inCycle := drawn[ancestor.Ref()]; inCycle {
				ancestors++
			} else {
				waiting[ancestor.Ref()] = true
			}
		}
	}
	seen := map[trace.Ref]bool{}
	above = []trace.Reached{{Item: focus.Item}}
	for next := 0; next < len(above); next++ {
		links := v.of(above[next].Item).Upstream
		if next > 0 {
			links = links[:min(len(links), pictureLinks)]
		}
		for _, link := range links {
			to := link.Upstream()
			_, isDrawn := drawn[to]
			if seen[to] || isDrawn || (!waiting[to] && (next > 0 || !link.Assumption)) {
				continue
			}
			seen[to] = true
			if waiting[to] {
				ancestors++
			}
			above = append(above, trace.Reached{Item: v.byRef(to).Item, Distance: above[next].Distance + 1, Via: link})
		}
	}
	return above[1:], ancestors
}

// fileName is the last part of an item's path, after the name of any sibling that holds it.
func fileName(it *trace.Item) string {
	file, _, _ := strings.Cut(it.ID, "::")
	return trace.Ref{Repo: it.Repo, ID: path.Base(file)}.String()
}
