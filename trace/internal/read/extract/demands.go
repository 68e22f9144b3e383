package extract

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/ident"
)

// Demands reports whether text has a word with which requirements are written, in some languages.
// That only ever ranks a guess.
func Demands(text string) bool {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if isModal(word) {
			return true
		}
	}
	holds := func(sign string) bool { return strings.Contains(text, sign) }
	return !ident.IsASCII(text) && slices.ContainsFunc([]string{"应", "應", "必须", "必須", "なければ", "すること", "해야"}, holds)
}

func isModal(word string) bool {
	if len(word) < len("must") || strings.IndexByte("smdSMD\xd0", word[0]) < 0 {
		return false
	}
	switch strings.ToLower(word) {
	case "shall", "must", "should", "muss", "müssen", "soll", "sollen", "doit", "doivent", "devra",
		"deve", "devem", "deverá", "debe", "deben", "deberá", "dovrà", "moet", "moeten", "skall", "musi",
		"должен", "должна", "должно", "должны":
		return true
	}
	return false
}
