package detect

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/words"
)

// link is a kind of link of the configuration.
type link struct {
	name                string
	from, to            []string
	spellings, upstream []string
	assumption          bool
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
	for _, t := range p.types {
		if t.ids.Matches(id) || (t.pattern == "" && prefixOf(id) == kiroPrefix) {
			return t.name
		}
	}
	return ""
}

// ownCitations returns the markers in a file that cite the chosen types.
func (p *plan) ownCitations(file *surveyed) []citation {
	return slices.DeleteFunc(slices.Clone(file.citations), func(c citation) bool {
		isTag := strings.Contains(c.id, "~") && !read.IsDocument(file.path)
		return p.typeOf(c.id) == "" || (!isTag && (c.spelling == "" || isMentionWord(c.spelling)))
	})
}

func (p *plan) chooseLinks(s *survey) {
	p.chooseFieldLinks()
	notation := !slices.ContainsFunc(p.types, func(t *itemType) bool { return !strings.Contains(t.pattern, "~") })
	if notation {
		// Covers and Depends come with the notation.
		return
	}
	if len(p.links) == 0 && len(p.types) > 1 {
		l := p.link("Satisfies")
		l.from, l.to = p.typeNames(), p.typeNames()
	}
	tests, components := globsOf(p.tests...), globsOf(p.components...)
	var inTests, inComponents []citation
	for _, file := range slices.Concat(s.others, s.documents) {
		switch {
		case read.IsDocument(file.path) && (tests.Match(file.path) || !components.Match(file.path) || p.declaresIn(file.path)):
		case tests.Match(file.path):
			inTests = append(inTests, file.citations...)
		default:
			inComponents = append(inComponents, file.citations...)
		}
	}
	marked, mentioned := p.addCodeLink("Implements", trace.TypeComponent, inComponents)
	markedInTests, mentionedInTests := p.addCodeLink("Verifies", trace.TypeTest, inTests)
	p.linkMentions = mentioned+mentionedInTests > marked+markedInTests
}

// addCodeLink adds the link from one kind of code, with the spellings that it is written in there.
// It counts the citations that those spellings take in, and the comments that only mention an ID.
func (p *plan) addCodeLink(name, from string, citations []citation) (marked, mentioned int) {
	l := p.link(name)
	l.from, l.to = appendNew(l.from, from), appendNew(l.to, p.typeNames()...)
	counts := map[string]int{}
	total := 0
	for _, c := range citations {
		if p.typeOf(c.id) == "" {
			continue
		}
		if total++; c.spelling != "" {
			counts[c.spelling]++
		} else if c.inComment && !strings.Contains(c.id, "~") {
			mentioned++
		}
	}
	for _, spelling := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) }) {
		habitual := !isMentionWord(spelling) && (10*counts[spelling] >= total && (counts[spelling] >= 2 || isMarked(spelling)))
		isSlip := slices.ContainsFunc(append([]string{l.name}, l.spellings...), func(known string) bool {
			return words.IsTypo(keyOf(spelling), keyOf(known))
		})
		if isLinkWord(spelling) || (habitual && !isSlip) {
			marked += counts[spelling]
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

var (
	passive        = lazy.Regexp(`^(\w+) by$`)
	assumptionWord = lazy.Regexp(`^(assum\w+|depend\w+( on)?|requires|prerequisites?)$`)
)

// upstreamLink returns the link that a field such as "Verified by" writes from its upstream end.
func upstreamLink(field string) (name string, ok bool) {
	key := words.Key(field)
	switch key {
	case "verified by", "tested by", "validated by", "test", "tests", "test case", "test cases", "verification":
		return "Verifies", true
	case "satisfied by", "children", "child":
		return "Satisfies", true
	case "mitigated by", "mitigation", "mitigations", "control", "controls", "risk control", "risk controls":
		return "Mitigates", true
	case "implemented by":
		return "Implements", true
	case "covered by":
		return "Covers", true
	case "refined by":
		return "Refines", true
	}
	return "", false
}

// fieldUse is how one field of one type is filled in.
type fieldUse struct {
	name          string
	filled, lists int
	cites         []string
}

// chooseFieldLinks makes a link of each field that mostly holds IDs.
func (p *plan) chooseFieldLinks() {
	for _, t := range p.types {
		uses := p.fieldUses(t)
		for _, use := range uses {
			isSlip := slices.ContainsFunc(uses, func(other *fieldUse) bool {
				return words.IsTypo(words.Key(use.name), words.Key(other.name)) && (other.lists > use.lists || isLinkWord(other.name))
			})
			name, isUpstream := upstreamLink(use.name)
			known := isLinkWord(use.name) || isUpstream || assumptionWord().MatchString(words.Key(use.name))
			builtIn := strings.Contains(t.pattern, "~") && (words.Same(use.name, config.LinkCovers) || words.Same(use.name, config.LinkDepends))
			switch {
			case use.lists == 0 || builtIn || (isSlip && !known) || 2*use.lists < use.filled || (!known && 5*use.lists < len(t.members())):
			case isMentionWord(use.name) || (!known && passive().MatchString(words.Key(use.name))):
				p.leaveOut("the field %q of %s: it points at items, but does not read as a link to what is upstream", use.name, t.name)
			case isUpstream:
				l := p.link(name)
				l.from, l.to, l.upstream = appendNew(l.from, use.cites...), appendNew(l.to, t.name), appendNew(l.upstream, use.name)
			default:
				l := p.link(use.name)
				l.from, l.to = appendNew(l.from, t.name), appendNew(l.to, use.cites...)
				l.assumption = assumptionWord().MatchString(words.Key(use.name))
			}
		}
	}
}

func (p *plan) fieldUses(t *itemType) []*fieldUse {
	ids := p.ids()
	var uses []*fieldUse
	for _, d := range t.members() {
		for _, field := range d.Item.Fields {
			i := slices.IndexFunc(uses, func(u *fieldUse) bool { return words.Same(u.name, field.Name) })
			if i < 0 {
				i, uses = len(uses), append(uses, &fieldUse{name: field.Name})
			}
			uses[i].add(p, ids, field.Value)
		}
	}
	return uses
}

func (u *fieldUse) add(p *plan, ids ident.Set, value string) {
	value = ident.SkipSigns(value)
	if lower := strings.ToLower(value); lower == "" || lower == "none" || lower == "n/a" || lower == "tbd" || words.Key(u.name) == "" {
		return
	}
	u.filled++
	first, _ := ids.Prefix(value)
	if first == "" {
		return
	}
	u.lists++
	for _, id := range ids.All(strings.ReplaceAll(value, "..", " ")) {
		u.cites = appendNew(u.cites, p.typeOf(id))
	}
	if len(u.cites) == 0 {
		u.cites = []string{p.typeOf(first)}
	}
}
