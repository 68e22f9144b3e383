package code

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

var (
	docstringOpener = lazy.Regexp(`^[rRuU]?["']+`)
	javadocTag      = lazy.Regexp(`\{@(?:code|link|literal) +([^{}:]*)\}`)
	docTag          = lazy.Regexp(`</?(summary|remarks|para|p|li|ul|b|br|c|code)\s*/?>`)
)

// commentLines appends the lines of a comment that starts on line number, less its signs.
func commentLines(lines []marker.Line, text string, number int) []marker.Line {
	starred := strings.HasPrefix(text, "/*") || strings.HasPrefix(text, "(*")
	text = withoutSigns(text)
	blank := len(lines) == 0 || lines[len(lines)-1].Number < number-1
	for i, raw := range strings.Split(text, "\n") {
		bare := strings.TrimLeft(raw, " \t")
		if starred && i > 0 && strings.HasPrefix(bare, "*") && !strings.HasPrefix(bare, "**") {
			raw = bare[1:]
		}
		if strings.Contains(raw, "<") {
			raw = docTag().ReplaceAllString(raw, "")
		}
		if strings.Contains(raw, "{@") {
			raw = javadocTag().ReplaceAllString(raw, "$1")
		}
		// A copy, so that the IDs cut from it do not keep the whole file in memory.
		raw = strings.Clone(ident.Clean(raw))
		line := marker.Line{Number: number + i, Text: strings.TrimSpace(raw), Break: blank}
		blank = line.Text == ""
		if blank {
			continue
		}
		line.Indent = len(raw) - len(strings.TrimLeft(raw, " \t"))
		for _, bullet := range []string{"- ", "* ", "+ ", "• "} {
			if entry, found := strings.CutPrefix(line.Text, bullet); found {
				line.Text = entry
				line.Bullet = true
			}
		}
		lines = append(lines, line)
	}
	return lines
}

func withoutSigns(text string) string {
	for _, signs := range syntax.BlockComments() {
		if body, found := strings.CutPrefix(text, signs[0]); found {
			return strings.TrimLeft(strings.TrimSuffix(body, signs[1]), "*!")
		}
	}
	if opener := docstringOpener().FindString(text[:min(len(text), 4)]); opener != "" {
		return strings.TrimRight(text[len(opener):], `"'`)
	}
	for _, sign := range syntax.LineComments() {
		if body, found := strings.CutPrefix(text, sign); found {
			return strings.TrimLeft(body, sign[:1]+"!<")
		}
	}
	return text
}

var feature = lazy.Regexp(`^\**Feature:\**\s*([\p{Ll}\pN][\pL\pN._-]*)`)

// holdsDisabledTest reports whether a test was commented out below the line at which a marker stands.
func holdsDisabledTest(language *lang.Language, lines []marker.Line, after int) bool {
	for _, line := range lines {
		if line.Number > after && language.OpensTest(line.Text) {
			return true
		}
	}
	return false
}

// featureNamed returns the folder in a comment line such as "Feature: checkout, Property 3".
func featureNamed(line marker.Line) string {
	if !strings.Contains(line.Text, "Feature:") {
		return ""
	}
	if match := feature().FindStringSubmatch(line.Text); match != nil {
		return match[1]
	}
	return ""
}
