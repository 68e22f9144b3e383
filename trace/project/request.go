package project

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// DraftQuery asks for a change request about some items.
type DraftQuery struct {
	IDs   []string
	Title string
	// Against adds what the working tree has changed since this revision.
	Against string
}

// Draft returns what a new change request is written from.
func (p *Project) Draft(query DraftQuery) (*report.Draft, error) {
	policy := p.own.Control().Requests.Policy
	draft := &report.Draft{
		Title:    strings.Join(strings.Fields(query.Title), " "),
		Folder:   policy.Dir,
		Required: policy.Required,
	}
	switch {
	case draft.Title == "":
		return nil, errors.New("a request needs a title")
	case policy.Dir == "":
		return nil, fmt.Errorf("no folder for requests is configured; set change_requests.dir in %s", config.FileName)
	}
	// Making a folder in a sibling that is not checked out would start a second series of numbers.
	if !p.own.Disk.Exists(p.own.OnDisk(path.Dir(policy.Dir))) && !filepath.IsLocal(policy.Dir) {
		return nil, fmt.Errorf("%s is not there to hold the requests; check it out first", path.Dir(policy.Dir))
	}
	var err error
	if draft.Impact, draft.Change, err = p.draftSubject(query); err != nil {
		return nil, err
	}
	if draft.Template, err = p.readTemplate(policy.ChangeRequests); err != nil {
		return nil, err
	}
	draft.IsTest = func(r trace.Reached) bool {
		return r.Type == trace.TypeTest || (!r.IsCode() && !r.Via.Assumption && p.own.Config.Verifies(r.Via.Kind, r.Type))
	}
	draft.TemplatePath = policy.Template
	draft.Series, err = p.nextRequest()
	return draft, err
}

// draftSubject returns the impact of the IDs, with the candidate, origins and limits of any change joined in.
func (p *Project) draftSubject(query DraftQuery) (impact *report.Impact, change *report.Change, err error) {
	if query.Against == "" && len(query.IDs) == 0 {
		return nil, nil, errors.New("give at least one ID, or --against REF")
	}
	impact, err = p.impactOfDraft(query.IDs)
	if err != nil || query.Against == "" {
		return impact, nil, err
	}
	if change, err = p.Change(ChangeQuery{Against: query.Against}); err != nil {
		return nil, nil, err
	}
	if len(query.IDs)+len(change.Items)+len(change.Tests) == 0 {
		return nil, nil, fmt.Errorf(
			"the changes since %s touch no item, so a request would list nothing; give the IDs that are to change",
			query.Against,
		)
	}
	starts := slices.Clone(impact.Starts)
	for _, item := range change.Items {
		if item.Relation != report.Downstream {
			starts = append(starts, item.Item)
		}
	}
	impact.Header = change.Header
	impact.Origins = p.product.Impact(starts).Origins
	impact.Candidate = joinIDs(impact.Candidate, change.Candidate)
	impact.LeftOut = joinIDs(impact.LeftOut, change.LeftOut)
	return impact, change, nil
}

// impactOfDraft also takes the configuration's file, which a request lists in order to weaken it.
func (p *Project) impactOfDraft(ids []string) (impact *report.Impact, err error) {
	isConfig := func(id string) bool { return id == config.FileName || p.product.FromRoot(id) == config.FileName }
	impact = &report.Impact{}
	if items := slices.DeleteFunc(slices.Clone(ids), isConfig); len(items) > 0 {
		impact, err = p.Impact(ImpactQuery{IDs: items})
	} else if len(ids) > 0 {
		impact.Header = p.product.WalkHeader("impact", nil)
	}
	if err == nil && slices.ContainsFunc(ids, isConfig) {
		impact.Candidate = append(impact.Candidate, config.FileName)
	}
	return impact, err
}

func joinIDs(a, b []string) []string {
	return slices.Compact(slices.SortedFunc(slices.Values(slices.Concat(a, b)), trace.CompareIDs))
}

func (p *Project) readTemplate(policy config.ChangeRequests) (string, error) {
	if policy.Template == "" {
		return "", nil
	}
	if tree.LeadsOut(p.own.OnDisk(policy.Template), p.own.Root, p.own.OnDisk(policy.Dir)) {
		return "", fmt.Errorf("change_requests.template, %s, must be inside the root or the request folder", policy.Template)
	}
	text, err := p.own.ReadNamed(policy.Template)
	if err != nil {
		return "", fmt.Errorf("cannot read change_requests.template, %s: %w", policy.Template, err)
	}
	return text, nil
}

// nextRequest follows the last request of the longest series that the folder has, or had on any branch.
func (p *Project) nextRequest() (report.Series, error) {
	next := report.Series{Prefix: "CR-", Width: 3, Number: 1}
	ids, err := p.own.Control().Requests.EverUsed()
	if err != nil {
		return next, fmt.Errorf("cannot tell which numbers were given out: %w", err)
	}
	slices.SortFunc(ids, trace.CompareIDs)
	lengths := map[string]int{}
	for _, id := range ids {
		prefix, digits, _ := ident.Numbered(id)
		number, _ := strconv.Atoi(digits)
		lengths[prefix]++
		if lengths[prefix] >= lengths[next.Prefix] {
			next = report.Series{Prefix: prefix, Width: len(digits), Number: number + 1}
		}
	}
	return next, nil
}
