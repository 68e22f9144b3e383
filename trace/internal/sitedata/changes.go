package sitedata

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/internal/snapshot"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
)

// past is a version of a repository to compare with.
type past struct {
	// name is as the product knows it, and tag as its repository does.
	name, tag string
	*snapshot.Snapshot
	// covers holds the types that it freezes.
	covers []string
}

// changes compares each member with all its governing tags, and the own repository with a revision if one is given.
func (c control) changes(revision string) (*report.Changes, error) {
	changes := &report.Changes{}
	var since []string
	for _, m := range c.Members {
		pasts, err := c.pastsOf(m, revision)
		if err != nil {
			return nil, err
		}
		for _, then := range pasts {
			if !slices.Contains(since, then.name) {
				since = append(since, then.name)
			}
		}
		if len(pasts) > 0 {
			changes.Items = append(changes.Items, c.changesOf(m, pasts)...)
			changes.Documents = append(changes.Documents, c.documentChanges(m, pasts)...)
			changes.Settings = append(changes.Settings, c.weakenedSettings(m)...)
		} else if why := c.whyUncompared(m); why != "" {
			changes.Uncompared = append(changes.Uncompared, report.Omission{Repo: m.Name, Why: why})
		}
	}
	changes.Since = strings.Join(since, ", ")
	changes.Other = c.findingsBeside(changes)
	return changes, nil
}

func (c control) pastsOf(m *product.Member, revision string) ([]past, error) {
	if m.Repo == nil {
		return nil, nil
	}
	if m.Repo == c.Own && revision != "" {
		named, err := c.Own.Named(revision)
		if err != nil {
			return nil, err
		}
		return []past{{name: revision, tag: revision, Snapshot: snapshot.Of(named.Whole())}}, nil
	}
	var pasts []past
	for _, freeze := range m.Repo.Control().Freezes {
		whole, err := freeze.Read()
		if err != nil {
			return nil, err
		}
		pasts = append(pasts, past{m.Qualify(freeze.Tag), freeze.Tag, whole, freeze.Covers})
	}
	return pasts, nil
}

// whyUncompared returns "" where nothing is missing: for a lone repository without a tag, and one without items.
func (c control) whyUncompared(m *product.Member) string {
	if why := c.whyUnjudged(m); why != "" {
		return why
	}
	if len(c.Members) == 1 || len(baseline.Documents(m.Repo.Graph)) == 0 {
		return ""
	}
	return "no baseline tag governs it"
}

// changesOf compares a frozen item with the tags that freeze it, and any other item with them all.
func (c control) changesOf(m *product.Member, pasts []past) []report.JudgedChange {
	isFrozen := func(item *trace.Item) bool {
		return slices.ContainsFunc(pasts, func(then past) bool { return then.freezes(item) })
	}
	var changes []report.JudgedChange
	listed := map[string][]int{}
	for _, then := range pasts {
		for _, change := range baseline.Compare(then.Graph(), m.Repo.Graph) {
			if isFrozen(change.Item()) && !then.freezes(change.Before) && !then.freezes(change.After) {
				continue
			}
			id := change.Item().StableID()
			at := slices.IndexFunc(listed[id], func(i int) bool { return isSameChange(changes[i].ItemChange, change) })
			if at < 0 {
				listed[id] = append(listed[id], len(changes))
				changes = append(changes, report.JudgedChange{
					ItemChange: change, Since: then.name, Part: wording.ChangedPart(change.Before, change.After),
					Stages: c.histories.Since(m, id, then.tag),
				})
			} else if same := &changes[listed[id][at]]; !slices.Contains(strings.Split(same.Since, ", "), then.name) {
				same.Since += ", " + then.name
			}
		}
	}
	slices.SortStableFunc(changes, func(a, b report.JudgedChange) int {
		return trace.CompareIDs(a.Item().StableID(), b.Item().StableID())
	})
	for i := range changes {
		c.judge(m, &changes[i])
	}
	return changes
}

func (p past) freezes(item *trace.Item) bool {
	return item != nil && slices.Contains(p.covers, item.Type)
}

// isSameChange compares two changes that lead to one item.
func isSameChange(a, b report.ItemChange) bool {
	if a.Before == nil || b.Before == nil {
		return a.Before == b.Before
	}
	return slices.Equal(a.Ways(), b.Ways()) && wording.Same(a.Before, b.Before)
}

// judge adds what check says of a change, and restates it for the product.
func (c control) judge(m *product.Member, change *report.JudgedChange) {
	judgement, item := m.Repo.Control(), change.Item()
	ref := trace.Ref{Repo: m.Name, ID: item.StableID()}
	var allowing []string
	if isOnlyMoved := slices.Equal(change.Ways(), []string{"moved"}); !isOnlyMoved {
		allowing = judgement.Allowing(ref.ID)
	}
	switch {
	case len(c.findings.objectionsTo(ref)) > 0:
		change.Approval = report.Unapproved
	case judgement.IsUnverified(item.ID) || c.FilesOnly:
		change.Approval = report.ApprovalUnknown
	case len(allowing) > 0:
		change.Approval = report.Approved
	default:
		change.Approval = report.ApprovalNotNeeded
	}
	change.Findings = slices.Clone(c.findings.byItem[ref])
	change.Suspects = c.findings.byCause[ref]
	cited := slices.Concat(change.Requests, allowing)
	if change.After == nil && len(cited) == 0 {
		cited = listing(m, item.ID) // A removed item can cite nothing.
	}
	change.Requests = nil
	for _, own := range cited {
		if id := c.requests.IDOf(m, own); !slices.Contains(change.Requests, id) {
			change.Requests = append(change.Requests, id)
			change.Findings = append(change.Findings, c.violationsIn(m, own)...)
		}
	}
	change.ItemChange = m.Joined.AdoptChange(change.ItemChange)
}

func listing(m *product.Member, id string) (ids []string) {
	for _, r := range m.Repo.Control().Requests.All {
		if r.Lists(id) {
			ids = append(ids, r.ID)
		}
	}
	return ids
}

func (c control) violationsIn(m *product.Member, requestID string) []trace.Finding {
	found := c.findings.byRequest[trace.Ref{Repo: m.Name, ID: request.Key(requestID)}]
	return slices.DeleteFunc(slices.Clone(found), func(f trace.Finding) bool { return f.Kind != codes.Violation })
}

// findingsBeside returns the findings of change control that no change shows.
func (c control) findingsBeside(changes *report.Changes) []trace.Finding {
	isShown := map[string]bool{}
	for _, change := range changes.Items {
		for _, f := range change.Findings {
			isShown[f.Fingerprint] = true
		}
		for _, f := range change.Suspects {
			isShown[f.Fingerprint] = true
		}
	}
	for _, change := range changes.Documents {
		for _, f := range change.Findings {
			isShown[f.Fingerprint] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(c.findings.all), func(f trace.Finding) bool {
		return !isOfControl(f) || isShown[f.Fingerprint]
	})
}

// weakenedSettings returns those that requests have allowed. Any other is a finding.
func (c control) weakenedSettings(m *product.Member) []report.WeakenedSetting {
	settings := m.Repo.Control().Weakened()
	for i := range settings {
		settings[i].Repo = m.Name
		settings[i].Request = c.requests.IDOf(m, settings[i].Request)
	}
	return settings
}
