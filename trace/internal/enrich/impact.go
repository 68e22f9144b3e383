package enrich

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/words"
)

// definition is the part of what "codegraph impact --json" prints that is about one bearer of the name.
type definition struct {
	Definition node
	Roots      []string
	Affected   []node
	Edges      []struct{ Source, Target, Kind string }
}

type node struct {
	ID, Name, Kind, FilePath string
	StartLine                int
}

const maxNameLength = 120

// impact lists what depends on an anchor. The list may come with a gap.
func (p *program) impact(anchor Anchor) (dependants []Dependant, _ *Gap) {
	definitions, gap := p.definitions(anchor)
	if gap != nil {
		return nil, gap
	}
	for _, d := range definitions {
		distances := d.distances()
		for _, n := range d.Affected {
			distance, reached := distances[n.ID]
			if !reached || n.StartLine < 0 {
				return nil, unreadable("impact")
			}
			if gap := p.checkPath(n.FilePath); gap != nil {
				return nil, gap
			}
			if n.Kind == "file" {
				n.Name = ""
			}
			if distance > 0 {
				dependants = append(dependants, Dependant{n.FilePath, words.Shorten(n.Name, maxNameLength), n.StartLine, distance})
			}
		}
	}
	// The program does not say whether its walk ended or was cut off.
	if slices.ContainsFunc(dependants, func(d Dependant) bool { return d.Distance >= maxDepth }) {
		return dependants, truncated(fmt.Sprintf("what depends on %s may go on beyond depth %d", anchor, maxDepth))
	}
	return dependants, nil
}

// definitions returns at least one, or a gap.
func (p *program) definitions(anchor Anchor) ([]definition, *Gap) {
	unknown := &Gap{Missing, fmt.Sprintf("CodeGraph's index does not hold %s", anchor), "leave out --codegraph, unless CodeGraph can be set to read it"}
	name := cmp.Or(anchor.Symbol, path.Base(anchor.Path))
	// The program takes --color for an option even after "--".
	if strings.HasPrefix(name, "-") {
		return nil, unknown
	}
	output, gap := p.run("impact", append(p.walkOptions(), "--file="+anchor.Path), name)
	if gap != nil {
		return nil, gap
	}
	var answer struct{ Definitions []definition }
	switch err := json.Unmarshal(output, &answer); {
	// Of a name that it does not know it tells in prose, and exits 0.
	case err != nil && bytes.Contains(output, []byte(`Symbol "`+name+`" not found`)):
		return nil, unknown
	case err != nil || answer.Definitions == nil:
		return nil, unreadable("impact")
	}
	// --file matches the end of a path, and gives every namesake if it matches none.
	own := slices.DeleteFunc(answer.Definitions, func(d definition) bool { return d.Definition.FilePath != anchor.Path })
	if len(own) == 0 {
		return nil, unknown
	}
	if slices.ContainsFunc(own, func(d definition) bool { return len(d.Affected) == 0 }) {
		return nil, unreadable("impact") // The list holds the definition itself.
	}
	return own, nil
}

func (p *program) walkOptions() []string {
	return []string{"--path=" + p.root, fmt.Sprint("--depth=", maxDepth)}
}

// distances counts the steps to each node as the program does: a member is as near as its class.
func (d *definition) distances() map[string]int {
	distances := map[string]int{}
	for _, root := range d.Roots {
		distances[root] = 0
	}
	for changed := true; changed; {
		changed = false
		for _, edge := range d.Edges {
			from, to, step := edge.Target, edge.Source, 1
			if edge.Kind == "contains" {
				from, to, step = to, from, 0
			}
			before, reached := distances[from]
			if old, seen := distances[to]; reached && (!seen || before+step < old) {
				distances[to], changed = before+step, true
			}
		}
	}
	return distances
}
