package results

import "github.com/tracemark/tracemark/trace"

// swiftPackageSuite is the name that "swift test" gives the one suite of its report.
const swiftPackageSuite = "TestResults"

// doubtPass lowers a pass that, by the test's source, its runner also writes for something else.
func doubtPass(reported run, c testCase, test *trace.Item) run {
	naming := namingOf(test)
	switch {
	case reported.verdict != trace.Passed:
	case naming.ExpectsFailure:
		return run{trace.Skipped, reported.reason + ", but it is expected to fail"}
	case naming.MaySkip && c.suite == swiftPackageSuite:
		return run{trace.NotRun, reported.reason + ", but it can skip itself, which swift test writes as a pass too"}
	}
	return reported
}
