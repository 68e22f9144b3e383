package detect

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// This file decides which families are traced items.

var (
	foreignPrefix = lazy.Regexp(
		`(?i)^(sha|md|aes|rsa|utf|ucs|cwe|cve|ghsa|capec|owasp|rfc|iso|iec|ieee|en|do|ed|mil|nist|fips|pep|ecma|` +
			`http|tls|ssl|ipv|x|h|v|gpt|base|crc|step|phase|week|day|q|p)$`,
	)
	requirementPrefix = lazy.Regexp(
		`(?i)^(req|srs|sys|sysreq|swreq|swr|sr|fr|nfr|urs|hlr|llr|prd|sdr|rf|rnf|syrs|strs)$`,
	)
	plannedPrefix  = lazy.Regexp(`(?i)^(t|task|adr|us|epic|bug|issue|chk|cr|pr)$`)
	removedPrefix  = lazy.Regexp(`(?i)^(deleted|removed|withdrawn|obsolete)$`)
	tracedFileName = lazy.Regexp(
		`(?i)(^|[^a-z])(requirements?|reqs?|srs|sdd|urs|hazards?|fmea|risk[-_ ]?(analysis|register|assessment)|test[-_ ]?(cases?|spec\w*|protocols?)|requisitos|anforderungen|exigences)([^a-z]|$)`,
	)
)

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
	if f.style != "" {
		return f.weighStyle()
	}
	t := f.tally(e)
	if reason := f.refusal(t, e); reason != "" {
		return refused, reason
	}
	isHeading := f.habit == habit{form: extract.Section}
	isNumbered := f.numbered()
	switch {
	case strings.HasSuffix(f.prefix, "~"):
		return sure, ""
	case t.letters == "" && (t.linked == 0 || !t.isMost(t.normative) || f.habit.tentative):
		return unproven, "they look like dates or numbers"
	case f.isCitedAsItems(t, e) && (t.size > 1 || isHeading || t.normative > 0):
		return sure, ""
	case foreignPrefix().MatchString(t.letters) && 2*t.normative <= t.size:
		return refused, "they name standards, algorithms or steps"
	case f.isNamedAsRequirements(t), isNumbered && isCapitalised(f.word()) && f.readsAsRequirements(t):
		return sure, ""
	case t.isMost(t.linked) && t.size > 1, t.isMost(t.mentioned) && t.size > 2 && f.isJoined():
		return plausible, isFootnote
	case isNumbered && t.size > 1 && isCapitalised(f.word()) && (f.inTracedFiles() || t.nearlyAllDemand()):
		return plausible, isFootnote
	}
	return unproven, "they demand nothing, and few markers cite them"
}

const isFootnote = "they are few, and stand apart from the traced documents"

// tally counts a family's members: all, those that a marker or a link's field cites, and so on.
type tally struct {
	size, marked, linked, mentioned, normative int
	// letters is the family's first word, less any digits.
	letters string
}

func (f *family) tally(e evidence) tally {
	return tally{
		size:      len(f.members),
		marked:    f.count(func(d *declaration) bool { return e.marked[d.Item.ID] }),
		linked:    f.count(func(d *declaration) bool { return e.marked[d.Item.ID] || e.linked[d.Item.ID] }),
		mentioned: f.count(func(d *declaration) bool { return e.mentioned[d.Item.ID] }),
		normative: f.count(isNormative),
		letters:   strings.TrimRight(f.word(), "0123456789"),
	}
}

// isMost reports whether a count is half of the members or more.
func (t tally) isMost(count int) bool { return 2*count >= t.size }

func (t tally) nearlyAllDemand() bool { return t.size > 2 && 4*t.normative >= 3*t.size }

// refusal says why a family is of no items, whatever else speaks for it, or is "".
func (f *family) refusal(t tally, e evidence) string {
	switch {
	case strings.HasSuffix(f.prefix, "~"):
	case removedPrefix().MatchString(f.word()):
		return "they mark items that were removed"
	case plannedPrefix().MatchString(t.letters) && (!t.isMost(t.linked) || f.scoped || len(t.letters) == 1):
		return "they number tasks, stories or decisions that are not traced"
	case f.count(isItemsOwn) == 0 && !requirementPrefix().MatchString(f.word()) && !t.isMost(t.linked):
		return "they stand only in summaries and indexes"
	case f.startsAgain() && !t.isMost(t.marked):
		return "their numbers start again within one file"
	case f.livesElsewhere(t, e):
		return "most of them are only mentioned"
	case 2*f.count(f.holdsOthers) > t.size && !t.isMost(f.count(e.isCited)):
		return "they name documents"
	case f.inCommentary && !t.isMost(t.marked):
		return "they stand only in documents about other items"
	}
	return ""
}

