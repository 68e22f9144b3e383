package compat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// parametersOf names each parameter as it travels. Those of an operation replace those of its path.
func parametersOf(item pathItem, operation *node) map[string]*node {
	inPath := pathParameter().FindAllString(item.path, -1)
	all := map[string]*node{}
	for _, parameter := range slices.Concat(item.get("parameters").resolved().list(), operation.get("parameters").resolved().list()) {
		p := parameter.resolved()
		in, name := p.get("in").value(), cmp.Or(p.get("name").value(), p.ref)
		switch position := slices.Index(inPath, "{"+name+"}"); {
		case in == "header":
			name = strings.ToLower(name)
		case in == "path" && position >= 0:
			name = fmt.Sprint(position + 1)
		}
		all[strings.TrimSpace(in+" parameter "+name)] = parameter
	}
	return all
}

// parameter judges a parameter, or the header of a response.
func (w walk) parameter(old, now *node) {
	old, now, ok := w.follow(old, now)
	switch {
	case !ok:
	case now == nil:
		w.changed(mayBreak, either(old.get("required").isTrue(), breaking, mayBreak), "parameter-removed", old.base(), "%s was removed", w.what)
	case old == nil && now.get("required").isTrue():
		w.changed(breaking, compatible, "required-parameter-added", now.Place, "%s was added, and is required", w.what)
	case old == nil:
		w.changed(compatible, compatible, "parameter-added", now.Place, "%s was added, and is optional", w.what)
		w.resolves(now)
	default:
		w.required("parameter", old, now)
		if was, is := serialisation(old), serialisation(now); was != is {
			w.find(breaking, "style-changed", now.Place, "%s is written as %s, no longer as %s", w.what, is, was)
		}
		w.schema(old.get("schema"), w.schemaForOldValues(old, now))
		w.content(old.get("content"), now.get("content"))
		w.rest(old, now, "name", "in", "required", "style", "explode", "schema", "content")
	}
}

// schemaForOldValues returns the schema that the values of an earlier parameter must now fit. That is the schema of an
// item if a query parameter became a plain list, since "?a=1" is also a list of one.
func (w walk) schemaForOldValues(old, now *node) *node {
	list := now.get("schema")
	isPlainList := slices.Equal(asTools.schemaOf(list).types(), []string{"array"}) && list.get("items") != nil &&
		len(slices.DeleteFunc(sortedKeys(list.members()), isDocumentation)) == 2
	if w.flow == writes && isPlainList && !isComposite(old) && serialisation(now) == "form" {
		return list.get("items")
	}
	return list
}

func isComposite(parameter *node) bool {
	types := asTools.schemaOf(parameter.get("schema")).types()
	return slices.Contains(types, "array") || slices.Contains(types, "object")
}

func (w walk) required(code string, old, now *node) {
	if was, is := old.get("required"), now.get("required"); isFlag(was) && isFlag(is) {
		w.requirement(code, was.isTrue(), is.isTrue(), now.Place)
	} else {
		w.same("required", was, is)
	}
}

// serialisation fills in the defaults. Exploding has an effect only on arrays and objects.
func serialisation(parameter *node) string {
	style := "simple"
	if in := parameter.get("in").value(); in == "query" || in == "cookie" {
		style = "form"
	}
	style = cmp.Or(parameter.get("style").value(), style)
	explode := parameter.get("explode")
	if explode == nil || explode.isTrue() == (style == "form") || !isComposite(parameter) {
		return style
	}
	return fmt.Sprintf("%s with explode: %s", style, explode)
}

func (w walk) body(old, now *node) {
	old, now, ok := w.follow(old, now)
	switch {
	case !ok, old == nil && now == nil:
	case now == nil:
		w.changed(mayBreak, breaking, "body-removed", old.base(), "%s no longer has a body", w.what)
	case old == nil:
		w.changed(either(now.get("required").isTrue(), breaking, compatible), compatible, "body-added", now.Place, "%s now has a body", w.what)
		w.resolves(now)
	default:
		w.required("body", old, now)
		w.content(old.get("content"), now.get("content"))
		w.rest(old, now, "required", "content")
	}
}

func (w walk) headers(old, now *node) {
	if old, now, ok := w.follow(old, now); ok {
		for name, header := range paired(lowerKeys(old), lowerKeys(now)) {
			w.at("the header %s of %s", name, w.what).parameter(header.old, header.now)
		}
	}
}

func lowerKeys(n *node) map[string]*node {
	members := map[string]*node{}
	for key, member := range paired(nil, n.members()) {
		members[strings.ToLower(key)] = member.now
	}
	return members
}
