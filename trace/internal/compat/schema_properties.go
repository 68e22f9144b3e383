package compat

import (
	"cmp"
	"regexp"
	"slices"
)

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
		for name, member := range s.reading.get(part, "properties").resolved().members() {
			p := named(name, part, member)
			p.schemas = append(p.schemas, member)
		}
	}
	for _, part := range s.parts {
		for _, name := range s.reading.get(part, "required").list() {
			named(name.text, part, name).required = true
		}
	}
	for name, p := range all {
		member := s.reading.schemaOf(p.schemas...)
		if (f == writes && member.says("readOnly")) || (f == reads && member.says("writeOnly")) {
			delete(all, name)
		}
	}
	return all
}

func (w walk) properties(old, now schema) {
	for name, p := range paired(old.properties(w.flow), now.properties(w.flow)) {
		w := w
		// An inherited property belongs to the definition that names it.
		holder := cmp.Or(p.now, p.old).holder
		if holder.named && old.holds(holder.key) && now.holds(holder.key) {
			w = w.on(holder.key)
		}
		w = w.at("%s.%s", w.what, name)
		switch {
		case p.now == nil:
			w.changed(either(now.isClosed(), breaking, mayBreak), either(p.old.required, breaking, mayBreak),
				"property-removed", p.old.at.base(), "%s was removed", w.what)
		case p.old == nil:
			w.propertyAdded(p.now, old)
			w.earlierMeaning(name, old, now, p.now)
		default:
			w.propertyKept(name, old, now, p)
		}
	}
}

func (s schema) holds(name string) bool {
	return slices.ContainsFunc(s.parts, func(part *node) bool { return part.named && part.key == name })
}

func (w walk) propertyKept(name string, old, now schema, p versions[*property]) {
	w.requirement("property", p.old.required, p.now.required, p.now.at)
	if len(p.old.schemas) > 0 || !w.earlierMeaning(name, old, now, p.now) {
		w.subschemas(p.old.schemas, p.now.schemas)
	}
	wasClosed := p.old.holder.get("additionalProperties").isFalse()
	isClosed := p.now.holder.get("additionalProperties").isFalse()
	if wasClosed != isClosed && old.isClosed() && now.isClosed() {
		w.unmodelled(p.now.at, "%s moved between parts of an allOf, one of which refuses other properties", w.what)
	}
}

func (w walk) propertyAdded(p *property, old schema) {
	ifRead := either(old.isClosed(), mayBreak, compatible)
	switch {
	case p.required:
		w.changed(breaking, ifRead, "required-property-added", p.at, "%s was added, and is required", w.what)
	case old.isClosed():
		w.changed(compatible, ifRead, "property-added", p.at,
			"%s was added, where the earlier schema refuses other properties", w.what)
	default:
		w.changed(compatible, ifRead, "property-added", p.at, "%s was added, and is optional", w.what)
	}
	if len(p.schemas) > 0 {
		w.resolves(p.schemas[0])
	}
}

// earlierMeaning compares a property that is now described with what a pattern, or the rule for other properties,
// said of its name. It reports false if nothing did.
func (w walk) earlierMeaning(name string, old, now schema, p *property) bool {
	if len(p.schemas) == 0 {
		return false
	}
	meant := w.matching(name, old)
	if len(meant) == 0 {
		others := cmp.Or(old.first("additionalProperties"), old.first("unevaluatedProperties"))
		if len(others.members()) == 0 {
			return false
		}
		meant = []*node{others}
	}
	w.subschemas(meant, slices.Concat(p.schemas, w.matching(name, now)))
	return true
}

// matching returns the schemas of the patternProperties that a name fits.
func (w walk) matching(name string, s schema) (schemas []*node) {
	for _, patterns := range s.all("patternProperties") {
		members := patterns.resolved().members()
		for _, pattern := range sortedKeys(members) {
			fits, err := regexp.MatchString(pattern, name)
			if err != nil {
				w.unmodelled(patterns.Place, "%s is new and may fit the pattern %q", w.what, pattern)
			}
			if fits {
				schemas = append(schemas, members[pattern])
			}
		}
	}
	return schemas
}
