// Package finding holds the codes that findings carry, and their order.
package finding

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
)

// Code is the slug that scripts match on. docs/findings.md explains each.
type Code string

// Faults in reading files and joining what they hold.
const (
	UnknownID         Code = "unknown-id"
	DuplicateID       Code = "duplicate-id"
	MalformedID       Code = "malformed-id"
	AmbiguousID       Code = "ambiguous-id"
	BadRange          Code = "bad-range"
	OutdatedLink      Code = "outdated-link"
	WrongTypes        Code = "wrong-types"
	OutsideFiles      Code = "outside-files"
	UnreadDeclaration Code = "unread-declaration"
	UnreadableMarker  Code = "unreadable-marker"
	UnattachedMarker  Code = "unattached-marker"
	MisspeltLink      Code = "misspelt-link"
	UnreadableFile    Code = "unreadable-file"
	InvalidUTF8       Code = "invalid-utf8"
	UnclosedBlock     Code = "unclosed-block"
	IndentedBlock     Code = "indented-block"
	BrokenFrontMatter Code = "broken-front-matter"
	BrokenTableRow    Code = "broken-table-row"
)

// Faults against the rules of the configuration.
const (
	Cycle           Code = "cycle"
	MissingField    Code = "missing-field"
	MisspeltField   Code = "misspelt-field"
	MisspeltRule    Code = "misspelt-rule"
	DisallowedValue Code = "disallowed-value"
	Uncovered       Code = "uncovered"
	Orphan          Code = "orphan"
)

// Faults in change control.
const (
	ChangeMissing      Code = "change-missing"
	ChangeReused       Code = "change-reused"
	RequestUnknown     Code = "request-unknown"
	RequestNotAccepted Code = "request-not-accepted"
	RequestOmitsItem   Code = "request-omits-item"
	RequestMalformed   Code = "request-malformed"
	RequestIncomplete  Code = "request-incomplete"
	FrozenDeleted      Code = "frozen-deleted"
	BaselineWeakened   Code = "baseline-weakened"
	ReviewsMalformed   Code = "reviews-malformed"
	Suspect            Code = "suspect"
)

// At returns a finding with this code, and the kind that goes with the code.
func (c Code) At(path string, line int, id, message, fix string) trace.Finding {
	return trace.Finding{Code: string(c), Kind: c.kind(), ID: id, Path: path, Line: line, Message: message, Fix: fix}
}

// On returns a finding at the place where item is declared.
func (c Code) On(item *trace.Item, message, fix string) trace.Finding {
	return c.At(item.Path, item.Line, item.ID, message, fix)
}

func (c Code) kind() trace.FindingKind {
	switch c {
	case Uncovered, Orphan, IndentedBlock:
		return trace.Gap
	case Suspect:
		return trace.Suspect
	default:
		return trace.Violation
	}
}

// DropsLinks reports whether a finding with this code can stand for links
// that were written but are not in the graph.
func (c Code) DropsLinks() bool {
	switch c {
	case UnknownID, MalformedID, AmbiguousID, BadRange, WrongTypes, OutsideFiles, UnreadDeclaration,
		UnreadableMarker, UnattachedMarker, MisspeltLink, UnreadableFile, UnclosedBlock, IndentedBlock,
		BrokenFrontMatter, BrokenTableRow:
		return true
	default:
		return false
	}
}

// HidesItems reports whether a finding with this code, in a document, can stand for an item or an edit that was not read.
func (c Code) HidesItems() bool {
	switch c {
	case DuplicateID, MalformedID, OutsideFiles, UnreadDeclaration, UnreadableFile, InvalidUTF8, UnclosedBlock, IndentedBlock,
		BrokenFrontMatter, BrokenTableRow:
		return true
	default:
		return false
	}
}

// Sorted orders findings by kind and place, in place, and drops repeats. It never returns nil.
func Sorted(findings []trace.Finding) []trace.Finding {
	if findings == nil {
		return []trace.Finding{}
	}
	slices.SortFunc(findings, compare)
	return slices.CompactFunc(findings, func(a, b trace.Finding) bool { return compare(a, b) == 0 })
}

func compare(a, b trace.Finding) int {
	if a.Kind != b.Kind {
		kinds := []trace.FindingKind{trace.Violation, trace.Gap, trace.Suspect}
		return cmp.Compare(slices.Index(kinds, a.Kind), slices.Index(kinds, b.Kind))
	}
	if a.Path != b.Path {
		return trace.CompareIDs(a.Path, b.Path)
	}
	return cmp.Or(
		cmp.Compare(a.Line, b.Line),
		strings.Compare(a.Repo, b.Repo),
		strings.Compare(a.Code, b.Code),
		trace.CompareIDs(a.ID, b.ID),
		strings.Compare(a.Message, b.Message),
		strings.Compare(a.Fix, b.Fix),
	)
}
