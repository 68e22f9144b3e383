package project_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace/project"
)

const (
	clause       = "## CUS-1 Alarm\nIt shall ring in 5 min.\n"
	sourceConfig = "version: 1\ntypes: {customer: {id: 'CUS-\\d+'}}\n"
	suspectOfIt  = "suspect REQ-2 "
)

// citing returns a team that has not tagged its citation of CUS-1 yet, and the repository that declares that.
func citing(t *testing.T, source string) (tm, customer team) {
	t.Helper()
	config := strings.Replace(releaseConfig, "links:", "links:\n  Origin: {from: [requirement], to: [customer]}", 1)
	tm = released(t, files{".tracemark.yaml": config + source, "docs/req.md": rate + "\n## REQ-2 Alarm\n- Origin: CUS-1\n"})
	tm.git("tag -d v1")
	return tm, tm.beside("customer", files{".tracemark.yaml": sourceConfig, "a.md": clause}).tag("c1")
}

// Verifies: REQ-SUSPECTS, REQ-SOURCES
func TestAChangedSourceMakesSuspectsOfWhatCitesIt(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ source, cause string }{
		"an external here":      {"externals: {customer: {id: 'CUS-\\d+', source: copy.txt}}", "CUS-1"},
		"an external elsewhere": {"externals: {customer: {id: 'CUS-\\d+', source: ../customer/a.md}}", "CUS-1"},
		"a checkout":            {"siblings: {c: {id: 'CUS-\\d+', path: ../customer}}", "c:CUS-1"},
		"a branch":              {"siblings: {c: {id: 'CUS-\\d+', path: ../customer, ref: main}}", "c:CUS-1"},
		"an export":             {"siblings: {c: {id: 'CUS-\\d+', export: c.json}}", "c:CUS-1"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tm, customer := citing(t, c.source)
			publish := func(text string) {
				customer.write(files{"a.md": text})
				var export bytes.Buffer
				tm.must(render.JSON(&export, customer.save(dev).open(project.Options{Provenance: true}).Trace()))
				tm.write(files{"copy.txt": text, "c.json": export.String()})
			}
			publish(clause)
			tm.tag("v1")
			publish(strings.Replace(clause, " in", "\nin", 1) + "## CUS-2 Other\n")
			tm.expectOpen("re-wrapped", "")
			publish(strings.Replace(clause, "5 min", "30 s", 1))
			tm.tag("v2").tag("v3").expectOpen("changed, and tagged twice", suspectOfIt+c.cause)
			tm.must(tm.review("REQ-2"))
			tm.tag("v4").must(tm.strictError())
			tm.expectOpen("reviewed", "")
			publish(clause)
			tm.expectOpen("changed back", suspectOfIt+c.cause)
		})
	}
}

// Verifies: REQ-SUSPECTS, REQ-SOURCES
func TestMovingAPinMakesSuspectsThatARenameKeeps(t *testing.T) {
	t.Parallel()
	tm, customer := citing(t, "siblings: {c: {id: 'CUS-\\d+', path: ../customer, ref: c1}}")
	customer.replace("a.md", "5 min", "30 s")
	customer.tag("c2")
	tm.tag("v1").expectOpen("pinned", "")
	tm.replace(".tracemark.yaml", "ref: c1", "ref: c2")
	tm.tag("v2").replace(".tracemark.yaml", "{c:", "{buyer:")
	tm.expectOpen("moved, tagged and renamed", suspectOfIt+"buyer:CUS-1")
}

// Verifies: REQ-SUSPECTS, REQ-SOURCES
func TestAClauseThatCameAfterTheBaselineIsWatchedToo(t *testing.T) {
	t.Parallel()
	tm, customer := citing(t, "externals: {customer: {id: 'CUS-\\d+', source: ../customer/a.md}}")
	tm.tag("v1").typed(qa, "CR-1", "accepted", "REQ-2")
	customer.write(files{"a.md": clause + "## CUS-2 Colour\nIt shall be red.\n"})
	customer.save(dev)
	tm.replace("docs/req.md", "CUS-1\n", "CUS-1, CUS-2\n- Change: CR-1\n")
	tm.save(dev).expectOpen("cited", "request-open CR-1")
	customer.replace("a.md", "red", "blue")
	tm.expectOpen("changed", "request-open CR-1 | "+suspectOfIt+"CUS-2")
}

// Verifies: REQ-SUSPECTS, REQ-SOURCES
func TestOnlyAReviewDatesASourceOutsideGit(t *testing.T) {
	t.Parallel()
	tm, _ := citing(t, "externals: {customer: {id: 'CUS-\\d+', source: ../loose.md}}")
	tm.write(files{"../loose.md": clause})
	tm.tag("v1").expectOpen("in daily work", "")
	expectError(t, tm.strictError(), "is in no git repository", "compare it with REQ-2")
	tm.must(tm.review("REQ-2"))
	tm.tag("v2").must(tm.strictError())
	tm.replace("../loose.md", "5 min", "30 s")
	tm.expectOpen("changed", suspectOfIt+"CUS-1")
}

// Verifies: REQ-SUSPECTS, REQ-ACROSS
func TestATagInASiblingClearsNoSuspectHere(t *testing.T) {
	t.Parallel()
	tm := released(t, nil)
	ui := tm.beside("ui", files{"a.md": "## UI-1\n- Parent: REQ-1\n", ".tracemark.yaml": `version: 1
types: {screen: {id: 'UI-\d+'}}
siblings: {pump: {path: ../repo, id: 'REQ-\d+'}}
links: {Parent: {from: [screen], to: [requirement]}}`}).save(dev)
	tm.complete("999", "500", "CR-1").tag("v2").tag("v3")
	ui.write(files{"b.md": "## UI-2\n- Parent: REQ-1\n"})
	expect(t, "only what was linked before the release", ui.save(dev).suspectsAcross(), "UI-1 after pump:REQ-1")
	ui.must(ui.reviewAcross("UI-1"))
	ui.replace("a.md", "UI-1", "UI-1 Limit")
	expect(t, "reviewed, and edited later", ui.suspectsAcross(), "")
}
