package detect

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/words"
)

// This file decides which families are traced items.

var (
	foreignPrefix = lazy.Regexp(`(?i)^(sha|md|aes|rsa|utf|ucs|cwe|cve|ghsa|capec|owasp|rfc|iso|iec|ieee|en|do|ed|mil|nist|fips|pep|ecma|` +
		`http|tls|ssl|ipv|x|h|v|gpt|base|crc|step|phase|week|day|q|p)$`)
	requirementPrefix = lazy.Regexp(`(?i)^(req|srs|sys|sysreq|swreq|swr|sr|fr|nfr|urs|hlr|llr|prd|sdr|rf|rnf|syrs|strs)$`)
	plannedPrefix     = lazy.Regexp(`(?i)^(t|task|adr|us|epic|bug|issue|chk|cr|pr)$`)
	removedPrefix     = lazy.Regexp(`(?i)^(deleted|removed|withdrawn|obsolete)$`)
	tracedFileName    = lazy.Regexp(`(?i)(^|[^a-z])(requirements?|reqs?|srs|sdd|urs|hazards?|fmea|risk[-_ ]?(analysis|register|assessment)|test[-_ ]?(cases?|spec\w*|protocols?)|requisitos|anforderungen|exigences)([^a-z]|$)`)
)

// evidence is who cites each ID.
type evidence struct {
	// marked holds the IDs that markers in code cite, and mentioned those that its comments or titles hold at all.
	marked, mentioned map[string]bool
	// linked holds the IDs at both ends of a field that is named as links are.
	linked map[string]bool
	// neighbours holds, for each ID, the prefixes of the other families that a field of any name joins it to.
	neighbours map[string][]string
	// cited counts the IDs of each prefix that are cited.
	cited map[string]int
	// seen counts the IDs of each prefix that stand anywhere.
	seen map[string]int
}

func gatherEvidence(s *survey, families []*family) evidence {
	e := evidence{
		marked: map[string]bool{}, mentioned: map[string]bool{}, linked: map[string]bool{},
		neighbours: map[string][]string{}, cited: map[string]int{}, seen: countSeen(s),
	}
	for _, file := range s.others {
		for _, c := range file.citations {
			isMarker := c.isMarker()
			for _, id := range c.ids {
				e.marked[id] = e.marked[id] || isMarker
				e.mentioned[id] = e.mentioned[id] || isMarker || c.inComment || isLinkWord(c.spelling)
			}
		}
	}
	for _, f := range families {
		for _, d := range f.members {
			for _, field := range d.Item.Fields {
				e.addField(d.Item.ID, field.Name, listedIDs(s.ids, field.Value))
			}
		}
	}
	for id, isMarked := range e.marked {
		if isMarked && !e.linked[id] {
			e.cited[prefixOf(id)]++
		}
	}
	for id := range e.linked {
		e.cited[prefixOf(id)]++
	}
	return e
}

func countSeen(s *survey) map[string]int {
	ids := map[string]bool{}
	for _, file := range slices.Concat(s.documents, s.others) {
		for _, c := range file.citations {
			for _, id := range c.ids {
				ids[id] = true
			}
		}
	}
	counts := map[string]int{}
	for id := range ids {
		counts[prefixOf(id)]++
	}
	return counts
}

// addField counts a link for the items at both of its ends.
func (e evidence) addField(from, name string, targets []string) {
	if len(targets) == 0 || isMentionWord(name) {
		return
	}
	for _, id := range targets {
		if wayOf(name) != unknownWay || isLinkWord(name) {
			e.linked[id], e.linked[from] = true, true
		}
		if prefixOf(id) != prefixOf(from) {
			e.neighbours[id] = appendNew(e.neighbours[id], prefixOf(from))
			e.neighbours[from] = appendNew(e.neighbours[from], prefixOf(id))
		}
	}
}

// standing is how sure it is that a family is traced.
type standing int

const (
	// refused families are never items.
	refused standing = iota
	// unproven ones are items only beside a traced one, or where there is none.
	unproven
	// plausible ones are items unless they are a footnote to the sure ones.
	plausible
	sure
)

