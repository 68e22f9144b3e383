package risk

import (
	"regexp"
	"testing"

	"pgregory.net/rapid"
)

func TestPaddingIsTheZerosThatStartANumberAfterText(t *testing.T) {
	padding := regexp.MustCompile(`(\D)0+(\d)`)
	rapid.Check(t, func(t *rapid.T) {
		id := rapid.StringOf(rapid.RuneFrom([]rune("0001a-é"))).Draw(t, "id")
		if got, want := withoutPadding(id), padding.ReplaceAllString(id, "$1$2"); got != want {
			t.Errorf("%q gives %q, want %q", id, got, want)
		}
	})
}
