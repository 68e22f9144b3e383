package occurrence

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/read/convert"
	"github.com/tracemark/tracemark/trace/report"
)

// spot is a line of a file, or a row of one of its sheets. Line 0 is the file's path.
type spot = convert.Source

func spotOf(at trace.Place) spot { return spot{Sheet: at.Sheet, Line: at.Line} }

// readings holds what was made of some lines, by path and then by spot.
type readings map[string]map[spot][]report.Reading

func (r readings) add(at trace.Place, reading report.Reading) {
	if at.Path == "" || slices.Contains(r[at.Path][spotOf(at)], reading) {
		return
	}
	if r[at.Path] == nil {
		r[at.Path] = map[spot][]report.Reading{}
	}
	r[at.Path][spotOf(at)] = append(r[at.Path][spotOf(at)], reading)
}

func (r readings) has(at trace.Place, as report.ReadAs) bool {
	return slices.ContainsFunc(r[at.Path][spotOf(at)], func(reading report.Reading) bool { return reading.As == as })
}

// graphReadings returns the lines that the graph has from or about an item, whether or not its ID is written there.
func graphReadings(p *product.Product, item *trace.Item) readings {
	r := readings{}
	r.add(item.Place(), report.Reading{As: report.AsDeclaration})
	for link := range p.Graph.LinksFrom(item.Ref()) {
		r.add(link.Place(), report.Reading{As: report.AsLink, Link: link})
	}
	for link := range p.Graph.LinksTo(item.Ref()) {
		r.add(link.Place(), report.Reading{As: report.AsLink, Link: link})
	}
	home := p.HomeOf(item)
	shown := func(at trace.Place) trace.Place {
		at.Path = home.Shown(at.Path)
		return at
	}
	for _, run := range slices.Concat(item.Tables().Runs, item.Tables().Hints) {
		// Merging graphs has made the paths of runs start at the own root, and no others.
		if !p.AcrossRepos {
			run.Place = shown(run.Place)
		}
		if !run.IsStep {
			r.add(run.Place, report.Reading{As: report.AsRun, Detail: run.Result})
		}
	}
	for _, field := range AddedFields(p, item) {
		r.add(field.Place, report.Reading{As: report.AsAddition, Detail: field.Name})
	}
	for _, row := range item.Tables().Rows {
		if !r.has(shown(row.Place), report.AsAddition) {
			r.add(shown(row.Place), report.Reading{As: report.AsAddition})
		}
	}
	for _, row := range item.Tables().Repeats {
		if at := shown(row.Place); !r.has(at, report.AsRun) && !r.has(at, report.AsAddition) {
			r.add(at, report.Reading{As: report.AsRepeat})
		}
	}
	return r
}

// AddedFields returns the fields that second places give an item.
func AddedFields(p *product.Product, item *trace.Item) []report.AddedField {
	added := []report.AddedField{}
	for _, field := range item.Fields[len(item.OwnFields()):] {
		at := trace.Place{Path: p.HomeOf(item).Shown(field.AddedIn), Sheet: field.AddedInSheet, Line: field.Line}
		added = append(added, report.AddedField{Name: field.Name, Value: field.Value, Place: at})
	}
	return added
}
