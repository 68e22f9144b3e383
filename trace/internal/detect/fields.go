package detect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/words"
)

// This file makes a link of each field that mostly holds IDs.

// fieldUse is how one field of one type is filled in.
type fieldUse struct {
	name   string
	holder *itemType
	// filled counts the items in which it says something, and lists those in which that is IDs.
	filled, lists int
	// namesCode is set if it also holds paths.
	namesCode bool
	// pairs holds each item with an ID that it cites there.
	pairs []pair
}

type pair struct{ holder, target string }

var (
	// namedFirst matches a name with its ID in brackets, as in "Students (STK-1)".
	namedFirst = lazy.Regexp(`^[^,;:.(]{1,60}\(([^()]+)\)\s*($|[,;])`)
	pathFirst  = lazy.Regexp(`^[\w.-]+(/[\w.-]+)+\.\w+`)
	saysNone   = lazy.Regexp(`(?i)^(none|n/?a|tbd|keine|aucune?|nenhum|ninguno|null)\b`)
)

// listedIDs returns the IDs in a value that starts with one, or else none.
func listedIDs(ids ident.Set, value string) (listed []string) {
	value = strings.ReplaceAll(ident.SkipSigns(value), "..", " ")
	first, _ := ids.Prefix(value)
	if first == "" {
		match := namedFirst().FindStringSubmatch(value)
		if match == nil || !ids.Matches(match[1]) {
			return nil
		}
	}
	for _, id := range ids.All(value) {
		listed = append(listed, id)
	}
	if listed == nil {
		return []string{first}
	}
	return listed
}

func (p *plan) fieldUses(t *itemType) []*fieldUse {
	ids := p.ids()
	var uses []*fieldUse
	byKey := map[string]*fieldUse{}
	for _, d := range t.members() {
		for _, field := range d.Item.Fields {
			key := words.Key(field.Name)
			if isRelation(d, field) {
				continue
			}
			if byKey[key] == nil {
				byKey[key] = &fieldUse{name: field.Name, holder: t}
				uses = append(uses, byKey[key])
			}
			if listed := p.markedIDs(field.Value); d.IsMarked && listed != nil {
				byKey[key].addListed(d.Item.ID, listed)
			} else {
				byKey[key].add(ids, d.Item.ID, field.Value)
			}
		}
	}
	return uses
}

func (u *fieldUse) add(ids ident.Set, holder, value string) {
	value = ident.SkipSigns(value)
	listed := listedIDs(ids, value)
	switch {
	case value == "" || saysNone().MatchString(value) || words.Key(u.name) == "" ||
		(len(listed) == 1 && listed[0] == holder):
		return
	case listed != nil:
		u.lists++
	case ids.Completes(ident.Word(value)) && !u.holder.isMarked():
		// Its ID is of the holder's own type, if of any.
		listed = []string{holder}
		u.lists++
	case pathFirst().MatchString(value):
		u.namesCode = true
		return
	}
	u.filled++
	for _, target := range listed {
		u.pairs = append(u.pairs, pair{holder, target})
	}
}

// addListed counts a value that is nothing but the IDs of marked items.
func (u *fieldUse) addListed(holder string, listed []string) {
	if len(listed) == 1 && listed[0] == holder {
		return
	}
	u.filled++
	u.lists++
	for _, target := range listed {
		u.pairs = append(u.pairs, pair{holder, target})
	}
}

// isLink reports whether a field is there to hold IDs. One that is not named as links are must nearly always do so.
func (u *fieldUse) isLink(others []*fieldUse) bool {
	if u.lists == 0 {
		return false
	}
	isKnown := isLinkWord(u.name) || wayOf(u.name) != unknownWay
	isSlip := slices.ContainsFunc(others, func(other *fieldUse) bool {
		return words.IsTypo(words.Key(u.name), words.Key(other.name)) &&
			(other.lists > u.lists || isLinkWord(other.name))
	})
	isBuiltIn := strings.Contains(u.holder.pattern, "~") &&
		(words.Same(u.name, config.LinkCovers) || words.Same(u.name, config.LinkDepends))
	switch {
	case isBuiltIn:
		return false
	case isKnown, u.holder.isMarked():
		return 3*u.lists >= 2*u.filled
	}
	return !isSlip && 10*u.lists >= 9*u.filled && 5*u.lists >= len(u.holder.members())
}

