package codegraph

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/report"
)

// goProgram type-checks the repository's packages alone. Other imports fail, and
// the checker carries on, so that all that is declared here still resolves.
type goProgram struct {
	*repository
	*builder
	positions *token.FileSet
	// byImportPath and byFolder hold the folders of Go files.
	byImportPath, byFolder map[string]*goFolder
}

type goFolder struct {
	path, importPath string
	// code, tests and externalTests hold the package, its tests, and the tests of the package NAME_test.
	code, tests, externalTests []*ast.File
	checked                    *types.Package
	checking                   bool
}

func (r *repository) linkGo(adapter string, units []*symbols.Unit) *Fragment {
	b := newBuilder(adapter, "go/types",
		report.Capabilities{
			NodeKinds: []string{FileNode, PackageNode, SymbolNode, TestNode},
			EdgeKinds: []string{Imports, Calls, Reads, Contains, Tests},
		},
		"Build constraints are ignored. A call through an interface ends at the interface.",
		"Packages from outside the repository are not read, so a call on a value that one of them returns is not "+
			"followed.")
	p := &goProgram{r, b, token.NewFileSet(), map[string]*goFolder{}, map[string]*goFolder{}}
	for _, unit := range units {
		p.addUnit(unit)
		p.parse(unit)
	}
	for _, unit := range units {
		p.linkImports(unit)
	}
	for _, name := range slices.Sorted(maps.Keys(p.byFolder)) {
		folder := p.byFolder[name]
		p.linkUses(folder, slices.Concat(folder.code, folder.tests))
		p.linkUses(folder, folder.externalTests)
	}
	return b.finish()
}

func (p *goProgram) parse(unit *symbols.Unit) {
	name := path.Dir(unit.Path)
	folder := p.byFolder[name]
	if folder == nil {
		folder = &goFolder{path: name, importPath: p.importPathOf(name)}
		p.byFolder[name] = folder
		p.byImportPath[folder.importPath] = folder
	}
	// A file that cannot be read or parsed is already counted as damaged. One past a limit is not parsed again.
	text := ""
	if unit.IsRead() {
		text, _ = p.read(unit.Path)
	}
	// Go's uses come from the type checker, which cannot follow what does not parse as it is written.
	file, err := parser.ParseFile(p.positions, unit.Path, text, parser.SkipObjectResolution)
	if err != nil && !unit.Damaged {
		p.addDamaged(unit.Path)
	}
	switch {
	case !strings.HasSuffix(unit.Path, "_test.go"):
		folder.code = append(folder.code, file)
		why := reason{report.Direct, "is a file of the package", &report.Location{File: unit.Path}}
		p.edge(p.packageNode(folder), Contains, p.file(unit.Path), why)
	case strings.HasSuffix(file.Name.Name, "_test"):
		folder.externalTests = append(folder.externalTests, file)
	default:
		folder.tests = append(folder.tests, file)
	}
}

// importPathOf goes by the nearest go.mod, and gives a folder without one its own path.
func (p *goProgram) importPathOf(folder string) string {
	for above := range cut.Upward(path.Join(folder, "file")) {
		for _, module := range p.packages {
			if module.Manifest == path.Join(above, "go.mod") && above == "." {
				return path.Join(module.Name, folder)
			} else if module.Manifest == path.Join(above, "go.mod") {
				return module.Name + strings.TrimPrefix(folder, above)
			}
		}
	}
	return "./" + folder
}

func (p *goProgram) packageNode(folder *goFolder) string {
	return p.node(PackageNode, folder.path, folder.importPath, &report.Location{File: folder.path})
}

