package tree

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// ignoreRules applies the patterns of gitignore(5), least important first.
// go-git's matcher and doublestar each disagree with git on several forms, so neither is used.
type ignoreRules []ignoreRule

type ignoreRule struct {
	// base is the folder of the file that holds the rule, with a final slash, or "" at the top.
	base                         string
	pattern                      wildcard
	negated, foldersOnly, rooted bool
}

// withFile returns the rules followed by those of the file at osPath, if there is one.
func (rules ignoreRules) withFile(osPath, base string) ignoreRules {
	// Git decodes nothing, and a lone CR ends no line. A pattern that it does not see must hide no file.
	raw, err := readBytes(osPath, limit.File)
	if err != nil {
		return rules
	}
	text := strings.TrimPrefix(string(raw), "\uFEFF")
	rules = slices.Clip(rules)
	for line := range strings.SplitSeq(text, "\n") {
		line, _, _ = strings.Cut(strings.TrimSuffix(line, "\r"), "\x00")
		if rule, ok := parseIgnoreRule(line); ok {
			rule.base = base
			rules = append(rules, rule)
		}
	}
	return rules
}

func parseIgnoreRule(line string) (rule ignoreRule, ok bool) {
	if trimmed := strings.TrimRight(line, " "); (len(trimmed)-len(strings.TrimRight(trimmed, `\`)))%2 == 1 && trimmed != line {
		line = trimmed + " "
	} else {
		line = trimmed
	}
	if strings.HasPrefix(line, "#") {
		return rule, false
	}
	line, rule.negated = strings.CutPrefix(line, "!")
	line, rule.foldersOnly = strings.CutSuffix(line, "/")
	rule.rooted = strings.Contains(line, "/")
	rule.pattern, ok = parseWildcard(strings.TrimPrefix(line, "/"))
	return rule, ok
}

// ignores takes a path from the top of the repository, none of whose folders is ignored.
func (rules ignoreRules) ignores(file string, isFolder bool) bool {
	for _, rule := range slices.Backward(rules) {
		name := path.Base(file)
		if rule.rooted {
			name = strings.TrimPrefix(file, rule.base)
		}
		if (isFolder || !rule.foldersOnly) && rule.pattern.matches(name) {
			return !rule.negated
		}
	}
	return false
}
