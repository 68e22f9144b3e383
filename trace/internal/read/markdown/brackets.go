package markdown

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
)

// The bracketed form, "**ID: [** text **]**", is a statement that says where it ends.

var (
	bracketOpener = lazy.Regexp("\\*\\*[\\s_`]*(\\pL[\\pL\\pN\\\\_.-]*)`?\\s*:?\\s*\\[\\*\\*")
	openBracket   = lazy.Regexp("^`?\\s*:?\\s*\\[\\s*(\\*\\*)?\\s*")
	brokenOpener  = lazy.Regexp("^`?\\s*(:\\s*[[*]|\\[)")
	closeBracket  = lazy.Regexp(`\s*\*\*\s*\]\s*\*\*`)
)

// splitAtBrackets gives a line of its own to each bracketed item that starts in
// the middle of one, since that form may stand anywhere in quoted prose or in a table.
func (f *flattener) splitAtBrackets(l line) []line {
	if !hasBoldBracket(l.raw) {
		return nil
	}
	f.noteBrackets(l.raw, l.Number)
	var starts []int
	for _, match := range bracketOpener().FindAllStringSubmatchIndex(l.raw, -1) {
		if match[0] > 0 && f.ids.Matches(strings.ReplaceAll(l.raw[match[2]:match[3]], `\`, "")) {
			starts = append(starts, match[0])
		}
	}
	if len(starts) == 0 {
		return nil
	}
	lines := []line{l}
	if l.kind == textLine {
		lines[0].raw = l.raw[:starts[0]]
		lines[0].Text = f.plainText(lines[0].raw)
	}
	for i, start := range starts {
		raw := l.raw[start:]
		if i+1 < len(starts) {
			raw = l.raw[start:starts[i+1]]
		}
		if end := closeBracket().FindStringIndex(raw); end != nil && l.kind != textLine {
			raw = raw[:end[1]]
		}
		shown := marker.Line{Number: l.Number, Text: f.plainText(raw), Indent: l.Indent}
		lines = append(lines, line{Line: shown, raw: raw})
	}
	return lines
}

func hasBoldBracket(raw string) bool {
	return strings.Contains(raw, "[**") || strings.Contains(raw, "**]")
}

// noteBrackets notes each mistyped ID that is followed by the bracket that opens an item, or part of it.
func (f *flattener) noteBrackets(raw string, number int) {
	if !hasBoldBracket(raw) {
		return
	}
	for _, text := range strings.Split(strings.ReplaceAll(raw, `\_`, "_"), "**")[1:] {
		text = ident.SkipSigns(text)
		if slip := f.ids.Slip(text); slip != "" && brokenOpener().MatchString(text[len(slip):]) {
			f.noteNearID(slip, number)
		}
	}
}

func (f *flattener) plainText(raw string) string {
	if lines := f.parse("", raw).lines; len(lines) > 0 {
		return lines[0].Text
	}
	return ""
}

func isBracketed(l *line, rest string, bold bool) bool {
	if bold {
		return openBracket().MatchString(rest) && strings.Contains(l.raw, "[**")
	}
	return strings.HasPrefix(rest, ": [") && !strings.Contains(l.raw, "](")
}

func closesBracket(raw string) bool {
	return closeBracket().MatchString(raw) || strings.HasSuffix(raw, "]")
}

func withoutClosingBracket(text string) string {
	if !strings.Contains(text, "]") {
		return text
	}
	return closeBracket().ReplaceAllString(text, "")
}
