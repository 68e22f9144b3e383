package compat

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/bufbuild/protocompile/ast"
	"github.com/bufbuild/protocompile/parser"
	"github.com/bufbuild/protocompile/reporter"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/descriptorpb"
)

// protoParser turns the descriptors of one file into definitions.
type protoParser struct {
	parser.Result
	file *protoFile
	// features holds those of the scope that is being read.
	features protoFeatures
}

func (c *Catalog) parseProto(file string) *protoFile {
	p := protoParser{file: &protoFile{path: file, definitions: map[string]*protoDefinition{}}}
	text, err := c.readBracketed(file)
	var parsed *ast.FileNode
	if err == nil {
		parsed, err = parser.Parse(file, strings.NewReader(text), reporter.NewHandler(nil))
	}
	if err == nil {
		p.file.syntax = syntaxOf(parsed)
		readAsEdition2023(parsed)
		p.Result, err = parser.ResultFromAST(parsed, true, reporter.NewHandler(nil))
	}
	if syntax, ok := errors.AsType[reporter.ErrorWithPos](err); ok {
		err = &Fault{Place{Path: file, Line: syntax.GetPosition().Line}, syntax.Unwrap().Error()}
	}
	if p.file.fault = faultIn(file, err); err == nil {
		p.read(p.FileDescriptorProto())
	}
	return p.file
}

func syntaxOf(file *ast.FileNode) string {
	switch {
	case file.Edition != nil:
		return "edition " + file.Edition.Edition.AsString()
	case file.Syntax != nil:
		return file.Syntax.Syntax.AsString()
	}
	return "proto2"
}

// readAsEdition2023 gets edition 2024 past a parser that knows only 2023. What is new in its grammar, such as "export",
// still fails to parse.
func readAsEdition2023(file *ast.FileNode) {
	if syntaxOf(file) != "edition 2024" {
		return
	}
	literal, isLiteral := file.Edition.Edition.(*ast.StringLiteralNode)
	if isLiteral {
		literal.Val = "2023"
	}
}

func (p protoParser) read(d *descriptorpb.FileDescriptorProto) {
	f := p.file
	f.pkg, f.options = d.GetPackage(), optionsOf(d.GetOptions())
	p.features = defaultFeatures(f.syntax).take(f.options)
	for _, declaration := range p.AST().Decls {
		if i, ok := declaration.(*ast.ImportNode); ok {
			f.imports = append(f.imports, &protoImport{Place: p.placeOfNode(i), name: i.Name.AsString(), public: i.Public != nil})
		}
	}
	p.scope(f.pkg, d.GetMessageType(), d.GetEnumType(), d.GetExtension())
	for _, s := range d.GetService() {
		service := p.define("service", qualified(f.pkg, s.GetName()), s, optionsOf(s.GetOptions()))
		for _, m := range s.GetMethod() {
			streams := map[[2]bool]string{{false, false}: "nothing", {true, false}: "requests", {false, true}: "responses", {true, true}: "both ways"}
			service.members = append(service.members, &protoMember{
				Place: p.place(m), name: m.GetName(), label: streams[[2]bool{m.GetClientStreaming(), m.GetServerStreaming()}], options: optionsOf(m.GetOptions()),
				types: []*protoType{{name: m.GetInputType(), scope: f.pkg}, {name: m.GetOutputType(), scope: f.pkg}},
			})
		}
	}
}

func qualified(scope, name string) string { return strings.TrimPrefix(scope+"."+name, ".") }

func (p protoParser) place(m proto.Message) Place { return p.placeOfNode(p.Node(m)) }

func (p protoParser) placeOfNode(n ast.Node) Place {
	return Place{Path: p.file.path, Line: p.AST().NodeInfo(n).Start().Line}
}

func (p protoParser) define(kind, name string, at proto.Message, options protoOptions) *protoDefinition {
	if p.file.definitions[name] != nil {
		p.file.fault = &Fault{p.place(at), name + " is defined twice"}
	}
	p.file.definitions[name] = &protoDefinition{
		Place: p.place(at), kind: kind, name: name, options: options, features: p.features.take(options),
	}
	return p.file.definitions[name]
}

