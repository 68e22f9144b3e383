package doorstop

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

// entry is a key of a mapping, with its value.
type entry struct {
	name  string
	line  int
	value *yaml.Node
}

// parseMapping returns the mapping that a text holds. An empty text gives one without entries.
func parseMapping(text string) (*yaml.Node, error) {
	mapping := &yaml.Node{}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return mapping, limit.YAML(mapping)
		}
		if err != nil {
			return nil, fmt.Errorf("%w; correct the YAML", err)
		}
		switch root := document.Content[0]; {
		case isEmpty(root):
		case mapping.Kind != 0:
			return nil, fmt.Errorf("a second YAML document starts at line %d; give it a file of its own", root.Line)
		case root.Kind != yaml.MappingNode:
			return nil, fmt.Errorf("line %d is not a YAML mapping; write each attribute as name: value", root.Line)
		default:
			mapping = root
		}
	}
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isEmpty(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && (node.Tag == "!!null" || node.Value == "")
}

// entriesOf returns a mapping's entries in the order of their names, since Doorstop sorts them when it saves.
func entriesOf(node *yaml.Node) []entry {
	var entries []entry
	for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
		key := node.Content[i]
		entries = append(entries, entry{plain(key), key.Line, resolve(node.Content[i+1])})
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	return entries
}

func (e entry) field() record.Field {
	return record.Field{Name: e.name, Value: plain(e.value), Line: e.line}
}

// plain returns any value as one line of text.
func plain(node *yaml.Node) string {
	var text strings.Builder
	writePlain(&text, node, false)
	return text.String()
}

func writePlain(text *strings.Builder, node *yaml.Node, isNested bool) {
	node = resolve(node)
	if node.Kind == yaml.ScalarNode {
		if !isEmpty(node) {
			text.WriteString(strings.Join(strings.Fields(node.Value), " "))
		}
		return
	}
	if isNested {
		text.WriteString("(")
		defer text.WriteString(")")
	}
	separator := ""
	for _, e := range entriesOf(node) {
		text.WriteString(separator + e.name + ": ")
		writePlain(text, e.value, true)
		separator = ", "
	}
	for i := 0; node.Kind == yaml.SequenceNode && i < len(node.Content); i++ {
		text.WriteString(separator)
		writePlain(text, node.Content[i], true)
		separator = ", "
	}
}
