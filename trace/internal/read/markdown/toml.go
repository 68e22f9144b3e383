package markdown

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/BurntSushi/toml"
	"gopkg.in/yaml.v3"

	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/limit"
)

// readTOML reads the front matter that starts with "+++" on the line opening.
func readTOML(src source, opening int) frontMatter {
	for closing := opening + 1; closing <= src.lineCount(); closing++ {
		if strings.TrimSpace(src.rawLine(closing)) == "+++" {
			front := parseTOML(src.span(opening+1, closing-1), opening)
			front.lastLine = closing
			return front
		}
	}
	return frontMatter{fault: finding.KeyFrontMatterOpen.Say(`it has no closing "+++"`), faultLine: opening}
}

func parseTOML(text string, linesBefore int) frontMatter {
	if past, isPast := errors.AsType[*limit.Error](limit.TOML(text)); isPast {
		return frontMatter{fault: finding.Quote(past.Cause), faultLine: linesBefore + past.Line}
	}
	var table map[string]any
	_, err := toml.Decode(text, &table)
	if fault, isFault := errors.AsType[toml.ParseError](err); isFault {
		return frontMatter{fault: finding.Quote(fault.Message), faultLine: linesBefore + fault.Position.Line}
	}
	var front frontMatter
	front.addKeys(tomlNode(table, 1, linesOfKeys(text)), nil, linesBefore)
	slices.SortStableFunc(front.keys, func(a, b frontKey) int { return a.line - b.line })
	return front
}

// linesOfKeys returns the first line on which each name is given a value. The decoder does not tell.
func linesOfKeys(text string) map[string]int {
	lines := map[string]int{}
	for i, line := range slices.Backward(strings.Split(text, "\n")) {
		if name, _, found := strings.Cut(line, "="); found {
			lines[strings.Trim(name, " \t\"'")] = i + 1
		}
	}
	return lines
}

// tomlNode returns a decoded value in the form that YAML has, so that both are read alike.
func tomlNode(value any, line int, lines map[string]int) *yaml.Node {
	node := &yaml.Node{Kind: yaml.SequenceNode, Line: line}
	switch value := value.(type) {
	case map[string]any:
		node.Kind = yaml.MappingNode
		for _, name := range slices.Sorted(maps.Keys(value)) {
			at := max(lines[name], line)
			node.Content = append(node.Content, tomlNode(name, at, lines), tomlNode(value[name], at, lines))
		}
	case []map[string]any:
		for _, entry := range value {
			node.Content = append(node.Content, tomlNode(entry, line, lines))
		}
	case []any:
		for _, entry := range value {
			node.Content = append(node.Content, tomlNode(entry, line, lines))
		}
	case time.Time:
		node.Kind = yaml.ScalarNode
		node.Value = strings.TrimSuffix(value.Format(time.DateTime), " 00:00:00")
	default:
		node.Kind = yaml.ScalarNode
		node.Value = fmt.Sprint(value)
	}
	return node
}
