package tree

import (
	"bytes"
	"errors"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/limit"
)

// This file works out new content for a working file. It writes nothing.

const byteOrderMark = "\ufeff"

var lineEnd = lazy.Regexp(`\r\n?|\n`)

// Rewrite returns the saved bytes of a file below the root, and what they become if edit changes some of its lines.
// edit is given the lines without their ends. The encoding, the byte order mark and each line's end are kept.
func (t *Tree) Rewrite(root, path string, edit func(lines []string) error) (before, after []byte, err error) {
	before, _, err = readRegular(Join(root, path), limit.File)
	if err != nil {
		return nil, nil, err
	}
	form, text := t.encodingOf(path, before)
	if form == nil {
		return nil, nil, errors.New("a part of it is not in its encoding, and would be lost")
	}
	var edited []byte
	text, isMarked := bytes.CutPrefix(text, []byte(byteOrderMark))
	if isMarked {
		edited = append(edited, byteOrderMark...)
	}
	lines := lineEnd().Split(string(text), -1)
	if err := edit(lines); err != nil {
		return nil, nil, err
	}
	ends := append(lineEnd().FindAll(text, -1), nil)
	for i, line := range lines {
		edited = append(append(edited, line...), ends[i]...)
	}
	after, err = form.NewEncoder().Bytes(edited)
	return before, after, err
}

// encodingOf returns the encoding that a file is read in, and its text.
// It is nil if encoding the text gives other bytes.
func (t *Tree) encodingOf(path string, raw []byte) (encoding.Encoding, []byte) {
	var forms []encoding.Encoding
	if t.repo != nil {
		forms = formsOf(t.repo.conversionOf(path).encoding)
	}
	marked := encoding.Nop
	switch {
	case bytes.HasPrefix(raw, []byte{0xff, 0xfe}):
		marked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(raw, []byte{0xfe, 0xff}):
		marked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return firstThatFits(slices.Concat(forms, []encoding.Encoding{marked}), raw)
}

// firstThatFits returns the first encoding that all of some bytes are in, and their text. It is nil if there is none.
func firstThatFits(forms []encoding.Encoding, raw []byte) (encoding.Encoding, []byte) {
	for _, form := range forms {
		text, decodeErr := form.NewDecoder().Bytes(raw)
		again, encodeErr := form.NewEncoder().Bytes(text)
		if decodeErr == nil && encodeErr == nil && bytes.Equal(again, raw) {
			return form, text
		}
	}
	return nil, raw
}
