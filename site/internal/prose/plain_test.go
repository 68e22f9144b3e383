package prose

import (
	"math/rand/v2"
	"testing"
)

func TestAPlainParagraphIsSetAsTheParserSetsIt(t *testing.T) {
	pieces := []string{"a", "The", "R-1", "auth/R-3", "www", "w.test", "http", "//", "1.", "  ", " - ", "\n"}
	for c := range byte(128) {
		pieces = append(pieces, string(c), " ", "b")
	}
	c, random, plain := NewConverter(), rand.New(rand.NewPCG(1, 0)), 0
	for range 50_000 {
		text := Text{Resolver: known{}, Limit: 10 + random.IntN(60), Whole: random.IntN(2) == 0}
		for range 1 + random.IntN(6) {
			text.Source += pieces[random.IntN([]int{12, len(pieces)}[random.IntN(2)])]
		}
		got, isPlain := plainParagraph(text)
		if !isPlain {
			continue
		}
		plain++
		want, headings := c.set(text, c.parserFor(text.Source))
		if got != want || len(headings) > 0 {
			t.Fatalf("%q gives %q, want %q", text.Source, got, want)
		}
	}
	if plain < 1000 {
		t.Errorf("only %d texts were plain", plain)
	}
}
