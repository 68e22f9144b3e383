package site

import (
	"cmp"
	"html/template"
	"slices"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/site/internal/redline"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/report"
)

// changesPage shows how the document items differ from those of the baselines, or of another revision.
type changesPage struct {
	// Since is "" if there is nothing to compare with.
	Since  string
	Totals template.HTML
	// Uncompared names what the page cannot speak for.
	Uncompared []template.HTML
	// LeavesSiblings is set if there are siblings, and they are not followed.
	LeavesSiblings bool
	Other          some[findingRow]
	Documents      []documentChange
	Settings       []template.HTML
	part[changeRow]
}

// documentChange is a document whose text outside items differs.
type documentChange struct {
	Path, Redline template.HTML
	Since         string
	Findings      []findingRow
}

// changeRow is one item that differs.
type changeRow struct {
	// Item has no link if it was removed.
	Item, Badges template.HTML
	Since        string
	// Redline is "" unless the wording differs.
	Redline template.HTML
	// Notes says what the redline does not.
	Notes []string
	// Between is nil unless a baseline since then had yet another wording.
	Between *history
	// Moved says from where to where, if the item is in another file.
	Moved            template.HTML
	Linked, Unlinked some[template.HTML]
	Requests         some[template.HTML]
	Findings         some[findingRow]
	Suspects         some[template.HTML]
}

// mostInChange is how many entries each list of a change has on a page of a site.
const mostInChange = 50

// changeRow cuts each list to most entries.
func (v view) changeRow(c report.JudgedChange, most int) changeRow {
	describe := func(link *trace.Link) template.HTML {
		return escaped(link.Kind) + " " + v.linkID(link.Upstream().String())
	}
	row := changeRow{
		Item: escaped(c.Item().Name() + " " + c.Item().Title), Since: c.Since,
		Linked: firstOf(c.Linked, most, describe), Unlinked: firstOf(c.Unlinked, most, describe),
		Requests: firstOf(c.Requests, most, func(id string) template.HTML { return v.describeCited(c, id) }),
		Findings: firstOf(violationsFirst(c.Findings), most, v.findingRow),
		Suspects: firstOf(c.Suspects, most, v.linkSuspect),
	}
	it := v.of(c.Item())
	if it != nil && c.After != nil {
		row.Item = v.titled(it)
	}
	for _, way := range c.Ways() {
		row.Badges += " " + badge(way, way)
	}
	row.Badges += " " + approvalBadge(c.Approval, c.Findings)
	row.Redline = redlineOf(c.Redline())
	row.Notes = each(changeNotes(c), visible)
	if len(c.Stages) > 1 {
		row.Between = historyOf(&report.History{Stages: c.Stages}, v.describerFor(c.Item().Repo))
		for i := range row.Between.Stages {
			row.Between.Stages[i].Wording = ""
		}
	}
	if c.Moved && c.Before != nil && c.After != nil {
		row.Moved = escaped(c.Before.Path) + " → " + v.place(c.After.Place())
	}
	return row
}

func changeNotes(c report.JudgedChange) (notes []string) {
	switch {
	case c.Before == nil || c.After == nil:
	case c.After.Withdrawn && !c.Before.Withdrawn:
		notes = append(notes, "It is now withdrawn.")
	case c.Before.Withdrawn && !c.After.Withdrawn:
		notes = append(notes, "It is no longer withdrawn.")
	}
	only := report.Stage{}
	if len(c.Stages) == 1 {
		only.Restores = c.Stages[0].Restores
		if !c.Stages[0].Unapproved {
			only.Baselines = c.Stages[0].Baselines
		}
	}
	only.Part = c.Part
	if note := render.StageNote(only); note != "" {
		notes = append(notes, note)
	}
	return notes
}

func (v view) documentChange(c report.DocumentChange) documentChange {
	shown := documentChange{
		Path: v.place(trace.Place{Path: c.Path}), Since: c.Since, Findings: each(c.Findings, v.findingRow),
	}
	if slices.ContainsFunc(c.Redline, func(e report.Edit) bool { return e.Kind != report.Kept }) {
		shown.Redline = redlineOf(render.AroundChanges(c.Redline, 20))
	}
	return shown
}

func (v view) weakenedSetting(s report.WeakenedSetting) template.HTML {
	how := s.How
	if s.Repo != "" {
		how = s.Repo + ": " + how
	}
	return escaped(how) + ", under " + v.describerFor(s.Repo)(s.Request)
}

