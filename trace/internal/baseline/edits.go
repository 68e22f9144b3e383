package baseline

import (
	"slices"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
)

// This file tells reports what was done under requests.

// EditsUnder returns the last edit that a request has of each item, and each setting that it weakened.
func (j *Judgement) EditsUnder(r *request.Request) []report.RequestEdit {
	var edits []report.RequestEdit
	position := map[[2]string]int{}
	add := func(final request.Final, release string, approval report.Approval) {
		edit := report.RequestEdit{Note: final.Note, Release: release, Approval: approval}
		edit.Item.ID = final.Item
		key := [2]string{final.Item, final.Digest}
		if final.Item != config.FileName {
			key[1] = ""
			edit.Superseded = j.Err == nil && !j.isCurrent(final)
		}
		if at, isKnown := position[key]; isKnown {
			edits[at] = edit
			return
		}
		position[key] = len(edits)
		edits = append(edits, edit)
	}
	for _, final := range j.onlyRecorded(r) {
		add(final, "", report.ApprovalUnknown)
	}
	for _, u := range j.judge.uses[request.Key(r.ID)] {
		release, approval := "", report.Unapproved
		if !u.at.isSubject() {
			release = u.at.Name
		}
		if u.isAllowed {
			approval = report.Approved
		}
		add(u.Final, release, approval)
	}
	for _, final := range j.judge.refusals[request.Key(r.ID)] {
		add(final, "", report.Unapproved)
	}
	return edits
}

// onlyRecorded returns the wordings in a request's closing that no baseline here shows, as in a shallow clone.
func (j *Judgement) onlyRecorded(r *request.Request) []request.Final {
	closing := r.ClosingBy(j.Requests.Policy.Names)
	if closing == nil {
		return nil
	}
	isShown := map[[2]string]bool{}
	for _, u := range j.judge.uses[request.Key(r.ID)] {
		if final, found := u.finalIn(closing); found {
			isShown[[2]string{final.Item, final.Digest}] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(closing.Finals), func(final request.Final) bool {
		return isShown[[2]string{final.Item, final.Digest}]
	})
}

func (j *Judgement) isCurrent(final request.Final) bool {
	return final.Digest == wording.Of(j.today.Local(final.Item), j.today)
}

// Allowing returns the IDs of the requests that allowed an item's present wording, or its removal.
func (j *Judgement) Allowing(stableID string) []string {
	var ids []string
	for _, u := range j.judge.usesOf[stableID] {
		if u.isAllowed && !slices.Contains(ids, u.requestID) && j.isCurrent(u.Final) {
			ids = append(ids, u.requestID)
		}
	}
	return ids
}

// Weakened returns the settings that requests have allowed to be weakened since the baselines that reports show.
func (j *Judgement) Weakened() (settings []report.WeakenedSetting) {
	for _, u := range j.judge.usesOf[config.FileName] {
		setting := report.WeakenedSetting{How: u.Note, Request: u.requestID}
		if u.isAllowed && j.judge.isInShownStep(u) && !slices.Contains(settings, setting) {
			settings = append(settings, setting)
		}
	}
	return settings
}

// IsUnverified reports whether the requests that a changed item needs could not be read.
func (j *Judgement) IsUnverified(id string) bool {
	return j.Err != nil || slices.Contains(j.judge.unverified, id)
}
