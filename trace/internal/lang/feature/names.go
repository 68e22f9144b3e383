package feature

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// An alias of a scenario is one of these runners, a space, and the name of a case in its JUnit report.
const (
	Cucumber = "cucumber"
	Behave   = "behave"
)

// table is one set of examples. Its first row names the columns.
type table struct {
	name string
	rows [][]string
}

// namer works out the aliases of one file, and counts their bytes.
type namer struct{ size int }

// nameCases gives each scenario an alias for each of its runs.
func (r *reader) nameCases() error {
	n := &namer{}
	for i := range r.Scopes {
		s := &r.Scopes[i]
		if s.Kind != syntax.Test {
			continue
		}
		rule := ""
		if s.Parent >= 0 {
			rule = r.Scopes[s.Parent].Titles[0]
		}
		if len(r.examples[i]) == 0 {
			n.add(s, joined(rule, s.Titles[0]), s.Titles[0])
		}
		for number, examples := range r.examples[i] {
			n.addRows(s, rule, number+1, examples)
		}
		if err := limit.Names(n.size); err != nil {
			return err
		}
	}
	return nil
}

func (n *namer) add(s *syntax.Scope, inCucumber, inBehave string) {
	n.size += len(inCucumber) + len(inBehave)
	s.Aliases = append(s.Aliases, Cucumber+" "+inCucumber, Behave+" "+inBehave)
}

// addRows adds Cucumber's "Rule - Rate <r> - High - #1.2: Rate 5" and behave's "Rate 5 -- @1.2 High".
func (n *namer) addRows(s *syntax.Scope, rule string, number int, examples *table) {
	title := s.Titles[0]
	for i := 1; i < len(examples.rows) && limit.Names(n.size) == nil; i++ {
		values := map[string]string{}
		for column, value := range examples.rows[i][:min(len(examples.rows[i]), len(examples.rows[0]))] {
			values["<"+examples.rows[0][column]+">"] = value
		}
		filled := n.fill(title, values)
		row := fmt.Sprintf("#%d.%d", number, i)
		if filled != title {
			row += ": " + filled
		}
		inBehave := fmt.Sprintf("%s -- @%d.%d %s", filled, number, i, n.fill(examples.name, values))
		n.add(s, joined(rule, title, examples.name, row), inBehave)
	}
}

var placeholder = lazy.Regexp(`<[^<>]*>`)

// fill puts a row's values into a name, and stops doing so at the limit.
func (n *namer) fill(name string, values map[string]string) string {
	return placeholder().ReplaceAllStringFunc(name, func(written string) string {
		value, known := values[written]
		n.size += len(value)
		if !known || limit.Names(n.size) != nil {
			return written
		}
		return value
	})
}

func joined(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " - ")
}
