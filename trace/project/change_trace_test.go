package project_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func tracedStore(t *testing.T) repo {
	t.Helper()
	return newRepo(t, basic(files{
		".tracemark.yaml": basicConfig + "baselines: {release: {tags: 'v*', covers: [requirement, design]}}\nchange_requests: {dir: requests}\n",
		"docs/design.md":  "## DSN-1 Store\nKeeps ten records.\n\nSatisfies: REQ-1\n## DSN-2 Erase\nSatisfies: REQ-2\n## DSN-3 Other\nSatisfies: REQ-2\n",
		"src/store.py": `# Implements: DSN-1

import os

class Store:
    def put(self):
        return "put"

    # Implements: DSN-2
    def erase(self):
        return "erase"
`,
		"src/loose.py": "x = 1\n",
		"tests/test_store.py": `LIMIT = 1

# Verifies: REQ-1
def test_put():
    assert "put"

# Verifies: REQ-2
def test_erase():
    assert "erase"

# Verifies: DSN-3
def test_other():
    assert "other"
`,
	})).commit()
}

func touchedOf(c *report.Change) []string {
	as := func(item report.TouchedItem) string {
		return fmt.Sprint(item.Relation, " ", strings.TrimPrefix(item.ID, "tests/test_store.py::"))
	}
	return append(describe(c.Items, as), describe(c.Tests, as)...)
}

// Verifies: REQ-CHANGE
func TestChangedCodeLeadsUpAndDownAgain(t *testing.T) {
	t.Parallel()
	const put, erase = "upstream DSN-1 | upstream REQ-1 | downstream test_put", "upstream DSN-2 | upstream REQ-2 | downstream test_erase"
	for name, c := range map[string]struct{ file, old, now, want, candidate string }{
		"its own marker":    {"src/store.py", `"erase"`, `"wipe"`, erase, "DSN-2 | REQ-2"},
		"its file's marker": {"src/store.py", `"put"`, `"set"`, put, "DSN-1 | REQ-1"},
		"top-level code":    {"src/store.py", "import os", "import sys", put, "DSN-1 | REQ-1"},
		"a comment":         {"src/store.py", `return "put"`, `return "put"  # Why.`, "", ""},
		"a lost marker":     {"src/store.py", "# Implements: DSN-2", "", erase, "DSN-2 | REQ-2"},
		"a deleted method":  {"src/store.py", "# Implements: DSN-2\n    def erase(self):\n        return \"erase\"", "", erase, "DSN-2 | REQ-2"},
		"a test":            {"tests/test_store.py", `"put"`, `"set"`, "upstream REQ-1 | changed test_put", "REQ-1"},
		"a deleted test":    {"tests/test_store.py", "# Verifies: REQ-1\ndef test_put():\n    assert \"put\"", "", "upstream REQ-1", "REQ-1"},
		"what tests share":  {"tests/test_store.py", "= 1", "= 2", "changed test_put | changed test_erase | changed test_other", ""},
		"a requirement": {"docs/base.md", "Two", "Second", `changed REQ-2 | downstream DSN-2 | downstream DSN-3
			downstream src/store.py | downstream test_erase | downstream test_other`, "DSN-2 | DSN-3 | REQ-2"},
		"a deleted item": {"docs/design.md", "## DSN-3 Other\nSatisfies: REQ-2\n", "",
			"changed DSN-3 | upstream REQ-2 | downstream test_erase | downstream test_other", "DSN-3 | REQ-2"},
		"a removed link": {"docs/design.md", "Satisfies: REQ-1", "",
			"changed DSN-1 | upstream REQ-1 | downstream src/store.py | downstream test_put", "DSN-1 | REQ-1"},
		"a withdrawal": {"docs/design.md", "Satisfies: REQ-1", "Satisfies: REQ-1\nStatus: withdrawn",
			"changed DSN-1 | upstream REQ-1 | downstream src/store.py | downstream test_put", "DSN-1 | REQ-1"},
		"a reworded design": {"docs/design.md", "ten", "nine", "changed DSN-1 | downstream src/store.py", "DSN-1"},
	} {
		r := tracedStore(t)
		r.replace(c.file, c.old, c.now)
		changed := r.uncommitted()
		expect(t, name, touchedOf(changed), c.want)
		expect(t, name, changed.Candidate, c.candidate)
	}
}

func TestCodeLeadsUpThroughAnItemThatChangedOrMoved(t *testing.T) {
	t.Parallel()
	r := tracedStore(t)
	r.git("mv docs/design.md docs/plan.md")
	expect(t, "only moved", r.uncommitted().Candidate, "")
	r.replace("src/store.py", `"erase"`, `"wipe"`)
	expect(t, "moved", r.uncommitted().Candidate, "DSN-2 | REQ-2")
	r.replace("docs/plan.md", "Erase", "Wipe")
	expect(t, "reworded", r.uncommitted().Candidate, "DSN-2 | REQ-2")
}

