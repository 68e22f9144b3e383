package compat

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file cuts text into tokens as each database would. Nothing in a repository says which one it is written for.

type dialect int

const (
	postgreSQL dialect = iota
	sqlite
	sqlServer
	mySQL
)

func dialects() []dialect { return []dialect{postgreSQL, sqlite, sqlServer, mySQL} }

// notClosed is the size of a quote or a comment that has no end.
const notClosed = -1

// scan returns the kind and size of what text starts with. before holds the statement so far.
func (d dialect) scan(text string, before tokens) (tokenKind, int) {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case unicode.IsSpace(first):
		return spaceToken, size
	case d.startsLineComment(text, before):
		return spaceToken, lineSize(text)
	case strings.HasPrefix(text, "/*!"), strings.HasPrefix(text, "/*M!"):
		// MySQL and MariaDB run what is in these comments.
		return unreadToken, sizeThrough(text, 2, "*/")
	case strings.HasPrefix(text, "/*"):
		return spaceToken, d.commentSize(text)
	case first == '\\' && len(before) == 0:
		return clientCommand(text)
	case first == '\'':
		return stringToken, quotedSize(text, 0, d == mySQL)
	case first == '"', first == '`':
		return quotedToken, quotedSize(text, 0, d == mySQL && first == '"')
	case first == '[':
		return d.bracket(text, before)
	case dollarTag(text) != "" && d == postgreSQL:
		return stringToken, sizeThrough(text, len(dollarTag(text)), dollarTag(text))
	case dollarTag(text) != "":
		return unreadToken, len(dollarTag(text))
	case isNumbered(text):
		return numberToken, len(text) - len(strings.TrimLeft(text, "0123456789."))
	case first == '#' && d == sqlServer && len(text) > 1 && isWordRune(rune(text[1])):
		// It is the name of a temporary table.
		return wordToken, len(text) - len(strings.TrimLeftFunc(text[1:], isWordRune))
	case isWordRune(first):
		return d.word(text)
	}
	return signToken, signSize(text)
}

// scanAlike reports whether every dialect finds a token of one kind and size at the start of text.
func scanAlike(text string, before tokens, kind tokenKind, size int) bool {
	if kind == numberToken || strings.ContainsAny(text[:1], " \n,();") {
		return true
	}
	return !slices.ContainsFunc(dialects(), func(d dialect) bool {
		otherKind, otherSize := d.scan(text, before)
		return otherKind != kind || otherSize != size
	})
}

// refuses reports whether a token is certain to be an error, so that the file cannot be meant for this dialect.
func (d dialect) refuses(t token, before tokens) bool {
	switch {
	case t.word == "*/":
		return true
	case t.text[0] == '#' && d == postgreSQL:
		// It is an operator, which needs something before it.
		return len(before) == 0 || before[len(before)-1:].has(",", "(")
	case t.text[0] == '#':
		return len(before) == 0 || t.kind == signToken
	case t.word == "::":
		return d == sqlite || d == mySQL
	case t.text[0] == '`':
		return d == postgreSQL || d == sqlServer
	case t.text[0] == '[':
		return d == mySQL
	case t.kind == unreadToken:
		return t.text[0] == '$'
	}
	return false
}

func (d dialect) startsLineComment(text string, before tokens) bool {
	if !strings.HasPrefix(text, "--") {
		return d == mySQL && text[0] == '#'
	}
	if d != mySQL || len(before) == 0 || len(text) == 2 || text[2] <= ' ' {
		return true
	}
	// With no space after it, MySQL reads two minus signs. That hides something only if the line ends their expression.
	const longestLine = 1000
	line, _, _ := strings.Cut(text[:min(len(text), longestLine)], "\n")
	return len(line) < longestLine && !strings.Contains(line, ";") && !closesBracket(line)
}

// closesBracket reports whether text closes a bracket that it did not open.
func closesBracket(text string) bool {
	depth := 0
	for _, r := range text {
		switch {
		case r == '(':
			depth++
		case r == ')' && depth == 0:
			return true
		case r == ')':
			depth--
		}
	}
	return false
}

