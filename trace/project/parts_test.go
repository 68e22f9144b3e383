package project_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// tagged returns a repository with one document and more files, whose only commit is tagged v1.
func tagged(t *testing.T, text string, more files) repo {
	t.Helper()
	r := newRepo(t, files{".tracemark.yaml": controlledConfig, "docs/a.md": text})
	r.write(more)
	r.commit().git("tag v1")
	return r
}

// edited returns the IDs of the frozen items that have changed under no request.
func (r repo) edited() []string {
	return describe(r.violations(), func(f string) string { return strings.TrimPrefix(f, "change-missing ") })
}

func (r repo) itemOf(id string) *trace.Item {
	r.t.Helper()
	for _, item := range r.trace().Items {
		if item.ID == id {
			return item
		}
	}
	r.t.Fatalf("there is no %s", id)
	return nil
}

// asData lets go of the files that a trace was read from, so that it can be compared with another.
func asData(t *report.Trace) *report.Trace {
	for _, item := range t.Items {
		item.Files = nil
	}
	return t
}

// Verifies: REQ-FROZEN
func TestAFigureIsPartOfTheItemThatShowsIt(t *testing.T) {
	t.Parallel()
	const item, image = "## REQ-1\n", "![x](a%20b.svg)"
	for text, want := range map[string]string{
		item + image:                                                         "REQ-1",
		item + "[![x](<./a b.svg> 't')](y)":                                  "REQ-1",
		item + "![x](/docs/a&#32;b.svg?raw=1#top)":                           "REQ-1",
		item + "![x][S]\n## Notes\n[s]: <a b.svg>":                           "REQ-1",
		item + "As in <IMG width=3\nsrc='a b.svg'>.":                         "REQ-1",
		item + "<p>\n<source srcset=\"c.png, a%20b.svg 2x\">\n</p>":          "REQ-1",
		"## REQ-1 " + image:                                                  "REQ-1",
		item + "- Evidence: " + image:                                        "REQ-1",
		item + "- **REQ-2**: See " + image:                                   "REQ-2",
		"|ID|Text|Plan|\n|-|-|-|\n|REQ-1|A|" + image + "|\n|REQ-2|B||":       "REQ-1",
		item + "## More\n|ID|Plan|\n|-|-|\n|REQ-1|" + image + "|":            "REQ-1",
		item + "[x](a%20b.svg) `" + image + "` <!-- <img src='a b.svg'> -->": "",
		item + "![x](https://example.invalid/docs/a%20b.svg)":                "",
		item + "## Notes\n" + image:                                          "",
		item + "- Result: passed\n- Evidence: " + image:                      "",
		"|ID|Text|Result|Evidence|\n|-|-|-|-|\n|REQ-1|A|ok|" + image + "|":   "",
	} {
		r := tagged(t, text+"\n", files{"docs/a b.svg": "<svg>stop</svg>\n"})
		r.replace("docs/a b.svg", "stop", "run")
		expect(t, text, r.edited(), want)
	}
}

// Verifies: REQ-FROZEN
func TestWhatCountsAsAChangeToAFigure(t *testing.T) {
	t.Parallel()
	const picture, drawing = "\x89PNG\r\n\x00one", "<svg>\r\n</svg>\r\n"
	pointer := func(content string) string {
		return fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize %d\n",
			sha256.Sum256([]byte(content)), len(content))
	}
	large := strings.Repeat("\x00", int(limit.File))
	for what, c := range map[string]struct{ before, after, want string }{
		"line ends of text":    {"<svg>\n</svg>\n", drawing, ""},
		"bytes of a picture":   {picture, strings.ReplaceAll(picture, "\r", ""), "REQ-1"},
		"fetched by LFS":       {pointer(picture), picture, ""},
		"text fetched by LFS":  {pointer(drawing), drawing, ""},
		"replaced in LFS":      {pointer(picture), pointer(picture + "2"), "REQ-1"},
		"large":                {large + "a", large + "a", ""},
		"large, and different": {large + "a", large + "b", "REQ-1"},
	} {
		r := tagged(t, "## REQ-1\n![x](f)\n", files{"docs/f": c.before})
		r.write(files{"docs/f": c.after})
		expect(t, what, r.edited(), c.want)
	}
	r := tagged(t, "## REQ-1\n![x](f)\n## REQ-2\n![x](never)\n", files{"docs/f": picture})
	r.must(os.Remove(r.path("docs/f")))
	expect(t, "deleted", r.edited(), "REQ-1")
}

