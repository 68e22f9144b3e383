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
	// others holds the rest, and hasResults the types of which some item has a Result.
	others     []*trace.Item
	hasResults map[family]bool
}

func (j *judgement) findTyped() typedTests {
	found := typedTests{hasResults: map[family]bool{}}
	for _, item := range j.graph.Items() {
		if !j.follows(item) || item.External || item.IsCode() {
			continue
		}
		hasResult := len(typed.Fields(item)) > 0
		if hasResult {
			found.hasResults[familyOf(item)] = true
		}
		if item.Withdrawn {
			continue
		}
		isManual := j.isManual(item)
		switch {
		case hasResult, j.isTypedInExport(item) && isManual:
			found.run = append(found.run, item)
		// A matrix gives a requirement's row a result too. That is no run of it, but a failure is never passed over.
		case len(item.Runs) > 0 && (isManual || verdictOf(decide(lapse.RunsOf(item))) == trace.Failed):
			found.run = append(found.run, item)
		case isManual:
			found.unrun = append(found.unrun, item)
		default:
			found.others = append(found.others, item)
		}
	}
	return found
}

// isTypedInExport reports whether an export has judged the item, with a history and logs that only it had.
func (j *judgement) isTypedInExport(item *trace.Item) bool { return j.recorded[item.Ref()].Typed }

// addTyped judges the items that have runs.
func (j *judgement) addTyped(items []*trace.Item) {
	runs := j.runsOf(items)
	for _, item := range items {
		if j.isTypedInExport(item) {
			j.tests[item] = outcome{j.recorded[item.Ref()].Verdict, true}
			if j.tests[item].verdict == trace.Skipped {
				j.skips = append(j.skips, skip(item, 0))
			}
			continue
		}
		run := decide(runs[item])
		v := verdictOf(run)
		j.findings = append(j.findings, resultGaps(item, run)...)
		if v == trace.Passed && (run.Changed != "" || run.Unknown != nil) {
			v = trace.NotRun
			j.findings = append(j.findings, lapseGap(item, run))
		}
		if v == trace.Skipped {
			j.skips = append(j.skips, atRun(skip(item, 0), run))
		}
		j.tests[item] = outcome{v, true}
	}
}

// addUnrun makes not-run each manual test without a run, unless other tests carry it out.
// So it does with an item that no test reaches, if others of its type have a Result.
func (j *judgement) addUnrun(unrun, others []*trace.Item, hasResults map[family]bool) {
	for _, item := range unrun {
		j.tests[item] = outcome{verdict: trace.NotRun}
		j.findings = append(j.findings, missingResultGaps(item, "it is a manual test, and has no Result")...)
	}
	if len(hasResults) == 0 {
		return
	}
	reached := spread(j.graph, j.tests)
	for _, item := range others {
		if !hasResults[familyOf(item)] || reached[item].verdict != trace.NoVerdict {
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
