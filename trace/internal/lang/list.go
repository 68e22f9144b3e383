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
		swift(),
		gherkin(),
		robotFramework(),
		commentsOnly(jvmFamily(), "// /*", ".scala", ".groovy"),
		commentsOnly(jvmFamily(), ";", ".clj"),
		commentsOnly(javaScriptFamily(), "// /* <!--", ".vue", ".svelte", ".astro"),
		// Objective-C shares its extension with MATLAB, and each assembler has a sign of its own.
		commentsOnly(cFamily(), "// /* or %", ".m"),
		commentsOnly(cFamily(), "// /*", ".mm", ".zig"),
		commentsOnly(cFamily(), "// /* or ; or @ or #", ".asm", ".s"),
		commentsOnly(dotnetFamily(), "// (*", ".fs"),
		commentsOnly(dotnetFamily(), "' REM Rem rem", ".vb"),
		commentsOnly(Family{ID: Scripts}, "#", ".sh", ".bash"),
		commentsOnly(Family{ID: Scripts}, ":: REM Rem rem", ".bat", ".cmd"),
		commentsOnly(Family{ID: Scripts}, "<# #", ".ps1"),
		commentsOnly(Family{ID: Scripts}, "-- /* or #", ".sql"),
		commentsOnly(Family{}, "--", ".ada", ".adb", ".ads"),
		commentsOnly(Family{}, "-- /*", ".vhd", ".vhdl"),
		commentsOnly(Family{}, "-- {-", ".hs"),
		commentsOnly(Family{}, "--[[ --", ".lua"),
		commentsOnly(Family{}, "// /*", ".dart", ".sv", ".v"),
		commentsOnly(Family{}, "// /* # <!--", ".php"),
		commentsOnly(Family{}, "%", ".erl"),
		commentsOnly(Family{}, "!", ".f90"),
		commentsOnly(Family{}, "#", ".ex", ".exs", ".pl", ".pm", ".r", ".rb", ".tcl"),
		commentsOnly(Family{}, "#= #", ".jl"),
		commentsOnly(Family{}, "(*", ".ml"),
		commentsOnly(Family{}, "// (* {", ".pas"),
		commentsOnly(Family{}, "// (* /*", ".st"),
	}
})

// commentsOnly takes the signs that open a comment after code, as syntax.PlainText does.
func commentsOnly(family Family, signs string, extensions ...string) *Language {
	return &Language{Extensions: extensions, Family: family, Parser: syntax.PlainText{Signs: signs}}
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

var notSource = sync.OnceValue(func() *Language { return commentsOnly(Family{}, "") })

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

// OpensTest reports whether a line in a file of this language starts as a test does.
func (l *Language) OpensTest(line string) bool {
	if l.Tests.OpeningIsProse {
		return proseOpenings()[l.Name].MatchString(line)
	}
	return OpensTest(line)
}

var proseOpenings = sync.OnceValue(func() map[string]*regexp.Regexp {
	openings := map[string]*regexp.Regexp{}
	for _, language := range All() {
		if language.Tests.OpeningIsProse {
			openings[language.Name] = regexp.MustCompile("^(" + language.Tests.Opening + ")")
		}
	}
	return openings
})

var testOpening = sync.OnceValue(func() *regexp.Regexp {
	var openings []string
	for _, language := range All() {
		if language.IsParsed() && !language.Tests.OpeningIsProse {
			openings = append(openings, language.Tests.Opening)
		}
	}
	return regexp.MustCompile("^(" + strings.Join(openings, "|") + ")")
})