// Verifies: REQ-FROZEN, REQ-EVIDENCE
func TestAFigureIsFollowedThroughASymlink(t *testing.T) {
	t.Parallel()
	r := manualRepo(t, files{
		".tracemark.yaml": manualConfig + "baselines: {release: {tags: v*, covers: [requirement]}}\n",
		"docs/req.md":     alarm + "![x](img/a.svg)\n", "assets/a.svg": "stop",
	})
	if err := os.Symlink("../assets", r.path("docs/img")); err != nil {
		t.Skip(err)
	}
	r.commit().git("tag v1")
	r.commit().expectJudged("unchanged", "REQ-1", "passed")
	r.replace("assets/a.svg", "stop", "run")
	expectText(t, judged(r.open(project.Options{}), "REQ-1"), "not-run", "result-lapsed", "suspect")
	r.must(os.Remove(r.path("docs/img")))
	r.must(os.Symlink("img", r.path("docs/img")))
	expectText(t, judged(r.open(project.Options{}), "REQ-1"), "result-lapsed")
}

// Verifies: REQ-FROZEN
func TestThePlaceOfACellIsFrozen(t *testing.T) {
	t.Parallel()
	const within, rows = "## REQ-1\n| Min | Max |\n|-|-|\n", "| ID | Min | Max |\n|-|-|-|\n"
	const cited = "| ID | Min | Max | Change |\n|-|-|-|-|\n"
	for _, c := range []struct{ before, after, want string }{
		{within + "| 5 | |", within + "| | 5 |", "REQ-1"},
		{within + "| 5 | |\n| | 5 |", within + "| | 5 |\n| 5 | |", "REQ-1"},
		{within + "| > 5 | 9 |", within + "| 5 | 9 |", "REQ-1"},
		{within + "| | 5 |", within + "|     |   5 |", ""},
		{within + "| | 5 |", within + "| Change | CR-1 |\n| | 5 |", ""},
		{rows + "| REQ-1 | 5 | |", rows + "| REQ-1 | | 5 |", "REQ-1"},
		{rows + "| REQ-1 | 5 | |", cited + "| REQ-1 | 5 | | CR-001 |", ""},
	} {
		r := tagged(t, c.before+"\n", nil)
		r.write(files{"docs/a.md": c.after + "\n"})
		expect(t, c.after, r.edited(), c.want)
	}
}

const (
	hazard     = "## REQ-1 Overdose\nIt shall not exceed 5 mL. No more.\n\n## REQ-2 Other\n\n## More\n"
	evaluation = "| ID | Residual | Accepted |\n|-|-|-|\n| REQ-1 | improbable | yes |\n| REQ-2 | rare | yes |\n"
)

