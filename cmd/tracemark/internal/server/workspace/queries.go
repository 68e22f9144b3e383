package workspace

import (
	"cmp"
	"context"
	"fmt"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// Each query is the project's own of that name, once its arguments are checked.

// Impact is [project.Project.Impact].
func (w *Workspace) Impact(ctx context.Context, query project.ImpactQuery) (*report.Impact, error) {
	if err := checkPaths(query.IDs...); err != nil {
		return nil, err
	}
	return ask(ctx, w, query, (*project.Project).Impact)
}

// Item is [project.Project.Item].
func (w *Workspace) Item(ctx context.Context, id string) (*report.Item, error) {
	if err := checkPaths(id); err != nil {
		return nil, err
	}
	return ask(ctx, w, id, (*project.Project).Item)
}

// Check is [project.Project.Check].
func (w *Workspace) Check(ctx context.Context, query project.CheckQuery) (*report.Check, error) {
	if err := checkSizes(query.NewSince); err != nil {
		return nil, err
	}
	return ask(ctx, w, query, (*project.Project).Check)
}

// Risk is [project.Project.Risk].
func (w *Workspace) Risk(ctx context.Context, query project.RiskQuery) (*report.Risk, error) {
	if err := cmp.Or(checkPaths(query.Target), checkSizes(query.Against, string(query.Direction), string(query.MinConfidence))); err != nil {
		return nil, err
	}
	if query.Depth > deepestWalk {
		return nil, fmt.Errorf("%w: a depth of %d; send at most %d", ErrRefused, query.Depth, deepestWalk)
	}
	return ask(ctx, w, query, (*project.Project).Risk)
}

// Change is [project.Project.Change].
func (w *Workspace) Change(ctx context.Context, query project.ChangeQuery) (*report.Change, error) {
	if err := checkChange(query); err != nil {
		return nil, err
	}
	return ask(ctx, w.alone, query, (*project.Project).Change)
}

// Explain is [project.Project.Explain].
func (w *Workspace) Explain(ctx context.Context, query project.ChangeQuery, path string) (*report.Explanation, error) {
	if err := cmp.Or(checkChange(query), checkPaths(path)); err != nil {
		return nil, err
	}
	type about struct {
		project.ChangeQuery
		path string
	}
	return ask(ctx, w.alone, about{query, tidy(path)}, func(p *project.Project, a about) (*report.Explanation, error) {
		return p.Explain(a.ChangeQuery, a.path)
	})
}

func checkChange(query project.ChangeQuery) error {
	return cmp.Or(checkSizes(query.Against, query.To, query.Since, query.Request, query.FailAt), checkPaths(query.Files...))
}

// CodeMap is the summary of the code graph, with the limits of the run.
type CodeMap struct {
	report.Header
	report.CodeSummary
}

// CodeMap sums up [project.Project.Code].
func (w *Workspace) CodeMap(ctx context.Context) (*CodeMap, error) {
	return ask(ctx, w, struct{}{}, func(p *project.Project, _ struct{}) (*CodeMap, error) {
		code, err := p.Code()
		if err != nil {
			return nil, err
		}
		m := &CodeMap{p.Trace().Header, code.Summary()}
		m.Schema = "tracemark.impact-map/1"
		return m, nil
	})
}
