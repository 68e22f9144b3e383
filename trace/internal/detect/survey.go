package detect

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/parallel"
)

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

// anyID is a number with letters joined to it, capitals and a number, two numbers, or capitals that hyphens join.
const anyID = `\pL[\pL\d]*([-_]([\pL\d]+|\d+\.\d+))*[-_.](\p{Lu}{0,4}|\p{Ll})` + anyNumber + `|\p{Lu}{1,6}` + anyNumber +
	`|\d+\p{Lu}*-\d{2,4}|\p{Lu}{2,}(-\p{Lu}+)+`

// anyNumber matches 7, 4.2a and 5d2h.
const anyNumber = `\d+(\.\d+)*([a-z]\d+)*[a-z]?`

// revisionedTail is an OpenFastTrace ID after its artifact type.
const revisionedTail = `~\pL[\pL\d_.-]*~\d+`

// survey is what a first, open-minded reading of a tree finds.
type survey struct {
	ids       ident.Set
	documents []*surveyed
	// others holds every other text file.
	others        []*surveyed
	noise         []*surveyed
	requestFolder string
}

// surveyed is one file.
type surveyed struct {
	path string
	// listsImpacts is set on a document with the field of a change request.
	listsImpacts bool
	declarations []extract.Declaration
	citations    []citation
	// labels counts the lines that start with each label, such as "Requirements:", and hold no ID.
	labels   map[string]int
	isSource bool
	exclusion
}

// demands reports whether the file declares something that reads as a requirement.
func (f *surveyed) demands() bool {
	return slices.ContainsFunc(f.declarations, func(d extract.Declaration) bool {
		return d.Normative() || d.Item.Key != "" || requirementPrefix().MatchString(strings.TrimRight(prefixOf(d.Item.ID), "-_"))
	})
}

func newSurvey(t *tree.Tree) (*survey, error) {
	c, err := config.Parse("survey", surveyConfig)
	if err != nil {
		return nil, err
	}
	c.IsSurvey = true
	vocabulary := marker.NewVocabulary(c)
	documents := read.NewFormats(c, vocabulary)
	s := &survey{ids: vocabulary.IDs()}
	files := make([]*surveyed, len(t.Files))
	parallel.Each(len(files), func(i int) {
		f := &surveyed{path: t.Files[i].Path, isSource: lang.IsSource(t.Files[i].Path)}
		f.exclusion = noiseOf(f.path)
		// A package named fixtures holds code that tests import, not their data.
		if _, isPackage := t.Find(strings.TrimSuffix(f.glob, "**") + "__init__.py"); isPackage && f.reason == fixtures {
			f.exclusion = exclusion{}
		}
		if f.reason != "" && f.isSource {
			files[i] = f
			return
		}
		// What cannot be read here is reported by the scan.
		if text, err := t.ReadText(t.Files[i]); err == nil && f.path != config.FileName && (f.isSource || read.IsDocument(f.path) || !strings.Contains(text, "\x00")) {
			s.read(f, strings.ToValidUTF8(text, ""), documents)
			files[i] = f
		}
	})
	s.sortOut(slices.DeleteFunc(files, func(f *surveyed) bool { return f == nil }))
	return s, nil
}

func (s *survey) read(f *surveyed, text string, documents read.Formats) {
	if !read.IsDocument(f.path) {
		// A file this large that is not code is data or a drawing, and full of what looks like IDs.
		const largestOther = 128 << 10
		if !f.isSource && len(text) > largestOther {
			return
		}
		s.readCitations(f, text)
		return
	}
	s.readCitations(f, text)
	f.listsImpacts = config.RequestID(path.Base(f.path)) != "" && requestFields().MatchString(text)
	// A document past a limit is reported by the scan.
	if file, err := documents.Of(f.path).Extract(f.path, text); err == nil {
		f.declarations = file.Declarations
	}
	if f.reason == "" && saysGenerated(text) {
		f.exclusion = exclusion{literal(f.path), generated}
	}
}

var requestFields = lazy.Regexp(`(?im)^\W*impacts\W*:`)

func (s *survey) sortOut(files []*surveyed) {
	rescueCited(files)
	hasOwnItems := slices.ContainsFunc(files, func(f *surveyed) bool { return f.reason == "" && f.demands() })
	for _, f := range files {
		switch {
		case f.reason != "" && (hasOwnItems || !isDoubtful(f.reason)):
			s.noise = append(s.noise, f)
		case !read.IsDocument(f.path):
			s.others = append(s.others, f)
		case f.listsImpacts && path.Dir(f.path) != ".":
			s.requestFolder = path.Dir(f.path)
		default:
			s.documents = append(s.documents, f)
		}
	}
}

// rescueCited keeps the documents that look like noise, if they alone declare items that markers in the code cite.
func rescueCited(files []*surveyed) {
	cited, declared := map[string]bool{}, map[string]bool{}
	for _, f := range files {
		for _, c := range f.citations {
			for _, id := range c.ids {
				cited[id] = cited[id] || (f.reason == "" && !read.IsDocument(f.path) && c.isMarker())
			}
		}
		for i := range f.declarations {
			d := &f.declarations[i]
			declared[d.Item.ID] = declared[d.Item.ID] || (f.reason == "" && !d.Listed() && !d.CitesOnly)
		}
	}
	isNeeded := func(d extract.Declaration) bool {
		return cited[d.Item.ID] && !declared[d.Item.ID] && !d.Listed() && !d.CitesOnly && (d.Form != extract.Row || d.Normative())
	}
	// A folder is kept as a whole, since the items beside the cited ones are as real.
	rescued := map[string]bool{}
	for _, f := range files {
		if f.reason != "" && f.reason != fixtures && f.reason != vendored && slices.ContainsFunc(f.declarations, isNeeded) {
			rescued[f.reason+path.Dir(f.path)] = true
			rescued[f.glob] = true
		}
	}
	for _, f := range files {
		if rescued[f.glob] || rescued[f.reason+path.Dir(f.path)] {
			f.exclusion = exclusion{}
		}
	}
}
