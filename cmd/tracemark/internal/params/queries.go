package params

import (
	"slices"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/paging"
	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/workspace"
	"github.com/tracemark/tracemark/trace/project"
)

// Impact lists the parameters of impact.
func Impact(q *project.ImpactQuery) List {
	return List{{Name: "id", Paths: &q.IDs, Subject: true, ToolName: "ids",
		Help: "A document item, a component's path, a test, or sibling:ID.",
		ToolHelp: "The items that would change: document IDs such as REQ-1, paths of source files, " +
			"tests as path::name, or sibling:ID."}}
}

// Item lists the parameters of the tool that gives one item.
func Item(id *string) List {
	return List{{Name: "id", Text: id, Subject: true,
		Help: "A document ID such as REQ-1, the path of a source file, a test as path::name, or sibling:ID."}}
}

// Show lists the parameters of show.
func Show(q *project.ShowQuery) List {
	return append(Item(&q.ID), Parameter{Name: "history", Switch: &q.History,
		Help: "Also give its wording at each baseline, with redlines, requests, signers and reviews."})
}

// Check lists the parameters of check.
func Check(q *project.CheckQuery) List {
	return List{
		{Name: "strict", Switch: &q.Strict,
			Help: "Ask whether it is fit to release: fail on gaps and suspects too, and exit 2 if something is unread.",
			ToolHelp: "Ask whether it is fit to release: fail on gaps and suspects too, " +
				"and refuse to judge if something that the trace depends on is unread."},
		{Name: "fail-on-suspect", Switch: &q.FailOnSuspect, Help: "Fail on suspects that no review covers."},
		{Name: "fail-on-skipped", Switch: &q.FailOnSkipped,
			Help:     "With --results: fail if a linked test was skipped.",
			ToolHelp: "Fail if a linked test was skipped. The server must have been given test results."},
		{Name: "new-since", Text: &q.NewSince, Placeholder: "REF",
			Help:     "Fail only on findings that this revision did not have.",
			ToolHelp: "Fail only on findings that this branch, tag or commit did not have."},
	}
}

// PrintedCheck adds to Check what bears only on text and Markdown, which no server gives.
func PrintedCheck(q *project.CheckQuery) List {
	return append(Check(q), Parameter{Name: "all", Switch: &q.All,
		Help: "In text and Markdown, list each finding, also where many have one cause."})
}

// Risk lists the parameters of risk. Each result holds its whole path, so a server bounds the depth.
func Risk(q *project.RiskQuery) List {
	return List{
		{Name: "target", Text: &q.Target, Subject: true, ToolOrder: -1,
			Help:     "One item, file, symbol, route, package or folder.",
			ToolHelp: "One item, file, symbol (name or path::name), route (GET /path) or package."},
		{Name: "direction", Text: (*string)(&q.Direction), ToolOrder: -1,
			Noun: "direction", Options: []string{"incoming", "outgoing", "both"},
			Help:     "Walk to its dependants or its dependencies: ",
			ToolHelp: "incoming (what depends on it, the default), outgoing or both."},
		{Name: "against", Text: &q.Against, Placeholder: "REF",
			Help:     "Count the contracts that changed since this revision.",
			ToolHelp: "Count the contracts that changed since this branch, tag or commit."},
		{Name: "min-confidence", Text: (*string)(&q.MinConfidence), ToolOrder: -1,
			Noun: "confidence", Options: []string{"heuristic", "inferred", "direct"},
			Help:     "Follow no edge weaker than ",
			ToolHelp: "The weakest edge to follow: direct, inferred or heuristic (the default)."},
		{Name: "depth", Number: &q.Depth, Least: 1, Most: 500,
			Help:     "Take at most this many steps from the target (100).",
			ToolHelp: "The most steps from the target. A walk that meets a bound has no score."},
		{Name: "max-nodes", Number: &q.MaxNodes, Least: 1,
			Help: "Visit at most this many nodes (1000000).", ToolHelp: "The most nodes to visit."},
		{Name: "max-edges", Number: &q.MaxEdges, Least: 1,
			Help: "Examine at most this many edges (10000000).", ToolHelp: "The most edges to examine."},
		{Name: "limit", Number: &q.Limit, Least: 1, NoTool: true,
			Help: "List at most this many results, and this many tests (100)."},
		{Name: "offset", Number: &q.Offset, NoTool: true, Help: "Skip this many results, and this many tests."},
		{Name: "summary", Switch: &q.Summary, Help: "Count the results and the tests without listing them."},
	}
}

