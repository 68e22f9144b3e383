package compat

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// numbers holds ranges of field numbers or enum values, both ends included.
type numbers [][2]int32

func (n numbers) has(number int32) bool { return n.hasRange([2]int32{number, number}) }

func (n numbers) hasRange(wanted [2]int32) bool {
	i := slices.IndexFunc(n, func(r [2]int32) bool { return r[0] <= wanted[0] && wanted[0] <= r[1] })
	return i >= 0 && (wanted[1] <= n[i][1] || n.hasRange([2]int32{n[i][1] + 1, wanted[1]}))
}

func (n numbers) hasAll(others numbers) bool {
	return !slices.ContainsFunc(others, func(r [2]int32) bool { return !n.hasRange(r) })
}

func (d *protoDefinition) memberNoun() string {
	if d.kind == "enum" {
		return "enum-value"
	}
	return "field"
}

func (d *protoDefinition) uses(number int32) bool {
	return slices.ContainsFunc(d.members, func(m *protoMember) bool { return m.number == number })
}

// firstWith takes a number that is in use.
func (d *protoDefinition) firstWith(number int32) *protoMember {
	return d.members[slices.IndexFunc(d.members, func(m *protoMember) bool { return m.number == number })]
}

// compareNumbered judges the fields of a message or the values of an enum, which travel as their numbers.
func compareNumbered(old, now *protoDefinition, j judge) {
	if now.kind == "enum" && old.members[0].number != now.members[0].number {
		was, is := old.members[0], now.members[0]
		j.find(breaking, "default-changed", is.Place, "the default of %s changed from %s to %s", now.name, was.name,
			is.name)
	}
	sameName := func(old, now *protoMember) bool { return old.name == now.name }
	sameNumber := func(old, now *protoMember) bool { return old.number == now.number }
	pairs := match(old.members, now.members, sameName, sameNumber)
	for _, m := range pairs {
		name := now.nameOf(cmp.Or(m.now, m.old))
		switch {
		case m.now == nil:
			memberRemoved(name, m.old, now, j)
		case m.old == nil && now.kind == "enum" && old.uses(m.now.number) && now.firstWith(m.now.number) == m.now:
			j.find(mayBreak, "enum-value-renamed", m.now.Place, "%s was added before its alias, so JSON now has that name", name)
		case m.old == nil:
			memberAdded(name, m.now, old, j)
		case m.old.number != m.now.number:
			j.find(breaking, now.memberNoun()+"-renumbered", m.now.Place, "the number of %s changed from %d to %d",
				name, m.old.number, m.now.number)
		default:
			if m.old.name != m.now.name {
				j.find(mayBreak, now.memberNoun()+"-renamed", m.now.Place,
					"%s was called %s, which JSON and generated code go by", name, m.old.name)
			}
			compareField(name, m.old, m.now, j)
			compareOneof(name, m, pairs, j)
		}
	}
	if !now.reserved.hasAll(old.reserved) || len(without(old.reservedNames, now.reservedNames)) > 0 {
		j.find(mayBreak, "reservation-removed", now.Place,
			"%s no longer reserves a number or a name, which old messages may hold", now.name)
	}
	if !now.extensible.hasAll(old.extensible) {
		j.find(breaking, "extension-range-removed", now.Place,
			"%s no longer takes extensions at every number that it did",
			now.name)
	}
}

func memberRemoved(name string, m *protoMember, now *protoDefinition, j judge) {
	code := now.memberNoun() + "-removed"
	switch {
	case now.kind == "enum" && now.uses(m.number):
		j.find(mayBreak, code, m.base(), "the alias %s was removed, which JSON and generated code may name", name)
	case now.reserved.has(m.number) && m.label != "required":
		j.find(mayBreak, code, m.base(),
			"%s was removed and its number reserved, which is safe on the wire but not for code that names it", name)
	default:
		j.find(breaking, code, m.base(), "%s was removed, and is required or its number %d is not reserved", name,
			m.number)
	}
}

func memberAdded(name string, m *protoMember, old *protoDefinition, j judge) {
	code := old.memberNoun() + "-added"
	switch {
	case old.reserved.has(m.number):
		j.find(breaking, "reserved-number-used", m.Place, "%s takes the reserved number %d", name, m.number)
	case m.label == "required":
		j.find(breaking, "required-field-added", m.Place, "%s was added, and is required", name)
	case old.kind != "enum":
		j.find(compatible, code, m.Place, "%s was added", name)
		judgeNewFieldOptions(name, m, j)
	case old.features.enumType == "CLOSED" && !old.uses(m.number):
		j.find(mayBreak, code, m.Place, "%s was added to a closed enum, so an earlier reader finds the field unset",
			name)
	default:
		j.find(compatible, code, m.Place, "%s was added", name)
	}
}

