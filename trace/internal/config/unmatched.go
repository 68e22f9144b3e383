package config

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/words"
)

// Unmatched is a glob that matches no file.
type Unmatched struct {
	// Key is the setting that holds it.
	Key  string
	Glob Glob
	// Meant is a file that it nearly matches and that no other glob of the setting does, or "".
	Meant string
	// Misspelt is set if a name in it is a slip for one of Meant's, rather than a leading folder or an extension being left out.
	Misspelt bool
}

func (u Unmatched) String() string {
	message := fmt.Sprintf("%s: '%s' matches no file", u.Key, u.Glob)
	if u.Meant != "" {
		message += fmt.Sprintf(", but nearly matches %s; correct it, or remove it", u.Meant)
	}
	return message
}

// Unmatched returns the globs of a setting that match none of the files.
func (gs Globs) Unmatched(key string, files []string) []Unmatched {
	var all []Unmatched
	for _, g := range gs {
		if !slices.ContainsFunc(files, Globs{g}.Match) {
			all = append(all, Unmatched{Key: key, Glob: g})
		}
	}
	if all == nil {
		return nil
	}
	left := slices.DeleteFunc(slices.Clone(files), gs.Match)
	names := namesIn(left)
	for i := range all {
		u := &all[i]
		at := slices.IndexFunc(left, u.Glob.respelt(names).Match)
		if u.Misspelt = at >= 0; at < 0 {
			at = slices.IndexFunc(left, u.Glob.completed().Match)
		}
		if at >= 0 {
			u.Meant = left[at]
		}
	}
	return all
}

// namesIn returns the names of the files and their folders, and their extensions as "*.sql".
func namesIn(files []string) []string {
	names := map[string]bool{}
	for _, file := range files {
		names["*"+path.Ext(file)] = true
		for name := range strings.SplitSeq(file, "/") {
			names[name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// respelt returns the glob with one of its parts replaced by each name that it may be a slip for.
func (g Glob) respelt(names []string) Globs {
	var variants Globs
	parts := strings.Split(g.pattern, "/")
	for i, part := range parts {
		for _, name := range names {
			if name != part && isSlipInName(words.Fold(part), words.Fold(name)) {
				variants = append(variants, Glob{pattern: path.Join(slices.Concat(parts[:i], []string{name}, parts[i+1:])...)})
			}
		}
	}
	return variants
}

// isSlipInName takes "*.yml" for a slip for "*.yaml", and not "*.ts" for one for "*.js".
func isSlipInName(got, want string) bool {
	if got == want {
		return true
	}
	gotExt, wantExt := path.Ext(got), path.Ext(want)
	if gotExt != wantExt && strings.TrimSuffix(got, gotExt) == strings.TrimSuffix(want, wantExt) {
		return words.IsSlip(strings.TrimPrefix(gotExt, "."), strings.TrimPrefix(wantExt, "."))
	}
	return words.IsSlip(got, want)
}

// completed returns the glob as .gitignore would read it, at any depth, and as a module's name, without its extension.
func (g Glob) completed() Globs {
	return Globs{{pattern: "**/" + g.pattern}, {pattern: strings.TrimSuffix(g.pattern, "/**") + ".*"}}
}

// UnmatchedCode returns the globs that place code, match none of the files, and so leave something out:
// those that nearly match a file, and all those of a setting that matches nothing.
func (c *Config) UnmatchedCode(files []string) []Unmatched {
	var all []Unmatched
	add := func(key string, globs Globs) {
		found := globs.Unmatched(key, files)
		if len(found) < len(globs) {
			found = slices.DeleteFunc(found, func(u Unmatched) bool { return u.Meant == "" })
		}
		all = append(all, found...)
	}
	add("code.components", c.Code.Components)
	add("code.tests", c.Code.Tests)
	for _, level := range c.Code.Levels {
		add("code.levels."+level.Name, level.Globs)
	}
	for _, folder := range c.Folders {
		add("folders."+folder.Name, folder.Globs)
	}
	return all
}
