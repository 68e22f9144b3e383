package source

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// scoped is a name in a function, or at the top of the file if function is 0.
// A field of a class is "Class::name" at the top.
type scoped struct {
	name     string
	function int32
}

// binding is what a name stands for. With neither field set it is a local of which nothing is known.
type binding struct {
	imports []int
	// instanceOf is the text that names its type.
	instanceOf span
}

func (r *unitReader) bind(name string, function int32) *binding {
	key := scoped{name, function}
	if r.bindings[key] == nil {
		r.bindings[key] = &binding{}
	}
	return r.bindings[key]
}

// lookUp returns the binding of the name that the most of names make up, how many those are, and whether it is at the top.
func (r *unitReader) lookUp(names []string, at int) (b *binding, used int, atTop bool) {
	for function := r.functionAt[at]; ; function = r.outer[function] {
		for used = len(names); used > 0; used-- {
			if b = r.bindings[scoped{strings.Join(names[:used], "."), function}]; b != nil {
				return b, used, function == 0
			}
		}
		if function == 0 {
			return nil, 0, true
		}
	}
}

func (r *unitReader) readUses() {
	for _, name := range r.packages {
		r.Packages = append(r.Packages, strings.ReplaceAll(r.code(name), " ", ""))
	}
	// done is set on the names that are no use, or that are read as part of one.
	done := make([]bool, len(r.text)+1)
	for _, s := range slices.Concat(r.locals, r.labels, r.imports, r.packages) {
		fill(done, s, true)
	}
	for _, d := range r.definitions {
		fill(done, d.nameAt, true)
	}
	for _, local := range r.locals {
		if function := r.functionAt[local.start]; function > 0 {
			r.bind(local.in(r.text), function)
		}
	}
	r.readTypes()
	for _, name := range r.uses {
		if before := strings.TrimRight(r.text[:name.start], " \t\n"); !done[name.start] && (!strings.HasSuffix(before, ".") || strings.HasSuffix(before, "...") || r.inert[len(before)-1]) {
			r.readUse(name, done)
		}
	}
	for _, method := range r.methods {
		if !done[method.start] {
			r.addUse(method.start, Reference{Names: []string{method.in(r.text)}}, true, UnknownReceiver)
		}
	}
	r.readWords(done)
}

func (r *unitReader) addUse(at int, ref Reference, call bool, basis Basis) {
	r.Uses = append(r.Uses, Use{Reference: ref, By: r.ownerAt(at), Call: call, Basis: basis, Place: r.placeAt(at)})
}

func (r *unitReader) readWords(done []bool) {
	seen := map[string]bool{}
	for i, word := range slices.Concat(r.typeNames, r.words) {
		name := word.in(r.text)
		if first, _ := utf8.DecodeRuneInString(name); unicode.IsUpper(first) && !seen[name] && !done[word.start] {
			seen[name] = true
			r.Words = append(r.Words, Use{Reference: Reference{Names: []string{name}}, AsType: i < len(r.typeNames), Place: r.placeAt(word.start)})
		}
	}
}

var (
	nextMember = lazy.Regexp(`^\s*[?!]?\.\s*(#?[\pL_$][\pL\pN_$]*)`)
	opensCall  = lazy.Regexp("^(?:<[^<>()]*>)?(?:\\?\\.)?[(`]")
	typeName   = lazy.Regexp(`[\pL_$][\pL\pN_$.]*`)
)

// chain returns names with the members that follow them in the text from end on, and where those end.
func (r *unitReader) chain(names []string, end int) ([]string, int) {
	for end < len(r.text) && strings.ContainsRune(".?! \n", rune(r.text[end])) {
		member := nextMember().FindStringSubmatch(r.text[end:min(len(r.text), end+256)])
		if member == nil {
			break
		}
		names, end = append(names, member[1]), end+len(member[0])
	}
	return names, end
}

func (r *unitReader) isCall(end int) bool {
	return end < len(r.text) && (r.text[end] == '(' || opensCall().MatchString(r.text[end:min(len(r.text), end+80)]))
}

func (r *unitReader) readUse(first span, done []bool) {
	names, end := r.chain([]string{first.in(r.text)}, first.end)
	ref, basis, known := r.resolve(names, first.start)
	if !known {
		return
	}
	fill(done, span{first.start, end}, true)
	call := r.isCall(end) || (r.Language == JavaScript && strings.HasSuffix(r.text[:first.start], "<") && !isWordByte(r.text[max(first.start-2, 0)]))
	r.addUse(first.start, ref, call, basis)
	// In Service().refund(), the method is one of the class that was just constructed.
	if last, _ := utf8.DecodeRuneInString(names[len(names)-1]); call && r.text[min(end, len(r.text)-1)] == '(' && unicode.IsUpper(last) {
		closed := r.pastCloser(end, min(len(r.text), end+2000))
		if members, after := r.chain(nil, closed); len(members) == 1 && r.isCall(after) {
			fill(done, span{closed, after}, true)
			r.addUse(after-len(members[0]), Reference{slices.Concat(ref.Names, members), ref.Imports}, true, Instance)
		}
	}
}

