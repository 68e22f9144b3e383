// Package enrich asks CodeGraph, a separate program (npm @colbymchenry/codegraph), what depends on some code and which
// tests reach it. It runs three of its queries and nothing else. Whatever goes wrong is a Gap, never an empty answer.
package enrich

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// The bounds of one question. The last three hold for each run of the program.
const (
	maxAnchors = 3
	maxItems   = 25
	maxDepth   = 8
	maxOutput  = 256 << 10
	maxTime    = 2 * time.Second
)

// Anchor is a symbol to ask about, or a whole file if Symbol is empty.
type Anchor struct {
	// Path is relative to the root, with slashes.
	Path string
	// Symbol is a name such as "Cart::total".
	Symbol string
}

func (a Anchor) String() string {
	if a.Symbol == "" {
		return a.Path
	}
	return a.Path + "::" + a.Symbol
}

// Result is what CodeGraph said. It is whole only if it has no gaps.
type Result struct {
	// Version is the program's, if it told it.
	Version string
	// Anchors holds those that were asked about.
	Anchors []Anchor
	// Dependants is sorted by distance and then path.
	Dependants []Dependant
	// Tests holds the sorted paths of test files.
	Tests []string
	Gaps  []Gap
}

// Dependant is a file that depends on an anchor, at the symbol nearest to it.
type Dependant struct {
	Path string
	// Symbol is empty where it is the file itself that depends, as by an import.
	Symbol         string
	Line, Distance int
}

// Ask puts its questions to the index in root. The program is never taken from there, or from the
// other scanned folders. All are absolute. There is at least one anchor, and the first matter most.
//
// Implements: DSN-ENRICH
func Ask(root string, scanned []string, anchors []Anchor) Result {
	p, gap := findProgram(root, scanned...)
	if gap != nil {
		return Result{Gaps: []Gap{*gap}}
	}
	return p.ask(anchors)
}

func (p *program) ask(anchors []Anchor) (r Result) {
	var gap *Gap
	// The queries answer from a stale index without a word, so they are not put to one.
	if r.Version, gap = p.status(); r.note(gap) {
		return r
	}
	r.Anchors = atMost(&r, maxAnchors, anchors, "places to ask about")
	for _, anchor := range r.Anchors {
		dependants, gap := p.impact(anchor)
		r.note(gap)
		r.Dependants = append(r.Dependants, dependants...)
	}
	r.Dependants = atMost(&r, maxItems, nearestInEachFile(r.Dependants), "dependent files")
	tests, gap := p.affected(r.Anchors)
	r.note(gap)
	r.Tests = atMost(&r, maxItems, tests, "test files")
	return r
}

// note records a gap, and reports whether there was one.
func (r *Result) note(gap *Gap) bool {
	if gap != nil && !slices.Contains(r.Gaps, *gap) {
		r.Gaps = append(r.Gaps, *gap)
	}
	return gap != nil
}

func atMost[T any](r *Result, limit int, all []T, what string) []T {
	if len(all) > limit {
		r.note(truncated(fmt.Sprintf("there are %d %s, of which %d are taken", len(all), what, limit)))
	}
	return all[:min(len(all), limit)]
}

func nearestInEachFile(all []Dependant) []Dependant {
	slices.SortFunc(all, func(a, b Dependant) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.Path, b.Path),
			// A symbol says more than its file's import, which stands above it.
			cmp.Compare(min(len(b.Symbol), 1), min(len(a.Symbol), 1)), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Symbol, b.Symbol))
	})
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(d Dependant) bool {
		repeated := seen[d.Path]
		seen[d.Path] = true
		return repeated
	})
}
