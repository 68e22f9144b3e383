package request

import (
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/report"
)

// oneRequest is a folder with one request, and no history.
type oneRequest string

func (oneRequest) ListFolder(string) ([]string, error) { return []string{"CR-1.md"}, nil }

func (r oneRequest) ReadText(string) (string, error) { return string(r), nil }

// FuzzRequest holds that a request is accepted only in so many words, that one which lists nothing is reported,
// and that signing one either fails or leaves it accepted as it read.
func FuzzRequest(f *testing.F) {
	f.Add("# CR-1 — Title\n\n- State: accepted (by A)\n- Impacts: REQ-1, REQ-3..5 (b), ~~REQ-9~~\n\n## Why\n", "A_b *c*")
	f.Add("---\nstatus: Accepted\nimpacts: [REQ-1]\n---\n| State | draft |\n|-|-|\n", "B")
	f.Add("State: draft\nImpacts: REQ-1\n"+heading+"\n- Closed in `a` by A <a> on 2026-01-01T00:00:00Z as removed\n", "`")
	c, err := config.Parse("test", "version: 1\ntypes: {r: {id: 'REQ-\\d+'}}\nchange_requests: {dir: requests}")
	if err != nil {
		f.Fatal(err)
	}
	policy := Policy{ChangeRequests: c.ChangeRequests}
	f.Fuzz(func(t *testing.T, text, name string) {
		ledger := Open(c, "requests", oneRequest(text), Home{})
		r := ledger.Find("CR-1")
		isOpen := ledger.Judge(r, policy).IsOpen
		if isOpen && !strings.Contains(strings.ToLower(r.State), "accepted") {
			t.Errorf("the state %q counts as accepted", r.State)
		}
		if len(r.Faults)+len(r.Lacks(c.ChangeRequests)) == 0 && (r.State == "" || len(r.Impacts) == 0) {
			t.Errorf("nothing is reported of %+v", r.Request)
		}
		signed := Signed{report.Signature{By: name + " <a@example.invalid>", Date: "9999-01-01T00:00:00Z"}, r.Meaning}
		written, err := ledger.Sign(r, "accepted", Signatures{Acceptances: []Signed{signed}}).Apply([]byte(text))
		if err != nil || strings.ContainsRune(text, '\r') {
			return
		}
		again := Open(c, "requests", oneRequest(written), Home{})
		if s := again.Judge(again.Find("CR-1"), policy); !s.IsOpen || s.Meaning != r.Meaning {
			t.Errorf("signing gave %q", written)
		}
	})
}
