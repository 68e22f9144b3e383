package source

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// This file finds what looks like a test, or a file of them, and is not read as one.

// functionHead matches up to its bracket what may start a function or a test in C.
var functionHead = lazy.Regexp(`^[ \t]*[\w .*-]*?(\w+)[ \t]*\(`)

// isNamedAsTests tells a file of tests from the code and the helpers beside it.
func isNamedAsTests(file string) bool {
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	return strings.HasPrefix(stem, "test_") ||
		slices.ContainsFunc([]string{"_test", ".test", ".spec", "Test", "Tests"}, func(ending string) bool { return strings.HasSuffix(stem, ending) })
}

// showsTests is a quick look for tests, in the languages whose runners do not go by a file's name.
func (l *language) showsTests(text string) bool {
	var signs []string
	switch l.name {
	case C:
		signs = []string{"\nTEST(", "\nTEST_"}
	case Java:
		signs = []string{"@Test"}
	case CSharp:
		signs = []string{"[Fact", "[Test"}
	case JavaScript:
		signs = []string{"\ndescribe(", "\nit(", "\ntest("}
	default:
	}
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) })
}

// lookalikes returns the functions outside every test, in the order of the file. In JavaScript
// and C, they take in the calls and macros that have the form of a test.
func (f *file) lookalikes() []scope {
	if f.dead != nil {
		return f.dead
	}
	f.dead = []scope{}
	for i := range f.scopes {
		if s := &f.scopes[i]; s.kind == helper && !f.inFunction(s) && (f.inTests || f.inTestModule(s)) {
			f.dead = append(f.dead, *s)
		}
	}
	switch {
	case f.inTests && f.name == JavaScript:
		f.addTitledCalls()
	case f.inTests && f.name == C:
		f.addFunctionHeads()
	}
	return f.dead
}

func (f *file) inTestModule(s *scope) bool {
	return f.inlineTest != "" && s.parent >= 0 && slices.Contains(f.decoratorsOf(&f.scopes[s.parent]), "#[cfg(test)]")
}

func (f *file) addLookalike(s scope) {
	s.parent = f.scopeAt(s.start)
	if (s.parent >= 0 && (f.scopes[s.parent].kind != suite || f.scopes[s.parent].start == s.start)) || (len(f.dead) > 0 && f.dead[len(f.dead)-1].contains(s.start)) {
		return
	}
	s.lead = f.leadOf(strings.LastIndexByte(f.text[:s.start], '\n')+1, 0)
	f.dead = append(f.dead, s)
}

func (f *file) addTitledCalls() {
	for _, c := range f.calls {
		callee, arguments := c.callee.in(f.text), c.arguments.in(f.text)
		if lastName(callee) != callee || literalEnd(strings.TrimLeft(arguments, "( \t\n")) == 0 {
			continue
		}
		if title, ok := firstArgument(arguments); ok && (strings.Contains(arguments, "=>") || strings.Contains(arguments, "function")) {
			head, _, _ := strings.Cut(arguments, "=>")
			f.addLookalike(scope{span: c.span, name: callee, at: c.start, titles: []string{title, strings.Replace(head, title, "", 1)}})
		}
	}
}

func (f *file) addFunctionHeads() {
	for at := 0; at < len(f.text); at = lineEnd(f.text, at) + 1 {
		if i := f.scopeAt(at); i >= 0 {
			at = f.scopes[i].end - 1
			continue
		}
		head := functionHead().FindStringSubmatchIndex(f.text[at:lineEnd(f.text, at)])
		if head == nil || f.isText(at+head[2]) {
			continue
		}
		const longestHead = 1000
		arguments := span{at + head[1] - 1, f.pastCloser(at+head[1]-1, min(len(f.text), at+head[1]+longestHead))}
		if body := f.skipBlank(arguments.end); body < len(f.text) && f.text[body] == '{' {
			s := scope{span: span{at + head[2], f.pastCloser(body, len(f.text))}, at: at + head[2]}
			f.nameByArguments(&s, arguments)
			s.name = f.text[at+head[2] : at+head[3]]
			f.addLookalike(s)
			at = s.end - 1
		}
	}
}
