package rename

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/occurrence"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/report"
)

// This file decides, for each spelling of the ID in a line, whether it is rewritten.

// line is one that may hold the ID.
type line struct {
	occurrence.Line
	at      trace.Place
	written string
	// isRead is set if it gave the graph or a finding something about the item, and isLink if that is a link.
	isRead, isLink bool
	// isProse reports whether a byte of the written line is in a document, a comment or the title of a test.
	isProse func(offset int) bool
	// whole holds the ID itself, and loose its other spellings.
	whole, loose []span
}

func (r *plan) planEdits() {
	files := r.own.Files.Files
	byFile := make([][]line, len(files))
	parallel.Each(len(files), func(i int) { byFile[i] = r.linesOf(files[i].Path) })
	lines := slices.Concat(byFile...)
	r.identifiers = map[string]bool{}
	for _, l := range lines {
		r.noteIdentifiers(l)
	}
	for _, l := range lines {
		r.editLine(l)
	}
	slices.SortFunc(r.Edits, func(a, b report.RenameEdit) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, a.Start-b.Start)
	})
}

func (r *plan) linesOf(file string) []line {
	text, err := r.own.Files.ReadPath(file)
	readings := r.readings[file]
	// The search has named the files that cannot be read.
	if err != nil || (readings == nil && !r.spelling.loose.MatchString(text)) {
		return nil
	}
	if r.whyKept(file) != "" || report.IsSavedShow(text) {
		return nil
	}
	isProse := proseOf(r.own.Config, file, text)
	var lines []line
	next := 0
	for i, written := range strings.Split(text, "\n") {
		start := next
		next += len(written) + 1
		if readings[i+1] == nil && !r.spelling.loose.MatchString(written) {
			continue
		}
		l := line{Line: occurrence.NewLine(written), at: trace.Place{Path: file, Line: i + 1}, written: written}
		l.isProse = func(offset int) bool { return isProse(start + offset) }
		for _, reading := range readings[i+1] {
			l.isLink = l.isLink || reading.As == report.AsLink
			l.isRead = l.isRead || !slices.Contains([]report.ReadAs{report.AsMention, report.AsUntraced}, reading.As)
		}
		l.whole = r.locator.Words(l.Line)
		l.loose = slices.DeleteFunc(r.spelling.in(l.Plain), func(at span) bool {
			return slices.ContainsFunc(l.whole, func(whole span) bool { return whole[0] < at[1] && at[0] < whole[1] })
		})
		lines = append(lines, l)
	}
	return lines
}

// identifierAt returns the name in code that a spelling is part of, or "".
func identifierAt(text string, at span) string {
	isPart := func(c rune) bool { return ident.IsWordRune(c) || c == '_' }
	start := len(strings.TrimRightFunc(text[:at[0]], isPart))
	name := ident.Leading(text[start:], isPart)
	if start+len(name) < at[1] {
		return ""
	}
	return name
}

// noteIdentifiers notes the names that make a link, such as those of tests. Whatever uses one must follow it.
func (r *plan) noteIdentifiers(l line) {
	if !l.isLink || !lang.IsSource(l.at.Path) {
		return
	}
	for _, at := range l.loose {
		name := identifierAt(l.Plain, at)
		isSure, _ := r.isMeant(l.at, l.Plain[:at[0]])
		if isSure && name != "" && (len(l.whole) == 0 || len(name) > at[1]-at[0]) {
			r.identifiers[name] = true
		}
	}
}

func (r *plan) editLine(l line) {
	for _, at := range l.whole {
		r.edit(l, at, r.to.Bare, r.whyNot(l, at))
	}
	isFound := len(l.whole) > 0
	for _, at := range l.loose {
		if r.standsForItem(l, at) {
			isFound = true
			r.edit(l, at, r.spelling.like(l.Plain[at[0]:at[1]]), r.whyNotAnywhere(l, at))
		}
	}
	if l.isLink && !isFound {
		r.editShortForm(l)
	}
}

