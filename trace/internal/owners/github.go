package owners

import (
	"fmt"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// gitHubSize is the size, 3 MB, from which GitHub does not load the file.
const gitHubSize = 3 << 20

var gitHubOwner = lazy.Regexp(`^(?:@[\w.-]+(?:/[\w.-]+)?|[^@\s]+@[^@\s]+)$`)

// addGitHubLine returns why GitHub skips a line, or "".
func (c *CodeOwners) addGitHubLine(line string) (fault string) {
	pattern, rest := cutPattern(line)
	bare := strings.NewReplacer(`\[`, "", `\]`, "").Replace(pattern)
	if pattern[0] == '!' || strings.HasPrefix(pattern, `\#`) || strings.ContainsAny(bare, "[]") {
		return `GitHub has no "!", "\#" or "[ ]"`
	}
	rest, _, _ = strings.Cut(rest, "#")
	r := rule{globs: gitHubGlobs(pattern), owners: strings.Fields(rest)}
	for _, owner := range r.owners {
		if !gitHubOwner().MatchString(owner) {
			return fmt.Sprintf("%q is no @name or address", owner)
		}
	}
	if !doublestar.ValidatePattern(r.globs[0]) {
		return malformedPattern
	}
	c.current.rules = append(c.current.rules, r)
	return ""
}

// gitHubGlobs follows gitignore, except that "docs/*" stops at the files directly in docs.
func gitHubGlobs(pattern string) []string {
	glob := strings.Trim(literalBraces(pattern), "/")
	if !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
		glob = "**/" + glob
	}
	switch {
	case strings.HasSuffix(pattern, "/"):
		return []string{glob + "/**/*"}
	case strings.HasSuffix(pattern, "/**"):
		return []string{glob + "/*"}
	case strings.HasSuffix(pattern, "/*"):
		return []string{glob}
	}
	return []string{glob, glob + "/**/*"}
}
