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

// survey is what a first, open-minded reading of a tree finds.
type survey struct {
	ids       ident.Set
	documents []*surveyed
	// others holds every other text file.
	others        []*surveyed
	noise         []*surveyed
	requestFolder string
	// spellings holds, for the text before an ID, the spelling that it ends in.
	spellings sync.Map
}

// surveyed is one file.
type surveyed struct {
	path string
	// listsImpacts is set on a document with the field of a change request.
	listsImpacts bool
	declarations []declaration
	citations    []citation
	// labels counts the lines that start with each label, such as "Requirements:", and hold no ID.
	labels   map[string]int
	isSource bool
	// isDocument is set on Markdown, and on a file of another format that declares something.
	isDocument bool
	// doorstop is set on the file that makes a Doorstop document of its folder.
	doorstop *doorstop.Settings
	exclusion
}

// declaration is one that a file holds, with what inference asks of it again and again.
type declaration struct {
	*extract.Declaration
	prefix      string
	isNormative bool
}

func declarationsOf(file *extract.File) []declaration {
	declarations := make([]declaration, len(file.Declarations))
	for i := range declarations {
		d := &file.Declarations[i]
		declarations[i] = declaration{Declaration: d, prefix: prefixOf(d.Item.ID), isNormative: d.Normative()}
	}
	return declarations
}

func isNormative(d *declaration) bool { return d.isNormative }

// demands reports whether the file declares something that reads as a requirement.
func (f *surveyed) demands() bool {
	return slices.ContainsFunc(f.declarations, func(d declaration) bool {
		return d.IsMarked || d.isNormative || d.Item.Key != "" ||
			requirementPrefix().MatchString(strings.TrimRight(d.prefix, "-_"))
	})
}

func newSurvey(t *tree.Tree) (*survey, error) {
	c, err := config.Parse("survey", surveyConfig)
	if err != nil {
		return nil, err
	}
	c.IsSurvey = true
	vocabulary := marker.NewVocabulary(c)
	documents := read.NewDocuments(c, vocabulary)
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
		text, err := t.ReadText(t.Files[i])
		isText := f.isSource || read.MayBeDocument(f.path) || !strings.Contains(text, "\x00")
		if err == nil && f.path != config.FileName && isText {
			s.read(f, text, documents)
			files[i] = f
		}
	})
	s.sortOut(slices.DeleteFunc(files, func(f *surveyed) bool { return f == nil }))
	return s, nil
}

func (s *survey) read(f *surveyed, text string, documents *read.Documents) {
	if read.MayBeDocument(f.path) {
		f.readDeclarations(text, documents)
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

func (s *survey) sortOut(files []*surveyed) {
	rescueCited(files)
	hasOwnItems := slices.ContainsFunc(files, func(f *surveyed) bool { return f.reason == "" && f.demands() })
	for _, f := range files {
		switch {
		case f.reason != "" && (hasOwnItems || !isDoubtful(f.reason)):
			s.noise = append(s.noise, f)
		case !f.isDocument:
			s.others = append(s.others, f)
		case f.listsImpacts && path.Dir(f.path) != ".":
			s.requestFolder = path.Dir(f.path)
		default:
			s.documents = append(s.documents, f)
		}
	}
}

// rescueCited keeps the documents that look like noise, if they alone declare items that code or a marked item cites.
func rescueCited(files []*surveyed) {
	cited, declared := idsInKept(files)
	isNeeded := func(d declaration) bool {
		return cited[d.Item.ID] && !declared[d.Item.ID] && !d.Listed() && !d.CitesOnly &&
			(d.Form != extract.Row || d.isNormative)
	}
	// A folder is kept as a whole, since the items beside the cited ones are as real.
	rescued := map[string]bool{}
	for _, f := range files {
		if f.reason != "" && !slices.Contains([]string{fixtures, vendored, exported}, f.reason) &&
			slices.ContainsFunc(f.declarations, isNeeded) {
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

// idsInKept returns the IDs that the files which are no noise cite, and those that they declare.
func idsInKept(files []*surveyed) (cited, declared map[string]bool) {
	cited, declared = map[string]bool{}, map[string]bool{}
	for _, f := range files {
		for _, c := range f.citations {
			for _, id := range c.ids {
				cited[id] = cited[id] || (f.reason == "" && !f.isDocument && c.isMarker())
			}
		}
		for i := range f.declarations {
			d := &f.declarations[i]
			declared[d.Item.ID] = declared[d.Item.ID] || (f.reason == "" && !d.Listed() && !d.CitesOnly)
			if f.reason == "" && d.IsMarked {
				noteTargets(d, cited)
			}
		}
	}
	return cited, declared
}
