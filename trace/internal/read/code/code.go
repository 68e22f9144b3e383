// Package code finds components, tests and their markers in code. A language
// gives an outline of a file; everything after that is the same for all of them.
package code

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/lang/pytest"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/words"
)

const testLabel = "automated test"

// Extractor reads code under one configuration. It is safe for concurrent use.
type Extractor struct {
	code       *config.Code
	types      []config.Type
	vocabulary *marker.Vocabulary
	pytest     *pytest.Project
}

// NewExtractor returns an extractor for the code that c describes.
func NewExtractor(c *config.Config, vocabulary *marker.Vocabulary, python *pytest.Project) *Extractor {
	return &Extractor{
		code: &c.Code, types: c.Types, pytest: python,
		vocabulary: vocabulary.ForTypes(c, trace.TypeComponent, trace.TypeTest),
	}
}

// Extract reads one file that is not Markdown, whose lines end in "\n".
//
// Implements: DSN-EXTRACT
func (e *Extractor) Extract(path, text string) (*extract.File, error) {
	return e.extract(lang.Of(path), path, text)
}

func (e *Extractor) extract(language *lang.Language, path, text string) (*extract.File, error) {
	f := &file{Extractor: e, language: language, result: &extract.File{Path: path}}
	f.inTests = e.code.Tests.Match(path)
	f.inComponents = e.code.Components.Match(path)
	isSource := lang.IsSource(path)
	listsTests := isSource && f.inTests
	if inline := language.Tests.Inline; inline != nil {
		f.inComponents = f.inComponents && (!f.inTests || strings.Contains(text, inline.Condition))
		listsTests = listsTests || (f.inComponents && strings.Contains(text, inline.Sign))
	} else {
		f.inComponents = f.inComponents && !f.inTests
		f.amongComponents = f.inComponents && len(e.code.Tests) > 0 && looksLikeTests(language, path, text)
	}
	if listsTests || e.vocabulary.MayCite(text) {
		if err := f.read(words.Valid(text), listsTests || !f.inComponents || f.amongComponents); err != nil {
			return nil, err
		}
	}
	f.declare(isSource)
	f.declareNamedTags()
	return f.result, nil
}

// file is one source file while it is being read.
type file struct {
	*Extractor
	*syntax.Outline
	language              *lang.Language
	result                *extract.File
	inTests, inComponents bool
	// amongComponents is set on a component that looks like a file of tests.
	amongComponents bool
	// own holds the markers of the file as a whole, and ofScope those of each test and suite.
	own     extract.Markers
	ofScope []extract.Markers
	// ofEveryTest holds the marks of a whole module.
	ofEveryTest extract.Markers
	// named holds the tags that declare items, and ignored the lines that tracey is told to pass over.
	named   []extract.NamedTag
	ignored []extract.Lines
	// relations holds StrictDoc's markers until all comments are read.
	relations []relation
	// These are filled in on first use.
	cachedLookalikes []syntax.Scope
	cachedStrings    []syntax.Span
}

func (f *file) read(text string, wantTests bool) (err error) {
	found := false
	if f.language.Shortcut != nil {
		f.Outline, found = f.language.Shortcut(text, wantTests, f.vocabulary.MayCite)
	}
	if !found {
		f.Outline, err = f.language.Parser.Outline(text, wantTests)
		if err != nil {
			return err
		}
	}
	if wantTests && f.language.Tests.Pytest {
		f.result.RestsOnOthers = f.pytest.Collect(f.result.Path, f.Outline)
	}
	f.Damaged = f.Damaged || f.isEditedNearID() || (wantTests && len(f.Edited) > 0 && f.missedTest())
	f.result.Damaged = f.Damaged && f.inTests && !f.language.Text.Macros
	f.ofScope = make([]extract.Markers, len(f.Scopes))
	f.readComments()
	f.attachRelations()
	f.readTagsInData()
	f.readCalls()
	f.readNames()
	f.readTags()
	f.shareWithExtensions()
	f.checkDeadTests()
	f.checkUnread()
	return nil
}

