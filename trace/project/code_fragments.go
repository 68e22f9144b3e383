package project

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/federation"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// listFragments returns the sorted paths of the fragments, and the globs that match none.
func (s *snapshot) listFragments() (paths, unmatched []string, err error) {
	for _, glob := range s.config.Fragments {
		// Other tools write fragments where git often ignores them, so even a revision gets those on disk.
		matches, err := glob.Expand(os.DirFS(s.root))
		if err != nil {
			return nil, nil, fmt.Errorf("cannot list the fragments in %s: %w", glob, err)
		}
		for i := 0; s.pin != "" && i < len(s.files.Files); i++ {
			if file := s.files.Files[i].Path; (config.Globs{glob}).Match(file) {
				matches = append(matches, file)
			}
		}
		if paths = append(paths, matches...); len(matches) == 0 {
			unmatched = append(unmatched, glob.String())
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), unmatched, nil
}

// isPinned reports whether a file is one of a pinned revision's own.
func (s *snapshot) isPinned(path string) bool {
	_, found := s.files.Find(path)
	return found && s.pin != ""
}

func (s *snapshot) readFragment(path string) (*codegraph.Fragment, error) {
	var text string
	var err error
	switch {
	case s.isPinned(path):
		text, err = s.ReadText(path)
	case !s.isInside(s.onDisk(path)):
		return nil, fmt.Errorf("the fragment %s leads out of the root; put the file itself there", path)
	default:
		text, err = tree.ReadFile(s.onDisk(path))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the fragment %s: %w", path, err)
	}
	return codegraph.ParseFragment(path, text)
}

// isInside reports whether a file on disk is below the root once its symlinks are followed.
func (l *location) isInside(file string) bool {
	resolved, err := filepath.EvalSymlinks(file)
	return err == nil && isBelow(l.root, resolved)
}

// staleness holds a fragment that names its commit against the pin, or else the checkout.
func (s *snapshot) staleness(f *codegraph.Fragment) *report.Problem {
	if f.Commit == "" {
		return nil
	}
	return federation.Stamp{File: "the fragment " + f.Source, Commit: f.Commit}.Against(s.wantedCommit(s.pin))
}

// findCodeFaults passes over a fragment that is not valid, which building the graph reports.
func (m *member) findCodeFaults() []report.Problem {
	var problems []report.Problem
	add := func(problem *report.Problem) {
		if problem != nil {
			problems = append(problems, *problem)
		}
	}
	if m.current != nil {
		paths, _, _ := m.current.listFragments()
		for _, path := range paths {
			if fragment, err := m.current.readFragment(path); err == nil {
				fragment.Source = m.shown(path)
				add(m.current.staleness(fragment))
			}
		}
	}
	if m.export != nil && m.entry.ExportCode != "" {
		g, problem := m.readCodeExport()
		if add(problem); g != nil {
			add(m.codeStaleness(g))
		}
		if g != nil && g.Summarise() == nil {
			add(&report.Problem{
				Kind: report.Partial, Message: "PARTIAL — " + m.declarer.shown(m.entry.ExportCode) + " does not say what it offers to other repositories, or takes from them",
				Fix: "export it again, without --no-provenance",
			})
		}
	}
	return problems
}

// codeStaleness holds a code export against the pin or the checkout and, with neither, against the export of the trace.
func (m *member) codeStaleness(g *codegraph.Graph) *report.Problem {
	stamp := federation.Stamp{File: m.declarer.shown(m.entry.ExportCode), Commit: g.Commit, Dirty: g.Dirty}
	return cmp.Or(stamp.Against(m.wanted), stamp.Beside(m.exportStamp()))
}

func (m *member) readCodeExport() (*codegraph.Graph, *report.Problem) {
	var g *codegraph.Graph
	raw, err := tree.ReadUpTo(m.declarer.onDisk(m.entry.ExportCode), limit.Export)
	if err == nil {
		g, err = codegraph.ParseExport(raw)
	}
	if err != nil {
		return nil, unusable(m.declarer.shown(m.entry.ExportCode), "code", err)
	}
	return g, nil
}
