package finding_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
)

func duplicate(wording string, firstLine int) []trace.Finding {
	text := finding.KeyDuplicate.Say(wording, "REQ-1", trace.Place{Path: "a b.md", Line: firstLine})
	return finding.Gather([]trace.Finding{finding.At(codes.DuplicateID, "c.md", 9, "REQ-1", text, "")})
}

func TestAFingerprintOutlivesItsWordingAndItsLines(t *testing.T) {
	t.Parallel()
	released := duplicate("%s is also declared at %s", 3)[0]
	reworded := duplicate("see %[2]s, which has %[1]s too", 4)[0]
	if reworded.Message != "see a b.md:4, which has REQ-1 too" || reworded.Fingerprint != released.Fingerprint {
		t.Errorf("%q has the fingerprint %s, want %s", reworded.Message, reworded.Fingerprint, released.Fingerprint)
	}
}

func TestARewordedFindingComesBackWholeFromAnExport(t *testing.T) {
	t.Parallel()
	want := duplicate("see %[2]s, which has %[1]s too", 4)
	exported, err := json.Marshal(want)
	var got []trace.Finding
	if err := errors.Join(err, json.Unmarshal(exported, &got)); err != nil {
		t.Fatal(err)
	}
	finding.Restore(got, finding.RewordedKeys(want))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v,\nwant %#v", got, want)
	}
}

func TestColumnsAreThoseOfAWholeWord(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]trace.Columns{
		"é REQ-10, REQ-1.": {Start: 12, End: 17},
		"XREQ-1 REQ-12":    {},
	} {
		if got := finding.ColumnsOf(trace.Finding{ID: "REQ-1"}, line); got != want {
			t.Errorf("in %q: got %v, want %v", line, got, want)
		}
	}
}
