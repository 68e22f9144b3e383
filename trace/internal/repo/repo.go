// Package repo is one repository at one revision, in its own terms: its paths start
// at its root, and its graph calls its siblings what its configuration does.
//
// It is made in two steps, so that two repositories can cite each other. A [Scan]
// holds what each file declares, and linking that gives a [Repo]. Neither changes afterwards.
package repo

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/cache"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/detect"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/resolve"
	"github.com/tracemark/tracemark/trace/internal/rules"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// Version is some files, and the configuration that they are read under.
type Version struct {
	Files *tree.Tree
	// Commit is zero for a working tree.
	Commit tree.Hash
	// Pin is the ref of a sibling's pinned revision, or "".
	Pin    string
	Config *config.Config
	// Inferred is set when Config comes from no file.
	Inferred bool
}

// Working returns the working tree under its configuration, or else under one that is inferred.
// The inference is nil unless there was one. An earlier one, which may be nil too, saves reading the unchanged files.
func (f Folder) Working(files *tree.Tree, earlier *detect.Inference, unchanged func(path string) bool,
) (Version, *detect.Inference, error) {
	c, err := f.ReadConfig(config.FileName)
	if !errors.Is(err, ErrNoConfig) {
		return Version{Files: files, Config: c}, nil, err
	}
	inference, err := earlier.Update(files, f.canJudgeBaselines(), unchanged)
	if err != nil {
		return Version{}, nil, err
	}
	return Version{Files: files, Config: inference.Config, Inferred: true}, inference, nil
}

// Scan is what the files of a version hold, each on its own.
type Scan struct {
	Folder
	Version
	Scanned *read.Result
	// Kept is what came of an earlier scan of the folder. It only saves work.
	Kept Kept
}

// Scan extracts the files of a version.
func (f Folder) Scan(v Version, options read.Options) (*Scan, error) {
	// Most files are the same under a baseline's tag, which will be scanned too.
	if v.Commit.IsZero() && !options.DocumentsOnly && f.Git != nil && f.Git.HasTags() {
		options.Reusable = true
	}
	scanned, err := read.Run(v.Files, v.Config, options)
	return &Scan{Folder: f, Version: v, Scanned: scanned}, err
}

// ScanCached is Scan, but takes from the cache what the files that have not changed hold.
func (f Folder) ScanCached(v Version) (*Scan, error) {
	shelf := cache.Open[read.Stored](f.Cache, "items in "+f.Root)
	if shelf == nil {
		return f.Scan(v, read.Options{})
	}
	scanned, err := read.RunCached(v.Files, v.Config, shelf)
	return &Scan{Folder: f, Version: v, Scanned: scanned}, err
}

// CommitRead returns the commit that is pinned or checked out, or "".
func (s *Scan) CommitRead() string { return s.Wanted(s.Pin).Commit }

// State returns that commit, and whether the files differ from it.
func (s *Scan) State() (commit string, dirty bool) {
	if s.Pin != "" {
		return s.Commit.String(), false
	}
	return s.StateOf(s.Files)
}

// Repo is a scan whose links are resolved. It is safe for concurrent use.
type Repo struct {
	*Scan
	Graph *trace.Graph
	// Needs holds the OpenFastTrace artifact types that must cover an item, by its ID.
	Needs map[string][]string
	// Externals and Siblings are in the order of the configuration.
	Externals, Siblings []Source

	Memos Memos

	// faults and remarks are the findings and notices of scanning and resolving.
	faults  []trace.Finding
	remarks []trace.Notice
	context

	// These are worked out on first use.
	control   func() *baseline.Judgement
	unmatched func() []config.Unmatched
	code      func() (*codegraph.Graph, error)
}

// context is what a Repo needs besides its scan.
type context struct {
	readSiblings ReadSiblings
	tags         Tags
	// earlier saves extracting again what another revision shares with it.
	earlier *read.Result
	// resolved saves resolving that again. It is another version's, or nil, until the Repo has its own.
	resolved *resolve.Result
	// later, unless it is nil, has the same files but for those that differ.
	later  *Repo
	differ map[string]bool
}

