package markdown

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"

	"github.com/tracemark/tracemark/trace/internal/extract"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/marker"
)

// This file finds what looks like a declaration and was not read as one.

func (d *document) addStray(stray extract.Stray) {
	if d.traced && (stray.Valid || !d.vocabulary.IDs().Matches(stray.Word)) {
		d.file.Strays = append(d.file.Strays, stray)
	}
}

// noteStray looks at a line that declares nothing.
func (d *document) noteStray(l *line) {
	text := l.Text
	if l.kind == rowLine {
		text = l.cells[0]
	}
	if !d.traced || text == "" {
		return
	}
	lead := d.leadingID(text)
	prominent := l.kind != textLine || strings.HasPrefix(l.raw, "#") || l.bold != "" ||
		(strings.Contains(lead.word, "~") && withoutSigns(lead.rest) == "" && !l.Bullet)
	opensText := l.Break && withoutSigns(lead.rest) != "" && !continuesSentence(strings.TrimLeft(lead.rest, "`*])"))
	switch labelled := d.labelledID(l); {
	case introducedAs(l) != "" && d.isKnownField(introducedAs(l)):
	case lead.id != "" && (prominent || opensText):
		d.addStray(extract.Stray{Word: lead.id, Line: l.Number, Valid: true})
	case labelled != "":
		d.addStray(extract.Stray{Word: labelled, Line: l.Number, Valid: true})
	case lead.id != "" || lead.word == "" || !prominent || (l.kind == rowLine && l.columns == nil):
	case l.kind == headingLine && d.ids.First(text) != "":
		d.addStray(extract.Stray{Word: d.ids.First(text), Line: l.Number, Valid: true})
	case d.spacedID(lead) != "":
		d.addStray(extract.Stray{Word: d.spacedID(lead), Line: l.Number})
	case ident.Resembles(lead.word):
		d.addStray(extract.Stray{Word: lead.word, Line: l.Number})
	}
}

// spacedID returns what may be an ID typed with spaces, such as "REQ SVC 7": a few words in capitals, then one with a number.
func (d *document) spacedID(lead leadIn) string {
	const mostWords = 4
	hasNumber := func(word string) bool { return strings.ContainsAny(word, "0123456789") }
	parts, rest := []string{lead.word}, lead.rest
	for word := lead.word; word != "" && !hasNumber(word) && len(parts) < mostWords; {
		if word != strings.ToUpper(word) && (d.kiro == nil || len(parts) > 1) {
			break
		}
		rest = strings.TrimLeft(rest, " -_")
		word = ident.Word(rest)
		parts, rest = append(parts, word), rest[len(word):]
		if hasNumber(word) {
			return strings.Join(parts, " ")
		}
	}
	return ""
}

var boldBracket = regexp.MustCompile(`\*\*\[([^\]]+)\]\*\*`)

// labelledID returns an ID that a line marks out as naming something: as the
// value of "ID", in the bold words that open it, or in bold brackets.
func (d *document) labelledID(l *line) string {
	key, value, _ := marker.CutField(l.Text)
	if l.kind == rowLine && len(l.cells) > 1 {
		key, value = l.cells[0], l.cells[1]
	}
	switch {
	case len(key) < 20 && strings.HasSuffix(" "+strings.ToLower(key), " id"):
		return d.leadingID(value).id
	case l.bold != "" && !d.isKnownField(key):
		return d.ids.First(l.bold)
	case strings.Contains(l.raw, "**["):
		return d.ids.First(boldBracket.FindString(l.raw))
	}
	return ""
}

// Strays finds the IDs that open a line in a document of another format, which is not read.
func (e *Extractor) Strays(text string) []extract.Stray {
	var strays []extract.Stray
	for i, line := range strings.Split(text, "\n") {
		if id, _, found := e.ids.Cut(withoutSigns(ident.Clean(line))); found {
			strays = append(strays, extract.Stray{Word: id, Line: i + 1, Valid: true})
		}
	}
	return strays
}

// hiddenBlock is a block whose content is not read as Markdown, though its author may not have meant that.
type hiddenBlock struct {
	first, last int
	cause, fix  string
	html        bool
}

var fence = regexp.MustCompile("^[\\s>*+-]*(`{3,}|~{3,})(.*)")

