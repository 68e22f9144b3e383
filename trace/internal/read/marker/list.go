package marker

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// decoration is what may surround a target without meaning anything.
const decoration = " \t`*_\"'“”‘’#@"

// targetList reads the targets of one marker, a line at a time.
//
// An ID is a target when it comes first or follows a separator or another
// target. In a note on a target, in brackets or after a colon or dash, it is
// a mention. Anywhere else it is reported, because a guess either way could
// make a false pass.
type targetList struct {
	*Vocabulary
	spelling *spelling
	extract.Markers

	// expectsTarget is set when a target may come next.
	expectsTarget bool
	// hasProse is set once anything but targets, separators and notes was read.
	hasProse bool
	// inDescription is set after the colon or dash that follows a target.
	inDescription bool
	// wantsMore is set when the last line asks for more: it is empty or ends with a separator.
	wantsMore bool
	// entryHasTarget is set if a target was read since the last separator.
	entryHasTarget bool
	// saysNone is set by "none" and its like.
	saysNone bool
	// firstWord is the first word of prose since the last separator.
	firstWord string
}

func (v *Vocabulary) newTargetList(s *spelling) *targetList {
	return &targetList{Vocabulary: v, spelling: s, expectsTarget: true, wantsMore: true}
}

// holdsOnlyTargets reports whether the list holds targets and nothing else.
func (l *targetList) holdsOnlyTargets() bool { return len(l.Citations) > 0 && !l.hasProse }

// looksLikeTarget reports whether an entry that follows a target looks like one too,
// so that an ID of an unknown family is reported instead of ending the list.
func (l *targetList) looksLikeTarget(entry string) bool {
	word := ident.Word(strings.TrimLeft(entry, decoration))
	return len(l.Citations) > 0 && word == strings.ToUpper(word) && strings.Contains(word, "-") && ident.Resembles(word)
}

// readEntry reads a new entry of a bulleted list.
func (l *targetList) readEntry(line int, text string) {
	l.expectsTarget = true
	l.inDescription = false
	l.entryHasTarget = false
	l.firstWord = ""
	l.readLine(line, text)
}

func (l *targetList) readLine(line int, text string) {
	if value, next, found := strings.Cut(text, " | "); found && IsFieldLine(next) && !l.LeadsWithID(next) {
		text = value
	}
	// A reason may follow "none".
	said := text
	if at := strings.IndexAny(text, "—–("); at > 1 && l.ids.First(text) == "" {
		said = text[:at]
	}
	switch strings.ToLower(strings.Trim(said, decoration+".()")) {
	case "none", "keine", "aucun", "aucune", "nenhum", "ninguno", "нет", "无", "なし",
		"n/a", "na", "-", "–", "—", "null", "[]":
		l.saysNone = true
		l.wantsMore = false
		return
	}
	for text = strings.TrimLeft(text, decoration); text != ""; text = strings.TrimLeft(text, decoration) {
		text = l.readToken(line, text)
	}
}

// readToken reads one target, word or sign, and returns the text after it.
func (l *targetList) readToken(line int, text string) string {
	if t, rest, ok := l.readTarget(text); ok {
		l.addTarget(line, t, rest)
		return rest
	}
	if word := ident.Word(text); word != "" {
		return l.readWord(line, word, text[len(word):])
	}
	sign, size := utf8.DecodeRuneInString(text)
	rest := text[size:]
	switch sign {
	case ',', ';', '&', '/', '+', '|', '、', '，':
		l.noteSeparator()
	case '(', '[', '{', '<':
		return l.readBracket(line, sign, rest)
	case '.':
		if number := dottedNumber().FindString(rest); l.numberIDs && number != "" && !l.hasProse {
			l.AddFault(Malformed(line, "."+number))
			return rest[len(number):]
		}
	case '~':
		// What is struck through is no longer meant.
		if struck, isStruck := strings.CutPrefix(rest, "~"); isStruck {
			if _, after, closed := strings.Cut(struck, "~~"); closed {
				return after
			}
		}
	case ':', '-', '–', '—':
		if len(l.Citations) > 0 {
			l.inDescription = true
			l.noteProse()
		}
	}
	return rest
}

