package sheet

import (
	"slices"
	"strings"
)

// comment is one without its author and its time.
type comment struct{ cell, text string }

// readComments leaves out the copy of each thread that a workbook keeps for older programs.
func (w *workbook) readComments(legacyPart, threadedPart string) ([]comment, error) {
	threaded, err := w.readCommentPart(threadedPart)
	if err != nil {
		return nil, err
	}
	hasThread := map[string]bool{}
	for _, c := range threaded {
		hasThread[c.cell] = true
	}
	legacy, err := w.readCommentPart(legacyPart)
	legacy = slices.DeleteFunc(legacy, func(c comment) bool { return hasThread[c.cell] })
	return slices.DeleteFunc(append(legacy, threaded...), func(c comment) bool { return c.text == "" }), err
}

func (w *workbook) readCommentPart(name string) (comments []comment, err error) {
	if name == "" {
		return nil, nil
	}
	part, err := w.open(name)
	if err != nil {
		return nil, err
	}
	isAuthor := map[string]bool{}
	for range part.children {
		for e := range part.children {
			for child := range part.children {
				switch {
				case child.name == "author":
					isAuthor[unescape(part.text())] = true
				case child.name == "comment":
					comments = append(comments, comment{child.attribute("ref"), readLegacyText(part, isAuthor)})
				case child.name == "text" && e.name == "threadedComment":
					comments = append(comments, comment{e.attribute("ref"), strings.TrimSpace(unescape(part.text()))})
				}
			}
		}
	}
	return comments, part.err
}

// readLegacyText drops the first line if it is the author's name, which Excel puts there.
func readLegacyText(part *cursor, isAuthor map[string]bool) (text string) {
	for e := range part.children {
		if e.name == "text" {
			text = readRichText(part).show(font{})
		}
	}
	if name, rest, isSigned := strings.Cut(text, ":\n"); isSigned && isAuthor[name] {
		text = rest
	}
	return strings.TrimSpace(text)
}
