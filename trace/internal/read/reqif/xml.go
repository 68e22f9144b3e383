package reqif

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// node is an element, or some text if it has no name. Names are without their namespace, on which tools disagree.
// The methods take nil for an element that is absent.
type node struct {
	name, text     string
	attributes     []xml.Attr
	children       []*node
	line, lastLine int
}

func (n *node) attribute(name string) string {
	if n == nil {
		return ""
	}
	for _, a := range n.attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (n *node) child(name string) *node {
	if n == nil {
		return nil
	}
	for _, child := range n.children {
		if child.name == name {
			return child
		}
	}
	return nil
}

// within returns the elements inside the children that have a name.
func (n *node) within(name string) []*node {
	if n == nil {
		return nil
	}
	var elements []*node
	for _, list := range n.children {
		if list.name != name {
			continue
		}
		for _, element := range list.children {
			if element.name != "" {
				elements = append(elements, element)
			}
		}
	}
	return elements
}

// allText returns the text in a node at any depth, as it is written.
func (n *node) allText() string {
	if n == nil {
		return ""
	}
	if len(n.children) == 1 && n.children[0].name == "" {
		return n.children[0].text
	}
	var text strings.Builder
	n.writeText(&text)
	return text.String()
}

func (n *node) writeText(to *strings.Builder) {
	to.WriteString(n.text)
	if n.name == "br" {
		to.WriteByte('\n')
	}
	for _, child := range n.children {
		child.writeText(to)
	}
}

// stream reads XML an element at a time. It opens no other file, and expands no entity but those of HTML.
type stream struct {
	decoder *xml.Decoder
	// open holds the elements that have started and not ended.
	open []xml.Name
	// linesBefore is the length of an archive's earlier members.
	linesBefore int
}

func newStream(data []byte, linesBefore int) *stream {
	var source io.Reader = bytes.NewReader(data)
	hasMark := false
	for _, mark := range []string{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"} {
		hasMark = hasMark || bytes.HasPrefix(data, []byte(mark))
	}
	if hasMark {
		source = transform.NewReader(source, unicode.BOMOverride(transform.Nop))
	}
	decoder := xml.NewDecoder(source)
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(label string, rest io.Reader) (io.Reader, error) {
		// A byte order mark outranks the declaration, and one that could be read without a mark is not in UTF-16.
		if hasMark || strings.EqualFold(label, "utf-16") {
			return rest, nil
		}
		return charset.NewReaderLabel(label, rest)
	}
	return &stream{decoder: decoder, linesBefore: linesBefore}
}

// ownLine counts from the start of this XML, as errors do.
func (s *stream) ownLine() int {
	line, _ := s.decoder.InputPos()
	return line
}

func (s *stream) line() int { return s.linesBefore + s.ownLine() }

func (s *stream) refuse(cause, remedy string) error {
	return fmt.Errorf("%s at line %d; %s", cause, s.ownLine(), remedy)
}

func (s *stream) malformed(detail string) error {
	return s.refuse(fmt.Sprintf("the XML is cut off or malformed (%s)", detail), "export it again")
}

// next returns a token, or io.EOF at the end of well-formed XML.
func (s *stream) next() (xml.Token, error) {
	token, err := s.decoder.RawToken()
	if err != nil {
		return nil, s.explain(err)
	}
	switch token := token.(type) {
	case xml.StartElement:
		s.open = append(s.open, token.Name)
		if len(s.open) > maxDepth {
			return nil, limit.TooDeep(s.ownLine(), maxDepth)
		}
	case xml.EndElement:
		if len(s.open) == 0 || s.open[len(s.open)-1] != token.Name {
			return nil, s.malformed(fmt.Sprintf("unexpected </%s>", token.Name.Local))
		}
		s.open = s.open[:len(s.open)-1]
	case xml.Directive:
		if bytes.Contains(token, []byte("<!ENTITY")) {
			return nil, s.refuse("it declares an entity", "write the entity's text out, and delete the DOCTYPE")
		}
	}
	return token, nil
}

func (s *stream) explain(err error) error {
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case isSyntax:
		return s.malformed(syntax.Msg)
	case !errors.Is(err, io.EOF):
		return s.refuse(strings.TrimPrefix(err.Error(), "xml: "), "export it as XML 1.0 in UTF-8")
	case len(s.open) > 0:
		return s.malformed(fmt.Sprintf("<%s> is not closed", s.open[len(s.open)-1].Local))
	}
	return io.EOF
}

// tree reads the rest of the element that has just started on a line.
func (s *stream) tree(start xml.StartElement, line int) (*node, error) {
	root := &node{name: start.Name.Local, attributes: start.Attr, line: line}
	path := []*node{root}
	// textStart is the length of the path to the XHTML value that is open, or 0.
	textStart := 0
	for elements := 1; len(path) > 0; {
		parent := path[len(path)-1]
		line = s.line()
		token, err := s.next()
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			child := &node{name: token.Name.Local, attributes: token.Attr, line: line}
			parent.children = append(parent.children, child)
			path = append(path, child)
			elements++
			if textStart == 0 && (child.name == "THE-VALUE" || child.name == "THE-ORIGINAL-VALUE") {
				textStart = len(path)
			}
		case xml.EndElement:
			parent.lastLine = s.line()
			if len(path) == textStart {
				textStart = 0
			}
			path = path[:len(path)-1]
		case xml.CharData:
			if textStart > 0 || len(bytes.TrimSpace(token)) > 0 {
				parent.children = append(parent.children, &node{text: string(token)})
				elements++
			}
		}
		if textStart > 0 && len(path)-textStart > maxTextDepth {
			return nil, limit.TooDeep(s.ownLine(), maxTextDepth)
		}
		if elements > maxElements {
			cause := fmt.Sprintf("one %s has more than %d elements", root.name, maxElements)
			return nil, &limit.Error{Line: s.ownLine(), Cause: cause, Remedy: "split it"}
		}
	}
	return root, nil
}