// weigh returns a family's standing, and what speaks against it. What cites it goes before what its name suggests.
func (f *family) weigh(e evidence) (standing, string) {
	linked := f.count(func(d *extract.Declaration) bool { return e.marked[d.Item.ID] || e.linked[d.Item.ID] })
	mentioned := f.count(func(d *extract.Declaration) bool { return e.mentioned[d.Item.ID] })
	normative := f.count((*extract.Declaration).Normative)
	size, word := len(f.members), f.word()
	letters := strings.TrimRight(word, "0123456789")
	isPlanned := plannedPrefix().MatchString(letters)
	isJoined := word != f.prefix
	isHyphenated := isJoined && !strings.HasSuffix(f.prefix, ".")
	switch {
	case f.style != "":
		return f.weighStyle()
	case strings.HasSuffix(f.prefix, "~"):
		return sure, ""
	case removedPrefix().MatchString(word):
		return refused, "they mark items that were removed"
	case isPlanned && (2*linked < size || f.scoped || len(letters) == 1):
		return refused, "they number tasks, stories or decisions that are not traced"
	case f.count(isItemsOwn) == 0 && !requirementPrefix().MatchString(word) && 2*linked < size:
		return refused, "they stand only in summaries and indexes"
	case f.habit.tentative && (2*size < e.seen[f.prefix] || (size == 1 && word != strings.ToUpper(word))),
		4*size < e.seen[f.prefix] && 2*normative < size && !f.hasRequirementPrefix():
		return refused, "most of them are only mentioned"
	case f.inCommentary && 2*f.count(func(d *extract.Declaration) bool { return e.marked[d.Item.ID] }) < size:
		return refused, "they stand only in documents about other items"
	case letters == "" && (linked == 0 || 2*normative < size || f.habit.tentative):
		return unproven, "they look like dates or numbers"
	case 2*linked >= size && 4*linked >= e.cited[f.prefix] && !isPlanned && (isHyphenated || (size > 4 && !f.scoped)) &&
		(size > 1 || (isJoined && (f.habit == habit{form: extract.Section} || normative > 0))):
		return sure, ""
	case foreignPrefix().MatchString(letters) && 2*normative <= size:
		return refused, "they name standards, algorithms or steps"
	case f.hasRequirementPrefix() && (!strings.HasSuffix(f.prefix, ".") || normative > 0 || size > 4) && (size > 1 || (f.numbered() && (!f.habit.tentative || normative > 0))):
		return sure, ""
	case size > 2 && f.numbered() && word == strings.ToUpper(word) &&
		4*normative >= 3*size && f.habit.form != extract.Section,
		size >= 20*len(f.homes) && f.numbered() && word == strings.ToUpper(word) && 3*normative >= size:
		return sure, ""
	case 2*linked >= size && size > 1, 2*mentioned >= size && size > 2 && isJoined,
		f.numbered() && size > 1 && word == strings.ToUpper(word) && (f.inTracedFiles() || (size > 2 && 4*normative >= 3*size)):
		return plausible, "they are few, and stand apart from the traced documents"
	}
	return unproven, "they demand nothing, and few markers cite them"
}

func (f *family) weighStyle() (standing, string) {
	switch {
	case f.style == config.StyleKiro && len(f.members) <= len(f.homes):
		return unproven, "they have no acceptance criteria"
	case f.style == config.StyleTracey && len(f.members) < 3 && !strings.Contains(f.members[0].Item.ID, "."):
		return refused, "they look like code"
	}
	return sure, ""
}

func isItemsOwn(d *extract.Declaration) bool { return (!d.Listed() || d.Normative()) && !d.CitesOnly }

// hasRequirementPrefix also looks past a product's name, as in PUMP-REQ-1.
func (f *family) hasRequirementPrefix() bool {
	return 2*f.count(func(d *extract.Declaration) bool {
		parts := strings.FieldsFunc(stemOf(d.Item.ID), func(r rune) bool { return !ident.IsWordRune(r) })
		return requirementPrefix().MatchString(f.word()) || (len(parts) > 1 && requirementPrefix().MatchString(parts[1]) &&
			len(f.members) > 2)
	}) > len(f.members)
}

func (f *family) count(holds func(*extract.Declaration) bool) (count int) {
	for _, d := range f.members {
		if holds(d) {
			count++
		}
	}
	return count
}

func (f *family) numbered() bool {
	return 2*f.count(func(d *extract.Declaration) bool { return isNumbered(d.Item.ID) }) > len(f.members)
}

func (f *family) inTracedFiles() bool {
	return !slices.ContainsFunc(f.homes, func(file *surveyed) bool { return !tracedFileName().MatchString(path.Base(file.path)) })
}

