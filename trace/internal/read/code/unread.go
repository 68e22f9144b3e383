package code

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// This file finds the markers that a lost sign, a syntax error or a wrong extension keeps from being read.

// checkUnread looks at the lines outside comments from which nothing was read.
//
// Implements: DSN-SLIPS
func (f *file) checkUnread() {
	f.checkLeftOpen()
	f.checkMisnamed()
	if f.CodeCitesNothing {
		return
	}
	var isRead map[int]bool
	start := 0
	for i := 0; i <= len(f.Comments); i++ {
		code := syntax.Span{Start: start, End: len(f.Text)}
		if i < len(f.Comments) {
			code.End = max(start, f.Comments[i].Start)
			start = max(start, f.Comments[i].End)
		}
		if !f.vocabulary.MayCite(code.In(f.Text)) {
			continue
		}
		if isRead == nil {
			isRead = f.linesRead()
		}
		for at := code.Start; at < code.End; at = syntax.LineEnd(f.Text, at) + 1 {
			line := syntax.Span{Start: at, End: min(syntax.LineEnd(f.Text, at), code.End)}
			if f.vocabulary.MayCite(line.In(f.Text)) && !isRead[f.LineAt(at)] {
				f.checkLine(line)
			}
		}
	}
}

// linesRead returns the lines that gave a link or a fault.
func (f *file) linesRead() map[int]bool {
	lines := map[int]bool{}
	for _, markers := range append([]extract.Markers{f.own, f.ofEveryTest}, f.ofScope...) {
		for _, citation := range markers.Citations {
			lines[citation.Line] = true
		}
		for _, fault := range markers.Faults {
			lines[fault.Line] = true
		}
	}
	return lines
}

var (
	// leadingName matches what is called or decorated with at the start of a line, even with a slip in it.
	leadingName = lazy.Regexp(`^(?:[@#[]|(?:async )?def |func |void |\w+ = \[?)*(?:\w+\.)*([\w.-]+(?: [\w.-]+)?)`)
	testName    = lazy.Regexp(`(?i)^(x?it|describe|run|scenario|\w*test\w*)$`)
	gherkinTags = lazy.Regexp(`^(@?[\w.-]+\s+)?(@[\w.-]+\s*)+$`)
	commentSign = lazy.Regexp(`^(//|#|/?\*)`)
)

func (f *file) checkLine(line syntax.Span) {
	text := strings.TrimSpace(line.In(f.Text))
	number := f.LineAt(line.Start)
	id := f.vocabulary.IDs().First(ident.Clean(text))
	report := func(id string, text finding.Text, fix string) {
		f.addFault(codes.UnreadableMarker, number, id, text, fix)
	}
	isParsed := f.language.IsParsed()
	if cited := cmp.Or(f.unquotedMarker(line), f.uncommentedRelation(line)); cited != "" {
		report(cited, finding.KeyNoComment.Say("this link to %s does not stand in a comment", cited),
			"put it in a comment, or fix the syntax error that hides the comment")
		return
	}
	if isParsed && !f.Damaged && !f.isLostDecorator(line.End) {
		return
	}
	name, rest := "", text
	if match := leadingName().FindStringSubmatch(text); match != nil {
		name = match[1]
		rest = strings.TrimPrefix(text[len(match[0]):], "!")
	}
	isCall := strings.ContainsAny(text, `"'`) && f.opensMarker(name) && (isParsed || strings.HasPrefix(rest, "("))
	switch {
	case id != "" && isParsed && isCall:
		report(id, finding.KeySyntaxHides.Say("a syntax error in this file hides whether this line links to %s", id),
			"fix the syntax error")
	case id != "" && !isParsed && (isCall || gherkinTags().MatchString(text)):
		report(id, finding.KeyOnlyComments.Say(
			"this line would link to %s, but only comments are read in a file of this kind", id),
			"correct the file's extension or the tag's sign, or write the marker as a comment")
	case lang.OpensTest(text) ||
		(isParsed && f.inTests && strings.Contains(text, "(") && !strings.HasPrefix(text, "#define")):
		f.noteUnlinked(strings.ReplaceAll(name, " ", ""), number, codes.UnreadableMarker,
			finding.KeyNotReadAsTest.Say("is not read as a test"),
			"fix the syntax error, or correct the file's extension")
	}
}

