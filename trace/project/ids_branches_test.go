package project_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/project"
)

const (
	testOfDoor  = "# Verifies: REQ-3\ndef test_door():\n    pass\n\n"
	testOfLight = "# Verifies: REQ-3\ndef test_light():\n    pass\n\n"
)

// twoBranches has a door on main and a light on the branch "light". Each took REQ-3, and cites it in the same words.
func twoBranches(t *testing.T) team {
	t.Helper()
	tm := released(t, files{
		".gitattributes": "* merge=union\n", "docs/new.md": "# New\n\n", "tests/test_a.py": "import a\n\n",
		".tracemark.yaml": strings.Replace(releaseConfig, "[control, requirement]", "[control]", 1),
	})
	tm.git("checkout -q -b light")
	tm.write(files{
		"docs/new.md": "# New\n\n## REQ-3 Lamp\nIt shall shine.\n", "tests/test_a.py": "import a\n\n" + testOfLight,
	})
	tm.save(dev).write(files{"docs/light.md": "## DSN-3 Bulb\n- Satisfies: REQ-3\n"})
	tm.save(dev).replace("docs/new.md", "Lamp\nIt shall shine", "Light\nIt shall glow")
	tm.save(dev).git("checkout -q main")
	tm.write(files{
		"docs/new.md": "# New\n\n## REQ-3 Door\nIt shall shut.\n", "tests/test_a.py": "import a\n\n" + testOfDoor,
		"docs/door.md": "## DSN-2 Hinge\n- Satisfies: REQ-3\n",
	})
	return tm.save(qa)
}

// join puts what both branches wrote into the files that they share, as whoever settles the conflict does.
func (tm team) join() {
	tm.write(files{
		"docs/new.md":     "# New\n\n## REQ-3 Door\nIt shall shut.\n## REQ-3 Light\nIt shall glow.\n",
		"tests/test_a.py": "import a\n\n" + testOfDoor + testOfLight,
	})
}

func (tm team) expectLinksOfNewItems(want string) {
	tm.t.Helper()
	isOld := func(link string) bool { return strings.Contains(link, "REQ-1") }
	expect(tm.t, "links", slices.DeleteFunc(linksOf(tm.trace()), isOld), want)
}

const linksApart = `DSN-2 Satisfies REQ-3 | tests/test_a.py::test_door Verifies REQ-3
	DSN-3 Satisfies REQ-4 | tests/test_a.py::test_light Verifies REQ-4`

// Verifies: REQ-IDS
func TestRenameTakesTheCitationsThatCameWithOneOfTwoDeclarations(t *testing.T) {
	t.Parallel()
	for name, bringTogether := range map[string]func(team){
		"a merge": func(tm team) {
			tm.git("merge -q --no-commit light")
			tm.join()
			tm.save(dev)
		},
		"a merge under way": func(tm team) {
			tm.git("merge -q --no-commit light")
			tm.join()
		},
		"a merge the other way": func(tm team) {
			tm.git("checkout -q light", "merge -q --no-commit main")
			tm.join()
			tm.save(dev)
		},
		"a squash": func(tm team) {
			tm.git("merge -q --squash light")
			tm.join()
			tm.save(dev)
		},
		"a rebase": func(tm team) {
			tm.join()
			tm.save(dev).git("cherry-pick light~1")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for line, want := range map[int]string{
				5: linksApart,
				3: strings.NewReplacer("REQ-3", "REQ-4", "REQ-4", "REQ-3").Replace(linksApart),
			} {
				tm := twoBranches(t)
				bringTogether(tm)
				tm.expectRenameRefused("REQ-3", "REQ-4", "--at docs/new.md:3    Door", "--at docs/new.md:5    Light")
				expect(t, "left", placesLeft(tm.renameAt("REQ-3", "REQ-4", trace.Place{Path: "docs/new.md", Line: line})), "")
				tm.expectLinksOfNewItems(want)
				tm.expectOpen("findings", "")
			}
		})
	}
}

// Verifies: REQ-IDS
func TestRenameNamesTheCitationsThatMayMeanEitherDeclaration(t *testing.T) {
	t.Parallel()
	light := trace.Place{Path: "docs/new.md", Line: 5}
	tm := twoBranches(t)
	tm.git("merge -q --no-commit light")
	tm.join()
	tm.save(dev).write(files{"docs/later.md": "## DSN-4 Later\n- Satisfies: REQ-3\n## DSN-5 All\n- Satisfies: REQ-2..3\n"})
	tm.save(dev)
	expect(t, "written after the merge", placesLeft(tm.renameAt("REQ-3", "REQ-4", light)), "docs/later.md:2 | docs/later.md:4")

	tm = twoBranches(t)
	tm.git("merge -q --squash light", "mv docs/door.md docs/hinge.md")
	tm.join()
	expect(t, "moved by a squash", placesLeft(tm.save(dev).renameAt("REQ-3", "REQ-4", light)),
		"docs/hinge.md:2 | docs/light.md:2 | tests/test_a.py:7")

	tm = twoBranches(t)
	tm.join()
	tm.must(os.RemoveAll(tm.path(".git")))
	tm.replace(".tracemark.yaml", "baselines:\n  release: {tags: \"v*\", covers: [control]}\n", "")
	expect(t, "without git", placesLeft(tm.renameAt("REQ-3", "REQ-4", light)),
		"docs/door.md:2 | tests/test_a.py:3 | tests/test_a.py:7")
}

// Verifies: REQ-IDS, REQ-FROZEN
func TestRenameLetsOnlyTheUnfrozenOfTwoDeclarationsGo(t *testing.T) {
	t.Parallel()
	tm := twoBranches(t)
	tm.replace(".tracemark.yaml", "covers: [control]", "covers: [control, requirement]")
	tm.tag("v2").git("merge -q --no-commit light")
	tm.join()
	tm.save(dev)
	_, err := tm.tryRename(project.RenameQuery{Old: "REQ-3", New: "REQ-4", At: trace.Place{Path: "docs/new.md", Line: 3}})
	expectText(t, fmt.Sprint(err), "frozen by v2")
	plan := tm.renameAt("REQ-3", "REQ-4", trace.Place{Path: "docs/new.md", Line: 5})
	expectText(t, plan.Left[0].Why, "check will report", "REQ-4")
	tm.expectLinksOfNewItems(linksApart)
}
