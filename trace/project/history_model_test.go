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
	// controlledIDs is all that may need a request.
	controlledIDs = append(slices.Clone(frozenIDs), rulesFile)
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
	// finals holds the wordings that it was closed with, and closedAt orders the closings.
	finals   []use
	closedAt int
	// closedAfter is the latest tag at its closing.
	closedAfter string
	// file is the content on disk, which the model never reads.
	file string
}

func (r *modelRequest) isClosed() bool { return r.state == "closed" }

func (r *modelRequest) isSigned() bool {
	return !r.isDeleted && (r.state == "accepted" || r.isClosed())
}

func (r *modelRequest) isAccepted() bool { return r.isSigned() && r.acceptedText == r.text }

func (r *modelRequest) isInWork() bool { return r.isAccepted() && !r.isClosed() }

func (r *modelRequest) isWaiting() bool { return !r.isAccepted() && !r.isClosed() }

func (r *modelRequest) lists(id string) bool { return r.isAccepted() && slices.Contains(r.impacts, id) }

// pair is an item and something upstream of it.
type pair struct{ item, cause string }

// sight is how both ends of a pair read at one time.
type sight struct{ item, cause int }

type modelReview struct {
	pair
	sight
	// serial tells one review from the next.
	serial int
}

// sighting is how a pair read at a tag, with the reviews that there were.
type sighting struct {
	sight
	reviews map[modelReview]bool
}

// use is a wording that a request allowed.
type use struct {
	request, item string
	wording       int
}

// line is what the latest tag of a release line has settled. It never changes.
type line struct {
	tag   string
	items map[string]version
	// approved holds the last version of each item that was in order, or one for each line that was merged since.
	approved map[string][]version
	// seen is how each pair read when its item was last no suspect.
	seen map[pair]sighting
	// earlier holds the tags before it.
	earlier []*line
}

// model is the state of one branch.
type model struct {
	items    map[string]version
	requests map[string]*modelRequest
	reviews  map[modelReview]bool
	// lines has several entries from a merge of release lines until the next tag. atMerge is what that merge took.
	// own holds those that the branch had before that merge.
	lines, own []*line
	atMerge    map[string]version
	// These hold what any tag so far has had: its name, the edits under requests, and the requests.
	tags []string
	used []use
	// unsigned holds those of the edits whose request was open then.
	unsigned []use
	// spent holds, without a wording, each request that was closed when a tag had a change to the item.
	spent []use
	known []string
}

func (m *model) clone() *model {
	return &model{
		maps.Clone(m.items), maps.Clone(m.requests), maps.Clone(m.reviews), m.lines, m.own, m.atMerge,
		slices.Clone(m.tags), slices.Clone(m.used), slices.Clone(m.unsigned), slices.Clone(m.spent), slices.Clone(m.known),
	}
}

func where[T any](all []T, fits func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(each T) bool { return !fits(each) })
}

func (m *model) has(id string) bool { return m.items[id].wording != 0 }

func (m *model) sightOf(p pair) sight {
	return sight{m.items[p.item].wording, m.items[p.cause].wording}
}

func pairsOf(ids ...string) []pair {
	var pairs []pair
	for _, id := range ids {
		for cause := upstreamOf[id]; cause != ""; cause = upstreamOf[cause] {
			pairs = append(pairs, pair{id, cause})
		}
	}
	return pairs
}

// isLinked reports whether both ends of a pair are there, and all between them.
func isLinked(p pair, items map[string]version) bool {
	return items[p.item].wording != 0 && (p.item == p.cause || isLinked(pair{upstreamOf[p.item], p.cause}, items))
}

// preferring returns the lines on which an item had a wording, or all if none did.
func preferring(lines []*line, id string, v version) []*line {
	if same := where(lines, func(l *line) bool { return l.items[id].wording == v.wording }); len(same) > 0 {
		return same
	}
	return lines
}

