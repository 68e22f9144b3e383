package owners

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

var (
	// GitLab takes each line that looseHeading matches for a heading, even one that was meant as a pattern.
	looseHeading = lazy.Regexp(`^\^?\[(.*?)\](?:\[[\s\d]*\])?([@\w./\s-]*)`)
	plainHeading = lazy.Regexp(`(?m)^[ \t]*\^?\[[^\]\n]+\](\[[ \d]*\])?(\s|$)`)
	gitLabOwner  = lazy.Regexp(`[\w.+'-]+@[\w.-]*\w|@+[\w./-]*[\w-]`)
	gitLabRole   = lazy.Regexp(`(?i)^@@(developer|maintainer|owner)s?$`)
)

// HasSections reports whether a file uses the sections that only GitLab has.
func HasSections(text string) bool { return plainHeading().MatchString(text) }

// addGitLabLine returns why GitLab skips a line, or "".
func (c *CodeOwners) addGitLabLine(line string) (fault string) {
	if heading := looseHeading().FindStringSubmatch(line); heading != nil {
		c.enterSection(heading[1])
		c.defaults = gitLabOwners(heading[2])
		return ""
	}
	if strings.HasPrefix(strings.TrimPrefix(line, "^"), "[") {
		return `its heading has no "]"`
	}
	pattern, rest := cutPattern(line)
	pattern, exclude := strings.CutPrefix(pattern, "!")
	r := rule{globs: []string{gitLabGlob(pattern)}, owners: gitLabOwners(rest), exclude: exclude}
	if rest == "" {
		r.owners = c.defaults
	}
	if !doublestar.ValidatePattern(r.globs[0]) {
		return malformedPattern
	}
	// A rule replaces one with the same pattern, even if that is an exclusion.
	isReplaced := func(earlier rule) bool { return earlier.exclude && earlier.globs[0] == r.globs[0] }
	c.current.rules = append(slices.DeleteFunc(c.current.rules, isReplaced), r)
	return ""
}

// gitLabOwners finds names wherever they stand: between commas, and in what was meant as a comment.
func gitLabOwners(text string) []string {
	return slices.DeleteFunc(gitLabOwner().FindAllString(text, -1), func(name string) bool {
		return strings.HasPrefix(name, "@@") && !gitLabRole().MatchString(name)
	})
}

// gitLabGlob anchors only a pattern that starts with a slash, and takes for a folder only one that ends with a slash.
func gitLabGlob(pattern string) string {
	if strings.HasSuffix(pattern, "/") {
		pattern += "**/*"
	}
	// GitLab matches with Ruby's fnmatch, in which only "**/" crosses folders.
	if strings.HasSuffix(pattern, "**") {
		pattern = strings.TrimRight(pattern, "*") + "*"
	}
	glob, isAnchored := strings.CutPrefix(literalBraces(pattern), "/")
	if !isAnchored {
		return "**/" + glob
	}
	return glob
}
