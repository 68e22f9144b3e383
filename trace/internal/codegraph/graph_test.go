package codegraph

import (
	"slices"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/report"
)

// Verifies: REQ-CODE-GRAPH
func TestTheNodesOfOneFileAreJoinedInWalks(t *testing.T) {
	importing := func(adapter, from, to string, confidence report.Confidence) *Fragment {
		b := newBuilder(adapter, "test", fileLevelCapabilities())
		b.edge(b.file(from), Imports, b.file(to), reason{confidence, "says so", locate(from, syntax.Position{})})
		return b.finish()
	}
	g, err := normalise([]*Fragment{importing("second", "b", "c", report.Heuristic), importing("first", "a", "./b", report.Direct)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var walked []string
	for at := []*Vertex{g.File("c")}; len(at) > 0; at = at[1:] {
		for edge, from := range g.Incoming(at[0]) {
			walked, at = append(walked, from.Path()+" "+string(edge.Confidence)), append(at, from)
		}
	}
	if want := []string{"b heuristic", "a direct"}; !slices.Equal(walked, want) || len(g.Nodes) != 4 {
		t.Errorf("the walk gives %q over %d nodes, want %q over 4", walked, len(g.Nodes), want)
	}
}
