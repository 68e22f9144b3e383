package tree

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// ignoreRules applies the patterns of gitignore(5), least important first.
// go-git's matcher and doublestar each disagree with git on several forms, so neither is used.
type ignoreRules struct {
	list        []ignoreRule
	ignoresCase bool
}

type ignoreRule struct {
	pathPattern
	negated bool
}

// pathPattern is a pattern in a file such as .gitignore or .gitattributes.
type pathPattern struct {
	// base is the folder of that file, with a final slash, or "" at the top.
	base                             string
	wildcard                         wildcard
	foldersOnly, rooted, ignoresCase bool
}

func parsePathPattern(text, base string, ignoresCase bool) (p pathPattern, ok bool) {
	p = pathPattern{base: base, ignoresCase: ignoresCase}
	text, p.foldersOnly = strings.CutSuffix(text, "/")
	p.rooted = strings.Contains(text, "/")
	p.wildcard, ok = parseWildcard(strings.TrimPrefix(text, "/"), ignoresCase)
	return p, ok
}

// matches takes a path from the top of the repository, which lies below the base.
func (p pathPattern) matches(file string, isFolder bool) bool {
	name := path.Base(file)
	if p.rooted {
		name = strings.TrimPrefix(file, p.base)
	}
	if p.ignoresCase {
		name = lowerASCII(name)
	}
	return (isFolder || !p.foldersOnly) && p.wildcard.matches(name)
}

// withFile returns the rules followed by those of the file at osPath, if there is one.
func (rules ignoreRules) withFile(osPath, base string) ignoreRules {
	// Git decodes nothing, and a lone CR ends no line. A pattern that it does not see must hide no file.
	raw, err := readBytes(osPath, limit.File)
	if err != nil {
		return rules
	}
	text := strings.TrimPrefix(string(raw), "\uFEFF")
	rules.list = slices.Clip(rules.list)
	for line := range strings.SplitSeq(text, "\n") {
		line, _, _ = strings.Cut(strings.TrimSuffix(line, "\r"), "\x00")
		rule, ok := parseIgnoreRule(line, base, rules.ignoresCase)
		if ok {
			rules.list = append(rules.list, rule)
		}
	}
	return rules
}

func parseIgnoreRule(line, base string, ignoresCase bool) (rule ignoreRule, ok bool) {
	if trimmed := strings.TrimRight(line, " "); (len(trimmed)-len(strings.TrimRight(trimmed, `\`)))%2 == 1 && trimmed != line {
		line = trimmed + " "
	} else {
		line = trimmed
	}
	if strings.HasPrefix(line, "#") {
		return rule, false
	}
	line, rule.negated = strings.CutPrefix(line, "!")
	rule.pathPattern, ok = parsePathPattern(line, base, ignoresCase)
	return rule, ok
}

// ignores takes a path from the top of the repository, none of whose folders is ignored.
func (rules ignoreRules) ignores(file string, isFolder bool) bool {
	for _, rule := range slices.Backward(rules.list) {
		if rule.matches(file, isFolder) {
			return !rule.negated
		}
	}
	return false
}
