package project_test

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/project"
)

// action is something that a team does. do reports false, and changes nothing, if it makes no sense just now.
type action struct {
	name   string
	weight int
	do     func(*history) bool
}

func historyActions() []action {
	return []action{
		{"edit under a request", 14, (*history).editUnderRequest},
		{"edit", 2, (*history).editFreely},
		{"edit a suspect", 3, (*history).editSuspect},
		{"revert", 4, (*history).revert},
		{"repair", 8, (*history).repair},
		{"delete an item", 1, (*history).deleteItem},
		{"drop or restore the rule", 2, (*history).toggleRule},
		{"draft", 6, (*history).draft},
		{"accept", 10, (*history).accept},
		{"accept by hand", 7, (*history).acceptByHand},
		{"amend", 2, (*history).amend},
		{"reject", 1, (*history).reject},
		{"delete or restore a request", 1, (*history).toggleRequest},
		{"review", 12, (*history).reviewOne},
		{"close", 8, (*history).closeRequest},
		{"tag", 8, (*history).release},
		{"branch", 5, (*history).fork},
		{"switch", 5, (*history).switchBranch},
		{"merge", 3, (*history).merge},
		{"squash", 2, (*history).squash},
		{"rebase", 3, (*history).rebase},
	}
}

// pick returns one of some values, or the zero value if there are none.
func pick[T any](h *history, all []T) T {
	if len(all) == 0 {
		return *new(T)
	}
	return all[h.random.IntN(len(all))]
}

func (h *history) oneIn(n int) bool { return h.random.IntN(n) == 0 }

func (h *history) next() int {
	h.serial++
	return h.serial
}

func (h *history) pickID(ids []string, fits func(string) bool) string {
	return pick(h, where(ids, fits))
}

// pickRequest returns a copy of a request that is there and fits, or no name.
func (h *history) pickRequest(fits func(*modelRequest) bool) (string, modelRequest) {
	name := h.pickID(slices.Sorted(maps.Keys(h.requests)), func(name string) bool {
		return !h.requests[name].isDeleted && fits(h.requests[name])
	})
	if name == "" {
		return "", modelRequest{}
	}
	return name, *h.requests[name]
}

// pickMostly is pickRequest, but now and then takes one that does not fit.
func (h *history) pickMostly(fits func(*modelRequest) bool) (string, modelRequest) {
	isCareless := h.oneIn(6)
	return h.pickRequest(func(r *modelRequest) bool { return isCareless || fits(r) })
}

func (h *history) edit(id string, v version) bool {
	if id == "" || v.equal(h.items[id]) {
		return false
	}
	h.set(id, v)
	return h.step(h.repo, "set %s to wording %d %v", id, v.wording, v.cites)
}

// someWording returns a new wording, or one that the item had at a tag.
func (h *history) someWording(id string) int {
	if old := h.releases[pick(h, h.tags)].items[id].wording; old != 0 && h.oneIn(5) {
		return old
	}
	return h.next()
}

func (h *history) editUnderRequest() bool {
	name, r := h.pickMostly((*modelRequest).isInWork)
	id := pick(h, r.impacts)
	if h.oneIn(10) {
		id = pick(h, frozenIDs)
	}
	if name == "" {
		return false
	}
	if id == rulesFile {
		return h.edit(id, version{})
	}
	cites := []string{name}
	if h.oneIn(2) {
		cites = append(without(h.items[id].cites, cites), name)
	}
	return h.edit(id, version{h.someWording(id), cites})
}

func (h *history) editFreely() bool {
	id := pick(h, modelIDs)
	return h.edit(id, version{h.next(), h.items[id].cites})
}

// editSuspect changes an item that is affected, whether it has been reviewed or not.
func (h *history) editSuspect() bool {
	id := h.pickID(modelIDs, func(id string) bool { return h.mayReview(id, "no-impact") })
	return h.edit(id, version{h.next(), h.items[id].cites})
}

// revert gives an item the version that it had at some tag.
func (h *history) revert() bool {
	id := pick(h, modelIDs)
	return h.edit(id, h.releases[pick(h, h.tags)].items[id])
}

// repair takes back an edit that is not approved.
func (h *history) repair() bool {
	id := h.pickID(controlledIDs, h.isUnapproved)
	return h.edit(id, pick(h, h.approved(id)))
}

func (h *history) deleteItem() bool { return h.edit(pick(h, frozenIDs), version{}) }

func (h *history) toggleRule() bool {
	return h.edit(rulesFile, version{wording: 1 - h.items[rulesFile].wording})
}

// setField types a new value for a field of a request.
func (r *modelRequest) setField(field, value string) {
	r.file = regexp.MustCompile(`(?m)^- `+field+`:.*`).ReplaceAllLiteralString(r.file, "- "+field+": "+value)
}

// addImpact has a request list one more thing.
func (h *history) addImpact(r *modelRequest) {
	id := pick(h, slices.Concat(controlledIDs, frozenIDs[:3]))
	r.impacts = append(without(r.impacts, []string{id}), id)
	list := strings.Join(r.impacts, ", ")
	if h.hasLedger() {
		// A ledger may be shared, so a path says whose it is.
		list = strings.ReplaceAll(list, rulesFile, "shop:"+rulesFile)
	}
	r.setField("Impacts", list)
}