// standsBeside reports whether a family is written like a traced one, in the same files.
func (f *family) standsBeside(other *family) bool {
	_, digits, _ := ident.Numbered(f.members[0].Item.ID)
	_, otherDigits, _ := ident.Numbered(other.members[0].Item.ID)
	isJoined := f.word() != f.prefix
	isAlike := isJoined == (other.word() != other.prefix) && (len(digits) == len(otherDigits) || !isJoined)
	return f.numbered() && isAlike && other.habit == f.habit && (len(f.members) > 1 || f.members[0].Normative()) &&
		!slices.ContainsFunc(f.homes, func(file *surveyed) bool { return !slices.Contains(other.homes, file) })
}

// large is how many items make a family a specification in its own right.
const large = 50

// sharesFile reports whether a family is a topic in a file like "RSA4", "RTN2", whatever its letters spell.
func (f *family) sharesFile(other *family) bool {
	return len(other.members) >= large && f.habit == other.habit && f.homes[0] == other.homes[0] &&
		f.word() == f.prefix && other.word() == other.prefix
}

// continues reports whether a family is more of the specification that another is a large part of.
func (f *family) continues(other *family) bool {
	return f.sharesFile(other) || (min(len(f.members), len(other.members)) >= large && f.numbered() &&
		f.habit == other.habit && len(f.homes) == 1 && path.Dir(f.homes[0].path) == path.Dir(other.homes[0].path))
}

// isTiedTo reports whether fields join half of a family's items or more to those of some families.
func (f *family) isTiedTo(others []*family, e evidence) bool {
	tied := f.count(func(d *extract.Declaration) bool {
		return slices.ContainsFunc(others, func(other *family) bool { return slices.Contains(e.neighbours[d.Item.ID], other.prefix) })
	})
	return tied > 1 && 2*tied >= len(f.members) && f.numbered() && f.word() != f.prefix
}

// looksTraced reports whether a family has the shape of traced items, for a repository in which nothing says more.
func (f *family) looksTraced() bool {
	const sentence = 15
	saysSomething := f.count(func(d *extract.Declaration) bool { return len(d.Item.Title) >= sentence && isItemsOwn(d) })
	return len(f.members) > 2 && f.numbered() && len(f.word()) > 1 && f.word() != f.prefix &&
		unicode.IsUpper(rune(f.prefix[0])) && 2*saysSomething > len(f.members)
}

// tracedFamilies returns the families that are items, the largest first, and notes the others.
func (p *plan) tracedFamilies(s *survey) []*family {
	families := findFamilies(s.documents)
	slices.SortStableFunc(families, func(a, b *family) int {
		return cmp.Or(len(b.members)-len(a.members), strings.Compare(a.prefix, b.prefix))
	})
	p.evidence = gatherEvidence(s, families)
	standings, against := map[*family]standing{}, map[*family]string{}
	for _, f := range families {
		standings[f], against[f] = f.weigh(p.evidence)
	}
	var traced []*family
	take := func(isTraced func(*family) bool) (took bool) {
		for _, f := range families {
			if (standings[f] != refused || slices.ContainsFunc(traced, f.sharesFile)) && !slices.Contains(traced, f) && isTraced(f) {
				traced, took = append(traced, f), true
			}
		}
		return took
	}
	take(func(f *family) bool { return standings[f] == sure })
	anchors := slices.Clone(traced)
	anchored := 0
	for _, f := range anchors {
		anchored += len(f.members)
	}
	take(func(f *family) bool {
		return (standings[f] == plausible && 20*len(f.members) >= anchored) || slices.ContainsFunc(anchors, f.standsBeside)
	})
	if len(traced) == 0 {
		take((*family).looksTraced)
	}
	isNear := func(f *family) bool {
		return f.isTiedTo(traced, p.evidence) || slices.ContainsFunc(traced, f.continues)
	}
	for take(isNear) {
		continue
	}
	passed := map[string][]string{}
	for _, f := range families {
		if !slices.Contains(traced, f) {
			passed[against[f]] = append(passed[against[f]], f.members[0].Item.ID)
			p.otherIDs += len(f.members)
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(passed)) {
		p.leaveOut("IDs like %s: %s", words.Some(passed[reason]), reason)
	}
	return slices.DeleteFunc(families, func(f *family) bool { return !slices.Contains(traced, f) })
}
