package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// releasedSuspect is what a review settles.
type releasedSuspect struct {
	Item  string `json:"item"`
	Cause string `json:"cause"`
	// CauseRepo is "" for a cause in the item's own repository.
	CauseRepo string `json:"cause_repo"`
}

func releasedReviews(t *testing.T, repo string) []string {
	t.Helper()
	lines := strings.Split(strings.TrimSpace(readReleased(t, repo+"/.tracemark/reviews.jsonl")), "\n")
	return lines[1:]
}

func reviewedSuspects(t *testing.T, repo string) []releasedSuspect {
	t.Helper()
	var suspects []releasedSuspect
	for _, line := range releasedReviews(t, repo) {
		var suspect releasedSuspect
		must(t, json.Unmarshal([]byte(line), &suspect))
		suspects = append(suspects, suspect)
	}
	return suspects
}

func openSuspects(t *testing.T, dir, flags string) []releasedSuspect {
	t.Helper()
	var suspects []releasedSuspect
	for _, found := range todaysReport(t, dir, "check "+flags).Findings {
		if found.Code != "suspect" {
			continue
		}
		suspect := releasedSuspect{Item: found.ID, Cause: found.Cause}
		if repo, cause, ok := strings.Cut(found.Cause, ":"); ok {
			suspect.CauseRepo = repo
			suspect.Cause = cause
		}
		// A review names an item without its revision.
		suspect.Item = strings.TrimSuffix(suspect.Item, "~2")
		suspects = append(suspects, suspect)
	}
	return suspects
}

// showsFigure is the one item of pump with a part that the released digests did not cover, so its review lapses.
const showsFigure = "DSN-2"

func expectAllSettled(t *testing.T, dir, flags string) {
	t.Helper()
	for _, suspect := range openSuspects(t, dir, flags) {
		if suspect.Item != showsFigure {
			t.Errorf("the released review no longer settles %+v", suspect)
		}
	}
}

// Verifies: REQ-SUSPECTS
func TestReleasedReviewsSettleTheirSuspects(t *testing.T) {
	t.Parallel()
	tests := []struct{ name, repo, flags string }{
		{"items, components and tests", "pump", ""},
		{"a removed cause", "pruned", ""},
		{"a cause in a sibling", "panel", "--across-repos"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			dir := releasedRepos(t, "pump", "pruned", "panel")
			repo := filepath.Join(dir, tt.repo)
			expectAllKept(t, openSuspects(t, repo, tt.flags), reviewedSuspects(t, tt.repo))
			addReleased(t, dir, "pump", "pruned", "panel")
			expectAllSettled(t, repo, tt.flags)
		})
	}
}

// Verifies: REQ-SUSPECTS
func TestReleasedReviewsOutliveANewOne(t *testing.T) {
	t.Parallel()
	dir := releasedRepos(t, "pump")
	addReleased(t, dir, "pump")
	pump := filepath.Join(dir, "pump")
	run(t, pump, 1, "check --fail-on-suspect")
	run(t, pump, 0, "review "+showsFigure+" --decision no-impact --reason Seen")
	run(t, pump, 0, "check --fail-on-suspect")
	replaceIn(t, filepath.Join(pump, "src/stop.py"), "3", "4")
	run(t, pump, 1, "check --fail-on-suspect")
	run(t, pump, 0, "review src/stop.py --decision updated --reason Raised")
	run(t, pump, 0, "check --fail-on-suspect")
	rewritten := readFolder(t, filepath.Join(pump, ".tracemark"))["reviews.jsonl"]
	expectAllKept(t, strings.Split(rewritten, "\n"), releasedReviews(t, "pump"))
}

