package config

import (
	"fmt"
	"reflect"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/words"
)

// decoder fills a Config from YAML nodes. It exists because yaml.v3 loses the
// order of mappings and the lines of values, and stops at no useful message.
type decoder struct {
	problems *problems
}

// value decodes node into target; key is the dotted name used in messages.
func (d decoder) value(node *yaml.Node, target reflect.Value, key string) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	switch {
	case node.Tag == "!!null":
	case target.Type() == reflect.TypeFor[*ident.Pattern]():
		parsed(d, node, target, key, "regular expression", ident.Compile)
	case target.Type() == reflect.TypeFor[LinePattern]():
		parsed(d, node, target, key, "regular expression", ParseLinePattern)
	case target.Type() == reflect.TypeFor[Glob]():
		parsed(d, node, target, key, "glob", ParseGlob)
	case target.Kind() == reflect.Struct:
		d.object(node, target, key)
	case target.Kind() == reflect.Slice:
		d.list(node, target, key)
	default:
		d.scalar(node, target, key)
	}
}

func parsed[T any](d decoder, node *yaml.Node, target reflect.Value, key, what string, parse func(string) (T, error)) {
	if node.Kind != yaml.ScalarNode {
		d.problems.add(node.Line, "%s must be a %s; put it in single quotes", key, what)
		return
	}
	value, err := parse(node.Value)
	if err != nil {
		d.problems.add(node.Line, "%s: '%s' is not a usable %s: %v", key, node.Value, what, err)
		return
	}
	target.Set(reflect.ValueOf(value))
}

func (d decoder) scalar(node *yaml.Node, target reflect.Value, key string) {
	if node.Kind == yaml.ScalarNode && node.Decode(target.Addr().Interface()) == nil {
		return
	}
	want := "one piece of text"
	switch target.Kind() {
	case reflect.Bool:
		want = "true or false"
	case reflect.Int:
		want = "a whole number"
	default:
	}
	d.problems.add(node.Line, "%s must be %s", key, want)
}

// list also takes a lone value as a list of one.
func (d decoder) list(node *yaml.Node, target reflect.Value, key string) {
	elements := node.Content
	if node.Kind != yaml.SequenceNode {
		elements = []*yaml.Node{node}
	}
	for _, element := range elements {
		if element.Tag == "!!null" {
			d.problems.add(element.Line, "%s has an empty entry; fill it in or remove it", key)
			continue
		}
		d.value(element, appendZero(target, element.Line), key)
	}
}

// named decodes a mapping into a list of structs that embed Entry.
func (d decoder) named(node *yaml.Node, target reflect.Value, key string) {
	for _, pair := range d.pairs(node, key) {
		entry := appendZero(target, pair.key.Line)
		entry.FieldByName("Name").SetString(pair.key.Value)
		if field, _ := fieldTagged(entry, ""); field.IsValid() {
			entry = field
		}
		d.value(pair.value, entry, key+"."+pair.key.Value)
	}
}

func (d decoder) object(node *yaml.Node, target reflect.Value, key string) {
	for _, pair := range d.pairs(node, key) {
		name := strings.TrimPrefix(key+"."+pair.key.Value, ".")
		switch field, option := fieldTagged(target, pair.key.Value); {
		case !field.IsValid():
			nearest := words.Nearest(pair.key.Value, keysOf(target.Type()), 1)[0]
			d.problems.add(pair.key.Line, "unknown key %q; the nearest valid key is %q", name, nearest)
		case option == "named":
			d.named(pair.value, field, name)
		default:
			noteLine(field, pair.key.Line)
			d.value(pair.value, field, name)
		}
	}
}

type pair struct{ key, value *yaml.Node }

// pairs returns the entries of a mapping, with those that "<<" merges in after its own.
func (d decoder) pairs(node *yaml.Node, key string) []pair {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node.Kind != yaml.MappingNode {
		if node.Tag != "!!null" {
			d.problems.add(node.Line, "%s must hold keys and values, written \"key: value\"", key)
		}
		return nil
	}
	var own, merged []pair
	lines := map[string]int{}
	for i := 0; i < len(node.Content); i += 2 {
		name, value := node.Content[i], node.Content[i+1]
		switch {
		case name.Tag == "!!merge" && value.Alias != nil && value.Alias.Line < node.Line:
			merged = append(merged, d.pairs(value, key)...)
		case lines[name.Value] != 0:
			d.problems.add(name.Line, "key %q repeats line %d; merge the two", name.Value, lines[name.Value])
		default:
			lines[name.Value] = name.Line
			own = append(own, pair{name, value})
		}
	}
	for _, p := range merged {
		if lines[p.key.Value] == 0 {
			own = append(own, p)
		}
	}
	return own
}

// appendZero grows a slice by one element, and returns it.
func appendZero(slice reflect.Value, line int) reflect.Value {
	slice.Set(reflect.Append(slice, reflect.Zero(slice.Type().Elem())))
	element := slice.Index(slice.Len() - 1)
	noteLine(element, line)
	return element
}

// noteLine sets the Line of a struct that has one.
func noteLine(value reflect.Value, line int) {
	if value.Kind() == reflect.Struct && value.FieldByName("Line").IsValid() {
		value.FieldByName("Line").SetInt(int64(line))
	}
}

func fieldTagged(object reflect.Value, key string) (field reflect.Value, option string) {
	for i := range object.NumField() {
		tag, tagged := object.Type().Field(i).Tag.Lookup("yaml")
		if name, option, _ := strings.Cut(tag, ","); tagged && name == key {
			return object.Field(i), option
		}
	}
	return reflect.Value{}, ""
}

func keysOf(object reflect.Type) []string {
	var keys []string
	for field := range object.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); name != "" {
			keys = append(keys, name)
		}
	}
	return keys
}

// problems collects every fault in one file, so that one run shows them all.
type problems struct {
	file string
	all  []error
}

func (p *problems) add(line int, format string, args ...any) {
	p.all = append(p.all, fmt.Errorf("%s:%d: %s", p.file, line, fmt.Sprintf(format, args...)))
}
