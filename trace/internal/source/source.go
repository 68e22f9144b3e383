// Package source finds components, tests and their markers in code. A language
// gives an outline of a file; everything after that is the same for all of them.
package source

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/words"
)

// Extractor reads code under one configuration. It is safe for concurrent use.
type Extractor struct {
	code       *config.Code
	vocabulary *marker.Vocabulary
	languages  []language
}

// NewExtractor returns an extractor for the code that c describes.
func NewExtractor(c *config.Config, vocabulary *marker.Vocabulary) *Extractor {
	return &Extractor{code: &c.Code, vocabulary: vocabulary, languages: newLanguages()}
}

// Extract reads one file that is not Markdown, whose lines end in "\n".
//
// Implements: DSN-EXTRACT
func (e *Extractor) Extract(path, text string) (*extract.File, error) {
	lang, isSource := e.languageOf(path)
	f := &file{Extractor: e, language: lang, result: &extract.File{Path: path}}
	f.inTests = e.code.Tests.Match(path)
	f.inComponents = e.code.Components.Match(path) && (!f.inTests || (lang.inlineTest != "" && strings.Contains(text, "cfg(test)")))

	f.amongComponents = f.inComponents && !f.inTests && len(e.code.Tests) > 0 && lang.inlineTest == "" &&
		(isNamedAsTests(path) || lang.showsTests(text))

	listsTests := isSource && (f.inTests || (f.inComponents && lang.inlineTest != "" && strings.Contains(text, lang.inlineTest)))
	if listsTests || isGherkin(path) || e.vocabulary.MayCite(text) {
		if err := f.read(words.Valid(text), listsTests || !f.inComponents || f.amongComponents); err != nil {
			return nil, err
		}
	}
	f.declare(isSource)
	return f.result, nil
}

// file is one source file while it is being read.
type file struct {
	*Extractor
	*language
	*outline
	result                *extract.File
	inTests, inComponents bool
	// amongComponents is set on a component that looks like a file of tests.
	amongComponents bool
	// own holds the markers of the file as a whole, and ofScope those of each test and suite.
	own     extract.Markers
	ofScope []extract.Markers
	// ofEveryTest holds the marks of a whole module.
	ofEveryTest extract.Markers
	// dead and quoted are filled in on first use.
	dead   []scope
	quoted []span
}

func (f *file) read(text string, wantTests bool) (err error) {
	found := false
	if f.shortcut != nil {
		f.outline, found = f.shortcut(text, wantTests, f.vocabulary.MayCite)
	}
	if !found {
		if f.outline, err = f.syntax.outline(text, wantTests); err != nil {
			return err
		}
	}
	f.result.Damaged = f.damaged && f.inTests && !f.macros
	f.ofScope = make([]extract.Markers, len(f.scopes))
	f.readComments()
	f.readCalls()
	f.readNames()
	if isGherkin(f.result.Path) {
		f.readGherkinTags()
	}
	f.checkDeadTests()
	f.checkUnread()
	return nil
}

// declare adds the file's tests, and the file itself if it is a component or has markers of its own.
func (f *file) declare(isSource bool) {
	if f.outline != nil {
		f.declareTests()
	}
	whole := extract.Declaration{Parent: -1, Markers: f.own}
	whole.Item = trace.Item{ID: f.result.Path, Type: trace.TypeComponent, Path: f.result.Path, Line: 1}
	if f.inTests && !f.inComponents {
		whole.Item.Type, whole.Item.Level = trace.TypeTest, f.code.Level(f.result.Path)
	}
	if !f.inTests && (!f.inComponents || f.amongComponents) {
		f.keepOnlyMarked(&whole)
	}
	if len(whole.Citations) > 0 || (f.inComponents && isSource) {
		f.result.Declarations = append(f.result.Declarations, whole)
		return
	}
	for _, fault := range whole.Faults {
		fault.Path = f.result.Path
		f.result.Findings = append(f.result.Findings, fault)
	}
}

// keepOnlyMarked deals with a file that no glob of the configuration names.
// What is marked there is kept, and reported if the globs were meant to say where code is.
func (f *file) keepOnlyMarked(whole *extract.Declaration) {
	report := func(d *extract.Declaration, key string, globs config.Globs) bool {
		d.Faults = slices.DeleteFunc(d.Faults, func(fault trace.Finding) bool {
			return !f.vocabulary.StartsLikeID(fault.ID) && !f.vocabulary.IDs().Matches(fault.ID)
		})
		f.noteNamesOutside(d, globs)
		d.Citations = slices.DeleteFunc(d.Citations, func(c extract.Citation) bool { return c.Manner != extract.Marked })
		if len(d.Citations) > 0 && len(globs) > 0 {
			d.Faults = append(d.Faults, finding.At(codes.OutsideFiles, "", d.Citations[0].Line, d.Item.ID,
				finding.KeyCodeOutside.Say("this file links to %s, but is outside code.%s (%s)", d.Citations[0], key, globs),
				"add it to code.components or code.tests, or exclude it"))
		}
		return d.Empty()
	}
	if !f.inComponents {
		report(whole, "components", f.code.Components)
	}
	var kept []extract.Declaration
	for _, d := range f.result.Declarations {
		if unmarked := report(&d, "tests", f.code.Tests); !unmarked {
			kept = append(kept, d)
		}
	}
	f.result.Declarations = kept
}

func (f *file) declareTests() {
	level := f.code.Level(f.result.Path)
	positions := map[string]int{}
	inherited := make([]bool, len(f.scopes))
	if tests := f.countTests(); tests > 0 {
		f.result.Declarations = make([]extract.Declaration, 0, tests)
	}
	for i := range f.scopes {
		s := &f.scopes[i]
		if s.kind != test {
			continue
		}
		d := extract.Declaration{Parent: -1}
		d.Item = trace.Item{
			ID: f.result.Path + "::" + f.qualifiedName(s), Type: trace.TypeTest, Path: f.result.Path, Level: level,
			Line: f.lineAt(s.at), FirstLine: f.lineAt(s.lead), LastLine: f.lineAt(s.end - 1),
		}
		for at := i; at >= 0; at = f.scopes[at].parent {
			d.Add(f.ofScope[at])
			inherited[at] = true
		}
		d.Add(f.ofEveryTest)
		f.addTest(d, positions)
	}
	for i, markers := range f.ofScope {
		if !inherited[i] {
			f.own.Add(markers)
		}
	}
	if len(positions) == 0 {
		f.own.Add(f.ofEveryTest)
	}
}

func (o *outline) countTests() (tests int) {
	for i := range o.scopes {
		if o.scopes[i].kind == test {
			tests++
		}
	}
	return tests
}

// addTest merges tests of one name, such as overloads, since a report could not tell them apart either.
func (f *file) addTest(d extract.Declaration, positions map[string]int) {
	at, repeated := positions[d.Item.ID]
	if !repeated {
		positions[d.Item.ID] = len(f.result.Declarations)
		f.result.Declarations = append(f.result.Declarations, d)
		return
	}
	first := &f.result.Declarations[at]
	if f.redefines && slices.ContainsFunc(first.Citations, func(c extract.Citation) bool { return c.Manner == extract.Marked }) {
		d.Faults = append(d.Faults, finding.At(codes.DuplicateID, "", d.Item.Line, d.Item.ID,
			finding.KeyTestReplaced.Say("this test replaces the linked test of the same name on line %d, which never runs", first.Item.Line),
			"rename one of them"))
	}
	first.Add(d.Markers)
	first.Item.LastLine = d.Item.LastLine
}