// startsAgain reports whether the family's IDs stand in its first home three times as often as there are IDs, each time
// with other words, as the criteria of stories do.
func (f *family) startsAgain() bool {
	ids, places := map[string]bool{}, map[[2]string]bool{}
	for i := range f.homes[0].declarations {
		if d := &f.homes[0].declarations[i]; d.prefix == f.prefix && habitOf(d) == f.habit && !d.Listed() {
			ids[d.Item.ID] = true
			places[[2]string{d.Item.ID, d.Item.Title}] = true
		}
	}
	return len(ids) > 1 && len(places) >= 3*len(ids)
}

// livesElsewhere reports whether few of the IDs with the family's prefix stand as if declared, as with a tracker's.
func (f *family) livesElsewhere(t tally, e evidence) bool {
	seen := e.seen[f.prefix]
	if f.habit.tentative && (2*t.size < seen || (t.size == 1 && !isCapitalised(f.word()))) {
		return true
	}
	return 4*t.size < seen && t.size < many && !t.isMost(t.normative) && !t.isMost(t.mentioned) &&
		!f.hasRequirementPrefix()
}

// isCitedAsItems asks more of IDs such as P1 or SWE.4, which much else looks like.
func (f *family) isCitedAsItems(t tally, e evidence) bool {
	isHyphenated := f.isJoined() && !strings.HasSuffix(f.prefix, ".")
	return t.isMost(t.linked) && 4*t.linked >= e.cited[f.prefix] && !plannedPrefix().MatchString(t.letters) &&
		(isHyphenated || (t.size > 4 && !f.scoped))
}

func (f *family) isNamedAsRequirements(t tally) bool {
	if !f.hasRequirementPrefix() || (strings.HasSuffix(f.prefix, ".") && t.normative == 0 && t.size < 5) {
		return false
	}
	return t.size > 1 || (f.numbered() && (!f.habit.tentative || t.normative > 0))
}

// readsAsRequirements asks more of headings, since any long section says "must" somewhere.
func (f *family) readsAsRequirements(t tally) bool {
	return (t.nearlyAllDemand() && f.habit.form != extract.Section) ||
		(t.size >= many*len(f.homes) && 3*t.normative >= t.size)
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

// holdsOthers reports whether a member opens its file, and several IDs of other families are declared within it.
func (f *family) holdsOthers(d *declaration) bool {
	at := slices.IndexFunc(f.homes, func(home *surveyed) bool { return &home.declarations[0] == d })
	if at < 0 {
		return false
	}
	within := 0
	for _, other := range f.homes[at].declarations[1:] {
		if other.Item.Line <= d.Item.LastLine && other.prefix != f.prefix && other.isNormative {
			within++
		}
	}
	return within > 2
}

func isItemsOwn(d *declaration) bool { return (!d.Listed() || d.isNormative) && !d.CitesOnly }

// hasRequirementPrefix also looks past a product's name, as in PUMP-REQ-1.
func (f *family) hasRequirementPrefix() bool {
	return 2*f.count(func(d *declaration) bool {
		parts := strings.FieldsFunc(stemOf(d.Item.ID), func(r rune) bool { return !ident.IsWordRune(r) })
		return requirementPrefix().MatchString(f.word()) ||
			(len(parts) > 1 && requirementPrefix().MatchString(parts[1]) &&
				len(f.members) > 2)
	}) > len(f.members)
}

func (f *family) count(holds func(*declaration) bool) (count int) {
	for _, d := range f.members {
		if holds(d) {
			count++
		}
	}
	return count
}

func (f *family) numbered() bool {
	return 2*f.count(func(d *declaration) bool { return isNumbered(d.Item.ID) }) > len(f.members)
}

func (f *family) inTracedFiles() bool {
	return !slices.ContainsFunc(
		f.homes,
		func(file *surveyed) bool { return !tracedFileName().MatchString(path.Base(file.path)) },
	)
}

// isCapitalised holds for SRS and for SyRS, but not for a word such as Step.
func isCapitalised(word string) bool {
	return word == strings.ToUpper(word) || (len(word) > 1 && strings.ContainsFunc(word[1:], unicode.IsUpper))
}
