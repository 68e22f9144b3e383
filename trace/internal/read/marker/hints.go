package marker

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/words"
)

// hint is a folded word of which text must hold one, if it is to cite anything.
type hint struct {
	word string
	// whole is set when no letter may follow, which keeps "request" from passing for the start of REQ-1.
	whole bool
}

// hintSet finds any of its hints in one pass, without copying ASCII text. Folding the text
// and searching it for each hint in turn makes a whole check take up to 37% more CPU time.
type hintSet struct {
	hints []hint
	// places says, for each byte, which hints may have it in each of their first places.
	// A place takes 8 bits, which the hints share if there are more.
	places [256]uint32
}

const placesTested = 4

func newHintSet(hints []hint) *hintSet {
	s := &hintSet{hints: hints}
	for i, h := range hints {
		for c := range 256 {
			for place := range placesTested {
				if place >= len(h.word) || words.FoldByte(byte(c)) == h.word[place] {
					s.places[c] |= 1 << (8*place + i%8)
				}
			}
		}
	}
	return s
}

// foundIn is the shift-and search for the starts of the hints.
func (s *hintSet) foundIn(text string) bool {
	if !ident.IsASCII(text) {
		text = words.Fold(ident.Clean(text))
	}
	var started uint32
	for i := range len(text) {
		started = (started<<8 | 0xFF) & s.places[text[i]]
		if started>>(8*(placesTested-1)) != 0 && s.opens(text[i+1-placesTested:]) {
			return true
		}
	}
	for place := range min(placesTested-1, len(text)) {
		if started>>(8*place)&0xFF != 0 && s.opens(text[len(text)-1-place:]) {
			return true
		}
	}
	return false
}

// opens reports whether text starts with a hint.
func (s *hintSet) opens(text string) bool {
next:
	for _, h := range s.hints {
		if len(text) < len(h.word) {
			continue
		}
		for i := range len(h.word) {
			if words.FoldByte(text[i]) != h.word[i] {
				continue next
			}
		}
		if rest := text[len(h.word):]; !h.whole || rest == "" || rest[0]|0x20 < 'a' || rest[0]|0x20 > 'z' {
			return true
		}
	}
	return false
}

func (v *Vocabulary) collectHints() {
	var hinted bool
	v.idHints, hinted = v.ids.Hints()
	v.unhinted = !hinted || v.readsTracey
	lacksJoiner := func(stem string) bool { return ident.Leading(stem, ident.IsWordRune) == stem }
	stemsAreWords := !slices.ContainsFunc(v.ids, func(p *ident.Pattern) bool {
		return slices.ContainsFunc(p.Stems(), lacksJoiner)
	})
	var hints []hint
	for _, word := range v.idHints {
		hints = append(hints, hint{word, stemsAreWords})
	}
	for _, s := range v.spellings {
		first, _, _ := strings.Cut(s.key, " ")
		hints = append(hints, hint{word: first})
		// A number gives no hint, so a misspelt name must. One slip leaves one of its halves whole.
		if half := len(first) / 2; v.numberIDs && half > 3 {
			hints = append(hints, hint{word: first[:half]}, hint{word: first[half+1:]})
		}
	}
	// These find a marker that needs no configuration, when its ID is mistyped.
	for _, name := range citingNames() {
		hints = append(hints, hint{word: name + "("})
	}
	hints = append(hints, hint{word: "@relation"}, hint{word: "@sdoc"})
	// This finds a tag whose ID is too mistyped to hold any other hint.
	if v.readsTags {
		hints = append(hints, hint{word: "~"})
	}
	if v.numberIDs {
		hints = append(hints, hint{word: "req"})
	}
	if v.numberIDs || len(v.scoped) > 0 {
		hints = append(hints, hint{word: "feature"})
	}
	v.hints = newHintSet(hints)
}

// MayCite is a quick test that is never false for text that holds a marker or an ID.
func (v *Vocabulary) MayCite(text string) bool {
	return v.unhinted || v.hints.foundIn(text)
}

// MayName is MayCite for an identifier, in which an ID has lost its punctuation.
func (v *Vocabulary) MayName(name string) bool {
	folded := words.Fold(name)
	return v.unhinted ||
		slices.ContainsFunc(v.idHints, func(hint string) bool { return strings.Contains(folded, hint) })
}
