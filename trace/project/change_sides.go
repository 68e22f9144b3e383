package project

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/change"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// comparison is the two sides of one ChangeQuery.
type comparison struct {
	*Project
	ChangeQuery
	// base is zero outside git and before the first commit. tip is To, or else HEAD.
	base, tip tree.Hash
	baseFiles *tree.Tree
	// baseConfig is nil if the base has none of its own.
	baseConfig    *config.Config
	before, after *snapshot
	// target is the project as the later side has it.
	target *Project
	deltas []tree.Delta
	// differing holds the paths at the base of all the deltas, also of those that Files leaves out.
	differing map[string]bool
	notes     []trace.Notice
	// tierUnsure names all that is unread and could raise the tier.
	tierUnsure []string
}

func (c *comparison) note(code codes.Code, format string, args ...any) {
	c.notes = append(c.notes, trace.Noticef(code, format, args...))
}

func (p *Project) compare(query ChangeQuery) (*comparison, error) {
	c := &comparison{Project: p, ChangeQuery: query, target: p, after: p.current, baseFiles: &tree.Tree{}}
	switch {
	case query.Staged && query.To != "":
		return nil, errors.New("--staged and --to cannot go together; give one")
	case query.MergeBase && query.Against == "" && query.To == "":
		return nil, errors.New("--merge-base needs --against REF")
	case slices.Contains(query.Files, ""):
		return nil, errors.New("--file needs a path")
	case p.repo == nil && (len(query.Files) == 0 || query.Against+query.To != "" || query.Staged):
		return nil, errors.New("this folder is in no git repository, so there is nothing to compare with; name the changed files with --file")
	}
	steps := []func() error{c.narrow, c.scanBase}
	if p.repo != nil {
		steps = append([]func() error{c.resolve, c.diff}, steps...)
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// resolve finds the commits, and lists the files of the base.
func (c *comparison) resolve() (err error) {
	c.base, _, err = c.repo.Head()
	if c.tip = c.base; err == nil && c.To != "" {
		c.tip, err = c.repo.Resolve(c.To)
	}
	if err == nil && c.Against != "" {
		c.base, err = c.repo.Resolve(c.Against)
	}
	if err == nil && c.MergeBase {
		c.base, err = c.repo.MergeBase(c.base, c.tip)
	}
	if err == nil && !c.base.IsZero() {
		c.baseFiles, err = c.repo.Revision(c.base)
	}
	if prefix := c.repo.Prefix(); prefix != "" {
		c.note(codes.RootOnly, "files: only those below %s are compared", prefix)
	}
	return err
}

// diff reads the later side, and finds the files that differ.
func (c *comparison) diff() (err error) {
	var files *tree.Tree
	switch {
	case c.To != "":
		if files, err = c.repo.Revision(c.tip); err == nil {
			c.deltas, err = c.repo.DiffCommits(c.base, c.tip)
		}
	case c.Staged:
		if files, err = c.repo.Staged(); err == nil {
			c.deltas, err = c.repo.DiffStaged(c.base)
		}
	default:
		c.deltas, err = c.repo.DiffWorking(c.base, c.current.files)
	}
	if err == nil && files != nil {
		err = c.scanTarget(files)
	}
	if err != nil {
		return err
	}
	c.differing = map[string]bool{}
	for _, delta := range c.deltas {
		c.differing[delta.Old.Path] = true
	}
	var complete bool
	if c.deltas, complete = change.JoinRenames(c.deltas, c.repo.ReadText, c.after.files.ReadText); !complete {
		c.note(codes.RenamesUnread, "files: too many were added and deleted to compare them all, so some renames may be shown as both")
	}
	return nil
}

// scanTarget takes a revision or the index as the later side.
func (c *comparison) scanTarget(files *tree.Tree) error {
	own, err := c.storedConfig(files, c.To)
	if err != nil {
		return err
	}
	if own == nil && !c.inferred {
		c.note(codes.RevisionUnconfigured, "%s has no configuration, so today's was used to read it", cmp.Or(c.To, "the index"))
	}
	if c.after, err = c.scanStored(files, c.tip, cmp.Or(own, c.current.config), read.Options{Earlier: c.current.scanned}); err != nil {
		return err
	}
	c.target = c.after.alone()
	c.target.inferred, c.target.evidence = c.inferred && own == nil, c.evidence
	c.target.control = sync.OnceValue(func() *baseline.Judgement { return c.judge(c.after, "") })
	return nil
}

// alone makes a project of one side, without its siblings.
func (s *snapshot) alone() *Project {
	m := &member{location: *s.location, config: s.config, current: s, checkedOut: true}
	return &Project{member: m, members: []*member{m}, graph: s.Graph}
}

// storedConfig returns the configuration among the files of a revision, or nil.
func (c *comparison) storedConfig(files *tree.Tree, revision string) (*config.Config, error) {
	if file, found := files.Find(config.FileName); found {
		return baseline.StoredConfig(c.repo, file, revision)
	}
	return nil, nil
}

func (c *comparison) scanStored(files *tree.Tree, commit tree.Hash, under *config.Config, options read.Options) (*snapshot, error) {
	s := &snapshot{location: &c.location, files: files, commit: commit, config: under}
	return s, s.build(options)
}

func (c *comparison) scanBase() (err error) {
	if c.baseConfig, err = c.storedConfig(c.baseFiles, cmp.Or(c.Against, "HEAD")); err != nil {
		return err
	}
	if !slices.ContainsFunc(c.deltas, func(d tree.Delta) bool { return !d.Old.Blob.IsZero() || !d.New.Blob.IsZero() }) {
		c.before = c.after
		return nil
	}
	under := cmp.Or(c.baseConfig, c.after.config)
	// What is inferred from today's files knows nothing of a kind of item that the change removes.
	deletesDocument := func(d tree.Delta) bool { return d.New.Path == "" && config.IsMarkdown(d.Old.Path) }
	if c.baseConfig == nil && c.target.inferred && slices.ContainsFunc(c.deltas, deletesDocument) {
		proposal, err := c.infer(c.baseFiles)
		if err != nil {
			return err
		}
		under = proposal.Config
	}
	unchanged := func(path string) bool { return !c.differing[path] }
	c.before, err = c.scanStored(c.baseFiles, c.base, under, read.Options{Earlier: c.after.scanned, Unchanged: unchanged})
	if err == nil && under.Digest == c.after.config.Digest {
		c.before.code = sync.OnceValues(c.buildBaseCode)
	}
	return err
}

// buildBaseCode parses only the files that differ from the later side's.
func (c *comparison) buildBaseCode() (*codegraph.Graph, error) {
	later, err := c.after.code()
	if err != nil {
		return nil, err
	}
	parsed := maps.Clone(later.Units)
	for path := range c.differing {
		delete(parsed, path)
	}
	return c.before.buildCodeWith(codegraph.Earlier{Units: parsed})
}

// narrow keeps the deltas of the named files, and makes one without blobs for each that has none.
func (c *comparison) narrow() error {
	if len(c.Files) == 0 {
		return nil
	}
	kept := map[string]tree.Delta{}
	for _, typed := range c.Files {
		// A path is taken from the folder that was opened, as a shell completes it, or else from the root.
		if !c.keep(kept, c.fromRoot(typed)) && !c.keep(kept, filepath.ToSlash(filepath.Clean(typed))) {
			return fmt.Errorf("%s is no file or folder on either side, or is ignored by git", typed)
		}
	}
	var others []string
	for _, delta := range c.deltas {
		if _, named := kept[delta.Path()]; named {
			kept[delta.Path()] = delta
		} else {
			others = append(others, delta.Path())
		}
	}
	if len(others) > 0 {
		c.note(codes.FilesNarrowed, "files: only those named are judged; NOT COUNTED, though changed: %s", words.Some(others))
	}
	c.deltas = slices.SortedFunc(maps.Values(kept), func(a, b tree.Delta) int { return strings.Compare(a.Path(), b.Path()) })
	return nil
}

// keep adds the files at or below a path, and reports whether there are any.
func (c *comparison) keep(kept map[string]tree.Delta, named string) (found bool) {
	matches := func(file string) bool {
		return file != "" && (named == "." || file == named || strings.HasPrefix(file, named+"/"))
	}
	for _, file := range c.after.files.Files {
		if matches(file.Path) {
			kept[file.Path], found = tree.Delta{Old: tree.File{Path: file.Path}, New: tree.File{Path: file.Path}}, true
		}
	}
	for _, delta := range c.deltas {
		if matches(delta.Old.Path) || matches(delta.New.Path) {
			kept[delta.Path()], found = delta, true
		}
	}
	return found
}

func (c *comparison) describe() report.Compared {
	compared := report.Compared{MergeBase: c.MergeBase, To: c.To, Staged: c.Staged}
	if !c.base.IsZero() {
		compared.Against = cmp.Or(c.Against, "HEAD")
	}
	if c.options.Provenance && !c.base.IsZero() {
		compared.BaseCommit = c.base.String()
	}
	if c.options.Provenance && c.To != "" {
		compared.ToCommit = c.tip.String()
	}
	return compared
}
