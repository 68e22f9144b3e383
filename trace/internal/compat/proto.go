package compat

import (
	"cmp"
	"maps"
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
		j.unmodelled(whole, "the syntax changed from %s to %s", p.syntax, now.syntax)
	}
	compareOptions("the file", p.options, now.options, whole, j)
	compareImports(p.imports, now.imports, j)
	for name, d := range paired(p.definitions, now.definitions) {
		if d.old == nil {
			d.old = definedIn(p.folder, name)
		} else if d.now == nil {
			d.now = cmp.Or(definedIn(now.visible(), name), definedIn(now.folder, name))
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

func (d *protoDefinition) reserves(number int32) bool { return d.reservesAll([2]int32{number, number}) }

// compareNumbered judges the fields of a message or the values of an enum, which travel as their numbers.
func compareNumbered(old, now *protoDefinition, j judge) {
	noun := "field"
	if now.kind == "enum" {
		noun = "enum-value"
		if was, is := old.members[0], now.members[0]; was.number != is.number {
			j.find(breaking, "default-changed", is.Place, "the default of %s changed from %s to %s", now.name, was.name, is.name)
		}
	}
	sameName := func(old, now *protoMember) bool { return old.name == now.name }
	sameNumber := func(old, now *protoMember) bool { return old.number == now.number }
	for _, m := range match(old.members, now.members, sameName, sameNumber) {
		switch name := now.nameOf(cmp.Or(m.now, m.old)); {
		case m.now == nil && now.reserves(m.old.number) && m.old.label != "required":
			j.find(mayBreak, noun+"-removed", m.old.base(), "%s was removed and its number reserved, which is safe on the wire but not for code that names it", name)
		case m.now == nil:
			j.find(breaking, noun+"-removed", m.old.base(), "%s was removed, and is required or its number %d is not reserved", name, m.old.number)
		case m.old == nil && old.reserves(m.now.number):
			j.find(breaking, "reserved-number-used", m.now.Place, "%s takes the reserved number %d", name, m.now.number)
		case m.old == nil && m.now.label == "required":
			j.find(breaking, "required-field-added", m.now.Place, "%s was added, and is required", name)
		case m.old == nil:
			j.find(compatible, noun+"-added", m.now.Place, "%s was added", name)
		case m.old.number != m.now.number:
			j.find(breaking, noun+"-renumbered", m.now.Place, "the number of %s changed from %d to %d", name, m.old.number, m.now.number)
		default:
			if m.old.name != m.now.name {
				j.find(mayBreak, noun+"-renamed", m.now.Place, "%s was called %s, which JSON and generated code go by", name, m.old.name)
			}
			compareField(name, m.old, m.now, old, j)
		}
	}
	freed := slices.ContainsFunc(old.reserved, func(r [2]int32) bool { return !now.reservesAll(r) })
	if freed || len(without(old.reservedNames, now.reservedNames)) > 0 {
		j.find(mayBreak, "reservation-removed", now.Place, "%s no longer reserves a number or a name, which old messages may hold", now.name)
	}
}

func (d *protoDefinition) reservesAll(wanted [2]int32) bool {
	i := slices.IndexFunc(d.reserved, func(r [2]int32) bool { return r[0] <= wanted[0] && wanted[0] <= r[1] })
	return i >= 0 && (wanted[1] <= d.reserved[i][1] || d.reservesAll([2]int32{d.reserved[i][1] + 1, wanted[1]}))
}

func compareField(name string, old, now *protoMember, was *protoDefinition, j judge) {
	compareTypes(name, old, now, j)
	if old.label != now.label && len(old.types) == len(now.types) {
		labels := []string{old.label, now.label}
		// Repeated numbers may be packed, which a reader of one number cannot parse.
		unsafe := slices.Contains(labels, "required") || (slices.Contains(labels, "repeated") && !now.types[0].isDelimited())
		j.find(either(unsafe, breaking, mayBreak), "label-changed", now.Place, "%s changed from %s to %s", name, cmp.Or(old.label, "singular"), cmp.Or(now.label, "singular"))
	}
	if old.oneof != now.oneof {
		joins := now.oneof != "" && slices.ContainsFunc(was.members, func(m *protoMember) bool { return m.oneof == now.oneof })
		j.find(either(joins, breaking, mayBreak), "oneof-changed", now.Place, "the oneof of %s changed from %s to %s", name, cmp.Or(old.oneof, "none"), cmp.Or(now.oneof, "none"))
	}
	options := maps.Clone(now.options)
	if old.name != now.name {
		options["json_name"] = old.options["json_name"] // The new name is a finding already.
	}
	compareOptions(name, old.options, options, now.Place, j)
}

func (t *protoType) isDelimited() bool {
	return t.name == "string" || t.name == "bytes" || (!t.scalar && (t.definition == nil || t.definition.kind == "message"))
}

// encoding is the same for types that can read each other's bytes, though values may be cut or misread.
func (t *protoType) encoding() string {
	switch {
	case t.definition != nil && t.definition.kind == "enum", slices.Contains([]string{"int32", "uint32", "int64", "uint64", "bool"}, t.name):
		return "varint"
	case t.name == "sint32", t.name == "sint64":
		return "zigzag"
	case t.name == "sfixed32", t.name == "sfixed64":
		return t.name[1:]
	case t.name == "string":
		return "bytes"
	}
	return t.name
}

func compareTypes(name string, old, now *protoMember, j judge) {
	spell := func(m *protoMember) string {
		var names []string
		for _, t := range m.types {
			names = append(names, t.name)
		}
		return strings.Join(names, " → ")
	}
	lost := func(old, now *protoType) bool { return old.isKnown() && !now.isKnown() }
	switch {
	case len(old.types) == len(now.types) && !slices.EqualFunc(old.types, now.types, func(old, now *protoType) bool { return !lost(old, now) }):
		j.find(unknown, "reference-unresolved", now.Place, "the type of %s is now %s, which is not in the repository", name, spell(now))
	case spell(old) != spell(now):
		readable := slices.EqualFunc(old.types, now.types, func(old, now *protoType) bool { return old.encoding() == now.encoding() })
		j.find(either(readable, mayBreak, breaking), "type-changed", now.Place, "the type of %s changed from %s to %s", name, spell(old), spell(now))
	}
}

func compareOptions(owner string, old, now protoOptions, at Place, j judge) {
	for option, value := range paired(old, now) {
		if value.old == value.now {
			continue
		}
		verdict := mayBreak
		switch option {
		case "deprecated", "allow_alias", "packed", "optimize_for", "cc_enable_arenas":
			verdict = compatible
		case "json_name", "default", "idempotency_level", "jstype", "go_package", "java_package", "java_outer_classname", "java_multiple_files",
			"csharp_namespace", "objc_class_prefix", "php_namespace", "php_metadata_namespace", "php_class_prefix", "ruby_package", "swift_prefix":
		default:
			j.unmodelled(at, "the option %s of %s changed", option, owner)
			continue
		}
		j.find(verdict, "option-changed", at, "the option %s of %s changed from %s to %s", option, owner, cmp.Or(value.old, "none"), cmp.Or(value.now, "none"))
	}
}
