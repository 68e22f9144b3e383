package project

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/resolve"
	"github.com/tracemark/tracemark/trace/internal/rules"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// snapshot is one tree under one configuration: the working tree, or a revision.
type snapshot struct {
	*location
	files *tree.Tree
	// commit is zero for the working tree.
	commit tree.Hash
	// pin is the ref of a sibling's pinned revision, or "".
	pin     string
	config  *config.Config
	scanned *read.Result
	sources []source
	*resolve.Result
	// faults returns the violations and gaps that the files show by themselves.
	faults func() []trace.Finding
	// unmatched returns the globs of code that leave something out.
	unmatched func() []config.Unmatched
	// code returns the code graph, which is built only for the queries that ask for it.
	code func() (*codegraph.Graph, error)
}

// scanRevision scans a commit. Files that are the same in the member's own snapshot are not read again.
func (m *member) scanRevision(commit tree.Hash, c *config.Config) (*snapshot, error) {
	files, err := m.repo.Revision(commit)
	if err != nil {
		return nil, err
	}
	s := &snapshot{location: &m.location, files: files, commit: commit, config: c}
	return s, s.build(read.Options{Earlier: m.current.scanned})
}

func (s *snapshot) build(options read.Options) error {
	err := s.scan(options)
	if err == nil {
		s.resolve()
	}
	return err
}

func (s *snapshot) scan(options read.Options) (err error) {
	s.scanned, err = read.Run(s.files, s.config, options)
	return err
}

// resolve joins what was scanned, and what the sources declare, into a graph.
func (s *snapshot) resolve() {
	s.readSources()
	sources := make([]resolve.Source, len(s.sources))
	for i, source := range s.sources {
		sources[i] = source.Source
	}
	s.Result = resolve.Build(s.config, s.scanned.Files, sources)
	s.Findings = append(s.Findings, s.scanned.Findings()...)
	s.faults = sync.OnceValue(func() []trace.Finding { return slices.Concat(s.Findings, rules.Check(s.subject())) })
	s.unmatched = sync.OnceValue(s.findUnmatched)
	s.code = sync.OnceValues(s.buildCode)
}

func (s *snapshot) subject() rules.Subject {
	return rules.Subject{Config: s.config, Graph: s.Graph, Needs: s.Needs}
}

// inRevision reports whether a path that the configuration names is to be read from git rather than from disk.
func (s *snapshot) inRevision(file string) bool {
	return !s.commit.IsZero() && filepath.IsLocal(file)
}

// ReadText reads a file of the root, or of a folder that the configuration names. It follows no symlink out of both.
func (s *snapshot) ReadText(file string) (string, error) {
	if !s.inRevision(file) {
		if file == ReviewsFile && s.leadsOut(file) {
			return "", errLeadsOut
		}
		resolved, err := filepath.EvalSymlinks(s.onDisk(file))
		if err == nil && !isBelow(s.root, resolved) && !isBelow(filepath.Dir(s.onDisk(file)), resolved) {
			return "", errors.New("it is a symlink that leads out of its folder and the root")
		}
	}
	return s.readNamed(file)
}

var errLeadsOut = errors.New("a symlink leads it out of the root")

// leadsOut reports whether a path from the root, which need not exist yet, lies elsewhere once its symlinks are followed.
func (l *location) leadsOut(file string) bool { return !isBelow(l.root, realPath(l.onDisk(file))) }

// readNamed reads a file that the configuration itself names, which may lie anywhere.
func (s *snapshot) readNamed(file string) (string, error) {
	if !s.inRevision(file) {
		return tree.ReadFile(s.onDisk(file))
	}
	stored, found := s.files.Find(file)
	if !found {
		return "", fs.ErrNotExist
	}
	return s.files.ReadText(stored)
}

// ListFolder returns the names in a folder that the configuration names.
func (s *snapshot) ListFolder(folder string) ([]string, error) {
	if !s.inRevision(folder) {
		return tree.ListFolder(s.onDisk(folder))
	}
	var names []string
	for _, file := range s.files.Files {
		if path.Dir(file.Path) == folder {
			names = append(names, path.Base(file.Path))
		}
	}
	if names == nil {
		return nil, fs.ErrNotExist
	}
	return names, nil
}

func (l *location) onDisk(file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(l.root, filepath.FromSlash(file))
}
