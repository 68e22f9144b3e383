package codegraph

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/report"
)

func (r *repository) linkIncludes(adapter string, units []*symbols.Unit) *Fragment {
	b := newBuilder(adapter, treeSitter, fileLevelCapabilities(), fileLevelOnly,
		"Include paths and macros are not known, so a header that is not beside its user is found by the end of "+
			"its path.")
	finder := r.newHeaderFinder()
	for _, unit := range units {
		b.addUnit(unit)
		for _, i := range unit.Imports {
			written := strings.Trim(i.Module, "<>")
			headers := finder.find(unit.Path, i.Module)
			for _, h := range headers {
				why := reason{h.confidence, "includes " + i.Module, locate(unit.Path, i.Position)}
				if h.isIndirect {
					why.evidence += ", which leads to " + path.Base(h.path)
				}
				b.addImport(unit, h.path, r.units[h.path], why)
			}
			switch {
			case len(headers) > 0:
			case written == i.Module:
				b.addUnresolved(unit, i)
			default:
				b.outside[written] = true
			}
		}
	}
	return b.finish()
}

// headerFinder finds the files that an include brings in.
type headerFinder struct {
	*repository
	// includes holds those of the files that no adapter reads.
	includes map[string][]syntax.Import
}

type header struct {
	path       string
	confidence report.Confidence
	isIndirect bool
}

func (r *repository) newHeaderFinder() headerFinder {
	return headerFinder{r, map[string][]syntax.Import{}}
}

// find goes on through a file that no adapter reads, such as table.inc, since the chain would break there.
func (f headerFinder) find(from, module string) (headers []header) {
	files, confidence := f.filesFor(from, module)
	for _, file := range files {
		headers = append(headers, header{path: file, confidence: confidence})
	}
	for n := 0; n < len(headers); n++ {
		through := headers[n]
		for _, i := range f.includesOfUnread(through.path, lang.Of(from)) {
			files, confidence := f.filesFor(through.path, i.Module)
			for _, file := range files {
				if !slices.ContainsFunc(headers, func(h header) bool { return h.path == file }) {
					headers = append(headers, header{file, confidence.Weaker(through.confidence), true})
				}
			}
		}
	}
	return headers
}

func (f headerFinder) includesOfUnread(file string, language *lang.Language) []syntax.Import {
	_, isKnown := f.includes[file]
	if !isKnown && f.units[file] == nil {
		text, _ := f.read(file) // What is no text includes nothing.
		f.includes[file] = newGlimpse(language, text).Imports
	}
	return f.includes[file]
}

// filesFor returns the files that an include in a file may mean.
func (f headerFinder) filesFor(from, module string) ([]string, report.Confidence) {
	written := strings.Trim(module, "<>")
	quoted := written == module
	if beside := path.Join(path.Dir(from), written); quoted && f.has(beside) {
		return []string{beside}, report.Direct
	}
	files := slices.DeleteFunc(slices.Clone(f.byName()[path.Base(written)]), func(file string) bool {
		return !strings.HasSuffix("/"+file, "/"+path.Clean(written))
	})
	// A bare <time.h> is more likely the system's than a namesake here.
	if len(files) == 1 && (quoted || strings.Contains(written, "/")) {
		return files, report.Inferred
	}
	return files, report.Heuristic
}
