package report

import (
	"strings"

	"github.com/tracemark/tracemark/trace"
)

// Change is what a diff touches, what else to check, and who should review it. No list in it is cut.
type Change struct {
	Header
	Compared Compared `json:"compared"`
	// Files is sorted by path.
	Files []ChangedFile `json:"files"`
	TraceImpact
	ThroughCode CodeImpact `json:"through_code"`
	// Documents holds the traced ones whose text outside items differs.
	Documents []DocumentChange `json:"documents"`
	// Affected holds the files outside the diff that are worth a look, likeliest first.
	Affected []AffectedFile `json:"affected"`
	History  HistoryRead    `json:"history"`
	Code     CodeSummary    `json:"code"`
	ReviewPlan
	// Contracts is sorted by path.
	Contracts []Contract `json:"contracts"`
	// Request is nil unless a change request was to be held against the diff.
	Request *RequestCheck `json:"request,omitempty"`
	// Failures says which of the gates that were asked for failed.
	Failures []string `json:"failures"`
	// Verdicts is nil unless test results were given or typed.
	Verdicts []Verdict `json:"verdicts,omitzero"`
	// ListAll has text and Markdown hold everything.
	ListAll bool `json:"-"`
}

// Compared names the two sides of a diff.
type Compared struct {
	// Against is the revision as it was given, or "" if there is none.
	Against string `json:"against"`
	// MergeBase is set when the base is where the other side left Against.
	MergeBase bool `json:"merge_base"`
	// To is a revision as it was given, or "" for the working tree and the index.
	To     string `json:"to"`
	Staged bool   `json:"staged"`
	// The commits are given only with provenance.
	BaseCommit string `json:"base_commit,omitempty"`
	ToCommit   string `json:"to_commit,omitempty"`
}

// Status says what became of a file or a symbol.
type Status string

// The statuses.
const (
	StatusAdded    Status = "added"
	StatusModified Status = "modified"
	StatusDeleted  Status = "deleted"
	StatusRenamed  Status = "renamed"
	// StatusAssumed is for what has no diff and was to be taken as changed.
	StatusAssumed Status = "assumed"
)

// ChangedFile is one path of a diff.
type ChangedFile struct {
	// Path is the new path, or the old one of a deleted file.
	Path    string `json:"path"`
	Status  Status `json:"status"`
	OldPath string `json:"old_path,omitempty"`
	// Symbols is in the order of the file, with the deleted ones last.
	Symbols []ChangedSymbol `json:"symbols"`
	// TopLevel is set when code outside every symbol changed.
	TopLevel bool `json:"top_level,omitempty"`
	// SameCode is set when the file was parsed, and differs only in comments, formatting, name or mode.
	SameCode bool `json:"same_code,omitempty"`
}

// ChangedSymbol is a function, a method, a type, a variable or a test.
type ChangedSymbol struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Line   int    `json:"line"`
}

// TraceImpact is what a diff touches by the links that people wrote.
type TraceImpact struct {
	// Traced is false when neither side has a document item or a link.
	Traced bool `json:"traced"`
	// Items holds the changed items, then those upstream, then those downstream, each sorted by ID.
	// No automated test is among them.
	Items []TouchedItem `json:"items"`
	// Tests holds the automated tests to run, sorted by ID.
	Tests []TouchedItem `json:"tests"`
	// RemovedTests holds the linked tests that are gone, sorted by ID.
	RemovedTests []string `json:"removed_tests"`
	// Untraced holds the changed source files that no link reaches.
	Untraced []string `json:"untraced"`
	ImpactsLine
}

// CodeImpact is what a diff reaches through code that uses it, and no written link shows. The nearest come first.
type CodeImpact struct {
	Items []CodeReached `json:"items"`
	// Tests also holds those without a link, and whole files of tests.
	Tests []CodeReached `json:"tests"`
}