func compareField(name string, old, now *protoMember, j judge) {
	compareTypes(name, old, now, j)
	compareLabels(name, old, now, j)
	compareFieldFeatures(name, old, now, j)
	options := maps.Clone(now.options)
	if old.name != now.name {
		options["json_name"] = old.options["json_name"] // The new name is a finding already.
	}
	compareOptions(name, old.options, options, now.Place, j)
}

func compareLabels(name string, old, now *protoMember, j judge) {
	was, is := old.cardinality(), now.cardinality()
	// Another type or oneof may bring another presence with it, and is a finding already.
	isImplied := old.label == now.label && (old.oneof != now.oneof || old.isMessage() != now.isMessage())
	if was == is || isImplied || len(old.types) != len(now.types) {
		return
	}
	labels := []string{was, is}
	// Repeated numbers may be packed, which a reader of one number cannot parse.
	mayBePacked := slices.Contains(labels, "repeated") && !now.types[0].isDelimited()
	unsafe := mayBePacked || slices.Contains(labels, "required")
	j.find(either(unsafe, breaking, mayBreak), "label-changed", now.Place, "%s changed from %s to %s", name, was, is)
}

// cardinality is "optional" where a reader can tell an unset field from its default, and "singular" where it cannot.
func (m *protoMember) cardinality() string {
	switch {
	case m.label != "":
		return m.label
	case m.features.presence == "IMPLICIT" && m.oneof == "" && !m.isMessage():
		return "singular"
	}
	return "optional"
}

// compareOneof calls it breaking if two fields that could both be set now exclude each other, or the reverse.
func compareOneof(name string, m versions[*protoMember], all []versions[*protoMember], j judge) {
	if m.old.oneof == m.now.oneof {
		return
	}
	exclude := func(a, b *protoMember) bool { return a.oneof != "" && a.oneof == b.oneof }
	losesValues := slices.ContainsFunc(all, func(other versions[*protoMember]) bool {
		return other != m && other.old != nil && other.now != nil &&
			exclude(m.old, other.old) != exclude(m.now, other.now)
	})
	j.find(either(losesValues, breaking, mayBreak), "oneof-changed", m.now.Place,
		"the oneof of %s changed from %s to %s",
		name, cmp.Or(m.old.oneof, "none"), cmp.Or(m.now.oneof, "none"))
}

func (m *protoMember) holds(scalar string) bool {
	return slices.ContainsFunc(m.types, func(t *protoType) bool { return t.scalar && t.name == scalar })
}

// isMessage is false for a map, and for a type that the repository lacks.
func (m *protoMember) isMessage() bool { return m.mayBeMessage() && m.types[0].definition != nil }

func (m *protoMember) mayBeMessage() bool { return len(m.types) == 1 && m.types[0].mayBeMessage() }

func (t *protoType) mayBeMessage() bool {
	return !t.scalar && (t.definition == nil || t.definition.kind == "message")
}

func (t *protoType) isDelimited() bool {
	return t.name == "string" || t.name == "bytes" || t.mayBeMessage()
}

// encoding is the same for types that can read each other's bytes, though values may be cut or misread.
func (t *protoType) encoding() string {
	switch {
	case t.definition != nil && t.definition.kind == "enum",
		slices.Contains([]string{"int32", "uint32", "int64", "uint64", "bool"}, t.name):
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
	staysKnown := func(old, now *protoType) bool { return now.isKnown() || !old.isKnown() }
	sameEncoding := func(old, now *protoType) bool { return old.encoding() == now.encoding() }
	switch {
	case len(old.types) == len(now.types) && !slices.EqualFunc(old.types, now.types, staysKnown):
		j.find(unknown, "reference-unresolved", now.Place, "the type of %s is now %s, which is not in the repository",
			name, spell(now))
	case spell(old) != spell(now):
		readable := slices.EqualFunc(old.types, now.types, sameEncoding)
		j.find(either(readable, mayBreak, breaking), "type-changed", now.Place, "the type of %s changed from %s to %s",
			name, spell(old), spell(now))
	}
}
