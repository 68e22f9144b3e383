package project_test

import "testing"

func typeOnly(settings string) string { return "version: 1\ntypes:\n  requirement: " + settings + "\n" }

// Verifies: REQ-IDS
func TestNextIDKeepsTheShapeOfItsType(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ settings, document, want string }{
		{`{id: 'REQ-\d+'}`, "## REQ-2 A\n## REQ-9 B\n", "REQ-10"},
		{`{id: 'REQ-\d+'}`, "## REQ-009 A\n## REQ-120 B\n", "REQ-121"},
		{`{id: 'REQ-\d+'}`, "## REQ-009 A\n", "REQ-010"},
		{`{id: 'REQ-\d+'}`, "## REQ-1 A\n## REQ-2 Withdrawn\n", "REQ-3"},
		{`{id: 'REQ-\d+'}`, "## REQ-1 A\nAs REQ-2 and REQ-900 said.\n", "REQ-3"},
		{`{id: 'REQ-\d+(\.\d+)?'}`, "## REQ-1 A\n## REQ-1.1 B\n## REQ-1.2 C\n", "REQ-2"},
		{`{id: 'REQ-\d+[a-z]?'}`, "## REQ-4a A\n## REQ-4b B\n", "REQ-5"},
		{`{id: 'REQ-\d+-SW'}`, "## REQ-4-SW A\n", "REQ-5-SW"},
		{`{id: 'REQ-\d{4}'}`, "", "REQ-0001"},
		{`{id: 'req~[a-z]+-\d+~\d+'}`, "## A\n´req~pump-4~7´\n", "req~pump-5~1"},
		{`{id: 'req~[a-z\d]+~\d+'}`, "## A\n´req~air~1´\n## B\n´req~gas~1´\n## C\n´req~utf8~1´\n", "no numbered requirement"},
		{`{id: 'REQ-\d{2}'}`, "## REQ-99 A\n", "is full"},
		{`{id: 'REQ(-[A-Z]+)+'}`, "## REQ-STOP A\n", "no numbered requirement"},
	} {
		newRepo(t, files{".tracemark.yaml": typeOnly(c.settings), "a.md": c.document}).expectNextID("requirement", "", c.want)
	}
	newRepo(t, basic(nil)).expectNextID("hazard", "", "give requirement or design")
}

// Verifies: REQ-IDS
func TestNextIDContinuesTheSeriesThatIsNear(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{
		".tracemark.yaml": typeOnly(`{id: 'REQ-[A-Z]+-\d+'}`),
		"core.md":         "## REQ-CORE-1 A\n## REQ-CORE-2 B\n## REQ-CORE-3 C\n## REQ-UI-7 D\n",
		"ui/keys.md":      "## REQ-UI-1 A\n",
	})
	r.expectNextID("requirement", "", "REQ-CORE-4")
	for _, near := range []string{"ui", "ui/keys.md", "ui/new.md"} {
		r.expectNextID("requirement", near, "REQ-UI-8")
	}
	r = newRepo(t, files{
		".tracemark.yaml": typeOnly(`{id: 'FR-\d+', scope: folder}`),
		"a/spec.md":       "## FR-001 A\n", "b/spec.md": "## FR-001 A\n## FR-005 B\n",
	})
	r.expectNextID("requirement", "a/spec.md", "FR-002")
	r.expectNextID("requirement", "c/spec.md", "FR-001")
	r.expectNextID("requirement", "", "FR-006")
}

// Verifies: REQ-IDS
func TestNextIDPassesAllThatWasGivenOut(t *testing.T) {
	t.Parallel()
	tm := released(t, files{"docs/old.md": "## REQ-3 Gone\n"})
	tm.git("rm -q docs/old.md")
	tm.save(dev).expectNextID("requirement", "", "REQ-4")

	tm.git("checkout -q -b other")
	tm.write(files{"elsewhere/REQ-5-stop.md": "It shall stop.\n"})
	tm.save(dev).git("checkout -q main", "update-ref refs/remotes/origin/other other", "branch -q -D other")
	tm.expectNextID("requirement", "", "REQ-6")
	tm.git("checkout -q -b planned")
	tm.typed(qa, "CR-1", "draft", "REQ-7").git("checkout -q main")
	tm.expectNextID("requirement", "", "REQ-8")
	tm.typed(qa, "CR-2", "accepted", "REQ-8..12").expectNextID("requirement", "", "REQ-13")

	tm.write(files{"docs/new.md": "## REQ-20 New\n"})
	tm.expectRenameRefused("REQ-20", "REQ-2", "taken", "docs/req.md:5")
	tm.expectRenameRefused("REQ-20", "REQ-3", "taken", "baseline v1")
	tm.expectRenameRefused("REQ-20", "REQ-5", "taken", "origin/other")
	tm.expectRenameRefused("REQ-20", "REQ-7", "taken", "CR-1 on planned")
	tm.expectRenameRefused("REQ-20", "REQ-9", "taken", "changes/CR-2.md")
	// A request may reserve an ID for the very item that is renamed.
	tm.write(files{"docs/new.md": "## REQ-20 New\n- Change: CR-2\n"})
	tm.rename("REQ-20", "REQ-9")

	tm.save(dev).git("checkout -q -b moved", "mv changes crs")
	tm.replace(".tracemark.yaml", "dir: changes", "dir: crs")
	tm.write(files{"crs/CR-3.md": "# CR-3\n- State: draft\n- Impacts: REQ-30 to REQ-32\n"})
	tm.save(dev).git("checkout -q main")
	tm.expectNextID("requirement", "", "REQ-33")
	tm.expectRenameRefused("REQ-9", "REQ-31", "taken", "CR-3 on moved")
}
