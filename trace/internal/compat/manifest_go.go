package compat

import (
	"cmp"
	"errors"
	goversion "go/version"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// parseGoMod keeps what the go command reads in the go.mod of a dependency. It ignores the other directives there,
// but for retract, which breaks no build. A directive that it does not know is an error.
func parseGoMod(file, text string) (*node, error) {
	parsed, err := modfile.Parse(file, []byte(text), nil)
	if list, ok := errors.AsType[modfile.ErrorList](err); ok {
		return nil, &Fault{Place{Path: file, Line: list[0].Pos.Line}, list[0].Err.Error()}
	} else if err != nil {
		return nil, err
	}
	at := func(line *modfile.Line, text string) *node {
		return &node{Place: Place{Path: file, Line: line.Start.Line}, text: text}
	}
	root := table("require", &node{Place: Place{Path: file, Line: 1}, kind: listNode})
	if parsed.Module != nil {
		root.fields["module"] = at(parsed.Module.Syntax, parsed.Module.Mod.Path)
	}
	if parsed.Go != nil {
		root.fields["go"] = at(parsed.Go.Syntax, parsed.Go.Version)
	}
	for _, required := range parsed.Require {
		if !required.Indirect {
			item := at(required.Syntax, required.Mod.Version)
			item.key = required.Mod.Path
			root.fields["require"].items = append(root.fields["require"].items, item)
		}
	}
	return root, nil
}

func goRules() rules {
	return rules{"module": packageName, "go": goVersion, "require": requiredModules}
}

func goVersion(w walk, old, now *node) {
	raised := goversion.Compare(goversion.Lang("go"+now.value()), goversion.Lang("go"+old.value())) > 0
	anyChange(either(raised, mayBreak, compatible), "platform-changed")(w, old, now)
}

// requiredModules takes example.com/m and example.com/m/v2 for one dependency.
func requiredModules(w walk, old, now *node) {
	family := func(n *node) string {
		prefix, _, _ := module.SplitPathVersion(n.key)
		return prefix
	}
	samePath := func(old, now *node) bool { return old.key == now.key }
	sameFamily := func(old, now *node) bool { return family(old) == family(now) }
	moved := func(w walk, old, now *node) {
		w.versionMoved(old, now, semver.Major(old.text) != semver.Major(now.text))
	}
	for _, m := range match(old.items, now.items, samePath, sameFamily) {
		if !equal(m.old, m.now) {
			dependency(moved)(w.at("the dependency %s", cmp.Or(m.now, m.old).key), m.old, m.now)
		}
	}
}
