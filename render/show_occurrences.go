package render

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// occurrenceSections lists each place once, by its first reading: what counts in the trace, and then what does not.
// The ambiguous places come last, since they can far outnumber the rest.
func occurrenceSections(r *report.Show) []Section {
	ends := linkedItems(r)
	section := func(title string, holds func(report.Occurrence) bool) Section {
		row := func(o report.Occurrence) Row { return occurrenceRow(o, r.Declared(), ends) }
		return countedSection(title, each(where(r.Occurrences, holds), row))
	}
	readAs := func(kinds ...report.ReadAs) func(report.Occurrence) bool {
		return func(o report.Occurrence) bool { return !o.Ambiguous && slices.Contains(kinds, o.Readings[0].As) }
	}
	return []Section{
		section("places that were read", readAs(
			report.AsDeclaration, report.AsLink, report.AsAddition, report.AsRepeat, report.AsRun, report.AsFinding)),
		section("mentions, which link nothing", readAs(report.AsMention)),
		section("in change requests", readAs(report.AsRequest)),
		section("outside the traced files", readAs(report.AsUntraced, report.AsExcluded, report.AsOwnFile)),
		section("in the names of files", readAs(report.AsFileName)),
		section("places that may mean another item", func(o report.Occurrence) bool { return o.Ambiguous }),
	}
}

func leftOutSection(search report.Search) Section {
	s := Section{Title: "left out"}
	if search.OfNamesakes > 0 {
		places := words.Count(search.OfNamesakes, "place")
		s.Rows = append(s.Rows, plainRow(places+" where the same ID means the item of another folder or repository"))
	}
	if len(search.Unsearched) > 0 {
		s.Rows = append(s.Rows, plainRow("NOT SEARCHED — "+words.Some(search.Unsearched)))
	}
	return s
}

func occurrenceRow(o report.Occurrence, item *report.Row, ends map[trace.Ref]*trace.Item) Row {
	readings := each(o.Readings, func(reading report.Reading) string { return readingWords(reading, item, ends) })
	at := o.String()
	if o.Line == 0 {
		at = o.Path
	}
	row := Row{Head: line("%s", code(at)), Status: say(strings.Join(readings, " · "))}
	if o.Text != "" {
		row.Details = []Line{line("| %s", code(withoutTabs(o.Text))).inMarkdown("%s")}
	}
	return row
}

func readingWords(reading report.Reading, item *report.Row, ends map[trace.Ref]*trace.Item) string {
	switch reading.As {
	case report.AsLink:
		link := reading.Link
		if link.Downstream() == item.Ref() {
			return "link: " + linkWords(link) + " → " + ends[link.Upstream()].Name()
		}
		return "link: " + linkWords(link) + " ← " + ends[link.Downstream()].Name()
	case report.AsAddition:
		if reading.Detail != "" {
			return "adds the field " + reading.Detail
		}
		return "adds to the item"
	case report.AsRepeat:
		return "repeats the item"
	case report.AsRun, report.AsFinding:
		return string(reading.As) + ": " + reading.Detail
	case report.AsRequest:
		return "in " + reading.Detail
	case report.AsUntraced:
		return "not traced"
	case report.AsOwnFile:
		return "tracemark's own file"
	case report.AsFileName:
		return "file name"
	default:
		return string(reading.As)
	}
}
