//go:build cgo

package lang

import (
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// This file hides from the Swift grammar what it does not know. Each pattern captures the text to overwrite.
// None of that can open or close a string or a comment, so it may be overwritten in those too.

var (
	// swiftMacro matches the sign of a macro such as #expect. What the grammar does know is kept by swiftDirective.
	swiftMacro     = lazy.Regexp(`(?:^|[^"#\\/])(#)[\pL_]`)
	swiftDirective = lazy.Regexp(`^#(available|unavailable|selector|keyPath)\b`)
	// swiftCondition matches a line of conditional compilation, so that the code of every branch is read.
	swiftCondition = lazy.Regexp(`(?m)^[ \t]*(#(?:if|elseif|else|endif)\b[^\n/"]*)`)
	swiftRawName   = lazy.Regexp("\\b(?:func|struct|class|enum|actor|extension|case|let|var) +(?:\\w+\\.)*(`[^`\n]+`)")
	// swiftNewWord matches typed throws, the modifiers of ownership and isolation, and an attribute's empty brackets.
	swiftNewWord = lazy.Regexp(`\bthrows(\([\w. ]+\))|\bnonisolated(\(\w+\))|[:,&] *(~)\p{Lu}|` +
		`\b(sending|borrowing|consuming|consume|isolated|__owned|__shared|_const) +[\pL(\[@]|@\w+(\(\))`)
	// swiftSelector matches the sign after a module's name, as in Testing::Tag.
	swiftSelector = lazy.Regexp(`\w(::)\pL`)
)

// inOlderSwift returns a text with every offset as it was.
func inOlderSwift(text string) string {
	older := []byte(text)
	overwrite := func(pattern *lazy.Pattern, with byte) {
		for _, match := range pattern.FindAllSubmatchIndex(older, -1) {
			for i := 2; i < len(match); i += 2 {
				if match[i] >= 0 && !swiftDirective().Match(older[match[i]:]) {
					syntax.Fill(older, syntax.Span{Start: match[i], End: match[i+1]}, with)
				}
			}
		}
	}
	overwrite(swiftCondition(), ' ')
	overwrite(swiftMacro(), '_')
	overwrite(swiftRawName(), '_')
	overwrite(swiftSelector(), '_')
	overwrite(swiftNewWord(), ' ')
	return string(older)
}
