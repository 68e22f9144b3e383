package project_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/project"
)

const controlledConfig = basicConfig + `baselines:
  release: {tags: "v*", covers: [requirement, design]}
change_requests: {dir: requests, required: [Approved-by]}
`

const frozenText = `## REQ-1 Limit

The shop shall take <10 orders
a second.

- Owner: Sales
- Change: CR-001

## REQ-2 Other

> Quoted text
> that wraps.

## DSN-1 Queue

Satisfies: REQ-1
`

func request(state, impacts string) string {
	return "# A request\n\nState: " + state + "\nImpacts: " + impacts + "\nApproved-by: QA\n\n## Reason\n\nState: accepted\n"
}

// frozen returns a repository whose only commit is tagged v1.
func frozen(t *testing.T) repo {
	t.Helper()
	r := newRepo(t, files{
		".tracemark.yaml":    controlledConfig,
		"docs/a.md":          frozenText,
		"requests/CR-001.md": request("accepted", "REQ-1"),
		"requests/README.md": "How to write a request.",
		"src/queue.py":       "# Implements: DSN-1\n",
		"tests/test_a.py":    "# Verifies: REQ-1\ndef test_limit():\n    assert 1\n\ndef test_other():\n    assert 2\n",
	}).commit()
	r.git("tag -a v1 -m first")
	return r
}

func (r repo) findings(kind codes.Kind) []trace.Finding {
	r.t.Helper()
	checked, err := r.check(project.CheckQuery{})
	r.must(err)
	var ofKind []trace.Finding
	for _, f := range checked.Findings {
		if f.Kind == kind {
			ofKind = append(ofKind, f)
		}
	}
	return ofKind
}

func (r repo) violations() []string { return findingsOf(r.findings(codes.Violation)) }

func (r repo) suspects() []string {
	return describe(r.findings(codes.Suspect), func(f trace.Finding) string { return f.ID + " after " + f.Cause + " since " + f.Baseline })
}

// Verifies: REQ-FROZEN
func TestWhatCountsAsAChange(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ old, replacement, want string }{
		"re-wrapped":         {"orders\na second", "orders a\n  second", ""},
		"re-wrapped quote":   {"text\n> that", "text that\n>", ""},
		"another bullet":     {"- Owner: Sales\n- Change", "* Owner: Sales\n* Change", ""},
		"another level":      {"## REQ-1 Limit", "# REQ-1 — Limit", ""},
		"another request":    {"CR-001", "CR-001, [CR-009](../requests/CR-009.md)", ""},
		"a request added":    {"Satisfies: REQ-1\n", "Satisfies: REQ-1\n**Change:** CR-009\n", ""},
		"a sign":             {"<10", ">10", "change-reused REQ-1"},
		"a field":            {"Sales", "Support", "change-reused REQ-1"},
		"words after a cite": {"CR-001", "CR-001 except on Sundays", "change-reused REQ-1"},
		"a title":            {"Other", "Another", "change-missing REQ-2"},
		"struck through":     {"Quoted text", "~~Quoted text~~", "change-missing REQ-2"},
		"an image":           {"wraps.\n", "wraps.\n\n![plan](b.png)\n", "change-missing REQ-2"},
		"a link":             {"Satisfies: REQ-1", "Satisfies: REQ-2", "change-missing DSN-1"},
		"added":              {"## DSN-1", "## REQ-3 New\n\n## DSN-1", "change-missing REQ-3"},
		"deleted":            {"## REQ-2 Other\n\n> Quoted text\n> that wraps.\n", "", "frozen-deleted REQ-2"},
	} {
		t.Run(name, func(t *testing.T) {
			r := frozen(t)
			r.replace("docs/a.md", c.old, c.replacement)
			expect(t, "violations", r.violations(), c.want)
		})
	}
	t.Run("moved and saved on Windows", func(t *testing.T) {
		r := frozen(t)
		r.must(os.Remove(r.path("docs/a.md")))
		r.write(files{"docs/b.md": "\ufeff# Moved\r\n\r\n" + strings.ReplaceAll(frozenText, "\n", "\r\n")})
		expect(t, "violations", r.violations(), "")
	})
}

