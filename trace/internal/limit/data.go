package limit

import (
	"fmt"
	"strings"

	"gopkg.in/yaml.v3"
)

// Brackets refuses JSON, or a language with the same brackets and strings, that is nested too deep for a
// parser that recurses. A string ends with its line, so that a lone quote in a comment hides nothing after it.
func Brackets(text string) error {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\n':
			quoted = false
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case c == ']' || c == '}':
			depth = max(depth-1, 0)
		case c == '[' || c == '{':
			if depth++; depth > Data {
				return TooDeep(lineAt(text, i), Data)
			}
		}
	}
	return nil
}

// TOML is Brackets for a language in which each dot of a key nests too. It counts every dot on a line.
func TOML(text string) error {
	number := 0
	for line := range strings.Lines(text) {
		if number++; strings.Count(line, ".") > Data {
			return TooDeep(number, Data)
		}
	}
	return Brackets(text)
}

// Glob refuses a pattern whose braces give too many choices, each of which is tried in turn.
func Glob(pattern string) error {
	choices := 1
	for _, group := range strings.Split(pattern, "{")[1:] {
		if choices *= 1 + strings.Count(group, ","); choices > GlobChoices {
			return &Error{Cause: fmt.Sprintf("its braces give more than %d choices", GlobChoices), Remedy: "write several globs"}
		}
	}
	return nil
}

func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

// YAML refuses a document that is too deep or too large once its aliases are written out. It takes
// time in proportion to the text, and whoever walks the document afterwards may follow every alias.
func YAML(document *yaml.Node) error {
	_, err := (&aliases{anchored: map[*yaml.Node]extent{}}).measure(document, 0)
	return err
}

// extent is the size of a value with its aliases written out.
type extent struct{ values, text, depth int }

func (e *extent) add(other extent) {
	e.values, e.text = e.values+other.values, e.text+other.text
}

type aliases struct {
	// anchored holds each value with an anchor, once it is whole.
	anchored map[*yaml.Node]extent
	// copied is what the aliases so far stand for.
	copied extent
}

// measure takes the number of lists and mappings around the node.
func (a *aliases) measure(node *yaml.Node, around int) (extent, error) {
	if node.Kind == yaml.AliasNode {
		return a.follow(node, around)
	}
	whole, own := extent{values: 1, text: len(node.Value)}, 0
	if node.Kind == yaml.MappingNode || node.Kind == yaml.SequenceNode {
		own = 1
	}
	if around+own > Data {
		return whole, TooDeep(node.Line, Data)
	}
	for _, child := range node.Content {
		part, err := a.measure(child, around+own)
		if err != nil {
			return whole, err
		}
		whole.add(part)
		whole.depth = max(whole.depth, part.depth)
	}
	if whole.depth += own; node.Anchor != "" {
		a.anchored[node] = whole
	}
	return whole, nil
}

func (a *aliases) follow(alias *yaml.Node, around int) (extent, error) {
	target, isWhole := a.anchored[alias.Alias]
	switch a.copied.add(target); {
	case !isWhole:
		return target, &Error{alias.Line, fmt.Sprintf("the anchor %s holds itself", alias.Value), "write the value out"}
	case a.copied.values > AliasValues || Size(a.copied.text) > AliasText:
		return target, &Error{alias.Line, fmt.Sprintf("its aliases stand for more than %d values or %s", AliasValues, AliasText), "use fewer aliases"}
	case around+target.depth > Data:
		return target, TooDeep(alias.Line, Data)
	}
	return target, nil
}
