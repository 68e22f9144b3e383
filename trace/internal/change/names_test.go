package change

import (
	"strings"
	"testing"
)

func TestTheWordsOfAName(t *testing.T) {
	for file, want := range map[string]string{
		"src/HTTPClientTest.java":   "client http",
		"tests/test_card_reader.py": "card reader",
		"lib/res.send.spec.js":      "res send",
		"utf8Reader.go":             "reader utf8",
		"ÜberGröße.kt":              "größe über",
		"Test.java":                 "test",
		".gitignore":                "gitignore",
		"_.c":                       "",
	} {
		got := strings.Join(wordsOf(file), " ")
		if got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}
