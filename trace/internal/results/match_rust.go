package results

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// rust reads cargo-nextest's "pump::alarm" and "dose::tests::limit". A test's
// home is the folder of its crate, and its name starts with its target.
type rust struct{ testTable }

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
	r.testTable.add(test, crateKey(crate), target+" "+strings.Join(append(modules, name), "::"))
}

func crateKey(name string) string { return strings.ReplaceAll(name, "-", "_") }

func (r rust) reader(*Report) matcher { return r.match }

func (r rust) match(c testCase) ([]*trace.Item, bool) {
	binary := cargoBinary().FindStringSubmatch(c.class)
	if binary == nil {
		return nil, false
	}
	// A crate need not be named for its folder.
	crate := location{path: crateKey(binary[1])}
	if !r.has(crate) {
		crate = location{}
	}
	targets := []string{binary[2]}
	if strings.HasPrefix(binary[2], "bin/") {
		// src/main.rs shares its folder with the library.
		targets = append(targets, "")
	}
	for _, target := range targets {
		// rstest and test_case turn a function into a module of cases.
		for name := c.name; name != ""; name, _ = cut.Last(name, "::") {
			if tests := r.find(crate, target+" "+name); len(tests) > 0 {
				return tests, false
			}
		}
	}
	return nil, false
}
