package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/workspace"
	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace/project"
)

// api gives the documents of --format json. Its parameters have the names of the command line's flags.
type api struct{ *workspace.Workspace }

func (a api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case "/api/v1/impact":
		var q project.ImpactQuery
		answer(w, r, a.Impact, &q, parameters{"id": required(texts(&q.IDs))})
	case "/api/v1/risk":
		var q project.RiskQuery
		answer(w, r, a.Risk, &q, parameters{
			"target": required(text(&q.Target)), "direction": text(&q.Direction), "min-confidence": text(&q.MinConfidence), "against": text(&q.Against),
			"depth": number(&q.Depth, 1), "max-nodes": number(&q.MaxNodes, 1), "max-edges": number(&q.MaxEdges, 1),
			"limit": number(&q.Limit, 1), "offset": number(&q.Offset, 0), "summary": toggle(&q.Summary),
		})
	case "/api/v1/check":
		var q project.CheckQuery
		answer(w, r, a.Check, &q, parameters{
			"strict": toggle(&q.Strict), "fail-on-suspect": toggle(&q.FailOnSuspect), "fail-on-skipped": toggle(&q.FailOnSkipped), "new-since": text(&q.NewSince),
		})
	case "/api/v1/change":
		var q project.ChangeQuery
		answer(w, r, a.Change, &q, parameters{
			"against": text(&q.Against), "to": text(&q.To), "merge-base": toggle(&q.MergeBase), "staged": toggle(&q.Staged),
			"file": texts(&q.Files), "since": text(&q.Since), "request": text(&q.Request), "fail-at": text(&q.FailAt),
			"fail-on-breaking": toggle(&q.FailOnBreaking),
		})
	default:
		refuse(w, http.StatusNotFound, "ask for /api/v1/impact, /api/v1/risk, /api/v1/check or /api/v1/change")
	}
}

// answer fills in the query through its parameters, and asks it.
func answer[Query, Report any](w http.ResponseWriter, r *http.Request, ask func(context.Context, Query) (*Report, error), query *Query, taken parameters) {
	if err := taken.read(r.URL.RawQuery); err != nil {
		refuse(w, http.StatusBadRequest, workspace.Message(err))
		return
	}
	ctx, cancel := context.WithTimeoutCause(r.Context(), longestWait, fmt.Errorf("there was no answer within %v", longestWait))
	defer cancel()
	var body bytes.Buffer
	result, err := ask(ctx, *query)
	if err == nil {
		err = render.JSON(&body, result)
	}
	if err != nil {
		refuse(w, statusOf(err), workspace.Message(err))
		return
	}
	send(w, http.StatusOK, "report.json", body.Bytes())
}

func statusOf(err error) int {
	switch {
	case errors.Is(err, workspace.ErrRefused):
		return http.StatusBadRequest
	case errors.Is(err, workspace.ErrUnavailable):
		return http.StatusServiceUnavailable
	case errors.Is(err, workspace.ErrFault):
		return http.StatusInternalServerError
	}
	return http.StatusUnprocessableEntity
}
