package source

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// cTestHead matches, up to its bracket, a test macro such as TEST_F or
// TEST_CASE, but not TEST_SETUP; or a Unity test function.
var cTestHead = lazy.Regexp(`(?m)(?:^|[{}])[ \t]*(?:((?:[A-Z]+_)*Z?TEST(?:_(?:F|P|FUNCTION|CASE|CASE_METHOD|CASE_FIXTURE))?|SCENARIO(?:_METHOD)?)|` +
	`((?:static\s+)?void\s+((?:test|spec_|should)\w*)))\s*\(`)

// findCTests finds the tests of GoogleTest, Catch2, Unity and their like: a head, and a block right after it.
func findCTests(o *outline) {
	heads := slices.DeleteFunc(cTestHead().FindAllStringSubmatchIndex(o.text, -1), func(head []int) bool { return o.isText(head[1] - 1) })
	for i, head := range heads {
		// Braces need not balance across #if and #else, so no test runs into the next.
		limit := len(o.text)
		if i+1 < len(heads) {
			limit = heads[i+1][0] + 1
		}
		start := max(head[2], head[4])
		arguments := span{head[1] - 1, o.pastCloser(head[1]-1, limit)}
		body := o.skipBlank(arguments.end)
		if body >= limit || o.text[body] != '{' {
			continue
		}
		s := scope{span: span{start, o.pastCloser(body, limit)}, kind: test, at: max(head[2], head[6]), body: body}
		if isFunction := head[6] >= 0; isFunction {
			s.name = o.text[head[6]:head[7]]
		} else {
			o.nameByArguments(&s, arguments)
		}
		if s.name != "" {
			o.scopes = append(o.scopes, s)
		}
	}
	o.arrange()
}

// commentOutDisabled makes one comment of each stretch of code under "#if 0", which is what its author means.
func (o *outline) commentOutDisabled() {
	slices.SortFunc(o.disabled, byStart)
	for _, off := range outermost(o.disabled) {
		o.comments = append(slices.DeleteFunc(o.comments, func(c comment) bool { return off.contains(c.start) }), comment{span: off})
		o.calls = slices.DeleteFunc(o.calls, func(c call) bool { return off.contains(c.start) })
	}
}

// nameByArguments takes the first string as a title, or else joins the names.
func (o *outline) nameByArguments(s *scope, arguments span) {
	var names []string
	for t := range o.tokens(arguments) {
		if t.quoted {
			s.titles = append(s.titles, t.text)
		} else {
			names = append(names, t.text)
		}
	}
	if s.name = strings.Join(names, "::"); len(s.titles) > 0 {
		s.name = s.titles[0]
	}
}

// pastCloser returns the offset after the bracket or brace that closes the one at opener, or limit.
func (o *outline) pastCloser(opener, limit int) int {
	opens, closes, depth := o.text[opener], byte(')'), 0
	if opens == '{' {
		closes = '}'
	}
	for at := opener; at < limit; at++ {
		switch c := o.text[at]; {
		case c != opens && c != closes && c != '"' && c != '\'', o.isText(at):
		case c == opens:
			depth++
		case c != closes:
			at += max(literalEnd(o.text[at:limit])-1, 0)
		case depth == 1:
			return at + 1
		default:
			depth--
		}
	}
	return limit
}

// skipBlank returns the first offset from at on that is in neither a space nor a comment.
func (o *outline) skipBlank(at int) int {
	for at < len(o.text) && (o.text[at] <= ' ' || o.commentAt(at) >= 0) {
		at++
	}
	return at
}
