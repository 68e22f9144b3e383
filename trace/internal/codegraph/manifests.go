package codegraph

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"

	"github.com/BurntSushi/toml"
	"golang.org/x/mod/modfile"
	"gopkg.in/yaml.v3"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/limit"
)

// readerOf returns the function that fills in a package from a manifest of that name, or nil.
func readerOf(name string) func(*repository, *Package) error {
	switch name {
	case "package.json":
		return readPackageJSON
	case "pnpm-workspace.yaml":
		return readPnpmWorkspace
	case "go.mod":
		return readGoMod
	case "go.work":
		return readGoWork
	case "pyproject.toml":
		return readPyProject
	case "Cargo.toml":
		return readCargo
	}
	return nil
}

type scriptManifest struct {
	Name, Main, Module, Types, Source string
	Exports, Imports                  json.RawMessage
	// Workspaces is a list, or for Yarn an object that holds one.
	Workspaces                                                            json.RawMessage
	Dependencies, DevDependencies, PeerDependencies, OptionalDependencies map[string]json.RawMessage
}

func readPackageJSON(r *repository, p *Package) error {
	m := &scriptManifest{}
	err := r.readJSON(p.Manifest, m)
	p.ecosystem = "npm"
	p.script = m
	p.Name = m.Name
	tables := []map[string]json.RawMessage{
		m.Dependencies, m.DevDependencies, m.PeerDependencies, m.OptionalDependencies,
	}
	for _, named := range tables {
		p.dependencies = slices.AppendSeq(p.dependencies, maps.Keys(named))
	}
	var yarn struct{ Packages json.RawMessage }
	_ = json.Unmarshal(m.Workspaces, &yarn) // It fails on a plain list.
	if yarn.Packages == nil {
		yarn.Packages = m.Workspaces
	}
	p.addMembers(conditionalTargets(yarn.Packages), false)
	return err
}

func readPnpmWorkspace(r *repository, p *Package) error {
	p.ecosystem = "npm"
	p.virtual = true
	var workspace struct{ Packages []string }
	var document yaml.Node
	text, err := r.read(p.Manifest)
	if err = cmp.Or(err, yaml.Unmarshal([]byte(text), &document), limit.YAML(&document)); err == nil {
		err = document.Decode(&workspace)
	}
	p.addMembers(workspace.Packages, false)
	return err
}

func readGoMod(r *repository, p *Package) error {
	text, err := r.read(p.Manifest)
	p.ecosystem = "go"
	p.Name = modfile.ModulePath([]byte(text))
	if err != nil {
		return err
	}
	file, err := modfile.ParseLax(p.Manifest, []byte(text), nil)
	if err != nil {
		return err
	}
	for _, required := range file.Require {
		if !required.Indirect {
			p.dependencies = append(p.dependencies, required.Mod.Path)
		}
	}
	return nil
}

func readGoWork(r *repository, p *Package) error {
	p.ecosystem = "go"
	p.virtual = true
	text, err := r.read(p.Manifest)
	if err != nil {
		return err
	}
	file, err := modfile.ParseWork(p.Manifest, []byte(text), nil)
	if err != nil {
		return err
	}
	for _, use := range file.Use {
		p.addMembers([]string{use.Path}, false)
	}
	return nil
}

func (r *repository) readTOML(file string, into any) (toml.MetaData, error) {
	text, err := r.read(file)
	if err := cmp.Or(err, limit.TOML(text)); err != nil {
		return toml.MetaData{}, err
	}
	return toml.Decode(text, into)
}

func (p *Package) addPathDependencies(meta toml.MetaData, dependencies map[string]toml.Primitive) {
	for _, value := range dependencies {
		var source struct{ Path string }
		if meta.PrimitiveDecode(value, &source) == nil && source.Path != "" {
			p.pathDependencies = append(p.pathDependencies, path.Join(p.Folder, source.Path))
		}
	}
}

type tomlWorkspace struct{ Members, Exclude []string }

var requirementName = lazy.Regexp(`^\s*[A-Za-z0-9][\w.-]*`)

func readPyProject(r *repository, p *Package) error {
	var m struct {
		Project struct {
			Name         string
			Dependencies []string
			Optional     map[string][]string `toml:"optional-dependencies"`
		}
		Tool struct {
			Poetry struct {
				Name         string
				Dependencies map[string]toml.Primitive
			}
			UV struct {
				Workspace tomlWorkspace
				Sources   map[string]toml.Primitive
			}
		}
	}
	meta, err := r.readTOML(p.Manifest, &m)
	p.addPathDependencies(meta, m.Tool.UV.Sources)
	p.addPathDependencies(meta, m.Tool.Poetry.Dependencies)
	p.ecosystem = "pypi"
	p.Name = cmp.Or(m.Project.Name, m.Tool.Poetry.Name)
	p.virtual = p.Name == ""
	lists := append(slices.Collect(maps.Values(m.Project.Optional)), m.Project.Dependencies)
	for _, requirement := range slices.Concat(lists...) {
		if name := requirementName().FindString(requirement); name != "" {
			p.dependencies = append(p.dependencies, name)
		}
	}
	delete(m.Tool.Poetry.Dependencies, "python")
	p.dependencies = slices.AppendSeq(p.dependencies, maps.Keys(m.Tool.Poetry.Dependencies))
	p.addMembers(m.Tool.UV.Workspace.Members, false)
	p.addMembers(m.Tool.UV.Workspace.Exclude, true)
	return err
}

type cargoDependencies struct {
	Normal map[string]toml.Primitive `toml:"dependencies"`
	Dev    map[string]toml.Primitive `toml:"dev-dependencies"`
	Build  map[string]toml.Primitive `toml:"build-dependencies"`
}

func readCargo(r *repository, p *Package) error {
	var m struct {
		cargoDependencies
		Package, Lib struct{ Name string }
		Workspace    tomlWorkspace
		Target       map[string]cargoDependencies
	}
	meta, err := r.readTOML(p.Manifest, &m)
	p.ecosystem = "cargo"
	p.Name = m.Package.Name
	p.virtual = m.Package.Name == ""
	p.renamed = map[string]string{}
	p.library = m.Lib.Name
	for _, tables := range append(slices.Collect(maps.Values(m.Target)), m.cargoDependencies) {
		for _, table := range []map[string]toml.Primitive{tables.Normal, tables.Dev, tables.Build} {
			p.addPathDependencies(meta, table)
			for name, value := range table {
				var renamed struct{ Package string }
				_ = meta.PrimitiveDecode(value, &renamed) // It fails on a plain version.
				p.dependencies = append(p.dependencies, cmp.Or(renamed.Package, name))
				if renamed.Package != "" {
					p.renamed[renamed.Package] = min(cmp.Or(p.renamed[renamed.Package], name), name)
				}
			}
		}
	}
	p.addMembers(m.Workspace.Members, false)
	p.addMembers(m.Workspace.Exclude, true)
	return err
}
