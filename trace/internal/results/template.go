package results

import (
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// placeholder is what .each or a template string fills in. "%%" is taken for one, which is near enough.
var placeholder = lazy.Regexp(`%[sdifjoOpc#$%]|\$\{[^}]*\}+|\$[A-Za-z_#]\w*(?:\.\w+)*`)

// templates finds the tests whose titles hold placeholders.
type templates struct {
	// byWord holds each test under one word that all its titles have, or under "" if there is none.
	byWord testTable
	// literals holds the text around the placeholders of each test.
	literals map[*trace.Item][]string
}

func newTemplates() *templates { return &templates{testTable{}, map[*trace.Item][]string{}} }

func (t *templates) add(test *trace.Item, title string) {
	const hole = "\x00"
	marked := placeholder().ReplaceAllString(title, hole)
	if marked == title {
		return
	}
	t.literals[test] = strings.Split(marked, hole)
	// The least used word keeps every list short.
	rarest := ""
	for word := range strings.FieldsSeq(marked) {
		if !strings.Contains(word, hole) &&
			(rarest == "" || len(t.byWord.find(location{}, word)) < len(t.byWord.find(location{}, rarest))) {
			rarest = word
		}
	}
	t.byWord.add(test, test.Path, rarest)
}

// find returns the tests that could have this title. One that is all placeholders could have any, so it needs a file.
func (t *templates) find(at location, title string) (tests []*trace.Item) {
	for _, word := range append(strings.Fields(title), "") {
		for _, test := range t.byWord.find(at, word) {
			literals := t.literals[test]
			if fits(literals, title) && (at != location{} || strings.TrimSpace(strings.Join(literals, "")) != "") {
				tests = append(tests, test)
			}
		}
	}
	return tests
}

// fits reports whether title is the literals, of which there are at least two, with any text between them.
func fits(literals []string, title string) bool {
	last := len(literals) - 1
	rest, ok := strings.CutPrefix(title, literals[0])
	for i := 1; ok && i < last; i++ {
		_, rest, ok = strings.Cut(rest, literals[i])
	}
	return ok && strings.HasSuffix(rest, literals[last])
}
