package detect

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/words"
)

// This file decides which families are traced items.

var (
	foreignPrefix = lazy.Regexp(`(?i)^(sha|md|aes|rsa|utf|ucs|cwe|cve|ghsa|capec|owasp|rfc|iso|iec|ieee|en|do|ed|mil|nist|fips|pep|ecma|` +
		`http|tls|ssl|ipv|x|h|v|gpt|base|crc|step|phase|week|day|q|p)$`)
	requirementPrefix = lazy.Regexp(`(?i)^(req|srs|sys|sysreq|swreq|swr|sr|fr|nfr|urs|hlr|llr|prd|sdr)$`)
	plannedPrefix     = lazy.Regexp(`(?i)^(t|task|adr|us|epic|bug|issue|chk|cr|pr)$`)
	removedPrefix     = lazy.Regexp(`(?i)^(deleted|removed|withdrawn|obsolete)$`)
	tracedFileName    = lazy.Regexp(`(?i)(^|[^a-z])(requirements?|reqs?|srs|sdd|urs|hazards?|fmea|risk[-_ ]?(analysis|register|assessment)|test[-_ ]?(cases?|spec\w*|protocols?))([^a-z]|$)`)
)

// evidence counts, for each ID, the markers and link fields that cite it.
type evidence map[string]int

func gatherEvidence(s *survey, families []*family) evidence {
	cited := evidence{}
	for _, file := range s.others {
		for _, c := range file.citations {
			if isLinkWord(c.spelling) || (isMarked(c.spelling) && !isMentionWord(c.spelling)) {
				for _, id := range append(c.others, c.id) {
					cited[id]++
				}
			}
		}
	}
	for _, f := range families {
		for _, d := range f.members {
			for _, field := range d.Item.Fields {
				if _, upstream := upstreamLink(field.Name); isLinkWord(field.Name) || upstream {
					cited.addField(s.ids, d.Item.ID, field.Value)
				}
			}
		}
	}
	return cited
}

// addField counts a link for the items at both of its ends.
func (e evidence) addField(ids ident.Set, from, value string) {
	if _, _, isList := ids.Cut(strings.TrimLeft(value, "[`")); !isList {
		return
	}
	for _, id := range ids.All(value) {
		e[id]++
		e[from]++
	}
}

// isMarked reports whether a spelling has a form that prose does not: "@llr" or "Codes_".
func isMarked(spelling string) bool {
	return strings.HasPrefix(spelling, "@") || strings.HasSuffix(spelling, "_")
}

// standing is how sure it is that a family is traced.
type standing int

const (
	// refused families are never items.
	refused standing = iota
	// unproven ones are items only beside a sure one.
	unproven
	// plausible ones are items unless they are a footnote to the sure ones.
	plausible
	sure
)

// weigh returns a family's standing, and what speaks against it.
func (f *family) weigh(cited evidence) (standing, string) {
	linked := f.count(func(d *extract.Declaration) bool { return cited[d.Item.ID] > 0 })
	normative := f.count((*extract.Declaration).Normative)
	size, word := len(f.members), f.word()
	letters := strings.TrimRight(word, "0123456789")
	switch {
	case f.prefix == kiroPrefix && size > len(f.homes), strings.HasSuffix(f.prefix, "~"):
		return sure, ""
	case f.count(func(d *extract.Declaration) bool { return !d.Listed || d.Normative() }) == 0 && !requirementPrefix().MatchString(word):
		return refused, "they stand only in summaries and indexes"
	case removedPrefix().MatchString(word):
		return refused, "they mark items that were removed"
	case foreignPrefix().MatchString(letters) && 2*normative <= size:
		return refused, "they name standards, algorithms or steps"
	case letters == "" && (linked == 0 || 2*normative < size):
		return unproven, "they look like dates or numbers"
	case requirementPrefix().MatchString(word) && (f.numbered() || size > 1):
		return sure, ""
	case plannedPrefix().MatchString(letters) && (2*linked < size || f.scoped || len(letters) == 1):
		return refused, "they number tasks, stories or decisions that are not traced"
	case 2*linked >= size && 4*linked >= cited.distinct(f.prefix) && !plannedPrefix().MatchString(letters) &&
		(size > 1 || (word != f.prefix && (f.form == extract.Section || normative > 0))):
		return sure, ""
	case 2*linked >= size && size > 1,
		f.numbered() && size > 1 && word == strings.ToUpper(word) && (f.inTracedFiles() || (size > 2 && 4*normative >= 3*size)):
		return plausible, "they are few, and stand apart from the traced documents"
	}
	return unproven, "they demand nothing, and few markers cite them"
}

func (f *family) count(holds func(*extract.Declaration) bool) int {
	return len(slices.DeleteFunc(slices.Clone(f.members), func(d *extract.Declaration) bool { return !holds(d) }))
}

func (f *family) numbered() bool { return strings.ContainsFunc(f.members[0].Item.ID, unicode.IsDigit) }

func (f *family) inTracedFiles() bool {
	return !slices.ContainsFunc(f.homes, func(file *surveyed) bool { return !tracedFileName().MatchString(path.Base(file.path)) })
}

// distinct counts the cited IDs with a prefix. Where few of them are declared, the family lives somewhere else.
func (e evidence) distinct(prefix string) int {
	count := 0
	for id := range e {
		if strings.HasPrefix(id, prefix) && prefixOf(id) == prefix {
			count++
		}
	}
	return count
}

// standsBeside reports whether a family is written like a traced one, in the same files.
func (f *family) standsBeside(traced []*family) bool {
	if f.word() == f.prefix || !f.numbered() {
		return false
	}
	_, digits, _ := ident.Numbered(f.members[0].Item.ID)
	return slices.ContainsFunc(traced, func(other *family) bool {
		_, otherDigits, _ := ident.Numbered(other.members[0].Item.ID)
		return other.form == f.form && len(digits) == len(otherDigits) && (len(f.members) > 1 || f.members[0].Normative()) &&
			!slices.ContainsFunc(f.homes, func(file *surveyed) bool { return !slices.Contains(other.homes, file) })
	})
}

// tracedFamilies returns the families that are items, the largest first, and notes the others.
func (p *plan) tracedFamilies(s *survey) []*family {
	families := findFamilies(s.documents)
	slices.SortStableFunc(families, func(a, b *family) int { return len(b.members) - len(a.members) })
	cited := gatherEvidence(s, families)
	var anchors, traced []*family
	anchored := 0
	for _, f := range families {
		if standing, _ := f.weigh(cited); standing == sure {
			anchors, anchored = append(anchors, f), anchored+len(f.members)
		}
	}
	passed := map[string][]string{}
	for _, f := range families {
		standing, against := f.weigh(cited)
		if standing == sure || (standing == plausible && 20*len(f.members) >= anchored) || (standing != refused && f.standsBeside(anchors)) {
			traced = append(traced, f)
		} else {
			passed[against] = append(passed[against], f.members[0].Item.ID)
		}
	}
	for _, against := range slices.Sorted(maps.Keys(passed)) {
		p.leaveOut("IDs like %s: %s", words.Some(passed[against]), against)
	}
	return traced
}
