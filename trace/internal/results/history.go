package results

import (
	"maps"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lapse"
)

// runsOf returns the runs of each item. Only for one that has a pass is history read.
func (j *judgement) runsOf(items []*trace.Item) map[*trace.Item][]lapse.Run {
	runs := map[*trace.Item][]lapse.Run{}
	passed := map[string][]*trace.Item{}
	for _, item := range items {
		runs[item] = lapse.RunsOf(item)
		if j.hasHistory(item) && needsHistory(runs[item]) {
			passed[item.Repo] = append(passed[item.Repo], item)
		}
	}
	if len(passed) == 0 {
		return runs
	}
	cited := citedFamilies(j.graph)
	elsewhere := map[string][]lapse.Cited{}
	for _, repo := range slices.Sorted(maps.Keys(passed)) {
		var tests []lapse.Test
		for _, item := range passed[repo] {
			test := lapse.Test{Item: j.atHome(item), Runs: runs[item]}
			for _, verified := range j.verifiedBy(item, cited) {
				switch {
				case !j.hasHistory(verified):
				case verified.Repo == repo:
					test.Verifies = append(test.Verifies, j.atHome(verified))
				default:
					for i := range test.Runs {
						elsewhere[verified.Repo] = append(elsewhere[verified.Repo],
							lapse.Cited{Item: j.atHome(verified), Name: verified.Name(), By: &test.Runs[i]})
					}
				}
			}
			tests = append(tests, test)
		}
		j.Members[repo].History.Date(tests)
	}
	for _, repo := range slices.Sorted(maps.Keys(elsewhere)) {
		j.Members[repo].History.Recheck(elsewhere[repo])
	}
	return runs
}

// needsHistory passes over hints that are all passes, since those count for nothing.
func needsHistory(runs []lapse.Run) bool {
	return slices.ContainsFunc(runs, func(run lapse.Run) bool { return run.Verdict == trace.Passed }) &&
		slices.ContainsFunc(runs, func(run lapse.Run) bool { return !run.IsHint || run.Verdict == trace.Failed })
}

// hasHistory reports whether an item is in the documents of a member whose history may be read.
func (j *judgement) hasHistory(item *trace.Item) bool {
	return j.Members[item.Repo].History != nil && !item.External && !item.IsCode() &&
		item.Type != trace.TypeUnknown
}

// atHome returns an item as its own repository has it.
func (j *judgement) atHome(item *trace.Item) *trace.Item {
	return j.Members[item.Repo].Graph.Item(trace.Ref{ID: item.ID})
}
