package results

import (
	"iter"
	"path"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
)

// place stands for one path, if whole is set, or else for every path that ends
// in it. The zero place is anywhere.
type place struct {
	path  string
	whole bool
}

type entry struct {
	place
	name string
}

// shelf finds tests by place and name, in time that does not grow with their number.
// A test's home is what its runner says of where it is: a file, a module or a folder.
type shelf map[entry][]*trace.Item

// everyName is a name that every test on a shelf answers to. No report can hold it.
const everyName = "\x00"

func (s shelf) add(test *trace.Item, home string, names ...string) {
	for _, name := range append(names, everyName) {
		for at := range placesOf(home) {
			s[entry{at, name}] = append(s[entry{at, name}], test)
		}
	}
}

func (s shelf) find(at place, name string) []*trace.Item { return s[entry{at, name}] }

func (s shelf) has(at place) bool { return len(s.find(at, everyName)) > 0 }

// locate reads a runner's path as relative to the root, else to a folder below
// the root, else to one above it. It ignores test names, so that a case never
// strays to another file because its own lacks the test. Where no home fits, nothing is found at the result.
func (s shelf) locate(reported string) place {
	exact, below := place{reported, true}, place{reported, false}
	if s.has(exact) {
		return exact
	}
	if s.has(below) {
		return below
	}
	for tail := range cut.Tails(reported) {
		if above := (place{tail, true}); s.has(above) {
			return above
		}
	}
	return below
}

// placesOf yields every place that stands for home.
func placesOf(home string) iter.Seq[place] {
	return func(yield func(place) bool) {
		for tail := range cut.Tails(home) {
			if !yield(place{path: tail}) {
				return
			}
		}
		if yield(place{home, true}) {
			yield(place{})
		}
	}
}

// cleanPath gives a runner's path forward slashes, and drops a leading "/", "./" or "../".
func cleanPath(reported string) string {
	return path.Clean("/" + strings.ReplaceAll(reported, `\`, "/"))[1:]
}

func withoutExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

func dotsToSlashes(name string) string { return strings.ReplaceAll(name, ".", "/") }