// Tags says which tags frozen items are judged against. The zero value takes the latest.
type Tags struct {
	// Named takes the place of the latest.
	Named string
	// None takes no tag, unless one is named.
	None bool
}

// Link resolves the scan against what its externals and siblings declare.
func (s *Scan) Link(siblings ReadSiblings, tags Tags) *Repo {
	r := s.link(context{readSiblings: siblings, tags: tags, earlier: s.Scanned, resolved: s.Kept.resolved})
	r.Memos = s.Kept.memosFor(r.Graph)
	return r
}

func (s *Scan) link(c context) *Repo {
	sources := append(s.readExternals(), c.readSiblings(s.Config.Siblings)...)
	catalogs := make([]resolve.Source, len(sources))
	for i, source := range sources {
		catalogs[i] = source.Source
	}
	resolved := c.resolved.Update(s.Config, s.Scanned.Files, catalogs)
	for _, item := range resolved.WithFigures {
		item.Files = s.Files
	}
	for i, count := range resolved.Unverified {
		sources[i].Unverified = count > 0
	}
	externals := len(s.Config.Externals)
	c.resolved = resolved
	r := &Repo{
		Scan: s, Graph: resolved.Graph, Needs: resolved.Needs, context: c,
		Externals: sources[:externals], Siblings: sources[externals:],
		faults:  slices.Concat(resolved.Findings, s.Scanned.Findings()),
		remarks: append(s.Scanned.Notices(), resolved.Notices...),
	}
	r.control = sync.OnceValue(r.judge)
	r.unmatched = sync.OnceValue(r.findUnmatched)
	r.code = sync.OnceValues(r.BuildCode)
	return r
}

// At returns another version of the repository. Files that it shares with this one are not extracted again.
func (r *Repo) At(v Version) (*Repo, error) {
	return r.other(v, read.Options{Earlier: r.earlier}, context{})
}

// Before is At for a version whose files are known to be the same as r's, but for those that differ.
func (r *Repo) Before(v Version, differ map[string]bool) (*Repo, error) {
	options := read.Options{Earlier: r.Scanned, Unchanged: func(path string) bool { return !differ[path] }}
	if v.Config.Digest != r.Config.Digest {
		return r.other(v, options, context{})
	}
	return r.other(v, options, context{later: r, differ: differ})
}

func (r *Repo) other(v Version, options read.Options, c context) (*Repo, error) {
	scanned, err := read.Run(v.Files, v.Config, options)
	if err != nil {
		return nil, err
	}
	c.readSiblings = r.readSiblings
	c.earlier = r.earlier
	c.resolved = r.resolved
	c.tags.None = r.tags.None
	return (&Scan{Folder: r.Folder, Version: v, Scanned: scanned}).link(c), nil
}

// Named returns the revision that a user names, under its own configuration or else under r's.
func (r *Repo) Named(revision string) (*Repo, error) {
	if r.Git == nil {
		return nil, errors.New("this folder is in no git repository")
	}
	commit, err := r.Git.Resolve(revision)
	if err != nil {
		return nil, err
	}
	stored, err := r.ConfigAt(commit, revision)
	if err != nil {
		return nil, err
	}
	return r.atCommit(commit, cmp.Or(stored, r.Config))
}

func (r *Repo) atCommit(commit tree.Hash, c *config.Config) (*Repo, error) {
	files, err := r.Git.Revision(commit)
	if err != nil {
		return nil, err
	}
	return r.At(Version{Files: files, Commit: commit, Config: c})
}

// Subject is what the rules judge.
func (r *Repo) Subject() rules.Subject {
	return rules.Subject{
		Config: r.Config, Graph: r.Graph, Needs: r.Needs, GapMemo: r.Memos.Gaps, FieldMemo: r.Memos.Fields,
	}
}

// Faults returns the findings of reading the files and resolving their links.
func (r *Repo) Faults() []trace.Finding { return r.faults }

// Findings returns all that needs no other repository's links: the faults, and those of fields and change control.
func (r *Repo) Findings() []trace.Finding {
	return slices.Concat(r.faults, r.leftOut(), rules.Fields(r.Subject()), r.Control().Findings)
}
