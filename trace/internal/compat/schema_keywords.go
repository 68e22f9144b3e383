package compat

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/trace/words"
)

// keyword judges one keyword of two schemas. One that has no case here must be the same on both sides.
func (w walk) keyword(keyword string, old, now schema) {
	was, is := old.all(keyword), now.all(keyword)
	switch {
	case isDocumentation(keyword), len(was)+len(is) == 0:
	case isStructure(keyword, slices.Concat(was, is)), keyword == "readOnly" && w.flow != bothWays, keyword == "writeOnly" && w.flow != bothWays:
	case keyword == "additionalProperties" && min(len(was), len(is)) == 0 && now.first("unevaluatedProperties") != nil:
		w.unmodelled(placeAmong(was, is), "what is left to the unevaluatedProperties of %s changed", w.what)
	case keyword == "additionalProperties" || keyword == "propertyNames":
		w.at("any other property of %s", w.what).subschemas(was, is)
	case keyword == "items" && !old.first(keyword).is(listNode) && !now.first(keyword).is(listNode):
		w.at("%s[]", w.what).subschemas(was, is)
	case len(was) <= 1 && len(is) <= 1:
		w.single(keyword, old.first(keyword), now.first(keyword), now)
	case len(was) == len(is) && (keyword == "oneOf" || keyword == "anyOf"):
		for i := range was {
			w.choice(keyword, was[i], is[i], now)
		}
	case !slices.EqualFunc(was, is, equalButForProse), holdsData(keyword) && !slices.EqualFunc(was, is, equal):
		w.unmodelled(placeAmong(was, is), "%q of %s stands in several parts of an allOf and changed", keyword, w.what)
	}
}

// holdsData is true of the keywords in whose value a "description" is no prose.
func holdsData(keyword string) bool {
	return keyword == "enum" || keyword == "const" || keyword == "default"
}

// isStructure holds for the keywords that schemaOf, types and properties read, if they are well formed.
func isStructure(keyword string, values []*node) bool {
	switch keyword {
	case "$defs", "definitions":
		return true
	case "properties":
		return absentOr(objectNode, values...) &&
			!slices.ContainsFunc(values, func(n *node) bool { return n.resolved().ref != "" })
	case "allOf", "required":
		return absentOr(listNode, values...)
	case "type":
		// An unquoted null in YAML is no name of a type, and tools read it in different ways.
		return !slices.ContainsFunc(values, func(n *node) bool {
			return !n.is(stringNode) && (!n.is(listNode) || !absentOr(stringNode, n.items...))
		})
	case "$ref":
		return absentOr(stringNode, values...)
	}
	return keyword == "nullable" && absentOr(wordNode, values...)
}

func (w walk) single(keyword string, old, now *node, whole schema) {
	at := placeOf(old, now)
	switch keyword {
	case "oneOf", "anyOf":
		w.choice(keyword, old, now, whole)
	case "discriminator":
		w.discriminator(old, now)
	case "not", "if", "then", "else", "contains", "unevaluatedItems", "unevaluatedProperties", "additionalItems", "contentSchema":
		w.unchanged(keyword, old, now)
	case "patternProperties":
		w.each(old, now, func(pattern string, old, now *node) {
			if old == nil || now == nil {
				w.same(keyword, old, now)
			} else {
				w.at("%s./%s/", w.what, pattern).subschemas([]*node{old}, []*node{now})
			}
		})
	case "enum":
		w.enum(old.resolved(), now.resolved(), at)
	default:
		if !equal(old, now) {
			w.constraint(keyword, old, now, at)
		}
	}
}

// unchanged is for a schema whose effect is not modelled. Its documentation may change.
func (w walk) unchanged(keyword string, old, now *node) {
	if equal(old, now) {
		return
	}
	apart := w.apart()
	apart.steps = w.steps
	// A ring through these keywords would start a new walk for ever.
	was, is := w.reading.schemaOf(old), w.reading.schemaOf(now)
	visit := schemaVisit{old: was.identity(), now: is.identity(), reading: w.reading}
	if !w.visited[visit] {
		w.visited[visit] = true
		for seen := range w.visited {
			apart.visited[seen] = seen.flow == 0
		}
		apart.schemas(was, is, false)
	}
	if w.steps = min(apart.steps, mostSteps); old == nil || now == nil || len(*apart.findings) > 0 {
		w.unmodelled(placeOf(old, now), "%q of %s changed", keyword, w.what)
	}
}

