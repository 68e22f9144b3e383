package codegraph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/words"
	"github.com/tracemark/tracemark/trace/report"
)

// addGap records a place where edges may be missing. Several names taken from one module make one gap.
func (f *Fragment) addGap(gap report.CodeGap) {
	if len(f.gaps) == 0 || f.gaps[len(f.gaps)-1] != gap {
		f.gaps = append(f.gaps, gap)
	}
}

func (f *Fragment) addDamaged(file string) {
	f.addGap(report.CodeGap{Kind: report.GapUnparsed, File: file})
}

// describeGaps counts each kind of gap in words.
func (f *Fragment) describeGaps() []string {
	places := map[report.GapKind][]string{}
	for _, gap := range f.gaps {
		place := gap.File
		if gap.Line > 0 {
			place = fmt.Sprintf("%s:%d", place, gap.Line)
		}
		if gap.Kind == report.GapUnresolved {
			place = fmt.Sprintf("%s (%s)", gap.Name, place)
		}
		places[gap.Kind] = append(places[gap.Kind], place)
	}
	return slices.Concat(
		counted(places[report.GapUnparsed], "file", "did not parse, in whole or in part"),
		counted(places[report.GapUnresolved], "import", "did not resolve"),
		counted(places[report.GapDynamic], "import", "cannot be known without running the code"),
	)
}

// counted gives one limitation, or none if there are no places.
func counted(places []string, noun, fate string) []string {
	if len(places) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s %s: %s", words.Count(len(places), noun), fate, words.Some(places))}
}

// AddGaps adds gaps to a graph that is not yet shared, and keeps them sorted.
func (g *Graph) AddGaps(gaps ...report.CodeGap) {
	g.Gaps = append(append([]report.CodeGap{}, g.Gaps...), gaps...)
	slices.SortFunc(g.Gaps, func(a, b report.CodeGap) int {
		return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Kind, b.Kind), strings.Compare(a.Name, b.Name))
	})
	g.Gaps = slices.Compact(g.Gaps)
}
