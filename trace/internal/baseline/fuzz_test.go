package baseline

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
)

// oneRequest is a folder with one request, and no history.
type oneRequest struct {
	Reader
	text string
}

func (oneRequest) ListFolder(string) ([]string, error) { return []string{"CR-1.md"}, nil }

func (r oneRequest) ReadText(path string) (string, error) {
	if path == ReviewsFile {
		return "", fs.ErrNotExist
	}
	return r.text, nil
}

// FuzzRequest holds that a request is accepted only in so many words, and that one which lists nothing is reported.
func FuzzRequest(f *testing.F) {
	f.Add("# CR-1 — Title\n\n- State: accepted (by A)\n- Impacts: REQ-1, REQ-3..5 (b), ~~REQ-9~~\n\n## Why\n")
	f.Add("---\nstatus: Accepted\nimpacts: [REQ-1]\n---\n| State | draft |\n|-|-|\n")
	c, err := config.Parse("test", "version: 1\ntypes: {r: {id: 'REQ-\\d+'}}\nchange_requests: {dir: requests}")
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		j := Judge(Subject{Version: Version{Config: c, Graph: trace.NewGraph(nil, nil)}, Reader: oneRequest{text: text}})
		r := j.Requests.Find("CR-1")
		if r.Accepted && !strings.Contains(strings.ToLower(r.State), "accepted") {
			t.Errorf("the state %q counts as accepted", r.State)
		}
		if len(j.Findings) == 0 && (r.State == "" || (r.Accepted && len(r.Impacts) == 0)) {
			t.Errorf("nothing is reported of %+v", r.Request)
		}
	})
}

// FuzzReviews holds that writing the file again loses no review and changes none.
func FuzzReviews(f *testing.F) {
	f.Add(reviewsHeader + "\n" + `{"item":"A-1","cause":"B-1","baseline":"v1","decision":"updated","reason":"r","by":"b","date":"d","item_digest":"1","cause_digest":"2"}` + "\n")
	f.Add("<<<<<<< a\n")
	f.Fuzz(func(t *testing.T, text string) {
		read, fault := parseReviews(text)
		written, err := AddReviews(text, nil)
		if (fault == nil) != (err == nil) {
			t.Fatalf("reading gives %v, and writing %v", fault, err)
		}
		if again, fault := parseReviews(written); fault != nil || !slices.Equal(read, again) {
			t.Errorf("%+v became %+v: %v", read, again, fault)
		}
	})
}
