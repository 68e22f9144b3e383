package marker

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/words"
)

func textOf(parts ...string) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 0, 6), func(drawn []string) string { return strings.Join(drawn, "") })
}

func TestHintsAreFoundAsASearchWouldFindThem(t *testing.T) {
	hints := []hint{{"req", true}, {"x", true}, {"prüft", false}, {"tests", false}}
	search := regexp.MustCompile(`(req|x)([^a-z]|$)|prüft|tests`)
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			text := textOf("R", "e", "EQ", "q", "X", "-", "1", " ", "PRÜ", "pru\u0308", "ft", "Test", "s", "\u200b", "@", "[").Draw(t, "text")
			if got := newHintSet(hints).foundIn(text); got != search.MatchString(words.Fold(ident.Clean(text))) {
				t.Fatalf("%q gives %v", text, got)
			}
		}
	})
}

func TestARangesSignIsReadAsItsExpressionReadsIt(t *testing.T) {
	expression := regexp.MustCompile(`(?i)^[\x60\]*]*(?:\s+(to|through|thru)\s+|\s*(\.\.\.?|…)\s*|(\s*)([-–—])\s*)[\x60\[*]*`)
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			text := textOf("`", "]", "[", "*", " ", "\t", "to", "Through", "THRU", ".", "..", "…", "-", "–", "—", "1").Draw(t, "text")
			sign, rest, found := cutRangeSign(text)
			match := expression.FindStringSubmatch(text)
			if found != (match != nil) || (found && !slices.Equal(
				[]bool{true, true, sign.spelt, sign.spaced}, []bool{rest == text[len(match[0]):], sign.dash == match[4], match[1] != "", match[3] != ""})) {
				t.Fatalf("%q gives %+v and %q, want %q", text, sign, rest, match)
			}
		}
	})
}
