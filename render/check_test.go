package render

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/report"
)

// floodedCheck has one violation of its own, and 60 with one cause.
func floodedCheck(repo string) *report.Check {
	r := &report.Check{
		Header: report.Header{Schema: "tracemark.check/1", Notices: []trace.Notice{}},
		Gate:   &report.Gate{Outcome: report.Unfit, Unread: []string{}}, FailOn: []codes.Kind{codes.Violation},
	}
	for i := range 61 {
		r.Findings = append(r.Findings, trace.Finding{
			Code: codes.UnknownID, Kind: codes.Violation, Repo: repo, Place: trace.Place{Path: "plan.md", Line: i + 1},
			Message: fmt.Sprintf("TC-%d is unknown", i), Fix: "declare it",
			Setting: trace.Setting{Cause: "IDs like *TC-1* fit no type", Key: "types", Line: `tc: {id: 'TC-\d+'}`},
		})
	}
	r.Findings[0].Setting = trace.Setting{}
	r.SharedCauses = report.SharedCauses(r.Findings)
	return r
}

func checkInPlainText(w io.Writer, r *report.Check) error { return CheckText(w, r, Style{}) }

func printed(t *testing.T, write func(io.Writer, *report.Check) error, r *report.Check) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out, r); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestASharedCauseIsSaidOnce(t *testing.T) {
	t.Parallel()
	const text = `violations (61):
  60 findings with one cause: unknown-id: IDs like *TC-1* fit no type
    plan.md:2
    plan.md:3
    plan.md:4
    and 57 more; --all lists each one
    fix: add under types in .tracemark.yaml: tc: {id: 'TC-\d+'}
  plan.md:1: unknown-id: TC-0 is unknown
    fix: declare it

items: 0 · links: 0 · violations: 61 · gaps: 0 · suspects: 0 — FAILED
`
	if got := printed(t, checkInPlainText, floodedCheck("")); !strings.HasSuffix(got, text) {
		t.Errorf("got:\n%s", got)
	}
	markdown := strings.ReplaceAll(`## 61 violations

- 60 findings with one cause: unknown-id — IDs like \*TC-1\* fit no type.
  - ´plan.md:2´
  - ´plan.md:3´
  - ´plan.md:4´
  - and 57 more; ´--all´ lists each one
  - fix: add under ´types´ in ´.tracemark.yaml´ of sibling pump: ´tc: {id: 'TC-\d+'}´
- ´plan.md:1´ unknown-id — TC-0 is unknown. Fix: declare it.

`, "´", "`")
	if got := printed(t, CheckMarkdown, floodedCheck("pump")); !strings.Contains(got, markdown) {
		t.Errorf("got:\n%s", got)
	}
}

func TestEachFindingWithASharedCauseCanStillBeRead(t *testing.T) {
	t.Parallel()
	folded := floodedCheck("")
	all := floodedCheck("")
	all.ListAll = true
	for format, got := range map[string]string{
		"text": printed(t, checkInPlainText, all), "markdown": printed(t, CheckMarkdown, all),
		"json": printed(t, JSON, folded), "sarif": printed(t, CheckSARIF, folded),
		"github": printed(t, CheckGitHub, folded),
	} {
		if listed := strings.Count(got, " is unknown"); listed != 61 || strings.Contains(got, "with one cause") {
			t.Errorf("%s lists %d findings:\n%s", format, listed, got)
		}
	}
}

func TestSharedCausesFitTheSchema(t *testing.T) {
	t.Parallel()
	schema, err := jsonschema.NewCompiler().Compile("../docs/schema/check.json")
	if err != nil {
		t.Fatal(err)
	}
	got := printed(t, JSON, floodedCheck("pump"))
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(got))
	if err != nil {
		t.Fatal(err)
	}
	if err := schema.Validate(document); err != nil || !strings.Contains(got, `"count": 60`) {
		t.Errorf("%v in:\n%s", err, got)
	}
}
