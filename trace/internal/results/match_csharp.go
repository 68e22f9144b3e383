package results

import (
	"path"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lang"
)

// csharp reads "Pump.Tests.DoseTests+Bolus" and "Rate(1.5)". A test's home is its
// folder. Namespaces need not follow folders, so they only tell namesakes apart.
type csharp struct{ testTable }

func (s csharp) add(test *trace.Item, name string) {
	class, _ := cut.Last(name, "::")
	s.testTable.add(test, dotsToSlashes(path.Dir(fileOf(test))), name, class)
}

func (s csharp) reader(*Report) matcher {
	return func(c testCase) ([]*trace.Item, bool) {
		namespace, name, group := lang.SplitMethod(c.class, c.name)
		if tests := s.find(s.locate(namespace), name); len(tests) > 0 {
			return tests, group
		}
		return s.find(location{}, name), group
	}
}