// Verifies: REQ-FROZEN
func TestARowElsewhereIsPartOfItsItem(t *testing.T) {
	t.Parallel()
	for what, c := range map[string]struct{ table, want string }{
		"a cell":          {strings.Replace(evaluation, "improbable", "frequent", 1), "REQ-1"},
		"a column":        {strings.Replace(evaluation, "Residual", "Initial", 1), "REQ-1 | REQ-2"},
		"a row less":      {strings.Replace(evaluation, "| REQ-2 | rare | yes |\n", "", 1), "REQ-2"},
		"carried on":      {evaluation + "| | unless wet | |\n", "REQ-2"},
		"a short word":    {evaluation + "\n|ID|Safe|\n|-|-|\n|REQ-1|no|\n", "REQ-1"},
		"a unit":          {evaluation + "\n|ID|Unit|\n|-|-|\n|REQ-1|mL/h|\n|REQ-2|2.5|\n", "REQ-1 | REQ-2"},
		"no result":       {evaluation + "\n|ID|Verdict|\n|-|-|\n|REQ-1|intolerable|\n", "REQ-1"},
		"beside a result": {evaluation + "\n|ID|Result|Verdict|\n|-|-|-|\n|REQ-1|ok|intolerable|\n", "REQ-1"},
		"reordered":       {"|#|ID|Accepted|Residual|\n|-|-|-|-|\n|1|REQ-2|yes|rare|\n|2|REQ-1|yes|improbable|\n", ""},
		"cited and run": {"|ID|Residual|Accepted|Change|Result|Date|\n|-|-|-|-|-|-|\n" +
			"|REQ-1|improbable|yes|CR-9|passed|today|\n|REQ-2|rare|yes||||\n", ""},
		"an index": {evaluation + "\n|ID|Title|Text|Design|Code|\n|-|-|-|-|-|\n" +
			"|REQ-1|overdose|It shall not exceed 5 mL|" +
			"DSN-1 to DSN-3, ui:DSN-4|`src/a.py`, tests/t.py::test_a<br>TestB|\n", ""},
		"a log": {evaluation + "\n|ID|Result|Tester|Notes|\n|-|-|-|-|\n|REQ-1|passed|qa|on the rig|\n", ""},
	} {
		r := tagged(t, hazard+evaluation, nil)
		r.write(files{"docs/a.md": hazard, "docs/b.md": c.table})
		expect(t, what, r.edited(), c.want)
	}
}

// Verifies: REQ-FROZEN
func TestARowWithinAnotherItemIsThatOnesAlone(t *testing.T) {
	t.Parallel()
	r := tagged(t, hazard+"## DSN-1\n"+evaluation, nil)
	r.replace("docs/a.md", "improbable", "frequent")
	expect(t, "edited", r.edited(), "DSN-1")
}

// Verifies: REQ-FROZEN
func TestASummaryElsewhereCountsOnlyWithinTheFilesOfItsType(t *testing.T) {
	t.Parallel()
	anywhere := strings.ReplaceAll(controlledConfig, `, files: ["docs/*.md"]`, "")
	for config, want := range map[string]string{controlledConfig: "REQ-1", anywhere: ""} {
		r := tagged(t, hazard, files{".tracemark.yaml": config, "docs/b.md": "# Summary\n" + evaluation})
		r.replace("docs/b.md", "improbable", "frequent")
		expect(t, "edited", r.edited(), want)
	}
}

// Verifies: REQ-FROZEN
func TestARowCanCiteTheRequestForItsChange(t *testing.T) {
	t.Parallel()
	r := tagged(t, hazard+"|ID|Residual|\n|-|-|\n|REQ-1|rare|\n", nil)
	r.write(files{
		"docs/a.md":          hazard + "|ID|Residual|Change|\n|-|-|-|\n|REQ-1|frequent|CR-002|\n",
		"requests/CR-002.md": request("draft", "REQ-1"),
	})
	expect(t, "under a draft", r.violations(), "request-not-accepted REQ-1")
}

// Verifies: REQ-EVIDENCE
func TestAPassLapsesWithAFigureOrARow(t *testing.T) {
	t.Parallel()
	const table = "|ID|Distance|\n|-|-|\n|REQ-1|1 m|\n"
	for file, want := range map[string]string{
		"docs/a.svg": "not-run result-lapsed", "docs/limits.md": "not-run result-lapsed",
		"docs/other.svg": "passed", "docs/report.md": "passed",
	} {
		r := manualRepo(t, files{
			"docs/req.md": alarm + "![x](a.svg)\n", "docs/a.svg": "1 m", "docs/other.svg": "1 m",
			"docs/limits.md": table,
			"docs/report.md": "# Summary\n## Alarms\n" + strings.Replace(table, "Distance", "Seen", 1),
		}).commit()
		r.replace(file, "1 m", "3 m")
		r.expectJudged(file+", uncommitted", "REQ-1", want)
		r.commit().commit().expectJudged(file, "REQ-1", want)
		r.replace("docs/mt.md", "build 41", "build 42")
		r.commit().commit().expectJudged(file+", run again", "REQ-1", "passed")
	}
}

