package repo

import (
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/federation"
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// Code returns the code graph, and keeps it. It fails if a fragment is not valid.
func (r *Repo) Code() (*codegraph.Graph, error) { return r.code() }

// BuildCode is Code without keeping the graph, so that those of many siblings need not fit in memory.
func (r *Repo) BuildCode() (*codegraph.Graph, error) {
	earlier := r.keptCode()
	if r.later != nil {
		later, err := r.later.Code()
		if err != nil {
			return nil, err
		}
		earlier = r.sharedCode(func(path string) (*symbols.Unit, error) { return later.Units[path], nil })
	}
	sources := codegraph.Open(r.Files, r.Config, earlier)
	defer sources.Keep()
	if err := sources.Read(nil); err != nil {
		return nil, err
	}
	return r.LinkCode(sources)
}

// OpenCode lists the source files, and parses none. A version that Before made takes its unchanged files from later,
// which holds those of the later version, or is nil.
func (r *Repo) OpenCode(later *codegraph.Sources) *codegraph.Sources {
	earlier := r.keptCode()
	if r.later != nil && later != nil {
		earlier = r.sharedCode(later.Unit)
		earlier.Other = later
	}
	return codegraph.Open(r.Files, r.Config, earlier)
}

func (r *Repo) keptCode() codegraph.Earlier {
	return codegraph.Earlier{Cache: r.Cache, Root: r.Root, Memory: r.Kept.code, Content: r.Scanned.ContentOf}
}

func (r *Repo) sharedCode(parsedLater func(path string) (*symbols.Unit, error)) codegraph.Earlier {
	return codegraph.Earlier{Unit: func(path string) (*symbols.Unit, error) {
		if r.differ[path] {
			return nil, nil
		}
		return parsedLater(path)
	}}
}

// LinkCode makes a graph of the fragments, and of what was read of some sources that OpenCode gave.
func (r *Repo) LinkCode(sources *codegraph.Sources) (*codegraph.Graph, error) {
	var limitations []string
	for _, notice := range r.remarks {
		if notice.Code == codes.FileUnread {
			limitations = append(limitations, notice.Message)
		}
	}
	paths, unmatched, err := r.listFragments()
	if err != nil {
		return nil, err
	}
	var missing []report.CodeGap
	for _, glob := range unmatched {
		limitations = append(limitations, "NOT READ — no fragment matches "+glob)
		missing = append(missing, report.CodeGap{Kind: report.GapNoFragment, Name: glob})
	}
	var fragments []*codegraph.Fragment
	for _, path := range paths {
		fragment, err := r.readFragment(path)
		if err != nil {
			return nil, err
		}
		if problem := r.staleness(fragment, fragment.Source); problem != nil {
			limitations = append(limitations, problem.Error())
			missing = append(missing, report.CodeGap{Kind: report.GapNoFragment, Name: fragment.Adapter.ID})
		}
		fragments = append(fragments, fragment)
	}
	g, err := sources.Build(fragments, limitations)
	if err != nil {
		return nil, err
	}
	g.AddGaps(missing...)
	return g, nil
}

// listFragments returns the sorted paths of the fragments, and the globs that match none.
func (r *Repo) listFragments() (paths, unmatched []string, err error) {
	for _, glob := range r.Config.Fragments {
		// Other tools write fragments where git often ignores them, so even a revision gets those on disk.
		matches, err := r.Disk.Expand(r.Root, glob)
		if err != nil {
			return nil, nil, fmt.Errorf("cannot list the fragments in %s: %w", glob, err)
		}
		for _, file := range r.Files.Files {
			if r.Pin != "" && (config.Globs{glob}).Match(file.Path) {
				matches = append(matches, file.Path)
			}
		}
		if len(matches) == 0 {
			unmatched = append(unmatched, glob.String())
		}
		paths = append(paths, matches...)
	}
	slices.Sort(paths)
	return slices.Compact(paths), unmatched, nil
}

func (r *Repo) readFragment(path string) (*codegraph.Fragment, error) {
	var text string
	var err error
	_, isStored := r.Files.Find(path)
	switch {
	case isStored && r.Pin != "":
		text, err = r.Files.ReadPath(path)
	case !r.Disk.Exists(r.OnDisk(path)) || tree.LeadsOut(r.OnDisk(path), r.Root):
		return nil, fmt.Errorf("the fragment %s leads out of the root; put the file itself there", path)
	default:
		text, err = r.Disk.ReadFile(r.OnDisk(path))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the fragment %s: %w", path, err)
	}
	return codegraph.ParseFragment(path, text)
}

// staleness holds a fragment that names its commit against the pin, or else the checkout. It is nil for a fresh one.
func (r *Repo) staleness(f *codegraph.Fragment, shownAs string) *report.Problem {
	if f.Commit == "" {
		return nil
	}
	return federation.Stamp{File: "the fragment " + shownAs, Commit: f.Commit}.Against(r.Wanted(r.Pin))
}

// Problems names the stale fragments, by their paths as shown. Building the graph reports those that are not valid.
func (r *Repo) Problems(shown func(path string) string) []report.Problem {
	var problems []report.Problem
	paths, _, _ := r.listFragments()
	for _, path := range paths {
		fragment, err := r.readFragment(path)
		if err != nil {
			continue
		}
		if problem := r.staleness(fragment, shown(path)); problem != nil {
			problems = append(problems, *problem)
		}
	}
	return problems
}
