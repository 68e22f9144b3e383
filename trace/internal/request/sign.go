package request

import (
	"bytes"
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/words"
)

// Signing is what is to be written into a request's file.
type Signing struct {
	Request *Request
	// State is the new one, or "" to leave it.
	State string
	Signatures

	parser parser
}

// Sign prepares to add signatures to one of today's requests.
func (l *Ledger) Sign(r *Request, state string, added Signatures) *Signing {
	return &Signing{Request: r, State: state, Signatures: added, parser: l.parser}
}

// Apply returns the file's new content, with its encoding and line ends as they were.
// It fails unless that reads back as the request that was judged, and signed.
func (s *Signing) Apply(old []byte) ([]byte, error) {
	text, err := tree.Decode(old)
	if err != nil {
		return nil, err
	}
	before := s.parser.parse(s.Request.ID, s.Request.Path, text)
	if before.Meaning != s.Request.Meaning || len(before.Closings) != len(s.Request.Closings) {
		return nil, fmt.Errorf("%s was changed meanwhile; read it, and try again", before.ID)
	}
	state := before.State
	if s.State != "" {
		state = s.State
		text = withState(text, before.state, state)
	}
	text = withSignatures(text, s.Signatures)
	after := s.parser.parse(before.ID, before.Path, text)
	if after.Meaning != before.Meaning || after.State != state || !s.isIn(after, before) {
		return nil, fmt.Errorf(
			`%s cannot be signed as it is laid out; write its state plainly, as in "State: %s"`,
			before.ID,
			before.State,
		)
	}
	return savedLike(old, text), nil
}

// savedLike gives text the byte order mark, the encoding and the line ends of a file.
func savedLike(old []byte, text string) []byte {
	const mark = "\ufeff"
	form := encoding.Nop
	for _, marked := range []encoding.Encoding{
		encoding.Nop,
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		if bytes.HasPrefix(old, encoded(marked, mark)) {
			form = marked
			text = mark + text
		}
	}
	if bytes.Contains(old, encoded(form, "\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return encoded(form, text)
}

func encoded(form encoding.Encoding, text string) []byte {
	content, _ := form.NewEncoder().Bytes([]byte(text)) // Unicode's encodings take any text.
	return content
}

func (s *Signing) isIn(after, before *Request) bool {
	return len(after.Acceptances) == len(before.Acceptances)+len(s.Acceptances) &&
		len(after.Closings) == len(before.Closings)+len(s.Closings)
}

// Summary says what is signed, a line for each thing.
func (s *Signing) Summary() string {
	var text strings.Builder
	for _, accepted := range s.Acceptances {
		fmt.Fprintf(
			&text,
			"%s: accepted %s, for %s\n",
			s.Request.ID,
			accepted.Signature,
			strings.Join(s.Request.Impacts, ", "),
		)
	}
	for _, closing := range s.Closings {
		fmt.Fprintf(
			&text,
			"%s: closed %s, with %s\n",
			s.Request.ID,
			closing.Signature,
			words.Count(len(closing.Finals), "final wording"),
		)
		for _, final := range closing.Finals {
			fmt.Fprintln(&text, strings.TrimRight("  "+final.Item+" "+final.Note, " "))
		}
	}
	return text.String()
}