func (p protoParser) scope(scope string, messages []*descriptorpb.DescriptorProto, enums []*descriptorpb.EnumDescriptorProto, extensions []*descriptorpb.FieldDescriptorProto) {
	for _, m := range messages {
		if !m.GetOptions().GetMapEntry() {
			p.message(qualified(scope, m.GetName()), m)
		}
	}
	for _, e := range enums {
		enum := p.define("enum", qualified(scope, e.GetName()), e, optionsOf(e.GetOptions()))
		for _, v := range e.GetValue() {
			enum.members = append(enum.members, &protoMember{Place: p.place(v), name: v.GetName(), number: v.GetNumber(), options: optionsOf(v.GetOptions())})
		}
		for _, r := range e.GetReservedRange() {
			enum.reserved = append(enum.reserved, [2]int32{r.GetStart(), r.GetEnd()})
		}
		enum.reservedNames = e.GetReservedName()
	}
	for _, field := range extensions {
		name := qualified(scope, "("+field.GetExtendee()+")")
		extension := p.file.definitions[name]
		if extension == nil {
			extension = p.define("extension", name, field, nil)
		}
		extension.members = append(extension.members, p.field(scope, field, nil))
	}
}

func (p protoParser) message(name string, m *descriptorpb.DescriptorProto) {
	message := p.define("message", name, m, optionsOf(m.GetOptions()))
	p.features = message.features
	for _, field := range m.GetField() {
		message.members = append(message.members, p.field(name, field, m))
	}
	for _, r := range m.GetReservedRange() {
		message.reserved = append(message.reserved, [2]int32{r.GetStart(), r.GetEnd() - 1})
	}
	for _, r := range m.GetExtensionRange() {
		message.extensible = append(message.extensible, [2]int32{r.GetStart(), r.GetEnd() - 1})
		for option, value := range optionsOf(r.GetOptions()) {
			message.options[fmt.Sprint(option, " on the extensions from ", r.GetStart())] = value
		}
	}
	for _, oneof := range m.GetOneofDecl() {
		for option, value := range optionsOf(oneof.GetOptions()) {
			message.options[option+" on "+oneof.GetName()] = value
		}
	}
	message.reservedNames = m.GetReservedName()
	p.scope(name, m.GetNestedType(), m.GetEnumType(), m.GetExtension())
}

func (p protoParser) field(scope string, f *descriptorpb.FieldDescriptorProto, in *descriptorpb.DescriptorProto) *protoMember {
	typeOf := func(f *descriptorpb.FieldDescriptorProto) *protoType {
		return &protoType{name: cmp.Or(f.GetTypeName(), strings.ToLower(strings.TrimPrefix(f.GetType().String(), "TYPE_"))), scope: scope, scalar: f.TypeName == nil}
	}
	field := &protoMember{Place: p.place(f), name: f.GetName(), number: f.GetNumber(), types: []*protoType{typeOf(f)}, options: optionsOf(f.GetOptions())}
	field.features = p.features.take(field.options)
	switch {
	case f.GetLabel() == descriptorpb.FieldDescriptorProto_LABEL_REPEATED:
		field.label = "repeated"
	case f.GetLabel() == descriptorpb.FieldDescriptorProto_LABEL_REQUIRED, field.features.presence == "LEGACY_REQUIRED":
		field.label = "required"
	case f.GetProto3Optional(), f.Extendee != nil:
		field.features.presence = "EXPLICIT"
	}
	if f.OneofIndex != nil && !f.GetProto3Optional() {
		field.oneof = in.GetOneofDecl()[f.GetOneofIndex()].GetName()
	}
	if f.GetType() == descriptorpb.FieldDescriptorProto_TYPE_GROUP {
		field.features.messageEncoding = "DELIMITED"
	}
	field.options["json_name"] = cmp.Or(field.options["json_name"], f.GetJsonName())
	for _, entry := range in.GetNestedType() {
		if entry.GetName() == f.GetTypeName() && entry.GetOptions().GetMapEntry() {
			field.types = []*protoType{typeOf(entry.GetField()[0]), typeOf(entry.GetField()[1])}
		}
	}
	return field
}

type optionHolder interface {
	GetUninterpretedOption() []*descriptorpb.UninterpretedOption
}

func optionsOf(holder optionHolder) protoOptions {
	options := protoOptions{}
	for _, o := range holder.GetUninterpretedOption() {
		var parts []string
		for _, part := range o.GetName() {
			if parts = append(parts, part.GetNamePart()); part.GetIsExtension() {
				parts[len(parts)-1] = "(" + part.GetNamePart() + ")"
			}
		}
		value := o.GetIdentifierValue() + string(o.GetStringValue()) + o.GetAggregateValue()
		switch {
		case o.PositiveIntValue != nil:
			value = fmt.Sprint(o.GetPositiveIntValue())
		case o.NegativeIntValue != nil:
			value = fmt.Sprint(o.GetNegativeIntValue())
		case o.DoubleValue != nil:
			value = fmt.Sprint(o.GetDoubleValue())
		}
		name := strings.Join(parts, ".")
		options[name] = strings.TrimPrefix(options[name]+", "+cmp.Or(value, `""`), ", ")
	}
	return options
}