// Verifies: REQ-SUSPECTS, REQ-ACROSS
func TestReleasedExportCarriesChangedItems(t *testing.T) {
	t.Parallel()
	dir := releasedRepos(t, "panel")
	panel := filepath.Join(dir, "panel")
	replaceIn(t, filepath.Join(panel, ".tracemark.yaml"), "path: ../pump", "export: ../exports/pump.json")
	expectAllKept(t, openSuspects(t, panel, "--across-repos"), reviewedSuspects(t, "panel"))
	addReleased(t, dir, "panel")
	expectAllSettled(t, panel, "--across-repos")
}

// Verifies: REQ-SUSPECTS, REQ-ACROSS
func TestReleasedExportCarriesReviews(t *testing.T) {
	t.Parallel()
	dir := releasedRepos(t, "plant", "pump")
	addReleased(t, dir, "pump")
	plant := filepath.Join(dir, "plant")
	expectAllSettled(t, plant, "--across-repos")
	requirements := filepath.Join(dir, "pump/docs/requirements.md")
	replaceIn(t, requirements, "2 s", "1 s")
	replaceIn(t, requirements, "±1", "±3")
	expectAllKept(t, openSuspects(t, plant, "--across-repos"), reviewedSuspects(t, "panel"))
}

// Verifies: REQ-FROZEN
func TestReleasedRequestsCoverTheirEdits(t *testing.T) {
	t.Parallel()
	dir := releasedRepos(t, "pump")
	pump := filepath.Join(dir, "pump")
	must(t, os.Mkdir(filepath.Join(pump, "changes"), 0o777))
	var uncovered []string
	for _, found := range todaysReport(t, pump, "check").Findings {
		if found.Code == "request-unknown" {
			uncovered = append(uncovered, found.ID)
		}
	}
	expectAllKept(t, uncovered, []string{"REQ-1", "REQ-2", "REQ-3"})
	addReleased(t, dir, "pump/changes")
	run(t, pump, 0, "check")
	attempt(pump, "request new REQ-4 --title Repaint").expect(t, 0, "CR-003.md")
}

func expectItemsKept(t *testing.T, today, released []releasedItem) {
	t.Helper()
	if len(released) == 0 {
		t.Fatal("no item is stored")
	}
	for _, want := range released {
		if !slices.ContainsFunc(today, func(item releasedItem) bool { return reflect.DeepEqual(item, want) }) {
			t.Errorf("lost %+v", want)
		}
	}
}

// Verifies: REQ-ACROSS
func TestReleasedExportArrivesWhole(t *testing.T) {
	t.Parallel()
	rig := filepath.Join(releasedRepos(t, "rig"), "rig")
	want := parseReleased(t, readReleased(t, "exports/valve.json"))
	for i := range want.Items {
		want.Items[i].Repo = "valve"
		want.Items[i].Path = "valve:" + want.Items[i].Path
	}
	for i := range want.Links {
		want.Links[i].Path = "valve:" + want.Links[i].Path
	}
	// A sibling's findings have fingerprints of their own, which another test holds.
	for i := range want.Findings {
		want.Findings[i].Path = "valve:" + want.Findings[i].Path
		want.Findings[i].Fingerprint = ""
		if want.Findings[i].Code == "test-failed" {
			want.Findings[i].Kind = "violation"
		}
	}
	today := todaysReport(t, rig, "export trace --across-repos")
	for i := range today.Findings {
		today.Findings[i].Fingerprint = ""
	}
	expectItemsKept(t, today.Items, want.Items)
	expectAllKept(t, today.Links, want.Links)
	expectAllKept(t, today.Findings, want.Findings)

	// The export holds a duplicate's other place only in its message. That place too must name the sibling.
	for line := range strings.Lines(todaysOutput(t, rig, "check --across-repos")) {
		if strings.Contains(line, "duplicate-id") && !strings.Contains(line, "valve:docs/requirements.md:14") {
			t.Errorf("the other declaration is not placed in the sibling: %s", line)
		}
	}

	// An export's verdicts count once any report is given.
	writeFiles(t, rig, folder{"junit.xml": `<testsuite><testcase classname="other" name="other"/></testsuite>`})
	expectAllKept(t, todaysReport(t, rig, "export trace --across-repos --results junit.xml").Verdicts, want.Verdicts)
}