// isPassive reports whether a field is named as "Reviewed by" is. Where a format marks items, such a field is a link
// too.
func (u *fieldUse) isPassive() bool {
	return !u.holder.isMarked() && wayOf(u.name) == unknownWay && passive().MatchString(words.Key(u.name))
}

// tie is what one field says from one type to another.
type tie struct {
	*fieldUse
	target *itemType
	way    way
	// isGuess is set if nothing shows which end is upstream.
	isGuess bool
}

func (p *plan) chooseFieldLinks() {
	var ties []*tie
	for _, t := range p.types {
		uses := p.fieldUses(t)
		for _, use := range uses {
			switch {
			case !use.isLink(uses):
			case isMentionWord(use.name) || use.isPassive():
				p.leaveOut("the field %q of %s: it points at items, but does not read as a link", use.name, t.name)
			default:
				ties = append(ties, p.tiesOf(use)...)
			}
		}
	}
	p.orient(ties)
	// The fields at the downstream end name the links, so they go first.
	for _, t := range ties {
		if t.way != down {
			p.addUpward(t)
		}
	}
	for _, t := range ties {
		if t.way == down {
			p.addDownward(t, ties)
		}
	}
	p.addCodeTargets()
}

func (p *plan) tiesOf(use *fieldUse) (ties []*tie) {
	for _, t := range p.types {
		if slices.ContainsFunc(use.pairs, func(cited pair) bool { return p.typeOf(cited.target) == t.name }) {
			ties = append(ties, &tie{fieldUse: use, target: t, way: wayOf(use.name)})
		}
	}
	return ties
}

func (p *plan) addUpward(t *tie) {
	l := p.link(t.name)
	isNew := l.from == nil
	l.from = appendNew(l.from, t.holder.name)
	l.to = appendNew(l.to, t.target.name)
	l.assumption = t.way == sideways && (isNew || l.assumption)
	switch {
	case t.isGuess && t.way == sideways:
		l.doubt = parentQuestion(t.name)
	case t.isGuess:
		l.doubt = upstreamQuestion(t.target.name, t.holder.name, t.name)
	}
}

func parentQuestion(name string) string {
	return fmt.Sprintf("Does %q name an item's parent? If so, remove the assumption.", name)
}

func upstreamQuestion(to, from, name string) string {
	return fmt.Sprintf(
		"Is %s upstream of %s? If not, swap from and to, rename this, and add upstream: [%q].",
		to,
		from,
		name,
	)
}

// addDownward adds a field at the upstream end to the link that its targets write back, or else to one of its own.
func (p *plan) addDownward(t *tie, ties []*tie) {
	name := downwardLink(t.name)
	for _, other := range ties {
		if other.way == up && name == "" && other.mirrors(t) {
			name = other.name
		}
	}
	for _, l := range p.links {
		if slices.ContainsFunc(l.upstream, func(spelling string) bool { return words.Same(spelling, t.name) }) {
			name = l.name
		}
	}
	if name == "" {
		name = "Satisfies"
	}
	l := p.link(name)
	l.from = appendNew(l.from, t.target.name)
	l.to = appendNew(l.to, t.holder.name)
	l.upstream = appendNew(l.upstream, t.name)
	if t.isGuess {
		l.doubt = fmt.Sprintf("Is %s upstream of %s? If not, make %q a link of its own, from %[1]s to %[2]s.",
			t.holder.name, t.target.name, t.name)
	}
}

// mirrors reports whether two fields give some of the same links, each from its own end.
func (t *tie) mirrors(other *tie) bool {
	if t.holder != other.target || t.target != other.holder || t.fieldUse == other.fieldUse {
		return false
	}
	pairs := map[pair]bool{}
	for _, cited := range t.pairs {
		pairs[pair{cited.target, cited.holder}] = true
	}
	return slices.ContainsFunc(other.pairs, func(cited pair) bool { return pairs[cited] })
}

// addCodeTargets lets a field at the upstream end name components too, wherever a type fills it with paths.
func (p *plan) addCodeTargets() {
	for _, t := range p.types {
		for _, use := range p.fieldUses(t) {
			for _, l := range p.links {
				if use.namesCode &&
					slices.ContainsFunc(l.upstream, func(name string) bool { return words.Same(name, use.name) }) {
					l.from = appendNew(l.from, trace.TypeComponent, trace.TypeTest)
					l.to = appendNew(l.to, t.name)
				}
			}
		}
	}
}
