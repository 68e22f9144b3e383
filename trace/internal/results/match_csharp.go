package results

import (
	"path"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lang"
)

// csharp reads "Pump.Tests.DoseTests+Bolus" and "Rate(1.5)". A test's home is its
// folder, which tells namesakes apart where their namespaces are not known.
type csharp struct{ testTable }

func (s csharp) add(test *trace.Item, name string) {
	s.testTable.add(test, dotsToSlashes(path.Dir(fileOf(test))), lang.MethodNames(name, namingOf(test).Aliases)...)
}

func (s csharp) reader(*Report) matcher { return s }

func (s csharp) match(c testCase) []*trace.Item {
	namespace, class, method := lang.SplitMethod(c.class, c.name)
	if tests := s.inNamespace(namespace, class+"::"+c.name); len(tests) > 0 {
		return tests
	}
	return s.inNamespace(namespace, class+"::"+method)
}

func (s csharp) around(c testCase, _ []*trace.Item) []*trace.Item {
	namespace, class, _ := lang.SplitMethod(c.class, c.name)
	for _, name := range lang.ClassNames(class) {
		if tests := s.inNamespace(namespace, name); len(tests) > 0 {
			return tests
		}
	}
	return nil
}

func (s csharp) inNamespace(namespace, name string) []*trace.Item {
	fits := func(test *trace.Item) bool {
		own := dotsToSlashes(namingOf(test).Namespace)
		return own == "" || namespace == "" || own == namespace
	}
	tests := only(s.find(s.locate(namespace), name), fits)
	if len(tests) == 0 {
		tests = only(s.find(location{}, name), fits)
	}
	return prefer(tests, func(test *trace.Item) bool { return dotsToSlashes(namingOf(test).Namespace) == namespace })
}
