package lang

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// taggedParser is the Parser of a language whose files hold only tests. Its function finds them all.
type taggedParser func(text string) (*syntax.Outline, error)

func (read taggedParser) Outline(text string, wantTests bool) (*syntax.Outline, error) {
	if err := limit.Parsed.Check(int64(len(text))); err != nil {
		return nil, err
	}
	o, err := read(text)
	if err != nil {
		return nil, err
	}
	for i := range o.Scopes {
		if s := &o.Scopes[i]; s.Kind == syntax.Test && !wantTests {
			s.Kind = syntax.Suite
		}
	}
	o.Arrange()
	return o, nil
}

func (read taggedParser) Survey(text string, wantTests bool) (*syntax.Survey, error) {
	o, err := read.Outline(text, wantTests)
	if err != nil {
		return nil, err
	}
	return &syntax.Survey{Outline: o, Literals: o.TextBlocks()}, nil
}

func readNoImports(*syntax.Survey) {}

// caseKey joins a class and a name with a sign that neither can hold. Runs of spaces do not count in the name.
func caseKey(class, name string) string {
	return class + "\x00" + strings.Join(strings.Fields(name), " ")
}
