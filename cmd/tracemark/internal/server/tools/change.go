package tools

import (
	"context"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// diffInput says what to compare.
type diffInput struct {
	Against   string   `json:"against,omitempty" jsonschema:"The base: a branch, tag or commit. By default HEAD."`
	To        string   `json:"to,omitempty" jsonschema:"A revision to compare in place of the working tree."`
	MergeBase bool     `json:"merge_base,omitempty" jsonschema:"Compare with the commit at which the two sides parted, as a pull request does."`
	Staged    bool     `json:"staged,omitempty" jsonschema:"Compare the index in place of the working tree."`
	Files     []string `json:"files,omitempty" jsonschema:"Judge only these files or folders. One with no diff is taken as wholly changed, which asks what an edit would affect."`
	Since     string   `json:"since,omitempty" jsonschema:"Use no history before this date, or this span back from the base, as in 1 year ago."`
	paged
}

func (in diffInput) query() project.ChangeQuery {
	return project.ChangeQuery{Against: in.Against, To: in.To, MergeBase: in.MergeBase, Staged: in.Staged, Files: in.Files, Since: in.Since}
}

type changeInput struct {
	diffInput
	Request        string `json:"request,omitempty" jsonschema:"The ID of a change request that must list the changed items."`
	FailAt         string `json:"fail_at,omitempty" jsonschema:"The lowest review tier that fails: low, medium, high or critical."`
	FailOnBreaking bool   `json:"fail_on_breaking,omitempty" jsonschema:"Fail on a breaking contract, and refuse to judge one that is unknown or incomparable."`
}

type explainInput struct {
	Path string `json:"path" jsonschema:"The file to explain, from the project's root."`
	diffInput
}

// part starts a document that holds a part of a report.Change.
type part struct {
	report.Header
	Compared report.Compared `json:"compared"`
}

type changedFiles struct {
	part
	Files []report.ChangedFile `json:"files"`
}

type staticImpact struct {
	part
	Affected []report.AffectedFile `json:"affected"`
	// Limitations holds those of the code graph.
	Limitations []string `json:"limitations"`
}

type historicalImpact struct {
	part
	Affected []report.AffectedFile `json:"affected"`
	History  report.HistoryRead    `json:"history"`
}

func (s *server) addChangeTools() {
	add(s, "analyze_current_change", "Analyse a diff",
		"Tells what a diff touches, by default the uncommitted one: changed files and symbols, traced items, tests to run, other files to check, "+
			"contracts, the review tier and reviewers. A gate that fails is an answer with failures, not a tool error.",
		func(ctx context.Context, in changeInput) (*report.Change, error) {
			query := in.query()
			query.Request, query.FailAt, query.FailOnBreaking = in.Request, in.FailAt, in.FailOnBreaking
			return s.Change(ctx, query)
		})
	add(s, "explain_affected_file", "Why a file is affected",
		"Gives all that a diff means for one file: how it changed, each reason from code or history to check it, and its items and tests "+
			"that written links reach. observed false means that no evidence was found, not that the file is safe.",
		func(ctx context.Context, in explainInput) (*report.Explanation, error) {
			return s.Explain(ctx, in.query(), in.Path)
		})
	add(s, "get_changed_files", "Files of a diff",
		"Lists the files that a diff adds, modifies, deletes or renames, untracked ones included, each with its changed symbols.",
		partOf(s, "changed-files", func(p part, r *report.Change) *changedFiles { return &changedFiles{p, r.Files} }))
	add(s, "get_static_impact", "Files that depend on a diff",
		"Lists the files outside a diff that call, use or import what it changes, strongest first, by the code graph alone.",
		partOf(s, "static-impact", func(p part, r *report.Change) *staticImpact {
			return &staticImpact{p, r.AffectedBy(report.FromCode), r.Code.Limitations}
		}))
	add(s, "get_historical_impact", "Files that changed with a diff's",
		"Lists the files outside a diff that changed together with its files in the past, strongest first, by git's history alone. This is a heuristic.",
		partOf(s, "historical-impact", func(p part, r *report.Change) *historicalImpact {
			return &historicalImpact{p, r.AffectedBy(report.FromHistory), r.History}
		}))
}

// partOf makes a query that shows a part of a report.Change, with all of its notices.
func partOf[Part any](s *server, kind string, pick func(part, *report.Change) *Part) func(context.Context, diffInput) (*Part, error) {
	return func(ctx context.Context, in diffInput) (*Part, error) {
		r, err := s.Change(ctx, in.query())
		if err != nil {
			return nil, err
		}
		p := part{r.Header, r.Compared}
		p.Schema = "tracemark." + kind + "/1"
		return pick(p, r), nil
	}
}
