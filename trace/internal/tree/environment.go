package tree

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// StartIn names the folder that the user opened, which has no symlinks in it. Git's variables, such as GIT_DIR and
// GIT_INDEX_FILE, then hold for the repository that git would use there, and for no other. Call it before any read.
func (d *Disk) StartIn(dir string) error {
	// Git sets GIT_PREFIX for a hook or an alias. Its variables are then meant for the folder that it ran that in.
	_, isRunByGit := os.LookupEnv("GIT_PREFIX")
	current, err := OpenFolder(".")
	if isRunByGit && err == nil {
		dir = current
	}
	d.meant, err = layoutFromEnvironment(dir)
	return err
}

// layoutFromEnvironment follows git(1). The layout is zero where there is no repository, and has no top if it is bare.
func layoutFromEnvironment(start string) (layout, error) {
	var l layout
	top := FindTop(start)
	if top != "" {
		l = usualLayout(top, filepath.Join(top, ".git"))
	}
	gitDir, isGiven := pathVariable("GIT_DIR", start)
	if isGiven {
		found := l
		l = usualLayout("", gitDir)
		if !isGitDir(l.gitDir) {
			return layout{}, errors.New("GIT_DIR names no git repository; correct that variable, or unset it")
		}
		l.top = topOfGivenDir(l.gitDir, found, start)
	}
	if l.gitDir == "" {
		return layout{}, nil
	}
	top, isGiven = pathVariable("GIT_WORK_TREE", start)
	if isGiven {
		l.top = RealPath(top)
	}
	// Git goes to the top before it follows any other path.
	l.moveParts(cmp.Or(l.top, start))
	l.ownsEnvironment = true
	return l, nil
}

func pathVariable(name, start string) (path string, isGiven bool) {
	value := os.Getenv(name)
	return Join(start, value), value != ""
}

// topOfGivenDir returns the working tree that goes with GIT_DIR. found is the repository around start.
//
// Git would take start itself unless core.worktree is set. But it gives GIT_DIR to the hooks of a linked worktree, and
// one that changes folder does not mean to move the working tree. So a top that is known comes first.
func topOfGivenDir(gitDir string, found layout, start string) string {
	own := &settingsReader{repo: &Repo{layout: layout{gitDir: gitDir}}}
	own.readFile(filepath.Join(gitDir, "config"), 0)
	worktree := own.read.value("core", "worktree")
	linked, err := readGitFile(filepath.Join(gitDir, "gitdir"))
	switch {
	case worktree != "":
		return RealPath(Join(RealPath(gitDir), worktree))
	case isSameFile(gitDir, found.gitDir):
		return found.top
	case err == nil:
		return RealPath(filepath.Dir(Join(gitDir, strings.TrimSpace(linked))))
	case own.read.isOn("bare", false):
		return ""
	}
	return start
}

// moveParts follows the variables that put a part of the repository elsewhere.
func (l *layout) moveParts(start string) {
	path, isGiven := pathVariable("GIT_COMMON_DIR", start)
	if isGiven {
		l.shareFrom(path)
	}
	path, isGiven = pathVariable("GIT_SHALLOW_FILE", start)
	if isGiven {
		l.shallowFile = path
	}
	path, isGiven = pathVariable("GIT_OBJECT_DIRECTORY", start)
	if isGiven {
		l.objectFolders = []string{path}
	}
	alternates := os.Getenv("GIT_ALTERNATE_OBJECT_DIRECTORIES")
	for _, alternate := range splitAlternates(alternates, string(filepath.ListSeparator)) {
		l.objectFolders = append(l.objectFolders, Join(start, alternate))
	}
	path, isGiven = pathVariable("GIT_INDEX_FILE", start)
	if isGiven && !isGitDir(followGitFile(filepath.Dir(path))) {
		l.indexFile = path
	}
}

// withGivenIndex takes GIT_INDEX_FILE if that lies in this repository's git folder, as it does in a hook of
// "git commit". Such an index is that repository's and no other's, wherever the hook has gone since.
func (l layout) withGivenIndex() layout {
	path, isGiven := pathVariable("GIT_INDEX_FILE", l.top)
	isMeant := l.ownsEnvironment || filepath.IsAbs(os.Getenv("GIT_INDEX_FILE"))
	if isGiven && isMeant && isSameFile(filepath.Dir(path), l.gitDir) {
		l.indexFile = path
	}
	return l
}

// FindTop is the function of that name, and also knows a working tree that only git's variables name.
func (d *Disk) FindTop(dir string) string {
	top := FindTop(dir)
	isNested := len(top) > len(d.meant.top) && !isSameFile(filepath.Join(top, ".git"), d.meant.gitDir)
	if d.meant.top != "" && !isNested && IsBelow(d.meant.top, dir) {
		return d.meant.top
	}
	return top
}

// layoutAt takes a top that FindTop gave.
func (d *Disk) layoutAt(top string) layout {
	if top == d.meant.top {
		return d.meant.withGivenIndex()
	}
	return usualLayout(top, filepath.Join(top, ".git")).withGivenIndex()
}

func (d *Disk) bareLayoutAt(dir string) layout {
	if !isSameFile(dir, d.meant.gitDir) {
		return usualLayout(dir, dir)
	}
	l := d.meant
	l.top = dir
	return l
}
