package project_test

import (
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
)

const tester = "Tester <tester@example.invalid>"

// Verifies: REQ-SIGNED
func TestAcceptanceIsOfTheRequestAsItRead(t *testing.T) {
	t.Parallel()
	const void = "request-not-accepted REQ-1 | request-amended CR-1 | suspect DSN-1 REQ-1"
	const inOrder = "request-open CR-1 | suspect DSN-1 REQ-1"
	for _, isRecorded := range []bool{false, true} {
		for name, c := range map[string]struct{ old, replacement, want string }{
			"widened":    {"REQ-1", "REQ-1, REQ-2", void},
			"retitled":   {"# CR-1", "# CR-1 Any rate", void},
			"re-wrapped": {"- State: accepted\n- Impacts", "* State: accepted\n* Impacts", inOrder},
		} {
			tm := released(t, nil).typed(qa, "CR-1", "accepted", "REQ-1")
			if isRecorded {
				tm.must(tm.accept("CR-1"))
			}
			tm.reword("999", "500", "CR-1").save(dev).replace("changes/CR-1.md", c.old, c.replacement)
			tm.expectOpen(name, c.want)
			tm.git("mv changes/CR-1.md changes/CR-1-rate.md", "mv changes requests")
			tm.replace(".tracemark.yaml", "dir: changes", "dir: requests")
			tm.save(dev).expectOpen(name+", moved and committed", c.want)
			tm.must(tm.accept("CR-1"))
			tm.expectOpen(name+", and accepted again", inOrder)
		}
	}
}

// Verifies: REQ-SIGNED
func TestAWrappedConditionIsPartOfTheState(t *testing.T) {
	t.Parallel()
	for state, want := range map[string]string{
		"accepted\n  if the supplier agrees": "request-not-accepted REQ-1",
		"accepted\n  (by QA)":                "",
		"accepted\nThis lowers the rate.":    "",
	} {
		tm := released(t, nil).typed(qa, "CR-1", state, "REQ-1").reword("999", "500", "CR-1")
		expect(t, state, tm.violations(), want)
	}
}

// Verifies: REQ-SIGNED
func TestAClosedRequestCoversItsWordingAndNoOther(t *testing.T) {
	t.Parallel()
	tm := released(t, nil).typed(qa, "CR-1", "accepted", "REQ-1").reword("999", "500", "CR-1").save(dev)
	expectError(t, tm.close("CR-1"), "not reviewed", "DSN-1")
	tm.must(tm.review("DSN-1"))
	tm.must(tm.close("CR-1"))
	tm.save(qa).expectOpen("closed", "")
	expectError(t, tm.close("CR-1"), "closed already")
	expectError(t, tm.accept("CR-1"), "is closed")
	tm.replace("docs/req.md", "500", "5000")
	expect(t, "a second edit", tm.violations(), "change-reused REQ-1")

	tm.git("checkout -q .", "branch first")
	tm.complete("500", "400", "CR-2").expectOpen("a second request", "")
	tm.git("checkout -q first -- docs")
	expect(t, "back to the first wording", tm.violations(), "change-reused REQ-1")
	tm.git("checkout -q HEAD -- docs")
	checked, err := tm.tag("v2").tag("v3").open(project.Options{Baseline: "v1"}).Check(project.CheckQuery{Strict: true})
	tm.must(err)
	expect(t, "against the first baseline", findingsOf(checked.Findings), "")
}

// Verifies: REQ-SIGNED
func TestOnlyAnApproverClosesByHandAndOnlyWhatIsTagged(t *testing.T) {
	t.Parallel()
	tm := released(t, files{".tracemark.yaml": releaseConfig + "  approvers: [qa@example.invalid]\n"})
	tm.typed(qa, "CR-1", "accepted", "REQ-1").reword("999", "500", "CR-1").must(tm.review("DSN-1"))
	tm.save(dev).typed(qa, "CR-1", "closed", "REQ-1").expectOpen("before the tag", "request-not-accepted REQ-1")
	tm.typed(qa, "CR-1", "accepted", "REQ-1").tag("v2")
	tm.typed(dev, "CR-1", "closed", "REQ-1").expectOpen("by another", "request-open CR-1")
	tm.typed(dev, "CR-1", "rejected", "REQ-1").expectOpen("rejected", "request-open CR-1")
	tm.typed(qa, "CR-1", "closed", "REQ-1").expectOpen("by an approver", "")
}

