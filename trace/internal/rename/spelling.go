package rename

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/repo"
)

// spelling finds the old ID however it is spelt, as in test_req_1, TestReq001 or #req-1, and spells the new one alike.
type spelling struct {
	from, to string
	loose    *regexp.Regexp
	// rivals holds the other declared IDs that have all the parts of the old one, such as REQ-1-A and SYS-REQ-1.
	rivals   map[string]*regexp.Regexp
	families ident.Set
}

// span is the first byte of some text in a line, and the first after it.
type span = [2]int

func covers(outer, inner span) bool { return outer[0] <= inner[0] && inner[1] <= outer[1] }

func newSpelling(own *repo.Repo, from, to string) spelling {
	s := spelling{from: from, to: to, loose: loosePattern(from), families: own.Config.IDs()}
	s.rivals = map[string]*regexp.Regexp{}
	key := partsKey(from)
	for _, item := range own.Graph.Items() {
		bare := item.StableID()[strings.LastIndex(item.StableID(), "/")+1:]
		if !item.IsCode() && bare != from && strings.Contains(partsKey(bare), key) {
			s.rivals[bare] = loosePattern(bare)
		}
	}
	return s
}

func isNumber(part string) bool { return part[0] >= '0' && part[0] <= '9' }

func valueOf(number string) string {
	return strings.TrimLeft(number[:len(number)-1], "0") + number[len(number)-1:]
}

// partsKey is the same for all the spellings of an ID.
func partsKey(id string) string {
	key := " "
	for _, part := range ident.NameParts(id) {
		if isNumber(part) {
			part = valueOf(part)
		}
		key += strings.ToLower(part) + " "
	}
	return key
}

// loosePattern captures each part of an ID, and what stands between each two.
func loosePattern(id string) *regexp.Regexp {
	expr := "(?i)"
	parts := ident.NameParts(id)
	for i, part := range parts {
		switch {
		case i > 0 && isNumber(part) && isNumber(parts[i-1]):
			expr += `([-_.~ ])`
		case i > 0:
			expr += `([-_.~ ]?)`
		}
		if isNumber(part) {
			expr += "(0*" + valueOf(part) + ")"
		} else {
			expr += "(" + regexp.QuoteMeta(part) + ")"
		}
	}
	return regexp.MustCompile(expr)
}

// in returns each spelling of the old ID in a line that is no part of another ID.
func (s spelling) in(line string) []span {
	return slices.DeleteFunc(spellingsIn(line, s.loose), func(at span) bool { return s.isInOther(line, at) })
}

func spellingsIn(line string, pattern *regexp.Regexp) []span {
	var found []span
	for _, at := range pattern.FindAllStringIndex(line, -1) {
		if at[0] < at[1] && partsAt(line, at[0]) && partsAt(line, at[1]) {
			found = append(found, span(at))
		}
	}
	return found
}

// partsAt reports whether two parts of a name meet at an offset, as in "test_req", "TestReq" and "Req1".
func partsAt(line string, at int) bool {
	last, _ := utf8.DecodeLastRuneInString(line[:at])
	next, _ := utf8.DecodeRuneInString(line[at:])
	return !ident.IsWordRune(last) || !ident.IsWordRune(next) || unicode.IsDigit(last) != unicode.IsDigit(next) ||
		(unicode.IsLower(last) && unicode.IsUpper(next))
}

func (s spelling) isInOther(line string, at span) bool {
	for id, pattern := range s.rivals {
		for _, other := range spellingsIn(line, pattern) {
			if covers(other, at) && (other != at || line[at[0]:at[1]] == id) {
				return true
			}
		}
	}
	for start, id := range s.families.All(line) {
		other := span{start, start + len(id)}
		if covers(other, at) && other != at && ident.Stable(id) != s.from {
			return true
		}
	}
	return false
}

// goesOn reports whether the text after a spelling makes another ID of it, as in "req-1a.md" and "req-1.2.md".
func goesOn(rest string) bool {
	next, _ := utf8.DecodeRuneInString(rest)
	return unicode.IsLower(next) || unicode.IsDigit(next) || (len(rest) > 1 && next == '.' && isNumber(rest[1:]))
}

// like returns the new ID with the letter case, the zeros and the signs that the old one is written with.
func (s spelling) like(written string) string {
	groups := s.loose.FindStringSubmatch(written)
	if written == s.from || groups == nil {
		return s.to
	}
	groups = groups[1:]
	old := ident.NameParts(s.from)
	parts := ident.NameParts(s.to)
	text := ""
	for i, part := range parts {
		// A part that the old ID lacks is written as its last.
		model := min(i, len(old)-1)
		if i > 0 {
			text += signBefore(groups, model, isNumber(part) && isNumber(parts[i-1]))
		}
		if isNumber(part) {
			text += numberLike(part, old[model], groups[2*model])
			continue
		}
		if isNumber(old[model]) {
			model = 0
		}
		text += wordLike(part, old[model], groups[2*model])
	}
	return text
}

func signBefore(groups []string, part int, isNeeded bool) string {
	sign := ""
	if part > 0 {
		sign = groups[2*part-1]
	}
	if sign == "" && isNeeded {
		return "_"
	}
	return sign
}

func numberLike(number, old, written string) string {
	switch {
	case written == old || !isNumber(written):
		return number
	case written == valueOf(written):
		return valueOf(number)
	}
	return fmt.Sprintf("%0*s", len(written), valueOf(number))
}

func wordLike(word, old, written string) string {
	_, initial := utf8.DecodeRuneInString(word)
	switch written {
	case old:
		return word
	case strings.ToLower(written):
		return strings.ToLower(word)
	case strings.ToUpper(written):
		return strings.ToUpper(word)
	}
	return strings.ToUpper(word[:initial]) + strings.ToLower(word[initial:])
}

var joiner = lazy.Regexp(`\\[-_.~]|[\pP\pS]`)

// typedLike gives an ID the escapes and the look-alike hyphens of a text as it is written.
func typedLike(id, written string) string {
	var pairs []string
	for _, sign := range joiner().FindAllString(written, -1) {
		plain := strings.NewReplacer("–", "-", "—", "-", `\`, "").Replace(ident.Clean(sign))
		if plain != "" {
			pairs = append(pairs, plain, sign)
		}
	}
	return strings.NewReplacer(pairs...).Replace(id)
}
