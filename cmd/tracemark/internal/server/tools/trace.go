package tools

import (
	"context"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/workspace"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

type impactInput struct {
	IDs []string `json:"ids" jsonschema:"The items that would change: document IDs such as REQ-1, paths of source files, tests as path::name, or sibling:ID."`
	paged
}

type itemInput struct {
	ID string `json:"id" jsonschema:"A document ID such as REQ-1, the path of a source file, a test as path::name, or sibling:ID."`
	paged
}

type checkInput struct {
	Strict        bool   `json:"strict,omitempty" jsonschema:"Fail on gaps too, and refuse to judge if something that the trace depends on is unread."`
	FailOnSuspect bool   `json:"fail_on_suspect,omitempty" jsonschema:"Fail on suspects that no review covers."`
	FailOnSkipped bool   `json:"fail_on_skipped,omitempty" jsonschema:"Fail if a linked test was skipped. The server must have been given test results."`
	NewSince      string `json:"new_since,omitempty" jsonschema:"Fail only on findings that this branch, tag or commit did not have."`
	paged
}

func (s *server) addTraceTools() {
	add(s, "impact", "Impact of changing items",
		"Lists what needs another look if these items change, by the links that people wrote: everything downstream with the link "+
			"that reaches it, the ancestors, and in candidate the IDs for a change request's Impacts line.",
		func(ctx context.Context, in impactInput) (*report.Impact, error) {
			return s.Impact(ctx, project.ImpactQuery{IDs: in.IDs})
		})
	add(s, "check", "Check the trace",
		"Lists every finding with its place and its fix: violations, gaps in coverage, and suspects downstream of a changed frozen item. "+
			"A check that fails is an answer with passed false, not a tool error.",
		func(ctx context.Context, in checkInput) (*report.Check, error) {
			return s.Check(ctx, project.CheckQuery{Strict: in.Strict, FailOnSuspect: in.FailOnSuspect, FailOnSkipped: in.FailOnSkipped, NewSince: in.NewSince})
		})
	add(s, "get_item", "One item",
		"Gives one requirement, design element, source file or test: its text, fields, direct links in both directions, findings, "+
			"and the change requests that list it.",
		func(ctx context.Context, in itemInput) (*report.Item, error) { return s.Item(ctx, in.ID) })
	add(s, "impact_map", "Summary of the code graph",
		"Counts the code graph's nodes by kind and its edges by confidence, and lists its adapters and what they could not read. "+
			"It tells how far the evidence from code in other answers can be trusted.",
		func(ctx context.Context, _ paged) (*workspace.CodeMap, error) { return s.CodeMap(ctx) })
}
