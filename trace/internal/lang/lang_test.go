package lang

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// part is something that no language that is parsed may lack.
type part struct {
	name   string
	has    func(l *Language) bool
	remove func(l *Language)
}

func parts() []part {
	return []part{
		{"Name", func(l *Language) bool { return l.Name != "" }, func(l *Language) { l.Name = "" }},
		{"Extensions", func(l *Language) bool { return len(l.Extensions) > 0 }, func(l *Language) { l.Extensions = nil }},
		{"Family.ID", func(l *Language) bool { return l.Family.ID != "" }, func(l *Language) { l.Family.ID = "" }},
		{"Family.Linker", func(l *Language) bool { return l.Family.Linker != 0 }, func(l *Language) { l.Family.Linker = 0 }},
		{"Parser", func(l *Language) bool { return l.Parser != nil }, func(l *Language) { l.Parser = nil }},
		{"Text", func(l *Language) bool { return !reflect.ValueOf(l.Text).IsZero() || l.Tests.Tagged }, func(l *Language) { l.Text = TextRules{} }},
		{"Tests.Files", func(l *Language) bool { return len(l.Tests.Files) > 0 }, func(l *Language) { l.Tests.Files = nil }},
		{"Tests.Opening", func(l *Language) bool { return l.Tests.Opening != "" }, func(l *Language) { l.Tests.Opening = "" }},
		{"Reports.Dialect", func(l *Language) bool { return l.Reports.Dialect != 0 }, func(l *Language) { l.Reports.Dialect = 0 }},
		{
			"Reports.KeysOfTest",
			func(l *Language) bool { return l.Reports.Dialect != ByKeys || l.Reports.KeysOfTest != nil },
			func(l *Language) { l.Reports.KeysOfTest = nil },
		},
		{
			"Reports.KeysOfCase",
			func(l *Language) bool { return l.Reports.Dialect != ByKeys || l.Reports.KeysOfCase != nil },
			func(l *Language) { l.Reports.KeysOfCase = nil },
		},
		{"Runners", func(l *Language) bool { return l.Runners != nil }, func(l *Language) { l.Runners = nil }},
		{"ReadImports", func(l *Language) bool { return l.ReadImports != nil }, func(l *Language) { l.ReadImports = nil }},
	}
}

func lacking(l *Language) (names []string) {
	for _, p := range parts() {
		if !p.has(l) {
			names = append(names, p.name)
		}
	}
	return names
}

// withParsers goes by the parser and not by IsParsed, so that a language without a name is among them.
func withParsers() []*Language {
	return slices.DeleteFunc(slices.Clone(All()), func(l *Language) bool {
		_, isPlain := l.Parser.(syntax.PlainText)
		return l.Name == "" && isPlain
	})
}

func TestEveryLanguageHasEveryPart(t *testing.T) {
	for _, l := range withParsers() {
		if missing := lacking(l); missing != nil {
			t.Errorf("the language of %v lacks %v", l.Extensions, missing)
		}
		if _, err := regexp.Compile(l.Tests.Opening); err != nil {
			t.Errorf("%s: %v", l.Name, err)
		}
		for _, glob := range l.Tests.Files {
			if !doublestar.ValidatePattern(glob) {
				t.Errorf("%s has the bad glob %s", l.Name, glob)
			}
		}
	}
}

func TestAMissingPartIsNoticed(t *testing.T) {
	for _, p := range parts() {
		l := java()
		p.remove(l)
		if got := lacking(l); !slices.Equal(got, []string{p.name}) {
			t.Errorf("without %s, a language is said to lack %v", p.name, got)
		}
	}
}

func TestNoExtensionOrAdapterIsClaimedTwice(t *testing.T) {
	for _, l := range All() {
		for _, extension := range l.Extensions {
			if Of("a"+strings.ToUpper(extension)) != l {
				t.Errorf("%s is claimed twice, or is not in lower case", extension)
			}
		}
		if l.Family.HasAdapter() && *FamilyOf(l.Family.ID) != l.Family {
			t.Errorf("two families have the ID %s", l.Family.ID)
		}
	}
}

// A query that does not compile, or has an unknown capture, panics on first use.
func TestEveryQueryCompiles(t *testing.T) {
	for _, l := range withParsers() {
		t.Run(l.Name, func(t *testing.T) {
			if _, err := l.Parser.Survey("", true); err != nil {
				t.Error(err)
			}
		})
	}
}
