package marker

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/words"
)

func textOf(parts ...string) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 0, 6), func(drawn []string) string {
		return strings.Join(drawn, "")
	})
}

func TestHintsAreFoundAsASearchWouldFindThem(t *testing.T) {
	hints := []hint{{"req", true}, {"x", true}, {"prüft", false}}
	// With these between them, some hints share a bit.
	for i := range placeBits - 2 {
		hints = append(hints, hint{word: strings.Repeat("z", i+1)})
	}
	set := newHintSet(append(hints, hint{"tests", false}))
	search := regexp.MustCompile(`(req|x)([^a-z]|$)|prüft|tests`)
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			text := textOf("R", "e", "EQ", "q", "X", "-", "1", " ", "PRÜ",
				"pru\u0308", "ft", "Test", "s", "\u200b", "@", "[", "\n").Draw(t, "text")
			// A hint counts in the text as it was written, and as it is once cleaned.
			want := search.MatchString(strings.ToLower(text)) || search.MatchString(words.Fold(ident.Clean(text)))
			if got := set.foundIn(text); got != want {
				t.Fatalf("%q gives %v", text, got)
			}
		}
	})
}

func TestARangeSignIsReadAsAPatternWouldReadIt(t *testing.T) {
	pattern := regexp.MustCompile(`(?i)^[\x60\]*]*(?:\s+(to|through|thru|bis|à|a|até|al|до)\s+|` +
		`\s*(?:\.\.\.?|…|[〜～至])\s*|(\s*)([-–—])\s*)[\x60\[*]*`)
	texts := textOf(" ", " ", "\t", "`", "]", "[", "*", "To", "a", "TÉ", "l", "ДО", ".", "..", "…", "至", "-", "—", "7")
	rapid.Check(t, func(t *rapid.T) {
		for range 200 {
			text := texts.Draw(t, "text")
			sign, rest, found := cutRangeSign(text)
			match := pattern.FindStringSubmatch(text)
			if found != (match != nil) {
				t.Fatalf("%q gives %v", text, found)
			}
			if found && (sign != rangeSign{match[1] != "", match[3], match[2] != ""} || rest != text[len(match[0]):]) {
				t.Fatalf("%q gives %+v and %q", text, sign, rest)
			}
		}
	})
}
