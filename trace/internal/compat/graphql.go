package compat

import (
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
)

// compare asks whether every operation that was valid still is, and still gets the shape of answer that it got.
func (s *graphQLSchema) compare(later model, j judge) {
	now := later.(*graphQLSchema)
	whole := Place{Path: now.files[0]}
	for operation, root := range paired(s.roots(), now.roots()) {
		if root.old != "" && root.old != root.now {
			j.find(breaking, "root-changed", whole, "the %s type is no longer %s", operation, root.old)
		}
	}
	compareDirectives("the schema", s.schemaDirectives(), now.schemaDirectives(), whole, j)
	for name, t := range paired(s.types(), now.types()) {
		switch j := j.about(name); {
		case t.old == nil:
			j.find(compatible, "type-added", graphQLPlace(t.now.Position), "the type %s was added", name)
		case t.now == nil:
			j.find(breaking, "type-removed", graphQLPlace(t.old.Position).base(), "the type %s was removed", name)
		case t.old.Kind != t.now.Kind:
			j.find(breaking, "type-kind-changed", graphQLPlace(t.now.Position), "%s changed from %s to %s", name, t.old.Kind, t.now.Kind)
		default:
			compareGraphQLType(t.old, t.now, s.isRoot(name), j)
		}
	}
	named := func(d *ast.DirectiveDefinition) string { return "@" + d.Name }
	for name, d := range paired(indexed(s.Directives, named), indexed(now.Directives, named)) {
		compareDirectiveDefinition(name, d.old, d.now, j)
	}
}

func (s *graphQLSchema) schemaDirectives() (all ast.DirectiveList) {
	for _, schema := range slices.Concat(s.Schema, s.SchemaExtension) {
		all = append(all, schema.Directives...)
	}
	return all
}

func compareGraphQLType(old, now *ast.Definition, isRoot bool, j judge) {
	at := graphQLPlace(now.Position)
	compareDirectives(now.Name, old.Directives, now.Directives, at, j)
	members := func(code, verb string, before, after []string) {
		for _, name := range without(before, after) {
			j.find(breaking, code+"-removed", at, "%s no longer %s %s", now.Name, verb, name)
		}
		for _, name := range without(after, before) {
			j.find(mayBreak, code+"-added", at, "%s now %s %s, so a client may be sent a type that it does not know", now.Name, verb, name)
		}
	}
	members("interface", "implements", old.Interfaces, now.Interfaces)
	members("union-member", "holds", old.Types, now.Types)
	valueName := func(v *ast.EnumValueDefinition) string { return now.Name + "." + v.Name }
	for name, v := range paired(indexed(old.EnumValues, valueName), indexed(now.EnumValues, valueName)) {
		switch {
		case v.old == nil:
			j.find(mayBreak, "enum-value-added", graphQLPlace(v.now.Position), "the value %s was added, which a client may not know", name)
		case v.now == nil:
			j.find(breaking, "enum-value-removed", graphQLPlace(v.old.Position).base(), "the value %s was removed", name)
		default:
			compareDirectives(name, v.old.Directives, v.now.Directives, graphQLPlace(v.now.Position), j)
		}
	}
	fieldName := func(f *ast.FieldDefinition) string { return now.Name + "." + f.Name }
	for name, f := range paired(indexed(old.Fields, fieldName), indexed(now.Fields, fieldName)) {
		switch {
		case now.Kind == ast.InputObject:
			compareInput("input-field", name, asInput(f.old), asInput(f.now), j)
		case isRoot:
			compareOutput(name, f.old, f.now, j.about(name))
		default:
			compareOutput(name, f.old, f.now, j)
		}
	}
}

func compareOutput(name string, old, now *ast.FieldDefinition, j judge) {
	switch {
	case old == nil:
		j.find(compatible, "field-added", graphQLPlace(now.Position), "the field %s was added", name)
	case now == nil:
		j.find(breaking, "field-removed", graphQLPlace(old.Position).base(), "the field %s was removed", name)
	default:
		at := graphQLPlace(now.Position)
		if old.Type.String() != now.Type.String() {
			j.find(either(isSubtype(now.Type, old.Type), compatible, breaking), "field-type-changed", at, "the type of %s changed from %s to %s", name, old.Type, now.Type)
		}
		compareArguments(name, old.Arguments, now.Arguments, j)
		compareDirectives(name, old.Directives, now.Directives, at, j)
	}
}

