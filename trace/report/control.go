package report

import (
	"fmt"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
)

// Changes is how the document items differ from those of an earlier revision.
type Changes struct {
	// Since is the tag or revision compared with.
	Since string `json:"since"`
	// Items is sorted by ID.
	Items []ItemChange `json:"items"`
}

// ItemChange is one item that differs. Before is nil if it was added, and After if it was removed.
type ItemChange struct {
	Before *trace.Item `json:"before"`
	After  *trace.Item `json:"after"`
	// Reworded is set when the title, text or fields differ, re-wrapping and the Change field aside.
	Reworded bool `json:"reworded"`
	// Moved is set when the item is in another file.
	Moved bool `json:"moved"`
	// Linked and Unlinked hold the links from the item that it gained and lost.
	Linked   []*trace.Link `json:"linked"`
	Unlinked []*trace.Link `json:"unlinked"`
	// Requests holds the change requests that the item cites now and did not before.
	Requests []string `json:"requests"`
}

// Item returns the item as it is now, or as it was if it was removed.
func (c *ItemChange) Item() *trace.Item {
	if c.After != nil {
		return c.After
	}
	return c.Before
}

// Request is a change request.
type Request struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Path  string `json:"path"`
	State string `json:"state"`
	// Accepted is set when State is one that counts.
	Accepted bool `json:"accepted"`
	// Impacts holds the IDs and ranges that the request lists, as written.
	Impacts []string      `json:"impacts"`
	Fields  []trace.Field `json:"fields"`
}

// FrozenEdit is a frozen item that has changed since its baseline.
type FrozenEdit struct {
	ID       string `json:"id"`
	Baseline string `json:"baseline"`
	Digest   string `json:"digest"`
	// DigestWithRuns is what earlier releases recorded for an item that holds results, or "".
	DigestWithRuns string `json:"digest_with_runs,omitempty"`
}

// IsCauseOf reports whether a review was made of the item as it is.
func (e FrozenEdit) IsCauseOf(r Review) bool {
	return r.CauseDigest == e.Digest || r.CauseDigest == e.DigestWithRuns
}

// Review is one recorded decision that a suspect was looked at after its cause changed, or that a gap is waived.
type Review struct {
	// Item and Cause are stable IDs.
	Item  string `json:"item"`
	Cause string `json:"cause,omitempty"`
	// CauseRepo is set if the cause reaches the item only across repositories. It is what the item's repository calls the cause's.
	CauseRepo string `json:"cause_repo,omitempty"`
	Baseline  string `json:"baseline,omitempty"`
	// Decision is "updated", "reverified", "no-impact" or "waived".
	Decision string `json:"decision"`
	// A waiver has no cause. Finding and Rule name its gap, and Path the file of a gap that is of no item.
	Finding codes.Code `json:"finding,omitempty"`
	Rule    string     `json:"rule,omitempty"`
	Path    string     `json:"path,omitempty"`
	Reason  string     `json:"reason"`
	By      string     `json:"by"`
	Date    string     `json:"date"`
	// The review holds for as long as both digests do.
	ItemDigest  string `json:"item_digest"`
	CauseDigest string `json:"cause_digest,omitempty"`
	// Lapsed is set when either item has changed since. It is worked out, and never stored.
	Lapsed bool `json:"lapsed,omitempty"`
}

// Gap names what a waiver is for: "uncovered (rule tested)".
func (r Review) Gap() string {
	if r.Rule == "" {
		return string(r.Finding)
	}
	return fmt.Sprintf("%s (rule %s)", r.Finding, r.Rule)
}

// Baseline is a tag that freezes the items of some types.
type Baseline struct {
	Name   string   `json:"name"`
	Tag    string   `json:"tag"`
	Covers []string `json:"covers"`
}

// Draft is what a new change request is written from.
type Draft struct {
	// Series gives the next free ID.
	Series
	Title string
	// Folder is where requests are kept, from the root.
	Folder string
	// Required holds the fields that the request will need to be accepted.
	Required []string
	Impact   *Impact
	// Change is nil unless the request is drafted from a diff. Impact then holds its candidate too.
	Change *Change
	// Template is the project's own, or "".
	Template, TemplatePath string
}

// Series is a position in a run of numbered IDs.
type Series struct {
	Prefix        string
	Width, Number int
}

// ID returns the ID at that position, such as "CR-007".
func (s Series) ID() string { return fmt.Sprintf("%s%0*d", s.Prefix, s.Width, s.Number) }