// CodeReached is an item or a test. Its Via leads from the change to the code that Because starts from.
type CodeReached struct {
	Affected
	Because string `json:"because"`
	// Command is as in a [RiskTest].
	Command string `json:"command,omitempty"`
}

// Relation says how a diff bears on an item.
type Relation string

// The relations, closest first.
const (
	// Changed items are in the diff.
	Changed Relation = "changed"
	// Upstream items are what changed code cites or a changed item no longer covers, and their ancestors.
	Upstream Relation = "upstream"
	// Downstream items depend on a changed or an upstream one.
	Downstream Relation = "downstream"
)

// TouchedItem is an item as it is now, or as it was if it is gone.
type TouchedItem struct {
	*trace.Item
	Relation Relation `json:"relation"`
	// Because says how it changed, or what leads to it.
	Because string `json:"because"`
	// Change is nil unless it is a document item that differs, and Redline unless its wording does.
	Change  *ItemChange `json:"change,omitempty"`
	Redline []Edit      `json:"redline,omitempty"`
	// IsManualTest is set for a test in a document that can still be carried out.
	IsManualTest bool `json:"-"`
}

// Priority says how strong the evidence is that a file needs a look.
type Priority string

// The priorities, strongest first.
const (
	PriorityHigh   Priority = "high"
	PriorityMedium Priority = "medium"
	PriorityReview Priority = "review"
)

// AffectedFile is a file that the diff leaves as it was, and may have to change with it.
type AffectedFile struct {
	Path     string   `json:"path"`
	Priority Priority `json:"priority"`
	// Reasons holds all of them, strongest first.
	Reasons []string `json:"reasons"`
	// Evidence holds the same reasons in the same order, each with where it comes from.
	Evidence []Evidence `json:"evidence"`
}

// HistoryRead says how much history the affected files rest on.
type HistoryRead struct {
	// Changes counts the commits and merged branches that were used, and Bulk those left out for their size.
	Changes int `json:"changes"`
	Bulk    int `json:"bulk"`
	// Since is the day, in UTC, before which nothing was used, or "".
	Since string `json:"since,omitempty"`
}

// RequestCheck is a change request held against a diff.
type RequestCheck struct {
	Request
	// Unlisted holds the changed items that the request does not list. Any of them fails the gate.
	Unlisted []string `json:"unlisted"`
	// Untouched holds the entries of its Impacts that the diff neither changes nor leads to.
	Untouched []string `json:"untouched"`
	// Unreviewed holds the items downstream of a changed one that no review covers.
	Unreviewed []string `json:"unreviewed"`
	// ThroughCode holds the covered upstream items that the request does not list.
	ThroughCode []string `json:"through_code"`
}

// Ways names the ways in which an item changed: added or removed, or any of reworded, relinked and moved.
func (c *ItemChange) Ways() []string {
	switch {
	case c.Before == nil:
		return []string{"added"}
	case c.After == nil:
		return []string{"removed"}
	}
	var all []string
	if c.Reworded {
		all = append(all, "reworded")
	}
	if len(c.Linked)+len(c.Unlinked) > 0 {
		all = append(all, "relinked")
	}
	if c.Moved {
		all = append(all, "moved")
	}
	return all
}

// Redline compares all that the item said with all that it says. It is nil if the wording is the same.
func (c *ItemChange) Redline() []Edit {
	if c.Before != nil && c.After != nil && !c.Reworded {
		return nil
	}
	return Redline(wording(c.Before), wording(c.After))
}

// wording is all that an item says, as one text. It is "" for no item.
func wording(it *trace.Item) string {
	if it == nil {
		return ""
	}
	text := it.ID + " " + it.Title
	if it.TitleFromText {
		text = it.ID
	}
	text += "\n" + strings.TrimSpace(it.Text)
	for _, f := range it.Fields {
		if !f.InText {
			text += "\n" + f.Name + ": " + f.Value
		}
	}
	return text
}
