package project_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/project"
)

// These are the actions of a random history that tag, branch and merge. It has at most two branches at a time.

// release tags a new commit, which is later than all that a ledger holds.
func (h *history) release() bool {
	name := fmt.Sprint("v", len(h.releases)+1)
	h.note("tag %s", name)
	h.save(h.repo, name)
	h.run(h.repo, pick(h, []string{"tag ", "tag -a -m release "})+name)
	if h.oneIn(5) {
		h.note("tag %s-rc1 too", name)
		h.run(h.repo, "tag "+name+"-rc1")
	}
	h.tag(name)
	h.releases[name] = h.model.clone()
	h.compare()
	return true
}

// enter makes a model that of the working tree. A ledger does not go with the branch.
func (h *history) enter(m *model) {
	if h.hasLedger() {
		m.requests = h.requests
	}
	h.model = m
}

// fork starts a branch here, or at a tag as for a hotfix.
func (h *history) fork() bool {
	if h.other != nil {
		return false
	}
	start := "HEAD"
	h.base = h.model.clone()
	if h.oneIn(2) {
		start = pick(h, h.tags)
		h.base = h.releases[start]
	}
	h.other, h.otherBranch = h.model, h.branch
	h.branch = fmt.Sprint("branch-", h.next())
	h.enter(h.base.clone())
	h.note("start %s at %s", h.branch, start)
	h.run(h.repo, "checkout -q -b "+h.branch+" "+start)
	h.compare()
	return true
}

func (h *history) switchBranch() bool {
	if h.other == nil {
		return false
	}
	left := h.model
	h.enter(h.other)
	h.other = left
	h.branch, h.otherBranch = h.otherBranch, h.branch
	h.note("switch to %s", h.branch)
	h.run(h.repo, "checkout -q "+h.branch)
	h.compare()
	return true
}

// mayJoin reports whether there is another branch, and no request was changed on both.
func (h *history) mayJoin() bool {
	if h.other == nil || h.hasLedger() {
		return h.other != nil
	}
	for name, old := range h.base.requests {
		if h.requests[name] != old && h.other.requests[name] != old {
			return false
		}
	}
	return true
}

// takeOther joins the models, and resolves each conflict on disk as the model did.
func (h *history) takeOther() {
	if h.hasLedger() {
		h.other.requests = h.requests
	}
	h.join(h.base, h.other, func() bool { return h.oneIn(2) })
	for id, v := range h.items {
		h.set(id, v)
	}
}

func (h *history) merge() bool {
	if !h.mayJoin() {
		return false
	}
	if h.hasTagsBeyond(h.other) && h.other.hasTagsBeyond(h.model) {
		h.counts["merge of release lines"]++
	}
	name := h.otherBranch
	h.run(h.repo, "merge -q --no-ff --no-commit "+name)
	h.takeOther()
	h.base = h.other.clone()
	if !h.oneIn(4) {
		h.other = nil
	}
	return h.step(h.repo, "merge %s, giving %v", name, h.items)
}

func (h *history) squash() bool {
	if !h.mayJoin() || h.other.hasTagsBeyond(h.model) {
		return false
	}
	before := h.model.clone()
	h.run(h.repo, "merge -q --squash "+h.otherBranch)
	h.takeOther()
	h.other = nil
	// A typed acceptance and the amendments after it become one commit.
	for name, r := range h.requests {
		old := before.requests[name]
		if r != old && !r.isRecorded && r.isSigned() && (old == nil || old.isDeleted || old.remark != r.remark) {
			squashed := *r
			squashed.acceptedText = r.text
			h.setRequest(name, squashed)
		}
	}
	return h.step(h.repo, "squash %s, giving %v", h.otherBranch, h.items)
}

// rebase moves this branch onto the other one, if it has no tag or merge and there can be no conflict.
func (h *history) rebase() bool {
	if !h.mayJoin() || h.hasTagsBeyond(h.other) || h.run(h.repo, "rev-list --merges "+h.otherBranch+"..") != "" {
		return false
	}
	ours := strings.Fields(h.run(h.repo, "log --format= --name-only --no-renames "+h.otherBranch+".."))
	theirs := strings.Fields(h.run(h.repo, "diff --name-only --no-renames ..."+h.otherBranch))
	isShared := func(path string) bool { return path != project.ReviewsFile && slices.Contains(theirs, path) }
	if len(ours) == 0 || slices.ContainsFunc(ours, isShared) {
		return false
	}
	h.run(h.repo, "rebase -q "+h.otherBranch)
	h.takeOther()
	h.other = nil
	return h.step(h.repo, "rebase onto %s", h.otherBranch)
}
