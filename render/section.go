package render

import (
	"cmp"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// Section is a part of a report. Each report has one list of them, which all its formats print.
type Section struct {
	// Title starts in lower case. TextTitle is set where text words it differently.
	Title, TextTitle string
	// Summary follows the title.
	Summary Line
	Rows    []Row
	// Brief is what the short form of a change report shows of the rows. Without it, that only counts them.
	Brief []Row
	// IfEmpty is said when there is no summary and no row. Without it, such a section is left out.
	IfEmpty string
	Hidden  bool
	// Only names the formats that have the section, if not all do. Untitled names those that leave out its title.
	Only, Untitled Format

	// Downstream stands for the rows. Each format has its own layout for how items were reached.
	Downstream *report.Impact
	// Anchor and Cards are for HTML: the ID of the heading, and items to show with their text in place of the rows.
	Anchor string
	Cards  []*trace.Item
	// verbatim is scanned text of several lines, which text and Markdown print as it is written.
	verbatim string
	// tint colours the title in a terminal.
	tint tint
	// tableHead opens a table in Markdown, where the rows' patterns then hold the bars.
	tableHead []pattern
}

// Row is one thing in a section. A format that leaves out its Head leaves out the row.
type Row struct {
	// Status and Note follow Head on its line. HTML gives Note a line of its own.
	Head, Status, Note Line
	// Details may be cut short. Closing follows them, and is never cut.
	Details, Closing []Line
	Redline          []report.Edit
}

// IsEmpty reports whether the section has nothing but IfEmpty to say.
func (s Section) IsEmpty() bool {
	hasDownstream := s.Downstream != nil && len(s.Downstream.Downstream) > 0
	return len(s.Rows) == 0 && s.Summary.spans == nil && s.verbatim == "" && !hasDownstream
}

// Shown returns the sections and the rows that the pen's format prints, with their titles as it words them.
func (p Pen) Shown(sections []Section) []Section {
	var shown []Section
	for _, s := range sections {
		if s.Hidden || (s.Only != 0 && s.Only&p.Format == 0) {
			continue
		}
		s.Rows = where(s.Rows, func(row Row) bool { return p.shows(row.Head) })
		switch {
		case s.Untitled&p.Format != 0:
			s.Title = ""
		case p.Format == Text:
			s.Title = cmp.Or(s.TextTitle, s.Title)
		default:
			s.Title = words.Capitalised(s.Title)
		}
		if !s.IsEmpty() || s.IfEmpty != "" {
			shown = append(shown, s)
		}
	}
	return shown
}

// about is what follows a row's head in text and Markdown.
func (p Pen) about(row Row) string { return strings.Join(p.Lines(row.Status, row.Note), " · ") }

func plainRow(text string) Row { return Row{Head: say(text)} }

func nameRow(name string) Row { return Row{Head: line("%s", code(name))} }

func each[From, To any](all []From, convert func(From) To) []To {
	converted := make([]To, len(all))
	for i, one := range all {
		converted[i] = convert(one)
	}
	return converted
}

func where[T any](all []T, wanted func(T) bool) (some []T) {
	for _, one := range all {
		if wanted(one) {
			some = append(some, one)
		}
	}
	return some
}

// firstOf cuts a list, and returns how many it left out.
func firstOf[T any](all []T, most int) (shown []T, leftOut int) {
	return all[:min(len(all), most)], max(len(all)-most, 0)
}
