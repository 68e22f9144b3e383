package compat

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

// protoFile is parsed and not linked, since most repositories do not hold all that they import.
type protoFile struct {
	path, pkg, syntax string
	imports           []*protoImport
	options           protoOptions
	// definitions holds the nested ones too, by full name.
	definitions map[string]*protoDefinition
	fault       *Fault
}

type protoImport struct {
	Place
	name   string
	public bool
	// file is nil if the repository does not hold it.
	file *protoFile
}

// protoDefinition is a message, an enum, a service, or the fields with which a file extends a message.
type protoDefinition struct {
	Place
	kind, name string
	members    []*protoMember
	options    protoOptions
	features   protoFeatures
	// extensible holds the numbers that are left to extensions.
	reserved, extensible numbers
	reservedNames        []string
}

// protoMember is a field, a value of an enum, or a method.
type protoMember struct {
	Place
	name   string
	number int32
	// label is "required", "repeated" or "" for a field, and says what a method streams.
	label, oneof string
	// types holds the type of a field, the key and the value of a map, or the request and the response of a method.
	types    []*protoType
	options  protoOptions
	features protoFeatures
}

type protoType struct {
	// name is the full name once it is resolved.
	name, scope string
	scalar      bool
	definition  *protoDefinition
}

// protoOptions spells the value of each option, and of whatever else has no rule of its own.
type protoOptions map[string]string

func isProto(file string) bool { return path.Ext(file) == ".proto" }

// protoContract is one file, with the definitions of other files that it leads to.
type protoContract struct {
	*protoFile
	borrowed map[string]*protoDefinition
	// folder holds the files beside it, to which a definition may have moved.
	folder []*protoFile
}

func readProto(c *Catalog, files []string) (contracts []*Contract) {
	own := readEach(files, c.parseProto)
	c.importProto(own)
	folders := map[string][]*protoFile{}
	for _, f := range own {
		folders[path.Dir(f.path)] = append(folders[path.Dir(f.path)], f)
	}
	for _, f := range own {
		p := &protoContract{f, map[string]*protoDefinition{}, folders[path.Dir(f.path)]}
		read := p.borrow()
		for _, i := range f.imports {
			if i.file != nil && i.file.fault != nil {
				read = append(read, i.file.path)
			}
		}
		contracts = append(contracts, &Contract{Path: f.path, Format: report.FormatProtobuf, Files: sortedSet(read), Fault: f.fault, model: p})
	}
	return contracts
}

// importProto finds each import as the nearest file whose path ends in it, since the roots of imports are the build's secret. It then resolves all types.
func (c *Catalog) importProto(files []*protoFile) {
	byPath, byName := indexed(files, func(f *protoFile) string { return f.path }), map[string][]string{}
	for _, file := range c.tree.Files {
		if isProto(file.Path) {
			byName[path.Base(file.Path)] = append(byName[path.Base(file.Path)], file.Path)
		}
	}
	files = slices.Clone(files)
	for n := 0; n < len(files); n++ {
		for _, i := range files[n].imports {
			candidates := slices.DeleteFunc(slices.Clone(byName[path.Base(i.name)]), func(file string) bool {
				return file == i.Path || !strings.HasSuffix("/"+file, "/"+i.name)
			})
			if len(candidates) == 0 {
				continue
			}
			found := nearest(i.Path, candidates)
			if byPath[found] == nil {
				byPath[found] = c.parseProto(found)
				files = append(files, byPath[found])
			}
			i.file = byPath[found]
		}
	}
	for _, f := range files {
		visible := f.visible()
		for _, d := range f.definitions {
			for _, t := range d.types() {
				t.resolve(visible)
			}
		}
	}
}

// visible returns the file, those that it imports, and those that they import publicly.
func (f *protoFile) visible() []*protoFile {
	files := []*protoFile{f}
	for n := 0; n < len(files); n++ {
		for _, i := range files[n].imports {
			if i.file != nil && (n == 0 || i.public) && !slices.Contains(files, i.file) {
				files = append(files, i.file)
			}
		}
	}
	return files
}

func (d *protoDefinition) types() (all []*protoType) {
	for _, member := range d.members {
		all = append(all, member.types...)
	}
	return all
}

// resolve searches from the innermost scope outwards.
func (t *protoType) resolve(visible []*protoFile) {
	name, absolute := strings.CutPrefix(t.name, ".")
	scope := t.scope
	if t.name = name; absolute {
		scope = ""
	}
	for !t.scalar {
		if t.definition = definedIn(visible, qualified(scope, name)); t.definition != nil {
			t.name = t.definition.name
		}
		if t.definition != nil || scope == "" {
			return
		}
		scope = scope[:max(strings.LastIndexByte(scope, '.'), 0)]
	}
}

func definedIn(files []*protoFile, name string) *protoDefinition {
	for _, f := range files {
		if d := f.definitions[name]; d != nil {
			return d
		}
	}
	return nil
}

// isKnown holds for what was read, and for Google's common types, which keep their promises.
func (t *protoType) isKnown() bool {
	return t.scalar || t.definition != nil || strings.HasPrefix(t.name, "google.")
}

// borrow collects the definitions of other files, and returns the paths of all files concerned.
func (p *protoContract) borrow() []string {
	files := map[string]bool{p.path: true}
	for pending := slices.Collect(maps.Values(p.definitions)); len(pending) > 0; pending = pending[1:] {
		for _, t := range pending[0].types() {
			if d := t.definition; d != nil && d.Path != p.path && p.borrowed[d.name] == nil {
				p.borrowed[d.name], files[d.Path], pending = d, true, append(pending, d)
			}
		}
	}
	return slices.Collect(maps.Keys(files))
}

func (p *protoContract) outline(o *Outline) {
	message := func(d *protoDefinition) Element { return Element{Message, d.name, d.Place} }
	for _, d := range sortedValues(p.definitions) {
		by := message(d)
		if d.kind != "service" {
			o.declare(by)
		}
		for _, member := range d.members {
			if d.kind == "service" {
				by = o.declare(Element{Operation, d.nameOf(member), member.Place})
				o.Routes = append(o.Routes, transcoded(by, member.options)...)
			}
			for _, t := range member.types {
				if t.definition != nil {
					o.use(by, message(t.definition), member.Place)
				} else if !t.isKnown() {
					o.Unresolved = append(o.Unresolved, t.name)
				}
			}
		}
	}
}

// transcoded returns the HTTP bindings of a method. The parser spells an option's value as tokens with spaces between.
func transcoded(operation Element, options protoOptions) (routes []Route) {
	tokens := strings.Fields(options["(google.api.http)"])
	for _, method := range httpMethods() {
		if url := options["(google.api.http)."+method]; url != "" {
			routes = append(routes, Route{Operation: operation, Method: method, Path: url})
		}
		for i := range max(len(tokens)-2, 0) {
			if tokens[i] == method && tokens[i+1] == ":" {
				routes = append(routes, Route{Operation: operation, Method: method, Path: strings.Trim(tokens[i+2], `"'`)})
			}
		}
	}
	return routes
}
