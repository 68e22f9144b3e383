package compat

import (
	"cmp"
	"slices"
	"strings"
)

// compare calls a change breaking if it breaks the binary encoding or a call, and potentially so if it breaks only JSON or generated code.
func (p *protoContract) compare(later model, j judge) {
	now := later.(*protoContract)
	whole := Place{Path: now.path}
	if p.pkg != now.pkg {
		j.find(breaking, "package-changed", whole, "the package changed from %q to %q, and with it the name of every type and service", p.pkg, now.pkg)
		return
	}
	if p.syntax != now.syntax {
		j.find(mayBreak, "syntax-changed", whole, "the syntax changed from %s to %s, and with it generated code",
			p.syntax, now.syntax)
	}
	compareOptions("the file", p.options, now.options, whole, j)
	compareImports(p.imports, now.imports, j)
	for name, d := range paired(p.definitions, now.definitions) {
		if d.old == nil {
			d.old = d.now.counterpartIn(p.folder)
		} else if d.now == nil {
			d.now = d.old.counterpartIn(slices.Concat(now.visible(), now.folder))
		}
		if d.old != nil && d.now != nil && d.old.Path == p.path && d.now.Path != now.path {
			j.about(name).find(mayBreak, "definition-moved", d.now.Place, "%s moved to %s, so imports and generated code may have to follow", name, d.now.Path)
		}
		compareDefinition(d.old, d.now, j)
	}
	for _, d := range paired(p.borrowed, now.borrowed) {
		if d.old != nil && d.now != nil {
			compareDefinition(d.old, d.now, j)
		}
	}
}

// counterpartIn finds a definition that moved. Several files may extend one message, each with fields of its own.
func (d *protoDefinition) counterpartIn(files []*protoFile) *protoDefinition {
	for _, f := range files {
		other := f.definitions[d.name]
		if other != nil && (d.kind != "extension" || other.uses(d.members[0].number)) {
			return other
		}
	}
	return nil
}

func compareImports(old, now []*protoImport, j judge) {
	name := func(i *protoImport) string { return i.name }
	for name, i := range paired(indexed(old, name), indexed(now, name)) {
		switch {
		case i.old != nil && i.old.public && (i.now == nil || !i.now.public):
			j.find(mayBreak, "public-import-removed", i.old.base(), "%s is no longer imported publicly", name)
		case i.now == nil:
		case i.now.file != nil && i.now.file.fault != nil:
			j.find(unknown, "unreadable", i.now.file.fault.Place, "the import %s cannot be read: %s", name, i.now.file.fault)
		case i.now.file == nil && (i.old == nil || i.old.file != nil) && !strings.HasPrefix(name, "google/"):
			j.find(unknown, "reference-unresolved", i.now.Place, "the import %s is not in the repository", name)
		}
	}
}

// nameOf spells a method as gRPC does.
func (d *protoDefinition) nameOf(member *protoMember) string {
	if d.kind == "service" {
		return d.name + "/" + member.name
	}
	return d.name + "." + member.name
}

func compareDefinition(old, now *protoDefinition, j judge) {
	latest := cmp.Or(now, old)
	if latest.kind != "service" {
		j = j.about(latest.name)
	}
	switch {
	case old == nil:
		j.find(compatible, now.kind+"-added", now.Place, "the %s %s was added", now.kind, now.name)
	case now == nil && old.kind == "service" && len(old.members) > 0:
		compareMethods(old, &protoDefinition{}, j)
	case now == nil:
		j.find(breaking, old.kind+"-removed", old.base(), "the %s %s was removed", old.kind, old.name)
	case old.kind != now.kind:
		j.find(breaking, "kind-changed", now.Place, "%s changed from %s to %s", now.name, old.kind, now.kind)
	case now.kind == "service":
		compareOptions(now.name, old.options, now.options, now.Place, j)
		compareMethods(old, now, j)
	default:
		compareOptions(now.name, old.options, now.options, now.Place, j)
		compareDefinitionFeatures(old, now, j)
		compareNumbered(old, now, j)
	}
}

func compareMethods(old, now *protoDefinition, j judge) {
	for name, m := range paired(indexed(old.members, old.nameOf), indexed(now.members, now.nameOf)) {
		switch j := j.about(name); {
		case m.old == nil:
			j.find(compatible, "method-added", m.now.Place, "the method %s was added", name)
		case m.now == nil:
			j.find(breaking, "method-removed", m.old.base(), "the method %s was removed", name)
		default:
			if m.old.label != m.now.label {
				j.find(breaking, "streaming-changed", m.now.Place, "%s streams %s, and streamed %s", name, m.now.label, m.old.label)
			}
			compareTypes(name, m.old, m.now, j)
			compareOptions(name, m.old.options, m.now.options, m.now.Place, j)
		}
	}
}
