package render

import (
	"encoding/base64"
	"encoding/json"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/report"
)

func sarifRunOf(t *testing.T, r *report.Check) (run sarifRun, file string) {
	t.Helper()
	file = printed(t, CheckSARIF, r)
	var log sarifLog
	if err := json.Unmarshal([]byte(file), &log); err != nil {
		t.Fatal(err)
	}
	return log.Runs[0], file
}

// checkWithGaps has a waived gap, then some gaps, and last the only finding that fails it.
func checkWithGaps(gaps int, message func() string) *report.Check {
	r := floodedCheck("")
	violation := r.Findings[0]
	gap := trace.Finding{Code: codes.TestSkipped, Kind: codes.Gap, Waiver: &trace.Waiver{}}
	r.Findings = []trace.Finding{gap}
	gap.Waiver = nil
	for i := range gaps {
		gap.Fingerprint = strconv.Itoa(i)
		gap.Message = message()
		r.Findings = append(r.Findings, gap)
	}
	r.Findings = append(r.Findings, violation)
	return r
}

func TestSARIFHasWhatGitHubRequires(t *testing.T) {
	t.Parallel()
	r := floodedCheck("")
	r.Findings = []trace.Finding{{Code: "from-a-later-release", Kind: codes.Gap}}
	for _, entry := range codes.All() {
		r.Findings = append(r.Findings, trace.Finding{Code: entry.Code, Kind: entry.Kind})
	}
	run, _ := sarifRunOf(t, r)
	if len(run.Tool.Driver.Rules) != len(r.Findings) || len(run.Invocations[0].Notifications) > 0 {
		t.Fatalf("got %d rules, and %v", len(run.Tool.Driver.Rules), run.Invocations)
	}
	for _, rule := range run.Tool.Driver.Rules {
		for _, description := range []sarifText{rule.ShortDescription, rule.FullDescription, rule.Help} {
			if description.Text == "" || len(description.Text) > 1024 {
				t.Errorf("%s is described as %q", rule.ID, description.Text)
			}
		}
	}
	alerts := map[string]bool{"": true}
	for _, result := range run.Results {
		place := result.Locations[0].Physical
		if place.Artifact.URI == "" || place.Region != (sarifRegion{1, 1, 1, 1}) || alerts[result.Fingerprints.Alert] {
			t.Errorf("got %+v", result)
		}
		alerts[result.Fingerprints.Alert] = true
	}
}

func TestSARIFKeepsTheWorstResultsAndSaysWhatIsCut(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		all, written int
		lastLevel    string
		warnings     []string
	}{
		{5000, 5000, "note", nil},
		{5001, 5001, "note", []string{"only the worst 5000 of the 5001"}},
		{25_001, 25_000, "warning", []string{"only the worst 25000 of 25001", "only the worst 5000 of the 25001"}},
	} {
		run, _ := sarifRunOf(t, checkWithGaps(c.all-2, func() string { return "skipped" }))
		said := run.Invocations[0].Notifications
		if len(run.Results) != c.written || run.Properties.LeftOut != c.all-c.written || len(said) != len(c.warnings) {
			t.Fatalf("of %d: %d results, %d left out, and %v", c.all, len(run.Results), run.Properties.LeftOut, said)
		}
		if first, last := run.Results[0].Level, run.Results[c.written-1].Level; first != "error" || last != c.lastLevel {
			t.Errorf("of %d: the results run from %s to %s", c.all, first, last)
		}
		for i, warning := range c.warnings {
			if !strings.Contains(said[i].Message.Text, warning) {
				t.Errorf("of %d: got %v", c.all, said[i])
			}
		}
	}
}

func TestSARIFStaysSmallEnoughToUpload(t *testing.T) {
	t.Parallel()
	random := rand.NewChaCha8([32]byte{})
	noise := make([]byte, 110_000)
	run, file := sarifRunOf(t, checkWithGaps(100, func() string {
		_, _ = random.Read(noise) // It never fails.
		return base64.StdEncoding.EncodeToString(noise)
	}))
	size, err := uploadSize([]byte(file))
	if err != nil || size > 10_000_000 || size < 7_000_000 {
		t.Errorf("it compresses to %d bytes: %v", size, err)
	}
	if run.Results[0].Level != "error" || run.Properties.LeftOut == 0 || len(run.Invocations[0].Notifications) != 1 {
		t.Errorf("%d are left out, with %v", run.Properties.LeftOut, run.Invocations)
	}
}
