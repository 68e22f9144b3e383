package convert

import (
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/read/asciidoc"
	"github.com/tracemark/tracemark/trace/internal/read/doorstop"
	"github.com/tracemark/tracemark/trace/internal/read/record"
	"github.com/tracemark/tracemark/trace/internal/read/rst"
	"github.com/tracemark/tracemark/trace/internal/read/strictdoc"
)

// This file converts the formats that people write by hand.

func newTextWriter(text string) *writer { return &writer{written: strings.Split(text, "\n")} }

func fromRST(_, text string) (*Page, error) {
	document, err := rst.Parse(text)
	if err != nil {
		return nil, err
	}
	w := newTextWriter(text)
	w.page.LinkField, w.page.LinksIn = "links", rst.Links
	return w.document(document), nil
}

func fromASCIIDoc(_, text string) (*Page, error) {
	document, err := asciidoc.Parse(text, mayBeID)
	if err != nil {
		return nil, err
	}
	w := newTextWriter(text)
	w.page.HasAnchors = true
	return w.document(document), nil
}

// mayBeID holds for a word with letters and a digit, and for capitals that a sign joins.
func mayBeID(word string) bool {
	isJoined := strings.ContainsAny(word, "-_") && word == strings.ToUpper(word)
	return strings.ContainsFunc(word, unicode.IsLetter) && (isJoined || strings.ContainsFunc(word, unicode.IsDigit))
}

func fromStrictDoc(_, text string) (*Page, error) {
	document, err := strictdoc.Parse(text, rst.ToMarkdown)
	if err != nil {
		return nil, err
	}
	w := newTextWriter(text)
	w.page.OnlyMarked = true
	return w.document(document), nil
}

func fromDoorstop(file, text string) (page *Page, err error) {
	format := doorstop.Recognise(file, text)
	if format == "" {
		return page, doorstop.CheckUnrecognised(file, text)
	}
	document, err := doorstop.Parse(file, text, format)
	if err != nil {
		return nil, err
	}
	w := newTextWriter(text)
	w.page.OnlyMarked, w.page.LinkField = true, "links"
	return w.document(document), nil
}

// fromMarkdown converts an item of Doorstop, and a document with needs in MyST. The lines around those stay as they
// are.
func fromMarkdown(file, text string) (*Page, error) {
	page, err := fromDoorstop(file, text)
	if page != nil || err != nil {
		return page, err
	}
	needs, faults := rst.MyST(text)
	if len(needs)+len(faults) == 0 {
		return page, nil
	}
	w := newTextWriter(text)
	w.page.LinkField, w.page.LinksIn = "links", rst.Links
	next := 1
	for _, need := range needs {
		w.copyLines(next, need.Line-1)
		if need.Item == nil {
			w.copyLines(max(next, need.Line), need.Line)
			w.line("", need.Line)
		}
		w.part(need)
		next = max(next, need.LastLine+1)
	}
	w.copyLines(next, len(w.written))
	return w.document(&record.Document{Faults: faults}), nil
}

func (w *writer) copyLines(first, last int) {
	for at := first; at <= last; at++ {
		line := w.written[at-1]
		if title := strings.TrimLeft(line, "#"); title != line && strings.HasPrefix(title, " ") {
			w.level = len(line) - len(title)
		}
		w.line(line, at)
	}
}
