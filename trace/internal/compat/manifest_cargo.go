package compat

import (
	"slices"
	"strings"
)

// parseCargo spells out the implicit features. An optional dependency is a feature of its own name, unless some
// feature names it as "dep:NAME".
func parseCargo(file, text string) (*node, error) {
	root, err := parseTOML(file, text)
	if err != nil {
		return nil, err
	}
	if root.get("features") == nil {
		root.fields["features"] = &node{Place: root.Place, kind: objectNode, fields: map[string]*node{}}
	}
	features := root.get("features")
	var enabled []string
	for _, feature := range features.members() {
		enabled = append(enabled, feature.values()...)
	}
	for _, holder := range append([]*node{root}, root.get("target").children()...) {
		for _, section := range []string{"dependencies", "build-dependencies"} {
			for name, crate := range holder.get(section).members() {
				isImplicit := crate.get("optional").isTrue() && !slices.Contains(enabled, "dep:"+name)
				if isImplicit && features.is(objectNode) && features.get(name) == nil {
					itself := &node{Place: crate.Place, text: "dep:" + name}
					features.fields[name] = &node{Place: crate.Place, kind: listNode, items: []*node{itself}}
				}
			}
		}
	}
	return root, nil
}

func cargoRules() rules {
	dependencies := func() rules {
		crates := forEach(dependency(crate))
		return rules{"dependencies": crates, "build-dependencies": crates}.ignoring("dev-dependencies")
	}
	pkg := rules{
		"name": packageName, "version": version, "rust-version": platform, "include": shipped,
		"edition": anyChange(mayBreak, "platform-changed"),
	}.ignoring(`authors description documentation readme homepage repository license license-file keywords categories
		metadata resolver default-run`)
	workspace := dependencies().ignoring("members default-members exclude resolver lints metadata")
	workspace["package"] = pkg.apply
	library := rules{"name": anyChange(breaking, "package-renamed"), "crate-type": crateTypes}

	all := dependencies()
	all["package"] = pkg.apply
	all["workspace"] = workspace.apply
	all["target"] = forEach(dependencies().apply)
	all["features"] = features
	all["bin"] = binaries
	all["lib"] = library.ignoring("path test doctest bench doc harness").apply
	return all.ignoring("example test bench profile badges lints")
}

// crate judges a dependency that both sides have.
func crate(w walk, old, now *node) {
	optional := func(w walk, old, now *node) {
		anyChange(either(now.isTrue(), mayBreak, compatible), "optional-changed")(w, old, now)
	}
	known := rules{"version": version, "optional": optional}.ignoring("features default-features default_features")
	known.apply(w, table("version", old), table("version", now))
}

// features follows Cargo's guide to versions: to stop enabling another feature of the package is a major change.
func features(w walk, oldTable, nowTable *node) {
	changed := func(w walk, old, now *node) {
		dropped := without(enabledBy(old, oldTable), enabledBy(now, nowTable))
		own := slices.DeleteFunc(slices.Clone(dropped), func(name string) bool {
			return strings.ContainsAny(name, ":/")
		})
		switch {
		case !absentOr(listNode, old, now):
			notModelled(w, old, now)
		case len(own) > 0:
			w.find(breaking, "feature-changed", now.Place, "%s no longer enables %s", w.what, strings.Join(own, ", "))
		case len(dropped) > 0:
			w.find(mayBreak, "feature-changed", now.Place, "%s no longer enables %s, which consumers may rely on",
				w.what, strings.Join(dropped, ", "))
		default:
			w.find(compatible, "feature-changed", now.Place, "%s changed, and enables all that it did", w.what)
		}
	}
	forEach(offered("feature", changed))(w, oldTable, nowTable)
}

// enabledBy returns all that a feature turns on, itself or through others, sorted.
func enabledBy(feature, features *node) []string {
	enabled := map[string]bool{}
	for pending := feature.values(); len(pending) > 0; pending = pending[1:] {
		name := pending[0]
		if enabled[name] {
			continue
		}
		enabled[name] = true
		pending = append(pending, features.get(name).values()...)
		// "a/b" does all that "a?/b" does. It also turns on the dependency a, and any feature of that name.
		crate, inner, isOfCrate := strings.Cut(name, "/")
		if isOfCrate && !strings.HasSuffix(crate, "?") {
			pending = append(pending, crate+"?/"+inner, "dep:"+crate)
			if features.get(crate) != nil {
				pending = append(pending, crate)
			}
		}
	}
	return sortedKeys(enabled)
}

// crateTypes judges the kinds of library that are built. Without the key, that is one for Rust.
func crateTypes(w walk, old, now *node) {
	kinds := func(list *node) []string {
		if list == nil {
			return []string{"lib"}
		}
		all := list.values()
		if slices.Contains(all, "rlib") {
			all = append(without(all, []string{"rlib"}), "lib")
		}
		return all
	}
	lost := without(kinds(old), kinds(now))
	w.find(either(len(lost) > 0, breaking, compatible), "files-changed", placeOf(old, now), "%s changed from %s to %s",
		w.what, strings.Join(kinds(old), ", "), strings.Join(kinds(now), ", "))
}

func binaries(w walk, old, now *node) {
	named := func(item *node) (string, *node) { return item.get("name").value(), item }
	forEach(func(w walk, old, now *node) {
		if old == nil || now == nil {
			entryPoint(w, old, now)
		} else {
			rules{}.ignoring("path test bench doc harness").apply(w, old, now)
		}
	})(w, keyed(old, named), keyed(now, named))
}
