package rename

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// This file tells what is written for people from what a program may depend on.

// isDocument also holds for a file that a type names, and that no format reads.
func isDocument(c *config.Config, file string) bool {
	return read.IsProse(file) || read.IsDocument(c, file) || (c.Names(file) && !lang.IsSource(file))
}

// proseOf tells which bytes of a file are prose. It parses code only if it is asked.
func proseOf(c *config.Config, file, text string) func(offset int) bool {
	isNote := strings.EqualFold(path.Ext(file), ".txt") && !c.TracesCode(file)
	if isNote || isDocument(c, file) {
		return func(int) bool { return true }
	}
	parse := sync.OnceValue(func() *syntax.Outline {
		outline, err := lang.Of(file).Parser.Outline(text, true)
		if err != nil {
			return &syntax.Outline{}
		}
		return outline
	})
	return func(offset int) bool {
		isComment := func(comment syntax.Comment) bool { return comment.Contains(offset) }
		isInTitle := func(scope syntax.Scope) bool {
			isAround := func(title string) bool { return standsAround(text, offset, title) }
			return slices.ContainsFunc(scope.Titles, isAround)
		}
		return slices.ContainsFunc(parse().Comments, isComment) || slices.ContainsFunc(parse().Scopes, isInTitle)
	}
}

// standsAround reports whether a byte of a text is part of some phrase.
func standsAround(text string, offset int, phrase string) bool {
	start := max(offset-len(phrase)+1, 0)
	end := min(offset+len(phrase), len(text))
	return phrase != "" && strings.Contains(text[start:end], phrase)
}