// declare adds the file's tests, and the file itself if it is a component or has markers of its own.
func (f *file) declare(isSource bool) {
	if f.Outline != nil {
		f.declareTests()
	}
	whole := extract.Declaration{Parent: -1, Markers: f.own}
	whole.Item = extract.Component(f.result.Path)
	if f.inTests && !f.inComponents {
		whole.Item.Type = trace.TypeTest
		whole.Item.Label = testLabel
		whole.Item.Level = f.code.Level(f.result.Path)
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
		d.Citations = onlyMarked(d.Citations)
		if len(d.Citations) > 0 && len(globs) > 0 {
			first := d.Citations[0]
			text := finding.KeyCodeOutside.Say("this file links to %s, but is outside code.%s (%s)", first, key, globs)
			d.Faults = append(d.Faults, finding.At(codes.OutsideFiles, "", first.Line, d.Item.ID, text,
				"add it to code.components or code.tests, or exclude it"))
			d.Faults[len(d.Faults)-1].Setting = finding.MoreFiles("code."+key, f.result.Path)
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
	names := f.TestNames(f.language.Tests.Redefines)
	inherited := make([]bool, len(f.Scopes))
	if len(names) > 0 {
		f.result.Declarations = make([]extract.Declaration, 0, len(names))
	}
	for i := range f.Scopes {
		s := &f.Scopes[i]
		if s.Kind != syntax.Test {
			continue
		}
		d := extract.Declaration{Parent: -1}
		d.Item = trace.Item{
			ID: f.result.Path + "::" + names[i], Type: trace.TypeTest, Label: testLabel, Level: level,
			Path: f.result.Path, Line: f.LineAt(s.At), FirstLine: f.LineAt(s.Lead), LastLine: f.LineAt(s.End - 1),
		}
		d.Item.Naming = f.namingOf(s)
		for at := i; at >= 0; at = f.Scopes[at].Parent {
			d.Add(f.ofScope[at])
			inherited[at] = true
		}
		d.Add(f.ofEveryTest)
		if !f.mergeAlternative(d, s, positions) {
			f.addTest(d, positions)
		}
	}
	for i, markers := range f.ofScope {
		if !inherited[i] && !f.refuseOnDeadSuite(i, markers) {
			f.own.Add(markers)
		}
	}
	if len(positions) == 0 {
		f.own.Add(f.ofEveryTest)
	}
}

func (f *file) countTests() (tests int) {
	for i := range f.Scopes {
		if f.Scopes[i].Kind == syntax.Test {
			tests++
		}
	}
	return tests
}

func (f *file) namingOf(test *syntax.Scope) *trace.Naming {
	if f.language.Reports.Naming == nil {
		return nil
	}
	return new(f.language.Reports.Naming(f.Outline, test))
}

// addTest merges a test into the one of the same name that it replaces.
func (f *file) addTest(d extract.Declaration, positions map[string]int) {
	at, repeated := positions[d.Item.ID]
	if !repeated {
		positions[d.Item.ID] = len(f.result.Declarations)
		f.result.Declarations = append(f.result.Declarations, d)
		return
	}
	first := &f.result.Declarations[at]
	if slices.ContainsFunc(first.Citations, isMarked) {
		text := finding.KeyTestReplaced.Say(
			"this test replaces the linked test of the same name on line %d, which never runs", first.Item.Line)
		d.Faults = append(d.Faults,
			finding.At(codes.DuplicateID, "", d.Item.Line, d.Item.ID, text, "rename one of them"))
	}
	first.Add(d.Markers)
	first.Item.LastLine = d.Item.LastLine
}

func isMarked(c extract.Citation) bool { return c.Manner == extract.Marked && c.Prefix == "" }

func onlyMarked(citations []extract.Citation) []extract.Citation {
	return slices.DeleteFunc(slices.Clone(citations), func(c extract.Citation) bool { return !isMarked(c) })
}

// addFault reports something about the file as a whole.
func (f *file) addFault(code codes.Code, line int, id string, text finding.Text, fix string) {
	f.own.Faults = append(f.own.Faults, finding.At(code, "", line, id, text, fix))
}
