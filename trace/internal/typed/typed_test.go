package typed_test

import (
	"fmt"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/typed"
)

// Verifies: REQ-EVIDENCE
func TestAPassMayGiveADateABuildAndAName(t *testing.T) {
	for _, value := range []string{
		"PASS", "✅ Passed.", "passed (JS)", "passed (2026-01-02, build 41)", "passed on 2026-03-01 by Jane Doe",
		"pass, build 12", "passed 2026-03-01 14:30", "passed (3 March 2026; v1.2.0-rc1; J. Smith)", "passed by qa",
		"passed - March 3, 2026", "OK (01.03.2026, José O'Neil)", "passed (commit 3f2a9c1, jd@example.org)",
		"passed on build #41", "passed (Anna van Dijk, 2026-03-01, firmware 2.1)", "passed (JS, MK)",
	} {
		if v, understood := typed.Read(value); v != trace.Passed || !understood {
			t.Errorf("%q is %s", value, v)
		}
	}
}

// Verifies: REQ-EVIDENCE
func TestAnyOtherRemarkMakesNoPass(t *testing.T) {
	for _, value := range []string{
		"passed (with deviations)", "passed (to be repeated)", "pass - 4 of 5 steps", "passed?", "pass (4/5)",
		"passed (2026-01-02, build 41, step 3 hung)", "passed (mit Abweichungen)", "PASSED (SIMULATOR)",
		"Passed (Conditionally)", "Passed (Retest Needed)", "passed on the second try", "passed by waiver",
		"passed (TBC)", "passed (see DEV-12)", "passed (DEV-12)", "passed by Jane after a reboot", "passed (80%)", "✅",
		"passed; alarm was quiet", "passed (2026-01-02) except step 3",
	} {
		if v, understood := typed.Read(value); v != trace.NotRun || understood {
			t.Errorf("%q is %s", value, v)
		}
	}
}

// Verifies: REQ-EVIDENCE
func TestOnlyANameThatIsWrittenAsOneIsSure(t *testing.T) {
	for value, want := range map[string]string{
		"passed on 3 March 2026 by Jane Doe":     "[Jane Doe] []",
		"passed (JD, J. Smith, Build 41)":        "[JD J. Smith] []",
		"passed (commit 3f2a9c1, jd@example.io)": "[jd@example.io] []",
		"passed (2026-03-01, Jane Doe)":          "[] [Jane Doe]",
		"passed by qa, Audio Muted":              "[qa] [Audio Muted]",
		"Pass (FAN OFF)":                         "[] [FAN OFF]",
	} {
		if got := fmt.Sprint(typed.Names(value)); got != want {
			t.Errorf("%q: got %s, want %s", value, got, want)
		}
	}
}

// Verifies: REQ-EVIDENCE
func TestDatesHaveAnOrderOnlyIfEveryReadingAgrees(t *testing.T) {
	for dates, want := range map[[2]string]string{
		{"24.03.2026", "2026-03-21"}:             "1 true",
		{"1 Apr 2026", "March 30, 2026"}:         "1 true",
		{"03/04/2026", "03/05/2026"}:             "-1 true",
		{"03/04/2026", "04/03/2026"}:             "0 false",
		{"03/24/2026", "04/01/2026"}:             "0 false",
		{"2026-03-01 9:30", "2026-03-01T14:00Z"}: "-1 true",
		{"2026-03-01 9:30", "2026-03-01"}:        "0 true",
		{"week 9", "week 10"}:                    "0 false",
	} {
		first := typed.StampOf(trace.Run{Date: dates[0]})
		if got := fmt.Sprint(first.ByDay(typed.StampOf(trace.Run{Date: dates[1]}))); got != want {
			t.Errorf("%q: got %s, want %s", dates, got, want)
		}
	}
}