// isSubtype reports whether every value of one type is a value of the other.
func isSubtype(narrow, wide *ast.Type) bool {
	if narrow.NamedType != wide.NamedType || (wide.NonNull && !narrow.NonNull) {
		return false
	}
	return narrow.Elem == nil || isSubtype(narrow.Elem, wide.Elem)
}

func asInput(f *ast.FieldDefinition) *ast.ArgumentDefinition {
	if f == nil {
		return nil
	}
	return &ast.ArgumentDefinition{Name: f.Name, DefaultValue: f.DefaultValue, Type: f.Type, Directives: f.Directives, Position: f.Position}
}

func compareArguments(owner string, old, now ast.ArgumentDefinitionList, j judge) {
	named := func(a *ast.ArgumentDefinition) string { return owner + "(" + a.Name + ":)" }
	for name, a := range paired(indexed(old, named), indexed(now, named)) {
		compareInput("argument", name, a.old, a.now, j)
	}
}

// compareInput judges an argument, or a field of an input object.
func compareInput(code, name string, old, now *ast.ArgumentDefinition, j judge) {
	required := func(a *ast.ArgumentDefinition) bool { return a.Type.NonNull && a.DefaultValue == nil }
	switch {
	case now == nil:
		j.find(breaking, code+"-removed", graphQLPlace(old.Position).base(), "%s was removed", name)
	case old == nil && required(now):
		j.find(breaking, "required-"+code+"-added", graphQLPlace(now.Position), "%s was added, and is required", name)
	case old == nil:
		j.find(compatible, code+"-added", graphQLPlace(now.Position), "%s was added, and is optional", name)
	default:
		at := graphQLPlace(now.Position)
		if old.Type.String() != now.Type.String() {
			j.find(either(isSubtype(old.Type, now.Type), compatible, breaking), code+"-type-changed", at, "the type of %s changed from %s to %s", name, old.Type, now.Type)
		}
		if was, is := defaultOf(old), defaultOf(now); was != is {
			j.find(either(required(now), breaking, either(required(old), compatible, mayBreak)), "default-changed", at, "the default of %s changed from %s to %s", name, was, is)
		}
		compareDirectives(name, old.Directives, now.Directives, at, j)
	}
}

func defaultOf(a *ast.ArgumentDefinition) string {
	if a.DefaultValue == nil {
		return "none"
	}
	return a.DefaultValue.String()
}

func compareDirectiveDefinition(name string, old, now *ast.DirectiveDefinition, j judge) {
	switch {
	case old == nil:
		j.find(compatible, "directive-added", graphQLPlace(now.Position), "the directive %s was added", name)
	case now == nil:
		j.find(breaking, "directive-removed", graphQLPlace(old.Position).base(), "the directive %s was removed", name)
	default:
		for _, location := range without(old.Locations, now.Locations) {
			j.find(breaking, "directive-location-removed", graphQLPlace(now.Position), "%s may no longer stand on %s", name, location)
		}
		if old.IsRepeatable && !now.IsRepeatable {
			j.find(breaking, "directive-not-repeatable", graphQLPlace(now.Position), "%s may no longer be repeated", name)
		}
		compareArguments(name, old.Arguments, now.Arguments, j)
	}
}

// compareDirectives judges the uses of directives. Only the server knows what one of its own means.
func compareDirectives(owner string, old, now ast.DirectiveList, at Place, j judge) {
	for name, use := range paired(directiveUses(old), directiveUses(now)) {
		switch {
		case use.old == use.now:
		case name == "deprecated" && use.old == "":
			j.find(compatible, "deprecated", at, "%s was deprecated", owner)
		case name == "deprecated":
		case name == "oneOf":
			j.find(either(use.old == "", breaking, compatible), "one-of-changed", at, "whether %s takes exactly one field changed", owner)
		default:
			j.unmodelled(at, "the use of @%s on %s changed", name, owner)
		}
	}
}

// directiveUses spells the uses of each directive, so that the order of arguments does not count.
func directiveUses(directives ast.DirectiveList) map[string]string {
	uses := map[string]string{}
	for _, directive := range directives {
		var arguments []string
		for _, argument := range directive.Arguments {
			arguments = append(arguments, argument.Name+":"+argument.Value.String())
		}
		uses[directive.Name] += "(" + strings.Join(sortedSet(arguments), ",") + ")"
	}
	return uses
}
