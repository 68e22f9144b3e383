package compat

import "slices"

// choice judges the branches of a oneOf or an anyOf.
func (w walk) choice(keyword string, old, now *node, whole schema) {
	if !old.is(listNode) || !now.is(listNode) {
		w.same(keyword, old, now)
		return
	}
	// A discriminator sends the name of the branch. Without one, a oneOf refuses a value that fits two branches.
	byName := whole.first("discriminator") != nil
	exclusive := keyword == "oneOf" && !byName
	name := func(branch *node) string { return schemaOf(branch).name() }
	sameName := func(a, b *node) bool { return name(a) != "" && name(a) == name(b) }
	sameShape := func(a, b *node) bool {
		return (!byName || name(a) == name(b)) && equalButForProse(a.resolved(), b.resolved())
	}
	likeType := func(a, b *node) bool { return name(a) == "" && name(b) == "" && shareType(a, b) }
	for _, branch := range match(old.items, now.items, sameName, sameShape, likeType) {
		overlaps := exclusive && overlapsAnother(branch.now, now)
		switch {
		case branch.now == nil:
			w.changed(breaking, compatible, "branch-removed", branch.old.base(), "%s lost a branch of its %s", w.what, keyword)
		case branch.old == nil:
			w.changed(either(overlaps, mayBreak, compatible), mayBreak, "branch-added", branch.now.Place, "%s gained a branch of its %s", w.what, keyword)
			w.resolves(branch.now)
		default:
			w.branch(branch.old, branch.now, overlaps)
		}
	}
}

func shareType(a, b *node) bool {
	types := schemaOf(a).types()
	return len(without(types, schemaOf(b).types())) < len(types)
}

func overlapsAnother(branch, choice *node) bool {
	return slices.ContainsFunc(choice.items, func(other *node) bool { return other != branch && shareType(other, branch) })
}

// branch also reports one that may now take values of another.
func (w walk) branch(old, now *node, overlaps bool) {
	w.schema(old, now)
	was, is := schemaOf(old), schemaOf(now)
	required := func(s schema) (names []string) {
		for _, list := range s.all("required") {
			names = append(names, list.values()...)
		}
		return names
	}
	if overlaps && len(without(is.types(), was.types()))+len(without(required(was), required(is))) > 0 {
		w.changed(mayBreak, compatible, "branches-overlap", now.Place, "a branch of %s takes more, and its oneOf refuses a value that fits two", w.what)
	}
}

func (w walk) discriminator(old, now *node) {
	if !old.is(objectNode) || !now.is(objectNode) {
		w.same("discriminator", old, now)
		return
	}
	w.rest(old, now, "mapping")
	w.each(old.get("mapping"), now.get("mapping"), func(value string, old, now *node) {
		switch {
		case now == nil:
			w.changed(breaking, compatible, "mapping-removed", old.base(), "the discriminator of %s may no longer be %q", w.what, value)
		case old == nil:
			w.changed(compatible, mayBreak, "mapping-added", now.Place, "the discriminator of %s may now be %q", w.what, value)
		case old.target == nil || now.target == nil:
			w.unresolved(now, now.Place)
		default:
			w.schema(old.target, now.target)
		}
	})
}
