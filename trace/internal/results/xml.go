package results

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/limit"
)

// xmlFile is an XML report while it is being read.
type xmlFile struct {
	*Report
	*xml.Decoder
	// source is the decoder that knows the position in the text.
	source *xml.Decoder
}

// shallow passes on tokens until the elements are nested too deep. It gives each element its lineAttribute.
type shallow struct {
	source *xml.Decoder
	depth  int
	origin *Origin
}

// lineAttribute holds the line on which an element starts, which a struct has no other way to decode.
const lineAttribute = "tracemarkLine"

func lineOf(element xml.StartElement) int {
	line, _ := strconv.Atoi(element.Attr[len(element.Attr)-1].Value)
	return line
}

func (s *shallow) Token() (xml.Token, error) {
	line, _ := s.source.InputPos()
	token, err := s.source.Token()
	s.origin.noteXML(token)
	switch element := token.(type) {
	case xml.StartElement:
		element.Attr = append(element.Attr, xml.Attr{Name: xml.Name{Local: lineAttribute}, Value: strconv.Itoa(line)})
		token = element
		s.depth++
		if s.depth > limit.Data {
			return nil, limit.TooDeep(0, limit.Data)
		}
	case xml.EndElement:
		s.depth--
	}
	return token, err
}

// controlReference matches a reference to a character that XML 1.0 forbids.
var controlReference = lazy.Regexp(`&#(?i:x0*(?:[0-8BCEF]|1[0-9A-F]|FFF[EF])|0*(?:[0-8]|1[124-9]|2\d|3[01]|6553[45]));`)

// asXML10 replaces the control characters that runners copy from a test's output, such as the escape that starts
// a colour code. XML 1.1 allows them. A NUL byte stays, since it is a sign of a damaged file.
func asXML10(text string) []byte {
	text = strings.Replace(text, `<?xml version="1.1"`, `<?xml version="1.0"`, 1)
	plain := controlReference().ReplaceAllLiteral([]byte(text), []byte("?"))
	for i, b := range plain {
		if 0 < b && b < ' ' && b != '\t' && b != '\n' && b != '\r' {
			plain[i] = '?'
		}
	}
	return plain
}

// readXML reads every root element, so that reports joined end to end lose nothing.
func (r *Report) readXML(text string) error {
	source := xml.NewDecoder(bytes.NewReader(asXML10(text)))
	source.CharsetReader = charset.NewReaderLabel
	if utf8.ValidString(text) {
		// A byte order mark has had it decoded already, or the declaration is left over from before a conversion.
		source.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	}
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
