package lang

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// Scripts is the ID of the family whose files run others by their whole names, and are run so.
const Scripts = "script"

// All returns every language. A file with one of their extensions is source code.
var All = sync.OnceValue(func() []*Language {
	return []*Language{
		python(),
		javaScript(),
		typeScript(),
		golang(),
		java(),
		kotlin(),
		cSharp(),
		rust(),
		cAndCPlusPlus(),
		commentsOnly(jvmFamily(), ".scala", ".groovy", ".clj"),
		commentsOnly(javaScriptFamily(), ".vue", ".svelte"),
		commentsOnly(cFamily(), ".m", ".mm", ".swift", ".asm", ".s", ".zig"),
		commentsOnly(dotnetFamily(), ".fs", ".vb"),
		commentsOnly(Family{ID: Scripts}, ".sh", ".bash", ".bat", ".cmd", ".ps1", ".sql"),
		commentsOnly(Family{},
			".ada", ".adb", ".ads", ".dart", ".erl", ".ex", ".exs", ".f90", ".hs", ".jl", ".lua", ".ml",
			".pas", ".php", ".pl", ".pm", ".r", ".rb", ".st", ".sv", ".tcl", ".v", ".vhd", ".vhdl"),
	}
})

func commentsOnly(family Family, extensions ...string) *Language {
	return &Language{Extensions: extensions, Family: family, Parser: syntax.PlainText{}}
}

var byExtension = sync.OnceValue(func() map[string]*Language {
	languages := map[string]*Language{}
	for _, language := range All() {
		for _, extension := range language.Extensions {
			languages[extension] = language
		}
	}
	return languages
})

var notSource = sync.OnceValue(func() *Language { return commentsOnly(Family{}) })

// Of returns the language of a file. It is never nil: any file may hold comments.
func Of(file string) *Language {
	return cmp.Or(byExtension()[strings.ToLower(path.Ext(file))], notSource())
}

// IsSource reports whether a file's name says that it is source code.
func IsSource(file string) bool { return Of(file) != notSource() }

// Families returns each family that has an adapter.
var Families = sync.OnceValue(func() (families []Family) {
	for _, language := range All() {
		if language.Family.HasAdapter() && !slices.Contains(families, language.Family) {
			families = append(families, language.Family)
		}
	}
	return families
})

// FamilyOf returns the family that a built-in adapter reads. For any other adapter it has no traits.
func FamilyOf(adapter string) *Family {
	families := Families()
	for i := range families {
		if families[i].ID == adapter {
			return &families[i]
		}
	}
	return &notSource().Family
}

// OpensTest reports whether a line starts as a test does in any language.
func OpensTest(line string) bool { return testOpening().MatchString(line) }

var testOpening = sync.OnceValue(func() *regexp.Regexp {
	var openings []string
	for _, language := range All() {
		if language.IsParsed() {
			openings = append(openings, language.Tests.Opening)
		}
	}
	return regexp.MustCompile("^(" + strings.Join(openings, "|") + ")")
})