func (d dialect) commentSize(text string) int {
	if d == sqlite || d == mySQL {
		return sizeThrough(text, 2, "*/")
	}
	depth := 0
	for i := 0; i+1 < len(text); i++ {
		switch text[i : i+2] {
		case "/*":
			depth++
			i++
		case "*/":
			depth--
			i++
		}
		if depth == 0 {
			return i + 1
		}
	}
	return notClosed
}

// clientCommand scans a line for psql. Those that pg_dump puts around a dump do nothing to the database.
func clientCommand(text string) (tokenKind, int) {
	line := text[:lineSize(text)]
	command, key, _ := strings.Cut(line, " ")
	if (command == `\restrict` || command == `\unrestrict`) && strings.TrimFunc(key, isWordRune) == "" {
		return spaceToken, len(line)
	}
	return commandToken, len(line)
}

// bracket scans a name of SQL Server or SQLite, or the start of an array of PostgreSQL.
func (d dialect) bracket(text string, before tokens) (tokenKind, int) {
	rest := strings.TrimLeftFunc(text[1:], func(r rune) bool { return isWordRune(r) || r == ' ' })
	switch {
	case len(before) > 0 && before[len(before)-1].word == "ARRAY":
		return signToken, 1
	case strings.HasPrefix(rest, "]"):
		// It hides nothing, whichever it is.
		return quotedToken, len(text) - len(rest) + 1
	case d == sqlite:
		return quotedToken, sizeThrough(text, 1, "]")
	case d == sqlServer:
		return quotedToken, closedSize(text, 1, ']', false)
	}
	return signToken, 1
}

// word scans a word, or a string with a prefix such as N'text'.
func (d dialect) word(text string) (tokenKind, int) {
	size := len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool { return isWordRune(r) || r == '$' }))
	if size == 1 && strings.HasPrefix(text[1:], "'") && strings.ContainsAny(text[:1], "BENXbenx") {
		escapes := d == mySQL || (d == postgreSQL && strings.EqualFold(text[:1], "E"))
		return stringToken, quotedSize(text, 1, escapes)
	}
	return wordToken, size
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// dollarTag returns the $$ or $tag$ that text starts with, or "".
func dollarTag(text string) string {
	if text[0] != '$' || isNumbered(text[1:]) {
		return ""
	}
	rest := strings.TrimLeftFunc(text[1:], isWordRune)
	if !strings.HasPrefix(rest, "$") {
		return ""
	}
	return text[:len(text)-len(rest)+1]
}

func signSize(text string) int {
	signs := []string{
		"->>", "#>>", "!~*", "->", "#>", "!~", "~*", "~~", "<=", ">=", "<>", "!=", "==", "=>", "||", "&&", "::", "@>",
		"<@", "@@", "*/",
	}
	i := slices.IndexFunc(signs, func(sign string) bool { return sign[0] == text[0] && strings.HasPrefix(text, sign) })
	if i >= 0 {
		return len(signs[i])
	}
	_, size := utf8.DecodeRuneInString(text)
	return size
}

func lineSize(text string) int {
	line, _, _ := strings.Cut(text, "\n")
	return len(line)
}

func sizeThrough(text string, start int, closing string) int {
	i := strings.Index(text[start:], closing)
	if i < 0 {
		return notClosed
	}
	return start + i + len(closing)
}

// quotedSize measures up to the end of the quote that opens at an index.
func quotedSize(text string, opening int, backslashes bool) int {
	return closedSize(text, opening+1, text[opening], backslashes)
}

// closedSize measures up to a closing sign that is neither doubled nor escaped.
func closedSize(text string, start int, closing byte, backslashes bool) int {
	for i := start; i < len(text); i++ {
		switch {
		case text[i] == '\\' && backslashes, text[i] == closing && i+1 < len(text) && text[i+1] == closing:
			i++
		case text[i] == closing:
			return i + 1
		}
	}
	return notClosed
}
