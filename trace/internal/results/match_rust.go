package results

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// rust reads cargo-nextest's "pump::alarm" and "dose::tests::limit". A test's
// home is the folder of its crate, and its name starts with its target.
type rust struct {
	testTable
	// crates maps the name of each package whose manifest was read to its folder.
	crates map[string]string
}

var (
	// cargoLayout splits a path into the crate's folder, the kind of target and the rest.
	cargoLayout = lazy.Regexp(`^(?:(.*?)/)??(src/bin|src|tests)/(.*)\.rs$`)
	// cargoBinary is a crate and, except for its library, a target.
	cargoBinary = lazy.Regexp(`^([a-z][\w-]*)(?:::(.+))?$`)
)

func (r rust) add(test *trace.Item, name string) {
	layout := cargoLayout().FindStringSubmatch(fileOf(test))
	if layout == nil {
		return
	}
	crate := path.Clean(layout[1])
	modules := strings.Split(layout[3], "/")
	target := ""
	switch layout[2] {
	case "tests":
		target = modules[0]
		modules = modules[1:]
	case "src/bin":
		target = "bin/" + modules[0]
		modules = modules[1:]
	}
	modules = slices.DeleteFunc(modules, func(module string) bool {
		return module == "lib" || module == "main" || module == "mod"
	})
	names := lang.MethodNames(strings.Join(append(modules, name), "::"), nil)
	for i := range names {
		names[i] = target + " " + names[i]
	}
	r.testTable.add(test, crateKey(crate), append(names, target)...)
}

func crateKey(name string) string { return strings.ReplaceAll(name, "-", "_") }

func (r rust) reader(report *Report) matcher { return rust{r.testTable, report.Crates} }

func (r rust) match(c testCase) []*trace.Item {
	crate, targets := r.binaryOf(c)
	for _, target := range targets {
		// rstest and test_case turn a function into a module of cases.
		for name := c.name; name != ""; name, _ = cut.Last(name, "::") {
			if tests := r.find(crate, target+" "+name); len(tests) > 0 {
				return tests
			}
		}
	}
	return nil
}

// around returns the tests of the module or, if the crate is known, of the target.
func (r rust) around(c testCase, _ []*trace.Item) []*trace.Item {
	crate, targets := r.binaryOf(c)
	for _, target := range targets {
		for _, module := range lang.ClassNames(c.name) {
			if tests := r.find(crate, target+" "+module); len(tests) > 0 {
				return tests
			}
		}
		if tests := r.find(crate, target); len(tests) > 0 && crate != (location{}) {
			return tests
		}
	}
	return nil
}

// binaryOf returns the crate of a case and the targets that it may be of, which are none if it is of no crate here.
func (r rust) binaryOf(c testCase) (crate location, targets []string) {
	binary := cargoBinary().FindStringSubmatch(c.class)
	if binary == nil {
		return location{}, nil
	}
	targets = []string{binary[2]}
	if strings.HasPrefix(binary[2], "bin/") {
		// src/main.rs shares its folder with the library.
		targets = append(targets, "")
	}
	folder, known := r.crates[binary[1]]
	likeName := location{path: crateKey(binary[1])}
	switch {
	case known:
		return location{crateKey(folder), true}, targets
	case r.has(likeName):
		return likeName, targets
	case len(r.crates) > 0:
		return location{}, nil
	}
	// Without manifests, a crate may be in a folder of any name.
	return location{}, targets
}
