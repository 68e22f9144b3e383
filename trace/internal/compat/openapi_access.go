package compat

import "slices"

// This file judges where an API is, and who may call it.

// list reports whether both sides are lists or absent. If not, they must be the same.
func (w walk) list(key string, old, now *node) bool {
	if !absentOr(listNode, old.resolved(), now.resolved()) {
		w.same(key, old, now)
		return false
	}
	return true
}

func (w walk) servers(old, now *node) {
	if !w.list("servers", old, now) {
		return
	}
	url := func(server *node) string { return server.resolved().get("url").value() }
	for address, server := range paired(indexed(old.resolved().list(), url), indexed(now.resolved().list(), url)) {
		switch {
		case server.now == nil:
			w.find(mayBreak, "server-removed", server.old.base(), "%s is no longer served at %s", w.what, address)
		case server.old == nil && len(old.resolved().list()) == 0:
			w.find(mayBreak, "server-added", server.now.Place, "%s is now served at %s, in place of the default", w.what, address)
		case server.old == nil:
			w.find(compatible, "server-added", server.now.Place, "%s is also served at %s", w.what, address)
		default:
			w.at("the server %s", address).rest(server.old.resolved(), server.now.resolved())
		}
	}
}

// security asks whether each way to be let in still is one. No list at all lets anyone in.
func (w walk) security(old, now *node) {
	if !w.list("security", old, now) || equal(old, now) {
		return
	}
	ways := func(list *node) (all [][]string) {
		for _, way := range list.resolved().list() {
			var needs []string
			for scheme, scopes := range way.members() {
				for _, scope := range append(scopes.values(), "") {
					needs = append(needs, scheme+" "+scope)
				}
			}
			all = append(all, needs)
		}
		if len(all) == 0 {
			return [][]string{nil}
		}
		return all
	}
	shut := slices.ContainsFunc(ways(old), func(held []string) bool {
		return !slices.ContainsFunc(ways(now), func(needed []string) bool { return len(without(needed, held)) == 0 })
	})
	if shut {
		w.find(breaking, "security-tightened", placeOf(old, now), "%s needs credentials or scopes that it did not need", w.what)
	} else {
		w.find(w.flow.verdict(compatible, mayBreak), "security-changed", placeOf(old, now), "the security of %s changed, and all that it accepted is still enough", w.what)
	}
}
