package compat

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/tracemark/tracemark/trace/report"
)

func isGraphQL(file string) bool {
	return slices.Contains([]string{".graphql", ".graphqls", ".gql"}, path.Ext(file))
}

// graphQLSchema is one or more files of the type system. It is not validated, since servers supply types and directives of their own.
type graphQLSchema struct {
	files []string
	ast.SchemaDocument
	fault *Fault
}

func readGraphQL(c *Catalog, files []string) (contracts []*Contract) {
	for _, s := range joinSchemas(readEach(files, c.parseGraphQL)) {
		files := sortedSet(s.files)
		contract := &Contract{Path: files[0], Format: report.FormatGraphQL, Files: files, Fault: s.fault, parts: files, model: s}
		if query := s.Definitions.ForName(s.roots()[ast.Query]); query != nil {
			contract.Path = query.Position.Src.Name
		}
		contracts = append(contracts, contract)
	}
	return contracts
}

// parseGraphQL returns nil for a file of a client's operations.
func (c *Catalog) parseGraphQL(file string) *graphQLSchema {
	s := &graphQLSchema{files: []string{file}}
	text, err := c.readBracketed(file)
	if s.fault = faultIn(file, err); err != nil {
		return s
	}
	source := &ast.Source{Name: file, Input: text}
	document, err := parser.ParseSchema(source)
	if err == nil {
		s.SchemaDocument = *document
		return s
	}
	if _, err := parser.ParseQuery(source); err == nil {
		return nil
	}
	s.fault = faultIn(file, err)
	if syntax, ok := errors.AsType[*gqlerror.Error](err); ok && len(syntax.Locations) > 0 {
		s.fault.Line, s.fault.Cause = syntax.Locations[0].Line, syntax.Message
	}
	return s
}

// joinSchemas joins each file with the nearest that defines a type which it lacks,
// unless both define one field, as two versions of a schema do.
func joinSchemas(parts []*graphQLSchema) []*graphQLSchema {
	definers, schemaOf, lacks := map[string][]string{}, map[string]*graphQLSchema{}, map[string][]string{}
	for _, part := range parts {
		schemaOf[part.files[0]], lacks[part.files[0]] = part, part.lacks()
		for _, definition := range part.Definitions {
			definers[definition.Name] = append(definers[definition.Name], part.files[0])
		}
	}
	for _, file := range slices.Sorted(maps.Keys(lacks)) {
		for _, name := range lacks[file] {
			if len(definers[name]) == 0 {
				continue
			}
			if s, other := schemaOf[file], schemaOf[nearest(file, definers[name])]; s != other && !s.overlaps(other) {
				s.Merge(&other.SchemaDocument)
				s.files = append(s.files, other.files...)
				for _, joined := range other.files {
					schemaOf[joined] = s
				}
			}
		}
	}
	return slices.DeleteFunc(parts, func(s *graphQLSchema) bool { return schemaOf[s.files[0]] != s })
}

func (s *graphQLSchema) lacks() []string {
	var named, defined []string
	for _, definition := range s.Definitions {
		defined = append(defined, definition.Name)
	}
	for _, definition := range slices.Concat(s.Definitions, s.Extensions) {
		named = append(append(append(named, definition.Name), definition.Interfaces...), definition.Types...)
		for _, field := range definition.Fields {
			named = append(named, typesOf(field)...)
		}
	}
	for _, schema := range slices.Concat(s.Schema, s.SchemaExtension) {
		for _, root := range schema.OperationTypes {
			named = append(named, root.Type)
		}
	}
	return without(sortedSet(named), defined)
}

// typesOf names the types of a field and of its arguments.
func typesOf(field *ast.FieldDefinition) []string {
	names := []string{field.Type.Name()}
	for _, argument := range field.Arguments {
		names = append(names, argument.Type.Name())
	}
	return names
}

func (s *graphQLSchema) overlaps(other *graphQLSchema) bool {
	types := s.types()
	return slices.ContainsFunc(slices.Concat(other.Definitions, other.Extensions), func(theirs *ast.Definition) bool {
		ours := types[theirs.Name]
		return ours != nil && slices.ContainsFunc(theirs.Fields, func(f *ast.FieldDefinition) bool { return ours.Fields.ForName(f.Name) != nil })
	})
}

// types returns each type with its extensions folded in.
func (s *graphQLSchema) types() map[string]*ast.Definition {
	types := map[string]*ast.Definition{}
	for _, part := range slices.Concat(s.Definitions, s.Extensions) {
		whole := cmp.Or(types[part.Name], &ast.Definition{Kind: part.Kind, Name: part.Name, Position: part.Position})
		whole.Fields, whole.EnumValues = append(whole.Fields, part.Fields...), append(whole.EnumValues, part.EnumValues...)
		whole.Interfaces, whole.Types = append(whole.Interfaces, part.Interfaces...), append(whole.Types, part.Types...)
		whole.Directives, types[part.Name] = append(whole.Directives, part.Directives...), whole
	}
	return types
}

// roots names the type of each kind of operation. The default names hold only without a schema definition.
func (s *graphQLSchema) roots() map[ast.Operation]string {
	roots := map[ast.Operation]string{}
	for operation, name := range map[ast.Operation]string{ast.Query: "Query", ast.Mutation: "Mutation", ast.Subscription: "Subscription"} {
		if len(s.Schema) == 0 && cmp.Or(s.Definitions.ForName(name), s.Extensions.ForName(name)) != nil {
			roots[operation] = name
		}
	}
	for _, schema := range slices.Concat(s.Schema, s.SchemaExtension) {
		for _, root := range schema.OperationTypes {
			roots[root.Operation] = root.Type
		}
	}
	return roots
}

func (s *graphQLSchema) isRoot(name string) bool {
	return slices.Contains(slices.Collect(maps.Values(s.roots())), name)
}

func graphQLPlace(at *ast.Position) Place { return Place{Path: at.Src.Name, Line: at.Line} }

// outline has each field of a root type as an operation, and every type as a message.
func (s *graphQLSchema) outline(o *Outline) {
	types := s.types()
	message := func(t *ast.Definition) Element { return Element{Message, t.Name, graphQLPlace(t.Position)} }
	uses := func(by Element, names []string, at *ast.Position) {
		for _, name := range names {
			if used := types[name]; used != nil {
				o.use(by, message(used), graphQLPlace(at))
			}
		}
	}
	for _, t := range sortedValues(types) {
		isRoot := s.isRoot(t.Name)
		uses(o.declare(message(t)), t.Types, t.Position)
		// Whoever asks for an interface may get any type that implements it.
		for _, implemented := range t.Interfaces {
			if types[implemented] != nil {
				o.use(message(types[implemented]), message(t), graphQLPlace(t.Position))
			}
		}
		for _, field := range t.Fields {
			by := message(t)
			if isRoot {
				by = o.declare(Element{Operation, t.Name + "." + field.Name, graphQLPlace(field.Position)})
			}
			uses(by, typesOf(field), field.Position)
		}
	}
}
