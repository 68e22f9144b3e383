package compat

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const longestInsert = 40

// splitSQL returns the statements that migrate forwards. It reads what PostgreSQL, MySQL, SQLite and SQL Server have in common.
func splitSQL(file, text string) (statements []tokens, err error) {
	var current tokens
	// rows is the text from where a long INSERT is kept as one token, since a dump holds millions.
	var rows string
	end := func() {
		if rows != "" {
			current, rows = append(current, token{text: strings.TrimSpace(rows[:len(rows)-len(text)]), literal: true, line: current[0].line}), ""
		}
		if len(current) > 0 {
			statements, current = append(statements, current), nil
		}
	}
	// A backslash escapes a quote in MySQL alone, which its backticks give away.
	backslashes := strings.Contains(text, "`")
	for line, down := 1, false; text != ""; {
		size := tokenSize(text, backslashes || (len(current) > 0 && current[len(current)-1].word == "E"))
		if size < 0 {
			return nil, &Fault{Place{Path: file, Line: line}, "a quote or a comment is not closed"}
		}
		written := text[:size]
		switch t := tokenOf(written, line); {
		case strings.HasPrefix(written, "--"):
			down = turnsDown(written, down)
		case down, strings.TrimSpace(written) == "", written[0] == '#' && size > 1, strings.HasPrefix(written, "/*") && !strings.HasPrefix(written, "/*!"):
		case t.word == ";" && !current.inBlock(), t.word == "GO" && (len(current) == 0 || current[len(current)-1].line < line) && strings.HasPrefix(text[size:]+"\n", "\n"):
			end()
		case len(current) > 0 && current[len(current)-1].line < line && opensStatement(text) && !current.isRoutine():
			end()
			current = append(current, t)
		case len(current) >= longestInsert && current[0].word == "INSERT" && t.word != "UPDATE":
			rows = cmp.Or(rows, text)
		default:
			current = append(current, t)
		}
		line, text = line+strings.Count(written, "\n"), text[size:]
	}
	end()
	return statements, nil
}

// turnsDown reads the comments with which goose, sql-migrate and dbmate part the two directions.
func turnsDown(comment string, down bool) bool {
	words := strings.Fields(strings.ToLower(strings.Replace(strings.TrimLeft(comment, "- "), ":", " ", 1)))
	if len(words) < 2 || !slices.Contains([]string{"+goose", "+migrate", "migrate"}, words[0]) || (words[0] == "migrate" && !strings.Contains(comment, "migrate:")) {
		return down
	}
	return words[1] == "down" || (down && words[1] != "up")
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// tokenSize returns the length of what the text starts with, or -1 if that is never closed.
func tokenSize(text string, backslashes bool) int {
	through := func(start int, closing string) int {
		if i := strings.Index(text[start:], closing); i >= 0 {
			return start + i + len(closing)
		}
		return -1
	}
	word := func(start int) int { return len(text) - len(strings.TrimLeftFunc(text[start:], isWordRune)) }
	switch first, size := utf8.DecodeRuneInString(text); {
	case strings.HasPrefix(text, "--"), strings.HasPrefix(text, "# "):
		comment, _, _ := strings.Cut(text, "\n")
		return len(comment)
	case strings.HasPrefix(text, "/*"):
		return through(2, "*/")
	case first == '\'', first == '"', first == '`':
		return quotedSize(text, backslashes && first == '\'')
	case first == '$' && strings.HasPrefix(text[word(1):], "$"):
		return through(word(1)+1, text[:word(1)+1])
	case first == '[' && word(1) > 1 && !unicode.IsDigit(rune(text[1])):
		return through(1, "]")
	default:
		return max(word(0), size)
	}
}

func quotedSize(text string, backslashes bool) int {
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '\\' && backslashes, text[i] == text[0] && i+1 < len(text) && text[i+1] == text[0]:
			i++
		case text[i] == text[0]:
			return i + 1
		}
	}
	return -1
}

func tokenOf(written string, line int) token {
	switch {
	case len(written) > 1 && strings.ContainsAny(written[:1], "\"`["):
		return token{text: written[1 : len(written)-1], line: line}
	case len(written) > 1 && strings.ContainsAny(written[:1], "'$/"):
		return token{text: written, literal: true, line: line}
	}
	return token{text: written, word: strings.ToUpper(written), line: line}
}

// opensStatement finds the statements that must not hide in the one before, as they can where SQL Server needs no semicolon.
func opensStatement(text string) bool {
	if !strings.ContainsAny(text[:1], "ACDETacdet") {
		return false
	}
	words := append(strings.Fields(strings.ToUpper(text[:min(len(text), 40)])), "", "")
	if slices.Contains([]string{"CREATE", "ALTER", "DROP", "TRUNCATE"}, words[0]) {
		return words[1] == "TABLE" || words[1] == "VIEW"
	}
	return words[0] == "EXEC"
}

func (t tokens) isRoutine() bool {
	return t.starts("CREATE") && t[:min(len(t), 8)].has("TRIGGER", "FUNCTION", "PROCEDURE")
}

// inBlock reports whether a semicolon would stand inside the body of a trigger or a routine.
func (t tokens) inBlock() bool {
	if !t.isRoutine() {
		return false
	}
	depth := 0
	for i, each := range t {
		switch next := t[i+1:]; {
		case each.word == "BEGIN", each.word == "CASE" && t[i-1].word != "END":
			depth++
		case each.word == "END" && !next.starts("IF", "LOOP", "WHILE", "REPEAT"):
			depth--
		}
	}
	return depth > 0
}
