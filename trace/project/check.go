package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// CheckQuery says which findings fail a check. Violations always do.
type CheckQuery struct {
	// Strict fails on gaps too, and refuses to judge with something unread that the answer depends on.
	Strict        bool
	FailOnSuspect bool
	// FailOnSkipped makes a violation of each skipped test that an item rests on. It needs Options.Results.
	FailOnSkipped bool
	// NewSince is a revision whose own findings do not fail the check.
	NewSince string
}

// Check lists every finding. It returns an error when it cannot judge.
//
// Implements: DSN-REPORT
func (p *Project) Check(query CheckQuery) (*report.Check, error) {
	if query.FailOnSkipped && len(p.options.Results) == 0 {
		return nil, errors.New("cannot tell which tests were skipped; --fail-on-skipped needs --results FILE")
	}
	if err := p.control().Err; err != nil {
		return nil, fmt.Errorf("cannot judge the baselines: %w", err)
	}
	if err := p.refuseUnjudged(); err != nil {
		return nil, err
	}
	r := &report.Check{Header: p.header("check"), Findings: p.findings(), FailOn: []codes.Kind{codes.Violation}}
	r.Verdicts, r.Unmatched = p.verdicts(), p.evidence.Unmatched
	if query.Strict {
		r.FailOn = append(r.FailOn, codes.Gap)
	}
	if query.FailOnSuspect {
		r.FailOn = append(r.FailOn, codes.Suspect)
	}
	if query.FailOnSkipped {
		r.Findings = gather(r.Findings, p.evidence.Skips)
	}
	if p.repo != nil {
		r.Prefix = p.repo.Prefix()
	}
	if err := p.count(r); err != nil {
		return nil, err
	}
	if unread := p.unreadDependencies(); query.Strict && len(unread) > 0 {
		return nil, errors.New("cannot judge strictly with something unread:\n  " + strings.Join(unread, "\n  "))
	}
	if query.NewSince != "" {
		if err := p.markKnown(r, query.NewSince); err != nil {
			return nil, fmt.Errorf("cannot compare with %s: %w", query.NewSince, err)
		}
	}
	r.Notices = slices.Concat(r.Notices, p.withdrawn(), p.idleNotices(query.Strict))
	r.Passed = !slices.ContainsFunc(r.Findings, r.Fails)
	return r, nil
}

// findings returns a fresh, sorted list of all that is wrong in the working tree.
func (p *Project) findings() []trace.Finding {
	if p.options.AcrossRepos {
		return p.findingsAcross()
	}
	return gather(p.current.faults(), p.control().Findings, p.evidence.Findings)
}

func gather(lists ...[]trace.Finding) []trace.Finding {
	findings := finding.Sorted(slices.Concat(lists...))
	finding.Fingerprint(findings)
	return findings
}

// markKnown marks the findings that a revision had too.
func (p *Project) markKnown(r *report.Check, revision string) error {
	then, err := p.scanNamed(revision)
	if err != nil {
		return err
	}
	if then.config == p.current.config && !p.inferred {
		r.Notices = append(r.Notices, trace.Notice{
			Code: codes.RevisionUnconfigured, Message: revision + " has no configuration, so today's was used to read it",
		})
	}
	finding.MarkKnown(r.Findings, gather(then.faults(), p.judge(then, "").Findings), func(path string) bool {
		_, exists := p.current.files.Find(path)
		return !exists
	})
	if len(p.members) > 1 {
		r.Notices = append(r.Notices, trace.Notice{
			Code: codes.NewSinceOwn, Message: revision + " is a revision of this repository, so every finding of a sibling counts as new",
		})
	}
	r.NewSince = revision
	return nil
}

// count fills in how much was read. With nothing read, a pass would mean nothing.
func (p *Project) count(r *report.Check) error {
	documents := 0
	for _, item := range p.graph.Items() {
		if p.isFollowed(item) {
			r.Items++
		}
		if p.isFollowed(item) && !item.IsCode() {
			documents++
		}
	}
	r.Links = len(p.graph.Links())
	if r.Items > 0 && documents+r.Links+len(r.Findings) > 0 {
		return nil
	}
	c := p.current.config
	lines := []string{fmt.Sprintf("found no item to check in %s; looked for:", words.Count(len(p.current.scanned.Files), "file"))}
	for _, t := range c.Types {
		lines = append(lines, lookedFor(t))
	}
	if len(c.Siblings) > 0 && !p.options.AcrossRepos {
		lines = append(lines, "no item of a sibling, because --across-repos was not given")
	}
	if len(c.Types) == 0 {
		lines = append(lines, "no document item, because the configuration has no types")
	}
	if len(c.Code.Components)+len(c.Code.Tests) > 0 {
		lines = append(lines, fmt.Sprintf("linked components in [%s] and tests in [%s]", c.Code.Components, c.Code.Tests))
	}
	for _, f := range r.Findings[:min(len(r.Findings), 10)] {
		lines = append(lines, fmt.Sprintf("but see %s:%d: %s: %s", f.Path, f.Line, f.Code, f.Message))
	}
	return errors.New(strings.Join(lines, "\n  ") + "\n" + `declare an item, or correct the configuration; "tracemark init --print" suggests one`)
}

// withdrawn names the items that the rules pass over, so that one marked by accident is seen.
func (p *Project) withdrawn() []trace.Notice {
	var ids []string
	for _, item := range p.graph.Items() {
		if item.Withdrawn && p.isFollowed(item) {
			ids = append(ids, item.Name())
		}
	}
	if len(ids) == 0 {
		return nil
	}
	return []trace.Notice{{Code: codes.Withdrawn, Message: "withdrawn, so no rule applies: " + words.Some(ids)}}
}

// unreadDependencies names what was not read although the trace depends on it.
func (p *Project) unreadDependencies() []string {
	var unread []string
	for _, m := range p.scannedMembers() {
		for _, message := range m.ownUnread() {
			unread = append(unread, m.say(message))
		}
	}
	return unread
}

func (m *member) ownUnread() []string {
	unread := m.unreadSources(true)
	for _, u := range m.current.scanned.Unread {
		if u.Traced && u.Deliberate {
			unread = append(unread, fmt.Sprintf("%s: %s; %s", u.Path, u.Cause, u.Fix))
		}
	}
	for _, glob := range m.current.unmatched() {
		if glob.Misspelt {
			unread = append(unread, glob.String())
		}
	}
	if ids := m.control().Unverified; len(ids) > 0 {
		unread = append(unread, fmt.Sprintf("change requests: NOT VERIFIED for the changes to %s; make change_requests.dir readable", words.Some(ids)))
	}
	return unread
}
