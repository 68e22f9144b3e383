package rst

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/compose"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

var openingRole = lazy.Regexp("^[^\\pL`]*?:([\\w.+:-]+):`")

// role converts ":name:`content`", or the same with the name last.
func role(match compose.Match) compose.Span {
	before, rest, _ := strings.Cut(match.Text, "`")
	content, after, _ := strings.Cut(rest, "`")
	name := strings.ToLower(strings.Trim(cmp.Or(before, after), ":"))
	switch name {
	case "code", "literal", "math", "file", "samp", "command", "kbd":
		return compose.Code(content)
	case "strong":
		return compose.Text(content).Within("**")
	case "emphasis":
		return compose.Text(content).Within("*")
	case "sup", "superscript":
		return compose.Text(record.Raised(content))
	case "sub", "subscript":
		return compose.Text(record.Lowered(content))
	}
	// Only Sphinx knows where a cross-reference leads, so its target shows as text.
	label, target := cutTarget(content)
	span := compose.Text(label)
	if target != "" && target != label {
		span = compose.Text(label + " (" + target + ")")
	}
	// An ID that opens a line would declare an item, unless it is a link.
	if refers(name) && !strings.ContainsFunc(match.Before, compose.IsWordRune) {
		return span.LinkedTo("#" + cmp.Or(target, label))
	}
	return span
}

// refers reports whether a role is a cross-reference. A part of a need is defined by its role.
func refers(name string) bool {
	name = name[strings.LastIndex(name, ":")+1:]
	others := []string{"ref", "numref", "any", "doc", "term", "download"}
	return slices.Contains(others, name) || (strings.HasPrefix(name, "need") && name != "need_part")
}

func opensWithMention(title string) bool {
	match := openingRole().FindStringSubmatch(title)
	return match != nil && refers(strings.ToLower(match[1]))
}
