package results

import (
	"iter"
	"path"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
)

// location stands for one path, if whole is set, or else for every path that ends
// in it. The zero location is anywhere.
type location struct {
	path  string
	whole bool
}

type entry struct {
	location
	name string
}

// testTable finds tests by location and name, in time that does not grow with their number.
// A test's home is what its runner says of where it is: a file, a module or a folder.
type testTable map[entry][]*trace.Item

// everyName is a name that every test in a table answers to. No report can hold it.
const everyName = "\x00"

func (s testTable) add(test *trace.Item, home string, names ...string) {
	for _, name := range append(names, everyName) {
		for at := range locationsOf(home) {
			s[entry{at, name}] = append(s[entry{at, name}], test)
		}
	}
}

func (s testTable) find(at location, name string) []*trace.Item { return s[entry{at, name}] }

func (s testTable) has(at location) bool { return len(s.find(at, everyName)) > 0 }

// locate reads a runner's path as relative to the root, else to a folder below
// the root, else to one above it. It ignores test names, so that a case never
// strays to another file because its own lacks the test. Where no home fits, nothing is found at the result.
func (s testTable) locate(reported string) location {
	exact, below := location{reported, true}, location{reported, false}
	if s.has(exact) {
		return exact
	}
	if s.has(below) {
		return below
	}
	for tail := range cut.Tails(reported) {
		if above := (location{tail, true}); s.has(above) {
			return above
		}
	}
	return below
}

// locationsOf yields every location that stands for home.
func locationsOf(home string) iter.Seq[location] {
	return func(yield func(location) bool) {
		for tail := range cut.Tails(home) {
			if !yield(location{path: tail}) {
				return
			}
		}
		if yield(location{home, true}) {
			yield(location{})
		}
	}
}

// cleanPath gives a runner's path forward slashes, and drops a leading "/", "./" or "../".
func cleanPath(reported string) string {
	return path.Clean("/" + strings.ReplaceAll(reported, `\`, "/"))[1:]
}

func withoutExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

func dotsToSlashes(name string) string { return strings.ReplaceAll(name, ".", "/") }