// Verifies: REQ-FROZEN
func TestAllThatAReaderTakesForTheItemIsFrozen(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		text, old, replacement string
		changed                bool
	}{
		{"1. **REQ-1**: It shall:\n  - lock after 3\n", "3", "5", true},
		{"- **REQ-1**: It shall obey:\n\n| a | b |\n|-|-|\n| t | 3 |\n", "3", "5", true},
		{"| ID | Text |\n|-|-|\n| REQ-1 | It shall lock |\n| | after 3 tries |\n", "3", "5", true},
		{"## REQ-1\nSee [it][s].\n## References\n[s]: spec-3.md\n", "3", "5", true},
		{"## REQ-1\nFast[^a].\n## Notes\n[^a]: under 3 ms\n", "3", "5", true},
		{"## REQ-1\nIt shall be\n> 10 ms\n", "> ", "", true},
		{"## REQ-1\n- [ ] encrypt\n", "[ ]", "[x]", true},
		{"## REQ-1\n´´´\nif a:\n  b\n´´´\n", "  b", "b", true},
		{"- **REQ-1**: It shall lock.\n\nProse on 3 things.\n", "3", "5", false},
		{"## REQ-1\n系统应当锁定账户\n", "当", "当\n", false},
		{"## REQ-1\nIt *shall* use a_b and 2 * 3.\n", "*shall* use a_b and 2 *", `_shall_ use a\_b and 2 \*`, false},
	} {
		r := newRepo(t, files{".tracemark.yaml": controlledConfig, "docs/a.md": c.text}).commit()
		r.git("tag v1")
		r.replace("docs/a.md", c.old, c.replacement)
		expect(t, c.text, r.violations(), map[bool]string{true: "change-missing REQ-1"}[c.changed])
	}
}

// Verifies: REQ-FROZEN
func TestMovingTheRootUnfreezesNothing(t *testing.T) {
	t.Parallel()
	r := frozen(t)
	r.write(files{"product/README": ""})
	r.git("mv .tracemark.yaml docs product")
	_, err := r.commit().at("product").check(project.CheckQuery{})
	expectError(t, err, "the root has moved")
}

// Verifies: REQ-FROZEN
func TestEveryStyleCanCiteARequest(t *testing.T) {
	t.Parallel()
	for style, c := range map[string]struct{ before, after string }{
		"entry":        {"- **REQ-5**: It shall hold.\n- **REQ-6**: So too.\n", "- **REQ-5**: It shall fold. Change: CR-002\n- **REQ-6**: So too.\n"},
		"row":          {"|ID|Text|\n|-|-|\n|REQ-5|Hold|\n|REQ-6|Too|", "|ID|Text|Change|\n|-|-|-|\n|REQ-5|Fold|CR-002|\n|REQ-6|Too||"},
		"front matter": {"---\nid: REQ-5\nsize: 1\n---\n", "---\nchange: [CR-002]\nid: REQ-5\nsize: 2\n---\n"},
		"nested":       {"## REQ-6 Parent\n\n- **REQ-5**: It shall hold.\n", "## REQ-6 Parent\n\n- **REQ-5**: It shall fold.\n  - Change: CR-002\n"},
	} {
		t.Run(style, func(t *testing.T) {
			r := newRepo(t, files{".tracemark.yaml": controlledConfig, "docs/a.md": c.before}).commit()
			r.git("tag v1")
			r.write(files{"docs/a.md": c.after, "requests/CR-002.md": request("draft", "REQ-5")})
			expect(t, "under a draft", r.violations(), "request-not-accepted REQ-5")
			r.replace("requests/CR-002.md", "draft", "accepted")
			expect(t, "once accepted", r.violations(), "")
		})
	}
}

