package project

import (
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// Config returns the configuration that the project was read with.
func (p *Project) Config() *config.Config { return p.config }

// Reopen is Open after one file was written or moved to a path. It extracts only that file again.
func (p *Project) Reopen(changed string) (_ *Project, err error) {
	files := p.current.files
	if _, listed := files.Find(changed); !listed {
		if files, err = tree.Working(p.root, p.repo); err != nil {
			return nil, err
		}
	}
	again := &Project{member: &member{location: p.location, config: p.config, checkedOut: true}, inferred: p.inferred}
	again.members = []*member{again.member}
	again.current = &snapshot{location: &again.location, files: files, config: p.config}
	if err := again.current.scan(read.Options{Earlier: p.current.scanned, Unchanged: func(path string) bool { return path != changed }}); err != nil {
		return nil, err
	}
	again.link("")
	again.graph = again.current.Graph
	return again, nil
}
