package project_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func modulesOf(modules []report.Module) []string {
	return describe(modules, func(m report.Module) string { return fmt.Sprint(m.Name, " ", m.Files, " ", m.Owners) })
}

func dependenciesOf(all []report.Dependency) []string {
	return describe(all, func(d report.Dependency) string { return fmt.Sprintf("%s > %s at %s:%d", d.From, d.To, d.Path, d.Line) })
}

func conditionsOf(c *report.Change) []string {
	return describe(c.Conditions, func(each report.Condition) string { return fmt.Sprint(each.Tier, " ", each.Message) })
}

const ownershipConfig = "version: 1\nownership: {table: OWNERS.md, lead: '@lee', critical: ['**/keys.js'], escalate: [deploy]}\n"

func workspace(t *testing.T) repo {
	t.Helper()
	return newRepo(t, files{
		".tracemark.yaml": ownershipConfig,
		"OWNERS.md": `Some text.

| Module | Primary | Secondary |
|---|---|---|
| ´src/cli/´ | Ann 🔧 | Bob |
| ´src/cli/shell/´ | Cat | — |
| ´src/core/´ | Dan | Ann |
`,
		"CODEOWNERS":                      "*.js @web\n",
		"package.json":                    `{"workspaces": ["packages/*"]}`,
		"packages/app/package.json":       `{"name": "app"}`,
		"packages/app/src/cli/main.js":    "import './shell/s.js'\n",
		"packages/app/src/cli/shell/s.js": "export const s = 1\n",
		"packages/lib/package.json":       `{"name": "lib"}`,
		"packages/lib/src/core/keys.js":   "export const k = 1\n",
	}).commit()
}

// Verifies: REQ-REVIEW-TIER
func TestModulesOwnersAndEdges(t *testing.T) {
	t.Parallel()
	r := workspace(t)
	r.write(files{
		"packages/app/src/cli/main.js":    "import './shell/s.js'\nimport '../../../lib/src/core/keys.js'\n",
		"packages/app/src/cli/help.txt":   "help",
		"packages/app/src/cli/shell/s.js": "export const s = 2\n",
		"packages/app/notes.txt":          "notes",
	})
	c := r.uncommitted()
	expect(t, "modules", modulesOf(c.Modules), "src/cli/ 2 [Ann Bob @web] | src/cli/shell/ 1 [Cat @web]")
	expect(t, "packages", modulesOf(c.Packages), "app 4 [Ann Cat Bob @web]")
	expect(t, "unassigned", c.Unassigned, "packages/app/notes.txt")
	expect(t, "boundaries", dependenciesOf(c.Boundaries), "src/cli/ > src/cli/shell/ at packages/app/src/cli/main.js:1")
	expect(t, "new edges", dependenciesOf(c.NewEdges), "app > lib at packages/app/src/cli/main.js:2 | src/cli/ > src/core/ at packages/app/src/cli/main.js:2")
	expect(t, "conditions", conditionsOf(c), `CRITICAL a new edge between packages: app → lib
		MEDIUM 2 modules touched (2 or more) | MEDIUM 1 new dependency edge (1 or more)`)
	expect(t, "reviewers", []string{strings.Join(c.Reviewers, " ")}, "@lee @web Ann Cat Bob")
	expect(t, "labels", c.Labels, "impact:critical | needs:lee-review | owner:web | owner:Ann | owner:Cat")
}

// Verifies: REQ-REVIEW-TIER
func TestAChangeCannotPickItsOwnReviewers(t *testing.T) {
	t.Parallel()
	r := workspace(t)
	r.replace("OWNERS.md", "Dan", "Eve")
	r.write(files{"CODEOWNERS": "* @eve\n", ".tracemark.yaml": "version: 1\nownership: {lead: Eve}\n", "packages/lib/src/core/keys.js": "2\n"})
	c := r.uncommitted()
	expect(t, "reviewers", c.Reviewers, "@lee | Dan | @web | Ann")
	expect(t, "conditions", conditionsOf(c), `CRITICAL an ownership file changed: CODEOWNERS, OWNERS.md
		CRITICAL the configuration changed: .tracemark.yaml | HIGH a critical file touched: packages/lib/src/core/keys.js`)
}

func TestOwnershipThatTheBaseLacks(t *testing.T) {
	t.Parallel()
	r := workspace(t)
	r.git("rm -q .tracemark.yaml")
	r.commit().touch("packages/app/src/cli/help.txt", "readme.txt")
	query := project.ChangeQuery{Against: "HEAD~", To: "HEAD", FailAt: "high"}
	c := r.change(query)
	expect(t, "by packages", append(modulesOf(c.Modules), c.Unassigned...), "app 1 [] | readme.txt")

	r.write(files{".tracemark.yaml": ownershipConfig})
	c = r.change(query)
	expect(t, "by today's table", modulesOf(c.Modules), "src/cli/ 1 [Ann Bob]")
	expectText(t, noticesOf(c.Header), "the base has no such configuration, so today's is used")

	r.replace(".tracemark.yaml", "OWNERS.md", "OWNER.md")
	_, err := r.tryChange(query)
	expectError(t, err, "cannot judge the tier", "cannot read OWNER.md")
}

