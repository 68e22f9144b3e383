package tree

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-git/gcfg"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// settingsReader reads git's configuration as git-config(1) says.
type settingsReader struct {
	repo *Repo
	read settings
	// urls holds those of the remotes, on a second reading. needsURLs is set once a condition asks for them.
	urls      settings
	needsURLs bool
	// isTooDeep ends all including, as files that include each other would not.
	isTooDeep bool
}

func (r *Repo) readSettings() settings {
	first := &settingsReader{repo: r}
	first.readAll()
	if !first.needsURLs {
		return first.read
	}
	second := &settingsReader{repo: r, urls: first.read.ofRemotes("url")}
	second.readAll()
	return second.read
}

func (s *settingsReader) readAll() {
	if !isTrue(os.Getenv("GIT_CONFIG_NOSYSTEM")) {
		s.readScope("GIT_CONFIG_SYSTEM", "/etc/gitconfig")
	}
	s.readScope("GIT_CONFIG_GLOBAL", filepath.Join(configHome(), "git", "config"), expandHome("~/.gitconfig"))
	shared := len(s.read)
	s.readFile(filepath.Join(s.repo.commonDir, "config"), 0)
	if isTrue(s.read[shared:].value("extensions", "worktreeconfig")) {
		s.readFile(filepath.Join(s.repo.gitDir, "config.worktree"), 0)
	}
	if s.repo.ownsEnvironment {
		s.readCounted()
		s.readParameters()
	}
}

// readScope reads the file that a variable names, or else the usual ones.
func (s *settingsReader) readScope(variable string, paths ...string) {
	if path, isSet := os.LookupEnv(variable); isSet {
		paths = []string{path}
	}
	for _, path := range paths {
		s.readFile(path, 0)
	}
}

func (s *settingsReader) readCounted() {
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT")) // What is no number counts none.
	for i := range count {
		name, isSet := os.LookupEnv("GIT_CONFIG_KEY_" + strconv.Itoa(i))
		if !isSet {
			return
		}
		s.addNamed(name, os.Getenv("GIT_CONFIG_VALUE_"+strconv.Itoa(i)))
	}
}

// A parameter is 'name'='value', 'name'= or 'name=value', in the quotes of a shell.
var (
	parameter    = lazy.Regexp(`((?:'[^']*'|\\.)+)(?:=((?:'[^']*'|\\.)*))?`)
	quotedPieces = lazy.Regexp(`'([^']*)'|\\(.)`)
)

// readParameters reads what "git -c" hands on to a hook.
func (s *settingsReader) readParameters() {
	unquote := func(text string) string { return quotedPieces().ReplaceAllString(text, "$1$2") }
	for _, parts := range parameter().FindAllStringSubmatch(os.Getenv("GIT_CONFIG_PARAMETERS"), -1) {
		name, value, hasValue := unquote(parts[1]), unquote(parts[2]), parts[2] != ""
		if parts[0] == parts[1] {
			name, value, hasValue = strings.Cut(name, "=")
		}
		if !hasValue {
			value = "true"
		}
		s.addNamed(name, value)
	}
}

// addNamed takes a name such as "remote.origin.url".
func (s *settingsReader) addNamed(name, value string) {
	section, rest, _ := strings.Cut(name, ".")
	dot := strings.LastIndex(rest, ".")
	s.add(setting{section, rest[:max(dot, 0)], rest[dot+1:], value}, "", 0)
}

var sectionHeader = lazy.Regexp(`(?m)^[ \t]*\[([\w-]+)(?:\.([\w.-]+)|([ \t]+"(?:[^"\\\n]|\\.)*"))?\]`)

// plainHeader rewrites what git reads and gcfg does not: "[a.b]", and a variable on the line of its header.
func plainHeader(header string) string {
	parts := sectionHeader().FindStringSubmatch(header)
	if parts[2] != "" {
		return "[" + parts[1] + ` "` + strings.ToLower(parts[2]) + "\"]\n"
	}
	return header + "\n"
}

// readFile takes from a file that does not parse what came before the fault.
func (s *settingsReader) readFile(path string, depth int) {
	text, err := readGitFile(path)
	if err != nil {
		return
	}
	text = sectionHeader().ReplaceAllStringFunc(text, plainHeader)
	_ = gcfg.ReadWithCallback(strings.NewReader(text), func(section, subsection, key, value string, isBare bool) error {
		if isBare {
			value = "true"
		}
		if key != "" {
			s.add(setting{section, subsection, key, value}, filepath.Dir(path), depth)
		}
		return nil
	})
}

// add takes a variable of a file in some folder, and then the file that it includes, if it does.
func (s *settingsReader) add(v setting, folder string, depth int) {
	const deepest = 10
	v.section = strings.ToLower(v.section)
	v.key = strings.ToLower(v.key)
	s.read = append(s.read, v)
	if v.key != "path" || s.isTooDeep {
		return
	}
	if (v.section == "include" && v.subsection == "") || (v.section == "includeif" && s.holds(v.subsection, folder)) {
		s.isTooDeep = depth > deepest
		s.readFile(Join(folder, expandHome(v.value)), depth+1)
	}
}

// holds judges the condition of an includeIf. One that git does not know is false.
func (s *settingsReader) holds(condition, folder string) bool {
	keyword, pattern, _ := strings.Cut(condition, ":")
	switch keyword {
	case "gitdir", "gitdir/i":
		pattern = withAllBelow(gitDirPattern(pattern, folder))
		return slices.ContainsFunc(s.repo.gitDirNames(), func(name string) bool {
			if keyword == "gitdir/i" {
				return globMatches(strings.ToLower(pattern), strings.ToLower(name))
			}
			return globMatches(pattern, name)
		})
	case "onbranch":
		head, _ := readGitFile(filepath.Join(s.repo.gitDir, "HEAD")) // Without one, it is on no branch.
		branch, isOnBranch := strings.CutPrefix(strings.TrimSpace(head), "ref: refs/heads/")
		return isOnBranch && globMatches(withAllBelow(pattern), branch)
	case "hasconfig":
		pattern, isOfURL := strings.CutPrefix(pattern, "remote.*.url:")
		s.needsURLs = true
		return isOfURL && slices.ContainsFunc(s.urls, func(url setting) bool { return globMatches(pattern, url.value) })
	}
	return false
}

func gitDirPattern(pattern, folder string) string {
	literal := strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`).Replace
	switch {
	case strings.HasPrefix(pattern, "~/"):
		return literal(realPath(home())) + pattern[1:]
	case strings.HasPrefix(pattern, "./"):
		return literal(realPath(folder)) + pattern[1:]
	case strings.HasPrefix(pattern, "/") || filepath.IsAbs(pattern):
		return pattern
	}
	return "**/" + pattern
}

func withAllBelow(pattern string) string {
	if strings.HasSuffix(pattern, "/") {
		return pattern + "**"
	}
	return pattern
}

func globMatches(pattern, text string) bool {
	parsed, ok := parseWildcard(pattern, false)
	return ok && parsed.matches(text)
}

// gitDirNames returns the real path of git's folder, and the one by which the shell came there.
func (r *Repo) gitDirNames() []string {
	names := []string{realPath(r.gitDir)}
	for folder := os.Getenv("PWD"); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if name := filepath.Join(folder, ".git"); realPath(name) == names[0] {
			return append(names, filepath.ToSlash(name))
		}
	}
	return names
}

// realPath returns a path with slashes and, if it exists, without symlinks.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	return filepath.ToSlash(path)
}
