package change

import (
	"cmp"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/risk"
	"github.com/tracemark/tracemark/trace/report"
)

// This file finds the items and tests that a diff reaches through code that uses it. Those are guesses of the code
// graph, so they stay apart from the trace impact and its Impacts line.

// reacher goes from each user of the changed code to what its markers cite.
type reacher struct {
	*Diff
	report.CodeImpact
	// isListed holds the names of all that the trace impact or these lists have.
	isListed map[string]bool
	// isFollowed holds the items whose ancestors and tests were added, and isCited those that a marker named.
	isFollowed, isCited map[*trace.Item]bool
	codeItems           map[string][]*trace.Item
	markers             map[string]markers
}

// CodeImpact returns what is reached through code, less what the written links have shown.
func (d *Diff) CodeImpact(written report.TraceImpact) report.CodeImpact {
	r := &reacher{
		Diff: d, CodeImpact: report.CodeImpact{Items: []report.CodeReached{}, Tests: []report.CodeReached{}},
		isListed: map[string]bool{}, isFollowed: map[*trace.Item]bool{}, isCited: map[*trace.Item]bool{},
		codeItems: codeItems(d.After.Trace, func(string) bool { return true }), markers: map[string]markers{},
	}
	for _, item := range slices.Concat(written.Items, written.Tests) {
		r.isListed[item.Name()] = true
	}
	users := d.users()
	for _, user := range users {
		if user.IsTest {
			r.addTest(user)
		}
	}
	for _, user := range users {
		if !user.IsTest && !user.OnlyHolds {
			r.addMarked(user, r.markersIn(user.Path).ofUser(user.Symbol))
		}
	}
	for _, f := range d.Files {
		r.addNamers(f)
	}
	return r.CodeImpact
}

// findUsers returns those that are still there, the surest and nearest first.
// Only the base knows what used removed code.
func (d *Diff) findUsers() []risk.User {
	var now, gone []risk.Code
	for _, f := range d.Files {
		if !d.isSource(f) && len(d.importersOf(f)) == 0 {
			continue
		}
		if f.old != "" && f.old != f.now {
			gone = append(gone, risk.Code{Path: f.old})
		}
		if f.now != "" && (f.whole || f.TopLevel) {
			now = append(now, risk.Code{Path: f.now})
		}
		now = append(now, d.setAtLoad(f)...)
		for _, symbol := range f.Symbols {
			if symbol.Status == report.StatusDeleted {
				gone = append(gone, risk.Code{Path: f.old, Symbol: symbol.Name})
			} else {
				now = append(now, risk.Code{Path: f.now, Symbol: symbol.Name})
			}
		}
	}
	users := slices.Concat(d.After.usersOf(now), slices.DeleteFunc(d.Before.usersOf(gone), d.isGone), d.usersByInterface())
	slices.SortStableFunc(users, func(a, b risk.User) int {
		return cmp.Or(cmp.Compare(doubtOf(a), doubtOf(b)), cmp.Compare(len(a.Via), len(b.Via)))
	})
	return users
}

func doubtOf(u risk.User) int {
	if u.Status == report.PossiblyAffected {
		return 1
	}
	return 0
}

func (s Side) usersOf(starts []risk.Code) []risk.User {
	if len(starts) == 0 {
		return nil
	}
	files := make([]string, len(s.Files.Files))
	for i, file := range s.Files.Files {
		files[i] = file.Path
	}
	return risk.UsersOf(s.Trace, s.Code.Code, files, starts)
}

func (d *Diff) isGone(u risk.User) bool {
	f := d.byOld[u.Path]
	return f != nil && (f.now != f.old || (u.Symbol != "" && symbolIn(d.After.unit(f.now), u.Symbol) == nil))
}

func (r *reacher) markersIn(path string) markers {
	if _, isKnown := r.markers[path]; !isKnown {
		r.markers[path] = markersOf(r.After.Trace, r.codeItems[path], r.After.unit(path))
	}
	return r.markers[path]
}

// ofUser returns all the markers of a file, or those of one symbol.
// An unmarked symbol does not stand for the marked ones beside it: those that use it are reached themselves.
func (ms markers) ofUser(symbol string) markers {
	if symbol != "" {
		ms = ms.of(symbol).where(func(m mark) bool {
			return m.symbol == "" || within(m.symbol, symbol) || within(symbol, m.symbol)
		})
	}
	return ms.where(func(m mark) bool { return !m.onTest && !m.Assumption })
}

func (r *reacher) addTest(user risk.User) {
	if r.isListed[user.ID] {
		return
	}
	r.isListed[user.ID] = true
	test := report.CodeReached{Affected: user.Affected, Because: "changed", Command: user.Command}
	if len(user.Via) > 0 {
		test.Because = "uses the change"
	} else {
		test.Status = report.DirectlyDependent
		test.Via = []report.Step{}
	}
	r.Tests = append(r.Tests, test)
}

// addMarked adds what some markers cite, as if the code that has them had changed.
func (r *reacher) addMarked(user risk.User, marks markers) {
	for _, m := range marks {
		if r.isCited[m.to] {
			continue
		}
		r.isCited[m.to] = true
		r.addUpward(user, m.to, linkedBy(user.ID, m.Kind))
		for _, below := range r.After.Trace.Downstream(m.to.Ref()) {
			if below.Type == trace.TypeTest {
				r.addLinkedTest(user, below.Item, below.Via)
			}
		}
	}
}

func linkedBy(name, kind string) string { return "linked from " + name + " (" + kind + ")" }

// addUpward adds an item and its ancestors, with the tests that link straight to them.
func (r *reacher) addUpward(user risk.User, item *trace.Item, because string) {
	if r.isFollowed[item] {
		return
	}
	r.isFollowed[item] = true
	r.Items = r.with(r.Items, user, item, because)
	for link, below := range r.After.Trace.LinksTo(item.Ref()) {
		if r.After.isTest(link, below) {
			r.addLinkedTest(user, below, link)
		}
	}
	for link, above := range r.After.Trace.LinksFrom(item.Ref()) {
		if !link.Assumption {
			r.addUpward(user, above, linkedBy(item.Name(), link.Kind))
		}
	}
}

func (r *reacher) addLinkedTest(user risk.User, test *trace.Item, link *trace.Link) {
	if !test.IsCode() || !r.isListed[test.Path] {
		r.Tests = r.with(r.Tests, user, test, link.Kind+" "+r.After.Trace.Item(link.Upstream()).Name())
	}
}

// with adds an item to a list, with the steps to the user that leads to it.
func (r *reacher) with(list []report.CodeReached, user risk.User, item *trace.Item, because string) []report.CodeReached {
	if r.isListed[item.Name()] {
		return list
	}
	r.isListed[item.Name()] = true
	reached := report.CodeReached{Affected: user.Affected, Because: because}
	reached.RiskNode = report.RiskNode{
		ID: item.Name(), Repo: item.Repo, Type: item.Type, Label: item.Label, Title: item.Title,
		Path: item.Path, Line: item.Line,
	}
	return append(list, reached)
}
