// Package rst reads reStructuredText with the items of sphinx-needs and OpenFastTrace,
// and the needs of MyST Markdown. Its limits are those of package compose.
package rst

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/read/compose"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

type parser struct {
	compose.Builder
	// isFragment is set for the text of one item, which declares no other.
	isFragment bool
	// definitions holds the text of each "|substitution|", and the address of each "_target" and "image|name|".
	definitions map[string]string
	// needKinds holds the names of the directives that have an ID somewhere, and withoutID all the other directives.
	needKinds map[string]bool
	withoutID []directive
	// titleStyles holds the ways in which titles are marked. Their order gives the levels.
	titleStyles []string
	// condition is the line of the directive that decides whether the present block counts, or 0.
	condition int
	oft       openFastTrace
	// looseFiles holds the Markdown of the files that the present block shows outside any need.
	looseFiles []string
	// fences counts the MyST blocks that are open.
	fences int
}

func newParser(lines []line) *parser {
	return &parser{definitions: readDefinitions(lines), needKinds: map[string]bool{}}
}

// Parse reads a file of reStructuredText.
func Parse(text string) (*record.Document, error) {
	if err := compose.CheckSize(text); err != nil {
		return nil, err
	}
	lines := splitLines(text, rstTab)
	p := newParser(lines)
	margin := marginOf(lines)
	for lines = skipBlank(lines); len(lines) > 0; lines = skipBlank(lines) {
		lines = p.topBlock(lines, margin)
	}
	p.reportMissingIDs()
	return p.Document()
}

// ToMarkdown converts the text of one item. Text that is past a limit comes back as a block of code.
func ToMarkdown(text string) string {
	if compose.CheckSize(text) != nil {
		return compose.Fence("", text)
	}
	lines := splitLines(text, rstTab)
	p := newParser(lines)
	p.isFragment = true
	p.Open(&record.Item{}, 1, 1)
	markdown := p.blocks(lines)
	if _, err := p.Document(); err != nil {
		return compose.Fence("", text)
	}
	return markdown
}

// topBlock reads a block that is within no other, and returns the lines after it.
func (p *parser) topBlock(lines []line, margin int) []line {
	if heading, rest, isTitle := cutTitle(lines); isTitle && lines[0].indent == margin {
		return p.section(heading, rest)
	}
	if rest, isRead := p.readOpenFastTrace(lines, margin); isRead {
		return rest
	}
	markdown, rest := p.block(lines, margin)
	p.Add(markdown, lines[0].number, lastNumber(lines[:len(lines)-len(rest)]))
	return rest
}

func (p *parser) section(heading title, rest []line) []line {
	p.endOpenFastTraceItem()
	if !slices.Contains(p.titleStyles, heading.style) {
		p.titleStyles = append(p.titleStyles, heading.style)
	}
	text := p.inline(heading.text, heading.line).Plain
	level := 1 + slices.Index(p.titleStyles, heading.style)
	if opensWithMention(heading.text) {
		p.MentionHeading(text, level, heading.line, heading.lastLine)
		return rest
	}
	if after, isItem := p.titledItem(text, heading.line, rest); isItem {
		return after
	}
	p.Heading(text, level, heading.line, heading.lastLine)
	return rest
}

type title struct {
	text, style    string
	line, lastLine int
}

func cutTitle(lines []line) (heading title, rest []line, isTitle bool) {
	first := lines[0]
	if len(lines) > 2 && isRule(first.text, 3) && lines[1].text != "" && isRule(lines[2].text, 3) {
		return title{lines[1].text, first.text[:2], first.number, lines[2].number}, lines[3:], true
	}
	if len(lines) < 2 || lines[1].indent != first.indent || isExplicit(first.text) || bullet().MatchString(first.text) {
		return title{}, nil, false
	}
	if !isRule(lines[1].text, min(3, utf8.RuneCountInString(first.text))) {
		return title{}, nil, false
	}
	return title{first.text, lines[1].text[:1], first.number, lines[1].number}, lines[2:], true
}

// isRule reports whether a line repeats one sign, at least so many times.
func isRule(text string, least int) bool {
	const signs = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
	return text != "" && len(text) >= least && strings.Contains(signs, text[:1]) && strings.Trim(text, text[:1]) == ""
}
