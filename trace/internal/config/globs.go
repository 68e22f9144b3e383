package config

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// Globs is a set of patterns for paths relative to the root.
type Globs []Glob

// Glob is a doublestar pattern. One that ends in a plain name also matches all that is below it.
type Glob struct {
	written, pattern string
	// start is what every match starts with.
	start string
}

// ParseGlob validates a pattern.
func ParseGlob(written string) (Glob, error) {
	pattern := strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(written, "./"), "/"), "/")
	switch {
	case pattern == ".":
		pattern = "**"
	case pattern == "" || !doublestar.ValidatePattern(pattern):
		return Glob{}, errors.New("it is empty, or a bracket or brace is left open")
	case strings.HasPrefix(pattern, "!"):
		return Glob{}, errors.New("a glob cannot be negated; list what to leave out under exclude")
	case strings.HasPrefix(pattern, "../"):
		return Glob{}, errors.New("it leaves the root; name such files under externals or siblings")
	case hasWindowsSeparator(pattern):
		return Glob{}, errors.New(`folders are separated by "/" on every system`)
	case !strings.ContainsAny(path.Base(pattern), "*?[") || strings.HasSuffix(written, "/"):
		pattern += "/**"
	}
	start := pattern[:strings.IndexAny(pattern, `*?[{\`)]
	return Glob{written: written, pattern: pattern, start: strings.TrimSuffix(start, "/")}, limit.Glob(pattern)
}

// hasWindowsSeparator finds a backslash that does not escape a bracket or brace.
func hasWindowsSeparator(pattern string) bool {
	for _, after := range strings.Split(pattern, `\`)[1:] {
		if after == "" || !strings.ContainsRune("[]{}", rune(after[0])) {
			return true
		}
	}
	return false
}

// Match reports whether any pattern matches file. Every spelling of Markdown's
// extension also matches as ".md".
func (gs Globs) Match(file string) bool {
	if gs.match(file) {
		return true
	}
	ext := path.Ext(file)
	return ext != ".md" && IsMarkdown(file) && gs.match(strings.TrimSuffix(file, ext)+".md")
}

func (gs Globs) match(file string) bool {
	return slices.ContainsFunc(gs, func(g Glob) bool {
		return strings.HasPrefix(file, g.start) && doublestar.MatchUnvalidated(g.pattern, file)
	})
}

// Contain reports whether some pattern matches everything below folder.
func (gs Globs) Contain(folder string) bool {
	return slices.ContainsFunc(gs, func(g Glob) bool {
		return strings.HasSuffix(g.pattern, "/**") && doublestar.MatchUnvalidated(g.pattern, folder)
	})
}

// Reach reports whether some pattern may match a file below folder.
func (gs Globs) Reach(folder string) bool {
	for _, g := range gs {
		fixed, rest := doublestar.SplitPattern(g.pattern)
		above := fixed == "." || strings.HasPrefix(folder, fixed+"/")
		if strings.HasPrefix(fixed+"/", folder+"/") || (above && (strings.Contains(rest, "/") || rest == "**")) {
			return true
		}
	}
	return false
}

// String returns the pattern as it was written.
func (g Glob) String() string { return g.written }

// Expand returns the files that the pattern matches in a file system, ignored by git or not.
func (g Glob) Expand(files fs.FS) ([]string, error) {
	file := strings.TrimSuffix(g.pattern, "/**")
	if info, err := fs.Stat(files, file); err == nil && !info.IsDir() {
		return []string{file}, nil
	}
	return doublestar.Glob(files, g.pattern,
		doublestar.WithFilesOnly(), doublestar.WithNoFollow(), doublestar.WithFailOnIOErrors())
}

// String lists the patterns as they were written.
func (gs Globs) String() string {
	written := make([]string, len(gs))
	for i, g := range gs {
		written[i] = g.written
	}
	return strings.Join(written, ", ")
}

// IsMarkdown reports whether a file is read as Markdown.
func IsMarkdown(file string) bool {
	switch strings.ToLower(path.Ext(file)) {
	case ".md", ".markdown", ".mdown", ".mkd", ".mdx":
		return true
	}
	return false
}
