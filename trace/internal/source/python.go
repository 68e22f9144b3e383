package source

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/source/pysketch"
)

// findPythonTests follows pytest and unittest: functions named test*, at the
// top of a module or in a class that is named for tests or inherits.
func findPythonTests(o *outline) {
	for i := range o.scopes {
		s := &o.scopes[i]
		if s.kind != helper || !strings.HasPrefix(s.name, "test") || o.inFunction(s) {
			continue
		}
		isFixture := slices.ContainsFunc(o.decoratorsOf(s), func(decorator string) bool {
			name, _, _ := strings.Cut(decorator, "(")
			return strings.HasSuffix(name, "fixture")
		})
		if !isFixture && (s.parent < 0 || isPythonTestClass(o, &o.scopes[s.parent])) {
			s.kind = test
		}
	}
}

func isPythonTestClass(o *outline, class *scope) bool {
	header, _, _ := strings.Cut(o.text[class.at:class.body], ":")
	return strings.Contains(header, "Test") || strings.Contains(header, "Case")
}

// outlinePython outlines a file without tree-sitter, or reports false.
func outlinePython(text string, wantTests bool, mayCite func(string) bool) (*outline, bool) {
	if !wantTests {
		if o, plain := pythonComments(text, mayCite); plain {
			return o, true
		}
	}
	o, ordinary := sketchPython(text)
	if ordinary && wantTests {
		findPythonTests(o)
	}
	return o, ordinary
}

func sketchPython(text string) (*outline, bool) {
	sketch, ordinary := pysketch.Read(text)
	if !ordinary {
		return nil, false
	}
	of := func(s pysketch.Span) span { return span{s.Start, s.End} }
	o := &outline{
		text: text, comments: make([]comment, 0, len(sketch.Comments)+len(sketch.Docstrings)),
		calls: make([]call, len(sketch.Calls)), scopes: make([]scope, len(sketch.Definitions)),
	}
	for _, s := range sketch.Comments {
		o.comments = append(o.comments, comment{span: of(s)})
	}
	for _, s := range sketch.Docstrings {
		o.comments = append(o.comments, comment{of(s), true})
	}
	for _, s := range sketch.Decorators {
		o.decorators = append(o.decorators, of(s))
	}
	for _, s := range sketch.Marks {
		o.marks = append(o.marks, of(s))
	}
	for i, c := range sketch.Calls {
		o.calls[i] = call{span{c.Callee.Start, c.Arguments.End}, of(c.Callee), of(c.Arguments)}
	}
	for i, d := range sketch.Definitions {
		if o.scopes[i] = (scope{span: of(d.Whole), name: of(d.Name).in(text), at: d.Name.Start, body: d.Body}); d.IsClass {
			o.scopes[i].kind = suite
		}
	}
	o.arrange()
	return o, true
}

// pythonComments outlines a file without parsing it, when only its comments
// can matter and they are plain to see: no string spans lines, and no other
// line can cite. It reports false otherwise.
func pythonComments(text string, mayCite func(string) bool) (*outline, bool) {
	if strings.Contains(text, `"""`) || strings.Contains(text, `'''`) || strings.Contains(text, "\\\n") {
		return nil, false
	}
	o := &outline{text: text}
	code := 0
	for at := 0; ; {
		hash := strings.IndexByte(text[at:], '#')
		if hash < 0 {
			return o, !mayCite(text[code:])
		}
		start := at + hash
		at = lineEnd(text, start)
		if !o.opensLine(start) {
			continue
		}
		if mayCite(text[code:start]) {
			return nil, false
		}
		o.comments = append(o.comments, comment{span: span{start, at}})
		code = at
	}
}

func lineEnd(text string, offset int) int {
	if end := strings.IndexByte(text[offset:], '\n'); end >= 0 {
		return offset + end
	}
	return len(text)
}
