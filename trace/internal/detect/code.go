package detect

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read"
)

// level is a kind of test, such as unit.
type level struct {
	name, glob string
}

var testFolder = lazy.Regexp(`^(?i:tests?|__tests__|e2e|unit_?tests?|integration[-_]tests?|spec)$|` +
	`[.][A-Za-z]*Tests?$|_(ut|e2e|int)$`)

func isTestFolder(name string) bool { return testFolder().MatchString(name) }

// testGlobFor returns the glob that makes a source file a test file, or "".
func testGlobFor(file string) string {
	parts := strings.Split(file, "/")
	for i, name := range parts[:len(parts)-1] {
		switch {
		case !isTestFolder(name):
		case i == 0:
			return literal(name) + "/**"
		case path.Ext(name) != "":
			return "**/*" + path.Ext(name) + "/**"
		case strings.Contains(name[1:], "_") && !strings.Contains(name, "test"):
			return "**/*" + name[strings.LastIndexByte(name, '_'):] + "/**"
		case parts[i-1] == "src":
			return "**/src/" + name + "/**"
		default:
			return "**/" + name + "/**"
		}
	}
	for _, language := range lang.All() {
		for _, glob := range language.Tests.Files {
			if globsOf(glob).Match(file) {
				return glob
			}
		}
	}
	return ""
}

func (p *plan) chooseCode(s *survey) {
	for _, file := range s.others {
		if glob := testGlobFor(file.path); glob != "" && file.isSource {
			p.tests = appendNew(p.tests, glob)
		}
	}
	p.tests = withoutCovered(p.tests)
	tests := globsOf(p.tests...)
	for _, file := range s.others {
		top, _, inFolder := strings.Cut(file.path, "/")
		isProduct := file.isSource && !strings.HasPrefix(top, ".") && !slices.Contains([]string{"doc", "docs"}, top)
		switch {
		case tests.Match(file.path):
			p.addLevel(file.path)
		case !isProduct && len(p.ownCitations(file)) == 0 && !p.namedFiles[file.path] &&
			!p.namedFiles[path.Base(file.path)]:
		case inFolder && p.marksItemsIn(top) && path.Ext(file.path) != "":
			p.components = appendNew(p.components, literal(top)+"/**/*"+path.Ext(file.path))
		case inFolder:
			p.components = appendNew(p.components, literal(top)+"/**")
		case file.isSource:
			p.components = appendNew(p.components, "*"+path.Ext(top))
		default:
			p.components = appendNew(p.components, literal(top))
		}
	}
	p.addPlans(s)
}

// withoutCovered drops "tests/**" beside "**/tests/**".
func withoutCovered(globs []string) []string {
	all := slices.Clone(globs)
	return slices.DeleteFunc(globs, func(glob string) bool { return slices.Contains(all, "**/"+glob) })
}

func (p *plan) addLevel(file string) {
	for _, name := range []string{"unit", "integration", "system", "e2e"} {
		l := (level{name, "**/" + name + "/**"})
		if strings.Contains("/"+file, "/"+name+"/") && !slices.Contains(p.levels, l) {
			p.levels = append(p.levels, l)
		}
	}
}

// habitual is how many uses make a marker of any label in documents.
const habitual = 20

// addPlans counts as components the documents that cite items by markers and declare none, such as task lists.
func (p *plan) addPlans(s *survey) {
	if p.needsNoLinks() {
		return
	}
	others := slices.DeleteFunc(slices.Clone(s.documents), func(file *surveyed) bool {
		return p.declaresIn(file.path) || read.IsDelivered(file.path)
	})
	uses, _ := p.spellingsIn(others)
	for _, file := range others {
		isMarker := func(c citation) bool {
			return c.spelling != "" && strings.HasSuffix(c.spelling, ":") && uses[c.spelling].isMarker(c.spelling) &&
				(isLinkWord(c.spelling) || uses[c.spelling].cites >= habitual)
		}
		if !globsOf(p.components...).Match(file.path) && slices.ContainsFunc(p.ownCitations(file), isMarker) {
			p.components = append(p.components, p.planGlob(file.path))
		}
	}
}

// planGlob matches a plan and those like it: the same file beside each specification, or all in its top folder.
func (p *plan) planGlob(file string) string {
	for _, t := range p.types {
		for _, glob := range t.files {
			if beside := path.Join(path.Dir(glob), literal(path.Base(file))); t.scoped && globsOf(beside).Match(file) {
				return beside
			}
		}
	}
	if top, _, inFolder := strings.Cut(file, "/"); inFolder {
		return literal(top) + "/**/*" + extensionOf(file)
	}
	return "*" + extensionOf(file)
}
