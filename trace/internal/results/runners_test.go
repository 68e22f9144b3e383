package results_test

import (
	"path/filepath"
	"strings"
	"testing"
)

const wantPython = `
	failed tests/system/test_broken.py::test_alarm
	failed tests/system/test_dose.py::test_limit
	passed tests/unit/test_dose.py::test_limit
	failed tests/unit/test_dose.py::test_rate
	failed tests/unit/test_dose.py::test_priming
	skipped tests/unit/test_dose.py::test_motor
	skipped tests/unit/test_dose.py::test_drift
	not-run tests/unit/test_dose.py::test_deselected
	failed tests/unit/test_dose.py::TestBolus::test_limit
	passed tests/unit/test_dose.py::TestBolus::TestLocked::test_limit
	passed tests/unit/test_dose.py::BasalCase::test_limit`

const wantGo = `
	passed pump_test.go::TestLimit
	passed alarm/alarm_test.go::TestQuiet
	failed alarm/alarm_test.go::TestPanics
	not-run alarm/alarm_test.go::TestAfterPanic
	failed broken/broken_test.go::TestLimit
	failed dose/dose_test.go::TestLimit
	failed dose/dose_test.go::TestRate
	skipped dose/dose_test.go::TestUnits
	passed dose/dose_test.go::FuzzParse
	passed dose/dose_test.go::Example
	passed dose/dose_test.go::BolusSuite::TestStart
	failed dose/dose_test.go::BolusSuite::TestStop
	failed dose/dose_test.go::TestBolusSuite
	failed exit/exit_test.go::TestExits
	failed leak/leak_test.go::TestClose`

const wantJavaScript = `
	passed tests/dose.test.js::dose::has a limit
	failed tests/dose.test.js::dose::bolus::has a limit
	failed tests/dose.test.js::dose::converts ${unit}
	passed tests/dose.test.js::dose::converts nothing
	passed tests/dose.test.js::keeps 5 > 3 (always)`

const wantEach = `
	skipped tests/dose.test.js::dose::drives the motor
	failed tests/each.test.js::%s profile::accepts %i ml
	passed tests/each.test.js::runs at $rate ml/h`

// Mocha has no .each, so it was given one file.
const wantMocha = `
	not-run tests/broken.test.js::sounds the alarm
	not-run tests/each.test.js::%s profile::accepts %i ml
	not-run tests/each.test.js::runs at $rate ml/h`

const wantHooks = "failed pump.test.js::pump::motor::turns"

const wantCatch2 = `
	passed tests/dose_test.cpp::dose is limited
	failed tests/dose_test.cpp::rate in ml/h
	passed tests/dose_test.cpp::pump starts idle
	passed tests/dose_test.cpp::priming
	passed tests/dose_test.cpp::units start at zero`

