package project_test

import (
	"maps"
	"slices"
)

// This is the model of what is approved. It follows docs/change-control.md and docs/requests.md, and knows nothing of
// git, files or digests. It only ever moves forward, whereas tracemark works everything out again from the history.

const rulesFile = ".tracemark.yaml"

var (
	// frozenIDs are the items that a baseline freezes. The last two are not there at first.
	frozenIDs = []string{"REQ-1", "REQ-2", "DSN-1", "DSN-2", "REQ-3", "DSN-3"}
	// modelIDs adds the components, which can only be suspects.
	modelIDs = append(slices.Clone(frozenIDs), "src/a.py", "src/b.py")
	// upstreamOf gives the item that each one links to.
	upstreamOf = map[string]string{
		"DSN-1": "REQ-1", "DSN-2": "REQ-2", "DSN-3": "REQ-2", "src/a.py": "DSN-1", "src/b.py": "REQ-2",
	}
)

// version is how an item reads. Wording 0 is an item that is not there. For rulesFile it is a dropped rule.
type version struct {
	wording int
	cites   []string
}

func (v version) equal(other version) bool {
	return v.wording == other.wording && slices.Equal(v.cites, other.cites)
}

// modelRequest is a change request. Nobody changes one in place, so that branches may share it.
type modelRequest struct {
	state   string
	impacts []string
	// text counts up with each amendment, and acceptedText is the one that was accepted last.
	text, acceptedText int
	// remark tells one typed acceptance from the next.
	remark                            int
	isComplete, isRecorded, isDeleted bool
	// finals holds the wordings that it was closed with.
	finals map[string]int
	// file is the content on disk, which the model never reads.
	file string
}

func (r *modelRequest) isClosed() bool { return r.state == "closed" }

func (r *modelRequest) isSigned() bool { return !r.isDeleted && (r.state == "accepted" || r.isClosed()) }

func (r *modelRequest) isAccepted() bool { return r.isSigned() && r.acceptedText == r.text }

func (r *modelRequest) allows(id string, wording int) bool {
	final, isFinal := r.finals[id]
	return r.isAccepted() && slices.Contains(r.impacts, id) && (!r.isClosed() || isFinal && final == wording)
}

// pair is an item and something upstream of it.
type pair struct{ item, cause string }

// sight is how both ends of a pair read at one time.
type sight struct{ item, cause int }

type modelReview struct {
	pair
	sight
}

// use is an edit under a request.
type use struct{ request, item string }

// settled is what the tags so far have settled. Only a tag, or a merge that brings one, makes a new value.
type settled struct {
	tags []string
	// approved is the last version of each item that needed no further request.
	approved map[string]version
	// seen is how each pair read when its item was last no suspect.
	seen map[pair]sight
	// used holds the wording that each request allowed.
	used map[use]int
}

// model is the state of one branch.
type model struct {
	items    map[string]version
	requests map[string]*modelRequest
	reviews  map[modelReview]bool
	settled
}

func (m *model) clone() *model {
	return &model{maps.Clone(m.items), maps.Clone(m.requests), maps.Clone(m.reviews), m.settled}
}

func (m *model) has(id string) bool { return m.items[id].wording != 0 }

func (m *model) sightOf(p pair) sight { return sight{m.items[p.item].wording, m.items[p.cause].wording} }

func pairsOf(ids ...string) []pair {
	var pairs []pair
	for _, id := range ids {
		for cause := upstreamOf[id]; cause != ""; cause = upstreamOf[cause] {
			pairs = append(pairs, pair{id, cause})
		}
	}
	return pairs
}

// isAffected reports whether the cause has changed under the item.
func (m *model) isAffected(p pair) bool { return m.seen[p].cause != m.items[p.cause].wording }

func (m *model) isSuspect(p pair) bool {
	return m.has(p.item) && m.isAffected(p) && !m.reviews[modelReview{p, m.sightOf(p)}]
}

// isChanged reports whether an item needs a request. Putting a rule back needs none.
func (m *model) isChanged(id string) bool {
	if id == rulesFile {
		return m.items[id].wording < m.approved[id].wording
	}
	return m.items[id].wording != m.approved[id].wording
}

// claimed returns the requests that a change is said to be under.
func (m *model) claimed(id string) []string {
	if !m.isChanged(id) {
		return nil
	}
	if id != rulesFile {
		isOld := func(name string) bool { return slices.Contains(m.approved[id].cites, name) }
		return slices.DeleteFunc(slices.Clone(m.items[id].cites), isOld)
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m.requests)), func(name string) bool {
		_, isUsed := m.used[use{name, id}]
		return !m.requests[name].allows(id, 0) || isUsed && m.requests[name].isClosed()
	})
}

func (m *model) isUnapproved(id string) bool {
	refuses := func(name string) bool { return !m.requests[name].allows(id, m.items[id].wording) }
	claimed := m.claimed(id)
	return m.isChanged(id) && (len(claimed) == 0 || slices.ContainsFunc(claimed, refuses))
}

