package detect

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read/doorstop"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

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
	// byPath is the exclusion that it had before its text was read.
	byPath exclusion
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

// newSurvey works on copies of the files, which a later survey may use again.
func newSurvey(found []*surveyed) *survey {
	files := make([]*surveyed, len(found))
	for i, f := range found {
		files[i] = new(*f)
		files[i].declarations = slices.Clone(f.declarations)
	}
	s := &survey{ids: openMind().ids}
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
	return s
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
