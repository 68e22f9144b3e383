package report

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
)

// History is what a document item has said at each baseline, and who allowed each change.
type History struct {
	// Stages holds each wording once, the oldest first.
	Stages []Stage `json:"stages"`
	// Reviews holds the reviews of the item, those that its changes caused, and its waivers.
	Reviews []Review `json:"reviews"`
	// Unknown says why some or all of the history cannot be told, or is "".
	Unknown string `json:"unknown,omitempty"`
}

// Stage is a time in which an item's wording stayed the same.
type Stage struct {
	Event Event `json:"event"`
	// Baselines holds the tags that have this wording, and Current is set if the working tree has it too.
	Baselines []Tagged `json:"baselines"`
	Current   bool     `json:"current"`
	// Wording is all that the item said. It is "" once that is removed.
	Wording string `json:"wording"`
	// Redline compares it with the wording that it replaced. That is the stage before, unless From names its tag.
	Redline []Edit `json:"redline"`
	From    string `json:"from,omitempty"`
	// Part names a figure, a row or a cell that differs too, as in "its figure a.png".
	Part string `json:"part,omitempty"`
	// Restores is an earlier tag that had this wording.
	Restores string `json:"restores,omitempty"`
	// Requests holds those under which the wording was made.
	Requests []Request `json:"requests"`
	// Unapproved is set if the item was frozen, and no request allows this wording.
	Unapproved bool `json:"unapproved"`
	// Unverified is set instead if the requests could not be read.
	Unverified bool `json:"unverified,omitempty"`
}

// Tagged is a baseline's tag, with the day on which it was made.
type Tagged struct {
	Tag  string `json:"tag"`
	Date string `json:"date"`
	// Unapproved is set if no request allowed the wording when the tag was made.
	Unapproved bool `json:"unapproved,omitempty"`
}

// Event is how a stage began.
type Event string

// The events of a history.
const (
	// First is the wording at the first baseline or, without one, that of today.
	First    Event = "first"
	Added    Event = "added"
	Reworded Event = "reworded"
	Removed  Event = "removed"
)

// NewStage starts the stage in which an item is as after. Either item may be nil.
func NewStage(before, after *trace.Item, isFirst bool) Stage {
	s := Stage{
		Event:     Reworded,
		Baselines: []Tagged{},
		Wording:   wording(after),
		Redline:   []Edit{},
		Requests:  []Request{},
	}
	switch {
	case isFirst:
		s.Event = First
	case before == nil:
		s.Event = Added
	case after == nil:
		s.Event = Removed
	default:
		edits := (&ItemChange{Before: before, After: after, Reworded: true}).Redline()
		if slices.ContainsFunc(edits, func(e Edit) bool { return e.Kind != Kept }) {
			s.Redline = edits
		}
	}
	return s
}

// When names the baselines of a stage: "v2 (2026-03-01), v3 (2026-06-01), now".
func (s Stage) When() string {
	var names []string
	for _, b := range s.Baselines {
		names = append(names, b.Tag+" ("+b.Date+")")
	}
	if s.Current {
		names = append(names, "now")
	}
	return strings.Join(names, ", ")
}
