package record

import (
	"slices"
	"strings"
)

// Raised writes a superscript as plain text: 10³, or x^(max) where Unicode has no such signs.
func Raised(text string) string {
	return shifted(text, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾", "^")
}

// Lowered writes a subscript as plain text: CO₂, or V_(max).
func Lowered(text string) string {
	return shifted(text, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", "_")
}

func shifted(text, forms, sign string) string {
	words := strings.TrimSpace(text)
	level, moved := []rune("0123456789+-−=()"), []rune(forms)
	var shown strings.Builder
	for _, r := range words {
		at := slices.Index(level, r)
		if at < 0 {
			return strings.Replace(text, words, sign+"("+words+")", 1)
		}
		shown.WriteRune(moved[at])
	}
	return strings.Replace(text, words, shown.String(), 1)
}
