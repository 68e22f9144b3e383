package tree

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/go-git/go-git/v5/plumbing"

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
	disk *Disk
	layout
	// prefix is the root's path from top, with a final slash, or "".
	prefix   string
	settings settings
	// index and attributes read on first use.
	index      func() (indexState, error)
	attributes func() *attributeFiles

	// working is the working tree, once it has been listed.
	working atomic.Pointer[Tree]
	// digests holds the digest of each content that has been read, by its blob and by the name that Git LFS gives it.
	digests sync.Map

	// The storage cannot serve two reads at once.
	mutex   sync.Mutex
	storage *storage
}

// OpenRepo returns the repository that holds root, or nil if there is none.
// root is absolute and has no symlinks in it.
func (d *Disk) OpenRepo(root string) (*Repo, error) {
	d.recordState("git", root, func() *Repo {
		repo, _ := d.findRepo(root)
		return repo
	})
	repo, err := d.findRepo(root)
	return d.openRepo(repo), err
}

// OpenBare returns the bare repository in dir, or nil if dir is not one. Its root is the top of each commit.
func (d *Disk) OpenBare(dir string) *Repo {
	d.recordState("bare", dir, func() *Repo { return d.findBare(dir) })
	return d.openRepo(d.findBare(dir))
}

// findRepo returns a Repo that knows its folders, and is not yet open.
func (d *Disk) findRepo(root string) (*Repo, error) {
	top := d.FindTop(root)
	if top == "" {
		return nil, nil
	}
	r := &Repo{layout: d.layoutAt(top)}
	if root != top {
		r.prefix = strings.TrimPrefix(filepath.ToSlash(root[len(top):]), "/") + "/"
	}
	if !isGitDir(r.gitDir) {
		return nil, errors.New(
			`.git points to a repository that is not there; run "git worktree repair", or remove the .git file`)
	}
	return r, nil
}

func (d *Disk) findBare(dir string) *Repo {
	for _, part := range []string{"HEAD", "objects", "refs"} {
		if _, err := os.Stat(filepath.Join(dir, part)); err != nil {
			return nil
		}
	}
	return &Repo{layout: d.bareLayoutAt(dir)}
}

// readGitFile reads one of git's own files. They are recorded together, by recordState.
func readGitFile(path string) (string, error) { return new(Disk).ReadFile(path) }

// openRepo returns nil for nil.
func (d *Disk) openRepo(r *Repo) *Repo {
	if r == nil {
		return nil
	}
	r.disk = d
	r.settings = r.readSettings()
	r.storage = openStorage(r.layout)
	r.index = sync.OnceValues(r.readIndex)
	r.attributes = sync.OnceValue(r.readAttributeFiles)
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.opened = append(d.opened, r)
	return r
}

// recordState records the files that say what is checked out, staged, tagged and fetched. Objects never change.
func (d *Disk) recordState(kind, folder string, find func() *Repo) {
	if d.Record == nil {
		return
	}
	files, _ := d.list(kind, folder, func() ([]string, error) { return stateFiles(find()), nil })
	for _, file := range files {
		d.Record.mark(file)
	}
}

// stateFiles returns paths that need not exist, and none for a nil Repo.
func stateFiles(r *Repo) []string {
	if r == nil {
		return nil
	}
	paths := []string{
		filepath.Join(r.gitDir, "HEAD"), r.indexFile, r.shallowFile,
		filepath.Join(r.commonDir, "packed-refs"), filepath.Join(r.commonDir, "config"),
	}
	_ = filepath.WalkDir(filepath.Join(r.commonDir, "refs"), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasSuffix(path, ".lock") {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// close releases the pack files that reading opened.
func (r *Repo) close() error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.storage.objects.Close()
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
	info, err := os.Stat(r.shallowFile)
	return err == nil && info.Size() > 0
}

// mayHideFiles reports whether the index may list paths that the disk does not show.
func (r *Repo) mayHideFiles() bool {
	_, err := os.Stat(filepath.Join(r.top, ".gitmodules"))
	return err == nil || r.sparse()
}

func (r *Repo) sparse() bool { return r.settings.isOn("sparsecheckout", false) }

func (r *Repo) hasSymlinks() bool { return r.settings.isOn("symlinks", true) }

func (r *Repo) ignoresCase() bool { return r.settings.isOn("ignorecase", false) }

// mayRespell reports whether the file system may list a file under another spelling than git has for it.
func (r *Repo) mayRespell() bool {
	return r.ignoresCase() || r.settings.isOn("precomposeunicode", false)
}

// inheritedIgnoreRules returns the rules that come from outside the root.
func (r *Repo) inheritedIgnoreRules() ignoreRules {
	rules := ignoreRules{ignoresCase: r.ignoresCase()}
	rules = rules.withFile(r.userFile("excludesfile", "ignore"), "")
	rules = rules.withFile(filepath.Join(r.commonDir, "info", "exclude"), "")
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
