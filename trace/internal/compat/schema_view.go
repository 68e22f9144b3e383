package compat

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// schema is the JSON Schemas that one value must satisfy together: those given, what they reference, and their allOf.
// With none, it allows anything.
type schema struct {
	parts []*node
	// orNull is set when it was written as a choice between null and something else.
	orNull bool
	// folded holds the choices that orNull stands for.
	folded []*node
}

func schemaOf(nodes ...*node) schema {
	var s schema
	seen := map[*node]bool{}
	for pending := slices.Clone(nodes); len(pending) > 0; {
		n := pending[0]
		if pending = pending[1:]; n == nil || seen[n] || n.isTrue() {
			continue
		}
		seen[n], s.parts = true, append(s.parts, n)
		pending = append(append(pending, n.target), n.get("allOf").list()...)
		for _, choice := range []*node{n.get("anyOf"), n.get("oneOf")} {
			if other := besideNull(choice); other != nil && n.get("type") == nil && len(nodes) == 1 && (choice == n.get("anyOf") || !namesNull(other)) {
				s.orNull, s.folded, pending = true, append(s.folded, choice), append(pending, other)
			}
		}
	}
	return s
}

// besideNull returns the other branch of a choice between two, if one is {"type": "null"}.
func besideNull(choice *node) *node {
	for i, branch := range choice.list() {
		if len(choice.items) == 2 && len(branch.fields) == 1 && branch.get("type").value() == "null" {
			return choice.items[1-i]
		}
	}
	return nil
}

// namesNull matters to a oneOf, which refuses a value that fits two branches.
func namesNull(branch *node) bool {
	return branch.resolved().get("nullable").isTrue() || slices.Contains(branch.resolved().get("type").values(), "null")
}

// all returns each value that the parts give a keyword.
func (s schema) all(keyword string) (values []*node) {
	for _, part := range s.parts {
		if value := part.get(keyword); value != nil && !slices.Contains(s.folded, value) {
			values = append(values, value)
		}
	}
	return values
}

func (s schema) first(keyword string) *node { return cmp.Or(s.all(keyword)...) }

func (s schema) keywords() (all []string) {
	for _, part := range s.parts {
		all = slices.AppendSeq(all, maps.Keys(part.fields))
	}
	return all
}

func (s schema) says(keyword string) bool { return slices.ContainsFunc(s.all(keyword), (*node).isTrue) }

func (s schema) allowsNothing() bool { return slices.ContainsFunc(s.parts, (*node).isFalse) }

// isClosed reports whether it refuses the properties that it does not name.
func (s schema) isClosed() bool {
	return slices.ContainsFunc(slices.Concat(s.all("additionalProperties"), s.all("unevaluatedProperties")), (*node).isFalse)
}

// name returns that of its first named part, or "".
func (s schema) name() string {
	if i := slices.IndexFunc(s.parts, func(n *node) bool { return n.named }); i >= 0 {
		return s.parts[i].key
	}
	return ""
}

// isOnly reports whether it is a definition and nothing more, as a bare reference to one is.
func (s schema) isOnly(name string) bool {
	for _, part := range s.parts {
		if part.named {
			return part.key == name
		}
		for keyword := range part.fields {
			if keyword != "$ref" && !isDocumentation(keyword) {
				return false
			}
		}
	}
	return false
}

func (s schema) identity() string {
	var id strings.Builder
	for _, part := range s.parts {
		fmt.Fprintf(&id, "%p", part)
	}
	return id.String()
}

// types returns the types that it allows. "number" here is a number with a fraction, so that no two overlap.
func (s schema) types() []string {
	allowed := []string{"array", "boolean", "integer", "null", "number", "object", "string"}
	for i, stated := range s.all("type") {
		names := stated.values()
		if slices.Contains(names, "number") {
			names = append(names, "integer")
		}
		if s.orNull || s.says("nullable") {
			names = append(names, "null")
		}
		if i == 0 {
			allowed = sortedSet(names)
		}
		allowed = without(allowed, without(allowed, names))
	}
	return allowed
}

func (s schema) spellTypes() string {
	types := s.types()
	if s.first("type") == nil {
		return "any"
	}
	if slices.Contains(types, "number") {
		types = without(types, []string{"integer"})
	}
	return strings.Join(types, " or ")
}

// property is what the parts say of one member of an object.
type property struct {
	schemas []*node
	// holder is the first part that names it.
	holder   *node
	at       Place
	required bool
}

// properties leaves out those that do not travel in a flow.
func (s schema) properties(f flow) map[string]*property {
	all := map[string]*property{}
	named := func(name string, holder, at *node) *property {
		if all[name] == nil {
			all[name] = &property{holder: holder, at: at.Place}
		}
		return all[name]
	}
	for _, part := range s.parts {
		for name, member := range part.get("properties").resolved().members() {
			p := named(name, part, member)
			p.schemas = append(p.schemas, member)
		}
	}
	for _, part := range s.parts {
		for _, name := range part.get("required").list() {
			named(name.text, part, name).required = true
		}
	}
	for name, p := range all {
		if member := schemaOf(p.schemas...); (f == writes && member.says("readOnly")) || (f == reads && member.says("writeOnly")) {
			delete(all, name)
		}
	}
	return all
}
