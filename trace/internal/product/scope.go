package product

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/report"
)

// This file tells how each sibling was read.

// siblings returns those that were tried: the other members, or else those whose declarations were wanted.
func (p *Product) siblings() []*reading {
	var siblings []*reading
	for _, m := range p.Members[1:] {
		siblings = append(siblings, m.reading)
	}
	for _, entry := range p.Own.Config.Siblings {
		if !p.AcrossRepos {
			siblings = append(siblings, p.Members[0].sibling(entry))
		}
	}
	return siblings
}

// Scope says which siblings the product rests on.
// Without provenance, plain checkouts that are not followed are told by their notices alone.
func (p *Product) Scope() report.Scope {
	scope := report.Scope{AcrossRepos: p.AcrossRepos}
	isNoCheckout := func(s config.Sibling) bool { return s.Ref != "" || s.Export != "" }
	if !p.AcrossRepos && !p.Provenance && !slices.ContainsFunc(p.Own.Config.Siblings, isNoCheckout) {
		return scope
	}
	for _, r := range p.siblings() {
		sibling := r.describe()
		if m := p.Member(r.Name); m != nil {
			sibling.Problems = append([]report.Problem{}, m.problems()...)
		}
		if p.Provenance && r.isRead {
			sibling.Commit, sibling.Dirty = r.State()
		}
		scope.Siblings = append(scope.Siblings, sibling)
	}
	return scope
}

func (r *reading) describe() report.Sibling {
	sibling := report.Sibling{
		Name: r.Name, NamedBy: r.declarer.Name, Read: r.isRead, From: report.FromWorkingTree,
		Path: r.path, Export: r.shownExport(), Ref: r.entry.Ref, Pinned: r.Pin != "",
		Problems: append([]report.Problem{}, r.faults...),
	}
	if sibling.Export != "" {
		sibling.From = report.FromExport
	} else if sibling.Ref != "" {
		sibling.From = report.FromRevision
	}
	return sibling
}

// SiblingNotices says of each member how it was read, and what is wrong with that.
func (p *Product) SiblingNotices() []trace.Notice {
	var notices []trace.Notice
	for _, m := range p.Members {
		if m.isRead {
			notices = append(notices, m.howRead()...)
		}
		for _, remark := range m.remarks {
			notices = append(notices, trace.Noticef(codes.SiblingNamedTwice, "%s: %s", m.label(), remark))
		}
		for _, problem := range m.problems() {
			notices = append(notices, m.noticeOf(problem))
		}
	}
	return notices
}

func (r *reading) howRead() []trace.Notice {
	if r.declarer == nil {
		return nil
	}
	notices := []trace.Notice{trace.Noticef(codes.SiblingRead, "sibling %s: %s", r.Name, r.describe().Reading())}
	if r.uncommitted {
		notices = append(notices, r.uncommittedNotice())
	}
	return notices
}

func (r *reading) uncommittedNotice() trace.Notice {
	return trace.Noticef(codes.SiblingUncommitted,
		"sibling %s: its checkout at %s has uncommitted changes, which %s may not hold", r.Name, r.path, r.shownExport())
}

func (r *reading) noticeOf(problem report.Problem) trace.Notice {
	if r.Name == "" {
		return trace.Noticef(codes.FragmentStale, "%s", problem.Error())
	}
	code := codes.SiblingUnread
	switch problem.Kind {
	case report.Stale:
		code = codes.SiblingStale
	case report.Partial:
		code = codes.SiblingPartial
	case report.Missing, report.Corrupt:
	}
	return trace.Noticef(code, "sibling %s: %s", r.Name, problem.Error())
}
