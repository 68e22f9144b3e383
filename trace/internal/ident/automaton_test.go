package ident

import (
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
		full := *quick
		full.ascii = nil
		for range 20 {
			text := rapid.OneOf(rapid.StringMatching(expression), rapid.Just("")).Draw(t, "start") + rapid.StringMatching(`[Rabk1.é_ –\-]{0,5}`).Draw(t, "rest")
			id, rest := Set{quick}.Prefix(text)
			if wantID, wantRest := (Set{&full}).Prefix(text); id != wantID || rest != wantRest || quick.Matches(text) != full.Matches(text) {
				t.Fatalf("%s reads %q as %q, want %q", expression, text, id, wantID)
			}
		}
	})
}
