package project

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/report"
)

// siblingsRead returns the siblings that the project tried to read: all, or only the declarations of its own.
func (p *Project) siblingsRead() []*member {
	if p.options.AcrossRepos {
		return p.members[1:]
	}
	var siblings []*member
	for _, source := range p.current.sources {
		if source.sibling != nil {
			siblings = append(siblings, source.sibling)
		}
	}
	return siblings
}

// scope says which siblings the project rests on. Without provenance, plain checkouts that are not followed are told by their notices alone.
func (p *Project) scope() report.Scope {
	scope := report.Scope{AcrossRepos: p.options.AcrossRepos}
	if !scope.AcrossRepos && !p.options.Provenance && !slices.ContainsFunc(p.config.Siblings, func(s config.Sibling) bool { return s.Ref+s.Export != "" }) {
		return scope
	}
	for _, m := range p.siblingsRead() {
		problems := m.faults
		if scope.AcrossRepos {
			problems = m.problems()
		}
		sibling := m.describe(problems)
		if p.options.Provenance && m.isRead() {
			sibling.Commit, sibling.Dirty = m.state()
		}
		scope.Siblings = append(scope.Siblings, sibling)
	}
	return scope
}

func (m *member) describe(problems []report.Problem) report.Sibling {
	sibling := report.Sibling{
		Name: m.name, NamedBy: m.declarer.name, Read: m.isRead(), From: report.FromWorkingTree, Path: m.path, Export: m.exportPath(),
		Ref: m.entry.Ref, Pinned: m.pin() != "", Problems: append([]report.Problem{}, problems...),
	}
	if sibling.Export != "" {
		sibling.From = report.FromExport
	} else if sibling.Ref != "" {
		sibling.From = report.FromRevision
	}
	return sibling
}

// state returns the commit that was read. What git cannot tell is left as unknown and dirty, which claims nothing.
func (m *member) state() (commit string, dirty bool) {
	switch {
	case m.export != nil:
		stamp := m.exportStamp()
		return stamp.Commit, stamp.Dirty || stamp.Commit == ""
	case !m.current.commit.IsZero() && m.current.pin != "":
		return m.current.commit.String(), false
	case m.repo == nil:
		return "", true
	}
	head, found, err := m.repo.Head()
	if err != nil || !found {
		return "", true
	}
	dirty, err = m.repo.Dirty(m.current.files, head)
	return head.String(), dirty || err != nil
}

func (m *member) readNotices() []trace.Notice {
	notices := []trace.Notice{{Code: codes.SiblingRead, Message: fmt.Sprintf("sibling %s: %s", m.name, m.describe(nil).Reading())}}
	if m.outrun {
		notices = append(notices, trace.Notice{Code: codes.SiblingUncommitted, Message: fmt.Sprintf(
			"sibling %s: its checkout at %s has uncommitted changes, which %s may not hold", m.name, m.path, m.exportPath())})
	}
	return notices
}

func (m *member) noticeOf(problem report.Problem) trace.Notice {
	code := codes.SiblingUnread
	switch problem.Kind {
	case report.Stale:
		code = codes.SiblingStale
	case report.Partial:
		code = codes.SiblingPartial
	case report.Missing, report.Corrupt:
	}
	if m.name == "" {
		return trace.Notice{Code: codes.FragmentStale, Message: problem.Error()}
	}
	return trace.Notice{Code: code, Message: fmt.Sprintf("sibling %s: %s", m.name, problem.Error())}
}

// siblingNotices says of each member how it was read, and what is wrong with that.
func (p *Project) siblingNotices() []trace.Notice {
	var notices []trace.Notice
	for _, m := range p.members {
		if m.name != "" && m.isRead() {
			notices = append(notices, m.readNotices()...)
		}
		for _, remark := range m.remarks {
			notices = append(notices, trace.Notice{Code: codes.SiblingNamedTwice, Message: m.label() + ": " + remark})
		}
		for _, problem := range m.problems() {
			notices = append(notices, m.noticeOf(problem))
		}
	}
	return notices
}

// adopt restates the member's own notices for this repository. What it says of its siblings is said of each once, elsewhere.
func (m *member) adopt(notices []trace.Notice) []trace.Notice {
	notices = slices.DeleteFunc(slices.Clone(notices), func(n trace.Notice) bool { return strings.HasPrefix(string(n.Code), "sibling-") })
	for i := range notices {
		notices[i].Message = m.joined.Say(notices[i].Message)
	}
	return notices
}