// Verifies: REQ-FROZEN
func TestEachWayOfFailingHasItsOwnFinding(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ request, want string }{
		"sound":           {request("Accepted", "DSN-1, REQ-1"), ""},
		"as a range":      {request("accepted (by QA)", "REQ-1 to REQ-2"), ""},
		"as a list":       {"# T\n- **State:** accepted\n- Impacts:\n  - ´REQ-1´ (the limit)\n- Approved-by: QA", ""},
		"in front matter": {"---\nstate: accepted\nimpacts: [REQ-1]\napproved_by: QA\n---\n# T", ""},
		"absent":          {"", "request-unknown REQ-1"},
		"a draft":         {request("draft", "REQ-1"), "request-not-accepted REQ-1"},
		"not yet":         {request("accepted if it works", "REQ-1"), "request-not-accepted REQ-1"},
		"on a condition":  {request("accepted (pending QA)", "REQ-1"), "request-not-accepted REQ-1"},
		"ruling it out":   {request("accepted", "REQ-2 but not REQ-1"), "request-malformed CR-002 | request-not-accepted REQ-1"},
		"in a sentence":   {request("accepted", "REQ-2. REQ-1 is unchanged."), "request-malformed CR-002 | request-not-accepted REQ-1"},
		"copied":          {"# CR-001 Title\nState: accepted\nImpacts: REQ-1", "request-malformed CR-002 | request-not-accepted REQ-1"},
		"as a status":     {"# CR-002 Title\nStatus: accepted\nImpacts: REQ-1\nApproved-by: QA", ""},
		"for another":     {request("accepted", "REQ-10, REQ-1.2 (not REQ-1), other:REQ-1"), "request-omits-item REQ-1"},
		"unsigned":        {"State: accepted\nImpacts: REQ-1\nApproved-by: TBD", "request-incomplete CR-002"},
		"stateless":       {"# T\nImpacts: REQ-1\n## Notes\nState: accepted", "request-malformed CR-002 | request-not-accepted REQ-1"},
		"of two minds":    {"State: accepted\nState: draft\nImpacts: REQ-1", "request-malformed CR-002 | request-not-accepted REQ-1"},
	} {
		t.Run(name, func(t *testing.T) {
			r := frozen(t)
			r.replace("docs/a.md", "<10", "<20")
			r.replace("docs/a.md", "CR-001", "CR-001, CR-002")
			if c.request != "" {
				r.write(files{"requests/CR-002-higher-limit.md": c.request})
			}
			expect(t, "violations", r.violations(), c.want)
		})
	}
}

func TestAFrozenItemMayBeWithdrawnUnderARequest(t *testing.T) {
	t.Parallel()
	r := frozen(t)
	r.replace("docs/a.md", "## REQ-2 Other\n", "## REQ-2 Other\nStatus: withdrawn\nChange: CR-002\n")
	r.write(files{"requests/CR-002.md": request("accepted", "REQ-2, REQ-9")})
	expect(t, "violations", r.violations(), "")
	_, err := r.open(project.Options{}).Impact(project.ImpactQuery{IDs: []string{"REQ-9"}})
	expectError(t, err, "CR-002 reserves it")
}

// Verifies: REQ-NOTHING-VANISHES
func TestUnreadableRequestsAreNeverASilentPass(t *testing.T) {
	t.Parallel()
	r := frozen(t)
	r.must(os.RemoveAll(r.path("requests")))
	_, err := r.check(project.CheckQuery{Strict: true})
	r.must(err)

	r.replace("docs/a.md", "Other", "Another\nChange: CR-002")
	checked, err := r.check(project.CheckQuery{})
	r.must(err)
	expectText(t, noticesOf(checked.Header), "NOT VERIFIED — cannot read requests", "NOT VERIFIED for the changes to REQ-2")
	_, err = r.check(project.CheckQuery{Strict: true})
	expectError(t, err, "NOT VERIFIED for the changes to REQ-2")
}

// Verifies: REQ-FROZEN
func TestTaggingDoesNotLaunderAnEdit(t *testing.T) {
	t.Parallel()
	r := frozen(t)
	r.replace("docs/a.md", "Other", "Another")
	r.commit().git("tag v2", "tag v2-rc1")
	expect(t, "at the tag", r.violations(), "change-missing REQ-2")
	r.write(files{"junit.xml": "<left-by-ci/>"})
	r.replace(".tracemark.yaml", "version: 1", "version: 1 # a comment")
	expect(t, "with an unrelated file", r.violations(), "change-missing REQ-2")

	r.replace("docs/a.md", "Queue", "Stack")
	expect(t, "edited after the tag", r.violations(), "change-missing DSN-1 | change-missing REQ-2")
	r.git("checkout -q -- docs", "commit -q --allow-empty -m next")
	expect(t, "on the next commit", r.violations(), "change-missing REQ-2")

	checked, err := r.open(project.Options{Baseline: "v1"}).Check(project.CheckQuery{})
	r.must(err)
	expect(t, "against a named tag", findingsOf(checked.Findings), "change-missing REQ-2")
}

