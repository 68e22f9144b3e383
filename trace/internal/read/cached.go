package read

import (
	"github.com/tracemark/tracemark/trace/internal/cache"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// Stored is a reusable scan as the cache holds it.
type Stored struct {
	Files          []*extract.File
	Blobs          []tree.Hash
	PytestSettings string
}

// RunCached is Run with the scan on a shelf as the earlier one. It still reads every file, and goes by its content.
//
// Implements: DSN-CACHE
func RunCached(t *tree.Tree, c *config.Config, shelf *cache.Shelf[Stored]) (*Result, error) {
	const name = "scan"
	earlier := &Result{Config: c}
	if stored, isKept := shelf.Find(name, c.Digest); isKept {
		earlier.Files = stored.Files
		earlier.blobs = stored.Blobs
		earlier.pytestSettings = stored.PytestSettings
	}
	r, err := Run(t, c, Options{Reusable: true, Earlier: earlier})
	if err != nil {
		return nil, err
	}
	if cache.IsWorthStoring(r.countNewSince(earlier), len(r.Files)) {
		shelf.Put(name, Stored{r.Files, r.blobs, r.pytestSettings}, c.Digest)
	}
	shelf.Save(func(string) bool { return true })
	return r, nil
}

// countNewSince counts the files that a later scan could take from r, and not from an earlier one.
func (r *Result) countNewSince(earlier *Result) (count int) {
	for _, file := range r.Files {
		if !file.RestsOnOthers && earlier.outcomeOf(file.Path).file != file {
			count++
		}
	}
	return count
}
