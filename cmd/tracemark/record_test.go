package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// recorded returns the record of a release with one approved edit, one that is not, a review and a figure.
func recorded(t *testing.T) folder {
	t.Helper()
	dir := controlled(t, t.TempDir(), "")
	folder{"docs/plan.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>`}.writeTo(t, dir)
	requirements := filepath.Join(dir, "docs/req.md")
	replaceIn(t, requirements, "5 s.", "3 s. ![Plan](plan.svg)\n\nChange: CR-001")
	replaceIn(t, requirements, "twice", "<script>thrice</script>")
	run(t, dir, 0, "review DSN-1 --decision no-impact --reason brakes-as-before")
	return folder{"record.html": string(run(t, dir, 0, "export record"))}
}

// Verifies: REQ-SITE
func TestARecordHoldsTheWholeReleaseAndNeedsNoOtherFile(t *testing.T) {
	t.Parallel()
	record := recorded(t)
	record.shows(t, "record", "Not in order", "with uncommitted changes", "not approved", "change-missing",
		"<del>5</del>", "Five seconds are too long.", "Accepted by Tester", "brakes-as-before", "tests/test_a.py",
		"data:image/svg+xml;base64,", "It logs.", "first wording", "NOT APPROVED", "End of the record.")
	record.lacks(t, "record", "<script>thrice", `href=""`, "<details", "more, which are listed")
	page := record["record.html"]
	for _, address := range regexp.MustCompile(`(?:href|src)="([^"]*)"`).FindAllStringSubmatch(page, -1) {
		fragment, isFragment := strings.CutPrefix(address[1], "#")
		needsNoFile := strings.HasPrefix(address[1], "data:") || strings.HasPrefix(address[1], "mailto:")
		if !needsNoFile && (!isFragment || strings.Count(page, ` id="`+fragment+`"`) != 1) {
			t.Errorf("%s leads out of the record, or to no one place in it", address[1])
		}
	}
}

func TestARecordCutsNoList(t *testing.T) {
	t.Parallel()
	const many = 600
	dir := controlled(t, t.TempDir(), "")
	added := numbered("## REQ-%d Added\nSatisfies: REQ-1\n", 10, 9+many)
	folder{"docs/more.md": strings.Join(added, "")}.writeTo(t, dir)
	page := string(run(t, dir, 0, "export record"))
	if entries := strings.Count(page, `class="entry"`); entries != many+4 {
		t.Errorf("it has %d items", entries)
	}
	if changes := strings.Count(page, `class="change"`); changes != many {
		t.Errorf("it has %d changes", changes)
	}
	run(t, dir, 2, "export record --golden record.html")
}

// Verifies: REQ-SITE
func TestARecordPrintsWhole(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.open(fileURL(recorded(t).writeTo(t, t.TempDir())), "record.html")
	b.print().holds(t, "Not in order", "Five seconds are too long.", "brakes-as-before", "test_stop", "It logs.",
		"Page 1 of", "Release record of", "End of the record.")
}

func TestARecordHasTheTextOutsideItems(t *testing.T) {
	t.Parallel()
	dir := controlled(t, t.TempDir(), "")
	requirements := filepath.Join(dir, "docs/req.md")
	replaceIn(t, requirements, "## REQ-1", "# Brakes\nAll times are at most.\n## REQ-1")
	must(t, git(dir, "commit -qam terms", "tag req-2", "tag dsn-2"))
	replaceIn(t, requirements, "at most", "at least")
	record := folder{"record.html": string(run(t, dir, 0, "export record"))}
	record.shows(t, "record", "<del>most</del>", "text outside items", "<p>All times are at least.</p>", "Its tag")
}

func TestARecordShowsEachStepSinceAnEarlierBaseline(t *testing.T) {
	t.Parallel()
	dir := controlled(t, t.TempDir(), "")
	requirements := filepath.Join(dir, "docs/req.md")
	replaceIn(t, requirements, "5 s.", "9 s.")
	must(t, git(dir, "commit -qam slower", "tag req-2"))
	replaceIn(t, requirements, "9 s.", "3 s.\n\nStatus: withdrawn\nChange: CR-001")
	page := string(run(t, dir, 0, "export record --baseline req-1"))
	changes, _, _ := strings.Cut(page, `id="requests"`)
	folder{"record.html": changes}.shows(t, "record", "Step by step", "NOT APPROVED", "<del>9</del>", "It is now withdrawn.")
}
