package risk

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// facts measures what is surely reached.
func (a *assessment) facts(tests []test, contracts []report.Contract) *facts {
	f := &facts{degree: int(a.nodes[a.target].degree), highestDegree: a.highestDegree, tagged: map[string]string{}}
	for _, r := range a.results {
		if r.strength == sure && r.distance == 1 {
			f.direct.add(a.nodes[r.node].name)
		} else if r.strength == sure {
			f.transitive.add(a.nodes[r.node].name)
		}
	}
	f.repositories, f.modules = a.spread()
	a.addDeclared(f)
	f.breaking = firstFinding(contracts, report.Breaking)
	f.potentiallyBreaking = firstFinding(contracts, report.PotentiallyBreaking)
	if !slices.ContainsFunc(tests, func(t test) bool { return t.linked }) {
		f.untested = "no written link joins a test to it"
	}
	if len(a.ownersOfTarget()) == 0 {
		f.unowned = "no ownership table, CODEOWNERS or Owner field names one"
	}
	return f
}

// spread counts the repositories and the modules that are reached, other than the target's own.
func (a *assessment) spread() (repositories, modules tally) {
	type module struct{ repository, name string }
	reached, repositoryNames := map[module]bool{}, map[string]bool{}
	for p := range a.placesOf(func(r result) bool { return r.strength == sure }) {
		if p.repository != a.nodes[a.target].place.repository {
			repositoryNames[p.repository.title()] = true
		}
		if p.module != "" {
			reached[module{p.repository.name, p.module}] = true
		}
	}
	for _, id := range a.parts {
		delete(reached, module{a.nodes[id].place.repository.name, a.nodes[id].place.module})
	}
	moduleNames := map[string]bool{}
	for m := range reached {
		moduleNames[strings.TrimPrefix(m.repository+":"+m.name, ":")] = true
	}
	return tallyOf(repositoryNames), tallyOf(moduleNames)
}

func tallyOf(names map[string]bool) (t tally) {
	for _, name := range slices.SortedFunc(maps.Keys(names), trace.CompareIDs) {
		t.add(func() string { return name })
	}
	return t
}

// addDeclared takes services and tags from all that is surely reached, and the rest from the target alone.
// What serves a tagged item inherits the tag, as it would a safety class.
func (a *assessment) addDeclared(f *facts) {
	serviceNames, environmentNames := map[string]bool{}, map[string]bool{}
	distances := map[string]int32{}
	ancestors := a.ancestorsOfTarget()
	for _, d := range a.declarations {
		nearest, distance := a.nearestOf(d.nodes)
		if d.key == tags && nearest == none && len(ancestors) > 0 {
			if i := slices.IndexFunc(d.nodes, func(id nodeID) bool { return ancestors[id] }); i >= 0 {
				nearest = d.nodes[i]
				distance = math.MaxInt32
				d.source += "; the target serves it"
			}
		}
		switch {
		case nearest == none:
		case d.key == services:
			serviceNames[d.name] = true
		case d.key == tags && (f.tagged[d.name] == "" || distance < distances[d.name]):
			f.tagged[d.name] = fmt.Sprintf("%s is tagged %s: %s", a.nodes[nearest].name(), d.name, d.source)
			distances[d.name] = distance
		case d.key == environments && distance == 0:
			environmentNames[d.name] = true
		case d.key == public && distance == 0:
			f.public = d.source
		}
	}
	f.services = tallyOf(serviceNames)
	if len(environmentNames) > 1 {
		f.severalEnvironments = tallyOf(environmentNames).String()
	}
}

func (a *assessment) ancestorsOfTarget() map[nodeID]bool {
	ancestors := map[nodeID]bool{}
	for _, item := range a.trace.Upstream(a.withoutTests(a.itemsOfTarget())...) {
		ancestors[a.nodeOf(item.Ref())] = true
	}
	return ancestors
}

// nearestOf returns the node among some that is surely reached in the fewest steps, or none.
func (a *assessment) nearestOf(nodes []nodeID) (nearest nodeID, distance int32) {
	nearest = none
	for _, id := range nodes {
		if !a.surely(id) {
			continue
		}
		if d := a.bestWalkTo(id).visits[id].distance; nearest == none || d < distance || id == a.target {
			nearest = id
			distance = d
		}
	}
	return nearest, distance
}