// editShortForm writes the new ID in full where the old one lacks its first word, as "p1" does for A-p1.
func (r *plan) editShortForm(l line) {
	short := ident.SkipSigns(strings.TrimLeftFunc(r.from.Bare, ident.IsWordRune))
	if !r.vocabulary.IsShortID(short) {
		return
	}
	for text := ident.SkipSigns(l.Plain); text != ""; text = ident.SkipSigns(text[len(ident.Word(text)):]) {
		if ident.Word(text) == short {
			start := len(l.Plain) - len(text)
			r.edit(l, span{start, start + len(short)}, r.to.Bare, "")
		}
	}
}

var (
	anchorStart  = lazy.Regexp(`(?:[(\w{/ ]#|\b(?:id|name)=["'])[\pL\d_-]*$`)
	addressStart = lazy.Regexp(`\w://[^\s<>()"'\x60|\[\]]*$`)
)

// lastBytes bounds what a pattern is tried on.
func lastBytes(text string) string {
	const most = 500
	return text[max(len(text)-most, 0):]
}

// standsForItem reports whether a loose spelling makes a link, or refers to something else that is renamed.
func (r *plan) standsForItem(l line, at span) bool {
	isExact := l.Plain[at[0]:at[1]] == r.from.Bare
	isInFileName, _ := r.pathsAt(l.Plain, at)
	isAnchor := config.IsMarkdown(l.at.Path) && anchorStart().MatchString(lastBytes(l.Plain[:at[0]]))
	switch {
	case isInFileName, r.identifiers[identifierAt(l.Plain, at)]:
		return true
	case l.isLink && (isExact || len(l.whole) == 0):
		return true
	case isAnchor:
		return !goesOn(l.Plain[at[1]:])
	}
	// The item labels its own clauses, as in "REQ-1.2".
	isApart := !continuesWord(l.Plain[:at[0]]) && ident.Leading(l.Plain[at[1]:], ident.IsWordRune) == ""
	return isExact && isApart && r.declared[0].Holds(l.at)
}

func continuesWord(before string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(before, "-_."))
	return ident.IsWordRune(last)
}

// whyNot says why the whole ID is not rewritten at a place, or is "".
func (r *plan) whyNot(l line, at span) string {
	start, _ := l.Written(at[0], at[1])
	isInFileName, _ := r.pathsAt(l.Plain, at)
	if !l.isRead && !isInFileName && !l.isProse(start) {
		return "it is in code or data, outside any marker or comment"
	}
	return r.whyNotAnywhere(l, at)
}

// whyNotAnywhere holds for every spelling.
func (r *plan) whyNotAnywhere(l line, at span) string {
	switch {
	case slices.ContainsFunc(r.vocabulary.RangesIn(l.Plain), func(stretch span) bool { return covers(stretch, at) }):
		return fmt.Sprintf("a range ends in %s, and links none of its items until you correct it and add %s", r.from, r.to)
	case addressStart().MatchString(lastBytes(l.Plain[:at[0]])):
		return "it is in a web address"
	}
	return ""
}

// edit rewrites a spelling that means the item, or leaves its line if there is a reason not to.
func (r *plan) edit(l line, at span, text, whyNot string) {
	moves, stays := r.pathsAt(l.Plain, at)
	isSure, doubt := r.isMeant(l.at, l.Plain[:at[0]])
	switch {
	case stays && !moves:
		return
	case moves && !stays:
		// The name of a file says more than the line that it stands in.
	case doubt != "":
		r.leave(l.at, doubt)
		return
	case !isSure:
		return
	}
	if whyNot != "" {
		r.leave(l.at, whyNot)
		return
	}
	start, end := l.Written(at[0], at[1])
	was := l.written[start:end]
	r.Edits = append(r.Edits, report.RenameEdit{
		Path: l.at.Path, Line: l.at.Line, Start: start, End: end, Text: typedLike(text, was), Was: was,
	})
}
