package compat

import (
	"slices"
	"strings"
)

// token is a word, a quoted name, a literal or a sign.
type token struct {
	// text is a name without its quotes, or anything else as written.
	text string
	// word is the text in upper case if it may be a keyword or is a sign, and otherwise "".
	word    string
	literal bool
	line    int
}

// tokens is a statement or a part of one. Its methods consume it from the front.
type tokens []token

func (t tokens) has(words ...string) bool {
	return slices.ContainsFunc(t, func(each token) bool { return slices.Contains(words, each.word) })
}

func (t tokens) starts(phrases ...string) bool { return t.take(phrases...) }

// take consumes the first of some phrases that the tokens start with.
func (t *tokens) take(phrases ...string) bool {
	for _, phrase := range phrases {
		words := strings.Fields(phrase)
		if len(*t) >= len(words) && slices.EqualFunc((*t)[:len(words)], words, func(each token, word string) bool { return each.word == word }) {
			*t = (*t)[len(words):]
			return true
		}
	}
	return false
}

// next consumes one token, or all of a bracket.
func (t *tokens) next() (taken tokens) {
	depth := 0
	for i, each := range *t {
		switch each.word {
		case "(", "[":
			depth++
		case ")", "]":
			depth--
		}
		if taken = (*t)[:i+1]; depth <= 0 {
			break
		}
	}
	*t = (*t)[len(taken):]
	return taken
}

// until consumes what comes before one of some phrases, outside brackets.
func (t *tokens) until(phrases ...string) tokens {
	all := *t
	for len(*t) > 0 && !t.starts(phrases...) {
		t.next()
	}
	return slices.Clip(all[:len(all)-len(*t)])
}

// parts splits at the commas outside brackets.
func (t tokens) parts() (all []tokens) {
	for len(t) > 0 {
		if part := t.until(","); len(part) > 0 {
			all = append(all, part)
		}
		t.take(",")
	}
	return all
}

// name consumes a name with its qualifiers, and drops a default schema.
func (t *tokens) name() string {
	var parts []string
	for more := len(*t) > 0; more; more = t.take(".") && len(*t) > 0 {
		parts, *t = append(parts, (*t)[0].text), (*t)[1:]
	}
	if len(parts) == 2 && slices.Contains([]string{"public", "dbo", "main"}, strings.ToLower(parts[0])) {
		return parts[1]
	}
	return strings.Join(parts, ".")
}

// String spells tokens so that layout, quotes around names, and the case of all but literals do not count.
func (t tokens) String() string {
	var text strings.Builder
	for i, each := range t {
		if i > 0 && !slices.Contains([]string{"(", ")", ",", ".", "[", "]"}, each.word) && t[i-1].word != "(" && t[i-1].word != "." {
			text.WriteByte(' ')
		}
		if each.literal {
			text.WriteString(each.text)
		} else {
			text.WriteString(strings.ToLower(each.text))
		}
	}
	return text.String()
}
