package compat

import (
	"encoding/json"
	"fmt"
	"path"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/limit"
)

func parseDocument(file, text string) (root *node, err error) {
	if path.Ext(file) == ".json" {
		root, err = parseJSON(file, text)
	} else {
		root, err = parseYAML(file, text)
	}
	if err != nil {
		return nil, err
	}
	root.key, root.Line = strings.TrimSuffix(strings.TrimSuffix(path.Base(file), path.Ext(file)), ".schema"), 1
	return root, nil
}

// set refuses a key with two values, since readers differ on which holds.
func (n *node) set(key string, value *node) error {
	if other := n.fields[key]; other != nil && !equal(other, value) {
		return &Fault{value.Place, fmt.Sprintf("the key %q stands twice; keep one", key)}
	}
	if n.fields[key] = value; value.key == "" {
		value.key, value.rank = key, len(n.fields)
	}
	if key == "$ref" && value.kind == stringNode {
		n.ref = value.text
	}
	return nil
}

type jsonParser struct {
	*json.Decoder
	text string
	// at is the place of the byte at offset.
	at     Place
	offset int
}

func parseJSON(file, text string) (*node, error) {
	p := jsonParser{Decoder: json.NewDecoder(strings.NewReader(text)), text: text, at: Place{Path: file, Line: 1}}
	p.UseNumber()
	root, err := p.value(0)
	if err == nil && strings.TrimSpace(text[p.offset:]) != "" {
		err = &Fault{p.at, "not valid JSON: text follows the value"}
	}
	return root, err
}

func (p *jsonParser) token() (json.Token, error) {
	token, err := p.Token()
	end := int(p.InputOffset())
	p.at.Line, p.offset = p.at.Line+strings.Count(p.text[p.offset:end], "\n"), end
	if err != nil {
		return nil, &Fault{p.at, "not valid JSON: " + err.Error()}
	}
	return token, nil
}

func (p *jsonParser) value(depth int) (*node, error) {
	token, err := p.token()
	if err != nil {
		return nil, err
	}
	switch token := token.(type) {
	case string:
		return &node{Place: p.at, text: token}, nil
	case json.Number:
		return numberAt(p.at, token.String()), nil
	case bool:
		return &node{Place: p.at, kind: wordNode, text: fmt.Sprint(token)}, nil
	case json.Delim:
		return p.container(token, depth)
	}
	return &node{Place: p.at, kind: wordNode, text: "null"}, nil
}

func (p *jsonParser) container(opening json.Delim, depth int) (*node, error) {
	if depth >= limit.Data {
		return nil, faultIn(p.at.Path, limit.TooDeep(p.at.Line, limit.Data))
	}
	n := &node{Place: p.at, kind: listNode}
	if opening == '{' {
		n.kind, n.fields = objectNode, map[string]*node{}
	}
	for p.More() {
		member, err := p.value(depth + 1)
		if err != nil {
			return nil, err
		}
		if n.kind == listNode {
			n.items = append(n.items, member)
			continue
		}
		value, err := p.value(depth + 1)
		if err == nil {
			err = n.set(member.text, value)
		}
		if err != nil {
			return nil, err
		}
	}
	_, err := p.token()
	return n, err
}

type yamlParser struct {
	file string
	// anchored holds each node with an anchor, once it is whole.
	anchored map[*yaml.Node]*node
	// merged counts the members that merge keys have copied, and depth the lists and mappings that are open.
	merged, depth int
}

func parseYAML(file, text string) (*node, error) {
	first, second, fault := config.DecodeYAML(text)
	switch {
	case fault != nil:
		return nil, &Fault{Place{Path: file, Line: fault.Line}, "not valid YAML: " + fault.Cause}
	case len(first.Content) == 0:
		return nil, &Fault{Place{Path: file}, "it is empty"}
	case len(second.Content) > 0 && second.Content[0].ShortTag() != "!!null":
		return nil, &Fault{Place{Path: file, Line: second.Line}, "it holds several YAML documents; give each its own file"}
	}
	return (&yamlParser{file: file, anchored: map[*yaml.Node]*node{}}).value(first.Content[0], 1)
}

// value takes the line of the value's key, which is where people look for it.
func (p *yamlParser) value(y *yaml.Node, line int) (n *node, err error) {
	at := Place{Path: p.file, Line: line}
	if y.Kind == yaml.MappingNode || y.Kind == yaml.SequenceNode {
		if p.depth++; p.depth > limit.Data {
			return nil, faultIn(p.file, limit.TooDeep(line, limit.Data))
		}
		defer func() { p.depth-- }()
	}
	switch tag := y.ShortTag(); {
	case y.Kind == yaml.AliasNode && p.anchored[y.Alias] == nil:
		return nil, &Fault{at, fmt.Sprintf("the anchor %s holds itself; use $ref", y.Value)}
	case y.Kind == yaml.AliasNode:
		return p.anchored[y.Alias], nil
	case !strings.HasPrefix(tag, "!!"):
		return nil, &Fault{at, fmt.Sprintf("the tag %s means something only to another tool", tag)}
	case y.Kind == yaml.MappingNode:
		n, err = p.mapping(y, at)
	case y.Kind == yaml.SequenceNode:
		n = &node{Place: at, kind: listNode, items: make([]*node, len(y.Content))}
		for i := 0; i < len(y.Content) && err == nil; i++ {
			n.items[i], err = p.value(y.Content[i], y.Content[i].Line)
		}
	case tag == "!!int" || tag == "!!float":
		n = numberAt(at, y.Value)
	case tag == "!!bool":
		n = &node{Place: at, kind: wordNode, text: strings.ToLower(y.Value)}
	case tag == "!!null":
		n = &node{Place: at, kind: wordNode, text: "null"}
	default:
		n = &node{Place: at, text: y.Value}
	}
	if y.Anchor != "" {
		p.anchored[y] = n
	}
	return n, err
}

func (p *yamlParser) mapping(y *yaml.Node, at Place) (*node, error) {
	n := &node{Place: at, kind: objectNode, fields: make(map[string]*node, len(y.Content)/2)}
	var bases []*node
	for i := 0; i < len(y.Content); i += 2 {
		key := y.Content[i]
		value, err := p.value(y.Content[i+1], key.Line)
		switch {
		case err != nil:
		case key.Kind != yaml.ScalarNode:
			err = &Fault{value.Place, "a key is not plain text"}
		case key.ShortTag() == "!!merge":
			bases = append(append(bases, value), value.items...)
		default:
			err = n.set(key.Value, value)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, base := range bases {
		if p.merged += len(base.fields); p.merged > limit.AliasValues {
			return nil, &Fault{at, fmt.Sprintf("its merge keys copy more than %d members; use $ref", limit.AliasValues)}
		}
		for key, value := range base.fields {
			if n.fields[key] == nil {
				_ = n.set(key, value) // The key is new.
			}
		}
	}
	return n, nil
}
