package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/federation"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// sibling returns a member for an entry of m's configuration. It knows where it is, and has read nothing.
func (m *member) sibling(entry config.Sibling) *member {
	s := &member{name: entry.Name, entry: entry, declarer: m}
	s.roster = &roster{}
	if entry.Path == "" || m.root == "" {
		return s
	}
	written := m.onDisk(entry.Path)
	s.root, s.path = realPath(written), m.shown(entry.Path)
	s.cache = s.cacheAt(m.cache.Path)
	s.dir, s.linked = s.root, m.linked || s.root != written
	names, _ := os.ReadDir(s.root)
	if s.repo = tree.OpenBare(s.root); s.repo == nil {
		s.checkedOut = len(names) > 0
	}
	return s
}

// realPath follows the symlinks in as much of a path as exists.
func realPath(file string) string {
	if resolved, err := filepath.EvalSymlinks(file); err == nil {
		return resolved
	}
	if filepath.Dir(file) == file {
		return file
	}
	return filepath.Join(realPath(filepath.Dir(file)), filepath.Base(file))
}

// isReachable reports whether anything is where the member is said to be.
func (m *member) isReachable() bool {
	if m.entry.Export == "" {
		return m.checkedOut || m.repo != nil
	}
	_, err := os.Stat(m.declarer.onDisk(m.entry.Export))
	return m.declarer.root != "" && err == nil
}

// read scans the member, or takes in its export. What goes wrong is kept as its first problem.
func (m *member) read(documentsOnly bool) {
	var err error
	if m.checkedOut {
		m.repo, err = tree.OpenRepo(m.root)
	}
	switch {
	case !m.isReachable():
		err = m.unreachable()
	case err != nil:
	case m.entry.Export != "":
		err = m.readExport()
	default:
		err = m.readTree(documentsOnly)
	}
	if err == nil {
		return
	}
	problem, isTyped := errors.AsType[*report.Problem](err)
	if errors.Is(err, errNoConfig) {
		problem = notVerified(report.Missing, err, `run "tracemark init" there, or correct siblings.`+m.entry.Name)
	} else if !isTyped {
		problem = notVerified(report.Corrupt, err, "mend it, or correct siblings."+m.entry.Name)
	}
	m.current, m.config, m.faults = nil, nil, []report.Problem{*problem}
}

func notVerified(kind report.ProblemKind, err error, fix string) *report.Problem {
	cause, _, _ := strings.Cut(err.Error(), "\n")
	return &report.Problem{Kind: kind, Message: "NOT VERIFIED — " + cause, Fix: fix}
}

func (m *member) unreachable() *report.Problem {
	place, fix := m.declarer.shown(m.entry.Path), "check it out there, or give its export"
	if m.entry.Export != "" {
		place, fix = m.exportPath(), `put the file that its "tracemark export trace" writes there`
	}
	if !m.declarer.checkedOut {
		fix = fmt.Sprintf("name %s under siblings here, since %s is not checked out", m.entry.Name, m.declarer.name)
	}
	return &report.Problem{Kind: report.Missing, Message: "NOT REACHABLE at " + place, Fix: fix}
}

func (m *member) readTree(documentsOnly bool) (err error) {
	m.current = &snapshot{location: &m.location, pin: m.entry.Ref}
	switch {
	case m.entry.Ref != "":
		err = m.listRevision()
	case !m.checkedOut:
		err = notVerified(report.Missing, fmt.Errorf("%s is a bare clone", m.path), fmt.Sprintf("set siblings.%s.ref", m.entry.Name))
	default:
		if m.config, err = readConfig(m.root, m.shown(config.FileName)); err == nil {
			m.current.files, err = tree.Working(m.root, m.repo)
		}
	}
	if err != nil {
		return err
	}
	if m.current.config = m.config; documentsOnly {
		return m.current.scan(read.Options{DocumentsOnly: true})
	}
	return m.current.scan(m.scanOptions())
}

func (m *member) listRevision() (err error) {
	s, ref := m.current, m.entry.Ref
	if m.repo == nil {
		return notVerified(report.Missing, fmt.Errorf("%s is in no git repository, so it has no %s", m.path, ref), "clone it there, or remove the ref")
	}
	if s.commit, err = m.repo.Resolve(ref); err != nil {
		return notVerified(report.Missing, err, fmt.Sprintf("do that in %s, or correct siblings.%s.ref", m.path, m.entry.Name))
	}
	file, found, err := m.repo.FileAt(s.commit, config.FileName)
	if err == nil && !found {
		err = notVerified(report.Missing, fmt.Errorf("%s has no %s at %s", m.path, config.FileName, ref), "pin it to a revision that has one")
	}
	if err != nil {
		return err
	}
	if m.config, err = baseline.StoredConfig(m.repo, file, ref); err != nil {
		return err
	}
	m.config.StartPathsAt(m.root)
	s.files, err = m.repo.Revision(s.commit)
	return err
}

func (m *member) readExport() error {
	text, err := tree.ReadUpTo(m.declarer.onDisk(m.entry.Export), limit.Export)
	if err == nil {
		m.export, err = federation.ParseExport(text)
	}
	if err != nil {
		return unusable(m.exportPath(), "trace", err)
	}
	m.config, m.wanted = m.export.Config, m.wantedCommit(m.entry.Ref)
	if problem := m.exportStamp().Against(m.wanted); problem != nil {
		m.faults = append(m.faults, *problem)
	}
	m.outrun = m.checkedOut && m.entry.Ref == "" && m.hasUncommitted()
	return nil
}

// hasUncommitted is also true where git cannot tell.
func (l *location) hasUncommitted() bool {
	if l.repo == nil {
		return false
	}
	head, _, errHead := l.repo.Head()
	files, errFiles := tree.Working(l.root, l.repo)
	if errHead != nil || errFiles != nil {
		return true
	}
	dirty, err := l.repo.Dirty(files, head)
	return dirty || err != nil
}

func unusable(file, export string, err error) *report.Problem {
	kind := report.Corrupt
	if errors.Is(err, fs.ErrNotExist) {
		kind = report.Missing
	}
	return notVerified(kind, fmt.Errorf("cannot read %s: %w", file, err), fmt.Sprintf(`write it with "tracemark export %s" in that repository`, export))
}

func (m *member) exportStamp() federation.Stamp {
	stamp := federation.Stamp{File: m.exportPath()}
	if made := m.export.Provenance; made != nil {
		stamp.Commit, stamp.Dirty = made.Commit, made.Dirty
	}
	return stamp
}

// wantedCommit looks up a ref or, given "", what is checked out.
func (l *location) wantedCommit(ref string) federation.Wanted {
	wanted := federation.Wanted{Ref: ref}
	if l.repo == nil {
		return wanted
	}
	if commit, err := l.repo.Resolve(cmp.Or(ref, "HEAD")); err == nil {
		wanted.Commit = commit.String()
	}
	return wanted
}

// commit returns the commit that was read, or "".
func (m *member) commit() string {
	switch {
	case m.export != nil:
		return m.exportStamp().Commit
	case m.current == nil:
		return ""
	}
	return m.wantedCommit(m.entry.Ref).Commit
}

// pin returns the ref that the member is known to be at, or "".
func (m *member) pin() string {
	if !m.isRead() || (m.export != nil && m.exportStamp().Against(m.wanted) != nil) {
		return ""
	}
	return m.entry.Ref
}
