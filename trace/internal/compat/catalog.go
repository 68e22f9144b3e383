// Package compat reads the interface definitions of a tree, and judges whether
// what was built against one version of them still works with another.
//
// Every format keeps one rule: a difference is judged, or is documentation, or is
// reported as unknown. References resolve through the tree alone.
package compat

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/report"
)

// Contract is one interface definition, as one tree has it.
type Contract struct {
	// Path is the main file.
	Path   string
	Format report.ContractFormat
	// Files holds the files whose change may change the contract, sorted. Some may be missing from the tree.
	Files []string
	// Fault says why the contract could not be read, or is nil.
	Fault *Fault

	// parts holds the files that make it up, where that is more than Path.
	parts []string
	// context holds files that it was read after, and that are judged on their own.
	context []string
	model   model
}

// model is what a format makes of a contract.
type model interface {
	// compare judges a later model of the same format.
	compare(later model, j judge)
	outline(o *Outline)
}

// Place is a line of a file, or the file as a whole for line 0.
type Place struct {
	Path string
	Line int

	atBase bool
}

// Fault is why something could not be read.
type Fault struct {
	Place
	Cause string
}

func (f *Fault) Error() string { return f.Cause }

// faultIn gives an error a place, unless it has one.
func faultIn(file string, err error) *Fault {
	if fault, ok := errors.AsType[*Fault](err); ok || err == nil {
		return fault
	}
	if past, isPast := errors.AsType[*limit.Error](err); isPast {
		return &Fault{Place{Path: file, Line: past.Line}, past.Cause + "; " + past.Remedy}
	}
	return &Fault{Place{Path: file}, err.Error()}
}

// reader finds the contracts among the files that it claims by name.
type reader struct {
	claims func(file string) bool
	read   func(c *Catalog, files []string) []*Contract
}

func readers() []reader {
	return []reader{
		{isDocument, readDocuments}, {isProto, readProto}, {isGraphQL, readGraphQL}, {isManifest, readManifests}, {isSQL, readSQL}, {isOtherContract, readOthers},
	}
}

// MayBeContract goes by a file's name alone.
func MayBeContract(file string) bool {
	return slices.ContainsFunc(readers(), func(r reader) bool { return r.claims(file) })
}

// Catalog is the contracts of one tree.
type Catalog struct {
	tree  *tree.Tree
	skips func(file string) bool

	// Contracts returns them all, sorted by path. It reads them when it is first called.
	Contracts func() ([]*Contract, error)

	mutex sync.Mutex
	// broken is set when git could not give a file, which says nothing about the file.
	broken error
}

// NewCatalog reads nothing yet. A file that skips holds for is no contract, though one may reference it.
func NewCatalog(t *tree.Tree, skips func(file string) bool) *Catalog {
	c := &Catalog{tree: t, skips: skips}
	c.Contracts = sync.OnceValues(c.readAll)
	return c
}

func (c *Catalog) readAll() ([]*Contract, error) {
	var all []*Contract
	for _, r := range readers() {
		all = append(all, r.read(c, c.claimed(r))...)
	}
	slices.SortStableFunc(all, func(a, b *Contract) int { return strings.Compare(a.Path, b.Path) })
	return all, c.broken
}

// claimed includes what is there and cannot be read as a file, so that it is reported.
func (c *Catalog) claimed(r reader) (files []string) {
	add := func(file string) {
		if r.claims(file) && !c.skips(file) {
			files = append(files, file)
		}
	}
	for _, file := range c.tree.Files {
		add(file.Path)
	}
	for _, skip := range c.tree.Skipped {
		add(skip.Path)
	}
	return sortedSet(files)
}

func (c *Catalog) has(file string) bool {
	_, found := c.tree.Find(file)
	return found
}

func (c *Catalog) read(file string) (string, error) {
	found, exists := c.tree.Find(file)
	if !exists {
		return "", fmt.Errorf("%s is no regular file of this repository: %w", file, fs.ErrNotExist)
	}
	text, err := c.tree.ReadText(found)
	if errors.Is(err, tree.ErrObject) {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.broken = cmp.Or(c.broken, err)
	}
	return text, err
}

// readBracketed is read for a language whose parser recurses at each bracket.
func (c *Catalog) readBracketed(file string) (string, error) {
	text, err := c.read(file)
	return text, cmp.Or(err, limit.Brackets(text))
}

// fingerprint is the same however the files are encoded, and whatever they are called. It is "" for no contract.
func (c *Catalog) fingerprint(contract *Contract) string {
	if contract == nil {
		return ""
	}
	sum := sha256.New()
	for _, file := range contract.Files {
		text, _ := c.read(file) // What cannot be read is a finding already.
		fmt.Fprintf(sum, "%d:%s", len(text), text)
	}
	return fmt.Sprintf("sha256:%x", sum.Sum(nil))
}

// readEach reads files on every core, and keeps the results that are not nil, in order.
func readEach[T any](files []string, read func(file string) *T) []*T {
	all := make([]*T, len(files))
	parallel.Each(len(files), func(i int) { all[i] = read(files[i]) })
	return slices.DeleteFunc(all, func(each *T) bool { return each == nil })
}

func sortedSet(texts ...[]string) []string {
	all := slices.Concat(texts...)
	slices.Sort(all)
	return slices.Compact(all)
}

// nearest returns the file that shares the most folders with from, and the first of several such.
func nearest(from string, files []string) string {
	shared := func(file string) int {
		n := 0
		for n < min(len(from), len(file)) && from[n] == file[n] {
			n++
		}
		return strings.Count(from[:n], "/")
	}
	return slices.MaxFunc(files, func(a, b string) int { return shared(a) - shared(b) })
}
