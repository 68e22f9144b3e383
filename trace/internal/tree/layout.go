package tree

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// layout is where the parts of a git repository lie. Its paths are absolute.
type layout struct {
	// top is that of the working tree.
	top string
	// A linked worktree has its own gitDir, and shares commonDir.
	gitDir, commonDir      string
	indexFile, shallowFile string
	// objectFolders leaves out those that a file of alternates names.
	objectFolders []string
	// ownsEnvironment is set for the one repository that git's variables are meant for.
	ownsEnvironment bool
}

// usualLayout is that of a repository that no variable speaks of.
func usualLayout(top, gitDir string) layout {
	l := layout{top: top, gitDir: followGitFile(gitDir)}
	l.indexFile = filepath.Join(l.gitDir, "index")
	commonDir := l.gitDir
	pointer, err := readGitFile(filepath.Join(l.gitDir, "commondir"))
	if err == nil {
		commonDir = Join(l.gitDir, strings.TrimSpace(pointer))
	}
	l.shareFrom(commonDir)
	return l
}

func (l *layout) shareFrom(commonDir string) {
	l.commonDir = commonDir
	l.shallowFile = filepath.Join(commonDir, "shallow")
	l.objectFolders = []string{filepath.Join(commonDir, "objects")}
}

// followGitFile returns the folder that a .git file points to, or else the path itself.
func followGitFile(path string) string {
	pointer, err := readGitFile(path)
	if err != nil {
		return path
	}
	return Join(filepath.Dir(path), strings.TrimPrefix(strings.TrimSpace(pointer), "gitdir: "))
}

func isGitDir(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, "HEAD"))
	return err == nil
}

func isSameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// FindTop returns the nearest folder from dir upward that holds .git, or "".
// Like git, it does not go up into a folder that GIT_CEILING_DIRECTORIES lists.
func FindTop(dir string) string {
	ceilings := filepath.SplitList(os.Getenv("GIT_CEILING_DIRECTORIES"))
	for {
		dotGit := filepath.Join(dir, ".git")
		info, err := os.Stat(dotGit)
		if err == nil && (!info.IsDir() || isGitDir(dotGit)) {
			return dir
		}
		parent := filepath.Dir(dir)
		isParent := func(ceiling string) bool { return filepath.IsAbs(ceiling) && isSameFile(ceiling, parent) }
		if parent == dir || slices.ContainsFunc(ceilings, isParent) {
			return ""
		}
		dir = parent
	}
}

// TopOr returns the top of the git repository that holds a folder, or else the folder.
func TopOr(folder string) string { return cmp.Or(FindTop(folder), folder) }

// withAlternates returns folders of objects, each followed by those that it borrows from.
func withAlternates(folders []string) []string {
	var all []string
	var add func(folder string)
	add = func(folder string) {
		folder = RealPath(folder)
		if slices.Contains(all, folder) {
			return
		}
		all = append(all, folder)
		alternates, _ := readGitFile(filepath.Join(folder, "info", "alternates")) // Most repositories have none.
		for _, alternate := range splitAlternates(alternates, "\n") {
			add(Join(folder, alternate))
		}
	}
	for _, folder := range folders {
		add(folder)
	}
	return all
}

// splitAlternates reads a list of paths, each of which may be quoted.
func splitAlternates(list, separator string) []string {
	var paths []string
	for list != "" {
		path, rest, isQuoted := cutQuoted(list)
		unquoted, rest, _ := strings.Cut(rest, separator)
		if isQuoted || (unquoted != "" && unquoted[0] != '#') {
			paths = append(paths, path+unquoted)
		}
		list = rest
	}
	return paths
}

// cutQuoted takes a string in the quotes of C from the start of a text. Without one, rest is the whole text.
func cutQuoted(text string) (unquoted, rest string, isQuoted bool) {
	quoted, err := strconv.QuotedPrefix(text)
	if err != nil || quoted[0] != '"' {
		return "", text, false
	}
	unquoted, _ = strconv.Unquote(quoted) // QuotedPrefix has checked it.
	return unquoted, text[len(quoted):], true
}