// readBracket reads what follows an opening bracket: a target, a wikilink or a note. It returns the text after that.
func (l *targetList) readBracket(line int, opener rune, text string) string {
	after, closed := afterNote(opener, text)
	inside := text[:len(text)-len(after)]
	isWikilink := opener == '[' && strings.HasPrefix(inside, "[") && strings.HasSuffix(inside, "]]")
	if isWikilink {
		return l.inWikilink(inside) + after
	}
	_, _, wrapsTarget := l.readTarget(strings.TrimLeft(text, decoration))
	if wrapsTarget && !l.inDescription && (l.expectsTarget || opener == '[') {
		return text
	}
	endsEntry := ident.Word(strings.TrimLeft(after, decoration)) == "" || !l.expectsTarget
	if closed && endsEntry && !l.entryHasTarget && !l.inDescription {
		l.readNamingNote(line, inside[:len(inside)-1])
	}
	l.expectsTarget = l.expectsTarget && closed
	return after
}

// inWikilink returns the target of "[REQ-1|the rule]]" or "[folder/REQ-1-stop]]", or else the page that it names.
func (l *targetList) inWikilink(inside string) string {
	page := strings.Trim(inside, "[]")
	if t, rest, ok := l.readTarget(page); ok && t.Through == "" {
		return page[:len(page)-len(rest)]
	}
	if l.ids.Slip(page) != "" {
		return page
	}
	return cmp.Or(l.ids.InSlug(page), page)
}

// readNamingNote reads a note that is on no target, as in "Students (STK-1)". Its IDs are what the entry names.
func (l *targetList) readNamingNote(line int, note string) {
	inner := l.newTargetList(l.spelling)
	inner.readLine(line, note)
	if inner.holdsOnlyTargets() && !notAName().MatchString(l.firstWord) {
		l.Add(inner.Markers)
		l.entryHasTarget = true
		return
	}
	for _, cited := range l.Mentions(Line{Number: line, Text: note}, extract.Marked) {
		l.addUnclear(line, cited.Target)
	}
}

// noteSeparator follows a comma, an "and" or their like.
func (l *targetList) noteSeparator() {
	l.expectsTarget = true
	l.entryHasTarget = false
	l.firstWord = ""
	l.wantsMore = !l.inDescription
}

// noteProse follows text that is neither a target nor a separator.
func (l *targetList) noteProse() {
	l.hasProse = true
	l.expectsTarget = false
	l.wantsMore = false
}

func (l *targetList) readTarget(text string) (extract.Target, string, bool) {
	t, rest, ok := l.target(text)
	if !ok && l.expectsTarget && l.numberIDs {
		t, rest, ok = l.number(text)
	}
	if !ok && l.expectsTarget && l.spelling.citesCode {
		t, rest, ok = path(text)
	}
	if !ok && l.expectsTarget && !l.inDescription {
		t, rest, ok = l.named(text)
	}
	return t, rest, ok
}

func (l *targetList) addTarget(line int, t extract.Target, rest string) {
	switch {
	case l.inDescription && (!l.expectsTarget || ident.Word(strings.TrimLeft(rest, decoration)) != ""):
		// The description only mentions it.
	case l.expectsTarget || len(l.Citations) == 0:
		l.cite(extract.Citation{Target: t, Line: line})
	default:
		l.addUnclear(line, t)
	}
}

func (l *targetList) cite(citation extract.Citation) {
	citation.Spelling = l.spelling.key
	l.Citations = append(l.Citations, citation)
	l.expectsTarget = true
	l.entryHasTarget = true
	l.inDescription = false
	l.wantsMore = false
}

