package detect

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/words"
)

// link is a kind of link of the configuration.
type link struct {
	name                string
	from, to            []string
	spellings, upstream []string
	assumption          bool
	// doubt is a question for whoever reads the configuration, or "".
	doubt string
}

func (p *plan) link(name string) *link {
	for _, l := range p.links {
		if words.Same(l.name, name) {
			return l
		}
	}
	p.links = append(p.links, &link{name: name})
	return p.links[len(p.links)-1]
}

func (p *plan) typeNames() []string {
	names := make([]string, len(p.types))
	for i, t := range p.types {
		names[i] = t.name
	}
	return names
}

// typeOf returns the name of the type that an ID is of, or "".
func (p *plan) typeOf(id string) string {
	if t := p.markedTypes[id]; t != nil {
		return t.name
	}
	for _, t := range p.types {
		if t.ids.Matches(id) || (t.style == config.StyleKiro && prefixOf(id) == config.StyleKiro) {
			return t.name
		}
	}
	return ""
}

// ownCitations returns the markers in a file that cite the chosen types.
func (p *plan) ownCitations(file *surveyed) []citation {
	return slices.DeleteFunc(slices.Clone(file.citations), func(c citation) bool {
		isTag := strings.Contains(c.ids[0], "~") && !file.isDocument
		return p.typeOf(c.ids[0]) == "" || (!isTag && (c.spelling == "" || isMentionWord(c.spelling)))
	})
}

// needsNoLinks reports whether every type is of a notation that brings its own.
func (p *plan) needsNoLinks() bool {
	return !slices.ContainsFunc(p.types, func(t *itemType) bool {
		return !strings.Contains(t.pattern, "~") && t.style != config.StyleTracey
	})
}

// chooseCodeLinks adds the links that components and tests write.
func (p *plan) chooseCodeLinks(s *survey) {
	if p.needsNoLinks() {
		return
	}
	if len(p.links) == 0 && len(p.types) > 1 {
		l := p.link("Satisfies")
		l.from, l.to = p.typeNames(), p.typeNames()
	}
	tests, components := globsOf(p.tests...), globsOf(p.components...)
	var inTests, inComponents []*surveyed
	for _, file := range slices.Concat(s.others, s.documents) {
		switch {
		case file.isDocument && (!components.Match(file.path) || p.declaresIn(file.path)):
		case tests.Match(file.path) && !file.isDocument:
			inTests = append(inTests, file)
		default:
			inComponents = append(inComponents, file)
		}
	}
	marked, mentioned := p.addCodeLink(config.LinkImplements, trace.TypeComponent, inComponents)
	markedInTests, mentionedInTests := p.addCodeLink(config.LinkVerifies, trace.TypeTest, inTests)
	p.linkMentions = mentioned+mentionedInTests > marked+markedInTests
}

// spellingUse counts the lines on which a spelling introduces an ID of the chosen types, and those with none at all.
type spellingUse struct{ cites, prose int }

// spellingsIn also counts the comments that only mention an ID.
func (p *plan) spellingsIn(files []*surveyed) (uses map[string]spellingUse, mentioned int) {
	uses = map[string]spellingUse{}
	for _, file := range files {
		for _, c := range file.citations {
			switch {
			case p.typeOf(c.ids[0]) == "":
			case c.spelling != "" && !isMentionWord(c.spelling):
				uses[c.spelling] = spellingUse{cites: uses[c.spelling].cites + 1}
			case c.inComment && c.spelling == "" && !strings.Contains(c.ids[0], "~"):
				mentioned++
			}
		}
	}
	for spelling, use := range uses {
		for _, file := range files {
			use.prose += file.labels[spelling]
		}
		uses[spelling] = use
	}
	return uses, mentioned
}

// isMarker reports whether a spelling is there to trace with. A rare one is, if it has a marker's form or word.
func (u spellingUse) isMarker(spelling string) bool {
	switch {
	case isMarked(spelling):
		return true
	case isLinkWord(spelling):
		return 4*u.cites >= u.prose
	}
	return u.cites > 2 && u.cites >= 4*u.prose
}

// addCodeLink adds the link from one kind of code, with the spellings that it is written in there.
// It counts the citations that those spellings take in, and the comments that only mention an ID.
func (p *plan) addCodeLink(name, from string, files []*surveyed) (marked, mentioned int) {
	l := p.link(name)
	l.from = appendNew(l.from, from)
	l.to = appendNew(l.to, p.typeNames()...)
	uses, mentioned := p.spellingsIn(files)
	byUse := func(a, b string) int { return cmp.Or(uses[b].cites-uses[a].cites, strings.Compare(a, b)) }
	for _, spelling := range slices.SortedFunc(maps.Keys(uses), byUse) {
		isSlip := slices.ContainsFunc(append([]string{l.name}, l.spellings...), func(known string) bool {
			return words.IsTypo(keyOf(spelling), keyOf(known))
		})
		// In items, which write this link too, a bare word would make links of prose.
		isRisky := isBare(spelling) && len(l.from) > 1 && 10*uses[spelling].cites < marked
		if uses[spelling].isMarker(spelling) && !isRisky &&
			(isLinkWord(spelling) || !isSlip || uses[spelling].cites >= habitual) {
			marked += uses[spelling].cites
			l.addSpelling(spelling)
		}
	}
	return marked, mentioned
}

// addSpelling keeps the list short: any spelling also stands for the call, and some calls need none.
func (l *link) addSpelling(spelling string) {
	name, isCall := strings.CutSuffix(spelling, "(")
	if isCall {
		spelling = name + ":"
	}
	covers := func(other string) bool {
		return strings.EqualFold(other, spelling) || (isCall && words.Same(other, name))
	}
	if !covers(l.name+":") && !slices.ContainsFunc(l.spellings, covers) && (!isCall || !marker.IsBuiltInCall(name)) {
		l.spellings = append(l.spellings, spelling)
	}
}
