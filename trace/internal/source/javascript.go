package source

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// testCallee matches what Jest, Vitest, Mocha and Playwright define tests and suites with.
var testCallee = lazy.Regexp(`(?s)^(?:([xf]?describe|x?context|suite|test\.describe)|[xf]?it|x?test|x?specify)` +
	`(?:\s*\.(?:only|skip|todo|concurrent|sequential|serial|parallel|failing|fails|fixme|shuffle))*` +
	"(?:\\s*\\.(?:each|for|skipIf|runIf|prop)\\s*[(`<].*)?$")

// tagOption matches the options after a title, as in test("a", {tag: "@A-1"}, ...).
var tagOption = lazy.Regexp(`^\(\s*(?:"[^"]*"|'[^']*')\s*,\s*\{[^{}]*?` +
	`(\btags?\s*:\s*(?:\[[^\]]*\]|"[^"]*"|'[^']*')|\[\s*["']@[^\]]*\]|"@[^"]*"|'@[^']*')`)

// findJavaScriptTests makes scopes of the calls to describe and it, named by their titles.
func findJavaScriptTests(o *outline) {
	for _, c := range o.calls {
		match := testCallee().FindStringSubmatch(c.callee.in(o.text))
		if match == nil {
			continue
		}
		title, ok := firstArgument(c.arguments.in(o.text))
		if !ok {
			continue
		}
		s := scope{span: c.span, kind: test, name: title, at: c.start, body: c.arguments.start, titles: []string{title}}
		if tags := tagOption().FindStringSubmatch(c.arguments.in(o.text)); tags != nil {
			s.titles = append(s.titles, tags[1][strings.IndexAny(tags[1], `["'`):])
		}
		if match[1] != "" {
			s.kind = suite
		}
		o.scopes = append(o.scopes, s)
	}
	o.arrange()
	for i := range o.scopes {
		// Playwright's test.skip(condition, "reason") stands inside a test.
		if s := &o.scopes[i]; o.inFunction(s) {
			s.kind = helper
		}
	}
}

// firstArgument returns a title: the content of a string literal, or else the source of the expression that builds it.
func firstArgument(arguments string) (title string, ok bool) {
	text := strings.TrimSpace(strings.TrimPrefix(arguments, "("))
	if end := literalEnd(text); end > 0 {
		if after := strings.TrimSpace(text[end:]); after == "" || after[0] == ',' || after[0] == ')' {
			return unquote(text[:end]), true
		}
	}
	depth := 0
	for i := 0; i < len(text) && depth >= 0; i += max(1, literalEnd(text[i:])) {
		switch text[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case ',':
			if depth == 0 {
				return strings.Join(strings.Fields(text[:i]), " "), true
			}
		}
	}
	return "", false
}
