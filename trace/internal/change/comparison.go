package change

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/compat"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/words"
)

// Query says what to compare. The zero value compares the working tree with HEAD.
type Query struct {
	// Against is the base, and To a revision to take in place of the working tree.
	Against, To string
	// MergeBase moves the base back to where the other side left it.
	MergeBase bool
	// Staged takes the index in place of the working tree.
	Staged bool
	// Files narrows the diff to these files and folders, and takes those without a diff as wholly changed.
	Files []string
	// Since is a date, or a span such as "1 year ago" back from the base, before which history is not used.
	Since string
	// Request is the ID of a change request that must list the changed items.
	Request string
	// FailAt is the lowest tier that fails.
	FailAt string
	// FailOnBreaking fails on a breaking contract, and refuses to judge one that is unknown or incomparable.
	FailOnBreaking bool
	// All has text and Markdown hold everything.
	All bool
}

// Comparison is the two sides of one Query. It serves one caller.
type Comparison struct {
	Before, After *repo.Repo

	query   Query
	product *product.Product
	// git is nil outside git.
	git *tree.Repo
	// base is zero outside git and before the first commit. tip is the query's To, or else HEAD.
	base, tip tree.Hash
	baseFiles *tree.Tree
	// baseConfig is nil if the base has none of its own.
	baseConfig *config.Config
	deltas     []tree.Delta
	// differing holds the paths at the base of all the deltas, also of those that the query's Files leaves out.
	differing map[string]bool
	notices   []trace.Notice
	// tierUnsure names all that is unread and could raise the tier.
	tierUnsure []string
}

// note adds a notice, and returns its message.
func (c *Comparison) note(code codes.Code, format string, args ...any) string {
	notice := trace.Noticef(code, format, args...)
	c.notices = append(c.notices, notice)
	return notice.Message
}

