package render

import (
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

// historySections has one section for each wording, and one for the reviews. It has none for a nil history.
func historySections(h *report.History) []Section {
	if h == nil {
		return nil
	}
	var sections []Section
	if h.Unknown != "" {
		sections = append(
			sections,
			Section{Title: "history", Rows: []Row{plainRow("NOT KNOWN IN FULL — " + h.Unknown)}},
		)
	}
	for _, stage := range h.Stages {
		title := "history: " + StageTitle(stage)
		sections = append(sections,
			Section{Title: title, Summary: line("%s", plain(stage.When())), verbatim: stage.Wording},
			Section{Title: "its change", Rows: stageRows(stage)})
	}
	return append(sections, Section{Title: "reviews and waivers", Rows: each(h.Reviews, reviewRow), IfEmpty: "none"})
}

// StageTitle says how a stage of a history began.
func StageTitle(stage report.Stage) string {
	if stage.Event == report.First {
		return "first wording"
	}
	return string(stage.Event)
}

// StageNote says what a stage's redline and requests do not, or is "".
func StageNote(stage report.Stage) string {
	var notes, early []string
	for _, tagged := range stage.Baselines {
		if tagged.Unapproved {
			early = append(early, tagged.Tag)
		}
	}
	switch {
	case stage.Unapproved:
		notes = append(notes, "NOT APPROVED — it was frozen, and no request allows this.")
	case stage.Unverified:
		notes = append(notes, "NOT VERIFIED — it was frozen, and the requests cannot be read.")
	case len(early) > 0:
		notes = append(notes, "No request allowed this yet in "+strings.Join(early, ", ")+".")
	}
	if stage.From != "" {
		notes = append(notes, "It replaces the wording of "+stage.From+".")
	}
	if stage.Restores != "" {
		notes = append(notes, "This is the wording of "+stage.Restores+" again.")
	}
	if stage.Part != "" {
		notes = append(notes, "The redline does not show a change in "+stage.Part+".")
	} else if stage.Event == report.Reworded && len(stage.Redline) == 0 {
		notes = append(notes, "Its words are the same, but they are laid out differently.")
	}
	return strings.Join(notes, " ")
}

func stageRows(stage report.Stage) (rows []Row) {
	if note := StageNote(stage); note != "" {
		rows = append(rows, plainRow(note))
	}
	if len(stage.Redline) > 0 {
		rows = append(rows, Row{Head: say("redline"), Redline: stage.Redline})
	}
	for _, r := range stage.Requests {
		head := line("under %s — %s", code(r.ID), plain(r.Title))
		if r.Title == "" {
			head = line("under %s", code(r.ID))
		}
		rows = append(rows, Row{Head: head, Status: say(r.State), Closing: each(r.Signed(), say)})
	}
	return rows
}

func reviewRow(r report.Review) Row {
	head := line("%s, after the change to %s: %s", code(r.Item), code(r.Cause), plain(r.Decision))
	if r.Cause == "" {
		head = line("%s, %s: %s", code(r.Item), plain(r.Gap()), plain(r.Decision))
	}
	status := "holds"
	if r.Lapsed {
		status = "lapsed"
	}
	said := line("by %s on %s: %s", plain(r.By), plain(r.Date), plain(r.Reason))
	return Row{Head: head, Status: say(status), Closing: []Line{said}}
}
