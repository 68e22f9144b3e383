package project

import (
	"errors"

	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// judge holds a snapshot against its baselines; tag is "" for the latest.
func (m *member) judge(s *snapshot, tag string) *baseline.Judgement {
	return baseline.Judge(baseline.Subject{Version: s.version(), Reader: reader{s, m}, Repo: m.repo, Commit: s.commit, Tag: tag})
}

func (s *snapshot) version() baseline.Version {
	v := baseline.Version{Config: s.config, Graph: s.Graph}
	for _, u := range s.scanned.Unread {
		if u.Traced && !u.Deliberate && config.IsMarkdown(u.Path) {
			v.Unread = append(v.Unread, u.Path)
		}
	}
	return v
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
	if err := s.build(read.Options{DocumentsOnly: true}); err != nil {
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
