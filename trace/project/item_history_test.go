package project_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func (r repo) historyOf(id string) *report.History {
	r.t.Helper()
	shown, err := r.open(project.Options{}).Show(project.ShowQuery{ID: id, History: true})
	r.must(err)
	return shown.History
}

func describeStage(s report.Stage) string {
	tags := describe(s.Baselines, func(b report.Tagged) string { return b.Tag })
	requests := describe(s.Requests, func(r report.Request) string { return r.ID })
	return fmt.Sprintf("%s %v now=%v under=%v unapproved=%v", s.Event, tags, s.Current, requests, s.Unapproved)
}

// Verifies: REQ-SITE
func TestAHistoryHasEachWordingWithItsRequests(t *testing.T) {
	t.Parallel()
	r := tagged(t, "## REQ-1 Limit\nAt most 10.\n\n## REQ-2 Gone\nText.\n\n## DSN-1\nSatisfies: REQ-1\n", nil)
	r.write(files{"notes.txt": "a"})
	r.commit().git("tag v2")
	r.write(files{"requests/CR-001.md": request("accepted", "REQ-1, REQ-3")})
	r.commit()
	r.replace("docs/a.md", "10.", "20.\n\nChange: CR-001\n\n## REQ-3 New\nChange: CR-001")
	r.must(r.review("DSN-1"))
	r.commit().git("tag v3")
	r.replace("docs/a.md", "20.", "30.")
	r.replace("docs/a.md", "## REQ-2 Gone\nText.\n", "")

	history := r.historyOf("REQ-1")
	expectText(t, fmt.Sprint(describe(history.Stages, describeStage)), "[first [v1 v2] now=false under=[] unapproved=false "+
		"reworded [v3] now=false under=[CR-001] unapproved=false reworded [] now=true under=[] unapproved=true]")
	expectText(t, fmt.Sprint(history.Stages[2].Redline), "{deleted  20} {inserted  30}")
	if history.Stages[1].Requests[0].Acceptance == nil || len(history.Reviews) != 1 || !history.Reviews[0].Lapsed {
		t.Errorf("the signer or the lapsed review is missing: %+v", history)
	}
	expect(t, "added", describe(r.historyOf("REQ-3").Stages, describeStage),
		"added [v3] now=true under=[CR-001] unapproved=false")
	expect(t, "gone", describe(r.historyOf("REQ-2").Stages, describeStage),
		"first [v1 v2 v3] now=false under=[] unapproved=false | removed [] now=true under=[] unapproved=true")
	expectText(t, r.clone("--depth 1 file://"+filepath.ToSlash(r.dir)).historyOf("REQ-1").Unknown, "shallow")
}

func TestAHistoryKeepsReleaseLinesApart(t *testing.T) {
	t.Parallel()
	tm := released(t, nil)
	tm.git("branch maintenance")
	tm.complete("999", "500", "CR-001").tag("v2")
	tm.git("checkout -q maintenance")
	tm.write(files{"notes.txt": "A fix."})
	tm.tag("v1.1").git("checkout -q main")
	tm.as(dev, "merge", "-q", "--no-edit", "maintenance").tag("v3")
	expect(t, "merged", describe(tm.historyOf("REQ-1").Stages, describeStage),
		"first [v1 v1.1] now=false under=[] unapproved=false | reworded [v2 v3] now=true under=[CR-001] unapproved=false")

	tm.complete("500", "999", "CR-002")
	stages := tm.historyOf("REQ-1").Stages
	if len(stages) != 3 || stages[2].Restores != "v1" {
		t.Errorf("going back is not told: %+v", stages)
	}
}

func TestAHistoryNamesWhatItsRedlineCannotShow(t *testing.T) {
	t.Parallel()
	tm := released(t, files{"docs/risk.md": "## RC-1 Limit\nAs drawn. ![Plan](plan.svg)\n", "docs/plan.svg": "<svg/>"})
	tm.write(files{"docs/plan.svg": "<svg></svg>"})
	tm.replace("docs/risk.md", "drawn", "shown")
	expectText(t, tm.historyOf("RC-1").Stages[1].Part, "its figure docs/plan.svg")
}

func TestAHistoryDoesNotRefuseWhatItCannotVerify(t *testing.T) {
	t.Parallel()
	tm := released(t, files{".tracemark.yaml": strings.Replace(releaseConfig, "dir: changes", "dir: ../ledger", 1)})
	tm.reword("999", "500", "CR-001")
	if last := tm.historyOf("REQ-1").Stages[1]; last.Unapproved || !last.Unverified {
		t.Errorf("it is %+v", last)
	}
}

func TestASignatureThatATagHasStays(t *testing.T) {
	t.Parallel()
	tm := released(t, nil).complete("999", "500", "CR-001").tag("v2")
	tm.expectOpen("as signed", "")
	tm.replace("changes/CR-001.md", "`v1` by Tester", "`v1` by Director")
	tm.expectOpen("another signer", "request-amended CR-001")
}
