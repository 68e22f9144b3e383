package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// CheckQuery says which findings fail a check. Violations always do.
type CheckQuery struct {
	// Strict asks whether the product is fit to release: it fails on every finding that is not waived,
	// and refuses to judge with something unread that the answer depends on.
	Strict        bool
	FailOnSuspect bool
	// FailOnSkipped fails on each skipped test that an item rests on. It needs Options.Results.
	FailOnSkipped bool
	// NewSince is a revision whose own findings do not fail the check.
	NewSince string
	// All has text and Markdown list each finding, also where many have one cause.
	All bool
}

// Check lists every finding. It returns an error when it cannot judge.
//
// Implements: DSN-REPORT
func (p *Project) Check(query CheckQuery) (*report.Check, error) {
	if query.FailOnSkipped && len(p.product.Results) == 0 {
		return nil, errors.New("cannot tell which tests were skipped; --fail-on-skipped needs --results FILE")
	}
	if err := p.product.RefuseUnjudged(); err != nil {
		return nil, err
	}
	evidence := p.product.Evidence
	r := &report.Check{
		Header: p.product.Header("check"), Findings: p.product.Findings(), FailOn: []codes.Kind{codes.Violation},
		Verdicts: evidence.Verdicts, Unmatched: evidence.Unmatched, Prefix: p.own.Prefix(),
		Gate: p.product.Gate(), FailOnSkipped: query.FailOnSkipped, ListAll: query.All,
	}
	if query.Strict {
		r.FailOn = append(r.FailOn, codes.Gap)
	}
	if query.Strict || query.FailOnSuspect {
		r.FailOn = append(r.FailOn, codes.Suspect)
	}
	if err := p.count(r); err != nil {
		return nil, err
	}
	if unread := p.product.Unread(); query.Strict && len(unread) > 0 {
		return nil, errors.New("cannot judge strictly with something unread:\n  " + strings.Join(unread, "\n  "))
	}
	if query.NewSince != "" {
		if err := p.markKnown(r, query.NewSince); err != nil {
			return nil, fmt.Errorf("cannot compare with %s: %w", query.NewSince, err)
		}
	}
	r.Notices = p.product.InUse(r.Notices)
	if query.Strict {
		r.Notices = append(r.Notices, p.product.WithoutRules()...)
	}
	r.SharedCauses = report.SharedCauses(r.Findings)
	r.Passed = !slices.ContainsFunc(r.Findings, r.Fails)
	if undated := p.product.Undated(); query.Strict && r.Passed && len(undated) > 0 {
		return nil, errors.New("cannot judge strictly:\n  " + strings.Join(undated, "\n  "))
	}
	return r, nil
}

// markKnown marks the findings that a revision had too.
func (p *Project) markKnown(r *report.Check, revision string) error {
	then, err := p.own.Named(revision)
	if err != nil {
		return err
	}
	if then.Config == p.own.Config && !p.own.Inferred {
		r.Notices = append(r.Notices, trace.Noticef(codes.RevisionUnconfigured,
			"%s has no configuration, so today's was used to read it", revision))
	}
	finding.MarkKnown(r.Findings, p.product.FindingsAt(then), func(path string) bool {
		_, exists := p.own.Files.Find(path)
		return !exists
	})
	if len(p.product.Members) > 1 {
		r.Notices = append(r.Notices, trace.Noticef(codes.NewSinceOwn,
			"%s is a revision of this repository, so every finding of a sibling counts as new", revision))
	}
	r.NewSince = revision
	return nil
}

// count fills in how much was read. With nothing read, a pass would mean nothing.
func (p *Project) count(r *report.Check) error {
	for _, item := range p.product.Graph.Items() {
		if p.product.Follows(item) {
			r.Items++
		}
	}
	r.Links = len(p.product.Graph.Links())
	if !p.product.IsEmpty() {
		return nil
	}
	c := p.own.Config
	lines := []string{fmt.Sprintf("found no item to check in %s; looked for:", words.Count(len(p.own.Scanned.Files), "file"))}
	for _, t := range c.Types {
		lines = append(lines, repo.LookedFor(t))
	}
	if len(c.Siblings) > 0 && !p.product.AcrossRepos {
		lines = append(lines, "no item of a sibling, because --across-repos was not given")
	}
	if len(c.Types) == 0 {
		lines = append(lines, "no document item, because the configuration has no types")
	}
	if len(c.Code.Components)+len(c.Code.Tests) > 0 {
		lines = append(lines, fmt.Sprintf("linked components in [%s] and tests in [%s]", c.Code.Components, c.Code.Tests))
	}
	for _, f := range r.Findings[:min(len(r.Findings), 10)] {
		lines = append(lines, fmt.Sprintf("but see %s: %s: %s", f.Place, f.Code, f.Message))
	}
	return errors.New(strings.Join(lines, "\n  ") + "\n" +
		`declare an item, or correct the configuration; "tracemark init --print" suggests one`)
}
