package tree

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	format "github.com/go-git/go-git/v5/plumbing/format/config"
)

// settings is git's configuration files, least important first.
type settings []*format.Config

func readSettings(commonDir, gitDir string) settings {
	paths := []string{filepath.Join(configHome(), "git", "config"), expandHome("~/.gitconfig")}
	if global := os.Getenv("GIT_CONFIG_GLOBAL"); global != "" {
		paths = []string{global}
	}
	var all settings
	for _, path := range append(paths, filepath.Join(commonDir, "config"), filepath.Join(gitDir, "config.worktree")) {
		all = all.withFile(path, 0)
	}
	return all
}

// withFile adds a file and those that it includes without a condition. A file that does not parse gives what came before the fault.
func (s settings) withFile(path string, depth int) settings {
	const maxIncludeDepth = 10
	text, err := readGitFile(path)
	if err != nil || depth > maxIncludeDepth {
		return s
	}
	file := format.New()
	_ = format.NewDecoder(strings.NewReader(text)).Decode(file)
	s = append(s, file)
	for _, included := range file.Section("include").OptionAll("path") {
		s = s.withFile(Join(filepath.Dir(path), expandHome(included)), depth+1)
	}
	return s
}

func (s settings) value(section, key string) string { return s.subvalue(section, "", key) }

func (s settings) subvalue(section, subsection, key string) string {
	for _, file := range slices.Backward(s) {
		if !file.HasSection(section) {
			continue
		}
		options := file.Section(section).Options
		if subsection != "" {
			if !file.Section(section).HasSubsection(subsection) {
				continue
			}
			options = file.Section(section).Subsection(subsection).Options
		}
		if options.Has(key) {
			return options.Get(key)
		}
	}
	return ""
}

func (s settings) excludesFile() string {
	return cmp.Or(expandHome(s.value("core", "excludesfile")), filepath.Join(configHome(), "git", "ignore"))
}

func configHome() string { return cmp.Or(os.Getenv("XDG_CONFIG_HOME"), expandHome("~/.config")) }

func expandHome(path string) string {
	rest, found := strings.CutPrefix(path, "~/")
	if home, err := os.UserHomeDir(); found && err == nil {
		return filepath.Join(home, rest)
	}
	return path
}

// User returns the name and address that git would record as a commit's author.
func (r *Repo) User() (name, email string) {
	return cmp.Or(os.Getenv("GIT_AUTHOR_NAME"), r.settings.value("user", "name")),
		cmp.Or(os.Getenv("GIT_AUTHOR_EMAIL"), r.settings.value("user", "email"))
}

// Remote returns the address of the remote named origin, which may hold credentials, or "".
func (r *Repo) Remote() string { return r.settings.subvalue("remote", "origin", "url") }
