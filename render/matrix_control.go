package render

import (
	"cmp"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// controlSheets returns the workbook's sheets of change requests, reviews and waivers.
func controlSheets(m *report.Matrix) []sheet {
	requestColumns := []column{
		{"ID", 14}, {"Title", 44}, {"State", 12}, {"Counts as accepted", 30}, {"Accepted", 44}, {"Closed", 44},
		{"Impacts", 40}, {"Fields", 50}, {"Location", 36},
	}
	signed := []column{{"Reason", 56}, {"By", 36}, {"Date", 22}, {"Status", 10}}
	reviewColumns := append([]column{{"Item", 36}, {"Cause", 20}, {"Baseline", 14}, {"Decision", 12}}, signed...)
	waiverColumns := append([]column{{"Item", 36}, {"Gap", 32}}, signed...)
	return []sheet{
		{"Requests", requestColumns, len(m.Requests), func(i int) []string { return requestRecord(m.Requests[i]) }},
		{"Reviews", reviewColumns, len(m.Reviews), func(i int) []string {
			r := m.Reviews[i]
			return printable(r.Item, r.Cause, r.Baseline, r.Decision, r.Reason, r.By, r.Date, standingOf(r))
		}},
		{"Waivers", waiverColumns, len(m.Waivers), func(i int) []string {
			r := m.Waivers[i]
			return printable(cmp.Or(r.Item, r.Path), r.Gap(), r.Reason, r.By, r.Date, standingOf(r))
		}},
	}
}

func standingOf(r report.Review) string {
	if r.Lapsed {
		return "lapsed"
	}
	return "holds"
}

func requestRecord(r report.Request) []string {
	counts := "no"
	switch {
	case r.Void != "":
		counts = "no, because it " + r.Void
	case r.Accepted:
		counts = "yes"
	}
	signature := func(s *report.Signature) string {
		if s == nil {
			return ""
		}
		return s.String()
	}
	fields := each(r.Fields, func(f trace.Field) string { return Printable(f.Name + ": " + f.Value) })
	record := printable(r.ID, r.Title, r.State, counts, signature(r.Acceptance), signature(r.Closing))
	return append(record, strings.Join(printable(r.Impacts...), "\n"), strings.Join(fields, "\n"), Printable(r.Path))
}
