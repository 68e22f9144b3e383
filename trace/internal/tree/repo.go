package tree

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// Hash identifies a git object.
type Hash = plumbing.Hash

var hashText = lazy.Regexp(`^[0-9a-fA-F]{7,64}$`)

// IsHash reports whether a text can only be a commit's hash, or enough of its start.
func IsHash(text string) bool { return hashText().MatchString(text) }

// Repo is the git repository around a root. It reads through go-git's storage
// alone, because go-git's Repository refuses harmless extensions. It is safe for concurrent use.
type Repo struct {
	top string
	// prefix is the root's path from top, with a final slash, or "".
	prefix string
	// A linked worktree has its own gitDir, and shares commonDir.
	gitDir, commonDir string
	settings          settings

	// One go-git handle cannot serve two reads at once.
	mutex   sync.Mutex
	storage *storage
}

// FindTop returns the nearest folder from dir upward that holds .git, or "".
func FindTop(dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		info, err := os.Stat(filepath.Join(dir, ".git"))
		if err == nil && info.IsDir() {
			_, err = os.Stat(filepath.Join(dir, ".git", "HEAD"))
		}
		if err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// OpenRepo returns the repository that holds root, or nil if there is none.
// root is absolute and has no symlinks in it.
func OpenRepo(root string) (*Repo, error) {
	r := &Repo{top: FindTop(root)}
	if r.top == "" {
		return nil, nil
	}
	if root != r.top {
		r.prefix = strings.TrimPrefix(filepath.ToSlash(root[len(r.top):]), "/") + "/"
	}
	r.gitDir = filepath.Join(r.top, ".git")
	if pointer, err := ReadFile(r.gitDir); err == nil {
		r.gitDir = from(r.top, strings.TrimPrefix(strings.TrimSpace(pointer), "gitdir: "))
	}
	r.commonDir = r.gitDir
	if pointer, err := ReadFile(filepath.Join(r.gitDir, "commondir")); err == nil {
		r.commonDir = from(r.gitDir, strings.TrimSpace(pointer))
	}
	if _, err := os.Stat(filepath.Join(r.gitDir, "HEAD")); err != nil {
		return nil, errors.New(`.git points to a repository that is not there; run "git worktree repair", or remove the .git file`)
	}
	return r.open(), nil
}

// OpenBare returns the bare repository in dir, or nil if dir is not one. Its root is the top of each commit.
func OpenBare(dir string) *Repo {
	for _, part := range []string{"HEAD", "objects", "refs"} {
		if _, err := os.Stat(filepath.Join(dir, part)); err != nil {
			return nil
		}
	}
	return (&Repo{top: dir, gitDir: dir, commonDir: dir}).open()
}

func (r *Repo) open() *Repo {
	r.settings = readSettings(r.commonDir, r.gitDir)
	files := dotgit.NewRepositoryFilesystem(osfs.New(r.gitDir), osfs.New(r.commonDir))
	r.storage = &storage{
		Storage: filesystem.NewStorage(noPipes{files}, cache.NewObjectLRU(0)),
		stores:  openObjectStores(filepath.Join(r.commonDir, "objects"), map[string]bool{}),
	}
	return r
}

// from resolves a path that may be relative to dir.
func from(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, filepath.FromSlash(path))
}

// Close releases the pack files that reading opened.
func (r *Repo) Close() error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	var errs []error
	for _, store := range r.storage.stores {
		errs = append(errs, store.Close())
	}
	return errors.Join(errs...)
}

// Prefix returns the root's path from the top of the repository, with a final slash, or "".
func (r *Repo) Prefix() string { return r.prefix }

// Unsupported says why objects and references cannot be read at all, or returns nil.
func (r *Repo) Unsupported() error {
	if format := r.settings.value("extensions", "objectformat"); format != "" && format != "sha1" {
		return fmt.Errorf("the repository's object format is %s, and only sha1 can be read", format)
	}
	if format := r.settings.value("extensions", "refstorage"); format != "" && format != "files" {
		return fmt.Errorf(`the repository keeps its references as %s; run "git refs migrate --ref-format=files"`, format)
	}
	return nil
}

// Shallow reports whether history was cut off when the repository was cloned.
func (r *Repo) Shallow() bool {
	info, err := os.Stat(filepath.Join(r.commonDir, "shallow"))
	return err == nil && info.Size() > 0
}

// mayHideFiles reports whether the index may list paths that the disk does not show.
func (r *Repo) mayHideFiles() bool {
	_, err := os.Stat(filepath.Join(r.top, ".gitmodules"))
	return err == nil || r.sparse()
}

func (r *Repo) sparse() bool { return r.settings.value("core", "sparsecheckout") == "true" }

// inheritedIgnoreRules returns the rules that come from outside the root.
func (r *Repo) inheritedIgnoreRules() ignoreRules {
	rules := ignoreRules{}.withFile(r.settings.excludesFile(), "").withFile(filepath.Join(r.commonDir, "info", "exclude"), "")
	base := ""
	for folder := range strings.SplitAfterSeq(r.prefix, "/") {
		if folder != "" {
			rules = rules.withFile(filepath.Join(r.top, base, ".gitignore"), base)
			base += folder
		}
	}
	return rules
}

// missing explains an object that could not be read.
func missing(what string, err error) error {
	if errors.Is(err, plumbing.ErrObjectNotFound) {
		return fmt.Errorf(`%s is missing from this clone, which is partial, shallow or damaged; clone again without --filter or --depth`, what)
	}
	return fmt.Errorf(`%s is damaged (%w); run "git fsck", or clone again`, what, cause(err))
}
