package project

import (
	"maps"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/detect"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// Infer works out a configuration for the project that holds dir, whether or not
// it has one. It is the one that Open uses where there is none.
func Infer(dir string) (*report.Init, error) {
	l, err := locate(dir)
	if err != nil {
		return nil, err
	}
	defer l.Close()
	files, err := tree.Working(l.root, l.repo)
	if err != nil {
		return nil, err
	}
	proposal, err := l.infer(files)
	if err != nil {
		return nil, err
	}
	s := &snapshot{location: &l, files: files, config: proposal.Config}
	if err := s.build(read.Options{}); err != nil {
		return nil, err
	}
	r := &report.Init{Root: l.root, File: config.FileName, Config: proposal.Text, Starter: proposal.Starter, LeftOut: proposal.LeftOut}
	s.tally(r)
	return r, nil
}

// infer leaves the baseline in a comment where it could not be judged, since check would then refuse to run.
func (l *location) infer(files *tree.Tree) (*detect.Proposal, error) {
	return detect.Infer(files, l.repo != nil && l.repo.Unsupported() == nil && !l.repo.Shallow())
}

func (s *snapshot) tally(r *report.Init) {
	items, labels, links, findings := map[string]int{}, map[string]string{}, map[string]int{}, map[string]int{}
	for _, item := range s.Graph.Items() {
		items[item.Type], labels[item.Type] = items[item.Type]+1, item.Label
	}
	for _, link := range s.Graph.Links() {
		links[link.Kind]++
	}
	for _, f := range gather(s.faults()) {
		findings[string(f.Code)]++
	}
	for _, name := range s.config.TypeNames() {
		if items[name] > 0 {
			r.Types = append(r.Types, report.Count{Name: labels[name], Count: items[name]})
		}
	}
	for _, link := range s.config.Links {
		if links[link.Name] > 0 {
			r.Links = append(r.Links, report.Count{Name: link.Name, Count: links[link.Name]})
		}
	}
	for _, code := range slices.SortedFunc(maps.Keys(findings), trace.CompareIDs) {
		r.Findings = append(r.Findings, report.Count{Name: code, Count: findings[code]})
	}
}