func TestDeletedRenamedAndUntracedFiles(t *testing.T) {
	t.Parallel()
	r := tracedStore(t)
	r.git("mv src/store.py src/shelf.py")
	expect(t, "renamed", touchedOf(r.uncommitted()), "")
	r.git("rm -qf src/shelf.py")
	r.write(files{"src/loose.py": "x = 2\n", "tool.sh": "true\n", "notes.txt": "n"})
	c := r.uncommitted()
	expect(t, "deleted", c.Candidate, "DSN-1 | DSN-2 | REQ-1 | REQ-2")
	expect(t, "untraced", c.Untraced, "src/loose.py | tool.sh")
}

func TestNamedFilesNarrowTheItems(t *testing.T) {
	t.Parallel()
	r := tracedStore(t)
	r.replace("docs/base.md", "Three", "Third")
	expect(t, "a source file", r.change(project.ChangeQuery{Files: []string{"src"}}).Candidate, "DSN-1 | DSN-2 | REQ-1 | REQ-2")
	expect(t, "a document", r.change(project.ChangeQuery{Files: []string{"docs/design.md"}}).Candidate, "DSN-1 | DSN-2 | DSN-3")
}

func TestASparseCheckoutRemovesNothing(t *testing.T) {
	t.Parallel()
	r := tracedStore(t)
	r.git("sparse-checkout set src")
	r.write(files{"src/loose.py": "x = 2\n"})
	c := r.uncommitted()
	expect(t, "touched", append(filesOf(c), touchedOf(c)...), "modified src/loose.py")
	expectText(t, noticesOf(c.Header), "left out of this sparse checkout")
}

func TestAChangedItemHasARedline(t *testing.T) {
	t.Parallel()
	r := tracedStore(t)
	r.replace("docs/design.md", "ten records", "twenty\nrecords")
	edits := describe(r.uncommitted().Items[0].Redline, func(e report.Edit) string {
		if e.Kind == report.Kept {
			return ""
		}
		return fmt.Sprint(e.Kind, " ", strings.TrimSpace(e.Text))
	})
	expect(t, "redline", edits, "deleted ten | inserted twenty")
}

func TestRemovingTheLastItemsOfAnUnconfiguredRepositoryIsSeen(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{"spec.md": "## SYS-1 One\nIt shall start.\n## SYS-2 Two\nIt shall stop.\n## SYS-3 Three\nIt shall wait.\n"}).commit()
	r.git("rm -q spec.md")
	expect(t, "items", touchedOf(r.uncommitted()), "changed SYS-1 | changed SYS-2 | changed SYS-3")
}

// Verifies: REQ-CHANGE
func TestARequestIsHeldAgainstTheDiff(t *testing.T) {
	t.Parallel()
	r := tracedStore(t)
	r.git("tag v1")
	r.commit().replace("docs/design.md", "ten", "twenty")
	r.replace("docs/base.md", "Three", "Third")
	r.replace("src/store.py", `"erase"`, `"wipe"`)
	r.write(files{"requests/CR-007.md": "# CR-007 More\nState: draft\nImpacts: DSN-1 to DSN-3, REQ-99\n"})
	query := project.ChangeQuery{Request: "cr-007"}
	c := r.change(query)
	expect(t, "unlisted", c.Request.Unlisted, "REQ-3")
	expect(t, "untouched", c.Request.Untouched, "DSN-3 | REQ-99")
	expect(t, "unreviewed", c.Request.Unreviewed, "src/store.py")
	expect(t, "through code", c.Request.ThroughCode, "REQ-2")
	expect(t, "failures", c.Failures, "CR-007 does not list REQ-3 | CR-007 is draft, and not accepted")

	r.replace("requests/CR-007.md", "REQ-99", "REQ-3")
	r.replace("requests/CR-007.md", "draft", "accepted")
	r.must(r.review("src/store.py"))
	c = r.change(query)
	expect(t, "once listed and reviewed", append(c.Failures, c.Request.Unreviewed...), "")

	for _, hidden := range []files{
		{"docs/more.md": "## REQ-20 New\x00"},
		{"docs/more.md": "## REQ_20 New"},
		{"docs/more.md": "<h2>REQ-20</h2>"},
		{"docs/more.md": "```\n## REQ-20 New"},
		{"docs/more.md": "", "notes/more.md": "## REQ-20 New\n\nIt shall."},
	} {
		r.write(hidden)
		_, err := r.tryChange(query)
		expectError(t, err, "may be unread", "/more.md")
	}
	_, err := r.tryChange(project.ChangeQuery{Request: "CR-008"})
	expectError(t, err, "there is no request CR-008")
}

func TestAChangeCannotTakeItsItemsOutOfControl(t *testing.T) {
	t.Parallel()
	r := tracedStore(t)
	r.replace(".tracemark.yaml", "covers: [requirement, design]", "covers: [design]")
	r.replace("docs/base.md", "Three", "Third")
	r.write(files{"requests/CR-001.md": "State: accepted\nImpacts: DSN-1\n"})
	expect(t, "unlisted", r.change(project.ChangeQuery{Request: "CR-001"}).Request.Unlisted, "REQ-3")
}
