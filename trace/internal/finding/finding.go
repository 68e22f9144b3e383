// Package finding makes findings, orders them, and gives them their fingerprints.
package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// Text is a finding's message, or a part of one, with what it holds as data.
type Text struct {
	Message string
	// Key is empty for a gap or a suspect, which its code and its item identify.
	Key     string
	Related []trace.Place
}

// Say words a gap or a suspect.
func Say(format string, facts ...any) Text { return Text{Message: fmt.Sprintf(format, facts...)} }

// Say words a violation. The facts fill in both the message and the key.
// A fact may be another Text, or a [trace.Place], which becomes a related place.
func (k Key) Say(format string, facts ...any) Text {
	var related []trace.Place
	worded, fixed := slices.Clone(facts), slices.Clone(facts)
	for i, fact := range facts {
		switch fact := fact.(type) {
		case Text:
			worded[i], fixed[i] = fact.Message, fact.Key
		case trace.Place:
			related = append(related, fact)
		}
	}
	return Text{Message: fmt.Sprintf(format, worded...), Key: fmt.Sprintf(string(k), fixed...), Related: related}
}

// Quote makes a Text of words from elsewhere, such as a parser's error.
func Quote(words string) Text { return Text{Message: words, Key: words} }

// At returns a finding about an ID on a line.
func At(code codes.Code, path string, line int, id string, text Text, fix string) trace.Finding {
	return trace.Finding{
		Code: code, Kind: code.Kind(), ID: id, Place: trace.Place{Path: path, Line: line},
		Message: text.Message, Fix: fix, Related: text.Related, Key: text.Key,
	}
}

// On returns a finding at the place where item is declared.
func On(code codes.Code, item *trace.Item, text Text, fix string) trace.Finding {
	return In(code, item.Place(), item.ID, text, fix)
}

// In is At for a place that may be in a sheet.
func In(code codes.Code, at trace.Place, id string, text Text, fix string) trace.Finding {
	found := At(code, at.Path, at.Line, id, text, fix)
	found.Sheet = at.Sheet
	return found
}

// ColumnsOf returns where the word that a finding is about stands in the text of its line, or zero if it does not.
// An ID may be written without its sibling or its folder.
func ColumnsOf(f trace.Finding, line string) trace.Columns {
	forms := []string{f.ID, f.ID[strings.LastIndexAny(f.ID, "/:")+1:]}
	if f.Slip != nil {
		forms = append([]string{f.Slip.Written}, forms...)
	}
	for _, form := range forms {
		found := WordsIn(line, form)
		// One that follows a word, as in "unlike REQ-1", is more likely a mention than the target.
		isTarget := func(at trace.Columns) bool { return !endsInWord().MatchString(line[:at.Start-1]) }
		if len(found) > 0 {
			return found[max(slices.IndexFunc(found, isTarget), 0)]
		}
	}
	return trace.Columns{}
}

var endsInWord = lazy.Regexp(`\pL $`)

// WordsIn returns each place where a word stands whole in a line, also with a word processor's hyphens.
func WordsIn(line, word string) (found []trace.Columns) {
	for _, hyphen := range []string{"-", "\u2010", "\u2011", "\u2013"} {
		if hyphen == "-" || strings.Contains(word, "-") {
			found = append(found, placesOf(line, strings.ReplaceAll(word, "-", hyphen))...)
		}
	}
	slices.SortFunc(found, func(a, b trace.Columns) int { return a.Start - b.Start })
	return found
}

func placesOf(line, word string) (found []trace.Columns) {
	for before, after := range cut.Around(line, word) {
		if !ident.AreOneWord(before, word) && !ident.AreOneWord(word, after) {
			found = append(found, trace.Columns{Start: len(before) + 1, End: len(before) + len(word) + 1})
		}
	}
	return found
}

// Sorted returns findings in the order of their kinds and places, without repeats. It never returns nil.
func Sorted(lists ...[]trace.Finding) []trace.Finding {
	distinct := Distinct(lists...)
	sorted := make([]trace.Finding, len(distinct))
	for i, f := range distinct {
		sorted[i] = *f
	}
	return sorted
}

// Distinct is Sorted, but copies no finding.
func Distinct(lists ...[]trace.Finding) (all []*trace.Finding) {
	for _, findings := range lists {
		for i := range findings {
			all = append(all, &findings[i])
		}
	}
	slices.SortFunc(all, compare)
	return slices.CompactFunc(all, func(a, b *trace.Finding) bool { return compare(a, b) == 0 })
}

func compare(a, b *trace.Finding) int {
	if a.Kind != b.Kind {
		kinds := codes.FindingKinds()
		return cmp.Compare(slices.Index(kinds, a.Kind), slices.Index(kinds, b.Kind))
	}
	if a.Path != b.Path {
		return trace.CompareIDs(a.Path, b.Path)
	}
	if a.Sheet != b.Sheet {
		return trace.CompareIDs(a.Sheet, b.Sheet)
	}
	if a.Line != b.Line {
		return cmp.Compare(a.Line, b.Line)
	}
	return cmp.Or(
		strings.Compare(a.Repo, b.Repo),
		cmp.Compare(a.Code, b.Code),
		trace.CompareIDs(a.ID, b.ID),
		strings.Compare(a.Message, b.Message),
		strings.Compare(a.Fix, b.Fix),
	)
}
