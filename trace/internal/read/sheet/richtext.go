package sheet

import (
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

// richText is the text of a cell, in runs that may each have a font of their own.
type richText []run

type run struct {
	text    string
	hasFont bool
	font
}

// font is what bears on the meaning of a text.
type font struct {
	isStruck bool
	// position is "superscript" or "subscript" for text that is off the line.
	position string
}

func (w *workbook) readSharedStrings(name string) error {
	if name == "" {
		return nil
	}
	part, err := w.open(name)
	if err != nil {
		return err
	}
	for range part.children {
		for e := range part.children {
			if e.name == "si" {
				w.sharedStrings = append(w.sharedStrings, readRichText(part))
			}
			if len(w.sharedStrings) > maxCells {
				return w.addCells(len(w.sharedStrings), 0)
			}
		}
	}
	return part.err
}

// readRichText leaves out the guides to pronunciation that Japanese text may have.
func readRichText(part *cursor) (text richText) {
	for e := range part.children {
		var r run
		switch e.name {
		case "t":
			r.text = unescape(part.text())
		case "r":
			r = readRun(part)
		}
		if r.text != "" {
			text = append(text, r)
		}
	}
	return text
}

func readRun(part *cursor) (r run) {
	for e := range part.children {
		switch e.name {
		case "t":
			r.text = unescape(part.text())
		case "rPr":
			r.hasFont = true
			for property := range part.children {
				switch property.name {
				case "strike":
					r.isStruck = isOn(property.attribute("val"))
				case "vertAlign":
					r.position = property.attribute("val")
				}
			}
		}
	}
	return r
}

// isOn reads the value of a property of a font, which is on unless it says otherwise.
func isOn(value string) bool { return value != "0" && value != "false" }

// show returns the text with its struck, raised and lowered parts marked. A run without a font has that of its cell.
func (text richText) show(ofCell font) string {
	fontOf := func(r run) font {
		if r.hasFont {
			return r.font
		}
		return ofCell
	}
	if len(text) == 1 && fontOf(text[0]) == (font{}) {
		return text[0].text
	}
	var shown, struck, alike strings.Builder
	for i, r := range text {
		own := fontOf(r)
		alike.WriteString(r.text)
		if i+1 < len(text) && fontOf(text[i+1]) == own {
			continue
		}
		piece := own.place(alike.String())
		alike.Reset()
		if own.isStruck {
			struck.WriteString(piece)
			continue
		}
		shown.WriteString(strike(struck.String()) + piece)
		struck.Reset()
	}
	return shown.String() + strike(struck.String())
}

// place keeps 10³ apart from 103.
func (f font) place(text string) string {
	switch f.position {
	case "superscript":
		return record.Raised(text)
	case "subscript":
		return record.Lowered(text)
	}
	return text
}

// strike marks each line by itself and leaves the spaces outside, as Markdown needs.
func strike(text string) string {
	var marked strings.Builder
	for line := range strings.Lines(text) {
		if words := strings.TrimSpace(line); words != "" {
			line = strings.Replace(line, words, "~~"+words+"~~", 1)
		}
		marked.WriteString(line)
	}
	return marked.String()
}

// escapedCharacter is how a workbook writes a character that XML cannot hold.
var escapedCharacter = lazy.Regexp(`_x[0-9A-Fa-f]{4}_`)

func unescape(text string) string {
	if strings.Contains(text, "_x") {
		text = escapedCharacter().ReplaceAllStringFunc(text, func(escape string) string {
			code, _ := strconv.ParseUint(escape[2:6], 16, 16)
			return string(rune(code))
		})
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
