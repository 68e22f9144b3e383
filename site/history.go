package site

import (
	"html/template"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace/report"
)

// history is an item's wording at each baseline.
type history struct {
	Unknown string
	Stages  []stage
}

// stage is one wording.
type stage struct {
	Title, When, Note string
	IsUnapproved      bool
	// Wording is "" for the one that the page shows above, and for an item that was removed.
	Wording, Redline template.HTML
	Requests         []signedRequest
}

type signedRequest struct {
	Request template.HTML
	Signed  []string
}

// historyOf returns nil for an item that has none. describe gives a request's line.
func historyOf(h *report.History, describe func(id string) template.HTML) *history {
	if h == nil {
		return nil
	}
	return &history{Unknown: h.Unknown, Stages: each(h.Stages, func(s report.Stage) stage {
		shown := stage{
			Title: render.StageTitle(s), When: visible(s.When()), Note: visible(render.StageNote(s)), IsUnapproved: s.Unapproved,
			Redline: redlineOf(s.Redline),
			Requests: each(s.Requests, func(r report.Request) signedRequest {
				return signedRequest{describe(r.ID), each(r.Signed(), visible)}
			}),
		}
		if !s.Current {
			shown.Wording = escapedUncut(s.Wording)
		}
		return shown
	})}
}
