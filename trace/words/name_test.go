package words

import (
	"testing"
	"unicode/utf8"
)

func TestTheTableFoldsAsUnicodeDoes(t *testing.T) {
	for r := range rune(utf8.RuneSelf) {
		if got, want := Fold(string(r)), foldUnicode(string(r)); got != want {
			t.Errorf("Fold(%q) = %q, want %q", r, got, want)
		}
	}
}