func (l *targetList) addUnclear(line int, t extract.Target) {
	l.AddFault(finding.At(
		codes.UnreadableMarker,
		"",
		line,
		t.String(),
		finding.KeyUnclearTarget.Say(
			"cannot tell whether %s is a target of %q or only mentioned",
			t,
			l.spelling.written,
		),
		"put it in the list of targets, after a comma, or in a note in parentheses",
	))
}

func (l *targetList) readWord(line int, word, rest string) string {
	switch strings.ToLower(word) {
	case "and", "or":
		l.noteSeparator()
		return rest
	case "requirement", "requirements", "req", "reqs", "ac":
		if l.numberIDs && !l.inDescription {
			l.expectsTarget = true
			return strings.TrimLeft(rest, ":.")
		}
	}
	if cited, found := l.looseTarget(word); found && l.expectsTarget {
		cited.Line = line
		l.cite(cited)
		return rest
	}
	isName := !strings.ContainsFunc(word, unicode.IsDigit) && l.isNamed(rest)
	if broken := l.brokenID(word, rest); broken != "" && !l.inDescription && !isName {
		l.AddFault(Malformed(line, broken))
		l.wantsMore = false
		return (word + rest)[len(broken):]
	}
	if l.firstWord == "" {
		l.firstWord = word
	}
	l.noteProse()
	return rest
}

// clause matches what follows an ID to name a part of its item, as in REQ-1-B and REQ-1.2.
var clause = lazy.Regexp(`([-.][A-Za-z]|\.\d+)$`)

// looseTarget reads a word that is an ID but for its first word, or for a clause after it.
func (l *targetList) looseTarget(word string) (cited extract.Citation, found bool) {
	cited.Clause = clause().FindString(word)
	cited.ID = strings.TrimSuffix(word, cited.Clause)
	cited.IsShort = !l.hasProse && l.IsShortID(cited.ID)
	return cited, cited.IsShort || (cited.Clause != "" && l.ids.Matches(cited.ID))
}

// isNamed reports whether the rest of an entry ends in a target in brackets, as in "IT staff (STK-5)".
func (l *targetList) isNamed(rest string) bool {
	name, note, found := strings.Cut(rest, "(")
	return found && !strings.ContainsAny(name, ",;") && l.leadingTarget(note) != ""
}

// brokenID returns the text that stands where a target belongs and fails to be one, or "".
func (l *targetList) brokenID(word, rest string) string {
	switch {
	case l.StartsLikeID(word):
		return word
	case (l.expectsTarget || l.hasProse) && l.ids.Slip(word+rest) != "":
		return l.ids.Slip(word + rest)
	case l.spelling.citesCode && strings.HasPrefix(rest, "::"):
		return word
	case !l.expectsTarget:
		return ""
	case ident.Resembles(word) && (!l.hasProse || unicode.IsUpper(rune(word[0]))):
		return word
	case l.hasProse:
		return ""
	case len(l.Citations) > 0 && strings.Trim(word, "0123456789.") == "":
		return word
	case word == strings.ToUpper(word) && l.StartsLikeID(word+"-1"):
		spaced := strings.TrimLeft(rest, "-_ \uFFFD")
		return word + rest[:len(rest)-len(spaced)] + ident.Word(spaced)
	}
	return ""
}

// afterNote skips to the bracket that closes opener.
func afterNote(opener rune, text string) (after string, closed bool) {
	closer := rune(")]}>"[strings.IndexRune("([{<", opener)])
	depth := 1
	for i, r := range text {
		switch r {
		case opener:
			depth++
		case closer:
			depth--
		}
		if depth == 0 {
			return text[i+1:], true
		}
	}
	return text, false
}

// result returns what was read. With nothing read it is a fault, unless the
// list says "none" or, where that is allowed, is left blank.
func (l *targetList) result(line int, blankAllowed bool) extract.Markers {
	if l.Empty() && !l.saysNone && !l.spelling.isForeign && (l.hasProse || !blankAllowed) {
		l.AddFault(noID(line, l.spelling.written, "write the IDs that it links to, or reword the line if it is prose"))
	}
	return l.Markers
}