// Verifies: REQ-FROZEN
func TestWeakeningTheConfigurationUnfreezesNothing(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ old, replacement string }{
		"covers":    {"covers: [requirement, design]", "covers: [design]"},
		"tags":      {`"v*"`, `"wip*"`},
		"baselines": {"baselines:\n  release: {tags: \"v*\", covers: [requirement, design]}\n", ""},
		"accepted":  {"dir: requests", "dir: requests, accepted: [accepted, draft]"},
		"required":  {", required: [Approved-by]", ""},
		"files":     {`?', files: ["docs/*.md"]`, `?', files: ["none/*.md"]`},
		"exclude":   {"version: 1", "version: 1\nexclude: [docs, src, tests/none]"},
		"id":        {`'REQ-\d+(\.\d+)?'`, `'REQ-1'`},
	} {
		t.Run(name, func(t *testing.T) {
			r := frozen(t)
			r.replace("docs/a.md", "Other", "Another\nChange: CR-002")
			r.write(files{"requests/CR-002.md": request("draft", "REQ-2")})
			r.commit().git("tag wip1", "commit -q --allow-empty -m next")
			r.replace(".tracemark.yaml", c.old, c.replacement)
			expectText(t, strings.Join(r.violations(), "\n"), "baseline-weakened", "request-not-accepted REQ-2")
		})
	}
	t.Run("a stronger one changes no item", func(t *testing.T) {
		r := frozen(t)
		r.replace(".tracemark.yaml", "links:", "rules: [{type: requirement, needs: Verifies}]\nlinks:\n  Refines: {from: [design], to: [design]}")
		expect(t, "violations", r.violations(), "")
	})
}

func TestATagFromBeforeTheConfigurationFreezesNothing(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{"docs/a.md": frozenText}).commit()
	r.git("tag v0")
	r.write(files{".tracemark.yaml": controlledConfig})
	r.replace("docs/a.md", "Other", "Another")
	expect(t, "violations", r.violations(), "")
	expectText(t, noticesOf(r.trace().Header), "v0 is from before there was a .tracemark.yaml")
}

func TestTheLatestTagByAncestryGoverns(t *testing.T) {
	t.Parallel()
	r := frozen(t)
	r.git("branch side", "commit -q --allow-empty -m a", "tag v0.9", "checkout -q side", "commit -q --allow-empty -m b",
		"checkout -q -b away", "commit -q --allow-empty -m c", "tag v7", "checkout -q main", "merge -q --no-edit side")
	expectText(t, noticesOf(r.trace().Header), "v0.9 freezes requirement, design")
	_, err := project.Open(r.dir, project.Options{Baseline: "v7"})
	expectError(t, err, "v7 is not reachable")

	r.git("merge -q --no-edit away")
	expectText(t, noticesOf(r.impact("REQ-1").Header), "v0.9 freezes requirement, design", "v7 freezes requirement, design")
}

func (r repo) review(ids ...string) error {
	r.t.Helper()
	return r.reviewWith(project.Options{}, ids...)
}

func (r repo) reviewWith(options project.Options, ids ...string) error {
	r.t.Helper()
	reviews, err := r.open(options).Review(project.ReviewQuery{IDs: ids, Decision: "no-impact", Reason: "read", When: time.Unix(0, 0)})
	if err != nil {
		return err
	}
	old, _ := os.ReadFile(r.path(project.ReviewsFile))
	content, err := project.AddReviews(old, reviews)
	if err == nil {
		r.write(files{project.ReviewsFile: string(content)})
	}
	return err
}

// Verifies: REQ-SUSPECTS
func TestSuspectsComeFromBothGraphs(t *testing.T) {
	t.Parallel()
	r := frozen(t)
	r.replace("docs/a.md", "<10", "<20")
	r.write(files{"tests/test_a.py": "def test_limit(): pass\n# Verifies: REQ-1\ndef test_other(): pass\n"})
	expect(t, "suspects", r.suspects(), `DSN-1 after REQ-1 since v1 | src/queue.py after REQ-1 since v1
		tests/test_a.py::test_limit after REQ-1 since v1 | tests/test_a.py::test_other after REQ-1 since v1`)

	r.git("checkout -q -- .")
	r.replace("docs/a.md", "## DSN-1 Queue\n\nSatisfies: REQ-1\n", "")
	expect(t, "after a removal", r.suspects(), "src/queue.py after DSN-1 since v1")
}

