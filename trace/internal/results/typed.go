package results

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lapse"
	"github.com/tracemark/tracemark/trace/internal/typed"
)

// typedTests is the document items that have runs, or should have.
type typedTests struct {
	// run holds those with runs, and unrun the manual tests without.
	run, unrun []*trace.Item
	// logs has an entry for each of those.
	logs map[*trace.Item]runLog
	// hasResults holds the types of which some item has a Result.
	hasResults map[family]bool
}

func (j *judgement) findTyped() typedTests {
	found := typedTests{hasResults: map[family]bool{}, logs: map[*trace.Item]runLog{}}
	var tests []*trace.Item
	for _, item := range j.TypedMemo.Gather(j.graph, j.ifTyped) {
		hasResult := len(typed.Fields(item)) > 0
		// Prose after "Result:" in one requirement does not make tests of the others.
		isResult := func(f trace.Field) bool { return typed.IsResult(f.Value) }
		if hasResult && (j.isManual(item) || slices.ContainsFunc(typed.Fields(item), isResult)) {
			found.hasResults[familyOf(item)] = true
		}
		switch {
		case item.Withdrawn:
		case hasResult || j.isManual(item):
			tests = append(tests, item)
		default:
			found.run = append(found.run, item)
			found.logs[item] = loggedRuns(item)
		}
	}
	runs := j.runsOf(tests)
	for _, item := range tests {
		found.logs[item] = runLog(runs[item]).counted()
		if len(found.logs[item]) > 0 || j.isTypedInExport(item) {
			found.run = append(found.run, item)
		} else {
			found.unrun = append(found.unrun, item)
		}
	}
	return found
}

// ifTyped returns the item alone if it has a Result, is a manual test or has failed in a table, and else nothing.
func (j *judgement) ifTyped(item *trace.Item) []*trace.Item {
	if j.isOwnDocument(item) && (len(typed.Fields(item)) > 0 || j.isManual(item) || hasFailedRow(item)) {
		return []*trace.Item{item}
	}
	return nil
}

func (j *judgement) isOwnDocument(item *trace.Item) bool {
	return j.follows(item) && !item.External && !item.IsCode()
}

// hasFailedRow is for an item that is no test. A matrix gives a requirement's row
// a result too. That is no run of it, but a failure is never passed over.
func hasFailedRow(item *trace.Item) bool {
	return len(item.Tables().Runs) > 0 && loggedRuns(item).deciding()[0].Verdict == trace.Failed
}

// loggedRuns leaves out hints: in an item that is no test, "failed" is rather the name of a state.
func loggedRuns(item *trace.Item) runLog {
	return slices.DeleteFunc(lapse.RunsOf(item), func(run lapse.Run) bool { return run.IsHint })
}

// isTypedInExport reports whether an export has judged the item, with a history and logs that only it had.
func (j *judgement) isTypedInExport(item *trace.Item) bool { return j.recorded[item.Ref()].Typed }

// addTyped judges the items that have runs.
func (j *judgement) addTyped(items []*trace.Item, logs map[*trace.Item]runLog) {
	people := j.newPeople()
	for _, item := range items {
		if j.isTypedInExport(item) {
			j.tests[item] = outcome{j.recorded[item.Ref()].Verdict, true}
			if j.tests[item].verdict == trace.Skipped {
				j.skips = append(j.skips, skip(item, 0))
			}
			continue
		}
		j.tests[item] = outcome{j.judgeRuns(item, logs[item], people), true}
	}
}

// judgeRuns returns the verdict that some runs give an item, and notes what is wrong with them.
func (j *judgement) judgeRuns(item *trace.Item, log runLog, people *people) trace.Verdict {
	runs := log.deciding()
	first := runs[0]
	switch first.Verdict {
	case trace.Passed:
	case trace.Skipped:
		j.skips = append(j.skips, atRun(skip(item, 0), first))
		return trace.Skipped
	default:
		j.findings = append(j.findings, resultGap(item, first, log.doubtAbout(first)))
		return first.Verdict
	}
	for _, run := range runs {
		if name := people.strangerIn(item, run); name != "" {
			j.findings = append(j.findings, strangerGap(item, run, name))
			return trace.NotRun
		}
		if run.Changed != "" || run.Unknown != nil {
			j.findings = append(j.findings, lapseGap(item, run))
			return trace.NotRun
		}
	}
	return trace.Passed
}

// addUnrun makes not-run each manual test without a run, unless other tests carry it out.
// So it does with an item that no test reaches, if others of its type have a Result.
func (j *judgement) addUnrun(unrun []*trace.Item, found typedTests) {
	for _, item := range unrun {
		j.tests[item] = outcome{verdict: trace.NotRun}
		j.findings = append(j.findings, missingResultGaps(item, "it is a manual test, and has no Result")...)
	}
	if len(found.hasResults) == 0 {
		return
	}
	reached := spread(j.graph, j.tests)
	for _, item := range j.graph.Items() {
		if _, isTyped := found.logs[item]; isTyped || !j.isOwnDocument(item) || item.Withdrawn {
			continue
		}
		if !found.hasResults[familyOf(item)] || reached[item].verdict != trace.NoVerdict {
			continue
		}
		j.tests[item] = outcome{verdict: trace.NotRun}
		if j.isLinked(item) {
			j.findings = append(j.findings,
				missingResultGaps(item, "unlike others of its type it has no Result, and no test reaches it")...)
		}
	}
}

// withoutImplemented leaves out the specifications that automated tests, or other manual ones, carry out.
func (j *judgement) withoutImplemented(manual []*trace.Item) []*trace.Item {
	if len(manual) == 0 {
		return nil
	}
	automated := map[*trace.Item]outcome{}
	tests := slices.DeleteFunc(slices.Clone(j.graph.Items()), func(item *trace.Item) bool { return !j.isTest(item) })
	climb(j.graph, tests, outcome{verdict: trace.NotRun}, automated)
	return slices.DeleteFunc(manual, func(item *trace.Item) bool {
		return automated[item].verdict != trace.NoVerdict || j.isDelegated(item)
	})
}
