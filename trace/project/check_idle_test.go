package project_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func (r repo) strictCheck() *report.Check {
	r.t.Helper()
	checked, err := r.check(project.CheckQuery{Strict: true})
	r.must(err)
	return checked
}

// noticesCoded returns the messages of the notices with one code.
func noticesCoded(h report.Header, code string) string {
	h.Notices = slices.DeleteFunc(slices.Clone(h.Notices), func(n trace.Notice) bool { return string(n.Code) != code })
	return noticesOf(h)
}

func expectNotice(tb testing.TB, h report.Header, code, want string) {
	tb.Helper()
	if got := noticesCoded(h, code); !strings.Contains(got, want) || (want == "" && got != "") {
		tb.Errorf("%s: got %q, want %q", code, got, want)
	}
}

// Verifies: REQ-GATE-ON
func TestARuleThatMissesItsItemsIsSaid(t *testing.T) {
	t.Parallel()
	const doc = "## REQ-1\nCriticality: security\nLevel: SIL2\nClass: class B\n## REQ-2\nCriticality: comfort\nKind: safety\n## REQ-3\nKind: safetty\n"
	const allUnset = " | field-unset REQ-1 | field-unset REQ-2 | field-unset REQ-3"
	for where, want := range map[string]string{
		"Criticality: security":           "uncovered REQ-1",
		"Criticality: securty":            "misspelt-rule | rule-idle r",
		"Criticality: [comfort, securty]": "misspelt-rule | uncovered REQ-2",
		"Criticality: none":               "uncovered REQ-3",
		"Critcality: security":            "misspelt-rule" + allUnset,
		"Kind: safety":                    "misspelt-field REQ-3 | uncovered REQ-2 | field-unset REQ-1",
		"Criticality: privacy":            "rule-idle r",
		"Owner: sales":                    allUnset,
		"Level: SIL3":                     "field-unset REQ-2 | field-unset REQ-3",
		"Class: class C, Kind: comfort":   "rule-idle r",
	} {
		rule := "rules: [{name: r, type: requirement, needs: Verifies, where: {" + where + "}}]"
		r := newRepo(t, files{".tracemark.yaml": basicConfig + rule, "docs/a.md": doc})
		r.replace(".tracemark.yaml", "requirement: {", "requirement: {defaults: {Criticality: none}, ")
		checked := r.strictCheck()
		expect(t, where, findingsOf(checked.Findings), want)
		expectNotice(t, checked.Header, "rules-none", "")
	}
	expectNotice(t, newRepo(t, basic(nil)).strictCheck().Header, "rules-none", "coverage: NOT CHECKED")
}

// Verifies: REQ-GATE-ON
func TestAGlobOfCodeThatMatchesNothingIsSaid(t *testing.T) {
	t.Parallel()
	for setting, c := range map[string]struct{ notice, refusal string }{
		"code: {components: [src, gone]}":       {"", ""},
		"code: {components: gone}":              {"code.components: 'gone' matches no file", ""},
		"code: {components: '*.py'}":            {"nearly matches src/a.py", ""},
		"code: {components: [lib, scr]}":        {"nearly matches src/a.py", "code.components"},
		"code: {tests: Tests}":                  {"nearly matches tests/unit/test_a.py", "code.tests"},
		"code: {levels: {unit: tests/uint/**}}": {"nearly matches tests/unit/test_a.py", "code.levels.unit"},
		"folders: {pay: srcs}":                  {"nearly matches src/a.py", "folders.pay"},
	} {
		r := newRepo(t, files{
			".tracemark.yaml": "version: 1\ntypes: {req: {id: 'REQ-\\d+'}}\n" + setting, "a.md": "## REQ-1\n", "src/a.py": "", "tests/unit/test_a.py": "",
		})
		checked, err := r.check(project.CheckQuery{})
		r.must(err)
		if strings.HasPrefix(c.notice, "nearly") {
			expectText(t, checked.Findings[0].Message, c.notice)
			expectNotice(t, r.impact("REQ-1").Header, "glob-mistaken", c.notice)
		} else {
			expectNotice(t, checked.Header, "glob-unmatched", c.notice)
		}
		if _, err = r.check(project.CheckQuery{Strict: true}); c.refusal != "" {
			expectError(t, err, "cannot judge strictly", c.refusal)
		} else {
			r.must(err)
		}
	}
}

