package project

import (
	"errors"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/scan"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// judge holds a snapshot against its baselines; tag is "" for the latest.
func (m *member) judge(s *snapshot, tag string) *baseline.Judgement {
	return baseline.Judge(baseline.Subject{Version: s.version(), Reader: reader{s, m}, Repo: m.repo, Commit: s.commit, Tag: tag})
}

func (s *snapshot) version() baseline.Version {
	return baseline.Version{Config: s.config, Graph: s.Graph}
}

// reader is a snapshot as change control sees it.
type reader struct {
	*snapshot
	member *member
}

func (r reader) Revision(commit tree.Hash, c *config.Config) (baseline.Version, error) {
	s, err := r.member.scanRevision(commit, c)
	if err != nil {
		return baseline.Version{}, err
	}
	return s.version(), nil
}

func (r reader) Reread(c *config.Config) (baseline.Version, error) {
	s := &snapshot{location: r.location, files: r.files, commit: r.commit, config: c}
	if err := s.build(scan.Options{DocumentsOnly: true}); err != nil {
		return baseline.Version{}, err
	}
	return s.version(), nil
}

// scanNamed scans the revision that a user names, under its own configuration if it has one.
func (p *Project) scanNamed(revision string) (*snapshot, error) {
	if p.repo == nil {
		return nil, errors.New("this folder is in no git repository")
	}
	commit, err := p.repo.Resolve(revision)
	if err != nil {
		return nil, err
	}
	file, found, err := p.repo.FileAt(commit, config.FileName)
	c := p.current.config
	if err == nil && found {
		c, err = baseline.StoredConfig(p.repo, file, revision)
	}
	if err != nil {
		return nil, err
	}
	return p.scanRevision(commit, c)
}

func (p *Project) baselines() []report.Baseline {
	baselines := []report.Baseline{}
	for _, freeze := range p.control().Freezes {
		baselines = append(baselines, freeze.Baseline)
	}
	return baselines
}

// changesSince compares with a revision or, given "", with the first governing tag. It returns nil if there is none.
func (p *Project) changesSince(revision string) (*report.Changes, error) {
	if revision != "" {
		then, err := p.scanNamed(revision)
		if err != nil {
			return nil, err
		}
		return &report.Changes{Since: revision, Items: baseline.Compare(then.Graph, p.current.Graph)}, nil
	}
	if freezes := p.control().Freezes; len(freezes) > 0 {
		return &report.Changes{Since: freezes[0].Tag, Items: baseline.Compare(freezes[0].Frozen.Graph, p.current.Graph)}, nil
	}
	return nil, nil
}

func (p *Project) requests() []report.Request {
	requests := []report.Request{}
	for _, request := range p.control().Requests.All {
		requests = append(requests, request.Request)
	}
	return requests
}

// requestsListing returns the IDs of the requests whose Impacts hold an item.
func (p *Project) requestsListing(item *trace.Item) []string {
	var ids []string
	for _, request := range p.control().Requests.All {
		if request.Lists(item.ID) || request.Lists(item.Ref().String()) {
			ids = append(ids, request.ID)
		}
	}
	return ids
}

func (p *Project) reviews() []report.Review { return append([]report.Review{}, p.control().Reviews...) }