// Verifies: REQ-REVIEW-TIER
func TestEachThresholdOfTheTiers(t *testing.T) {
	t.Parallel()
	base := files{"app/main.py": "", "go.mod": "module m\n", "app/go.mod": "module n\n", ".tracemark.yaml": "version: 1\nownership: {critical: [keys.txt], escalate: [deploy]}\n"}
	for i := range 11 {
		base[fmt.Sprintf("old/%d.txt", i)], base[fmt.Sprintf("lib%d/x.py", i)] = prose(fmt.Sprint(i)), ""
	}
	r := newRepo(t, base).commit()
	edits := map[string]func(i int){
		"modules": func(i int) { r.write(files{fmt.Sprintf("m%d/a.txt", i): "a"}) },
		"files":   func(i int) { r.write(files{fmt.Sprintf("m/%d.txt", i): "a"}) },
		"edges":   func(i int) { r.write(files{fmt.Sprintf("app/%d.py", i): fmt.Sprintf("import lib%d.x\n", i)}) },
		"deleted": func(i int) { r.git(fmt.Sprintf("rm -q old/%d.txt", i)) },
		"named":   func(i int) { r.write(files{[]string{"app/go.mod", "keys.txt", "deploy/x"}[i]: "module o\n"}) },
		"root":    func(int) { r.write(files{"go.mod": "module o\n"}) },
	}
	for name, want := range map[string]map[int]report.Tier{
		"modules": {1: "LOW", 2: "MEDIUM", 4: "MEDIUM", 5: "HIGH", 8: "HIGH", 9: "CRITICAL"},
		"files":   {5: "LOW", 6: "MEDIUM", 20: "MEDIUM", 21: "HIGH", 50: "HIGH", 51: "CRITICAL"},
		"edges":   {1: "MEDIUM", 2: "HIGH", 3: "HIGH", 4: "CRITICAL"},
		"deleted": {10: "MEDIUM", 11: "CRITICAL"},
		"named":   {1: "LOW", 2: "HIGH", 3: "CRITICAL"},
		"root":    {1: "CRITICAL"},
	} {
		for n := 1; len(want) > 0; n++ {
			if edits[name](n - 1); want[n] == "" {
				continue
			}
			c := r.change(project.ChangeQuery{FailAt: "high"})
			if fails := want[n] == "HIGH" || want[n] == "CRITICAL"; c.Tier != want[n] || fails != (len(c.Failures) > 0) {
				t.Errorf("%d %s: got %q and %q, want %s", n, name, conditionsOf(c), c.Failures, want[n])
			}
			delete(want, n)
		}
		r.git("reset -q --hard", "clean -qfd")
	}
}

func TestThresholdsAndLabelsAreConfigurable(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{"CODEOWNERS": "* @org/qa\n", ".tracemark.yaml": `version: 1
ownership:
  lead: Lee
  labels: {impact: "tier/", owner: "", needs: "wait/"}
  tiers: {critical: {files: 2}}
`}).commit()
	r.write(files{"a.txt": "a", "b.txt": "b"})
	expect(t, "labels", r.uncommitted().Labels, "tier/critical | wait/Lee-review | org/qa")
	for old, fault := range map[string]string{"files: 0": "must be 1 or more", "file: 2": `the nearest valid key is "files"`} {
		r.git("checkout -q .")
		r.replace(".tracemark.yaml", "files: 2", old)
		_, err := project.Open(r.dir, project.Options{})
		expectError(t, err, ".tracemark.yaml:5", fault)
	}
}

func TestTheHostDecidesHowCodeOwnersIsRead(t *testing.T) {
	t.Parallel()
	const rules = "docs/a.txt @anywhere\n"
	for want, content := range map[string]files{
		"":          {"CODEOWNERS": rules},
		"@anywhere": {"CODEOWNERS": rules, ".gitlab-ci.yml": ""},
		"@first":    {"CODEOWNERS": "* @second\n", ".github/CODEOWNERS": "* @first\n"},
		"@a | @b":   {"docs/CODEOWNERS": "* @a\n[Docs] @b\n*.txt\n"},
	} {
		r := newRepo(t, content).commit()
		r.write(files{"x/docs/a.txt": "a"})
		expect(t, "reviewers", r.uncommitted().Reviewers, want)
	}
}
