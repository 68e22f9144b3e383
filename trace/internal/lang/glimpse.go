package lang

import (
	"iter"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// This file finds imports by their keywords alone. It also finds those in comments and strings, which does no harm.

// glimpseScript takes each string that follows import, from or require.
func glimpseScript(text string) (imports []syntax.Import, isSure bool) {
	// What a bundle works out at run time are its own parts.
	isBundle := syntax.IsMinified(text)
	for _, word := range []string{"import", "from", "require"} {
		mayCompute := !isBundle && word != "from"
		for _, following := range after(text, word) {
			code, isFound := pastComments(following, "(?.")
			if !isFound || (word == "require" && strings.HasPrefix(following, "<")) {
				return nil, false
			}
			if end := syntax.LiteralEnd(code); end > 0 {
				imports = append(imports, syntax.Import{Module: syntax.Unquote(code[:end])})
			}
			isCall := strings.Contains(following[:len(following)-len(code)], "(")
			if mayCompute && isCall && !isOnlyLiteral(code) {
				imports = append(imports, syntax.Import{Computed: true})
			}
		}
	}
	return append(imports, modulesNamedIn(text)...), true
}

// isOnlyLiteral reports whether some arguments are one string, with nothing put into it.
func isOnlyLiteral(arguments string) bool {
	end := syntax.LiteralEnd(arguments)
	isLast := strings.HasPrefix(strings.TrimSpace(arguments[end:]), ")")
	return end > 0 && isLast && !strings.Contains(arguments[:end], "${")
}

func glimpseIncludes(text string) (imports []syntax.Import, isSure bool) {
	for before, following := range after(text, "include") {
		if !strings.HasSuffix(strings.TrimRight(before, " \t"), "#") {
			continue
		}
		code, isFound := pastComments(following, `\`)
		if !isFound {
			return nil, false
		}
		line, _, _ := strings.Cut(code, "\n")
		path := includedPath().FindString(line)
		imports = append(imports, syntax.Import{Module: strings.Trim(path, `"`), Computed: path == ""})
	}
	return imports, true
}

// sight is how far a glimpse looks from a keyword, so that its cost stays in proportion to the text.
const sight = 1000

// after yields, for each place where a word stands, the text before it and what is in sight after it.
func after(text, word string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for before, rest := range cut.Around(text, word) {
			if !yield(before, rest[:min(sight, len(rest))]) {
				return
			}
		}
	}
}

// pastComments skips spaces, comments and some signs. It reports false if they take up so much of what is in sight
// that a path may not fit after them.
func pastComments(inSight, signs string) (code string, isFound bool) {
	isSkipped := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(signs, r) }
	for code = inSight; ; {
		code = strings.TrimLeftFunc(code, isSkipped)
		switch {
		case strings.HasPrefix(code, "/*"):
			_, code, _ = strings.Cut(code[len("/*"):], "*/")
		case strings.HasPrefix(code, "//"):
			_, code, _ = strings.Cut(code, "\n")
		default:
			return code, len(inSight) < sight || len(code) >= sight/2
		}
	}
}