// constraint judges a keyword with a plain value that differs.
func (w walk) constraint(keyword string, old, now *node, at Place) {
	report := func(fewer, more bool) {
		w.changed(either(fewer, breaking, compatible), either(more, mayBreak, compatible), "constraint-changed", at, "%q of %s changed from %s to %s", keyword, w.what, old, now)
	}
	was, wasErr := strconv.ParseFloat(old.value(), 64)
	is, isErr := strconv.ParseFloat(now.value(), 64)
	numbers := wasErr == nil && isErr == nil && was != is
	switch lower, upper := isBound(keyword, "min"), isBound(keyword, "max"); {
	case keyword == "default":
		w.changed(mayBreak, either(old == nil, compatible, mayBreak), "default-changed", at, "the default of %s changed from %s to %s", w.what, old, now)
	case (keyword == "uniqueItems" || strings.HasPrefix(keyword, "exclusive")) && isFlag(old) && isFlag(now):
		if old.isTrue() != now.isTrue() {
			report(now.isTrue(), old.isTrue())
		}
	case (lower || upper) && numbers:
		report(lower == (is > was), lower != (is > was))
	case lower && keyword != "minimum" && keyword != "exclusiveMinimum" && cmp.Or(old, now).text == "0" && (old == nil || now == nil):
	case (lower || upper || slices.Contains([]string{"pattern", "multipleOf", "const", "format"}, keyword)) && (old == nil || now == nil):
		report(old == nil, now == nil)
	case keyword == "const", keyword == "format":
		change := old.value() + " " + now.value()
		wider, narrower := change == "int32 int64" || change == "float double", change == "int64 int32" || change == "double float"
		w.changed(either(wider, compatible, breaking), either(narrower, compatible, breaking), keyword+"-changed", at, "%q of %s changed from %s to %s", keyword, w.what, old, now)
	default:
		w.unmodelled(at, "%q of %s changed", keyword, w.what)
	}
}

func isFlag(n *node) bool { return n == nil || n.isTrue() || n.isFalse() }

func isBound(keyword, end string) bool {
	measure, bounds := strings.CutPrefix(strings.Replace(keyword, "exclusiveM", "m", 1), end)
	return bounds && slices.Contains([]string{"imum", "Length", "Items", "Properties"}, measure)
}

func (w walk) enum(old, now *node, at Place) {
	switch {
	case old == nil:
		w.changed(breaking, compatible, "enum-added", at, "%s is now limited to a list of values", w.what)
	case now == nil:
		w.changed(compatible, mayBreak, "enum-removed", at, "%s is no longer limited to a list of values", w.what)
	case old.kind != listNode || now.kind != listNode:
		w.same("enum", old, now)
	default:
		was := slices.DeleteFunc(slices.Clone(old.items), (*node).isNull)
		is := slices.DeleteFunc(slices.Clone(now.items), (*node).isNull)
		lost, gained := valuesOnlyIn(was, is), valuesOnlyIn(is, was)
		if len(lost) > 0 {
			w.changed(breaking, compatible, "enum-value-removed", at, "%s may no longer be %s", w.what, words.Some(lost))
		}
		if len(gained) > 0 {
			w.changed(compatible, mayBreak, "enum-value-added", at, "%s may now be %s", w.what, words.Some(gained))
		}
	}
}

func valuesOnlyIn(values, others []*node) (spelt []string) {
	alike := map[string][]*node{}
	for _, value := range others {
		alike[value.text] = append(alike[value.text], value)
	}
	for _, value := range values {
		if !slices.ContainsFunc(alike[value.text], func(n *node) bool { return equal(n, value) }) {
			spelt = append(spelt, value.String())
		}
	}
	return spelt
}