// editsUnder returns the wording of each item that was changed under a request.
func (m *model) editsUnder(name string) map[string]int {
	edits := map[string]int{}
	for id, now := range m.items {
		if wording, isUsed := m.used[use{name, id}]; isUsed {
			edits[id] = wording
		}
		if slices.Contains(m.claimed(id), name) && m.requests[name].allows(id, now.wording) {
			edits[id] = now.wording
		}
	}
	return edits
}

func (m *model) mayAccept(name string) bool {
	r := m.requests[name]
	return !r.isDeleted && r.isComplete && !r.isClosed()
}

func (m *model) mayClose(name string) bool {
	edits := m.editsUnder(name)
	isInTheWay := func(p pair) bool {
		_, isEdited := edits[p.cause]
		return isEdited && m.isSuspect(p)
	}
	r := m.requests[name]
	return r.isAccepted() && !r.isClosed() && !slices.ContainsFunc(pairsOf(modelIDs...), isInTheWay)
}

func (m *model) mayReview(id, decision string) bool {
	return slices.ContainsFunc(pairsOf(id), func(p pair) bool {
		return m.has(id) && m.isAffected(p) && (decision != "updated" || m.seen[p].item != m.items[id].wording)
	})
}

func (m *model) review(id string) {
	for _, p := range pairsOf(id) {
		if m.isAffected(p) {
			m.reviews[modelReview{p, m.sightOf(p)}] = true
		}
	}
}

// tag settles all that is not open.
func (m *model) tag(name string) {
	next := settled{append(slices.Clone(m.tags), name), maps.Clone(m.approved), maps.Clone(m.seen), maps.Clone(m.used)}
	for id, now := range m.items {
		if m.isUnapproved(id) {
			continue
		}
		next.approved[id] = now
		for _, request := range m.claimed(id) {
			next.used[use{request, id}] = now.wording
		}
	}
	for _, p := range pairsOf(modelIDs...) {
		if !m.isSuspect(p) {
			next.seen[p] = m.sightOf(p)
		}
	}
	m.settled = next
}

// open lists all that stands in the way of a release, each as a kind and an ID.
func (m *model) open() []string {
	var open []string
	for _, id := range frozenIDs {
		if m.isUnapproved(id) && m.has(id) {
			open = append(open, "unapproved "+id)
		} else if m.isUnapproved(id) {
			open = append(open, "deleted "+id)
		}
	}
	if m.isUnapproved(rulesFile) {
		open = append(open, "weakened rules")
	}
	for _, p := range pairsOf(modelIDs...) {
		if m.isSuspect(p) {
			open = append(open, "suspect "+p.item+" after "+p.cause)
		}
	}
	for name, r := range m.requests {
		isUsed := len(m.editsUnder(name)) > 0
		isCited := slices.ContainsFunc(frozenIDs, func(id string) bool { return slices.Contains(m.items[id].cites, name) })
		switch {
		case r.isDeleted && (isUsed || isCited):
			open = append(open, "lost "+name)
		case !r.isDeleted && !r.isClosed() && (isUsed || r.isSigned()):
			open = append(open, "unclosed "+name)
		}
	}
	slices.Sort(open)
	return open
}

// hasTagsBeyond reports whether a branch has a tag that another lacks.
func (m *model) hasTagsBeyond(other *model) bool {
	return slices.ContainsFunc(m.tags, func(tag string) bool { return !slices.Contains(other.tags, tag) })
}

// join merges another branch into this one. Where both changed an item, theirsWins decides.
func (m *model) join(base, theirs *model, theirsWins func() bool) {
	ours := m.clone()
	for _, id := range append(slices.Clone(modelIDs), rulesFile) {
		isTheirs := !theirs.items[id].equal(base.items[id])
		if isTheirs && (ours.items[id].equal(base.items[id]) || theirsWins()) {
			m.items[id] = theirs.items[id]
		}
	}
	for name, r := range theirs.requests {
		if r != base.requests[name] {
			m.requests[name] = r
		}
	}
	maps.Copy(m.reviews, theirs.reviews)
	switch {
	case !ours.hasTagsBeyond(theirs):
		m.settled = theirs.settled
	case theirs.hasTagsBeyond(ours):
		m.joinLines(base, ours, theirs)
	}
}

// joinLines joins what two release lines have settled. Each item is judged from the line whose wording was taken.
func (m *model) joinLines(base, ours, theirs *model) {
	tags := slices.Compact(slices.Sorted(slices.Values(slices.Concat(ours.tags, theirs.tags))))
	m.settled = settled{tags, maps.Clone(ours.approved), maps.Clone(ours.seen), maps.Clone(theirs.used)}
	maps.Copy(m.used, ours.used)
	for id, now := range m.items {
		isTheirs := !now.equal(ours.items[id])
		if ours.items[id].equal(theirs.items[id]) {
			isTheirs = ours.approved[id].equal(base.approved[id])
		}
		if !isTheirs {
			continue
		}
		m.approved[id] = theirs.approved[id]
		for p, seen := range theirs.seen {
			if p.cause == id {
				m.seen[p] = seen
			}
		}
	}
}