// Verifies: REQ-SUSPECTS
func TestAReleasedDigestFitsUnlessItMissesAPart(t *testing.T) {
	t.Parallel()
	const row = "|ID|Hazard|\n|-|-|\n|REQ-1|Fire|\n"
	// What the released program took the digest of.
	for text, c := range map[string]struct {
		covered string
		fits    bool
	}{
		"## REQ-1 T\nA\n":                    {"A\x00T", true},
		"## REQ-1 T\n|a|b|\n|-|-|\n|5||\n":   {"a | b 5\x00T", true},
		"## REQ-1 T\nResult: ok\n":           {"Result: ok\x00T", true},
		row:                                  {"Fire", true},
		"## REQ-1 T\n|a|b|\n|-|-|\n||5|\n":   {"a | b 5\x00T", false},
		"## REQ-1 T\n![](f)\n":               {"![](f)\x00T", false},
		"## REQ-1 T\n![](f)\n\nResult: ok\n": {"![](f) Result: ok\x00T", false},
		"## REQ-1 T\nA\n## More\n" + row:     {"A\x00T", false},
		row + "\n|ID|P|\n|-|-|\n|REQ-1|2|\n": {"Fire", false},
	} {
		item := newRepo(t, files{".tracemark.yaml": basicConfig, "docs/a.md": text}).itemOf("REQ-1")
		if got := wording.Fits(item, wording.OfText("REQ-1\x00"+c.covered)); got != c.fits {
			t.Errorf("%q: fits is %v", text, got)
		}
	}
}

// The released review of this item, which has every kind of markup, lapses for its figure and nothing else.
func TestAReleasedDigestOfMarkupIsStillThatOfItsText(t *testing.T) {
	t.Parallel()
	const reviewed = "sha256:c87764a98ade1f0e715900a31990ce288df39811474dccbb336b06e2129783af"
	text, err := os.ReadFile("../../testdata/released/repos/pump/baseline/docs/design/headings.md")
	r := newRepo(t, files{".tracemark.yaml": basicConfig, "docs/a.md": string(text)})
	r.must(err)
	item := r.itemOf("DSN-2")
	item.Figures = nil
	if got := wording.Digest(item); got != reviewed {
		t.Errorf("the digest is %s", got)
	}
}

