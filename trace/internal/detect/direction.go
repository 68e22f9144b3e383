package detect

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/words"
)

// This file works out which end of a field is upstream. A reversed link gives a wrong impact with no finding.

// way is where a field points, from the item that holds it.
type way int

const (
	unknownWay way = iota
	up
	down
	// sideways is the way of an assumption.
	sideways
)

var (
	upWord = lazy.Regexp(`^(implements?|satisf(y|ies)|verif(y|ies)|validates|covers|fulfil+s?|reali[sz]es|mitigates|` +
		`addresses|refines|derive[sd] from|origin|parents?( \w+)?|traces? (up|from)|up ?(stream|links?|trace))$`)
	downWord = lazy.Regexp(`^(child(ren)?( \w+)?|traces? down|down ?(stream|links?|trace)|derived( requirements?)?|` +
		`allocated to|(refined|decomposed) (in)?to)$`)
	sidewaysWord = lazy.Regexp(`^(assum\w+|depend\w+( on)?|requires|prerequisites?)$`)
	passive      = lazy.Regexp(`^(\w+) by$`)
)

// wayOf returns what a field's name says of its way.
func wayOf(field string) way {
	switch key := words.Key(field); {
	case strings.HasSuffix(key, " of") && downWord().MatchString(key):
		return up
	case strings.HasSuffix(key, " of") && upWord().MatchString(key):
		return down
	case upWord().MatchString(key):
		return up
	case downWord().MatchString(key), downwardLink(field) != "":
		return down
	case sidewaysWord().MatchString(key):
		return sideways
	}
	return unknownWay
}

// downwardLink returns the link that a field such as "Verified by" writes from its upstream end, or "".
func downwardLink(field string) string {
	switch words.Key(field) {
	case "verified by", "tested by", "validated by", "test", "tests", "test case", "test cases", "verification":
		return "Verifies"
	case "satisfied by":
		return "Satisfies"
	case "mitigated by", "mitigation", "mitigations", "control", "controls", "risk control", "risk controls":
		return "Mitigates"
	case "implemented by":
		return "Implements"
	case "covered by":
		return "Covers"
	case "refined by":
		return "Refines"
	}
	return ""
}

// order holds the types that are known to be upstream of each type.
type order map[*itemType][]*itemType

func (o order) add(t *tie) {
	switch {
	case t.holder == t.target:
	case t.way == up:
		o[t.holder] = append(o[t.holder], t.target)
	case t.way == down:
		o[t.target] = append(o[t.target], t.holder)
	}
}

func (o order) isAbove(upper, lower *itemType) bool {
	reached := []*itemType{lower}
	for i := 0; i < len(reached); i++ {
		for _, next := range o[reached[i]] {
			if !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	return slices.Contains(reached, upper)
}

// orient gives a way to each tie whose name has none: by the ties that are known, and then by what stands at its ends.
func (p *plan) orient(ties []*tie) {
	known := order{}
	for _, t := range ties {
		// A test that "tests" a requirement is downstream of it.
		if t.way == down && t.holder.name == "test-case" && t.holder != t.target {
			t.way = up
		}
		known.add(t)
	}
	orientMarked(ties)
	// The surer of two that mirror each other decides for both.
	for _, onlySure := range []bool{true, false} {
		for _, t := range ties {
			if t.way != unknownWay {
				continue
			}
			way, isSure := p.wayByEnds(t, known, ties)
			if isSure || !onlySure {
				t.way, t.isGuess = way, !isSure
				known.add(t)
			}
		}
	}
}

// orientMarked keeps the way that a format gives a field of its marked items: from the item that holds it.
// One that stays within a type, or that another field gives back from the far end, is taken for an assumption.
func orientMarked(ties []*tie) {
	isGivenBack := map[string]bool{}
	for _, t := range ties {
		if t.holder.isMarked() && slices.ContainsFunc(ties, t.mirrors) {
			isGivenBack[t.name] = true
		}
	}
	for _, t := range ties {
		if t.way != unknownWay || !t.holder.isMarked() {
			continue
		}
		t.way, t.isGuess = up, !isLinkWord(t.name)
		if t.isGuess && (t.holder == t.target || isGivenBack[t.name]) {
			t.way = sideways
		}
	}
}

func (p *plan) wayByEnds(t *tie, known order, ties []*tie) (_ way, isSure bool) {
	mirror := slices.IndexFunc(ties, func(other *tie) bool { return other.way != unknownWay && other.mirrors(t) })
	isAbove, isBelow := known.isAbove(t.target, t.holder), known.isAbove(t.holder, t.target)
	const clearly = 0.3
	byCode := p.citedShare(t.holder) - p.citedShare(t.target)
	switch {
	case mirror >= 0 && ties[mirror].way == up:
		return down, true
	case mirror >= 0 && ties[mirror].way == down:
		return up, true
	case t.holder == t.target && isLinkWord(t.name):
		return up, true
	case t.holder == t.target:
		return sideways, false
	case isAbove != isBelow:
		return wayIf(isAbove), true
	case rankOf(t.holder) != rankOf(t.target):
		return wayIf(rankOf(t.holder) > rankOf(t.target)), true
	case byCode > clearly:
		// Code cites the lowest level.
		return up, true
	case byCode < -clearly && !isLinkWord(t.name) && p.fansOut(t):
		return down, false
	case slices.ContainsFunc(ties, t.mirrors) && p.fansOut(t):
		return down, false
	}
	return up, isLinkWord(t.name)
}

func wayIf(pointsUp bool) way {
	if pointsUp {
		return up
	}
	return down
}

// rankOf places the types whose names say where they stand: hazards and users' needs at the top, tests at the bottom.
func rankOf(t *itemType) int {
	switch t.name {
	case "hazard", "risk", "user":
		return -1
	case "design":
		return 1
	case "test-case":
		return 2
	}
	return 0
}

// citedShare returns the share of a type's items that code cites.
func (p *plan) citedShare(t *itemType) float64 {
	members := t.members()
	cited := slices.DeleteFunc(
		slices.Clone(members),
		func(d *declaration) bool { return !p.evidence.mentioned[d.Item.ID] },
	)
	return float64(len(cited)) / float64(len(members))
}

// fansOut reports whether a field names more items than hold it, as a list of children does.
func (p *plan) fansOut(t *tie) bool {
	holders, targets := map[string]bool{}, map[string]bool{}
	for _, cited := range t.pairs {
		if p.typeOf(cited.target) == t.target.name {
			holders[cited.holder], targets[cited.target] = true, true
		}
	}
	return len(targets) > len(holders)
}
