package pytest

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// hierarchy says which classes inherit from which. It knows them by their own names, without their modules.
type hierarchy struct {
	// bases has a key for every class that was read.
	bases, heirs map[string][]string
}

func newHierarchy() hierarchy { return hierarchy{map[string][]string{}, map[string][]string{}} }

var (
	classHeader = lazy.Regexp(`^[ \t]*class[ \t]+([\pL\pN_]+)(?:\[[^\]]*\])?[ \t]*(?:\(([^)]*)\))?`)
	plainBase   = lazy.Regexp(`^(|object|ABC|Generic|Protocol|NamedTuple|TypedDict|(Int|Str)?Enum|Thread|` +
		`dict|list|set|tuple|str|int|\w*(Exception|Error|Mock))$`)
	// noBase matches the comments and the arguments of generics in a list of bases.
	noBase = lazy.Regexp(`#.*|\[[^\]]*\]+`)
)

func (h hierarchy) read(text string) {
	at := 0
	for line := range strings.Lines(text) {
		rest := text[at:]
		at += len(line)
		// Running the pattern over every line would cost more than the parse of the tests.
		if !strings.HasPrefix(strings.TrimLeft(line, " \t"), "class ") {
			continue
		}
		header := classHeader().FindStringSubmatch(rest)
		if header == nil {
			continue
		}
		class := header[1]
		bases := basesIn(header[2])
		h.bases[class] = append(h.bases[class], bases...)
		for _, base := range bases {
			h.heirs[base] = append(h.heirs[base], class)
		}
	}
}

// basesIn leaves out the bases from the standard library that are known to be no TestCase.
func basesIn(list string) (bases []string) {
	for entry := range strings.SplitSeq(noBase().ReplaceAllString(list, ""), ",") {
		_, name := cut.Last(strings.TrimSpace(entry), ".")
		if !plainBase().MatchString(name) && !strings.Contains(entry, "=") {
			bases = append(bases, name)
		}
	}
	return bases
}

// reaches reports whether any of some classes, or of those that edges lead to from them, is wanted.
func reaches(edges map[string][]string, classes []string, wanted func(class string) bool) bool {
	seen := map[string]bool{}
	for queue := slices.Clone(classes); len(queue) > 0; queue = queue[1:] {
		class := queue[0]
		if seen[class] {
			continue
		}
		if wanted(class) {
			return true
		}
		seen[class] = true
		queue = append(queue, edges[class]...)
	}
	return false
}

// mayBeTestCase reports whether a class with some bases may be a unittest.TestCase.
// Any base from outside the project may be one.
func (h hierarchy) mayBeTestCase(bases []string) bool {
	return reaches(h.bases, bases, func(base string) bool {
		_, isOwn := h.bases[base]
		return isTestCase(base) || !isOwn
	})
}

func isTestCase(class string) bool { return strings.HasSuffix(class, "TestCase") }
