package enrich

import (
	"encoding/json"
	"fmt"

	"golang.org/x/mod/semver"
)

// statusAnswer is what "codegraph status --json" prints. A pointer tells a field that is absent from one that is zero.
type statusAnswer struct {
	Initialized    *bool
	Version        string
	ProjectPath    string
	PendingChanges *struct{ Added, Modified, Removed int }
	Index          *struct {
		ReindexRecommended bool
		State              string
		PendingRefs        int
	}
}

// oldestVersion is the first whose impact query tells namesakes apart.
const oldestVersion = "1.6.1"

// status returns the program's version, and a gap unless the root has an index that matches its files.
func (p *program) status() (version string, _ *Gap) {
	output, gap := p.run("status", nil, p.root)
	if gap != nil {
		return "", gap
	}
	var s statusAnswer
	if json.Unmarshal(output, &s) != nil || s.Initialized == nil || !semver.IsValid("v"+s.Version) {
		return "", unreadable("status")
	}
	return s.Version, s.gap(p.root)
}

func (s *statusAnswer) gap(root string) *Gap {
	switch {
	case semver.Major("v"+s.Version) != "v1" || semver.Compare("v"+s.Version, "v"+oldestVersion) < 0:
		return &Gap{Incompatible, fmt.Sprintf("CodeGraph is at version %s, and tracemark reads %s and later 1.x", s.Version, oldestVersion), "run " + install}
	// Without an index of its own, the answer is about the nearest folder upward that has one.
	case !*s.Initialized || !sameFile(s.ProjectPath, root):
		return &Gap{Missing, "CodeGraph has no readable index in the project's root", `run "codegraph init" there`}
	case s.PendingChanges == nil || s.Index == nil:
		return unreadable("status")
	case s.Index.ReindexRecommended:
		return stale("CodeGraph's index was built by an older version", "index")
	case s.Index.State != "complete" || s.Index.PendingRefs > 0:
		return stale("CodeGraph's index was not finished", "index")
	}
	if c := *s.PendingChanges; c.Added != 0 || c.Modified != 0 || c.Removed != 0 {
		return stale(fmt.Sprintf("CodeGraph's index is behind the files: %d added, %d modified, %d removed", c.Added, c.Modified, c.Removed), "sync")
	}
	return nil
}