// approvalBadge is green only if check has no violation among the findings.
func approvalBadge(approval report.Approval, findings []trace.Finding) template.HTML {
	switch {
	case approval == report.Unapproved:
		return badge("violation", approval)
	case report.HasViolation(findings):
		return badge("pending", approval) + " " + badge("violation", "violation")
	case approval == report.Approved:
		return badge("good", approval)
	case approval == report.ApprovalUnknown:
		return badge("unverified", approval)
	}
	return badge("withdrawn", approval)
}

// describeCited gives the line of a change's request, which is green only if the change is in order.
func (v view) describeCited(c report.JudgedChange, id string) template.HTML {
	r := v.requestFor(c.Item().Repo, id)
	isDoubted := c.Approval == report.ApprovalUnknown || report.HasViolation(c.Findings)
	if r == nil || !r.Accepted || !isDoubted {
		return v.describerFor(c.Item().Repo)(id)
	}
	state := r.State
	if c.Approval == report.Unapproved {
		state += ", but this change is not approved"
	}
	return v.titledRequest(r) + " " + badge("pending", state)
}

// linkSuspect leads to an item, or to a document that is a suspect as a whole.
func (v view) linkSuspect(f *trace.Finding) template.HTML {
	if it := v.byRef(f.Ref()); it != nil {
		return v.link(it)
	}
	return v.place(trace.Place{Path: f.Path})
}

func violationsFirst(findings []trace.Finding) []trace.Finding {
	rank := func(f trace.Finding) int { return slices.Index(codes.FindingKinds(), f.Kind) }
	return slices.SortedStableFunc(slices.Values(findings), func(a, b trace.Finding) int { return rank(a) - rank(b) })
}

// redlineOf spells out what would not show, so that no change is invisible.
func redlineOf(edits []report.Edit) template.HTML {
	return redline.HTML(each(edits, func(e report.Edit) report.Edit {
		return report.Edit{Kind: e.Kind, Text: visible(e.Text)}
	}))
}

func changeTotals(changes *report.Changes) template.HTML {
	ways := slices.Concat(each(changes.Items, func(c report.JudgedChange) []string { return c.Ways() })...)
	totals := countedBadges(ways, []string{"added", "removed", "reworded", "relinked", "moved"}, nil)
	for _, doubted := range []struct {
		class    string
		approval report.Approval
	}{{"violation", report.Unapproved}, {"unverified", report.ApprovalUnknown}} {
		n := len(where(changes.Items, func(c report.JudgedChange) bool { return c.Approval == doubted.approval }))
		if n > 0 {
			totals += " " + badge(doubted.class, number(n)+" "+string(doubted.approval))
		}
	}
	return totals
}

// omission says of which repository something is not known, and why.
func omission(o report.Omission) template.HTML {
	return escaped(cmp.Or(o.Repo, "This repository") + ": " + o.Why)
}

// changesPage has no rows yet.
func (v view) changesPage(most int) *changesPage {
	hasSiblings := slices.ContainsFunc(v.Sources, func(s report.Source) bool { return s.Sibling })
	return &changesPage{
		Since: v.Changes.Since, Totals: changeTotals(v.Changes), Uncompared: each(v.Changes.Uncompared, omission),
		LeavesSiblings: hasSiblings && !v.Header.AcrossRepos,
		Other:          firstOf(violationsFirst(v.Changes.Other), most, v.findingRow),
		Documents:      each(v.Changes.Documents, v.documentChange),
		Settings:       each(v.Changes.Settings, v.weakenedSetting),
	}
}

func (b *builder) changePages() error {
	l := page{"changes", address.Changes, address.Changes, "Changes"}
	v := b.viewFrom(l.url)
	rows := each(b.Changes.Items, func(c report.JudgedChange) changeRow { return v.changeRow(c, mostInChange) })
	parts := divide(rows, func(r changeRow) int {
		entries := len(r.Linked.Rows) + len(r.Unlinked.Rows) + len(r.Requests.Rows) + len(r.Suspects.Rows)
		return 500 + len(r.Item) + len(r.Redline) + len(r.Moved) + 300*entries + 800*len(r.Findings.Rows)
	})
	return publishList(b, l, parts, v.changesPage(mostInChange))
}
