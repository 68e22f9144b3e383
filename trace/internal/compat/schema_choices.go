package compat

// choice judges the branches of a oneOf or an anyOf.
func (w walk) choice(keyword string, old, now *node, whole schema) {
	if !old.is(listNode) || !now.is(listNode) {
		w.same(keyword, old, now)
		return
	}
	// A discriminator sends the name of the branch. Without one, a oneOf refuses a value that fits two branches.
	byName := whole.first("discriminator") != nil
	exclusive := keyword == "oneOf" && !byName
	name := func(branch *node) string { return w.reading.schemaOf(branch).name() }
	sameName := func(a, b *node) bool { return name(a) != "" && name(a) == name(b) }
	sameShape := func(a, b *node) bool {
		return (!byName || name(a) == name(b)) && equalButForProse(a.resolved(), b.resolved())
	}
	likeType := func(a, b *node) bool {
		shared := common(w.reading.schemaOf(a).types(), w.reading.schemaOf(b).types())
		return name(a) == "" && name(b) == "" && len(shared) > 0
	}
	was, is := branchesBesideNull(old), branchesBesideNull(now)
	for _, branch := range match(was, is, sameName, sameShape, likeType) {
		// Writers meet an overlap in the later schema, and readers one in the earlier.
		ifWritten := either(exclusive && w.overlapsAnother(branch.now, is), mayBreak, compatible)
		ifRead := either(exclusive && w.overlapsAnother(branch.old, was), mayBreak, compatible)
		switch {
		case branch.now == nil:
			w.changed(breaking, ifRead, "branch-removed", branch.old.base(), "%s lost a branch of its %s", w.what,
				keyword)
		case branch.old == nil:
			types := common(w.reading.schemaOf(branch.now).types(), whole.types())
			ifRead = either(len(without(types, w.typesAmong(was))) > 0, breaking, mayBreak)
			w.changed(ifWritten, ifRead, "branch-added", branch.now.Place, "%s gained a branch of its %s", w.what,
				keyword)
			w.resolves(branch.now)
		default:
			w.branches(branch.old, branch.now)
			overlaps := w.flow.verdict(ifWritten, ifRead) != compatible
			if overlaps && !w.isTrial && w.takesOtherValues(branch.old, branch.now) {
				w.changed(ifWritten, ifRead, "branches-overlap", branch.now.Place,
					"a branch of %s changed, and its oneOf refuses a value that fits two", w.what)
			}
		}
	}
}

func (w walk) typesAmong(branches []*node) (types []string) {
	for _, branch := range branches {
		types = append(types, w.reading.schemaOf(branch).types()...)
	}
	return types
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
			w.branches(old.target, now.target)
		}
	})
}
