package occurrence

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/words"
)

// word is an ID as it is searched for: without its sibling, its folder and its revision.
type word struct {
	text    string
	pattern *regexp.Regexp
	// isScoped is set if the first word of a folder may be joined to it, as in "001-FR-007".
	isScoped bool
	// families and longer tell where it only starts another ID, such as "REQ-1 a" or the longer title of a test.
	families ident.Set
	longer   []string
}

// newWord takes a dash for a hyphen, as [ident.Set] does, and any revision for a key.
func newWord(text string, isKey bool) word {
	text = words.Valid(text)
	expr := strings.ReplaceAll(regexp.QuoteMeta(text), "-", "[-–—]")
	if isKey {
		expr += `(?:~\d+)?`
	}
	return word{text: text, pattern: regexp.MustCompile(expr)}
}

// plainText undoes what word processors and Markdown's escapes do to IDs. Lines keep their numbers.
func plainText(text string) string {
	text = ident.Clean(text)
	for _, joiner := range []string{"_", "-", ".", "~"} {
		text = strings.ReplaceAll(text, `\`+joiner, joiner)
	}
	return text
}

// offsetsIn returns where the whole ID stands in a line of plain text.
func (w word) offsetsIn(line string) []int {
	var offsets []int
	for _, at := range w.pattern.FindAllStringIndex(line, -1) {
		before := line[:at[0]]
		startsWord := !continuesWord(before, w.text) || (w.isScoped && strings.HasSuffix(before, "-"))
		if startsWord && ident.Ends(line[at[1]:]) && !w.startsLonger(line[at[0]:], at[1]-at[0]) {
			offsets = append(offsets, at[0])
		}
	}
	return offsets
}

// continuesWord reports whether a word that follows some text is part of that text's last word.
func continuesWord(before, word string) bool {
	if strings.HasSuffix(before, `\n`) || strings.HasSuffix(before, `\t`) {
		return false // These are escapes in a string, and no letters.
	}
	if strings.TrimRight(before, "-_.~") != before {
		before = before[:len(before)-1]
	}
	return ident.AreOneWord(before, word)
}

// startsLonger reports whether text starts with an ID of more than length bytes.
func (w word) startsLonger(text string, length int) bool {
	_, rest, isID := w.families.Cut(text)
	if isID && len(text)-len(rest) > length {
		return true
	}
	return slices.ContainsFunc(w.longer, func(id string) bool {
		after, starts := strings.CutPrefix(text, id)
		return starts && ident.Ends(after)
	})
}

// isInPath reports whether the ID stands in a path. Names of files join words and change their case,
// so "evidence/req_1-login.png" holds REQ-1.
func (w word) isInPath(path string) bool {
	folded := words.Fold(path)
	for before, after := range cut.Around(folded, words.Fold(w.text)) {
		last, _ := utf8.DecodeLastRuneInString(before)
		if !ident.IsWordRune(last) && endsInPath(after) && !w.startsLongerInPath(folded[len(before):]) {
			return true
		}
	}
	return false
}

// endsInPath takes a dot before a digit for a part of the ID, and any other sign for its end.
func endsInPath(rest string) bool {
	afterDot, isDot := strings.CutPrefix(rest, ".")
	next, _ := utf8.DecodeRuneInString(afterDot)
	if isDot {
		return !unicode.IsDigit(next)
	}
	return !ident.IsWordRune(next)
}

func (w word) startsLongerInPath(folded string) bool {
	return slices.ContainsFunc(w.longer, func(id string) bool {
		rest, starts := strings.CutPrefix(folded, words.Fold(id))
		return starts && endsInPath(rest)
	})
}

// isNumber reports whether the ID has no letter, as Kiro's "2.1" has none.
func (w word) isNumber() bool { return !strings.ContainsFunc(w.text, unicode.IsLetter) }
