package report

import (
	"regexp"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// Edit is a run of words that a later text kept, lost or gained.
type Edit struct {
	Kind EditKind `json:"kind"`
	// Text has the space before each word. It is only space where that changed in code.
	Text string `json:"text"`
}

// EditKind says what became of some words.
type EditKind string

// The kinds of Edit.
const (
	Kept     EditKind = "kept"
	Deleted  EditKind = "deleted"
	Inserted EditKind = "inserted"
)

// letter is a letter or a digit, other than of the scripts that are written without spaces.
const letter = `(?:[^\PL\p{Han}\p{Hiragana}\p{Katakana}ー]|\pN)`

// token is a word, a sign, or one character of Chinese or Japanese, with the space before it.
var token = regexp.MustCompile(`\s*(?:` + letter + `+(?:[-_.~'’]` + letter + `+)*|\S)`)

// Words returns the words and signs of the edit, each with the space before it.
func (e Edit) Words() []string { return token.FindAllString(e.Text, -1) }

// Redline compares two texts word by word. A change of spacing alone is no change, except in code.
func Redline(before, after string) []Edit {
	old, now := token.FindAllString(before, -1), token.FindAllString(after, -1)
	settings := settingsOf(after)
	edits := []Edit{}
	for _, r := range compareWords(old, now) {
		switch {
		case r.words == 0:
		case r.kind == diffmatchpatch.DiffDelete:
			edits = append(edits, Edit{Deleted, strings.Join(old[:r.words], "")})
			old = old[r.words:]
		case r.kind == diffmatchpatch.DiffInsert:
			edits = append(edits, Edit{Inserted, strings.Join(now[:r.words], "")})
			now = now[r.words:]
		default:
			edits = append(edits, respaced(old, now[:r.words], settings[len(settings)-len(now):])...)
			old = old[r.words:]
			now = now[r.words:]
		}
	}
	return edits
}

type wordRun struct {
	kind  diffmatchpatch.Operation
	words int
}

func compareWords(old, now []string) []wordRun {
	// The comparison's time is quadratic at worst. Longer texts are shown as replaced.
	const mostWords = 20_000
	if len(old)+len(now) > mostWords {
		return replaced(old, now)
	}
	// Each word becomes one character. There are too few to reach the surrogates.
	codes := map[string]rune{}
	encode := func(words []string) []rune {
		encoded := make([]rune, len(words))
		for i, word := range words {
			word = strings.TrimSpace(word)
			if codes[word] == 0 {
				codes[word] = rune(len(codes) + 1)
			}
			encoded[i] = codes[word]
		}
		return encoded
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // With a limit, the result would depend on the clock.
	var runs []wordRun
	for _, d := range differ.DiffMainRunes(encode(old), encode(now), false) {
		runs = append(runs, wordRun{d.Type, len([]rune(d.Text))})
	}
	return runs
}

// replaced keeps the common start and end, and replaces all between.
func replaced(old, now []string) []wordRun {
	same := func(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }
	head, tail, shorter := 0, 0, min(len(old), len(now))
	for head < shorter && same(old[head], now[head]) {
		head++
	}
	for head+tail < shorter && same(old[len(old)-1-tail], now[len(now)-1-tail]) {
		tail++
	}
	return []wordRun{
		{diffmatchpatch.DiffEqual, head},
		{diffmatchpatch.DiffDelete, len(old) - head - tail},
		{diffmatchpatch.DiffInsert, len(now) - head - tail},
		{diffmatchpatch.DiffEqual, tail},
	}
}
