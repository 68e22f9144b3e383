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
	Since string
	// Items is in the order of the repositories, and then of the IDs.
	// An item that two baselines hold in different wordings is in it twice.
	Items []JudgedChange
	// Uncompared holds the repositories of which Items says nothing.
	Uncompared []Omission
	// Other holds the findings of change control that none of Items has, such as those of frozen code.
	Other []trace.Finding
}

// Omission is a repository that something could not be told of.
type Omission struct {
	// Repo is "" for this one.
	Repo, Why string
}

// JudgedChange is a change, with what check says of it. Its Requests have the IDs of [Site.Requests].
type JudgedChange struct {
	ItemChange
	// Since names the tags, or the revision, that hold Before.
	Since    string
	Approval Approval
	// Findings holds those of the item, and the violations in its requests.
	Findings []trace.Finding
	// Suspects holds the unreviewed ones that a change to the item made.
	Suspects []*trace.Finding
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
	Repos []string
	// OwnID is the ID that they know it by. The Request's is qualified if another repository has taken that.
	OwnID string
	// Text is its file, with the record of its signatures. It is "" if that cannot be read.
	Text string
	// Signatures holds those that count.
	Signatures []RequestSignature
	Edits      []RequestEdit
	// Unjudged holds the repositories whose edits and suspects could not be worked out.
	Unjudged []Omission
	// Suspects holds the unreviewed ones that its edits made, in documents, code and tests.
	Suspects []*trace.Finding
	// Findings holds those about the request itself.
	Findings []trace.Finding
}

// IsFaulty reports whether check fails on the request, or on an edit under it.
func (r *WholeRequest) IsFaulty() bool {
	isRefused := func(e RequestEdit) bool { return e.Approval == Unapproved }
	return HasViolation(r.Findings) || slices.ContainsFunc(r.Edits, isRefused)
}

// RequestSignature is an acceptance or a closing.
type RequestSignature struct {
	Signature
	// Act is "Accepted" or "Closed".
	Act string
	// Repo names the repository that closed its part, if several share the request.
	Repo string
}

// RequestEdit is an item, or a setting, that was changed under a request.
type RequestEdit struct {
	// Item has a stable ID, or the name of the configuration's file.
	Item trace.Ref
	// Note is the item's title at the time, or the setting that was weakened.
	Note string
	// Release is the tag that first held the edit, or "".
	Release  string
	Approval Approval
	// Superseded is set if the item has changed again since.
	Superseded bool
	// Findings says why it is not approved.
	Findings []trace.Finding
}

// Checkout is a repository whose files were read.
type Checkout struct {
	// Name is "" for this one.
	Name string
	// Configuration is the text of its settings, less comments, absolute paths and the address of the source.
	Configuration string
	// Inferred is set if no file holds that.
	Inferred bool
	// Uncommitted holds the paths that differ from its commit. It is nil without provenance.
	Uncommitted []string
}
