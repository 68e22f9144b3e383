package project_test

import (
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read/convert"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// This file finds the places to damage. They follow from the graph, so that it serves any repository.

type role int

const (
	declaredID role = iota
	citedID
	// idInName is cited by a test's name, without its punctuation.
	idInName
	keyword
	// testWord is what makes a linked function a test: the start of its name, its annotation, its macro or its call.
	testWord
	wholeFile
)

// place is a stretch of a file that an item or a link depends on.
type place struct {
	*trial
	role       role
	path, text string
	start, end int
	// byMention is set in a file that is linked by IDs in the prose of its comments.
	byMention bool
}

type placeFinder struct {
	*trial
	texts  map[string]string
	places []*place
	// mentioning holds the files that are linked by a mention.
	mentioning map[string]bool
}

const testWords = `\b(test|it)\(|@(Test)\b|\[(Fact|Test|TestMethod|test)\]|\b(TEST\w*)\(|(?:def|void|func|\)) ([tT]est)`

func placesIn(r *trial) []*place {
	f := &placeFinder{trial: r, texts: map[string]string{}, mentioning: map[string]bool{}}
	graph := r.trace()
	for _, item := range graph.Items {
		isLinked := slices.ContainsFunc(graph.Links, func(l *trace.Link) bool { return l.From == item.ID })
		switch {
		case !item.IsLocal():
		case !item.IsCode():
			f.addDeclaration(item)
		case isLinked && item.FirstLine > 0:
			f.add(testWord, item.Path, item.FirstLine, item.Line, testWords)
			f.add(testWord, item.Path, max(1, item.FirstLine-1), item.Line, `\b(describe)\(|class (Test)\w*:`)
		}
	}
	found := map[string]bool{}
	for _, link := range graph.Links {
		// The links inside a range share the place of its ends.
		found[link.Path] = f.addMarker(link) || found[link.Path]
	}
	for _, file := range slices.Sorted(maps.Keys(found)) {
		if !found[file] {
			r.t.Errorf("cannot find the markers in %s", file)
		}
	}
	for _, p := range f.places {
		p.byMention = f.mentioning[p.path]
	}
	return f.places
}

func (f *placeFinder) addDeclaration(item *trace.Item) {
	id := wholeWord(path.Base(item.ID))
	if f.config.Type(item.Type).Style == config.StyleKiro {
		id = `(\d+)`
	}
	f.addFormatWords(item.Path)
	if strings.TrimSuffix(path.Base(item.Path), path.Ext(item.Path)) == item.ID {
		return
	}
	// A forwarded item has only the ID that it forwards.
	if !f.add(declaredID, item.Path, item.Line, item.Line, id) && !f.add(keyword, item.Path, item.Line, item.Line, `(-->)`) {
		f.t.Errorf("cannot find the declaration of %s", item.ID)
	}
	f.add(keyword, item.Path, item.Line, item.Line, `(?m)^(u?id):|^#+ (Requirement) \d`)
}

// addFormatWords adds the words by which another format than Markdown marks an item or a link.
func (f *placeFinder) addFormatWords(file string) {
	const (
		options  = `(?m)^\s*:(id|links|parent):`
		doorstop = `(?m)^(links|active):`
	)
	text := f.read(file)
	pattern := map[string]string{
		".csv":   `(?m)^(ID),|,(Parent)\b`,
		".reqif": `"(ReqIF\.ForeignID|Parent)"|<(SPEC-OBJECT|SPEC-RELATION|SOURCE|TARGET)[ >]`,
		".rst":   options + `|^\.\. (req)::`,
		".sdoc":  `(?m)^\[(REQUIREMENT)\]|^(UID|RELATIONS):|^- (TYPE): (Parent)|^  (VALUE):`,
		".adoc":  `(?m)^(Parent):`,
		".yml":   doorstop,
		".md":    options + "|^```\\{(req)\\}|" + doorstop,
	}[path.Ext(file)]
	if page, _ := convert.ToPage(file, text); page != nil {
		f.add(keyword, file, 1, strings.Count(text, "\n"), pattern)
	}
}

func (f *placeFinder) addMarker(link *trace.Link) bool {
	if link.Kind == config.LinkPartOf {
		return true
	}
	c := f.config
	names := []string{`record_?property`, `tags?`, `trait`, `(?:test)?category`, `displayname`, `requirements?`, `req`, `verifies`, `covers`, `traces`}
	for _, kind := range c.Links {
		for _, spelling := range slices.Concat([]string{kind.Name}, kind.Spellings, kind.Upstream) {
			names = append(names, regexp.QuoteMeta(strings.Trim(spelling, "@:_")))
		}
	}
	keywords := `(?im)(?:^|[^\pL-])(` + strings.Join(names, "|") + `)(?:[:(!]|_[A-Z]+-| +[|A-Z\d]|$)|(pytestmark)`
	// A keyword may head a list or a column some lines above.
	hasKeyword := false
	for line := link.Line; line >= max(1, link.Line-4) && !hasKeyword; line-- {
		hasKeyword = f.add(keyword, link.Path, line, line, keywords)
	}
	if !hasKeyword && c.Code.LinkMentions && link.From == link.Path {
		f.mentioning[link.Path] = true
	}
	for _, id := range []string{path.Base(link.To), link.From} {
		if f.add(citedID, link.Path, link.Line, link.Line, wholeWord(id)) {
			return true
		}
	}
	inName := "(?i)(" + strings.Join(regexp.MustCompile(`\pL+|\d+`).FindAllString(link.To, -1), "_?") + `)\D`
	return f.add(idInName, link.Path, link.Line, link.Line, inName)
}

func wholeWord(word string) string {
	return `(?:^|[^\pL\d])(` + regexp.QuoteMeta(word) + `)(?:$|[^\pL\d])`
}

// add makes a place of each group that a pattern captures in some lines, and reports whether there is one.
func (f *placeFinder) add(as role, file string, first, last int, pattern string) (found bool) {
	text := f.read(file)
	lines := strings.SplitAfter(text, "\n")
	offset := len(strings.Join(lines[:first-1], ""))
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatchIndex(strings.Join(lines[first-1:last], ""), -1) {
		for group := range slices.Chunk(match[2:], 2) {
			p := place{trial: f.trial, role: as, path: file, text: text, start: offset + group[0], end: offset + group[1]}
			if group[0] >= 0 && !slices.ContainsFunc(f.places, func(other *place) bool { return *other == p }) {
				f.places = append(f.places, &p)
			}
			found = true
		}
	}
	return found
}

func (f *placeFinder) read(file string) string {
	if _, known := f.texts[file]; !known {
		raw, err := os.ReadFile(f.path(file))
		f.must(err)
		f.texts[file], err = tree.Decode(raw)
		f.must(err)
		f.places = append(f.places, &place{trial: f.trial, role: wholeFile, path: file, text: f.texts[file]})
	}
	return f.texts[file]
}
