package typed_test

import (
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
