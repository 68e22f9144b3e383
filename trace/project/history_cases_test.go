package project_test

import (
	"os"
	"testing"
)

// These are cases that random histories have found.

// Verifies: REQ-SUSPECTS
func TestATagDoesNotSettleAReviewThatCameAfterIt(t *testing.T) {
	t.Parallel()
	r := frozen(t)
	r.replace("docs/a.md", "<10", "<20")
	r.must(r.review("DSN-1", "tests/test_a.py::test_limit"))
	r.commit().git("tag v2")
	r.must(r.review("src/queue.py"))
	expect(t, "reviewed", r.commit().suspects(), "")
	r.replace("src/queue.py", "\n", "\nx = 1\n")
	expect(t, "edited", r.suspects(), "src/queue.py after REQ-1 since v1")
}

// Verifies: REQ-SUSPECTS
func TestASuspectThatIsDeletedOverATagComesBackAsOne(t *testing.T) {
	t.Parallel()
	const design = "## DSN-1 Queue\n\nSatisfies: REQ-1\n"
	r := frozen(t)
	r.replace("docs/a.md", "<10", "<20")
	r.replace("docs/a.md", design, "")
	r.must(r.review("src/queue.py", "tests/test_a.py::test_limit"))
	r.commit().git("tag v2", "commit -q --allow-empty -m next", "tag v3")
	expect(t, "while it is gone", r.suspects(), "")
	r.write(files{"docs/b.md": design})
	expect(t, "restored", r.suspects(), "DSN-1 after REQ-1 since v1")
}

// Verifies: REQ-FROZEN
func TestATagDoesNotClearADeletedRequest(t *testing.T) {
	t.Parallel()
	r := frozen(t)
	r.write(files{"requests/CR-002.md": request("draft", "REQ-1")})
	r.replace("docs/a.md", "CR-001", "CR-001, CR-002")
	r.commit().git("tag v2")
	r.must(os.Remove(r.path("requests/CR-002.md")))
	r.commit().git("tag v3", "commit -q --allow-empty -m next")
	expect(t, "violations", r.violations(), "request-deleted CR-002")
}

// Verifies: REQ-FROZEN
func TestAMergedLineDoesNotReviveTheLeaveToDropARule(t *testing.T) {
	t.Parallel()
	const rule = "rules: [{type: requirement, needs: Verifies}]\n"
	r := newRepo(t, files{".tracemark.yaml": controlledConfig + rule, "docs/a.md": frozenText}).commit()
	r.git("tag v1", "checkout -q -b hotfix", "commit -q --allow-empty -m fix", "tag v1.1", "checkout -q main")
	r.write(files{".tracemark.yaml": controlledConfig, "requests/CR-002.md": request("accepted", ".tracemark.yaml")})
	r.commit().git("tag v2")
	r.write(files{".tracemark.yaml": controlledConfig + rule})
	r.replace("requests/CR-002.md", "accepted", "closed")
	r.commit().git("tag v3", "merge -q --no-edit hotfix")
	r.write(files{".tracemark.yaml": controlledConfig})
	expect(t, "violations", r.violations(), "baseline-weakened")
}