func (h *history) draft() bool {
	if waiting, _ := h.pickRequest((*modelRequest).isWaiting); waiting != "" && !h.oneIn(3) {
		return false
	}
	h.lastRequest++
	name := fmt.Sprintf("CR-%03d", h.lastRequest)
	r := modelRequest{state: "draft", text: h.next(), isComplete: !h.oneIn(8)}
	r.file = "# " + name + " A change\n\n- State: draft\n- Impacts:\n- Risk:\n"
	h.addImpact(&r)
	h.addImpact(&r)
	if r.isComplete {
		r.setField("Risk", "low")
	}
	h.setRequest(name, r)
	return h.step(h.ledger, "draft %s for %v (complete: %v)", name, r.impacts, r.isComplete)
}

func (h *history) amend() bool {
	name, r := h.pickRequest(func(r *modelRequest) bool { return !r.isClosed() })
	if name == "" {
		return false
	}
	r.text = h.next()
	r.isComplete = true
	r.setField("Risk", fmt.Sprint("level ", r.text))
	h.addImpact(&r)
	h.setRequest(name, r)
	return h.step(h.ledger, "amend %s for %v", name, r.impacts)
}

// sign runs accept or close. If that is done, the request gets its new file and is stored.
func (h *history) sign(command, name string, r modelRequest, isAllowed bool) bool {
	p := h.opened()
	defer p.Close()
	sign := p.Accept
	if command == "close" {
		sign = p.Conclude
	}
	signing, err := sign(project.SignQuery{ID: name, When: h.tick()})
	if !h.agree(command, name, isAllowed, err) {
		return true
	}
	content, err := signing.Apply([]byte(r.file))
	h.must(err)
	r.file = string(content)
	h.setRequest(name, r)
	return h.step(h.ledger, "%s %s", command, name)
}

func (h *history) accept() bool {
	name, r := h.pickMostly((*modelRequest).isWaiting)
	// The manual does not say what accepting twice does.
	if name == "" || r.isRecorded && r.isInWork() {
		return false
	}
	r.state = "accepted"
	r.acceptedText = r.text
	r.isRecorded = true
	return h.sign("accept", name, r, h.mayAccept(name))
}

func (h *history) acceptByHand() bool {
	name, r := h.pickRequest(func(r *modelRequest) bool { return r.isWaiting() && r.isComplete })
	if name == "" {
		return false
	}
	r.state = "accepted"
	r.remark = h.next()
	if !r.isRecorded {
		r.acceptedText = r.text
	}
	r.setField("State", fmt.Sprintf("accepted (by QA, %s)", h.clock.AddDate(0, 0, r.remark).Format("2006-01-02")))
	h.setRequest(name, r)
	return h.step(h.ledger, "type that %s is accepted", name)
}

func (h *history) closeRequest() bool {
	name, r := h.pickMostly((*modelRequest).isInWork)
	if name == "" {
		return false
	}
	r.state = "closed"
	r.closedAt = h.next()
	r.finals = append(slices.Clone(r.finals), h.toSign(name)...)
	// Of several latest tags, the record names the first.
	if len(h.lines) > 0 {
		r.closedAfter = slices.MinFunc(h.lines, func(a, b *line) int { return trace.CompareIDs(a.tag, b.tag) }).tag
	}
	if len(r.finals) == 0 && !h.oneIn(5) {
		return false
	}
	return h.sign("close", name, r, h.mayClose(name))
}

func (h *history) reject() bool {
	name, r := h.pickRequest(func(r *modelRequest) bool { return r.state == "accepted" })
	if name == "" {
		return false
	}
	r.state = pick(h, []string{"rejected", "withdrawn"})
	r.setField("State", r.state)
	h.setRequest(name, r)
	return h.step(h.ledger, "type that %s is %s", name, r.state)
}

func (h *history) toggleRequest() bool {
	names := slices.Sorted(maps.Keys(h.requests))
	name := h.pickID(names, func(name string) bool { return h.requests[name].isDeleted })
	if name == "" {
		name = pick(h, names)
	}
	if name == "" {
		return false
	}
	r := *h.requests[name]
	r.isDeleted = !r.isDeleted
	if !r.isDeleted && !r.isRecorded && r.isSigned() {
		// The commit that brings the file back types its state anew.
		r.acceptedText = r.text
	}
	h.setRequest(name, r)
	return h.step(h.ledger, "%s is deleted: %v", name, r.isDeleted)
}

func (h *history) reviewOne() bool {
	id := h.pickID(modelIDs, func(id string) bool { return slices.ContainsFunc(pairsOf(id), h.isSuspect) })
	if h.oneIn(20) {
		id = h.pickID(modelIDs, func(id string) bool { return !h.mayReview(id, "no-impact") })
	}
	if id == "" {
		return false
	}
	p := h.opened()
	defer p.Close()
	decision := pick(h, []string{"no-impact", "no-impact", "reverified", "updated"})
	if changes, followed := h.followed(id); len(h.lines) > 1 && 0 < followed && followed < changes {
		// The manual does not say from which of two lines a suspect must differ to count as updated.
		decision = "reverified"
	}
	reviews, err := p.Review(project.ReviewQuery{IDs: []string{id}, Decision: decision, Reason: "read", When: h.tick()})
	if !h.agree("review", id+" as "+decision, h.mayReview(id, decision), err) {
		return true
	}
	old, _ := os.ReadFile(h.path(project.ReviewsFile))
	content, err := project.AddReviews(old, reviews)
	h.must(err)
	h.write(files{project.ReviewsFile: string(content)})
	h.model.review(id, h.next())
	return h.step(h.repo, "review %s as %s", id, decision)
}
