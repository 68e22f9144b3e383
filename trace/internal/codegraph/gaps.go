package codegraph

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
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

// notRead returns those of some files of which the fragment has no node, as the contracts adapter has of SQL.
func (f *Fragment) notRead(files []string) []string {
	read := map[string]bool{}
	for i := 0; f.Adapter.ID == ContractsAdapter && i < len(f.Nodes); i++ {
		if f.Nodes[i].Kind == FileNode {
			read[f.Nodes[i].Label] = true
		}
	}
	return slices.DeleteFunc(files, func(file string) bool { return read[file] })
}

// gapsOfLanguages has a gap for each source file that no adapter reads, and a limitation for each of their extensions.
func gapsOfLanguages(files []string) (gaps []report.CodeGap, limitations []string) {
	byExtension := map[string][]string{}
	for _, file := range files {
		gaps = append(gaps, report.CodeGap{Kind: report.GapNoAdapter, File: file})
		byExtension[path.Ext(file)] = append(byExtension[path.Ext(file)], file)
	}
	for extension, alike := range byExtension {
		limitations = append(limitations,
			fmt.Sprintf("no adapter reads the %s in %s", words.Count(len(alike), extension+" file"), words.Some(alike)))
	}
	return gaps, limitations
}

// counted gives one limitation, or none if there are no places.
func counted(places []string, noun, predicate string) []string {
	if len(places) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s %s: %s", words.Count(len(places), noun), predicate, words.Some(places))}
}

// AddGaps adds gaps to a graph that is not yet shared, and keeps them sorted.
func (g *Graph) AddGaps(gaps ...report.CodeGap) {
	g.Gaps = append(append([]report.CodeGap{}, g.Gaps...), gaps...)
	slices.SortFunc(g.Gaps, func(a, b report.CodeGap) int {
		return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Kind, b.Kind),
			strings.Compare(a.Name, b.Name))
	})
	g.Gaps = slices.Compact(g.Gaps)
}
