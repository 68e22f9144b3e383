package ident

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestTheAutomatonAgreesWithTheExpression(t *testing.T) {
	part := rapid.SampledFrom([]string{
		"R", "-", "–", `\d+`, `\d{2,3}`, "[A-Z]*", "(a|ab|é)", `(\.\d+)*`, "(?i:k)", ".", `\S+?`, "(-?)*", `\b`, "^", "[^-]", "_?",
	})
	rapid.Check(t, func(t *rapid.T) {
		expression := ""
		for _, each := range rapid.SliceOfN(part, 1, 5).Draw(t, "parts") {
			expression += each
		}
		quick, err := Compile(expression)
		if err != nil {
			t.Skip("it matches the empty string")
		}
		for range 20 {
			start := rapid.OneOf(rapid.StringMatching(expression), rapid.Just("")).Draw(t, "start")
			text := Clean(start + rapid.StringMatching(`[Rabk1.é_ –\-]{0,5}`).Draw(t, "rest"))
			if got, want := quick.longest(text), quick.prefix.FindString(text); got != want {
				t.Fatalf("%s reads %q as %q, want %q", expression, text, got, want)
			}
			id, _ := Set{quick}.Prefix(text)
			if want := quick.leading(strings.NewReplacer("–", "-", "—", "-").Replace(text)); id != want {
				t.Fatalf("%s reads the dashes of %q as %q, want %q", expression, text, id, want)
			}
		}
	})
}
