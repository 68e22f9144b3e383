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
	// On GitHub there is only the first section.
	sections []*section
	// While the file is read, current is the section that takes its rules, and defaults the owners in its heading.
	current  *section
	defaults []string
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

const malformedPattern = "its pattern is malformed"

// ParseCodeOwners reads a file by one host's rules.
func ParseCodeOwners(text string, host Host) *CodeOwners {
	c := &CodeOwners{}
	c.enterSection("codeowners") // GitLab's name for the rules above the first heading.
	addLine := c.addGitHubLine
	if host == GitLab {
		addLine = c.addGitLabLine
	}
	if host == GitHub && len(text) >= gitHubSize {
		c.Faults = []string{"every line is skipped: GitHub loads no file of 3 MB or more"}
		return c
	}
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if fault := addLine(line); fault != "" {
			c.Faults = append(c.Faults, fmt.Sprintf("line %d is skipped: %s", i+1, fault))
		}
	}
	return c
}

// enterSection goes to the section of that name in any letter case, and adds it if it is new.
func (c *CodeOwners) enterSection(name string) {
	i := slices.IndexFunc(c.sections, func(s *section) bool { return strings.EqualFold(s.name, name) })
	if i < 0 {
		i = len(c.sections)
		c.sections = append(c.sections, &section{name: name})
	}
	c.current = c.sections[i]
}

var leadingPattern = lazy.Regexp(`^(\\.|\S)+`)

// cutPattern parts the pattern of a line, in which a backslash escapes a space, from the rest.
func cutPattern(line string) (pattern, rest string) {
	pattern = leadingPattern().FindString(line)
	return pattern, line[len(pattern):]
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
