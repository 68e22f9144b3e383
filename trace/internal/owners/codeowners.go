package owners

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// Host is whose rules a CODEOWNERS file is read by.
type Host int

// The hosts.
const (
	GitHub Host = iota
	GitLab
)

// Locations returns where a host looks for CODEOWNERS, from the top of the repository. It uses the first that it finds.
func (h Host) Locations() []string {
	if h == GitLab {
		return []string{"CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"}
	}
	return []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"}
}

// CodeOwners is one CODEOWNERS file. A nil one gives no file an owner.
type CodeOwners struct {
	// Faults says which lines the host would skip, and why.
	Faults []string
	// On GitHub there is only the first section, which has no name.
	sections []*section
}

type section struct {
	name  string
	rules []rule
}

type rule struct {
	globs   []string
	owners  []string
	exclude bool
}

var (
	sectionHeading = lazy.Regexp(`^\^?\[([^\]]+)\](?:\[\s*\d*\s*\])?(\s.*)?$`)
	// ruleLine separates a pattern, in which a backslash escapes a space, from the rest.
	ruleLine  = lazy.Regexp(`^((?:\\.|\S)+)(.*)$`)
	ownerName = lazy.Regexp(`^(?:@@?[\w.-]+(?:/[\w.-]+)*|[^@\s]+@[^@\s]+)$`)
)

// HasSections reports whether a file uses the sections that only GitLab has.
func HasSections(text string) bool {
	return slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool { return sectionHeading().MatchString(strings.TrimSpace(line)) })
}

// ParseCodeOwners reads a file by one host's rules.
func ParseCodeOwners(text string, host Host) *CodeOwners {
	c := &CodeOwners{}
	current, defaults := c.section(""), []string(nil)
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if heading := sectionHeading().FindStringSubmatch(line); heading != nil && host == GitLab {
			current = c.section(heading[1])
			defaults, _ = ownersIn(heading[2])
			continue
		}
		parts := ruleLine().FindStringSubmatch(line)
		r, fault := gitHubRule(parts[1], parts[2])
		if host == GitLab {
			r, fault = gitLabRule(parts[1], parts[2], defaults), ""
		}
		if fault == "" && !doublestar.ValidatePattern(r.globs[0]) {
			fault = "its pattern is malformed"
		}
		if fault != "" {
			c.Faults = append(c.Faults, fmt.Sprintf("line %d is skipped: %s", i+1, fault))
			continue
		}
		current.rules = append(current.rules, r)
	}
	return c
}

// section returns the section of that name in any letter case, adding it if it is new.
func (c *CodeOwners) section(name string) *section {
	if i := slices.IndexFunc(c.sections, func(s *section) bool { return strings.EqualFold(s.name, name) }); i >= 0 {
		return c.sections[i]
	}
	c.sections = append(c.sections, &section{name: name})
	return c.sections[len(c.sections)-1]
}

func ownersIn(text string) (owners, others []string) {
	for word := range strings.FieldsSeq(text) {
		if ownerName().MatchString(word) {
			owners = append(owners, word)
		} else {
			others = append(others, word)
		}
	}
	return owners, others
}

// gitHubRule follows gitignore, less negation and ranges, except that "docs/*" stops at the files directly in docs.
func gitHubRule(pattern, rest string) (r rule, fault string) {
	rest, _, _ = strings.Cut(rest, "#")
	owners, others := ownersIn(rest)
	bare := strings.NewReplacer(`\[`, "", `\]`, "").Replace(pattern)
	switch {
	case pattern[0] == '!' || strings.HasPrefix(pattern, `\#`) || strings.ContainsAny(bare, "[]"):
		return r, `GitHub has no "!", "\#" or "[ ]"`
	case len(others) > 0:
		return r, fmt.Sprintf("%q is no @name or address", others[0])
	}
	glob := strings.Trim(literalBraces(pattern), "/")
	if !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
		glob = "**/" + glob
	}
	switch r.owners = owners; {
	case strings.HasSuffix(pattern, "/"):
		r.globs = []string{glob + "/**/*"}
	case strings.HasSuffix(pattern, "/*"):
		r.globs = []string{glob}
	default:
		r.globs = []string{glob, glob + "/**/*"}
	}
	return r, ""
}

// gitLabRule anchors only a pattern that starts with a slash, and takes for a folder only one that ends with a slash.
// GitLab has no comments within a line: it reads the names there as owners.
func gitLabRule(pattern, rest string, defaults []string) (r rule) {
	pattern, r.exclude = strings.CutPrefix(pattern, "!")
	if r.owners, _ = ownersIn(rest); strings.TrimSpace(rest) == "" {
		r.owners = defaults
	}
	if strings.HasSuffix(pattern, "/") {
		pattern += "**/*"
	}
	glob, anchored := strings.CutPrefix(literalBraces(pattern), "/")
	if !anchored {
		glob = "**/" + glob
	}
	r.globs = []string{glob}
	return r
}

// literalBraces escapes what is special to doublestar and to neither host.
func literalBraces(pattern string) string {
	return strings.NewReplacer("{", `\{`, "}", `\}`).Replace(pattern)
}

// Of returns the owners of a path from the top of the repository: those of the last rule that matches in each section.
func (c *CodeOwners) Of(file string) []string {
	if c == nil {
		return nil
	}
	var all []string
	for _, s := range c.sections {
		var owners []string
		for _, r := range s.rules {
			if !slices.ContainsFunc(r.globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, file) }) {
				continue
			}
			// No later rule brings an excluded file back.
			if owners = r.owners; r.exclude {
				owners = nil
				break
			}
		}
		all = append(all, owners...)
	}
	return all
}