// linesOf returns those that an item is judged from.
// A merge that takes from the other line a wording which is only older undoes a change, and is an edit.
func (m *model) linesOf(id string) []*line {
	if len(m.lines) < 2 {
		return m.lines
	}
	taken := where(m.lines, func(l *line) bool { return l.items[id].wording == m.atMerge[id].wording })
	passed := without(m.lines, taken)
	isNewer := func(l *line) bool {
		return slices.Contains(m.own, l) || !slices.ContainsFunc(passed, func(other *line) bool {
			return slices.ContainsFunc(forksOf(l, other), func(fork *line) bool { return fork.items[id].wording == l.items[id].wording })
		})
	}
	if taken = where(taken, isNewer); len(taken) > 0 {
		return taken
	}
	return passed
}

// forksOf returns the latest tags that two lines share.
func forksOf(a, b *line) []*line {
	shared := where(a.earlier, func(l *line) bool { return slices.Contains(b.earlier, l) })
	return where(shared, func(l *line) bool {
		return !slices.ContainsFunc(shared, func(later *line) bool { return slices.Contains(later.earlier, l) })
	})
}

func (m *model) approved(id string) []version {
	var versions []version
	for _, l := range m.linesOf(id) {
		versions = append(versions, l.approved[id]...)
	}
	return versions
}

// unseen returns how a pair read before its cause changed, once for each line on which it has. A new cause is none.
func (m *model) unseen(p pair) []sighting {
	var sights []sighting
	now := m.items[p.cause]
	from := preferring(m.linesOf(p.cause), p.cause, now)
	for _, l := range m.lines {
		seen := l.seen[p]
		wasOpen := seen.cause != l.items[p.cause].wording
		isReached := slices.Contains(from, l) && (isLinked(p, l.items) || isLinked(p, m.items))
		if (wasOpen || isReached) && seen.cause != 0 && seen.cause != now.wording {
			sights = append(sights, seen)
		}
	}
	return sights
}

func (m *model) isAffected(p pair) bool { return m.has(p.item) && len(m.unseen(p)) > 0 }

func (m *model) isSuspect(p pair) bool {
	if !m.isAffected(p) {
		return false
	}
	for r := range m.reviews {
		if r.pair == p && r.sight == m.sightOf(p) && !m.unseen(p)[0].reviews[r] {
			return false
		}
	}
	return true
}

// isChanged reports whether an item needs a request. Putting a rule back needs none.
func (m *model) isChanged(id string) bool {
	now := m.items[id].wording
	covers := func(v version) bool { return now == v.wording || id == rulesFile && now > v.wording }
	return len(m.lines) > 0 && !slices.ContainsFunc(m.approved(id), covers)
}

// isFinal reports whether a request was closed with an item's wording, no tag has used that up,
// and no later request was closed with another since the latest tag.
func (m *model) isFinal(name, id string) bool {
	final := use{name, id, m.items[id].wording}
	for other, r := range m.requests {
		isOfItem := func(u use) bool { return u.request == other && u.item == id }
		isLater := !r.isDeleted && r.closedAt > m.requests[name].closedAt &&
			slices.ContainsFunc(m.lines, func(l *line) bool { return l.tag == r.closedAfter })
		isOther := slices.ContainsFunc(r.finals, isOfItem) && !slices.Contains(r.finals, use{other, id, final.wording})
		if id != rulesFile && isLater && isOther && !slices.ContainsFunc(m.used, isOfItem) {
			return false
		}
	}
	return slices.Contains(m.requests[name].finals, final) && !slices.Contains(m.used, final) &&
		!slices.Contains(m.spent, use{name, id, 0})
}

// claimed returns the requests that a change is under: those that the item newly cites, or that list the rules.
func (m *model) claimed(id string) []string {
	if !m.isChanged(id) {
		return nil
	}
	if id == rulesFile {
		names := slices.Sorted(maps.Keys(m.requests))
		listing := where(names, func(name string) bool { return m.requests[name].lists(id) })
		if closed := where(listing, func(name string) bool { return m.isFinal(name, id) }); len(closed) > 0 {
			return closed[:1]
		}
		return where(listing, func(name string) bool { return !m.requests[name].isClosed() })
	}
	cites := m.items[id].cites
	for _, old := range m.approved(id) {
		cites = without(cites, old.cites)
	}
	return cites
}