func (f *flattener) noteHidden(node ast.Node, first int) {
	block := hiddenBlock{first: first, last: f.lastLineOf(node, first)}
	switch node := node.(type) {
	case *ast.FencedCodeBlock:
		if f.fenceIsClosed(block) {
			return
		}
		block.cause, block.fix = "this code fence is not closed", "close the fence where the code ends"
	case *ast.HTMLBlock:
		// The first five types of HTML block, comments and <pre> among them, run to a closing sign.
		switch {
		case node.HTMLBlockType > ast.HTMLBlockType5:
			block.html = true
			block.cause, block.fix = "this HTML runs on to the next blank line", "put a blank line after the HTML"
		case node.HasClosure() || strings.Contains(f.rawLine(block.last), "-->") || block.last == first:
			return
		default:
			block.cause, block.fix = "this HTML comment or element is not closed", "close it where it should end"
		}
	default:
		f.noteIndentedBrackets(block)
		return
	}
	f.hidden = append(f.hidden, block)
}

// noteIndentedBrackets finds bracketed items that indenting has made code of, as in a quoted standard.
func (f *flattener) noteIndentedBrackets(block hiddenBlock) {
	for number := block.first; number <= block.last; number++ {
		for _, match := range bracketOpener.FindAllStringSubmatch(f.rawLine(number), -1) {
			if f.ids.Matches(match[1]) {
				f.addStray(extract.Stray{Word: match[1], Line: number, Valid: true})
			}
		}
	}
}

// fenceIsClosed is also false for a fence that was closed by the end of a later block of code.
func (f *flattener) fenceIsClosed(block hiddenBlock) bool {
	opening := fence.FindStringSubmatch(f.rawLine(block.first))
	if opening == nil {
		return true
	}
	for number := block.first + 1; number <= block.last; number++ {
		if strings.HasPrefix(f.rawLine(number), opening[1]) {
			return false
		}
	}
	return fence.MatchString(f.rawLine(block.last + 1))
}

var tagThenText = regexp.MustCompile(`>([^<>]+)`)

// checkHiddenBlocks reads each such block as Markdown, and reports those in which that finds something.
func (d *document) checkHiddenBlocks() {
	for _, block := range d.hidden {
		var content strings.Builder
		for number := block.first + 1; number <= block.last; number++ {
			if text := d.rawLine(number); !fence.MatchString(text) && !strings.HasPrefix(strings.TrimSpace(text), "<") {
				content.WriteString(text)
			}
			content.WriteByte('\n')
		}
		inner := d.parse(d.file.Path, content.String())
		if past, isPast := errors.AsType[*limit.Error](inner.refusal); isPast {
			past.Line += block.first
			d.refusal = past
			return
		}
		inner.readSections()
		if id, line := inner.firstFound(); id != "" {
			d.report(finding.UnclosedBlock, block.first, id,
				fmt.Sprintf("%s, and hides %s on line %d", block.cause, id, block.first+line), block.fix)
		}
		for number := block.first; block.html && number <= block.last; number++ {
			for _, match := range tagThenText.FindAllStringSubmatch(d.rawLine(number), -1) {
				if lead := d.leadingID(match[1]); lead.id != "" {
					d.addStray(extract.Stray{Word: lead.id, Line: number, Valid: true})
				}
			}
		}
	}
}

// firstFound returns the first item or link target in the document, and its line.
func (d *document) firstFound() (id string, line int) {
	for _, declaration := range d.file.Declarations {
		if declaration.Form != extract.Code {
			return declaration.Item.ID, declaration.Item.Line
		}
	}
	for _, found := range d.file.Findings {
		if found.Code == string(finding.UnattachedMarker) {
			return "a link to " + found.ID, found.Line
		}
	}
	return "", 0
}

// checkEncoding reports bytes that are not UTF-8 in an item, or on a line where they may have spoilt an ID.
func (d *document) checkEncoding(original string) {
	if utf8.ValidString(original) {
		return
	}
	number, reported := 0, map[string]bool{}
	for text := range strings.Lines(original) {
		number++
		if utf8.ValidString(text) {
			continue
		}
		id := d.itemAt(number)
		if !reported[id] && (id != "" || (d.traced && d.vocabulary.MayCite(text))) {
			reported[id] = true
			d.report(finding.InvalidUTF8, number, id, "this line is not valid UTF-8, so its text cannot be trusted",
				"save the file as UTF-8; it is probably in a Windows or Latin-1 encoding")
		}
	}
}

func (d *document) itemAt(number int) string {
	id := ""
	for i := range d.file.Declarations {
		if item := &d.file.Declarations[i].Item; item.FirstLine <= number && number <= item.LastLine {
			id = item.ID
		}
	}
	return id
}
