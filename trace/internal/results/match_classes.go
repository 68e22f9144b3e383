package results

import (
	"path"
	"strings"

	"github.com/tracemark/tracemark/trace"
)

// java reads "com.example.DoseTest$Bolus" and "rate(int)[2]". A test's home is its folder, which ends in its package.
type java struct{ shelf }

// flat is the home of the Java tests whose folder names no package.
const flat = "."

func (j java) add(test *trace.Item, name string) {
	folder := path.Dir(fileOf(test))
	switch path.Base(folder) {
	case "java", "src", "test", "tests":
		addMethod(j.shelf, test, flat, name)
	}
	addMethod(j.shelf, test, folder, name)
}

func (j java) reader(*Report) matcher {
	return func(c testCase) ([]*trace.Item, bool) {
		namespace, name, group := splitMethod(c)
		if tests := j.find(place{path: namespace}, name); len(tests) > 0 {
			return tests, group
		}
		return j.find(place{flat, true}, name), group
	}
}

// csharp reads "Pump.Tests.DoseTests+Bolus" and "Rate(1.5)". A test's home is its
// folder. Namespaces need not follow folders, so they only tell namesakes apart.
type csharp struct{ shelf }

func (s csharp) add(test *trace.Item, name string) {
	addMethod(s.shelf, test, dotsToSlashes(path.Dir(fileOf(test))), name)
}

func (s csharp) reader(*Report) matcher {
	return func(c testCase) ([]*trace.Item, bool) {
		namespace, name, group := splitMethod(c)
		if tests := s.find(s.locate(namespace), name); len(tests) > 0 {
			return tests, group
		}
		return s.find(place{}, name), group
	}
}

// addMethod files a method under its own name and under that of its class.
func addMethod(s shelf, test *trace.Item, home, name string) {
	class, _ := cutLast(name, "::")
	s.add(test, home, name, class)
}

// splitMethod returns a case's namespace as a path, and its "Outer::Inner::method".
// For a case about a class's set-up or tear-down, it returns the class, with group set.
func splitMethod(c testCase) (namespace, name string, group bool) {
	qualifier, method := cutLast(before(c.name, "([<{ "), ".")
	class := before(c.class, "(<`")
	if class == "" {
		class = qualifier
	}
	namespace, name = cutLast(class, ".")
	name = strings.NewReplacer("$", "::", "+", "::").Replace(name)
	if c.name == "" || c.name == c.class || c.name == "initializationError" || c.name == "executionError" {
		return dotsToSlashes(namespace), name, true
	}
	return dotsToSlashes(namespace), name + "::" + method, false
}
