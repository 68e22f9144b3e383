package compat

import "slices"

// A schema can allow or refuse null in many ways. So null is judged apart from all other values, by validating it.

// null judges whether a value may be null.
func (w walk) null(old, now schema, at Place) {
	was, is := old.allowsNull(), now.allowsNull()
	if w.reading == asTools && old.isUntyped() && now.isUntyped() {
		// Tools for OpenAPI 3.0 refuse null without "nullable", even where no type is stated.
		was, is = old.says("nullable"), now.says("nullable")
	}
	switch {
	case was && !is:
		w.changed(breaking, compatible, "type-changed", at, "%s may no longer be null", w.what)
	case is && !was:
		w.changed(compatible, breaking, "type-changed", at, "%s may now be null", w.what)
	}
}

// isUntyped reports whether nothing but "nullable" bears on null.
func (s schema) isUntyped() bool {
	return !slices.ContainsFunc(s.keywords(), func(keyword string) bool {
		return slices.Contains([]string{"type", "enum", "const", "anyOf", "oneOf", "not", "if"}, keyword)
	})
}

func (s schema) allowsNull() bool {
	if s.reading == asTools && s.says("nullable") {
		return true
	}
	check := nullCheck{s.reading, map[*node]bool{}}
	return check.count(s.roots) == len(s.roots)
}

// nullCheck validates null against schemas.
type nullCheck struct {
	reading
	// known holds the result for each schema that was met, which ends a ring of references.
	known map[*node]bool
}

// count returns how many of the schemas allow null.
func (c nullCheck) count(schemas []*node) (allowing int) {
	for _, n := range schemas {
		if c.allows(n) {
			allowing++
		}
	}
	return allowing
}

func (c nullCheck) allows(n *node) bool {
	if !n.is(objectNode) {
		return !n.isFalse()
	}
	_, wasMet := c.known[n]
	if !wasMet {
		c.known[n] = true
		c.known[n] = c.isNullable(n) || (c.fitsValues(n) && c.fitsSubschemas(n))
	}
	return c.known[n]
}

// isNullable reports whether "nullable" allows null whatever else a schema says, as it does for tools.
func (c nullCheck) isNullable(n *node) bool {
	return c.reading == asTools && (n.get("nullable").isTrue() || n.resolved().get("nullable").isTrue())
}

func (c nullCheck) fitsValues(n *node) bool {
	types, values, constant := c.get(n, "type"), c.get(n, "enum").resolved(), c.get(n, "const")
	isWidened := c.reading == asOpenAPI30 && n.get("nullable").isTrue()
	switch {
	case types != nil && !isWidened && !slices.Contains(types.values(), "null"):
		return false
	case values != nil && !slices.ContainsFunc(values.list(), (*node).isNull):
		return false
	}
	return constant == nil || constant.isNull()
}

func (c nullCheck) fitsSubschemas(n *node) bool {
	allOf, anyOf, oneOf := c.get(n, "allOf").list(), c.get(n, "anyOf").list(), c.get(n, "oneOf").list()
	negated, condition := c.get(n, "not"), c.get(n, "if")
	switch {
	case !c.allows(n.target), c.count(allOf) < len(allOf):
		return false
	case anyOf != nil && c.count(anyOf) == 0, oneOf != nil && c.count(oneOf) == 0:
		return false
	case c.count(oneOf) > 1 && !slices.ContainsFunc(oneOf, c.isNullable), negated != nil && c.allows(negated):
		return false
	case condition == nil:
		return true
	case c.allows(condition):
		return c.allows(c.get(n, "then"))
	}
	return c.allows(c.get(n, "else"))
}

// branchesBesideNull returns the branches of a choice, less those that stand for null alone.
func branchesBesideNull(choice *node) []*node {
	return slices.DeleteFunc(slices.Clone(choice.list()), isOnlyNull)
}

func isOnlyNull(branch *node) bool {
	namesNull := false
	for keyword, value := range branch.members() {
		switch {
		case keyword == "type" && value.is(stringNode) && value.text == "null",
			keyword == "const" && value.isNull(),
			keyword == "enum" && len(value.items) == 1 && value.items[0].isNull():
			namesNull = true
		case keyword != "nullable" && !isDocumentation(keyword):
			return false
		}
	}
	return namesNull
}
