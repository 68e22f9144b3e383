package codegraph

import (
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/report"
)

// listUnits serves the languages that hold only tests, whose runners decide what code those reach.
func listUnits(adapter string, units []*symbols.Unit) *Fragment {
	capabilities := report.Capabilities{
		NodeKinds: []string{FileNode, SymbolNode, TestNode}, EdgeKinds: []string{Contains},
	}
	b := newBuilder(adapter, "tracemark", capabilities, "The code behind a step or a keyword is not followed.")
	for _, unit := range units {
		b.addUnit(unit)
	}
	return b.finish()
}