func TestTheChangedPartIsNamed(t *testing.T) {
	t.Parallel()
	const text = "## REQ-1\nSee ![x](f.svg).\n## More\n|ID|P|\n|-|-|\n|REQ-1|rare|\n"
	version := func(text, figure string) *trace.Item {
		return newRepo(t, files{".tracemark.yaml": basicConfig, "docs/a.md": text, "docs/f.svg": figure}).itemOf("REQ-1")
	}
	for want, after := range map[string]*trace.Item{
		"its figure docs/f.svg":           version(text, "new"),
		"its row at docs/a.md:7":          version("\n"+strings.Replace(text, "rare", "often", 1), "old"),
		"its row that was at docs/a.md:6": version(strings.Replace(text, "|REQ-1|rare|", "", 1), "old"),
		"":                                version(strings.Replace(text, "See", "Obey", 1), "old"),
	} {
		if got := wording.ChangedPart(version(text, "old"), after); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func restOf(t *testing.T, text, figure string) wording.Rest {
	t.Helper()
	r := newRepo(t, files{".tracemark.yaml": basicConfig, "docs/a.md": text, "docs/f.svg": figure})
	disk := &tree.Disk{}
	working, err := disk.Working(r.dir, nil)
	r.must(err)
	none := &config.Config{}
	return wording.RestOf(read.NewDocuments(none, marker.NewVocabulary(none)), "docs/a.md", text, r.trace().Items, working)
}

// Verifies: REQ-FROZEN
func TestWhatADocumentSaysOutsideItsItems(t *testing.T) {
	t.Parallel()
	const text = `---
date: 2026-01-02
---
# Pump

Rates are in
mL/h. ![plan](f.svg)

| Name | Min | Max |
|---|---|---|
| | 5 | |

## REQ-1 Rate
It shall hold.

## Rows

- **REQ-2**: It shall stop.

| ID | Text |
|---|---|
| REQ-3 | It shall ring. |

| ID | Residual |
|---|---|
| REQ-1 | rare |
| Overall | low |

| ID | Title | Result |
|---|---|---|
| REQ-1 | Rate | passed |
`
	before := restOf(t, text, "old")
	for what, c := range map[string]struct {
		old, replacement string
		changed          bool
	}{
		"prose":             {"mL/h", "L/h", true},
		"a heading":         {"# Pump", "# Pumps", true},
		"front matter":      {"01-02", "01-03", true},
		"a limit":           {"| 5 |", "| 50 |", true},
		"a moved cell":      {"| | 5 | |", "| | | 5 |", true},
		"a row of no item":  {"low", "high", true},
		"words as a Change": {"Max |\n|---|---|---|\n| | 5 | |", "Max | Change |\n|-|-|-|-|\n| | 5 | | halved |", true},
		"wrapping":          {"in\nmL/h", "\nin mL/h", false},
		"an item's text":    {"hold", "fold", false},
		"an item's row":     {"rare", "often", false},
		"a new section":     {"## Rows", "## REQ-4\n![x](g.svg)\n\n---\n## Rows", false},
		"a new entry":       {"stop.\n", "stop.\n- **REQ-4**: So too.\n", false},
		"a new table":       {"ring. |\n", "ring. |\n\n|ID|Text|\n|-|-|\n|REQ-4|New|\n", false},
		"a new run":         {"passed |\n", "passed |\n| REQ-1 | Rate | failed |\n", false},
		"a new log":         {"passed |\n", "passed |\n\n## Runs\n|ID|Date|Result|\n|-|-|-|\n|REQ-2|today|ok|\n", false},
		"a citation":        {"# Pump\n", "# Pump\nChange: CR-1\n", false},
		"a Change column": {
			"Residual |\n|---|---|\n| REQ-1 | rare |\n| Overall | low |",
			"Residual | Change |\n|-|-|-|\n| REQ-1 | rare | CR-1 |\n| Overall | low | |", false,
		},
	} {
		if !strings.Contains(text, c.old) {
			t.Fatalf("%s: there is no %q", what, c.old)
		}
		if after := restOf(t, strings.Replace(text, c.old, c.replacement, 1), "old"); (after != before) != c.changed {
			t.Errorf("%s: changed is %v", what, !c.changed)
		}
	}
	if restOf(t, text, "new") == before {
		t.Error("a new figure is no change")
	}
	for text, want := range map[string]string{
		"## REQ-1\n![x](f.svg)\n":             "false false",
		"|ID|Text|\n|-|-|\n|REQ-1|A|\n":       "false false",
		"---\nowner: qa\n---\n# REQ-1\n":      "false false",
		"Pump\n===\n## REQ-1\n":               "true false",
		"# Pump\n![x](f.svg)\n## REQ-1\n":     "true true",
		"| Max | 5 mL |\n|-|-|\n\n## REQ-1\n": "true true",
	} {
		if rest := restOf(t, text, ""); fmt.Sprint(rest.Digest != "", rest.HasProse) != want {
			t.Errorf("%q: got %+v, want %s", text, rest, want)
		}
	}
}

func TestTheNestingOfFrontMatterIsFrozen(t *testing.T) {
	t.Parallel()
	const text = "---\nid: REQ-1\nair:\n  limit: 5\npressure:\n  limit: 9\n---\n\nText"
	r := tagged(t, text, nil)
	r.write(files{"docs/a.md": strings.NewReplacer("air", "pressure", "pressure", "air").Replace(text)})
	expect(t, "edited", r.edited(), "REQ-1")
}

func TestARowOfHTMLIncludesItsFiguresAndItsSuperscripts(t *testing.T) {
	t.Parallel()
	const text = "<table>\n<tr><th>ID</th><th>Text</th><th>Limit</th></tr>\n" +
		"<tr><td>REQ-1</td><td>Area</td><td>5 m<sup>2</sup></td></tr>\n" +
		"<tr><td>REQ-2</td><td>Shape</td><td><img src=\"f.svg\"></td></tr>\n</table>"
	r := tagged(t, text, files{"docs/f.svg": "<svg/>"})
	r.write(files{"docs/a.md": strings.ReplaceAll(text, "sup", "sub"), "docs/f.svg": "<svg></svg>"})
	expect(t, "edited", r.edited(), "REQ-1 | REQ-2")
}
