package compat

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// parseNPM spells bin and exports in their long forms.
func parseNPM(file, text string) (*node, error) {
	root, err := parseJSON(file, text)
	if err != nil {
		return nil, err
	}
	if bin := root.get("bin"); bin != nil {
		root.fields["bin"] = table(path.Base(root.get("name").value()), bin)
	}
	if root.get("exports").isNull() {
		delete(root.fields, "exports") // Node reads it as absent.
	}
	if exports := root.get("exports"); exports != nil {
		if !slices.ContainsFunc(exports.children(), func(n *node) bool { return strings.HasPrefix(n.key, ".") }) {
			exports = &node{Place: exports.Place, kind: objectNode, fields: map[string]*node{".": exports}}
		}
		root.fields["exports"] = exports
		for _, target := range exports.members() {
			recordOrder(target)
		}
	}
	return root, nil
}

// recordOrder makes the order of conditions part of their value, since the first that matches wins.
func recordOrder(conditions *node) {
	if conditions.is(objectNode) {
		keys := slices.SortedFunc(maps.Keys(conditions.fields), func(a, b string) int { return conditions.fields[a].rank - conditions.fields[b].rank })
		conditions.text = strings.Join(keys, " ")
	}
	for _, child := range conditions.children() {
		recordOrder(child)
	}
}

func npmRules() rules {
	installHook := anyChange(mayBreak, "install-script-changed")
	return rules{
		"name": packageName, "version": version, "private": unpublished, "type": moduleType, "files": shipped,
		"main": entryPoint, "module": entryPoint, "browser": entryPoint, "types": entryPoint, "typings": entryPoint, "unpkg": entryPoint, "jsdelivr": entryPoint,
		"bin": forEach(entryPoint), "exports": exports,
		"engines": forEach(platform), "os": platform, "cpu": platform, "libc": platform,
		"dependencies": forEach(dependency(version)), "optionalDependencies": forEach(dependency(version)),
		"peerDependencies": forEach(peer), "peerDependenciesMeta": forEach(optionalPeer),
		"scripts": rules{"preinstall": installHook, "install": installHook, "postinstall": installHook}.ignoring("*").apply,
	}.ignoring(`$schema description keywords homepage bugs license licenses author contributors maintainers funding repository man directories
		devDependencies devEngines packageManager workspaces overrides resolutions pnpm volta
		jest ava mocha nyc c8 eslintConfig eslintIgnore prettier stylelint xo lint-staged husky simple-git-hooks commitlint nodemonConfig release size-limit`)
}

func unpublished(w walk, old, now *node) {
	anyChange(either(now.isTrue(), mayBreak, compatible), "publishing-changed")(w, old, now)
}

func moduleType(w walk, old, now *node) {
	if (old.value() == "module") != (now.value() == "module") {
		anyChange(breaking, "module-type-changed")(w, old, now)
	}
}

func peer(w walk, old, now *node) {
	if old == nil {
		w.find(mayBreak, "peer-added", now.Place, "%s was added, which consumers must install or may have in another version", w.what)
	} else {
		dependency(peerRange)(w, old, now)
	}
}

// peerRange is stricter than version, since consumers install a peer themselves, and npm refuses one out of range.
func peerRange(w walk, old, now *node) {
	version(w, old, now)
	alternatives := func(n *node) []string { return strings.Split(strings.ReplaceAll(n.value(), " ", ""), "||") }
	if now.value() != "*" && len(without(alternatives(old), alternatives(now))) > 0 {
		w.find(mayBreak, "peer-changed", now.Place, "%s may no longer take the version that a consumer has", w.what)
	}
}

func optionalPeer(w walk, old, now *node) {
	rules{"optional": func(w walk, old, now *node) {
		anyChange(either(old.isTrue(), mayBreak, compatible), "peer-changed")(w, old, now)
	}}.apply(w, old, now)
}

func exports(w walk, old, now *node) {
	if old == nil || now == nil {
		w.find(either(old == nil, mayBreak, breaking), "exports-changed", placeOf(old, now), "exports was added or removed, and only what it lists can be imported while it is there")
		return
	}
	for subpath, target := range paired(old.fields, now.fields) {
		w := w.at("exports[%q]", subpath)
		switch {
		case target.old == nil && target.now.value() == "null":
			w.find(mayBreak, "entry-point-hidden", target.now.Place, "%s now hides what a pattern may have exported", w.what)
		case target.old == nil && fitsPattern(subpath, old):
			w.find(mayBreak, "entry-point-moved", target.now.Place, "%s now takes the place of a pattern", w.what)
		case target.now == nil && fitsPattern(subpath, now):
			w.find(mayBreak, "entry-point-moved", target.old.base(), "%s is now left to a pattern", w.what)
		default:
			exported(w, target.old, target.now)
		}
	}
}

// fitsPattern reports whether a subpath is exported by a key with "*".
func fitsPattern(subpath string, exports *node) bool {
	return slices.ContainsFunc(sortedKeys(exports.fields), func(pattern string) bool {
		start, end, isPattern := strings.Cut(pattern, "*")
		return isPattern && !exports.get(pattern).isNull() &&
			strings.HasPrefix(subpath, start) && strings.HasSuffix(subpath, end)
	})
}

// takesOver reports whether a new condition stands before an earlier one that the same consumer can meet.
func takesOver(condition string, was, is []string) bool {
	later := common(is[slices.Index(is, condition):], was)
	if condition == "import" || condition == "require" {
		later = without(later, []string{"import", "require"})
	}
	return condition != "types" && len(later) > 0
}

// exported judges the target of a subpath or of a condition. Null is no target.
func exported(w walk, old, now *node) {
	old, now = old.onlyIf(!old.is(wordNode)), now.onlyIf(!now.is(wordNode))
	switch {
	case equal(old, now):
	case old.is(objectNode) && now.is(objectNode):
		was, is := strings.Fields(old.text), strings.Fields(now.text)
		if !slices.Equal(common(was, is), common(is, was)) {
			w.unmodelled(now.Place, "the order of the conditions of %s changed", w.what)
		}
		for _, condition := range without(is, was) {
			if takesOver(condition, was, is) {
				w.find(mayBreak, "entry-point-moved", now.Place,
					"the new condition %s of %s comes before an earlier one",
					condition, w.what)
			}
		}
		forEach(exported)(w, old, now)
	default:
		entryPoint(w, old, now)
	}
}
