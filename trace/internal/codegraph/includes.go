package codegraph

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/report"
)

func (r *repository) linkIncludes(adapter string, units []*symbols.Unit) *Fragment {
	b := newBuilder(adapter, treeSitter, fileLevelCapabilities(), fileLevelOnly,
		"Include paths and macros are not known, so a header that is not beside its user is found by the end of "+
			"its path.")
	byName := r.byBaseName()
	for _, unit := range units {
		b.addUnit(unit)
		for _, i := range unit.Imports {
			written := strings.Trim(i.Module, "<>")
			files, confidence := r.headersFor(unit.Path, i.Module, byName)
			for _, file := range files {
				why := reason{confidence, fmt.Sprintf("includes %s", i.Module), locate(unit.Path, i.Position)}
				b.addImport(unit, file, r.units[file], why)
			}
			switch {
			case len(files) > 0:
			case written == i.Module:
				b.addUnresolved(unit, i)
			default:
				b.outside[written] = true
			}
		}
	}
	return b.finish()
}

func (r *repository) byBaseName() map[string][]string {
	byName := map[string][]string{}
	for _, file := range r.paths {
		byName[path.Base(file)] = append(byName[path.Base(file)], file)
	}
	return byName
}

// headersFor returns the files that an include in a file may mean.
func (r *repository) headersFor(from, module string, byName map[string][]string) ([]string, report.Confidence) {
	written := strings.Trim(module, "<>")
	quoted := written == module
	if beside := path.Join(path.Dir(from), written); quoted && r.has(beside) {
		return []string{beside}, report.Direct
	}
	files := slices.DeleteFunc(slices.Clone(byName[path.Base(written)]), func(file string) bool {
		return !strings.HasSuffix("/"+file, "/"+path.Clean(written))
	})
	// A bare <time.h> is more likely the system's than a namesake here.
	if len(files) == 1 && (quoted || strings.Contains(written, "/")) {
		return files, report.Inferred
	}
	return files, report.Heuristic
}
