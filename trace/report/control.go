package report

import (
	"fmt"
	"slices"
	"time"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
)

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
	// Accepted is set when it was accepted as it now reads, by someone who may. It stays set once the request is closed.
	Accepted bool `json:"accepted"`
	// Void says why a State that would count does not.
	Void string `json:"void,omitempty"`
	// Acceptance and Closing are nil where there is none, or nothing says who signed.
	Acceptance *Signature `json:"acceptance,omitempty"`
	Closing    *Signature `json:"closing,omitempty"`
	// Impacts holds the IDs and ranges that the request lists, as written.
	Impacts []string      `json:"impacts"`
	Fields  []trace.Field `json:"fields"`
}

// IsSelfApproved reports whether one of its signers wrote an edit under it.
func (r Request) IsSelfApproved() bool {
	return (r.Acceptance != nil && r.Acceptance.SelfApproved) || (r.Closing != nil && r.Closing.SelfApproved)
}

// Signed says in words who accepted and closed it, and why that does not count if it does not.
func (r Request) Signed() []string {
	var lines []string
	if r.Acceptance != nil {
		lines = append(lines, fmt.Sprintf("Accepted %s", r.Acceptance))
	}
	if r.Closing != nil {
		lines = append(lines, fmt.Sprintf("Closed %s", r.Closing))
	}
	if r.Void != "" {
		lines = append(lines, "It allows nothing, because it "+r.Void)
	}
	return lines
}

// Signature says who accepted or closed a request, as "Name <address>", and when.
type Signature struct {
	By string `json:"by"`
	// Date is "" for a state that was typed, and is not committed yet.
	Date string `json:"date,omitempty"`
	// Typed is set if git's history says this, and not the request.
	Typed bool `json:"typed,omitempty"`
	// SelfApproved is set if the signer wrote an edit under the request.
	SelfApproved bool `json:"self_approved,omitempty"`
}

// String gives the form that reports print.
func (s Signature) String() string {
	text := fmt.Sprintf("by %s on %.10s", s.By, s.Date)
	if s.Date == "" {
		text = fmt.Sprintf("by %s, not committed yet", s.By)
	}
	if s.SelfApproved {
		text += ", SELF-APPROVED"
	}
	return text
}

// FrozenEdit is a frozen item that has changed since change control began.
type FrozenEdit struct {
	ID       string `json:"id"`
	Baseline string `json:"baseline"`
	Digest   string `json:"digest"`
	// EarlierDigests holds those that earlier releases recorded for the item as it is.
	EarlierDigests []string `json:"earlier_digests,omitempty"`
	// Tagged is the time of the baseline that first had the edit. It is zero for one since the latest.
	Tagged time.Time `json:"tagged,omitzero"`
}

// IsCauseOf reports whether a review was made of the item as it is.
func (e FrozenEdit) IsCauseOf(r Review) bool {
	return r.CauseDigest == e.Digest || slices.Contains(e.EarlierDigests, r.CauseDigest)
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

// IsOfResult reports whether a waiver is for the result of a test, and so also lapses with what that verifies.
func (r Review) IsOfResult() bool {
	return r.Finding.Has(codes.FromResults) || r.Finding == codes.ResultLapsed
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
	// IsTest tells the manual and automated tests among the items downstream.
	IsTest func(trace.Reached) bool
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