func (p *goProgram) linkImports(unit *symbols.Unit) {
	for _, i := range unit.Imports {
		folder := p.byImportPath[i.Module]
		isOwn := slices.ContainsFunc(p.packages, func(module Package) bool {
			return path.Base(module.Manifest) == "go.mod" && strings.HasPrefix(i.Module+"/", module.Name+"/")
		})
		switch {
		case folder != nil:
			why := reason{report.Direct, fmt.Sprintf("imports %q", i.Module), locate(unit.Path, i.Position)}
			p.edge(p.file(unit.Path), Imports, p.packageNode(folder), why)
			if unit.HasTests() {
				p.edge(p.file(unit.Path), Tests, p.packageNode(folder), why)
			}
		case isOwn:
			p.addUnresolved(unit, i)
		default:
			p.addOutside(unit, i, i.Module)
		}
	}
}

// Import gives the checker a package of this repository, without its tests.
func (p *goProgram) Import(importPath string) (*types.Package, error) {
	folder := p.byImportPath[importPath]
	if folder == nil || folder.checking {
		return nil, errors.ErrUnsupported
	}
	if folder.checked == nil {
		folder.checking = true
		folder.checked = p.check(folder, folder.code, nil)
		folder.checking = false
	}
	return folder.checked, nil
}

// check leaves out the bodies of functions unless info is wanted.
func (p *goProgram) check(folder *goFolder, files []*ast.File, info *types.Info) *types.Package {
	// A generator beside the package, in a package main of its own, must not give it its name.
	files = slices.Clone(files)
	slices.SortStableFunc(files, func(a, b *ast.File) int {
		return strings.Count(a.Name.Name, "main") - strings.Count(b.Name.Name, "main")
	})
	checker := types.Config{Importer: p, IgnoreFuncBodies: info == nil, FakeImportC: true, Error: func(error) {}}
	checked, _ := checker.Check(folder.importPath, p.positions, files, info) // Errors are expected, as above.
	return checked
}

func (p *goProgram) linkUses(folder *goFolder, files []*ast.File) {
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	p.check(folder, files, info)
	for _, file := range files {
		called := map[*ast.Ident]bool{}
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.CallExpr:
				called[calleeOf(node.Fun)] = true
			case *ast.Ident:
				p.linkUse(node, info.Uses[node], called[node])
			}
		}
	}
}

func calleeOf(expression ast.Expr) *ast.Ident {
	switch e := ast.Unparen(expression).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.IndexExpr:
		return calleeOf(e.X)
	case *ast.IndexListExpr:
		return calleeOf(e.X)
	}
	return nil
}

func (p *goProgram) linkUse(name *ast.Ident, object types.Object, called bool) {
	// Fields and methods have no scope. Any other name that is not the package's is local.
	if object == nil || object.Pkg() == nil || (object.Parent() != nil && object.Parent() != object.Pkg().Scope()) {
		return
	}
	user, place := p.symbolAt(name.Pos())
	used, _ := p.symbolAt(object.Pos())
	if user.unit == nil || used.symbol == nil {
		return
	}
	// Several variables may share a line.
	if byName := used.unit.Symbol(object.Name()); byName != nil && object.Parent() != nil {
		used.symbol = byName
	}
	if _, isField := object.(*types.Var); isField && object.Parent() == nil && used.symbol.Kind != syntax.Type {
		return
	}
	why := reason{confidence: report.Direct, at: locate(user.unit.Path, place)}
	p.addUse(user.unit, user.symbol, called && used.symbol.Kind != syntax.Type, used, why)
}

// symbolAt returns the file of a position, with the declaration that it stands in, if any.
func (p *goProgram) symbolAt(pos token.Pos) (target, syntax.Position) {
	position := p.positions.PositionFor(pos, false)
	t := target{unit: p.units[position.Filename]}
	if t.unit != nil {
		symbols := t.unit.Symbols
		i := sort.Search(len(symbols), func(i int) bool { return symbols[i].FirstLine > position.Line }) - 1
		if i >= 0 && position.Line <= symbols[i].LastLine {
			t.symbol = symbols[i]
		}
	}
	return t, syntax.Position{Line: position.Line, Column: position.Column - 1}
}
