package repo

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/cache"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/detect"
	"github.com/tracemark/tracemark/trace/internal/federation"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// Folder is where a repository lies.
type Folder struct {
	Disk *tree.Disk
	// Root is absolute, and has no symlinks in it.
	Root string
	// Git is nil outside git.
	Git *tree.Repo
	// Cache keeps what was parsed between runs.
	Cache cache.Folder
}

// FindRoot returns the nearest folder from dir upward with a configuration, else the top of the git repository,
// else dir. It does not look above the top: a configuration there would not scan the repository.
func FindRoot(disk *tree.Disk, dir string) string {
	top := disk.FindTop(dir)
	for at := dir; ; at = filepath.Dir(at) {
		if at == top || !disk.Lacks(filepath.Join(at, config.FileName)) {
			return at
		}
		if at == filepath.Dir(at) {
			return dir
		}
	}
}

// OnDisk resolves a path that starts at the root, or is absolute.
func (f Folder) OnDisk(path string) string { return tree.Join(f.Root, path) }

// ErrNoConfig is for a folder without a configuration.
var ErrNoConfig = errors.New("there is none")

// ReadConfig reads the configuration in the root. shownAs is its path in messages.
func (f Folder) ReadConfig(shownAs string) (*config.Config, error) {
	file := f.OnDisk(config.FileName)
	if f.Disk.Lacks(file) {
		// Inferring a configuration beside one with a slip in its name would turn its rules off.
		for _, slip := range []string{".tracemark.yml", "tracemark.yaml", "tracemark.yml", ".tracemark.yaml.txt"} {
			if text, err := f.Disk.ReadFile(f.OnDisk(slip)); err == nil && text != "" {
				return nil, fmt.Errorf("%s is not read; rename it to %s", slip, config.FileName)
			}
		}
		return nil, fmt.Errorf("cannot read %s: %w", shownAs, ErrNoConfig)
	}
	// The faults of a configuration quote it. Roots in one git repository may share one.
	if tree.LeadsOut(file, tree.TopOr(f.Root)) {
		return nil, fmt.Errorf("%s is a symlink that leads out of the repository; put the file itself there", shownAs)
	}
	text, err := f.Disk.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", shownAs, err)
	}
	c, err := config.Parse(shownAs, text)
	if err != nil {
		return nil, err
	}
	c.StartPathsAt(f.Root)
	return c, nil
}

// ConfigAt returns the configuration that a commit holds, or nil. revision names the commit in messages.
func (f Folder) ConfigAt(commit tree.Hash, revision string) (*config.Config, error) {
	file, found, err := f.Git.FileAt(commit, config.FileName)
	if err != nil || !found {
		return nil, err
	}
	return baseline.StoredConfig(f.Git, file, revision)
}

// Infer works out a configuration. Where baselines could not be judged it leaves
// them in a comment, since check would then refuse to run.
func (f Folder) Infer(files *tree.Tree) (*detect.Proposal, error) {
	return detect.Infer(files, f.canJudgeBaselines())
}

func (f Folder) canJudgeBaselines() bool {
	return f.Git != nil && f.Git.Unsupported() == nil && !f.Git.Shallow()
}

// Wanted looks up a ref or, given "", what is checked out.
func (f Folder) Wanted(ref string) federation.Wanted {
	wanted := federation.Wanted{Ref: ref}
	if f.Git == nil {
		return wanted
	}
	if commit, err := f.Git.Resolve(cmp.Or(ref, "HEAD")); err == nil {
		wanted.Commit = commit.String()
	}
	return wanted
}

// StateOf returns the commit that is checked out, and whether a working tree differs from it.
// What git cannot tell is left as unknown and dirty, which claims nothing.
func (f Folder) StateOf(working *tree.Tree) (commit string, dirty bool) {
	if f.Git == nil {
		return "", true
	}
	head, found, err := f.Git.Head()
	if err != nil || !found {
		return "", true
	}
	dirty, err = f.Git.Dirty(working, head)
	return head.String(), dirty || err != nil
}

// CacheFor returns the cache in a folder, or none if that is in the root's repository: reading never writes there.
func CacheFor(root, folder string) cache.Folder {
	// Builds from a checkout can share a version, so the program's file tells them apart.
	program, _ := os.Executable()
	info, err := os.Stat(program)
	if err != nil || !filepath.IsAbs(folder) || tree.IsBelow(tree.TopOr(root), tree.RealPath(folder)) {
		return cache.Folder{}
	}
	return cache.Folder{Path: folder, Tool: fmt.Sprint(report.Version(), info.Size(), info.ModTime().UnixNano())}
}
