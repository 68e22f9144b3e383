package results

import (
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lang"
)

// keyed serves a language that says itself which keys a test and a case have.
type keyed struct {
	rules *lang.ReportRules
	tests map[string][]*trace.Item
}

func (k keyed) add(test *trace.Item, name string) {
	for _, key := range k.rules.KeysOfTest(fileOf(test), name) {
		k.tests[key] = append(k.tests[key], test)
	}
}

func (k keyed) reader(*Report) matcher {
	return func(c testCase) ([]*trace.Item, bool) {
		keys, group := k.rules.KeysOfCase(c.class, c.name)
		for _, key := range keys {
			if tests := k.tests[key]; len(tests) > 0 {
				return tests, group
			}
		}
		return nil, false
	}
}