// opensMarker reports whether a name, or its start if a bracket was lost, is that of a marker or a test.
func (f *file) opensMarker(name string) bool {
	first, _, _ := strings.Cut(name, " ")
	joined := strings.ReplaceAll(name, " ", "")
	return name != "" && slices.ContainsFunc([]string{first, joined}, func(name string) bool {
		return f.vocabulary.IsMarkerName(name) || testName().MatchString(name)
	})
}

// unquotedMarker returns the first target of a comment's marker that stands in code, or "".
func (f *file) unquotedMarker(line syntax.Span) string {
	text := strings.TrimSpace(line.In(f.Text))
	// In data, a key may be named as a link is.
	whole := f.Text[line.Start:syntax.LineEnd(f.Text, line.Start)]
	isData := !lang.IsSource(f.result.Path) && !strings.Contains(whole, "-->") && !strings.Contains(whole, "*/")
	isComment := commentSign().MatchString(text) && !strings.HasSuffix(text, "*/") &&
		!strings.HasPrefix(text, "#define")
	if isData || (isComment && !f.Damaged) {
		return ""
	}
	var code strings.Builder
	for at := 0; at < len(text); at++ {
		if end := syntax.LiteralEnd(text[at:]); end > 2 {
			at += end - 1
			code.WriteByte('=')
		} else {
			code.WriteByte(text[at])
		}
	}
	lines := commentLines(nil, code.String(), 0)
	// A reference of tracey's after other code is more likely part of a string.
	tags := slices.DeleteFunc(f.vocabulary.Tags(lines).Citations, func(c extract.Citation) bool {
		return !isMarked(c) || (c.Artifact == "" && !strings.HasPrefix(text[len(ident.Word(text)):], "["))
	})
	for _, c := range slices.Concat(f.vocabulary.Fields(lines).Citations, tags) {
		// A whole number is more likely the value of a property than the ID of a requirement.
		if strings.Trim(c.ID, "0123456789") == "" || isIdentifier(c.ID, text) {
			continue
		}
		if (f.Damaged && !f.language.Text.Macros) || !f.inString(line.Start) {
			return c.String()
		}
	}
	return ""
}

// isIdentifier reports whether an ID may be a name in code, as in "implements(SRS_1)".
func isIdentifier(id, line string) bool {
	return syntax.LastName(id) == id && strings.ContainsAny(line[len(line)-1:], ",;){")
}

// checkMisnamed reports a marked file that holds tests, though its extension is of no language.
func (f *file) checkMisnamed() {
	if len(f.own.Citations) == 0 || lang.IsSource(f.result.Path) {
		return
	}
	for at := 0; at < len(f.Text); at = syntax.LineEnd(f.Text, at) + 1 {
		if lang.OpensTest(strings.TrimSpace(f.Text[at:syntax.LineEnd(f.Text, at)])) {
			f.addFault(codes.UnattachedMarker, f.LineAt(at), f.own.Citations[0].String(),
				finding.KeyNoLanguage.Say(
					"this file holds markers and tests, but its extension is of no language, so its tests are not "+
						"read"),
				"correct its extension, or exclude it")
			return
		}
	}
}

// checkCutShort reports a list that ends in a comma, and goes on after a line that is no comment.
func (f *file) checkCutShort(last syntax.Comment, markers extract.Markers) {
	if len(markers.Citations) == 0 || f.Text[last.End-1] != ',' {
		return
	}
	at := last.End
	for range 2 {
		at = syntax.LineEnd(f.Text, at) + 1
		if at >= len(f.Text) {
			return
		}
		text := strings.TrimLeftFunc(f.Text[at:syntax.LineEnd(f.Text, at)], func(r rune) bool {
			return !ident.IsWordRune(r)
		})
		if id, _, found := f.vocabulary.IDs().Cut(text); found {
			f.addFault(codes.UnreadableMarker, f.LineAt(at), id,
				finding.KeyCutOff.Say("%s is cut off from the list above it", id),
				"keep a marker's targets in one comment")
		}
	}
}