// Diff lists the parameters of change that say what to compare.
func Diff(q *project.ChangeQuery) List {
	return List{
		{Name: "against", Text: &q.Against, Placeholder: "REF",
			Help:     "Compare with this revision instead of HEAD.",
			ToolHelp: "The base: a branch, tag or commit. By default HEAD."},
		{Name: "to", Text: &q.To, Placeholder: "REF",
			Help:     "Compare this revision instead of the working tree.",
			ToolHelp: "A revision to compare in place of the working tree."},
		{Name: "merge-base", Switch: &q.MergeBase,
			Help: "Compare with the commit at which the two sides parted, as a pull request does."},
		{Name: "staged", Switch: &q.Staged,
			Help:     "Compare the index instead of the working tree.",
			ToolHelp: "Compare the index in place of the working tree."},
		{Name: "file", Paths: &q.Files, ToolName: "files",
			Help: "Judge only this file or folder, as wholly changed if it has no diff. Repeatable.",
			ToolHelp: "Judge only these files or folders. " +
				"One with no diff is taken as wholly changed, which asks what an edit would affect."},
		{Name: "since", Text: &q.Since, Placeholder: "WHEN",
			Help:     `Use no history before this date, or this span back from the base, as in "1 year ago".`,
			ToolHelp: "Use no history before this date, or this span back from the base, as in 1 year ago."},
	}
}

// Change adds the gates to Diff.
func Change(q *project.ChangeQuery) List {
	return slices.Concat(Diff(q), List{
		{Name: "request", Text: &q.Request, Placeholder: "ID", ToolOrder: 1,
			Help:     "Exit 1 if this change request does not list a changed item.",
			ToolHelp: "The ID of a change request that must list the changed items."},
		{Name: "fail-at", Text: &q.FailAt, Placeholder: "TIER", ToolOrder: 1,
			Options:  []string{"low", "medium", "high", "critical"},
			Help:     "Exit 1 at this review tier or above: low, medium, high or critical.",
			ToolHelp: "The lowest review tier that fails: low, medium, high or critical."},
		{Name: "fail-on-breaking", Switch: &q.FailOnBreaking, ToolOrder: 1,
			Help:     "Exit 1 if a contract breaks, or else 2 if one is unknown or incomparable.",
			ToolHelp: "Fail on a breaking contract, and refuse to judge one that is unknown or incomparable."},
	})
}

// PrintedChange adds to Change what bears only on text and Markdown.
func PrintedChange(q *project.ChangeQuery) List {
	return append(Change(q), Parameter{Name: "all", Switch: &q.All,
		Help: "In text and Markdown, list everything, and not only the answer."})
}

// Explain adds one file to Diff.
func Explain(q *workspace.ExplainQuery) List {
	return append(Diff(&q.ChangeQuery), Parameter{Name: "path", Text: &q.Path, Subject: true, ToolOrder: -1,
		Help: "The file to explain, from the project's root."})
}

// Page lists the parameters that every tool has.
func Page(r *paging.Request) List {
	return List{
		{Name: "limit", Number: &r.Limit, Least: 1,
			Help: "The most entries to show of each list: 1 to 500, by default 50. A large answer shows fewer."},
		{Name: "cursor", Text: &r.Cursor, Opaque: true,
			Help: "The next of an entry in page.cut. Send the other arguments as before."},
	}
}
