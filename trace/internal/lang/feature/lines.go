package feature

import (
	"slices"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/words"
)

type kind int

const (
	other kind = iota
	blank
	comment
	tags
	featureLine
	ruleLine
	backgroundLine
	scenarioLine
	examplesLine
	step
	row
	docStringSign
	docStringText
)

// line is one line, without the space around it.
type line struct {
	syntax.Span
	kind   kind
	indent int
	// keyword and name are those of a line such as "Scenario: name".
	keyword, name string
	nameAt        syntax.Span
	cells         []string
}

var (
	tagComment = lazy.Regexp(`\s+#`)
	// unsignedTags matches a line of tags whose first has lost its sign.
	unsignedTags = lazy.Regexp(`^[\w.-]+(\s+@[\w.-]+)+$`)
)

// classifier tells what each line of one file is, in the language that the file names.
type classifier struct {
	matcher gherkin.Matcher
	dialect *gherkin.Dialect
	// inHeader is set while only comments have been read, and inSteps wherever a step may stand.
	inHeader, inSteps bool
}

func newClassifier() *classifier {
	dialects := gherkin.DialectsBuiltin()
	return &classifier{
		matcher: gherkin.NewMatcher(dialects), dialect: dialects.GetDialect(gherkin.DefaultDialect), inHeader: true,
	}
}

// classify reads the line that starts at an offset.
func (c *classifier) classify(text string, at int, inDocString bool) line {
	whole := strings.TrimRight(text[at:syntax.LineEnd(text, at)], " \t")
	source := &gherkin.Line{LineText: whole, TrimmedLineText: strings.TrimLeft(whole, " \t")}
	l := line{Span: syntax.Span{Start: at + source.Indent(), End: at + len(whole)}, indent: source.Indent()}
	switch {
	case c.inSteps && match(c.matcher.MatchDocStringSeparator, source) != nil:
		l.kind = docStringSign
	case inDocString:
		l.kind = docStringText
	case source.IsEmpty():
		l.kind = blank
	case source.StartsWith(gherkin.CommentPrefix):
		l.kind = comment
		c.readLanguage(source)
	case source.StartsWith(gherkin.TagPrefix):
		l.kind = tags
	default:
		c.readKeyword(&l, source)
	}
	c.inHeader = c.inHeader && (l.kind == blank || l.kind == comment)
	return l
}

// match returns nil if the line is not of the kind, or has an error.
func match(matcher func(*gherkin.Line) (bool, *gherkin.Token, error), source *gherkin.Line) *gherkin.Token {
	matches, token, err := matcher(source)
	if !matches || err != nil {
		return nil
	}
	return token
}

func (c *classifier) readLanguage(source *gherkin.Line) {
	if !c.inHeader {
		return
	}
	if token := match(c.matcher.MatchLanguage, source); token != nil {
		c.dialect = gherkin.DialectsBuiltin().GetDialect(token.Text)
		c.inHeader = false
	}
}

func (c *classifier) readKeyword(l *line, source *gherkin.Line) {
	for _, heading := range []struct {
		kind    kind
		matcher func(*gherkin.Line) (bool, *gherkin.Token, error)
	}{
		{scenarioLine, c.matcher.MatchScenarioLine},
		{examplesLine, c.matcher.MatchExamplesLine},
		{backgroundLine, c.matcher.MatchBackgroundLine},
		{ruleLine, c.matcher.MatchRuleLine},
		{featureLine, c.matcher.MatchFeatureLine},
	} {
		if token := match(heading.matcher, source); token != nil {
			l.kind = heading.kind
			l.keyword = token.Keyword
			l.name = token.Text
			l.nameAt = syntax.Span{Start: l.End - len(token.Text), End: l.End}
			c.inSteps = l.kind != featureLine && l.kind != ruleLine
			return
		}
	}
	if !c.inSteps {
		return
	}
	if token := match(c.matcher.MatchTableRow, source); token != nil {
		l.kind = row
		for _, cell := range token.Items {
			l.cells = append(l.cells, cell.Text)
		}
	} else if c.isStep(source.TrimmedLineText) {
		l.kind = step
	}
}

// isStep ignores the case of the keyword, as behave does.
func (c *classifier) isStep(text string) bool {
	return slices.ContainsFunc(c.dialect.StepKeywords(), func(keyword string) bool {
		return len(text) >= len(keyword) && strings.EqualFold(text[:len(keyword)], keyword)
	})
}

// mistypedScenario splits a line whose keyword is one slip away from a scenario's.
func (c *classifier) mistypedScenario(text string) (keyword, name string, isSlip bool) {
	keyword, name, hasColon := strings.Cut(text, gherkin.TitleKeywordSeparator)
	typed := strings.ToLower(strings.TrimSpace(keyword))
	isNear := func(right string) bool {
		right = strings.ToLower(right)
		return typed == right || words.IsTypo(typed, right)
	}
	keywords := slices.Concat(c.dialect.ScenarioKeywords(), c.dialect.ScenarioOutlineKeywords())
	return keyword, name, hasColon && slices.ContainsFunc(keywords, isNear)
}
