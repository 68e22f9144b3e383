package symbols

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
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
	instanceOf syntax.Span
}

func (r *unitReader) bind(name string, function int32) *binding {
	key := scoped{name, function}
	if r.bindings[key] == nil {
		r.bindings[key] = &binding{}
	}
	return r.bindings[key]
}

// imported returns a reference whose first name is made of the names that the binding used up.
func (b *binding) imported(names []string, used int) Reference {
	return Reference{append([]string{strings.Join(names[:used], ".")}, names[used:]...), b.imports}
}

// bindImports places each import, and binds its name in the function around it.
func (r *unitReader) bindImports() {
	for _, written := range r.Imported {
		function := r.functionAt[written.At]
		i := Import{Import: written, Position: r.PositionAt(written.At)}
		if i.Computed {
			r.Dynamic = append(r.Dynamic, i)
			continue
		}
		i.Nested = function > 0
		i.Within = r.ownerAt(i.At)
		if i.As != "" && !i.Reexport {
			b := r.bind(i.As, function)
			b.imports = append(b.imports, len(r.Imports))
		}
		r.Imports = append(r.Imports, i)
	}
}

// lookUp returns the binding of the name that the most of names make up, how many those are,
// and whether it is at the top.
func (r *unitReader) lookUp(names []string, at int) (b *binding, used int, atTop bool) {
	for function := r.functionAt[at]; ; function = r.outer[function] {
		for used = len(names); used > 0; used-- {
			b = r.bindings[scoped{strings.Join(names[:used], "."), function}]
			if b != nil {
				return b, used, function == 0
			}
		}
		if function == 0 {
			return nil, 0, true
		}
	}
}

func (r *unitReader) readUses() {
	for _, name := range r.PackageNames {
		r.Packages = append(r.Packages, strings.ReplaceAll(r.Code(name), " ", ""))
	}
	if r.ImpliedPackage != "" {
		r.Packages = append(r.Packages, r.ImpliedPackage)
	}
	// done is set on the names that are no use, or that are read as part of one.
	done := make([]bool, len(r.Text)+1)
	for _, s := range slices.Concat(r.Locals, r.Labels, r.ImportStatements, r.PackageNames) {
		syntax.Fill(done, s, true)
	}
	for _, d := range r.Definitions {
		syntax.Fill(done, d.NameAt, true)
	}
	for _, local := range r.Locals {
		if function := r.functionAt[local.Start]; function > 0 {
			r.bind(local.In(r.Text), function)
		}
	}
	r.readTypes()
	for _, name := range r.UsedNames {
		if !done[name.Start] && !r.isMember(name.Start) {
			r.readUse(name, done)
		}
	}
	for _, method := range r.MethodNames {
		if !done[method.Start] {
			r.addUse(method.Start, Reference{Names: []string{method.In(r.Text)}}, true, UnknownReceiver)
		}
	}
	r.readWords(done)
}

// isMember reports whether the name at an offset follows a dot.
func (r *unitReader) isMember(at int) bool {
	before := strings.TrimRight(r.Text[:at], " \t\n")
	return strings.HasSuffix(before, ".") && !strings.HasSuffix(before, "...") && !r.Inert[len(before)-1]
}

func (r *unitReader) addUse(at int, ref Reference, call bool, basis Basis) {
	r.Uses = append(r.Uses, Use{
		Reference: ref, By: r.ownerAt(at), Call: call, Basis: basis, Position: r.PositionAt(at),
	})
}

