package request

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// impacts is what a request lists.
type impacts struct {
	// listed holds the stable IDs and the paths that it lists one by one.
	listed map[string]bool
	ranges []extract.Target
}

// Lists reports whether the request's Impacts holds an ID in any revision, or the file of a test.
func (r *Request) Lists(id string) bool {
	file, _, _ := strings.Cut(id, "::")
	if r.listed[ident.Stable(id)] || r.listed[file] || r.listed[withoutRemarks(id)] {
		return true
	}
	stem, _, _ := ident.Numbered(id)
	return slices.ContainsFunc(r.ranges, func(t extract.Target) bool {
		first, last := path.Join(t.Folder, t.ID), path.Join(t.Folder, t.Through)
		firstStem, _, _ := ident.Numbered(first)
		lastStem, _, _ := ident.Numbered(last)
		return firstStem == lastStem && stem == firstStem && trace.CompareIDs(first, id) <= 0 &&
			trace.CompareIDs(id, last) <= 0
	})
}

var remark = lazy.Regexp(`\([^)]*\)|~~.*?~~`)

func withoutRemarks(text string) string {
	return strings.TrimSpace(remark().ReplaceAllString(text, ""))
}

// addImpacts reads a list of IDs, and returns any that stands in prose, where it may as well be excluded as listed.
// An ID after another repository's name, in a folder that several share, lists nothing here.
func (p parser) addImpacts(r *Request, value string) (unclear string) {
	if r.listed == nil {
		r.listed = map[string]bool{}
	}
	own := func(entry string) string { return strings.TrimPrefix(entry, p.config.Name+":") }
	list := func(id string) {
		r.Impacts = append(r.Impacts, id)
		r.listed[ident.Stable(own(id))] = true
	}
	for entry := range strings.FieldsFuncSeq(withoutRemarks(value), func(c rune) bool { return c == ',' || c == ';' }) {
		entry = strings.TrimSpace(strings.TrimRight(entry, " ."))
		if covered, isRange := p.vocabulary.Range(own(entry)); isRange {
			r.Impacts = append(r.Impacts, entry)
			r.ranges = append(r.ranges, covered)
			continue
		}
		// A test's title may be any words, and a path may hold spaces.
		file, _, isTest := strings.Cut(entry, "::")
		if isTest && !strings.Contains(file, " ") {
			list(entry)
			continue
		}
		r.listed[own(entry)] = r.listed[own(entry)] || isFile(own(file))
		inProse := false
		for word := range strings.FieldsSeq(entry) {
			id := strings.ReplaceAll(strings.TrimRight(strings.TrimLeft(word, "[:"), "].:"), "–", "-")
			switch isID := ident.Resembles(ident.Word(id)) || strings.ContainsAny(id, "/:") || isFile(id); {
			case isID && !inProse:
				list(id)
				inProse = strings.HasSuffix(word, ".")
			case isID && p.vocabulary.IDs().First(id) != "":
				unclear = id
			case word != "and":
				inProse = true
			}
		}
	}
	return unclear
}

func isFile(word string) bool { return word == config.FileName || lang.IsSource(word) }
