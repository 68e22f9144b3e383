package tools

import (
	"context"
	"strings"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/params"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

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
		"Tells what a diff touches, by default the uncommitted one: changed files and symbols, traced items, "+
			"tests to run, other files to check, contracts, the review tier and reviewers. "+
			"A gate that fails is an answer with failures, not a tool error.",
		params.Change, s.Change)
	add(s, "explain_affected_file", "Why a file is affected",
		"Gives all that a diff means for one file: how it changed, each reason to check it, "+
			"and its items and tests that written links reach. "+
			"observed false means that no evidence was found, not that the file is safe.",
		params.Explain, s.Explain)
	addPart(s, "get_changed_files", "Files of a diff",
		"Lists the files that a diff adds, modifies, deletes or renames, untracked ones included, "+
			"each with its changed symbols.",
		func(p part, r *report.Change) *changedFiles { return &changedFiles{p, r.Files} })
	addPart(s, "get_static_impact", "Files that depend on a diff",
		"Lists the files outside a diff that call, use or import what it changes, strongest first, "+
			"by the code graph alone.",
		func(p part, r *report.Change) *staticImpact {
			return &staticImpact{p, r.AffectedBy(report.FromCode), r.Code.Limitations}
		})
	addPart(s, "get_historical_impact", "Files that changed with a diff's",
		"Lists the files outside a diff that changed together with its files in the past, strongest first, "+
			"by git's history alone. This is a heuristic.",
		func(p part, r *report.Change) *historicalImpact {
			return &historicalImpact{p, r.AffectedBy(report.FromHistory), r.History}
		})
}

// addPart offers a part of a report.Change, with all of its notices.
func addPart[Part any](s *server, name, title, description string, pick func(part, *report.Change) *Part) {
	kind := strings.ReplaceAll(strings.TrimPrefix(name, "get_"), "_", "-")
	add(s, name, title, description, params.Diff, func(ctx context.Context, query project.ChangeQuery) (*Part, error) {
		r, err := s.Change(ctx, query)
		if err != nil {
			return nil, err
		}
		p := part{r.Header, r.Compared}
		p.Schema = "tracemark." + kind + "/1"
		return pick(p, r), nil
	})
}
