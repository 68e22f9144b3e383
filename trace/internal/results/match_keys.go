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
	for _, key := range k.rules.KeysOfTest(fileOf(test), name, namingOf(test)) {
		k.tests[key] = append(k.tests[key], test)
	}
}

func (k keyed) reader(*Report) matcher { return k }

func (k keyed) match(c testCase) []*trace.Item {
	keys, _ := k.rules.KeysOfCase(c.class, c.name)
	return k.first(keys)
}

func (k keyed) around(c testCase, _ []*trace.Item) []*trace.Item {
	_, classes := k.rules.KeysOfCase(c.class, c.name)
	return k.first(classes)
}

func (k keyed) first(keys []string) []*trace.Item {
	for _, key := range keys {
		if tests := k.tests[key]; len(tests) > 0 {
			return tests
		}
	}
	return nil
}
