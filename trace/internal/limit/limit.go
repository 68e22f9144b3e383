// Package limit holds every limit on what tracemark reads, and the checks that several readers share.
// Each is a count, never a time, so a file is refused on every machine or on none. docs/limits.md states them.
package limit

import "fmt"

// Size is a number of bytes.
type Size int64

// The limits on size.
const (
	// File holds for any file that has no limit of its own below, fragments among them.
	File Size = 64 << 20
	// Parsed holds for Markdown and for source code that is parsed, whose syntax trees are many times their size.
	Parsed Size = 8 << 20
	// Line holds for a line of Markdown, which may carry a whole image.
	Line   Size = 4 << 20
	Config Size = 1 << 20
	Report Size = 512 << 20
	Export Size = 1 << 30
	// GitData holds for git's index, the index of a pack, and a file that has to be whole in memory to be compared.
	GitData Size = 1 << 30
	// AliasText is how much text the aliases of one YAML document may stand for.
	AliasText Size = 16 << 20
	// CaseNames is how long the names may be, together, that the scenarios and examples of one feature are given.
	CaseNames Size = 16 << 20
)

// The limits on depth.
const (
	// Blocks holds for Markdown's quotes and lists.
	Blocks = 100
	// Data holds for JSON, YAML, XML, TOML, GraphQL and protobuf.
	Data = 1000
	// Syntax holds for the syntax tree of source code, in which a chain of calls or of "else if" nests too.
	Syntax = 2000
	// DeltaChain holds for the deltas that one of git's objects is built from. Git writes at most 4,095.
	DeltaChain = 10_000
)

// The limits on mending one source file: how often it is parsed again, and how many bytes those parses may
// cover, in all and in error.
const (
	MendTries      = 4000
	MendBytes      = 256 << 20
	MendErrorBytes = 1 << 20
)

// Lines holds for Markdown, each line of which costs up to a kilobyte of memory.
const Lines = 500_000

// IDs holds for the times that a document writes an ID. Each may be an item, a link or a finding.
const IDs = 200_000

// SQLSteps is how many rules of the grammar may be tried for each token of a statement.
const SQLSteps = 200

// Causes is how many changed items one suspect is listed with, before they count as one.
const Causes = 32

// The limits on what a short text may stand for, in one file.
const (
	AliasValues = 1_000_000
	RangeItems  = 100_000
	GlobChoices = 10_000
	TableCells  = 1_000_000
	// InheritedTags holds for the tags of a Gherkin or Robot Framework file, each counted for every test that gets it.
	InheritedTags = 1_000_000
	// Signs holds for the quotes, list entries and signs of markup in a document, each of which costs a node or two.
	Signs = 1_000_000
	// MarkupSteps bounds the searches for the other end of a link, an emphasis or a tag.
	MarkupSteps = 1_000_000_000
)

// Error says which limit a file is past, and what to do about it.
//
// Implements: DSN-LIMITS
type Error struct {
	// Line is 0 if the file as a whole is at fault.
	Line          int
	Cause, Remedy string
}

// Where gives the cause with its line, if it has one.
func (e *Error) Where() string {
	if e.Line == 0 {
		return e.Cause
	}
	return fmt.Sprintf("%s at line %d", e.Cause, e.Line)
}

func (e *Error) Error() string { return e.Where() + "; " + e.Remedy }

func (s Size) String() string { return fmt.Sprintf("%d MiB", s>>20) }

// Check refuses a file of more than s bytes.
func (s Size) Check(size int64) error {
	if size <= int64(s) {
		return nil
	}
	return &Error{Cause: fmt.Sprintf("it is larger than %s", s), Remedy: "split it"}
}

// TooDeep is the error for nesting of more than deepest levels.
func TooDeep(line, deepest int) *Error {
	return &Error{line, fmt.Sprintf("it is nested more than %d deep", deepest), "flatten it"}
}
