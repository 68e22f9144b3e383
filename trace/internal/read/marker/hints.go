package marker

import (
	"math/bits"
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
	// A place has a bit for each hint, which the hints share if there are more.
	places [256]uint64
}

const (
	placesTested = 4
	placeBits    = 16
	firstPlace   = 1<<placeBits - 1
)

func newHintSet(hints []hint) *hintSet {
	s := &hintSet{}
	for _, h := range hints {
		if !slices.Contains(s.hints, h) {
			s.hints = append(s.hints, h)
		}
	}
	for i, h := range s.hints {
		for c := range 256 {
			for place := range placesTested {
				if h.allows(place, byte(c)) {
					s.places[c] |= 1 << (placeBits*place + i%placeBits)
				}
			}
		}
	}
	return s
}

// allows reports whether a byte may stand some way into text that starts with the hint.
func (h hint) allows(place int, c byte) bool {
	c = words.FoldByte(c)
	if place < len(h.word) {
		return c == h.word[place]
	}
	return place > len(h.word) || !h.whole || c < 'a' || c > 'z'
}

func (s *hintSet) foundIn(text string) bool {
	if s.search(text) {
		return true
	}
	if ident.IsASCII(text) {
		return false
	}
	// Beyond ASCII, a hint may show only once its line is cleaned and folded.
	for line := range strings.Lines(text) {
		if !ident.IsASCII(line) && s.search(words.Fold(ident.Clean(line))) {
			return true
		}
	}
	return false
}

// search is the shift-and search for the starts of the hints.
func (s *hintSet) search(text string) bool {
	var started uint64
	for i := range len(text) {
		started = (started<<placeBits | firstPlace) & s.places[text[i]]
		candidates := started >> (placeBits * (placesTested - 1))
		if candidates != 0 && s.opens(text[i+1-placesTested:], candidates) {
			return true
		}
	}
	for place := range min(placesTested-1, len(text)) {
		if s.opens(text[len(text)-1-place:], started>>(placeBits*place)&firstPlace) {
			return true
		}
	}
	return false
}

// opens reports whether text starts with one of the hints whose bits are set in candidates.
func (s *hintSet) opens(text string, candidates uint64) bool {
	for ; candidates != 0; candidates &= candidates - 1 {
		for i := bits.TrailingZeros64(candidates); i < len(s.hints); i += placeBits {
			if s.hints[i].opens(text) {
				return true
			}
		}
	}
	return false
}

func (h hint) opens(text string) bool {
	for place := range min(len(h.word)+1, len(text)) {
		if !h.allows(place, text[place]) {
			return false
		}
	}
	return len(text) >= len(h.word)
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
