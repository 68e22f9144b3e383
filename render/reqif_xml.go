package render

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"strings"

	"github.com/tracemark/tracemark/trace"
)

// reqifWriter writes indented XML. The first error sticks.
type reqifWriter struct {
	out      *bufio.Writer
	markdown xhtmlConverter
	depth    int
	err      error
}

// xmlSafe leaves no character that XML forbids, or that would control a terminal.
func xmlSafe(text string) string {
	text = PrintableBut(text, "\n\t"+directionMarks)
	return strings.ReplaceAll(strings.ReplaceAll(text, "\uFFFE", "\uFFFD"), "\uFFFF", "\uFFFD")
}

func escapeXML(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(xmlSafe(text)))
	return escaped.String()
}

// attr returns an XML attribute, with a space before it.
func attr(name, value string) string { return " " + name + `="` + escapeXML(value) + `"` }

func (x *reqifWriter) line(markup string) {
	_, _ = x.out.WriteString(strings.Repeat("  ", x.depth) + markup + "\n")
}

func (x *reqifWriter) element(tag, attributes string, content func()) {
	x.line("<" + tag + attributes + ">")
	x.depth++
	content()
	x.depth--
	x.line("</" + tag + ">")
}

func (x *reqifWriter) empty(tag, attributes string) { x.line("<" + tag + attributes + "/>") }

func (x *reqifWriter) text(tag, text string) {
	x.line("<" + tag + ">" + escapeXML(text) + "</" + tag + ">")
}

// reference points at the element with a tag and an identifier.
func (x *reqifWriter) reference(role, tag, id string) {
	x.line("<" + role + "><" + tag + "-REF>" + id + "</" + tag + "-REF></" + role + ">")
}

func (x *reqifWriter) xhtml(tag, markdown string, figures []trace.Figure) {
	markup, err := x.markdown.convert(markdown, figures)
	x.err = cmp.Or(x.err, err)
	x.line("<" + tag + `><div xmlns="http://www.w3.org/1999/xhtml">` + markup + "</div></" + tag + ">")
}