func (r *unitReader) readWords(done []bool) {
	seen := map[string]bool{}
	for i, word := range slices.Concat(r.TypeNames, r.BareNames) {
		name := word.In(r.Text)
		if !seen[name] && !done[word.Start] {
			seen[name] = true
			r.Words = append(r.Words, Use{
				Reference: Reference{Names: []string{name}}, AsType: i < len(r.TypeNames),
				Position: r.PositionAt(word.Start),
			})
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
	for end < len(r.Text) && strings.ContainsRune(".?! \n", rune(r.Text[end])) {
		member := nextMember().FindStringSubmatch(r.Text[end:min(len(r.Text), end+256)])
		if member == nil {
			break
		}
		names = append(names, member[1])
		end += len(member[0])
	}
	return names, end
}

func (r *unitReader) isCall(end int) bool {
	return end < len(r.Text) && (r.Text[end] == '(' || opensCall().MatchString(r.Text[end:min(len(r.Text), end+80)]))
}

func (r *unitReader) opensTag(at int) bool {
	followsSign := r.language.Symbols.Tags && strings.HasSuffix(r.Text[:at], "<")
	return followsSign && !syntax.IsWordByte(r.Text[max(at-2, 0)])
}

func (r *unitReader) readUse(first syntax.Span, done []bool) {
	names, end := r.chain([]string{first.In(r.Text)}, first.End)
	ref, basis, known := r.resolve(names, first.Start)
	if !known {
		return
	}
	syntax.Fill(done, syntax.Span{Start: first.Start, End: end}, true)
	call := r.isCall(end) || r.opensTag(first.Start)
	r.addUse(first.Start, ref, call, basis)
	// In Service().refund(), the method is one of the class that was just constructed.
	last, _ := utf8.DecodeRuneInString(names[len(names)-1])
	if call && r.Text[min(end, len(r.Text)-1)] == '(' && unicode.IsUpper(last) {
		closed := r.PastCloser(end, min(len(r.Text), end+2000))
		if members, after := r.chain(nil, closed); len(members) == 1 && r.isCall(after) {
			syntax.Fill(done, syntax.Span{Start: closed, End: after}, true)
			r.addUse(after-len(members[0]), Reference{slices.Concat(ref.Names, members), ref.Imports}, true, Instance)
		}
	}
}

// resolve says what the first of some names is bound to.
// It reports false for a local of unknown type, or a name from nowhere.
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
		return b.imported(names, used), Written, true
	case !atTop:
		return r.throughInstance(b.instanceOf, names[used:])
	}
	return Reference{Names: names}, Written, r.byName[names[0]] != nil || r.importsAll()
}

func (r *unitReader) importsAll() bool {
	return slices.ContainsFunc(r.Imports, func(i Import) bool { return i.Name == "*" && !i.Reexport })
}

func (r *unitReader) throughInstance(instanceOf syntax.Span, members []string) (Reference, Basis, bool) {
	types := r.typesIn(instanceOf)
	if len(types) != 1 || len(members) != 1 {
		return Reference{}, Written, false
	}
	return Reference{slices.Concat(types[0].Names, members), types[0].Imports}, Instance, true
}

// classOfSelf returns the class that self, cls or this stands for at an offset, or "".
func (r *unitReader) classOfSelf(name string, at int) string {
	owner := r.ownerAt(at)
	if owner == nil || !slices.Contains(r.language.Symbols.Self, name) {
		return ""
	}
	if owner.Kind == syntax.Class {
		return owner.Name
	}
	class, _ := cut.Last(owner.Name, "::")
	return class
}

// typesIn returns the names in a type or a list of bases that are imported or defined here.
// "Optional[A]" and "A | null" give A; "list[A]" and "A[]" give nothing.
func (r *unitReader) typesIn(text syntax.Span) []Reference {
	written := text.In(r.Text)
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
		if b, used, atTop := r.lookUp(names, text.Start); b != nil && len(b.imports) > 0 {
			types = append(types, b.imported(names, used))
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
	slices.SortStableFunc(r.Typings, func(a, b syntax.Typing) int { return a.Name.Start - b.Name.Start })
	for _, t := range r.Typings {
		name, at := t.Name.In(r.Text), t.Name.Start
		if t.Copied {
			source, _, _ := r.lookUp([]string{t.Of.In(r.Text)}, at)
			if source == nil {
				continue
			}
			t.Of = source.instanceOf
		}
		self, field, isField := strings.Cut(name, ".")
		if t.OfField {
			self = r.language.Symbols.Self[0]
			field = name
			isField = true
		}
		b, _, atTop := r.lookUp([]string{name}, at)
		switch {
		case isField && r.classOfSelf(self, at) != "":
			r.bind(r.classOfSelf(self, at)+"::"+field, 0).instanceOf = t.Of
		case !atTop:
			b.instanceOf = t.Of
		case r.byName[name] != nil && r.byName[name].Kind == syntax.Variable:
			r.byName[name].Types = r.typesIn(t.Of)
		}
	}
}