// isUnapproved holds unless each request of a change lists the item, and one is open or was closed on it.
func (m *model) isUnapproved(id string) bool {
	isCovered := false
	for _, name := range m.claimed(id) {
		r := m.requests[name]
		if !r.lists(id) {
			return true
		}
		isCovered = isCovered || !r.isClosed() || m.isFinal(name, id)
	}
	return m.isChanged(id) && !isCovered
}

// uses returns the edits that requests have allowed, the latest last.
func (m *model) uses() []use {
	uses := slices.Clone(m.used)
	for _, id := range where(controlledIDs, func(id string) bool { return !m.isUnapproved(id) }) {
		for _, name := range m.claimed(id) {
			uses = append(uses, use{name, id, m.items[id].wording})
		}
	}
	return uses
}

// editsUnder returns the last wording of each item that was changed under a request.
func (m *model) editsUnder(name string) map[string]int {
	edits := map[string]int{}
	for _, u := range m.uses() {
		if u.request == name {
			edits[u.item] = u.wording
		}
	}
	return edits
}

// lacking returns the tagged edits that still stand, and that a closed request has no final wording for.
func (m *model) lacking(name string) []use {
	return where(m.unsigned, func(u use) bool {
		isElsewhere := func(other use) bool {
			return other.request != name && other.item == u.item && other.wording == u.wording
		}
		isStanding := u.item == rulesFile || m.items[u.item].wording == u.wording
		return u.request == name && m.requests[name].isClosed() && !slices.Contains(m.requests[name].finals, u) &&
			isStanding && !slices.ContainsFunc(m.uses(), isElsewhere)
	})
}

// toSign returns the wordings that closing a request would record.
func (m *model) toSign(name string) []use {
	if m.requests[name].isClosed() {
		return m.lacking(name)
	}
	var uses []use
	for id, wording := range m.editsUnder(name) {
		uses = append(uses, use{name, id, wording})
	}
	return uses
}

func (m *model) mayAccept(name string) bool {
	return m.requests[name].isComplete && !m.requests[name].isClosed()
}

func (m *model) mayClose(name string) bool {
	edits := m.toSign(name)
	isUnreviewed := func(p pair) bool {
		return m.isSuspect(p) && slices.ContainsFunc(edits, func(u use) bool { return u.item == p.cause })
	}
	if m.requests[name].isClosed() {
		return m.requests[name].isAccepted() && len(edits) > 0 && !slices.ContainsFunc(pairsOf(modelIDs...), isUnreviewed)
	}
	citesInVain := func(id string) bool { return slices.Contains(m.claimed(id), name) && m.isUnapproved(id) }
	return m.requests[name].isInWork() &&
		!slices.ContainsFunc(pairsOf(modelIDs...), isUnreviewed) && !slices.ContainsFunc(frozenIDs, citesInVain)
}

// followed counts the changes upstream of an item, and those since which it has changed too.
func (m *model) followed(id string) (changes, followed int) {
	for _, p := range where(pairsOf(id), m.isAffected) {
		for _, seen := range m.unseen(p) {
			changes++
			if seen.item != m.items[id].wording {
				followed++
			}
		}
	}
	return changes, followed
}

func (m *model) mayReview(id, decision string) bool {
	changes, followed := m.followed(id)
	return changes > 0 && (decision != "updated" || followed > 0)
}

func (m *model) review(id string, serial int) {
	for _, p := range where(pairsOf(id), m.isAffected) {
		m.reviews[modelReview{p, m.sightOf(p), serial}] = true
	}
}

