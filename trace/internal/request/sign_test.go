package request

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

const (
	qa        = "Quality Assurance <qa@example.com>"
	signedOn  = "2026-03-02T09:00:00Z"
	plainForm = "# CR-1 Title\n\n- State: draft\n- Impacts: REQ-1\n"
)

func must[T any](t *testing.T) func(T, error) T {
	t.Helper()
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func ledgerOf(t *testing.T, file string) (*Ledger, *Request) {
	t.Helper()
	c, err := config.Parse("test", "version: 1\ntypes: {r: {id: 'REQ-\\d+'}}\nchange_requests: {dir: requests}")
	if err != nil {
		t.Fatal(err)
	}
	ledger := Open(c, "requests", oneRequest(must[string](t)(tree.Decode([]byte(file)))), Home{})
	return ledger, ledger.Find("CR-1")
}

// signedTwice returns a file as it is after it was accepted and closed.
func signedTwice(t *testing.T, file string) string {
	t.Helper()
	ledger, r := ledgerOf(t, file)
	signed := Signed{report.Signature{By: qa, Date: signedOn}, r.Meaning}
	accepted := must[[]byte](t)(ledger.Sign(r, "accepted", Signatures{Acceptances: []Signed{signed}}).Apply([]byte(file)))
	ledger, r = ledgerOf(t, string(accepted))
	final := Final{Item: "REQ-1", Note: "Health probe", Digest: r.Meaning, Authors: []string{"Dev <dev@example.com>"}}
	closing := Closing{Signed: signed, Repo: "pump", Baseline: "v1", Finals: []Final{final}}
	return string(must[[]byte](t)(ledger.Sign(r, Closed, Signatures{Closings: []Closing{closing}}).Apply(accepted)))
}

// Verifies: REQ-SIGNED
func TestSigningChangesOnlyTheStateAndTheEndOfTheFile(t *testing.T) {
	t.Parallel()
	layouts := map[string]string{
		"list":         plainForm,
		"bold":         "# CR-1 Title\n\n**State:** draft\n\n**Impacts:** REQ-1\n",
		"front matter": "---\nstate: draft\nimpacts: [REQ-1]\n---\n\n# CR-1 Title\n",
		"table":        "# CR-1 Title\n\n| Field | Value |\n|---|---|\n| State | draft |\n| Impacts | REQ-1 |\n",
	}
	encodings := map[string]encoding.Encoding{
		"UTF-8":     unicode.UTF8,
		"UTF-8 BOM": unicode.UTF8BOM,
		"UTF-16 LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	for layout, text := range layouts {
		// In UTF-16, one byte of "č" is that of a carriage return.
		text += "\nThe čidlo sensor is slow.\n"
		want := signedTwice(t, text)
		if !strings.HasPrefix(want, strings.Replace(text, "draft", Closed, 1)+"\n"+heading+"\n\n- Accepted by "+qa) {
			t.Errorf("%s becomes:\n%s", layout, want)
		}
		for name, form := range encodings {
			for _, end := range []string{"\n", "\r\n"} {
				saved := func(text string) string {
					return must[string](t)(form.NewEncoder().String(strings.ReplaceAll(text, "\n", end)))
				}
				if got := signedTwice(t, saved(text)); got != saved(want) {
					t.Errorf("%s in %s with %q becomes %.80q", layout, name, end, got)
				}
			}
		}
	}
}

// Verifies: REQ-SIGNED
func TestSigningReplacesTheWholeState(t *testing.T) {
	t.Parallel()
	want := signedTwice(t, plainForm)
	for _, state := range []string{"in review", "draft (by Dev\n  on 2026-03-01)", "\xe9bauche"} {
		if got := signedTwice(t, strings.Replace(plainForm, "draft", state, 1)); got != want {
			t.Errorf("%q becomes:\n%s", state, got)
		}
	}
}

// Verifies: REQ-SIGNED
func TestSignaturesOutlastAFormatter(t *testing.T) {
	t.Parallel()
	file := signedTwice(t, plainForm)
	_, before := ledgerOf(t, file)
	for name, edit := range map[string]*strings.Replacer{
		"wrapped":            strings.NewReplacer(" <", "\n  <", " as ", "\n  as ", "Health ", "Health\n  ", " on ", " on\n"),
		"other bullets":      strings.NewReplacer("\n- ", "\n*   "),
		"indented":           strings.NewReplacer("\n- ", "\n  - "),
		"underlined heading": strings.NewReplacer(heading, "Signed with tracemark\n---------------------"),
		"closed heading":     strings.NewReplacer(heading, heading+" ##"),
		"unbreakable spaces": strings.NewReplacer("by ", "by\u00a0", " <", "\u00a0<", "with ", "with\u00a0"),
		"wrapped state":      strings.NewReplacer("State: closed", "State: closed (by QA\n  on 2026-03-02)"),
	} {
		_, after := ledgerOf(t, edit.Replace(file))
		if after.Meaning != before.Meaning || after.entries() != before.entries() {
			t.Errorf("%s: it means %s, not %s, and is signed:\n%s", name, after.Meaning, before.Meaning, after.entries())
		}
	}
}