// Compare reads both sides of the product's own repository.
func Compare(p *product.Product, query Query) (*Comparison, error) {
	c := &Comparison{After: p.Own, query: query, product: p, git: p.Own.Git, baseFiles: &tree.Tree{}}
	switch {
	case query.Staged && query.To != "":
		return nil, errors.New("--staged and --to cannot go together; give one")
	case query.MergeBase && query.Against == "" && query.To == "":
		return nil, errors.New("--merge-base needs --against REF")
	case slices.Contains(query.Files, ""):
		return nil, errors.New("--file needs a path")
	case c.git == nil && (len(query.Files) == 0 || query.Against+query.To != "" || query.Staged):
		return nil, errors.New(
			"this folder is in no git repository, so there is nothing to compare with; name the changed files with --file")
	}
	steps := []func() error{c.narrow, c.readBefore}
	if c.git != nil {
		steps = append([]func() error{c.findCommits, c.readAfter}, steps...)
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// findCommits also lists the files of the base.
func (c *Comparison) findCommits() (err error) {
	c.base, _, err = c.git.Head()
	c.tip = c.base
	if err == nil && c.query.To != "" {
		c.tip, err = c.git.Resolve(c.query.To)
	}
	if err == nil && c.query.Against != "" {
		c.base, err = c.git.Resolve(c.query.Against)
	}
	if err == nil && c.query.MergeBase {
		c.base, err = c.git.MergeBase(c.base, c.tip)
	}
	if err == nil && !c.base.IsZero() {
		c.baseFiles, err = c.git.Revision(c.base)
	}
	if prefix := c.git.Prefix(); prefix != "" {
		c.note(codes.RootOnly, "files: only those below %s are compared", prefix)
	}
	return err
}

// readAfter reads the later side, and finds the files that differ.
func (c *Comparison) readAfter() (err error) {
	var stored *tree.Tree
	switch {
	case c.query.To != "":
		if stored, err = c.git.Revision(c.tip); err == nil {
			c.deltas, err = c.git.DiffCommits(c.base, c.tip)
		}
	case c.query.Staged:
		if stored, err = c.git.Staged(); err == nil {
			c.deltas, err = c.git.DiffStaged(c.base)
		}
	default:
		err = c.readStatus()
	}
	if err == nil && stored != nil {
		c.After, err = c.readStored(stored)
	}
	if err != nil {
		return err
	}
	c.differing = map[string]bool{}
	for _, delta := range c.deltas {
		c.differing[delta.Old.Path] = true
	}
	var complete bool
	c.deltas, complete = JoinRenames(c.deltas, c.git.ReadText, c.After.Files.ReadText)
	if !complete {
		c.note(codes.RenamesUnread,
			"files: too many were added and deleted to compare them all, so some renames may be shown as both")
	}
	return nil
}

// readStatus finds the files that differ in the working tree.
func (c *Comparison) readStatus() error {
	status, err := c.git.Status(c.base, c.After.Files)
	c.deltas = status.Deltas
	if len(status.PassedOver) > 0 {
		c.note(codes.EditsPassedOver, "files: NOT COUNTED, though edited, since git is told to pass over them: %s",
			words.Some(status.PassedOver))
	}
	c.weighUnfiltered(status.Unfiltered)
	return err
}

// weighUnfiltered deals with the files of which only a filter could tell whether they changed. One whose content
// bears on the report counts as changed. Any other could only raise the tier, so that is not judged.
func (c *Comparison) weighUnfiltered(paths []string) {
	var counted, unknown []string
	for _, path := range paths {
		if lang.IsSource(path) || read.MayBeDocument(path) || read.Traces(c.After.Config, path) || compat.MayBeContract(path) {
			counted = append(counted, path)
		} else {
			unknown = append(unknown, path)
		}
	}
	const why = `since their filter is not run: %s; run "git status" first`
	if len(counted) > 0 {
		c.note(codes.FilterNotRun, "files: counted as changed, "+why, words.Some(counted))
	}
	if len(unknown) > 0 {
		c.tierUnsure = append(c.tierUnsure, c.note(codes.FilterNotRun, "files: NOT COMPARED, "+why, words.Some(unknown)))
		c.deltas = slices.DeleteFunc(c.deltas, func(d tree.Delta) bool {
			_, isUnknown := slices.BinarySearch(unknown, d.Path())
			return isUnknown
		})
	}
}

// readStored reads a revision or the index as the later side.
func (c *Comparison) readStored(files *tree.Tree) (*repo.Repo, error) {
	today := c.product.Own
	stored, err := c.configIn(files, c.query.To)
	if err != nil {
		return nil, err
	}
	if stored == nil && !today.Inferred {
		c.note(codes.RevisionUnconfigured,
			"%s has no configuration, so today's was used to read it", cmp.Or(c.query.To, "the index"))
	}
	return today.At(repo.Version{
		Files: files, Commit: c.tip, Config: cmp.Or(stored, today.Config), Inferred: today.Inferred && stored == nil,
	})
}

// configIn returns the configuration among the files of a revision, or nil.
func (c *Comparison) configIn(files *tree.Tree, revision string) (*config.Config, error) {
	if file, found := files.Find(config.FileName); found {
		return baseline.StoredConfig(c.git, file, revision)
	}
	return nil, nil
}

func (c *Comparison) readBefore() (err error) {
	if c.baseConfig, err = c.configIn(c.baseFiles, cmp.Or(c.query.Against, "HEAD")); err != nil {
		return err
	}
	hasDiff := func(d tree.Delta) bool { return !d.Old.Blob.IsZero() || !d.New.Blob.IsZero() }
	if !slices.ContainsFunc(c.deltas, hasDiff) {
		c.Before = c.After
		return nil
	}
	version := repo.Version{Files: c.baseFiles, Commit: c.base, Config: cmp.Or(c.baseConfig, c.After.Config)}
	// What is inferred from today's files knows nothing of a kind of item that the change removes.
	deletesDocument := func(d tree.Delta) bool { return d.New.Path == "" && read.MayBeDocument(d.Old.Path) }
	if c.baseConfig == nil && c.After.Inferred && slices.ContainsFunc(c.deltas, deletesDocument) {
		proposal, err := c.After.Infer(c.baseFiles)
		if err != nil {
			return err
		}
		version.Config = proposal.Config
	}
	c.Before, err = c.After.Before(version, c.differing)
	return err
}

// narrow keeps the deltas of the named files, and makes one without blobs for each that has none.
func (c *Comparison) narrow() error {
	if len(c.query.Files) == 0 {
		return nil
	}
	kept := map[string]tree.Delta{}
	for _, typed := range c.query.Files {
		// A path is taken from the folder that was opened, as a shell completes it, or else from the root.
		if !c.keep(kept, c.product.FromRoot(typed)) && !c.keep(kept, filepath.ToSlash(filepath.Clean(typed))) {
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
func (c *Comparison) keep(kept map[string]tree.Delta, named string) (found bool) {
	matches := func(file string) bool {
		return file != "" && (named == "." || file == named || strings.HasPrefix(file, named+"/"))
	}
	for _, file := range c.After.Files.Files {
		if matches(file.Path) {
			kept[file.Path] = tree.Delta{Old: tree.File{Path: file.Path}, New: tree.File{Path: file.Path}}
			found = true
		}
	}
	for _, delta := range c.deltas {
		if matches(delta.Old.Path) || matches(delta.New.Path) {
			kept[delta.Path()] = delta
			found = true
		}
	}
	return found
}