// Verifies: REQ-GATE-ON
func TestAFamilyWithoutATypeIsAGapThatEveryWalkNames(t *testing.T) {
	t.Parallel()
	const headings = "## NFR-001 Speed\n\nIt shall be fast.\n\n## NFR-002 Up\n\nIntro.\n\nIt shall be up.\n"
	for _, c := range []struct{ path, text, want string }{
		{"docs/nfr.md", headings, "NFR-001, NFR-002 in docs/nfr.md"},
		{"elsewhere/nfr.md", headings, "NFR-001, NFR-002 in elsewhere/nfr.md"},
		{"docs/a.md", "- **SEC-1**: It shall lock.\n- **SEC-2**: It shall log.\n", "SEC-1, SEC-2"},
		{"docs/a.md", "| ID | Text |\n|---|---|\n| FR-1 | It must lock |\n| FR-2 | It must log |\n", "FR-1, FR-2"},
		{"docs/a.md", "## read_int8\n\nIt shall read.\n\n## read_int16\n\nIt shall read.\n", ""},
		{"templates/nfr.md", headings, ""},
		{"docs/a.md", strings.ReplaceAll(headings, "NFR", "ADR"), ""},
		{"docs/a.md", strings.ReplaceAll(headings, "shall", "may"), ""},
		{"docs/a.md", "## NFR-001 Alone\n\nIt shall be.\n", ""},
	} {
		r := newRepo(t, basic(files{c.path: c.text}))
		expectNotice(t, r.impact("REQ-1").Header, "family-untyped", c.want)
		if checked := r.strictCheck(); checked.Passed != (c.want == "") {
			t.Errorf("%s\ngives %q", c.text, findingsOf(checked.Findings))
		}
	}
}

// Verifies: REQ-GATE-ON, REQ-FROZEN
func TestARequiredBaselineMustBeThere(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{".tracemark.yaml": controlledConfig})).commit()
	r.git("tag V1")
	expectNotice(t, r.strictCheck().Header, "baseline-none", "only letter case keeps V1 from matching")

	r.replace(".tracemark.yaml", `"v*",`, `"v*", required: true,`)
	_, err := r.check(project.CheckQuery{})
	expectError(t, err, "baselines.release is required", "git fetch --tags", "V1")
	expectText(t, noticesOf(r.impact("REQ-1").Header), "baselines: NOT VERIFIED")

	r.commit().git("tag v2")
	expect(t, "tagged", r.violations(), "")
	r.commit().replace(".tracemark.yaml", "required: true,", "")
	expect(t, "no longer required", r.violations(), "baseline-weakened")

	early := newRepo(t, nil).commit()
	early.git("tag v0")
	early.write(basic(files{".tracemark.yaml": strings.Replace(controlledConfig, `"v*",`, `"v*", required: true,`, 1)}))
	_, err = early.commit().check(project.CheckQuery{})
	expectError(t, err, "is required, but v0 is from before")
}

// Verifies: REQ-EVIDENCE
func TestASkipIsAGap(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{
		"docs/manual.md":  "## DSN-1\nSatisfies: REQ-2\nResult: waived\n",
		"tests/test_a.py": "# Verifies: REQ-1\ndef test_a(): pass\ndef test_unlinked(): pass\n",
		"junit.xml": `<testsuite><testcase classname="tests.test_a" name="test_a"><skipped/></testcase>
<testcase classname="tests.test_a" name="test_unlinked"><skipped/></testcase></testsuite>`,
	}))
	p := r.open(project.Options{Results: []string{"junit.xml"}})
	for query, passes := range map[project.CheckQuery]bool{{}: true, {Strict: true}: false, {FailOnSkipped: true}: false} {
		checked, err := p.Check(query)
		r.must(err)
		expect(t, "findings", findingsOf(checked.Findings), "test-skipped DSN-1 | test-skipped tests/test_a.py::test_a")
		if checked.Passed != passes {
			t.Errorf("with %+v, passed is %v", query, checked.Passed)
		}
	}
	_, err := r.check(project.CheckQuery{FailOnSkipped: true})
	expectError(t, err, "needs --results")
}