// resolve says what the first of some names is bound to. It reports false for a local of unknown type, or a name from nowhere.
func (r *unitReader) resolve(names []string, at int) (ref Reference, basis Basis, known bool) {
	if class := r.classOfSelf(names[0], at); class != "" {
		if len(names) < 2 {
			return ref, basis, false
		}
		if field := r.bindings[scoped{class + "::" + names[1], 0}]; field != nil && len(names) > 2 {
			return r.throughInstance(field.instanceOf, names[2:])
		}
		return Reference{Names: append(strings.Split(class, "::"), names[1])}, Written, len(names) == 2
	}
	b, used, atTop := r.lookUp(names, at)
	switch {
	case b != nil && len(b.imports) > 0:
		return Reference{append([]string{strings.Join(names[:used], ".")}, names[used:]...), b.imports}, Written, true
	case !atTop:
		return r.throughInstance(b.instanceOf, names[used:])
	}
	return Reference{Names: names}, Written, r.byName[names[0]] != nil || r.importsAll()
}

func (r *unitReader) importsAll() bool {
	return r.Language == Python && slices.ContainsFunc(r.Imports, func(i Import) bool { return i.Name == "*" })
}

func (r *unitReader) throughInstance(instanceOf span, members []string) (ref Reference, basis Basis, known bool) {
	types := r.typesIn(instanceOf)
	if len(types) != 1 || len(members) != 1 {
		return ref, basis, false
	}
	return Reference{slices.Concat(types[0].Names, members), types[0].Imports}, Instance, true
}

// classOfSelf returns the class that self, cls or this stands for at an offset, or "".
func (r *unitReader) classOfSelf(name string, at int) string {
	owner := r.ownerAt(at)
	if owner == nil || (name != "this" && name != "self" && name != "cls") || (name == "this") != (r.Language == JavaScript) {
		return ""
	}
	if owner.Kind == Class {
		return owner.Name
	}
	return owner.Name[:max(strings.LastIndex(owner.Name, "::"), 0)]
}

// typesIn returns the names in a type or a list of bases that are imported or defined here.
// "Optional[A]" and "A | null" give A; "list[A]" and "A[]" give nothing.
func (r *unitReader) typesIn(text span) []Reference {
	written := text.in(r.text)
	for _, wrapper := range []string{"typing.Optional[", "Optional[", "extends "} {
		written = strings.ReplaceAll(written, wrapper, "")
	}
	if strings.HasSuffix(written, "[]") {
		return nil
	}
	written = written[:strings.IndexAny(written+"<", "[<")]
	var types []Reference
	for _, name := range typeName().FindAllString(written, -1) {
		names := strings.Split(name, ".")
		if b, used, atTop := r.lookUp(names, text.start); b != nil && len(b.imports) > 0 {
			types = append(types, Reference{append([]string{strings.Join(names[:used], ".")}, names[used:]...), b.imports})
		} else if atTop && r.byName[names[0]] != nil {
			types = append(types, Reference{Names: names})
		}
	}
	return types
}

// readTypes notes the bases of classes, and the types of variables, parameters and fields.
func (r *unitReader) readTypes() {
	for symbol, bases := range r.typesAt {
		symbol.Types = r.typesIn(bases)
	}
	slices.SortStableFunc(r.typings, func(a, b typing) int { return a.name.start - b.name.start })
	for _, t := range r.typings {
		name, at := t.name.in(r.text), t.name.start
		if t.copied {
			source, _, _ := r.lookUp([]string{t.of.in(r.text)}, at)
			if source == nil {
				continue
			}
			t.of = source.instanceOf
		}
		self, field, isField := strings.Cut(name, ".")
		if t.ofField {
			self, field, isField = "this", name, true
		}
		switch b, _, atTop := r.lookUp([]string{name}, at); {
		case isField && r.classOfSelf(self, at) != "":
			r.bind(r.classOfSelf(self, at)+"::"+field, 0).instanceOf = t.of
		case !atTop:
			b.instanceOf = t.of
		case r.byName[name] != nil && r.byName[name].Kind == Variable:
			r.byName[name].Types = r.typesIn(t.of)
		}
	}
}
