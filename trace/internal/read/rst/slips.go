package rst

import (
	"fmt"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// This file finds the options of a need that a slip has made into text.

var (
	// optionLike leaves out a role, whose name is followed by a backtick.
	optionLike   = lazy.Regexp("^:(\\pL[\\pL\\pN_-]*)(?: |:[^`]|:$)")
	linksInTitle = lazy.Regexp("(?:^| ):(links)(?: |:[^`])")
)

// reportBrokenOptions looks at a need's title, and at the lines that follow its options with no blank line between.
func (p *parser) reportBrokenOptions(d directive) {
	if match := linksInTitle().FindStringSubmatch(d.argument); match != nil {
		p.reportBrokenOption(d, match[1], d.line)
	}
	p.reportOptionsIn(d, d.content)
}

// reportCutOptions finds the options below a line that has ended a need before its text.
func (p *parser) reportCutOptions(d directive, below []line) {
	if !d.has("id") || len(d.content) > 0 || len(below) == 0 || below[0].text == "" {
		return
	}
	switch {
	case optionLike().MatchString(below[0].text):
		p.reportOptionsIn(d, below)
	case below[0].text == ".." || (len(below) > 1 && below[1].text == ""):
		p.reportOptionsIn(d, skipBlank(below[1:]))
	}
}

// reportOptionsIn reports the first line of a paragraph that looks like an option.
func (p *parser) reportOptionsIn(d directive, lines []line) {
	for _, l := range lines {
		if l.text == "" {
			return
		}
		if match := optionLike().FindStringSubmatch(l.text); match != nil {
			p.reportBrokenOption(d, match[1], l.number)
			return
		}
	}
}

func (p *parser) reportBrokenOption(d directive, name string, number int) {
	p.Fault(number, fmt.Sprintf(":%s: is text here, and no option of the %s above", name, d.name),
		`write ":name: value" with the options, right below the directive's first line`)
}
