package project

import (
	"maps"
	"slices"
	"sync/atomic"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/detect"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/rules"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// Infer works out a configuration for the project that holds dir, whether or not
// it has one. It is the one that Open uses where there is none.
// filesRead is as in [Options].
func Infer(dir string, filesRead *atomic.Int64) (*report.Init, error) {
	disk := &tree.Disk{Opened: filesRead}
	defer disk.Close()
	dir, folder, err := product.Locate(disk, dir)
	if err != nil {
		return nil, err
	}
	files, err := disk.Working(folder.Root, folder.Git)
	if err != nil {
		return nil, err
	}
	proposal, err := folder.Infer(files)
	if err != nil {
		return nil, err
	}
	scan, err := folder.Scan(repo.Version{Files: files, Config: proposal.Config}, read.Options{})
	if err != nil {
		return nil, err
	}
	p, err := product.New(dir, scan, Options{})
	if err != nil {
		return nil, err
	}
	r := &report.Init{
		Root: folder.Root, File: config.FileName, Starter: proposal.Starter, LeftOut: proposal.LeftOut,
		OtherIDs: proposal.OtherIDs, Rules: detect.ProposeRules(proposal.Config, p.Graph),
	}
	r.Config = proposal.WithRules(r.Rules)
	tally(p, r)
	return r, nil
}

// tally counts what the proposed configuration finds in the files. Change control is left out.
func tally(p *product.Product, r *report.Init) {
	items, links, findings := map[string]int{}, map[string]int{}, map[string]int{}
	labels := map[string]string{}
	for _, item := range p.Graph.Items() {
		items[item.Type]++
		labels[item.Type] = item.Label
		if !item.IsCode() {
			r.Accounted++
		}
	}
	for _, link := range p.Graph.Links() {
		links[link.Kind]++
	}
	subject := p.Subject(p.Members[0])
	unaccounted := map[string]bool{}
	for _, f := range finding.Gather(p.Own.Faults(), rules.Fields(subject), rules.Cycles(p.Graph), rules.Gaps(subject)) {
		findings[string(f.Code)]++
		if namesNoItem(f.Code) && p.Graph.Item(f.Ref()) == nil {
			unaccounted[f.ID] = true
		}
	}
	r.Unaccounted = len(unaccounted)
	for _, name := range p.Own.Config.TypeNames() {
		if items[name] > 0 {
			r.Types = append(r.Types, report.Count{Name: labels[name], Count: items[name]})
		}
	}
	for _, link := range p.Own.Config.Links {
		if links[link.Name] > 0 {
			r.Links = append(r.Links, report.Count{Name: link.Name, Count: links[link.Name]})
		}
	}
	for _, code := range slices.SortedFunc(maps.Keys(findings), trace.CompareIDs) {
		r.Findings = append(r.Findings, report.Count{Name: code, Count: findings[code]})
	}
}

// namesNoItem reports whether the findings of a code are about IDs that no item has.
func namesNoItem(code codes.Code) bool {
	return slices.Contains([]codes.Code{
		codes.UnknownID, codes.MalformedID, codes.UnreadDeclaration, codes.UndeclaredID, codes.OutsideFiles,
	}, code)
}
