package results

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// xmlFile is an XML report while it is being read.
type xmlFile struct {
	*Report
	*xml.Decoder
	// source is the decoder that knows the position in the text.
	source *xml.Decoder
}

// shallow passes on tokens until the elements are nested too deep.
type shallow struct {
	source *xml.Decoder
	depth  int
	origin *Origin
}

func (s *shallow) Token() (xml.Token, error) {
	token, err := s.source.Token()
	s.origin.noteXML(token)
	switch token.(type) {
	case xml.StartElement:
		s.depth++
		if s.depth > limit.Data {
			return nil, limit.TooDeep(0, limit.Data)
		}
	case xml.EndElement:
		s.depth--
	}
	return token, err
}

// readXML reads every root element, so that reports joined end to end lose nothing.
func (r *Report) readXML(text string) error {
	source := xml.NewDecoder(strings.NewReader(text))
	source.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	f := xmlFile{r, xml.NewTokenDecoder(&shallow{source: source, origin: &r.Origin}), source}
	for {
		token, err := f.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return f.malformed(err)
		}
		if root, ok := token.(xml.StartElement); ok {
			if err := f.readRoot(root); err != nil {
				return err
			}
		}
	}
}

func (f xmlFile) readRoot(root xml.StartElement) error {
	switch root.Name.Local {
	case "testsuites", "testsuite":
		return f.readJUnit(root)
	case "TestRun":
		return f.readTRX(root)
	}
	return f.errorAt(f.line(), fmt.Sprintf("<%s> starts no known kind of test report", root.Name.Local), useKnownFormat)
}

func (f xmlFile) line() int {
	line, _ := f.source.InputPos()
	return line
}

func (f xmlFile) malformed(err error) error {
	if past, isPast := errors.AsType[*limit.Error](err); isPast {
		return f.errorAt(f.line(), past.Cause, past.Remedy)
	}
	cause := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		cause = syntax.Msg
	}
	return f.errorAt(f.line(), fmt.Sprintf("the XML is cut off or malformed (%s)", cause), runAgain)
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