// tag settles all that is not open.
func (m *model) tag(name string) {
	next := &line{name, maps.Clone(m.items), map[string][]version{}, map[pair]sighting{}, nil}
	for _, l := range m.lines {
		next.earlier = append(next.earlier, without(append(slices.Clone(l.earlier), l), next.earlier)...)
	}
	for _, id := range controlledIDs {
		next.approved[id] = []version{m.items[id]}
		if m.isUnapproved(id) {
			next.approved[id] = m.approved(id)
		}
	}
	for _, p := range pairsOf(modelIDs...) {
		next.seen[p] = sighting{m.sightOf(p), maps.Clone(m.reviews)}
		// A suspect that was deleted has to come back, and is then a suspect still.
		isAwaited := !m.has(p.item) && m.isUnapproved(p.item)
		if unseen := m.unseen(p); len(unseen) > 0 && (m.isSuspect(p) || isAwaited) {
			next.seen[p] = unseen[0]
		}
	}
	for request, r := range m.requests {
		if !r.isDeleted {
			m.known = append(m.known, request)
		}
	}
	fresh := m.uses()[len(m.used):]
	for _, u := range fresh {
		if !m.requests[u.request].isClosed() {
			m.unsigned = append(m.unsigned, u)
		}
		for request, r := range m.requests {
			if r.isClosed() && !r.isDeleted && u.item != rulesFile {
				m.spent = append(m.spent, use{request, u.item, 0})
			}
		}
	}
	m.used = append(m.used, fresh...)
	m.tags = append(m.tags, name)
	m.lines = []*line{next}
}

// open lists all that stands in the way of a release, each as a kind and an ID.
func (m *model) open() []string {
	var open []string
	for _, id := range where(controlledIDs, m.isUnapproved) {
		switch {
		case id == rulesFile:
			open = append(open, "weakened rules")
		case m.has(id):
			open = append(open, "unapproved "+id)
		default:
			open = append(open, "deleted "+id)
		}
	}
	for _, p := range where(pairsOf(modelIDs...), m.isSuspect) {
		open = append(open, "suspect "+p.item+" after "+p.cause)
	}
	for name, r := range m.requests {
		isUsed := len(m.editsUnder(name)) > 0
		cites := func(id string) bool { return slices.Contains(m.items[id].cites, name) }
		isCited := slices.ContainsFunc(frozenIDs, cites)
		switch {
		case r.isDeleted && (isUsed || isCited && slices.Contains(m.known, name)):
			open = append(open, "lost "+name)
		case !r.isDeleted && !r.isClosed() && (isUsed || r.isSigned()), !r.isDeleted && len(m.lacking(name)) > 0:
			open = append(open, "unclosed "+name)
		}
	}
	slices.Sort(open)
	return open
}

// hasTagsBeyond reports whether a branch has a tag that another lacks.
func (m *model) hasTagsBeyond(other *model) bool { return len(without(m.tags, other.tags)) > 0 }

// isNotPast reports whether a branch has no tag that follows a line's.
func (m *model) isNotPast(l *line) bool {
	return !slices.Contains(m.tags, l.tag) || slices.Contains(m.lines, l)
}

// join merges another branch into this one. Where both changed an item, theirsWins decides.
func (m *model) join(base, theirs *model, theirsWins func() bool) {
	for _, id := range append(slices.Clone(modelIDs), rulesFile) {
		if !theirs.items[id].equal(base.items[id]) && (m.items[id].equal(base.items[id]) || theirsWins()) {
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
	case !theirs.hasTagsBeyond(m):
	case !m.hasTagsBeyond(theirs):
		m.lines, m.own, m.atMerge = theirs.lines, theirs.own, theirs.atMerge
	default:
		m.own = m.lines
		m.lines = slices.Concat(where(m.lines, theirs.isNotPast), where(without(theirs.lines, m.lines), m.isNotPast))
		m.atMerge = maps.Clone(m.items)
	}
	m.tags = append(m.tags, without(theirs.tags, m.tags)...)
	m.used = append(m.used, without(theirs.used, m.used)...)
	m.unsigned = append(m.unsigned, without(theirs.unsigned, m.unsigned)...)
	m.spent = append(m.spent, without(theirs.spent, m.spent)...)
	m.known = append(m.known, without(theirs.known, m.known)...)
}

func without[T comparable](all, some []T) []T {
	return where(all, func(each T) bool { return !slices.Contains(some, each) })
}
