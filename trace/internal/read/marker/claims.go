package marker

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/words"
)

// This file tells a marker that claims a link from one that is an example, a to-do or a denial.
// The lists of words only ever take a link away. What else stands before a marker is reported.

// toDoWords takes "todo" in lower case only before a sign, since it is also a noun, and Spanish.
const toDoWords = `TO-?DO|(?i:fixme)|TBD|WIP`

const notDone = `(not (yet )?|un)(covered|tested|verified|implemented)`

var (
	// disownsLine matches what reaches to the end of its line.
	disownsLine = lazy.Regexp(`(^|\W)(` + toDoWords + `|(?i:e\.g\.))(\W|$)|(?i:@to-?do\b|\bto-?do ?[:(–—-])`)
	// disownsClause matches the end of a clause that denies what follows, or gives it as an example.
	disownsClause = lazy.Regexp(`(?i)(^|\PL)(not|never|no longer|\pL+n['’]t|formerly|previously|used to|will|would|` +
		`for example|such as|nicht|nicht mehr|não|pas|не)( yet| fully)?[\s*_@\\:,]*$|` +
		`\b` + notDone + `[^.;]*[(:]\s*$|` +
		`(^|[.;] )\W*(was|old|removed|obsolete|planned|not yet|examples?|usage)\s*[:,–—-][\s*_@\\]*$`)
	// toDoNote matches a note after the targets that says that the work is still to do.
	toDoNote = lazy.Regexp(`^\W*(` + toDoWords + `|(?i:to-?do\W*$|not yet|` + notDone + `( yet| here)?\W*$))(\W|$)`)
	// denial matches what follows an ID in a sentence that denies it.
	denial = lazy.Regexp(`(?i)^\W*((is|are|remains) )?(still )?` + notDone + `\b`)
	// notAName matches what may stand in the place of a target to say that there is none.
	notAName = lazy.Regexp(
		`(?i)^\W*(none|nothing|no|not|n/?a|to-?do|tb[adc]|pending|later|formerly|was|keine?|aucune?)\b`,
	)
)

// isDisowned reports whether the text before a marker takes its claim back.
func isDisowned(before string) bool {
	isStruck := strings.Count(before, "~~")%2 == 1 && !strings.Contains(before, "~~~")
	return isStruck || (strings.ContainsFunc(before, unicode.IsLetter) &&
		(disownsLine().MatchString(before) || disownsClause().MatchString(before)))
}

var disowningLabel = lazy.Regexp(`(?i)^(not|no|previous|old|former|removed|examples?|planned|missing|to-?do|` +
	notDone + `)$`)

// Disowns reports whether a label or a key says that the links below it are not meant.
func Disowns(label string) bool { return disowningLabel().MatchString(words.Key(label)) }

// Claims reports whether the IDs in a line of a comment may stand for links.
func (v *Vocabulary) Claims(line Line) bool {
	for at, id := range v.ids.All(line.Text) {
		return !isDisowned(line.Text[:at]) && !denial().MatchString(line.Text[at+len(id):])
	}
	return true
}

// claimed returns what counts of the markers that a keyword introduced.
func (v *Vocabulary) claimed(markers extract.Markers, line Line, k keyword, inDocument bool) extract.Markers {
	before := line.Text[:k.start]
	switch {
	case isDisowned(before), v.endsInToDo(line.Text[k.value:], markers):
		return extract.Markers{}
	case inDocument || !v.isInSentence(before, k):
		return markers
	}
	markers.Add(inSentence(markers.Citations, k.written))
	markers.Citations = nil
	return markers
}

// openQuotation matches a quotation that is not closed, with the space before it.
var openQuotation = lazy.Regexp(` ["“][^\s"”][^"”]*$`)

// isInSentence reports whether a marker goes on with the sentence before it, or is quoted by that sentence.
// A tag such as "@llr" may end a sentence.
func (v *Vocabulary) isInSentence(before string, k keyword) bool {
	if quotation := openQuotation().FindStringIndex(before); quotation != nil {
		if v.endsInProse(before[:quotation[0]]) {
			return true
		}
	}
	isTag := k.form == atSign || k.form == glued
	return !isTag && v.endsInProse(before)
}

// inSentence reports the targets of a marker that stands within a sentence.
func inSentence(citations []extract.Citation, written string) extract.Markers {
	var markers extract.Markers
	for _, cited := range citations {
		markers.AddFault(finding.At(codes.UnreadableMarker, "", cited.Line, cited.String(),
			finding.KeyInSentence.Say("cannot tell whether this sentence claims or denies a link to %s", cited),
			fmt.Sprintf("start a line or a sentence with %q, or put the marker in backticks if it is an example",
				written)))
	}
	return markers
}

// endsInToDo reports whether the last of the targets in a marker's value has a note such as "(TODO)".
func (v *Vocabulary) endsInToDo(value string, markers extract.Markers) bool {
	if len(markers.Citations) == 0 {
		return false
	}
	_, note, found := strings.Cut(value, markers.Citations[len(markers.Citations)-1].ID)
	return found && note != "" && toDoNote().MatchString(note)
}

// endsInProse reports whether text ends in a word that is no ID, so that what follows goes on with its sentence.
// A comma does not end a sentence, but it does end a field, as in `Priority: high, Verifies: REQ-1`.
func (v *Vocabulary) endsInProse(text string) bool {
	text = strings.TrimRight(text, decoration)
	if !strings.Contains(text, ":") {
		text = strings.TrimSuffix(text, ",")
	}
	last, _ := utf8.DecodeLastRuneInString(text)
	word := text[strings.LastIndexAny(text, " ,;:([")+1:]
	return ident.IsWordRune(last) && !ident.Resembles(word) && v.leadingTarget(word) == ""
}

var announcement = lazy.Regexp(`^\W*(` + toDoWords + `)\W*$|^\W*(` + toDoWords +
	`|(?i:to-?do|examples?|usage|for example\b.*))(\(\w*\))?\s*::?$`)

// Announces reports whether a line heads an example or a list of things to do.
func Announces(line Line) bool {
	const longestAlone = 8
	return (strings.HasSuffix(line.Text, ":") || len(line.Text) <= longestAlone) &&
		announcement().MatchString(line.Text)
}

// isToDo reports whether a title or a tag only plans its first ID, or denies it as "not:REQ-1" does.
// Other words of denial in a title are about the product.
func (v *Vocabulary) isToDo(title Line) bool {
	for at := range v.ids.All(title.Text) {
		before := title.Text[:at]
		label, isTag := strings.CutSuffix(strings.TrimLeft(before, "@"), ":")
		return (isTag && Disowns(label)) || plannedTitle().MatchString(before)
	}
	return false
}

var plannedTitle = lazy.Regexp(`^\W*(` + toDoWords + `)\W`)
