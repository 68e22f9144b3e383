// Package codes is the one table of findings and notices. It gives each code its
// kind and its effects, and gives docs/findings.md and SARIF their descriptions.
package codes

import "sync"

// Code is the word that scripts match on. A released code keeps its meaning.
type Code string

// Kind says how a finding bears on a gate.
type Kind string

// The kinds.
const (
	// Violation is a fault in the scanned files.
	Violation Kind = "violation"
	// Gap is coverage or evidence that is asked for and missing.
	Gap Kind = "gap"
	// Suspect is something that a change may have made wrong, and that nobody has reviewed.
	Suspect Kind = "suspect"
	// Notice is no finding, but a limit of the run.
	Notice Kind = "notice"
)

// FindingKinds lists the kinds of finding, gravest first.
func FindingKinds() []Kind { return []Kind{Violation, Gap, Suspect} }

// Effects says what else may be wrong where a finding stands, and how others treat it.
type Effects uint8

// The effects. Every row of the table states its own.
const (
	// DropsLinks means that links which were written may be missing from the graph.
	DropsLinks Effects = 1 << iota
	// HidesItems means that an item of the document, or an edit to one, may not have been read.
	HidesItems
	// TaintsSource means that another repository cannot trust what this one declares.
	TaintsSource
	// FromResults means that judging test results gives the finding, so that newer results replace it.
	FromResults
	// LimitsWalks means that the graph may lack something, so reports that list no findings give it as a notice.
	LimitsWalks
	// OfProduct marks a notice that a product gives once for all its members.
	OfProduct
	none Effects = 0
)

// Entry is a row of the table.
type Entry struct {
	Code    Code
	Kind    Kind
	Effects Effects
	// Meaning is one or two sentences of plain text with `code` spans, without the last full stop.
	Meaning string
}

// All returns the table, in the order of the manual.
func All() []Entry { return append(findings(), notices()...) }

var byCode = sync.OnceValue(func() map[Code]Entry {
	entries := map[Code]Entry{}
	for _, entry := range All() {
		entries[entry.Code] = entry
	}
	return entries
})

// Kind returns the code's kind.
func (c Code) Kind() Kind { return byCode()[c].Kind }

// Meaning explains the code. It is "" for a code from the export of a later release.
func (c Code) Meaning() string { return byCode()[c].Meaning }

// Has reports whether the code has any of these effects.
func (c Code) Has(effects Effects) bool { return byCode()[c].Effects&effects != 0 }
