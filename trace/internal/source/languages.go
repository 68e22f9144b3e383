//go:build cgo

package source

import (
	"path"
	"slices"
	"strings"

	"github.com/smacker/go-tree-sitter/cpp"
	"github.com/smacker/go-tree-sitter/csharp"
	"github.com/smacker/go-tree-sitter/java"
	"github.com/smacker/go-tree-sitter/python"
	"github.com/smacker/go-tree-sitter/rust"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"
)

// syntax is all that a language must provide.
type syntax interface {
	// outline finds comments, calls and scopes. Only if wantTests is set need it tell tests from helpers.
	outline(text string, wantTests bool) (*outline, error)
	// survey also finds definitions, imports and uses.
	survey(text string, wantTests bool) (*survey, error)
}

type language struct {
	syntax
	name       Language
	extensions []string
	// readImports fills in a unit's imports and exports from their statements.
	readImports func(*unitReader)
	// shortcut, if set, may outline a file without a full parse.
	shortcut func(text string, wantTests bool, mayCite func(string) bool) (*outline, bool)
	// inlineTest is set when tests may share a file with the code, and is text that such a file must hold.
	inlineTest string
	// redefines is set when a second test of the same name replaces the first.
	redefines bool
	// macros is set when valid code routinely parses with errors.
	macros bool
}

func newLanguages() []language {
	return []language{
		{name: Go, extensions: []string{".go"}, syntax: golang{}, readImports: readGoImports},
		{
			name: Python, extensions: []string{".py", ".pyi"}, readImports: readPythonImports,
			syntax: newGrammar(python.GetLanguage(), "python", findPythonTests), shortcut: outlinePython, redefines: true,
		},
		// The TSX grammar reads JavaScript too, so that one pair of queries serves all.
		{
			name: JavaScript, extensions: []string{".js", ".jsx", ".mjs", ".cjs", ".tsx"}, readImports: readScriptImports,
			syntax: newGrammar(tsx.GetLanguage(), "javascript", findJavaScriptTests),
		},
		{
			name: JavaScript, extensions: []string{".ts", ".mts", ".cts"}, readImports: readScriptImports,
			syntax: newGrammar(typescript.GetLanguage(), "javascript", findJavaScriptTests),
		},
		{
			name: Java, extensions: []string{".java"}, readImports: readJavaImports,
			syntax: newGrammar(java.GetLanguage(), "java", findAnnotatedTests(junitTest)),
		},
		{
			name: CSharp, extensions: []string{".cs"}, readImports: readCSharpImports,
			syntax: newGrammar(csharp.GetLanguage(), "csharp", findAnnotatedTests(dotnetTest)),
		},
		{
			name: Rust, extensions: []string{".rs"}, readImports: readRustImports,
			syntax: newGrammar(rust.GetLanguage(), "rust", findAnnotatedTests(rustTest)), inlineTest: "test",
		},
		{
			name: C, extensions: []string{".c", ".cc", ".cpp", ".cxx", ".c++", ".h", ".hh", ".hpp", ".hxx", ".ino"}, readImports: readIncludes,
			syntax: newGrammar(cpp.GetLanguage(), "c", findCTests), macros: true,
		},
		{syntax: plainText{}, extensions: []string{
			".ada", ".adb", ".ads", ".asm", ".bash", ".bat", ".clj", ".cmd", ".dart", ".erl", ".ex", ".exs", ".f90", ".fs",
			".groovy", ".hs", ".jl", ".kt", ".lua", ".m", ".ml", ".mm", ".pas", ".php", ".pl", ".pm", ".ps1", ".r", ".rb",
			".s", ".scala", ".sh", ".sql", ".st", ".sv", ".svelte", ".swift", ".tcl", ".v", ".vb", ".vhd", ".vhdl", ".vue", ".zig",
		}},
	}
}

// languageOf returns the language of a file, and whether its name says that it is source code.
func (e *Extractor) languageOf(file string) (lang *language, isSource bool) {
	extension := strings.ToLower(path.Ext(file))
	for i := range e.languages {
		if slices.Contains(e.languages[i].extensions, extension) {
			return &e.languages[i], true
		}
	}
	return &e.languages[len(e.languages)-1], false
}

// IsSource reports whether a file's name says that it is source code.
func (e *Extractor) IsSource(file string) bool {
	_, isSource := e.languageOf(file)
	return isSource
}