// Verifies: REQ-SOURCES
func TestReleasedExportDeclaresASiblingsItems(t *testing.T) {
	t.Parallel()
	rig := filepath.Join(releasedRepos(t, "rig"), "rig")
	attempt(rig, "check --format json").expect(t, 0, `"source-faulty"`)
	replaceIn(t, filepath.Join(rig, "docs/design.md"), "VLV-1", "VLV-4")
	attempt(rig, "check --strict").expect(t, 1, "unknown-id", "VLV-4")
}

// Verifies: REQ-ACROSS, REQ-CODE-GRAPH
func TestReleasedCodeExportJoinsTheGraph(t *testing.T) {
	t.Parallel()
	rig := filepath.Join(releasedRepos(t, "rig"), "rig")
	want := parseReleased(t, readReleased(t, "exports/valve-code.json"))
	for i := range want.Nodes {
		want.Nodes[i].ID = "valve:" + want.Nodes[i].ID
	}
	for i := range want.Edges {
		want.Edges[i].From = "valve:" + want.Edges[i].From
		want.Edges[i].To = "valve:" + want.Edges[i].To
	}
	joins := []releasedEdge{
		{"packages::package:pyproject.toml", "valve:packages::package:pyproject.toml", "imports", "direct"},
		{"python::file:src/rig/stop.py", "valve:python::file:src/valve/motor.py", "imports", "direct"},
	}
	today := todaysReport(t, rig, "export code --across-repos")
	expectAllKept(t, today.Nodes, want.Nodes)
	expectAllKept(t, today.Edges, want.Edges)
	expectAllKept(t, today.Edges, joins)
}

// Verifies: REQ-SITE, REQ-FILES
func TestReleasedSiteIsSkippedAndReplaced(t *testing.T) {
	t.Parallel()
	rig := filepath.Join(releasedRepos(t, "rig"), "rig")
	public := filepath.Join(rig, "public")
	marker := readReleased(t, "site-marker")
	// Each file that the marker lists would be a violation if it were scanned.
	const oldPage = "// Satisfies: VLV-404\n"
	site := folder{}
	for _, name := range strings.Split(strings.TrimSpace(marker), "\n")[1:] {
		site[name] = oldPage
	}
	site.writeTo(t, public)
	attempt(rig, "check").expect(t, 1, "VLV-404")
	run(t, rig, 2, "site --out public")

	writeFiles(t, public, folder{".tracemark-site": marker})
	run(t, rig, 0, "check")
	run(t, rig, 0, "site --out public")
	replaced := readFolder(t, public)
	replaced.shows(t, "items/RIG-1.html", "Emergency stop")
	for name, content := range replaced {
		if content == oldPage {
			t.Errorf("%s is left from the released site", name)
		}
	}
}

// Verifies: REQ-INIT
func TestReleasedConfigurationReadsTheSameGraph(t *testing.T) {
	t.Parallel()
	dir := releasedRepos(t, "unconfigured")
	addReleased(t, dir, "unconfigured")
	repo := filepath.Join(dir, "unconfigured")
	want := parseReleased(t, readReleased(t, "exports/unconfigured.json"))
	today := todaysReport(t, repo, "export trace")
	expectItemsKept(t, today.Items, want.Items)
	expectAllKept(t, today.Links, want.Links)
	// As in OpenFastTrace, its tag covers an item that needs none.
	attempt(repo, "check --strict").expect(t, 1, "unwanted-coverage", "gaps: 1 ")

	// Only a stored configuration freezes anything, so this shows that the file is read and not inferred again.
	must(t, git(repo, "add -A", "commit -qm configure", "tag baseline-1"))
	replaceIn(t, filepath.Join(repo, "docs/requirements.md"), "10 s", "20 s")
	attempt(repo, "check").expect(t, 1, "change-missing", "REQ-2")
}