func TestReportsOfRunners(t *testing.T) {
	for _, tt := range []struct{ report, project, want string }{
		{"pytest.xml", "python", wantPython + "\nunmatched failed tests.system.test_broken []"},
		{"pytest-xunit1.xml", "python", wantPython + "\nunmatched failed system.test_broken []"},
		{"go-test.json", "go", wantGo + "\nunmatched failed example.com/pump/broken []\nunmatched failed example.com/pump/leak []"},
		{"gotestsum.xml", "go", wantGo + "\nunmatched failed TestMain []\nunmatched failed TestMain []"},
		{"vitest.xml", "javascript", wantJavaScript + wantEach + "\nfailed tests/broken.test.js::sounds the alarm\nunmatched failed tests/broken.test.js []"},
		{"jest.xml", "javascript", wantJavaScript + wantEach + "\nnot-run tests/broken.test.js::sounds the alarm"},
		{"mocha-xunit.xml", "javascript", wantJavaScript + wantMocha + "\nskipped tests/dose.test.js::dose::drives the motor"},
		{"mocha-junit.xml", "javascript", wantJavaScript + wantMocha + "\nnot-run tests/dose.test.js::dose::drives the motor"},
		{"vitest-hooks.xml", "hooks", wantHooks + "\npassed pump.test.js::pump::starts\nskipped todo.test.js::alarm::escalates\npassed todo.test.js::alarm::sounds\nunmatched failed pump.test.js::motor []"},
		{"jest-hooks.xml", "hooks", wantHooks + `
			failed pump.test.js::pump::starts
			skipped todo.test.js::alarm::escalates
			passed todo.test.js::alarm::sounds
			unmatched failed Test execution failure: could be caused by test hooks like 'afterAll'. []`},
		{"mocha-hooks.xml", "hooks", wantHooks + "\npassed pump.test.js::pump::starts\nnot-run todo.test.js::alarm::escalates\nnot-run todo.test.js::alarm::sounds\n" +
			`unmatched failed pump motor::"after all" hook for "turns" []`},
		{"catch2.xml", "catch2", wantCatch2},
		{"catch2-v3.xml", "catch2", wantCatch2},
		{"googletest.xml", "googletest", `
			passed tests/dose_test.cc::Dose::Limit
			failed tests/dose_test.cc::Bolus::Limit
			skipped tests/dose_test.cc::Dose::Motor
			not-run tests/dose_test.cc::Dose::DISABLED_Drift
			not-run tests/dose_test.cc::Dose::FilteredOut
			failed tests/dose_test.cc::Rate::IsSafe
			passed tests/dose_test.cc::Units::StartAtZero`},
		{"junit5.xml", "java", `
			not-run src/test/java/com/example/legacy/DoseTest.java::DoseTest::limit
			passed src/test/java/com/example/pump/DoseTest.java::DoseTest::limit
			failed src/test/java/com/example/pump/DoseTest.java::DoseTest::rate
			skipped src/test/java/com/example/pump/DoseTest.java::DoseTest::motor
			failed src/test/java/com/example/pump/DoseTest.java::DoseTest::Bolus::limit`},
		{"nextest.xml", "rust", `
			passed src/lib.rs::tests::limit
			failed src/dose.rs::tests::limit
			failed src/dose.rs::tests::flaky
			not-run src/dose.rs::tests::motor
			passed tests/alarm.rs::limit`},
		{"dotnet.trx", "dotnet", `
			passed tests/DoseTests.cs::DoseTests::Limit
			failed tests/DoseTests.cs::DoseTests::Rate
			skipped tests/DoseTests.cs::DoseTests::Motor
			not-run tests/DoseTests.cs::DoseTests::FilteredOut
			failed tests/DoseTests.cs::DoseTests::Bolus::Limit`},
	} {
		t.Run(tt.report, func(t *testing.T) {
			expect(t, judge(t, scanFolder(t, filepath.Join("testdata", tt.project)), sampleReport(t, tt.report)), tt.want)
		})
	}
}

// With every sample in one repository, each runner stands in a subfolder among namesakes in other languages.
func TestReportsStayInTheirProject(t *testing.T) {
	g := scanFolder(t, "testdata")
	for report, project := range map[string]string{
		"pytest.xml": "python", "go-test.json": "go", "gotestsum.xml": "go", "vitest.xml": "javascript", "jest.xml": "javascript",
		"googletest.xml": "googletest", "catch2.xml": "catch2", "junit5.xml": "java", "nextest.xml": "rust", "dotnet.trx": "dotnet",
	} {
		t.Run(report, func(t *testing.T) {
			text := sampleReport(t, report)
			var want strings.Builder
			alone := judge(t, scanFolder(t, filepath.Join("testdata", project)), text)
			for _, c := range alone.Unmatched {
				want.WriteString("unmatched failed " + c.Name + " []\n")
			}
			for _, v := range alone.Verdicts {
				want.WriteString(string(v.Verdict) + " " + project + "/" + v.ID + "\n")
			}
			for _, item := range g.Items() {
				if !strings.HasPrefix(item.ID, project+"/") {
					want.WriteString("not-run " + item.ID + "\n")
				}
			}
			expect(t, judge(t, g, text), want.String())
		})
	}
}
