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
	dashes := strings.NewReplacer("–", "-", "—", "-")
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
			window := text[:min(len(text), maxLength)]
			if want := quick.trim(quick.longest(dashes.Replace(window))); id != want {
				t.Fatalf("%s reads the dashes of %q as %q, want %q", expression, text, id, want)
			}
		}
	})
}

func TestNoNearWordIsRuledOut(t *testing.T) {
	expressions := rapid.SampledFrom([]string{`REQ-\d+`, `(FR|NFR|SC)-\d+`, `(?i)sr_\d`, `ÄNF-\d+`, `R\d+`})
	rapid.Check(t, func(t *rapid.T) {
		expression := expressions.Draw(t, "expression")
		p, err := Compile(expression)
		if err != nil {
			t.Fatal(err)
		}
		for range 50 {
			id := []rune(rapid.StringMatching(expression).Draw(t, "id"))
			from := rapid.IntRange(0, len(id)).Draw(t, "from")
			to := rapid.IntRange(from, min(from+2, len(id))).Draw(t, "to")
			slip := rapid.StringMatching(`[REQNFSCrx1ä _-]{0,2}`).Draw(t, "slip")
			typed := string(id[:from]) + slip + string(id[to:])
			if lower := strings.ToLower(typed); p.isNear(typed, lower) && !p.mayBeNear(lower) {
				t.Fatalf("%q is near %s", typed, expression)
			}
		}
	})
}
