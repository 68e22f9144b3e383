package detect

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/read/convert"
	"github.com/tracemark/tracemark/trace/internal/read/doorstop"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/parallel"
)

// This file reads each file with an open mind, before there is a configuration.

// surveyConfig reads anything that has the shape of an ID: REQ-SVC-01, R12, 1553-010 or REQ-LOGIN.
const surveyConfig = `
version: 1
types:
  any:
    id: '` + anyID + `'
  revisioned:
    id: '[a-zA-Z]+` + revisionedTail + `'
  kiro:
    style: kiro
    files: "**/requirements.md"
  tracey:
    style: tracey
    files: "**/*.md"
  openspec:
    style: openspec
    files: "**/openspec/specs/*/spec.md"
`

// anyID is a number with letters joined to it, capitals and a number, two numbers, or capitals and
// numbers that hyphens join.
const anyID = `\pL[\pL\d]*([-_]([\pL\d]+|\d+\.\d+))*[-_.](\p{Lu}{0,4}|\p{Ll})` + anyNumber + `|\p{Lu}{1,6}` +
	anyNumber +
	`|\d+\p{Lu}*-\d{2,4}|\p{Lu}{2,}(-\p{Lu}+)+|\p{Lu}{2,}(-[\p{Lu}\d]+)*-\d+(-\p{Lu}{2,})+`

// anyNumber matches 7, 4.2a and 5d2h.
const anyNumber = `\d+(\.\d+)*([a-z]\d+)*[a-z]?`

// revisionedTail is an OpenFastTrace ID after its artifact type.
const revisionedTail = `~\pL[\pL\d_.-]*~\d+`

// openReader reads under surveyConfig.
type openReader struct {
	ids       ident.Set
	documents *read.Documents
}

var openMind = sync.OnceValue(func() openReader {
	c, err := config.Parse("survey", surveyConfig)
	if err != nil {
		panic(err) // The text is a constant.
	}
	c.IsSurvey = true
	vocabulary := marker.NewVocabulary(c)
	return openReader{vocabulary.IDs(), read.NewDocuments(c, vocabulary)}
})

// surveyor reads single files. It is safe for concurrent use.
type surveyor struct {
	openReader
	tree *tree.Tree
	// spellings holds, for the text before an ID, the spelling that it ends in.
	spellings sync.Map
}

// surveyFiles returns what each text file holds, sorted by path.
// unchanged returns what an earlier survey found in a file that is surely the same, or nil.
func surveyFiles(t *tree.Tree, unchanged func(path string) *surveyed) []*surveyed {
	s := &surveyor{openReader: openMind(), tree: t}
	files := make([]*surveyed, len(t.Files))
	parallel.Each(len(files), func(i int) { files[i] = s.survey(t.Files[i], unchanged(t.Files[i].Path)) })
	return slices.DeleteFunc(files, func(f *surveyed) bool { return f == nil })
}

// survey returns nil for a file that is no text, or cannot be read. The scan reports that.
func (s *surveyor) survey(file tree.File, earlier *surveyed) *surveyed {
	f := &surveyed{path: file.Path, isSource: lang.IsSource(file.Path), byPath: s.noiseByPath(file.Path)}
	f.exclusion = f.byPath
	switch {
	case earlier != nil && earlier.byPath == f.byPath:
		return earlier
	case f.reason != "" && f.isSource:
		return f
	}
	text, err := s.tree.ReadText(file)
	isText := f.isSource || read.MayBeDocument(f.path) || !strings.Contains(text, "\x00")
	if err != nil || f.path == config.FileName || !isText {
		return nil
	}
	s.read(f, text)
	return f
}

func (s *surveyor) noiseByPath(file string) exclusion {
	noise := noiseOf(file)
	// A package named fixtures holds code that tests import, not their data.
	_, isPackage := s.tree.Find(strings.TrimSuffix(noise.glob, "**") + "__init__.py")
	if isPackage && noise.reason == fixtures {
		return exclusion{}
	}
	return noise
}

func (s *surveyor) read(f *surveyed, text string) {
	if read.MayBeDocument(f.path) {
		f.readDeclarations(text, s.documents)
	}
	// A file this large that is not code is data or a drawing, and full of what looks like IDs.
	const largestOther = 128 << 10
	if tree.IsPacked(f.path) || (!f.isSource && !f.isDocument && len(text) > largestOther) {
		return
	}
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "")
	}
	s.readCitations(f, text)
	if !f.isDocument {
		return
	}
	f.listsImpacts = config.RequestID(path.Base(f.path)) != "" && requestFields().MatchString(text)
	if f.reason == "" && saysGenerated(text) {
		f.exclusion = exclusion{literal(f.path), generated}
	}
}

// readDeclarations passes over a document that is broken or past a limit, which the scan reports.
func (f *surveyed) readDeclarations(text string, documents *read.Documents) {
	f.isDocument = config.IsMarkdown(f.path)
	if path.Base(f.path) == doorstop.SettingsFile {
		if settings, err := doorstop.ParseSettings(text); err == nil {
			f.doorstop = &settings
		}
	}
	if convert.IsYAML(f.path) && doorstop.Recognise(f.path, text) == "" {
		return
	}
	file, err := documents.Extract(f.path, text)
	if err != nil {
		return
	}
	declares := func(d extract.Declaration) bool { return d.Form != extract.Code && !d.CitesOnly && d.Item.Title != "" }
	isMarked := func(d extract.Declaration) bool { return d.IsMarked }
	if f.isDocument || slices.ContainsFunc(file.Declarations, declares) ||
		slices.ContainsFunc(file.Declarations, isMarked) {
		f.isDocument = true
		f.declarations = declarationsOf(file)
	}
	if file.IsOwnExport && f.reason == "" {
		f.exclusion = exclusion{literal(f.path), exported}
	}
}

var requestFields = lazy.Regexp(`(?im)^\W*impacts\W*:`)
