package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/output"
	"github.com/tracemark/tracemark/cmd/tracemark/internal/params"
	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/workspace"
	"github.com/tracemark/tracemark/render"
)

// api gives the documents of --format json. Its parameters have the names of the command line's flags.
type api struct{ *workspace.Workspace }

func (a api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case "/api/v1/impact":
		answer(a, w, r, params.Impact, a.Impact)
	case "/api/v1/risk":
		answer(a, w, r, params.Risk, a.Risk)
	case "/api/v1/check":
		answer(a, w, r, params.Check, a.Check)
	case "/api/v1/change":
		answer(a, w, r, params.Change, a.Change)
	default:
		refuse(w, http.StatusNotFound, "ask for /api/v1/impact, /api/v1/risk, /api/v1/check or /api/v1/change")
	}
}

// answer fills in the query through its parameters, and asks it.
func answer[Query, Report any](
	a api, w http.ResponseWriter, r *http.Request,
	takes func(*Query) params.List, ask func(context.Context, Query) (*Report, error),
) {
	var query Query
	if err := takes(&query).ReadURL(r.URL.RawQuery); err != nil {
		refuse(w, http.StatusBadRequest, workspace.Message(err))
		return
	}
	tooSlow := fmt.Errorf("there was no answer within %v", longestWait)
	ctx, cancel := context.WithTimeoutCause(r.Context(), longestWait, tooSlow)
	defer cancel()
	var body bytes.Buffer
	result, err := ask(ctx, query)
	if err == nil {
		err = a.Contain(func() error { return render.JSON(&body, result) })
	}
	if err != nil {
		refuse(w, statusOf(err), workspace.Message(err))
		return
	}
	send(w, http.StatusOK, "report.json", body.Bytes())
}

func statusOf(err error) int {
	switch {
	case errors.Is(err, workspace.ErrUnavailable):
		return http.StatusServiceUnavailable
	case errors.Is(err, output.ErrFault):
		return http.StatusInternalServerError
	}
	return http.StatusUnprocessableEntity
}
