package site

import (
	"cmp"
	"html/template"
	"io"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// diffPage is a change report as one file that needs no other. Its long lists are folded, not cut.
type diffPage struct {
	*report.Change
	inlineAssets
	// Asked holds the lists about a request, and Lists the rest.
	Asked, Lists []diffList
}

func (diffPage) template() string { return "diff" }

// Clip lets the template print scanned text.
func (diffPage) Clip(text string) string { return clip(text) }

// Sides says what was compared.
func (p diffPage) Sides() string { return clip(render.Sides(p.Compared)) }

// diffList is one section. Without rows it is left out, unless IfEmpty says something.
type diffList struct {
	Title, IfEmpty string
	Rows           []diffRow
}

// Shown and Folded divide the rows.
func (l diffList) Shown() []diffRow  { return l.Rows[:min(len(l.Rows), 25)] }
func (l diffList) Folded() []diffRow { return l.Rows[len(l.Shown()):] }

type diffRow struct {
	Name, Badge, Redline template.HTML
	Details              []template.HTML
}

// Change writes a change report as one self-contained HTML file.
func Change(w io.Writer, r *report.Change) error {
	pages, inline, err := loadStandalone()
	if err != nil {
		return err
	}
	page := &diffPage{Change: r, inlineAssets: inline, Lists: diffLists(r)}
	if c := r.Request; c != nil {
		page.Asked = []diffList{
			{"Changed but not listed", "None.", each(c.Unlisted, nameRow)},
			{"Listed but untouched", "None.", each(c.Untouched, nameRow)},
			{"Affected but not yet reviewed", "None.", each(c.Unreviewed, nameRow)},
			{"Reached through changed code, and not listed", "", each(c.ThroughCode, nameRow)},
		}
	}
	return pages.writeStandalone(w, page)
}

func diffLists(r *report.Change) []diffList {
	const none = "None observed here."
	lists := []diffList{{"Changed files", "None.", each(r.Files, fileRow)}, {"Changed contracts", "", contractRows(r.Contracts)}}
	if r.Traced {
		v := newImpactView(r.Verdicts, nil)
		lists = append(lists,
			diffList{"Changed items", "", each(r.ItemsThatAre(report.Changed), v.touchedRow)},
			diffList{"Items that the changed code leads up to", "", each(r.ItemsThatAre(report.Upstream), v.touchedRow)},
			diffList{"Items downstream", "", each(r.ItemsThatAre(report.Downstream), v.touchedRow)},
			diffList{"Tests to run", none, each(r.Tests, v.touchedRow)},
			diffList{"Untraced source files", "", each(r.Untraced, nameRow)},
		)
	}
	return append(lists,
		diffList{"What else to check", none, each(r.Affected, affectedRow)},
		diffList{"Packages", "", each(r.Packages, moduleRow)},
		diffList{"Modules, by " + r.ModulesFrom, "", each(r.Modules, moduleRow)},
		diffList{"Unassigned files", "", each(r.Unassigned, nameRow)},
		diffList{"Boundaries crossed", "", each(r.Boundaries, dependencyRow)},
		diffList{"New dependency edges", "", each(r.NewEdges, dependencyRow)},
		diffList{"Critical files", "", each(r.Critical, nameRow)},
	)
}

func nameRow(name string) diffRow { return diffRow{Name: "<code>" + escaped(name) + "</code>"} }

func fileRow(f report.ChangedFile) diffRow {
	row := nameRow(f.Path)
	classes := map[report.Status]string{report.StatusAdded: "added", report.StatusDeleted: "removed", report.StatusRenamed: "moved"}
	row.Badge = badge(cmp.Or(classes[f.Status], "reworded"), string(f.Status))
	var details []string
	if f.OldPath != "" {
		details = append(details, "from "+f.OldPath)
	}
	if f.SameCode {
		details = append(details, "same code")
	}
	if f.TopLevel {
		details = append(details, "top-level code modified")
	}
	if f.Status == report.StatusModified || f.Status == report.StatusRenamed {
		details = append(details, each(f.Symbols, func(s report.ChangedSymbol) string { return s.Name + " " + string(s.Status) })...)
	} else if len(f.Symbols) > 0 {
		details = append(details, count(len(f.Symbols), "symbol"))
	}
	row.Details = each(details, escaped)
	return row
}

func (v impactView) touchedRow(item report.TouchedItem) diffRow {
	because := item.Because
	if item.Relation == report.Upstream {
		because = "from " + because
	}
	row := diffRow{Name: v.listed(item.Item), Details: []template.HTML{escaped(because)}, Redline: redlineOf(item.Redline)}
	if c := item.Change; c != nil && c.Before != nil && c.After != nil {
		link := func(what string) func(*trace.Link) template.HTML {
			return func(l *trace.Link) template.HTML { return escaped(what + l.Kind + " " + l.Upstream().String()) }
		}
		row.Details = append(append(row.Details, each(c.Linked, link("link added: "))...), each(c.Unlinked, link("link removed: "))...)
		if c.Moved {
			row.Details = append(row.Details, escaped("was in "+c.Before.Path))
		}
	}
	return row
}

func affectedRow(f report.AffectedFile) diffRow {
	row := nameRow(f.Path)
	classes := map[report.Priority]string{report.PriorityHigh: "violation", report.PriorityMedium: "gap", report.PriorityReview: "skipped"}
	row.Badge, row.Details = badge(classes[f.Priority], string(f.Priority)), each(f.Reasons, escaped)
	return row
}

func moduleRow(m report.Module) diffRow {
	row := nameRow(m.Name)
	row.Details = []template.HTML{escaped(count(m.Files, "file") + " · " + cmp.Or(strings.Join(m.Owners, ", "), "no owner"))}
	return row
}

func dependencyRow(d report.Dependency) diffRow {
	row := nameRow(d.From + " → " + d.To)
	row.Details = []template.HTML{escaped(d.Between + " · " + d.Path + ":" + strconv.Itoa(d.Line) + " imports " + d.Imported)}
	return row
}
