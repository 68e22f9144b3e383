package lazy

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func joined(most int, parts ...string) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 0, most), func(drawn []string) string {
		return strings.Join(drawn, "")
	})
}

func TestAPatternAgreesWithItsExpression(t *testing.T) {
	expressions := joined(5, "a", "b*", "(a|ab|é)", `\d{2,3}`, "(?i:k)", ".", "(?s:.)", `\S+?`, "(-?)*", `\pL`, `\W*`,
		`\b`, `\B`, "^", "$", "(?m:^)", "(?m:$)", "|", "[^-]", `\n`, "(^| )")
	texts := joined(6, "a", "b", "K", "\u212a", "1", "12", "-", " ", "_", "\n", "é", "\xff")
	rapid.Check(t, func(t *rapid.T) {
		p := Regexp(expressions.Draw(t, "expression"))()
		full := p.Regexp
		for range 50 {
			text := texts.Draw(t, "text")
			agrees := p.MatchString(text) == full.MatchString(text) &&
				p.FindString(text) == full.FindString(text) &&
				slices.Equal(p.FindStringIndex(text), full.FindStringIndex(text)) &&
				slices.Equal(p.FindStringSubmatch(text), full.FindStringSubmatch(text)) &&
				p.ReplaceAllString(text, "<$0>") == full.ReplaceAllString(text, "<$0>")
			if !agrees {
				t.Fatalf("%s differs on %q", p, text)
			}
		}
	})
}

func TestAPatternWithVeryManyStatesStillAnswers(t *testing.T) {
	p := Regexp(`a[ab]{14}$`)()
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[ab]{200}`).Draw(t, "text")
		if got, want := p.MatchString(text), text[len(text)-15] == 'a'; got != want {
			t.Fatalf("%q gives %v", text, got)
		}
	})
}
