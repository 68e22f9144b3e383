// Package lang holds one value for each language, with all that differs between them.
// Other packages ask a language for a trait, and never compare its name.
//
// To add a language, write a file that returns its Language, and name it in list.go.
package lang

import (
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// Language is all that is known of the files with some extensions. It is shared, and must not be changed.
type Language struct {
	// Name is "" if only comments are read.
	Name       string
	Extensions []string
	Family     Family
	Parser     syntax.Parser
	// Shortcut, if set, may outline a file without a full parse.
	Shortcut func(text string, wantTests bool, mayCite func(string) bool) (*syntax.Outline, bool)
	Text     TextRules
	Tests    TestRules
	Reports  ReportRules
	// Runners is empty, and not nil, if no command is known. The first stands in where there is no manifest.
	Runners []Runner
	// ReadImports fills in a survey's Imported and Exported, and mends what its query cannot say.
	ReadImports func(*syntax.Survey)
	Symbols     SymbolRules
}

// IsParsed reports whether more than comments are read.
func (l *Language) IsParsed() bool { return l.Name != "" }

// TextRules says how comments, strings and layout are written.
type TextRules struct {
	// BlockComments is set if /* opens a comment, and NestedComments if one may hold another.
	BlockComments, NestedComments bool
	// BacktickStrings is set if ` opens a string of several lines, and OneLineStrings if " never does.
	BacktickStrings, OneLineStrings bool
	// EitherQuote and OptionalSemicolons name what a formatter may change.
	EitherQuote, OptionalSemicolons bool
	// IndentedBlocks is set if indenting alone can put a function inside another.
	IndentedBlocks bool
	// Macros is set if valid code routinely parses with errors.
	Macros bool
	// Directives holds the starts of the comments that are code.
	Directives []string
}

// TestRules says where tests live, and what looks like one. The Parser finds the tests themselves.
type TestRules struct {
	// Files holds the globs by which a file of tests is known outside a test folder.
	Files []string
	// Opening is a regular expression for the start of a test's first line.
	Opening string
	// OpeningIsProse is set if a comment in another language may well start so.
	OpeningIsProse bool
	// Tagged is set if the files are no program, and hold only tests with their tags.
	Tagged bool
	// Uses, if set, reports whether a file uses one of its helpers. Otherwise the helper's name is looked for.
	Uses func(o *syntax.Outline, helper *syntax.Scope) bool
	// Signs give away a file of tests, where runners do not go by its name.
	Signs []string
	// Inline is set if tests may share a file with the code.
	Inline *InlineTests
	// Redefines is set if a second test of the same name replaces the first.
	Redefines bool
	// AreAlternatives, if set, reports whether two tests of one name are in branches of which only one may run.
	AreAlternatives func(o *syntax.Outline, first, second *syntax.Scope) bool
	// Pytest is set if pytest's configuration and the project's classes decide which functions are tests.
	Pytest bool
	// SuitesAreCalls is set if a suite is no class, and so inherits nothing.
	SuitesAreCalls bool
	// Lookalikes, if set, returns what has the form of a test and is no function of the outline.
	Lookalikes func(*syntax.Outline) []syntax.Scope
}

// InlineTests says how tests stand among code.
type InlineTests struct {
	// Sign is text that a file with tests must hold.
	Sign string
	// Condition keeps a module out of the product, and Decorator is the usual way to write it.
	Condition, Decorator string
}

// ReportRules says how test reports name a language's tests.
type ReportRules struct {
	Dialect Dialect
	// Naming, if set, reads from a test's source what its ID does not say.
	Naming func(o *syntax.Outline, test *syntax.Scope) trace.Naming
	// KeysOfTest is for ByKeys. It returns each key that a test answers to. name is the part of its ID after the path.
	KeysOfTest func(file, name string, naming trace.Naming) []string
	// KeysOfCase is for ByKeys. It returns the keys of a case, and those of the classes that it is in.
	// In each list, the first that any test answers to decides.
	KeysOfCase func(class, name string) (keys, classes []string)
}

// Dialect selects one of the matchers of package results. The zero value is invalid.
type Dialect int

// ByKeys needs nothing outside the language's own file.
const (
	ByKeys Dialect = iota + 1
	ByImportPath
	ByModule
	ByTitles
	ByNamespace
	ByCrate
	ByMacro
)

// Runner gives the command for the tests below a manifest.
type Runner struct {
	// Manifest names the file in whose folder the command runs.
	Manifest string
	// Command takes a file from that folder, and the names of one test and its suites, or none for the whole file.
	// It returns nil if it cannot tell.
	Command func(file string, names []string) []string
}

// SymbolRules says how names are defined and used.
type SymbolRules struct {
	// RunsAtLoad names the function that nothing calls, and that runs as code outside all functions does.
	RunsAtLoad string
	// Self holds the words by which a method names its object or its class.
	Self []string
	// Flat is set if no symbol is inside another, and AttributesInClass if a variable in a class is no symbol.
	Flat, AttributesInClass bool
	// Tags is set if <Name calls Name.
	Tags bool
	// RouteDecorators and RouteCalls say how HTTP handlers are registered.
	RouteDecorators, RouteCalls bool
	// DefaultExports is set if the members of a module's default export are also those of the module.
	DefaultExports bool
	// NestedPackages is set if a package sees those around it, and PartialTypes if a type may span files.
	NestedPackages, PartialTypes bool
	// PackagesByFolder is set if a folder is taken for a package, and may be only a part of one.
	PackagesByFolder bool
	// ImportsHide is set if importing a name hides its namesake in the file's own package.
	ImportsHide bool
	// Headers is set if the users of a file include only a header that declares it.
	Headers bool
	// PackageFile is the file of a folder that runs before any module below it, or "".
	PackageFile string
}

// Family is the languages whose files can import each other. One adapter puts them all in the code graph.
type Family struct {
	// ID is the adapter's. It is "" for files that import nothing.
	ID     string
	Linker Linker
	// Ecosystem is that of the manifests which are read for it, or "".
	Ecosystem string
	// FollowsUses is set if the adapter says which symbols a file uses, and not only which files.
	FollowsUses bool
	// NamesImports is set if a file must name another in an import to use it, and QuotesImports if in a string.
	NamesImports, QuotesImports bool
	// ImportsFolders is set if an import names a folder, whose files share their names.
	ImportsFolders bool
	// IndexFile is the name, less extension, of a file that is imported by the name of its folder.
	IndexFile string
}

// HasAdapter reports whether the code graph reads any of the family's languages.
func (f *Family) HasAdapter() bool { return f.Linker != 0 }

// Linker selects one of the adapters of package codegraph. The zero value is invalid for a language that is parsed.
type Linker int

// QualifiedNames serves any language that imports by a package and a name, wherever the file is.
const (
	QualifiedNames Linker = iota + 1
	GoPackages
	PythonModules
	ScriptModules
	CargoModules
	Includes
	NoImports
)
