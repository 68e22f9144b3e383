package prose

import (
	"html"
	"html/template"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// LinkIDs escapes plain text, and links the IDs in it.
func LinkIDs(text string, resolver Resolver) template.HTML {
	var out strings.Builder
	done := 0
	for found := range mentions(text, resolver) {
		out.WriteString(html.EscapeString(text[done:found.start]) + anchor(found.href, text[found.start:found.end]))
		done = found.end
	}
	if done == 0 {
		return template.HTML(html.EscapeString(text))
	}
	return template.HTML(out.String() + html.EscapeString(text[done:]))
}

type mention struct {
	start, end int
	href       string
}

// mentions yields the words that are IDs. Words are read whole, so REQ-1 is not in
// REQ-10 or REQ-1.2. A slash or a colon may be within one ID, or between two.
func mentions(text string, resolver Resolver) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		if resolver == nil {
			return
		}
		for start, end := range unusualWords(text) {
			word := text[start:end]
			if href := resolver.ID(word); href != "" {
				if !yield(mention{start, end, href}) {
					return
				}
				continue
			}
			if !strings.ContainsAny(word, "/:") {
				continue
			}
			for from, to := range words(word, "-_.~") {
				if href := resolver.ID(word[from:to]); href != "" && !yield(mention{start + from, start + to, href}) {
					return
				}
			}
		}
	}
}

// unusualWords yields the bounds of the words that are not ordinary. No word holds a space,
// so it takes apart only what lies between two spaces and is not all lower-case letters.
func unusualWords(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		from := 0
		for at := 0; at < len(text); at++ {
			c := text[at]
			if c == ' ' {
				from = at + 1
			}
			if c == ' ' || ('a' <= c && c <= 'z') {
				continue
			}
			run, _, _ := strings.Cut(text[from:], " ")
			for start, end := range words(run, "-_.~/:") {
				if !isOrdinary(run[start:end]) && !yield(from+start, from+end) {
					return
				}
			}
			at = from + len(run) - 1
		}
	}
}

// isOrdinary holds for most words of most texts: they would read as prose even if they were IDs.
func isOrdinary(word string) bool {
	for i := range len(word) {
		if word[i] < 'a' || word[i] > 'z' {
			return false
		}
	}
	return true
}

// words yields the bounds of each run of letters and digits, with single joiners between them.
func words(text, joiners string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		start, end := -1, 0
		for i, r := range text {
			switch {
			case ('a' <= r && r <= 'z') || (r != ' ' && isWordRune(r)):
				if start < 0 {
					start = i
				}
				end = i + utf8.RuneLen(r)
			case start < 0 || (i == end && r != ' ' && strings.ContainsRune(joiners, r)):
			case !yield(start, end):
				return
			default:
				start = -1
			}
		}
		if start >= 0 {
			yield(start, end)
		}
	}
}

// isWordRune leaves out the scripts that are written without spaces, which may touch an ID.
func isWordRune(r rune) bool {
	if r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai) {
		return false
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}
