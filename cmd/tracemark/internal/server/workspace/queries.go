package workspace

import (
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// Each query is the project's own of that name. Package params checks what a caller sent as it fills one in.

// Impact is [project.Project.Impact].
func (w *Workspace) Impact(ctx context.Context, query project.ImpactQuery) (*report.Impact, error) {
	return ask(ctx, w, query, (*project.Project).Impact)
}

// Item is [project.Project.Item].
func (w *Workspace) Item(ctx context.Context, id string) (*report.Item, error) {
	return ask(ctx, w, id, (*project.Project).Item)
}

// Check is [project.Project.Check].
func (w *Workspace) Check(ctx context.Context, query project.CheckQuery) (*report.Check, error) {
	return ask(ctx, w, query, (*project.Project).Check)
}

// Risk is [project.Project.Risk].
func (w *Workspace) Risk(ctx context.Context, query project.RiskQuery) (*report.Risk, error) {
	return ask(ctx, w, query, (*project.Project).Risk)
}

// Change is [project.Project.Change].
func (w *Workspace) Change(ctx context.Context, query project.ChangeQuery) (*report.Change, error) {
	return ask(ctx, w.alone, query, (*project.Project).Change)
}

// ExplainQuery asks what a diff means for one file.
type ExplainQuery struct {
	project.ChangeQuery
	Path string
}

// Explain is [project.Project.Explain], for a path that need not be written as reports do.
func (w *Workspace) Explain(ctx context.Context, query ExplainQuery) (*report.Explanation, error) {
	return ask(ctx, w.alone, query, func(p *project.Project, q ExplainQuery) (*report.Explanation, error) {
		return p.Explain(q.ChangeQuery, path.Clean(strings.ReplaceAll(q.Path, `\`, "/")))
	})
}

// CodeMap is the summary of the code graph, with the limits of the run.
type CodeMap struct {
	report.Header
	report.CodeSummary
}

// CodeMap sums up [project.Project.Code].
func (w *Workspace) CodeMap(ctx context.Context, none struct{}) (*CodeMap, error) {
	return ask(ctx, w, none, func(p *project.Project, _ struct{}) (*CodeMap, error) {
		code, err := p.Code()
		if err != nil {
			return nil, err
		}
		return &CodeMap{p.Header("impact-map"), code.Summary()}, nil
	})
}

// Message words an error within a bound, since some hold a line for each of many things.
func Message(err error) string {
	const longest = 8000
	text := err.Error()
	if len(text) <= longest {
		return text
	}
	// The remedy is often at the end.
	gap := fmt.Sprintf(" … (%d bytes left out) … ", len(text)-longest)
	return strings.ToValidUTF8(text[:longest/2]+gap+text[len(text)-longest/2:], "")
}

// Cause is Message without the words of ErrUnavailable, for where it is plain that there is no answer.
func Cause(err error) string { return strings.TrimPrefix(Message(err), ErrUnavailable.Error()+": ") }
