package project

import (
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// Stamp is the state of all that a project is read from: its files, git's references and index, its
// externals, siblings, requests, fragments and test reports. It costs a small part of a scan.
//
// A project that is opened after a stamp is taken, and asked before it has changed, has seen one state of the disk.
type Stamp struct {
	dir     string
	options Options
	uses    map[string]use
	marks   map[string]tree.Mark
}

// NewStamp takes a stamp of the project that holds dir, even of one that cannot be opened.
func NewStamp(dir string, options Options) *Stamp {
	s := &Stamp{dir: dir, options: options, uses: listInputs(dir, options).files, marks: map[string]tree.Mark{}}
	for file, how := range s.uses {
		if how == contentCounts {
			s.marks[file] = tree.MarkOf(file)
		}
	}
	return s
}

// Changed returns a path, from the root, that was written, made or removed since the stamp was taken.
// It is safe for concurrent use.
func (s *Stamp) Changed() (file string, changed bool) {
	now := listInputs(s.dir, s.options)
	var differing []string
	for file, how := range s.uses {
		if now.files[file] != how || (how == contentCounts && !s.marks[file].Holds(file)) {
			differing = append(differing, file)
		}
		delete(now.files, file)
	}
	if differing = slices.AppendSeq(differing, maps.Keys(now.files)); len(differing) == 0 {
		return "", false
	}
	return now.shownPath(slices.Min(differing)), true
}

// Root returns the absolute path of the root of the project that holds dir, without reading its files.
func Root(dir string) (string, error) {
	l, err := locate(dir)
	if err != nil {
		return "", err
	}
	return l.root, l.Close()
}

// inputs is the paths on disk that a project is read from, or would be if they existed.
type inputs struct {
	location
	files map[string]use
}

// use says what counts about a path. Nothing is read behind some, such as a symlink that leads out of the root.
type use int

const (
	contentCounts use = iota + 1
	presenceCounts
)

// listInputs passes over what it cannot read: opening the project reports that, and mending it changes the list.
func listInputs(dir string, options Options) inputs {
	in := inputs{files: map[string]use{}}
	var err error
	if in.location, err = locate(dir); err != nil {
		return in
	}
	defer in.Close()
	for _, file := range options.Results {
		in.files[in.fromOpened(file)] = contentCounts
		if _, rest, isQualified := strings.Cut(file, ":"); isQualified {
			in.files[in.fromOpened(rest)] = contentCounts
		}
	}
	own := &member{location: in.location, config: in.addProject(&in.location), checkedOut: true}
	in.addSiblings(own, options.AcrossRepos, map[string]bool{own.root + "\x00\x00": true})
	return in
}

// addProject adds all but the siblings. It returns the configuration, which is empty if it cannot be read.
func (in inputs) addProject(l *location) *config.Config {
	add := func(file string) { in.files[l.onDisk(file)] = contentCounts }
	add(config.FileName)
	add(baseline.ReviewsFile)
	if l.repo != nil {
		for _, file := range l.repo.StateFiles() {
			add(file)
		}
	}
	if working, err := tree.Working(l.root, l.repo); err == nil {
		for _, file := range working.Files {
			add(file.Path)
		}
		for _, skip := range working.Skipped {
			in.files[l.onDisk(skip.Path)] = presenceCounts
		}
	}
	c, err := readConfig(l.root, config.FileName)
	if err != nil {
		return &config.Config{}
	}
	in.addNamed(l, c)
	return c
}

// addNamed adds the externals, fragments and requests that a configuration names.
func (in inputs) addNamed(l *location, c *config.Config) {
	add := func(file string) { in.files[l.onDisk(file)] = contentCounts }
	for _, external := range c.Externals {
		add(external.Source)
	}
	for _, glob := range c.Fragments {
		fragments, _ := glob.Expand(os.DirFS(l.root))
		for _, file := range fragments {
			add(file)
		}
	}
	if folder := c.ChangeRequests.Dir; folder != "" {
		add(folder)
		names, _ := tree.ListFolder(l.onDisk(folder))
		for _, name := range names {
			add(path.Join(folder, name))
		}
	}
}

// addSiblings adds each sibling that is not yet seen and, if deep is set, theirs in turn.
func (in inputs) addSiblings(m *member, deep bool, seen map[string]bool) {
	for _, entry := range m.entries() {
		for _, file := range []string{entry.Path, entry.Export, entry.ExportCode} {
			if file != "" && m.root != "" {
				in.files[m.onDisk(file)] = contentCounts
			}
		}
		sibling := m.sibling(entry)
		if key := sibling.root + "\x00" + entry.Ref + "\x00" + entry.Export; !seen[key] {
			seen[key] = true
			in.addSibling(sibling)
			if deep {
				in.addSiblings(sibling, deep, seen)
			}
		}
		_ = sibling.Close() // Nothing was written.
	}
}

// addSibling also finds the configuration that counts for it. A revision changes only with git's references.
func (in inputs) addSibling(m *member) {
	if !m.isReachable() {
		return
	}
	if m.checkedOut {
		m.repo, _ = tree.OpenRepo(m.root)
	}
	if m.entry.Ref == "" && m.entry.Export == "" {
		if m.checkedOut {
			m.config = in.addProject(&m.location)
		}
		return
	}
	if m.repo != nil {
		for _, file := range m.repo.StateFiles() {
			in.files[file] = contentCounts
		}
	}
	if m.entry.Export != "" {
		_ = m.readExport()
	} else if m.current = (&snapshot{}); m.listRevision() == nil {
		in.addNamed(&m.location, m.config)
	}
}