// Verifies: REQ-SUSPECTS
func TestAReviewLapsesWhenEitherItemChanges(t *testing.T) {
	t.Parallel()
	const test = "tests/test_a.py::test_limit"
	for name, c := range map[string]struct{ path, old, replacement, want string }{
		"line ends":    {"src/queue.py", "\n", "\r\n", ""},
		"another test": {"tests/test_a.py", "assert 2", "assert 3", ""},
		"lines above":  {"tests/test_a.py", "# Verifies", "import os\n\n\n# Verifies", ""},
		"a request":    {"docs/a.md", "CR-001", "CR-001, CR-002", ""},
		"the test":     {"tests/test_a.py", "assert 1", "assert 0", test},
		"its marks":    {"tests/test_a.py", "def test_limit", "@pytest.mark.skip\ndef test_limit", test},
		"the file":     {"src/queue.py", "\n", "\nx = 1\n", "src/queue.py"},
		"the cause":    {"docs/a.md", "<20", "<30", "DSN-1 | src/queue.py | " + test},
	} {
		t.Run(name, func(t *testing.T) {
			r := frozen(t)
			r.replace("docs/a.md", "<10", "<20")
			r.must(r.review("DSN-1", "src/queue.py", test))
			r.replace(c.path, c.old, c.replacement)
			expect(t, "suspects", describe(r.findings(codes.Suspect), func(f trace.Finding) string { return f.ID }), c.want)
		})
	}
}

func TestReviewsThatCannotBeTrustedAreRefused(t *testing.T) {
	t.Parallel()
	r := frozen(t)
	r.replace("docs/a.md", "<10", "<20")
	expectError(t, r.review("DSN-1", "REQ-1", "REQ-2"), "REQ-1 is not a suspect but a cause", "REQ-2 is not a suspect", "nothing was recorded")
	for old, replacement := range map[string]string{"reviews/1": "reviews/2", `"reason"`: `"reason`, "\n{\"item": "\n=======\n{\"item"} {
		r.must(os.RemoveAll(r.path(".tracemark")))
		r.must(r.review("DSN-1"))
		r.replace(project.ReviewsFile, old, replacement)
		expect(t, replacement, r.violations(), "change-reused REQ-1 | reviews-malformed")
		expectError(t, r.review("src/queue.py"), project.ReviewsFile+":")
	}
}

// Verifies: REQ-GATE
func TestNewSinceFailsOnlyOnNewFindings(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{
		".tracemark.yaml": basicConfig + "rules: [{type: requirement, needs: Verifies}]",
		"docs/x.md":       "## REQ-1 Twice\n## DSN-1\nSatisfies: REQ-7\n",
	})).commit()
	r.git("mv docs/base.md docs/all.md", "commit -qm moved")
	r.replace("docs/x.md", "## REQ-1", "# Title\n\n\n## REQ-1")
	r.replace("docs/all.md", "## REQ-1 ", "\n\n## REQ-1 ")
	fresh := func() []string {
		checked, err := r.check(project.CheckQuery{Strict: true, NewSince: "main"})
		r.must(err)
		failing := describe(checked.Findings, func(f trace.Finding) string {
			return map[bool]string{true: string(f.Code) + " " + f.ID}[checked.Fails(f)]
		})
		if checked.Passed != (len(failing) == 0) || len(checked.Findings) < 7 {
			t.Errorf("passed is %v with %d findings, of which these fail: %q", checked.Passed, len(checked.Findings), failing)
		}
		return failing
	}
	expect(t, "lines moved", fresh(), "")
	r.git("mv docs/x.md docs/y.md")
	expect(t, "a file renamed", fresh(), "")
	r.git("mv docs/y.md docs/x.md")
	r.replace("docs/x.md", "REQ-7\n", "REQ-7\nSatisfies: REQ-7\n## REQ-4\n")
	expect(t, "more added", fresh(), "unknown-id REQ-7 | uncovered REQ-4")

	for _, revision := range []string{"HEAD@{1}", "HEAD:docs", "HEAD^{tree}", "HEAD~2", "main..HEAD", "nowhere"} {
		_, err := r.check(project.CheckQuery{NewSince: revision})
		expectError(t, err, revision)
	}
	for _, revision := range []string{"HEAD~", "@^1", "HEAD^0", r.git("rev-parse --short=7 HEAD")} {
		_, err := r.check(project.CheckQuery{NewSince: revision})
		r.must(err)
	}
}
