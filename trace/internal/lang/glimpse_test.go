package lang

import (
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// importForms holds each way to import something, by the name of a file.
func importForms() map[string][]string {
	return map[string][]string{
		"a.ts": {
			"import a, { b } from './a'", "import'./a'", "export * from /* why */ \"./a\"", "import a = require('./a')",
			"const a = require(\n  // why\n  `./a`)", "await import(/* b: 'c' */ './a')", "require?.('./a')",
			"require<B>('./a')", "import(/*" + strings.Repeat(" why", 300) + "*/ './a')",
			"require.resolve('./a')", "jest.requireActual<A>('./a')", "await vi.importActual('./a')",
			"new Worker(new URL('./a.js', import.meta.url))",
			"require(a)", "import('./a/' + b)", "import (`./${a}`)",
		},
		"a.c": {`#include "a.h"`, "#  include<a/b.h>", "#include /* \"b\" */ \\\n \"a.h\"", "#include A"},
		"a.py": {
			"import a.b, c", "import a . b", "if a: from . import (b,  # why\n c)", "def f():\n    importlib.import_module('a.b')",
			"importlib.import_module(a)",
		},
	}
}

// glimpsesAll fails unless a glimpse is unsure, or has each import that the parser finds. It counts those.
func glimpsesAll(t *testing.T, file, text string) (count int) {
	t.Helper()
	language := Of(file)
	s, err := language.Parser.Survey(text, false)
	if err != nil || s.Damaged {
		return 0
	}
	s.FindInert()
	s.Exported = map[string]string{}
	language.ReadImports(s)
	glimpsed, isSure := language.Glimpse(text)
	for _, want := range s.Imported {
		isIt := func(i syntax.Import) bool { return i.Module == want.Module || (i.Computed && want.Computed) }
		if isSure && !slices.ContainsFunc(glimpsed, isIt) {
			t.Errorf("%q imports %q, but the glimpse has only %v", text, want.Module, glimpsed)
		}
	}
	return len(s.Imported)
}

// Verifies: REQ-CHANGE
func TestAGlimpseHasEachImportOfTheSurvey(t *testing.T) {
	for file, forms := range importForms() {
		for _, form := range forms {
			if glimpsesAll(t, file, form+"\n") == 0 {
				t.Errorf("%q imports nothing", form)
			}
		}
	}
}

func FuzzGlimpse(f *testing.F) {
	for _, forms := range importForms() {
		for _, form := range forms {
			f.Add(form)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for file := range importForms() {
			imports, _ := Of(file).Glimpse(text)
			if len(imports) > len(text) {
				t.Errorf("%q has %d imports", text, len(imports))
			}
		}
	})
}