// Verifies: REQ-SIGNED
func TestApproversAreThoseOfTheBaseline(t *testing.T) {
	t.Parallel()
	tm := released(t, files{".tracemark.yaml": releaseConfig + "  approvers: [QA@example.invalid]\n"})
	tm.typed(dev, "CR-1", "accepted", "REQ-1").reword("999", "500", "CR-1").save(dev)
	expectText(t, tm.said(), "was accepted by "+dev+", who is no approver")
	tm.replace(".tracemark.yaml", "approvers: [", "approvers: [dev@example.invalid, tester@example.invalid, ")
	expect(t, "adding oneself", tm.tag("v2").save(dev).violations(), "baseline-weakened | request-not-accepted REQ-1")
	expectError(t, tm.accept("CR-1"), "may not accept", "QA@example.invalid")
	tm.typed(qa, "CR-1", "accepted (by QA)", "REQ-1")
	expect(t, "by an approver", tm.violations(), "baseline-weakened")
}

// Verifies: REQ-SIGNED
func TestWhoeverWroteAnEditDoesNotSignIt(t *testing.T) {
	t.Parallel()
	tm := released(t, files{".tracemark.yaml": releaseConfig + "  independent: true\n"})
	tm.typed(qa, "CR-1", "accepted", "REQ-1").reword("999", "500", "CR-1").save(tester)
	expectError(t, tm.review("DSN-1"), "wrote the change behind DSN-1")
	expectError(t, tm.accept("CR-1"), "wrote the edit to REQ-1")
	expectError(t, tm.close("CR-1"), "wrote the edit to REQ-1")

	// Editing another item of the document, or moving this one, writes nothing.
	tm.typed(dev, "CR-2", "draft", "REQ-2").must(tm.accept("CR-2"))
	tm.replace("docs/req.md", "ring.", "beep.\n- Change: CR-2")
	tm.save(qa).git("mv docs/req.md docs/srs.md")
	expect(t, "another item", tm.save(qa).violations(), "")
	tm.replace("docs/srs.md", "500", "400")
	expectText(t, tm.save(qa).said(), "CR-1, which was accepted by "+qa+", who wrote the edit")
}

// Verifies: REQ-SIGNED
func TestSignaturesOutlastASquashByTheSigner(t *testing.T) {
	t.Parallel()
	tm := released(t, files{".tracemark.yaml": releaseConfig + "  independent: true\n"})
	tm.git("checkout -q -b work")
	tm.complete("999", "500", "CR-1").git("checkout -q main", "merge -q --squash work")
	tm.save(tester).expectOpen("squashed", "")
	if said := tm.said(); strings.Contains(said, "self-approved") {
		t.Errorf("nobody approved their own edit, but:\n%s", said)
	}
}

// Verifies: REQ-SIGNED
func TestSelfApprovalIsShown(t *testing.T) {
	t.Parallel()
	tm := released(t, nil).typed(dev, "CR-1", "accepted", "REQ-1").reword("999", "500", "CR-1").save(dev)
	expectText(t, tm.said(), "self-approved: CR-1 was accepted by "+dev)
	tm.must(tm.review("DSN-1"))
	tm.must(tm.close("CR-1"))
	site, err := tm.tag("v2").tag("v3").open(project.Options{}).Site(project.SiteQuery{})
	tm.must(err)
	expect(t, "two releases later", site.Requests[0].Signed(),
		"Accepted by "+dev+" on 2026-01-03, SELF-APPROVED | Closed by "+tester+" on 2026-01-05")
}

// Verifies: REQ-SIGNED, REQ-ACROSS
func TestEachRepositoryClosesItsPartOfASharedRequest(t *testing.T) {
	t.Parallel()
	shared := strings.Replace(releaseConfig, "dir: changes", "dir: ../ledger/changes", 1)
	tm := released(t, files{".tracemark.yaml": shared})
	other := tm.beside("ui", files{".tracemark.yaml": strings.Replace(shared, "pump", "ui", 1), "a.md": "## REQ-1 Screen\n"}).tag("v1")
	tm.beside("ledger", files{"README.md": ""}).typed(qa, "CR-1", "accepted", "pump:REQ-1, ui:REQ-1")
	tm.reword("999", "500", "CR-1").must(tm.review("DSN-1"))
	tm.must(tm.close("CR-1"))
	tm.expectOpen("the first", "")
	other.write(files{"a.md": "## REQ-1 Display\n- Change: CR-1\n"})
	other.expectOpen("the second, before closing", "request-open CR-1")
	other.must(other.close("CR-1"))
	other.expectOpen("the second", "")
}

