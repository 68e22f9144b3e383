package report

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
)

// This file holds what a site shows of change control.

// Changes is how the document items differ from those of the baselines, or of another revision.
type Changes struct {
	// Since names all the tags and revisions compared with. It is "" if there is none.
	Since string `json:"since"`
	// Items is in the order of the repositories, and then of the IDs.
	// An item that two baselines hold in different wordings is in it twice.
	Items []JudgedChange `json:"items,omitempty"`
	// Documents holds those whose text outside items differs.
	Documents []DocumentChange `json:"documents,omitempty"`
	// Settings holds those that were weakened under a request.
	Settings []WeakenedSetting `json:"settings,omitempty"`
	// Uncompared holds the repositories of which Items says nothing.
	Uncompared []Omission `json:"uncompared,omitempty"`
	// Other holds the findings of change control that none of Items has, such as those of frozen code.
	Other []trace.Finding `json:"other,omitempty"`
}

// Omission is a repository that something could not be told of.
type Omission struct {
	// Repo is "" for this one.
	Repo string `json:"repo,omitempty"`
	Why  string `json:"why"`
}

// JudgedChange is a change, with what check says of it. Its Requests have the IDs of [Site.Requests].
type JudgedChange struct {
	ItemChange
	// Since names the tags, or the revision, that hold Before.
	Since    string   `json:"since"`
	Approval Approval `json:"approval"`
	// Part is as in a [Stage].
	Part string `json:"part,omitempty"`
	// Stages holds the wordings that the item has had since, the present one included.
	Stages []Stage `json:"stages,omitempty"`
	// Findings holds those of the item, and the violations in its requests.
	Findings []trace.Finding `json:"findings,omitempty"`
	// Suspects holds the unreviewed ones that a change to the item made.
	Suspects []*trace.Finding `json:"suspects,omitempty"`
}

// DocumentChange is a change to what a document says outside its items.
type DocumentChange struct {
	Path  string `json:"path"`
	Since string `json:"since"`
	// Redline keeps every word if only a figure or the layout differs.
	Redline []Edit `json:"redline"`
	// Findings holds the suspect that it makes of a frozen document, until that is reviewed.
	Findings []trace.Finding `json:"findings,omitempty"`
}

// WeakenedSetting is a part of the configuration that asks for less than it did.
type WeakenedSetting struct {
	// Repo is "" for this one.
	Repo    string `json:"repo,omitempty"`
	How     string `json:"how"`
	Request string `json:"request"`
}

// Approval says whether a change is allowed.
type Approval string

// The values of Approval.
const (
	Approved   Approval = "approved"
	Unapproved Approval = "not approved"
	// ApprovalUnknown is for a change whose baselines or requests could not be read.
	ApprovalUnknown Approval = "not verified"
	// ApprovalNotNeeded is for an item that is not frozen, and for a change that does not count, such as a move.
	ApprovalNotNeeded Approval = "needs no request"
)

// HasViolation reports whether check fails on one of some findings.
func HasViolation(findings []trace.Finding) bool {
	return slices.ContainsFunc(findings, func(f trace.Finding) bool { return f.Kind == codes.Violation })
}

// WholeRequest is a change request with all that was signed and done under it.
type WholeRequest struct {
	Request
	// Repos holds the repositories that keep their requests in its folder. "" is this one.
	Repos []string `json:"repos,omitempty"`
	// OwnID is the ID that they know it by. The Request's is qualified if another repository has taken that.
	OwnID string `json:"own_id"`
	// Text is its file, with the record of its signatures. It is "" if that cannot be read.
	Text string `json:"text"`
	// Signatures holds those that count.
	Signatures []RequestSignature `json:"signatures,omitempty"`
	Edits      []RequestEdit      `json:"edits,omitempty"`
	// Unjudged holds the repositories whose edits and suspects could not be worked out.
	Unjudged []Omission `json:"unjudged,omitempty"`
	// Suspects holds the unreviewed ones that its edits made, in documents, code and tests.
	Suspects []*trace.Finding `json:"suspects,omitempty"`
	// Findings holds those about the request itself.
	Findings []trace.Finding `json:"findings,omitempty"`
}

// IsFaulty reports whether check fails on the request, or on an edit under it.
func (r *WholeRequest) IsFaulty() bool {
	isRefused := func(e RequestEdit) bool { return e.Approval == Unapproved }
	return HasViolation(r.Findings) || slices.ContainsFunc(r.Edits, isRefused)
}

// IsAmended reports whether its text or its signatures were changed after it was signed.
func (r *WholeRequest) IsAmended() bool {
	return slices.ContainsFunc(r.Findings, func(f trace.Finding) bool { return f.Code == codes.RequestAmended })
}

// RequestSignature is an acceptance or a closing.
type RequestSignature struct {
	Signature
	// Act is "Accepted" or "Closed".
	Act string `json:"act"`
	// Repo names the repository that closed its part, if several share the request.
	Repo string `json:"repo,omitempty"`
}

// RequestEdit is an item, or a setting, that was changed under a request.
type RequestEdit struct {
	// Item has a stable ID, or the name of the configuration's file.
	Item trace.Ref `json:"item"`
	// Note is the item's title at the time, or the setting that was weakened.
	Note string `json:"note,omitempty"`
	// Release is the tag that first held the edit, or "".
	Release  string   `json:"release,omitempty"`
	Approval Approval `json:"approval"`
	// Superseded is set if the item has changed again since.
	Superseded bool `json:"superseded"`
	// Findings says why it is not approved.
	Findings []trace.Finding `json:"findings,omitempty"`
}

// Checkout is a repository whose files were read.
type Checkout struct {
	// Name is "" for this one.
	Name string `json:"name,omitempty"`
	// Configuration is the text of its settings, less comments, absolute paths and the address of the source.
	Configuration string `json:"configuration"`
	// Inferred is set if no file holds that.
	Inferred bool `json:"inferred"`
	// Uncommitted holds the paths that differ from its commit. It is nil without provenance.
	Uncommitted []string `json:"uncommitted,omitempty"`
}
