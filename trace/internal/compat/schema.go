package compat

import (
	"cmp"
	"slices"
)

// jsonSchema is a schema in a file of its own. Nothing says who writes its documents and who reads them, so both must go on working.
type jsonSchema struct{ root *node }

func (s *jsonSchema) compare(later model, j judge) {
	now := later.(*jsonSchema)
	w := newWalk(j).on(now.root.key)
	w.roots = versions[*node]{s.root, now.root}
	w.schema(s.root, now.root)
	for _, section := range []string{"$defs", "definitions"} {
		w.definitions(s.root.get(section), now.root.get(section), walk.schema)
	}
}

type schemaVisit struct {
	old, now, subject string
	flow              flow
	reading           reading
	inBranch          bool
}

// mostSteps bounds the schemas that one walk compares, since allOf can combine a few into very many.
const mostSteps = 1_000_000

// subschemas compares, in the walk's reading, the schemas that one value must satisfy on each side.
func (w walk) subschemas(old, now []*node) {
	w.schemas(w.reading.schemaOf(old...), w.reading.schemaOf(now...), false)
}

// branches compares two branches of a choice.
func (w walk) branches(old, now *node) {
	w.schemas(w.reading.schemaOf(old), w.reading.schemaOf(now), true)
}

// schemas judges each keyword by whether it now allows fewer values or more.
// Null is not judged in a branch, since it was for the choice as a whole.
func (w walk) schemas(old, now schema, inBranch bool) {
	if len(old.parts)+len(now.parts) == 0 {
		return
	}
	if name := now.name(); old.isOnly(name) && now.isOnly(name) {
		old, now, w = old.definition(w), now.definition(w), w.on(name)
	}
	visit := schemaVisit{old.identity(), now.identity(), w.subject, w.flow, w.reading, inBranch}
	at := placeAmong(old.parts, now.parts)
	if w.visited[visit] || w.steps > mostSteps {
		return
	}
	w.visited[visit] = true
	if w.steps++; w.steps > mostSteps {
		w.about("").find(unknown, "too-complex", at, "the comparison stopped after %d schemas", mostSteps)
	}
	switch {
	case !w.readable(old, now), old.allowsNothing() && now.allowsNothing():
	case now.allowsNothing():
		w.changed(breaking, compatible, "values-refused", at, "%s is no longer allowed", w.what)
	case old.allowsNothing():
		w.changed(compatible, mayBreak, "values-allowed", at, "%s is now allowed", w.what)
	case old.isChoice() != now.isChoice():
		// What one side says outright, the other may say in its branches.
		w.unmodelled(at, "%s became a choice of schemas or ceased to be one", w.what)
	default:
		if !inBranch {
			w.null(old, now, at)
		}
		w.types(old, now, at)
		w.properties(old, now)
		for _, keyword := range sortedSet(old.keywords(), now.keywords()) {
			w.keyword(keyword, old, now)
		}
	}
}

// definition drops the references that lead to a named schema, so that all its uses are one visit.
func (s schema) definition(w walk) schema {
	for ; !s.parts[0].named; s.parts = s.parts[1:] {
		w.judged[s.parts[0]] = true
	}
	return s
}

func placeAmong(old, now []*node) Place { return placeOf(cmp.Or(old...), cmp.Or(now...)) }

// readable reports the references that do not resolve, and the parts that are no schemas.
func (w walk) readable(old, now schema) bool {
	parts := slices.Concat(now.parts, old.parts)
	for _, part := range parts {
		w.judged[part] = true
	}
	for i, part := range parts {
		at := part.Place
		if i >= len(now.parts) {
			at = at.base()
		}
		switch {
		case part.ref != "" && part.target == nil:
			w.unresolved(part, at)
			return false
		case part.kind != objectNode && !part.isFalse():
			if !slices.EqualFunc(old.parts, now.parts, equal) {
				w.unmodelled(at, "%s is not a JSON Schema and changed", w.what)
			}
			return false
		}
	}
	return true
}

func (w walk) types(old, now schema, at Place) {
	lost, gained := len(without(old.types(), now.types())) > 0, len(without(now.types(), old.types())) > 0
	if lost || gained {
		w.changed(either(lost, breaking, compatible), either(gained, breaking, compatible), "type-changed", at,
			"the type of %s changed from %s to %s", w.what, old.spellTypes(), now.spellTypes())
	}
}

func (s schema) isChoice() bool { return s.first("oneOf") != nil || s.first("anyOf") != nil }

// resolves reports a reference in something new that leads nowhere. It looks no further than what a reference names.
func (w walk) resolves(n *node) {
	seen := map[*node]bool{}
	for pending := []*node{n}; len(pending) > 0; pending = pending[1:] {
		switch n := pending[0]; {
		case seen[n]:
		case n.resolved().ref != "":
			w.unresolved(n.resolved(), n.Place)
		default:
			seen[n], pending = true, append(pending, n.children()...)
		}
	}
}

// requirement judges whether a property, a parameter or a body must be there.
func (w walk) requirement(code string, was, is bool, at Place) {
	switch {
	case is && !was:
		w.changed(breaking, compatible, code+"-became-required", at, "%s became required", w.what)
	case was && !is:
		w.changed(compatible, breaking, code+"-became-optional", at, "%s became optional", w.what)
	}
}