// Verifies: REQ-SIGNED
func TestANumberIsGivenOutOnce(t *testing.T) {
	t.Parallel()
	tm := released(t, nil).typed(qa, "CR-001", "draft", "REQ-1")
	tm.git("checkout -q -b other")
	tm.typed(qa, "CR-002", "draft", "REQ-1").git("rm -q changes/CR-002.md")
	tm.save(dev).git("checkout -q main")
	draft, err := tm.open(project.Options{}).Draft(project.DraftQuery{IDs: []string{".tracemark.yaml"}, Title: "Next"})
	tm.must(err)
	expect(t, "the draft", append(draft.Impact.Candidate, draft.ID()), ".tracemark.yaml | CR-003")
	tm.git("worktree add -q ../linked other")
	tm.write(files{"../linked/changes/CR-003.md": "Not committed yet."})
	draft, err = tm.open(project.Options{}).Draft(project.DraftQuery{IDs: []string{"REQ-1"}, Title: "Next"})
	tm.must(err)
	expect(t, "beside another checkout", []string{draft.ID()}, "CR-004")
}

// Verifies: REQ-SIGNED
func TestAWaivedRequestIsOpenAgainAfterAnotherEdit(t *testing.T) {
	t.Parallel()
	tm := released(t, nil).typed(qa, "CR-1", "accepted", "REQ-2")
	tm.must(tm.waive("CR-1", "request-open", ""))
	expectText(t, tm.said(), "waived: request-open of CR-1")
	tm.replace("docs/req.md", "ring.", "beep.\n- Change: CR-1")
	expectText(t, tm.said(), "its waiver has lapsed")
}

// Verifies: REQ-SIGNED, REQ-SUSPECTS
func TestGoingBackAfterAReleaseNeedsANewRequestAndReview(t *testing.T) {
	t.Parallel()
	tm := released(t, nil).complete("999", "500", "CR-1")
	tm.git("branch first")
	tm.replace("docs/req.md", "- Change: CR-1\n", "")
	tm.complete("500", "400", "CR-2").tag("v2").git("checkout -q first -- docs")
	tm.expectOpen("under the first request", "change-reused REQ-1 | suspect DSN-1 REQ-1")
	tm.typed(qa, "CR-3", "accepted", "REQ-1").replace("docs/req.md", "CR-1", "CR-3")
	tm.expectOpen("under a new one", "request-open CR-3 | suspect DSN-1 REQ-1")
	expect(t, "a diff under the second", tm.change(project.ChangeQuery{Against: "v2", Request: "CR-2"}).Failures,
		"CR-2 is closed, and does not cover this wording of REQ-1")
	expect(t, "its own diff", tm.change(project.ChangeQuery{Against: "first", To: "v2", Request: "CR-2"}).Failures, "")
	tm.must(tm.review("DSN-1"))
	tm.must(tm.close("CR-3"))
	tm.tag("v3").expectOpen("reviewed and closed", "")
}

// Verifies: REQ-SIGNED
func TestOnlyAnApproverWaives(t *testing.T) {
	t.Parallel()
	tm := released(t, files{".tracemark.yaml": releaseConfig + "  approvers: [qa@example.invalid]\n"})
	expectError(t, tm.typed(qa, "CR-1", "accepted", "REQ-2").waive("CR-1", "request-open", ""), "may not waive")

	const config = hazardConfig + "rules: [{type: hazard, needs: Verifies}]\n"
	r := newRepo(t, files{".tracemark.yaml": config, "a.md": "## HAZ-1\n"}).commit()
	r.must(r.waive("HAZ-1", "uncovered", ""))
	r.write(files{".tracemark.yaml": config + "change_requests: {dir: cr, approvers: [qa@example.invalid]}\n"})
	if r.strictCheck().Passed {
		t.Error("the waiver of someone who is no approver counts")
	}
	expectError(t, r.waive("HAZ-1", "uncovered", ""), "may not waive a gap; that is for qa@example.invalid")
}
