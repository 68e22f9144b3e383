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
	reading reading
	// roots holds the schemas that were given, and parts all that they lead to.
	roots, parts []*node
	// folded holds each choice between null and one other branch. That branch is among the parts.
	folded []*node
}

func (r reading) schemaOf(nodes ...*node) schema {
	s := schema{reading: r, roots: nodes}
	seen := map[*node]bool{}
	for pending := slices.Clone(nodes); len(pending) > 0; pending = pending[1:] {
		n := pending[0]
		if n == nil || seen[n] || n.isTrue() {
			continue
		}
		seen[n] = true
		s.parts = append(s.parts, n)
		pending = append(append(pending, n.target), r.get(n, "allOf").list()...)
		for _, choice := range []*node{r.get(n, "anyOf"), r.get(n, "oneOf")} {
			others := branchesBesideNull(choice)
			if len(others) == 1 && len(choice.items) > 1 && !others[0].resolved().isFalse() {
				s.folded = append(s.folded, choice)
				pending = append(pending, others[0])
			}
		}
	}
	return s
}

// all returns each value that the parts give a keyword.
func (s schema) all(keyword string) (values []*node) {
	for _, part := range s.parts {
		value := s.reading.get(part, keyword)
		if value != nil && !slices.Contains(s.folded, value) {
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

// types returns the types that it allows, but for null. "number" here has a fraction, so that no two overlap.
func (s schema) types() []string {
	allowed := []string{"array", "boolean", "integer", "number", "object", "string"}
	for i, stated := range s.all("type") {
		names := without(stated.values(), []string{"null"})
		if slices.Contains(names, "number") {
			names = append(names, "integer")
		}
		if i == 0 {
			allowed = sortedSet(names)
		}
		allowed = common(allowed, names)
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
	return cmp.Or(strings.Join(types, " or "), "null")
}
