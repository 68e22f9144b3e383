package project_test

import (
	"testing"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func reachedOf(list []report.CodeReached) []string {
	return describe(list, func(r report.CodeReached) string { return r.ID })
}

func withHelper(t *testing.T) repo {
	t.Helper()
	r := tracedStore(t)
	r.write(files{
		"src/units.py": "SCALE = 1\n\nOTHER = 1\n",
		"src/store.py": "from src.units import SCALE\n\n# Implements: DSN-1\ndef put():\n    return SCALE\n\n" +
			"# Implements: DSN-2\ndef erase():\n    return 0\n",
		"tests/test_loose.py": "from src.store import put, erase\n\ndef test_a():\n    put()\n\ndef test_b():\n    erase()\n",
	})
	return r.commit()
}

// Verifies: REQ-CHANGE
func TestAnUnmarkedHelperReachesItsUsersApartFromTheLine(t *testing.T) {
	t.Parallel()
	for name, now := range map[string]string{"changed": "SCALE = 1000\n", "removed": ""} {
		r := withHelper(t)
		r.replace("src/units.py", "SCALE = 1\n", now)
		changed := r.uncommitted()
		expect(t, name, reachedOf(changed.ThroughCode.Items), "DSN-1 | REQ-1")
		expect(t, name, reachedOf(changed.ThroughCode.Tests), "tests/test_loose.py::test_a | tests/test_store.py::test_put")
		expect(t, name, changed.Candidate, "")
		expectText(t, changed.ThroughCode.Items[0].Via[0].From, "src/units.py::SCALE")
	}
	r := withHelper(t)
	r.replace("src/units.py", "OTHER = 1", "OTHER = 2")
	expect(t, "unused", reachedOf(r.uncommitted().ThroughCode.Tests), "")
}

func TestAnOverloadNamesOnlyItsOwnRequirements(t *testing.T) {
	t.Parallel()
	const first, second = "// Implements: DSN-1\nint rate(int a) { return 1; }\n", "int rate(double a) { return 2; }\n"
	const marker = "// Implements: DSN-2\n"
	for name, c := range map[string]struct{ code, old, now, line, reached string }{
		"the second": {first + marker + second, "2;", "3;", "DSN-2 | REQ-2", ""},
		"the first":  {first + marker + second, "1;", "3;", "DSN-1 | REQ-1", ""},
		"a new one":  {first, "}\n", "}\n" + marker + second, "DSN-2 | REQ-2", ""},
		"unmarked":   {first + "\n" + second, "2;", "3;", "DSN-1 | REQ-1", ""},
		"a called one": {first + marker + "int rate(char a) { return rate(0); }\n", "1;", "3;",
			"DSN-1 | REQ-1", "DSN-2 | REQ-2"},
	} {
		r := tracedStore(t)
		r.write(files{"src/rate.cpp": c.code})
		r.commit().replace("src/rate.cpp", c.old, c.now)
		changed := r.uncommitted()
		expect(t, name, changed.Candidate, c.line)
		expect(t, name, reachedOf(changed.ThroughCode.Items), c.reached)
	}
}

// Verifies: REQ-RISK
func TestRiskNamesWhatATargetServes(t *testing.T) {
	t.Parallel()
	for target, want := range map[string]string{
		"DSN-1":        "REQ-1 top",
		"src/units.py": "DSN-1 code | DSN-2 code | REQ-1 top code | REQ-2 top code",
	} {
		risk, err := withHelper(t).open(project.Options{}).Risk(project.RiskQuery{Target: target})
		if err != nil {
			t.Fatal(err)
		}
		expect(t, target, describe(risk.Serves, func(s report.Served) string {
			return s.ID + map[bool]string{true: " top"}[s.Top] + map[bool]string{true: " code"}[s.ThroughCode]
		}), want)
	}
}
