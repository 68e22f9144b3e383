package project_test

import (
	"fmt"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// imported returns a repository whose history says nothing: its one commit adds the files, and some unrelated ones.
func imported(t *testing.T, all files) repo {
	t.Helper()
	r := newRepo(t, all)
	r.touch("other/x.txt", "other/y.txt", "other/z.txt")
	return r
}

// Verifies: REQ-CHANGE
func TestARareCompanionIsNeitherSuggestedNorEvidence(t *testing.T) {
	t.Parallel()
	r := imported(t, files{"pay.py": "def refund():\n    pass\n", "shop.py": "import pay\n"})
	for i := range 50 {
		changed := []string{"pay.py"}
		if i < 5 {
			changed = append(changed, "five.txt")
		}
		if i >= 48 {
			changed = append(changed, "two.txt", "shop.py")
		}
		r.touch(changed...)
	}
	expect(t, "to check", r.companions("pay.py", ""), `
		medium shop.py: imports pay.py
		review five.txt: changed together with pay.py in 5 of its last 50 changes (10%)`)
}

func TestOneSharedChangeCountsOnlyInAShortHistory(t *testing.T) {
	t.Parallel()
	r := newRepo(t, nil)
	r.touch("pay.txt", "once.txt")
	for range 4 {
		r.touch("pay.txt")
	}
	expect(t, "of five", r.companions("pay.txt", ""),
		"review once.txt: changed together with pay.txt in 1 of its last 5 changes (20%)")
	r.touch("pay.txt")
	expect(t, "of six", r.companions("pay.txt", ""), "")
}

func TestASmallSharedChangeCountsForMore(t *testing.T) {
	t.Parallel()
	r := newRepo(t, nil)
	r.touch("pay.txt", "small.txt")
	r.touch("pay.txt", "a.txt", "b.txt", "c.txt")
	ranked := affectedPaths(r.change(project.ChangeQuery{Files: []string{"pay.txt"}}).Affected)
	expect(t, "order", ranked, "small.txt | a.txt | b.txt | c.txt")
}

// Verifies: REQ-CHANGE
func TestABrokenUserOutranksAnyHistory(t *testing.T) {
	t.Parallel()
	r := imported(t, files{
		"pay.py":   "def refund():\n    return 1\n",
		"shop.py":  "from pay import refund\nrefund()\n",
		"start.py": "import pay\n",
	})
	for range 4 {
		r.touch("pay.py", "notes.txt")
	}
	r.replace("pay.py", "return 1", "return 2")
	expect(t, "edited", affectedPaths(r.uncommitted().Affected), "notes.txt | shop.py | start.py")
	r.replace("pay.py", "refund", "undo")
	expect(t, "removed", affectedPaths(r.uncommitted().Affected), "shop.py | notes.txt | start.py")
	r.git("rm -qf pay.py")
	expect(t, "deleted", affectedPaths(r.uncommitted().Affected), "shop.py | start.py | notes.txt")
}

// Verifies: REQ-CHANGE
func TestFilesThatShareAnItemWithWhatChanged(t *testing.T) {
	t.Parallel()
	r := imported(t, files{
		".tracemark.yaml": basicConfig,
		"docs/a.md":       "## REQ-1 Limit\nAt most 10.\n\n## REQ-2 Log\nKeep a log.\n",
		"src/pay.py": "# Implements: REQ-1\ndef limit():\n    return 10\n\n" +
			"# Implements: REQ-2\ndef log():\n    return 0\n",
		"src/form.py":  "# Implements: REQ-1\ndef form():\n    pass\n",
		"src/audit.py": "# Implements: REQ-2\ndef audit():\n    pass\n",
	})
	r.replace("src/pay.py", "10", "20")
	changed := r.uncommitted()
	expect(t, "code", affectedOf(changed), `
		review src/form.py: cites REQ-1, as pay.py does
		review docs/a.md: declares REQ-1, cited in pay.py`)
	if got := changed.AffectedBy(report.FromTrace); len(got) != 2 {
		t.Errorf("the trace points to %+v", got)
	}

	r.git("checkout -q .")
	r.replace("docs/a.md", "a log", "two logs")
	expect(t, "a document", affectedOf(r.uncommitted()), `
		review src/audit.py: cites REQ-2, changed in a.md
		review src/pay.py: cites REQ-2, changed in a.md`)
}

func TestAnItemThatVeryManyFilesCiteTiesNone(t *testing.T) {
	t.Parallel()
	all := files{".tracemark.yaml": basicConfig, "docs/a.md": "## REQ-1 Limit\nAt most 10.\n"}
	for i := range 31 {
		all[fmt.Sprintf("src/m%d.py", i)] = "# Implements: REQ-1\nx = 1\n"
	}
	expect(t, "to check", imported(t, all).companions("src/m0.py", ""), "")
}

func TestAWeakHintNeedsASecond(t *testing.T) {
	t.Parallel()
	r := imported(t, files{
		"src/card_reader.py": "import clock\nimport lib.money\n", "tests/test_card_reader.py": "",
		"src/card_writer.py": "", "src/clock.py": "",
		"lib/card_names.py": "", "lib/money.py": "", "src/unrelated.py": "",
	})
	expect(t, "to check", r.companions("src/card_reader.py", ""), `
		review tests/test_card_reader.py: is named for the same thing as card_reader.py
		review src/clock.py: is used by card_reader.py; is in the folder of card_reader.py
		review src/card_writer.py: has a name like card_reader.py; is in the folder of card_reader.py`)
}

func TestABusyFileIsSuggested(t *testing.T) {
	t.Parallel()
	r := imported(t, files{"pay.txt": "", "other/news.txt": ""})
	r.touch("other/news.txt")
	r.touch("other/news.txt")
	expect(t, "twice", r.companions("pay.txt", ""), "")
	r.touch("other/news.txt")
	expect(t, "three times", r.companions("pay.txt", ""),
		"review other/news.txt: was in 3 of the repository's last 4 changes")
}

func TestHintsOnlyFillTheTopOfTheList(t *testing.T) {
	t.Parallel()
	all := files{}
	for i := range 9 {
		all[fmt.Sprintf("part%d/pay.txt", i)] = ""
	}
	if got := imported(t, all).companions("part0/pay.txt", ""); len(got) != 5 {
		t.Errorf("got %q", got)
	}
}
