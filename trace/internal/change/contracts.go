package change

import (
	"errors"
	"slices"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/compat"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// Contracts judges each contract that the diff touches, and sorts them by path.
//
// Implements: DSN-CONTRACTS
func (c *Comparison) Contracts() ([]report.Contract, error) {
	// A contract may reference any file but code, so only a diff of code alone needs no reading.
	isOther := func(path string) bool { return path != "" && !lang.Of(path).IsParsed() }
	if !slices.ContainsFunc(c.deltas, func(d tree.Delta) bool { return isOther(d.Old.Path) || isOther(d.New.Path) }) {
		return []report.Contract{}, nil
	}
	// A change cannot hide a contract by excluding it.
	excluded := func(path string) bool { return c.Before.Config.Skips(path) && c.After.Config.Skips(path) }
	judged, err := compat.Compare(compat.NewCatalog(c.Before.Files, excluded), compat.NewCatalog(c.After.Files, excluded), c.deltas)
	return judged, errors.Join(err, c.noteExcludedContracts(excluded))
}

func (c *Comparison) noteExcludedContracts(excluded func(path string) bool) error {
	wanted := map[string]bool{}
	for _, delta := range c.deltas {
		wanted[delta.Path()] = excluded(delta.Path())
	}
	var paths []string
	for _, files := range []*tree.Tree{c.Before.Files, c.After.Files} {
		found, err := compat.NewCatalog(files, func(path string) bool { return !wanted[path] }).Contracts()
		if err != nil {
			return err
		}
		for _, contract := range found {
			paths = append(paths, contract.Path)
		}
	}
	slices.Sort(paths)
	if len(paths) > 0 {
		c.note(codes.ContractsExcluded,
			"contracts: NOT COMPARED, because the configuration excludes them: %s", words.Some(slices.Compact(paths)))
	}
	return nil
}
