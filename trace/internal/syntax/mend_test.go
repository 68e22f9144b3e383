package syntax

import (
	"bytes"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// questionMarks is a parser for which each "?" is an error.
func questionMarks(text []byte) (errors []Span) {
	for at, c := range text {
		if c == '?' {
			errors = append(errors, Span{Start: at, End: at + 1})
		}
	}
	return errors
}

func TestMendingSkipsOnlyWhatIsInError(t *testing.T) {
	t.Parallel()
	const text = "class A { f(a ? b) { g(\"}\") ? } /* ( */ }"
	comment := strings.Index(text, "/*")
	lexed := Lexed{Comments: []Span{{Start: comment, End: comment + len("/* ( */")}}}
	mended := Mender{Errors: questionMarks, Keywords: NewKeywords("class", "import", "test")}.Mend(text, lexed)
	if mended.Text != strings.ReplaceAll(text, "?", " ") || len(mended.Skipped) != 2 {
		t.Errorf("got %+v", mended)
	}
}

// Verifies: REQ-LIMITS
func TestMendingStopsAtItsLimitAndLeavesTheRestAsWritten(t *testing.T) {
	t.Parallel()
	text := strings.Repeat("{?}\n", limit.MendTries)
	tries := 0
	firstOnly := func(text []byte) []Span {
		tries++
		if at := bytes.IndexByte(text, '?'); at >= 0 {
			return []Span{{Start: at, End: at + 1}}
		}
		return nil
	}
	mended := Mender{Errors: firstOnly, Keywords: NewKeywords("class", "import", "test")}.Mend(text, Lexed{})
	left := strings.Count(mended.Text, "?")
	if tries != limit.MendTries || left == 0 || left+len(mended.Skipped) != limit.MendTries {
		t.Errorf("after %d tries, %d are skipped and %d left", tries, len(mended.Skipped), left)
	}
}
