package compat

import (
	"slices"
	"strings"
)

type tokenKind int

const (
	// spaceToken is space or a comment. No statement holds one.
	spaceToken tokenKind = iota
	wordToken
	quotedToken
	stringToken
	numberToken
	signToken
	// commandToken is a line for the database's client, and unreadToken anything else that no rule reads.
	commandToken
	unreadToken
)

// token is a word, a quoted name, a literal or a sign.
type token struct {
	kind tokenKind
	// text is as written.
	text string
	// word is the text in upper case if it may be a keyword or is a sign, and otherwise "".
	word         string
	line, offset int
}

func newToken(kind tokenKind, text string, line, offset int) token {
	t := token{kind: kind, text: text, line: line, offset: offset}
	if kind == wordToken || kind == signToken {
		t.word = strings.ToUpper(text)
	}
	return t
}

func (t token) isConstant() bool {
	return t.kind == stringToken || t.kind == numberToken || t.word == "NULL" || t.word == "TRUE" || t.word == "FALSE"
}

// bare is the text of a name without its quotes.
func (t token) bare() string {
	if t.kind == quotedToken {
		return t.text[1 : len(t.text)-1]
	}
	return t.text
}

// folded is a name as PostgreSQL knows it: in lower case, unless it is in double quotes.
func (t token) folded() string {
	if t.text[0] == '"' {
		return t.bare()
	}
	return strings.ToLower(t.bare())
}

// sqlName is the name of a table, a column or another object.
type sqlName struct {
	// key is the same only for names that PostgreSQL takes for one.
	key string
	// text is the name without quotes or a default schema, and written is the name with that schema.
	text, written string
}

func (n sqlName) String() string { return n.text }

// differs reports whether any database or client could tell two names apart.
func (n sqlName) differs(other sqlName) bool { return n.key != other.key || n.text != other.text }

// tokens is a statement or a part of one. Its methods consume it from the front.
type tokens []token

func (t tokens) has(words ...string) bool {
	return slices.ContainsFunc(t, func(each token) bool { return slices.Contains(words, each.word) })
}

func (t tokens) starts(phrases ...string) bool { return t.take(phrases...) }

// take consumes the first of some phrases that the tokens start with.
func (t *tokens) take(phrases ...string) bool {
	for _, phrase := range phrases {
		rest := *t
		for phrase != "" && len(rest) > 0 {
			word, more, _ := strings.Cut(phrase, " ")
			if rest[0].word != word {
				break
			}
			phrase, rest = more, rest[1:]
		}
		if phrase == "" {
			*t = rest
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
		taken = (*t)[:i+1]
		if depth <= 0 {
			break
		}
	}
	*t = (*t)[len(taken):]
	return taken
}

// inside consumes a bracket, and returns what it holds.
func (t *tokens) inside() tokens {
	bracket := t.next()
	if len(bracket) < 2 {
		return nil
	}
	return bracket[1 : len(bracket)-1]
}

// after returns what follows the first of some phrases outside brackets, or nothing.
func (t tokens) after(phrases ...string) tokens {
	t.until(phrases...)
	t.take(phrases...)
	return t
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
		part := t.until(",")
		if len(part) > 0 {
			all = append(all, part)
		}
		t.take(",")
	}
	return all
}

// name consumes a name with its qualifiers.
func (t *tokens) name() sqlName {
	var keys, texts []string
	for more := len(*t) > 0; more; more = t.take(".") && len(*t) > 0 {
		keys = append(keys, (*t)[0].folded())
		texts = append(texts, (*t)[0].bare())
		*t = (*t)[1:]
	}
	written := strings.Join(texts, ".")
	if len(keys) == 2 && slices.Contains([]string{"public", "dbo", "main"}, keys[0]) {
		return sqlName{keys[1], texts[1], written}
	}
	return sqlName{strings.Join(keys, "."), strings.Join(texts, "."), written}
}

// String spells tokens so that layout and the case of words do not count.
// Double quotes do: they keep a name's case in PostgreSQL, and make a string in MySQL.
func (t tokens) String() string {
	var text strings.Builder
	for i, each := range t {
		isArray := each.text == "[]"
		if i > 0 && !isArray && !t[i:].starts("(", ")", ",", ".", "[", "]", "::") && !t[i-1:].starts("(", ".", "::") {
			text.WriteByte(' ')
		}
		if each.kind == wordToken || (each.kind == quotedToken && each.text[0] != '"' && !isArray) {
			text.WriteString(each.folded())
		} else {
			text.WriteString(each.text)
		}
	}
	return text.String()
}
