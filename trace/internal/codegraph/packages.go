package codegraph

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/report"
)

// Package is what one manifest declares.
type Package struct {
	// Name is the folder's path for a manifest that names nothing.
	Name, Folder, Manifest string
	// Member is set when a workspace lists the package.
	Member bool

	ecosystem    string
	dependencies []string
	// renamed holds the name that the code gives a dependency, where that is another.
	renamed map[string]string
	// pathDependencies holds the folders, from the root, that it takes dependencies from.
	pathDependencies []string
	// local is set when a manifest says that it is taken from here: as a workspace's member, or by its path.
	local bool
	// members holds the globs, from the root, of a workspace that the manifest declares. "!" negates one.
	members []string
	// library is the name of a crate's library, where that is not the package's.
	library string
	// script is set for a package.json.
	script *scriptManifest
	// damaged is set when the manifest did not parse, and virtual when it declares only a workspace.
	damaged, virtual, unnamed bool
}

// readManifests returns the packages, sorted by folder, so that one comes after those around it.
func (r *repository) readManifests() []Package {
	var all []Package
	for _, file := range r.paths {
		if read := readerOf(path.Base(file)); read != nil {
			p := Package{Folder: path.Dir(file), Manifest: file}
			p.damaged = read(r, &p) != nil || p.damaged
			p.unnamed = p.Name == ""
			if p.unnamed {
				p.Name = p.Folder
			}
			all = append(all, p)
		}
	}
	for i := range all {
		all[i].Member = slices.ContainsFunc(all, func(workspace Package) bool { return workspace.lists(&all[i]) })
		all[i].local = all[i].Member || slices.ContainsFunc(all, func(user Package) bool {
			return slices.Contains(user.pathDependencies, all[i].Folder)
		})
	}
	slices.SortStableFunc(all, func(a, b Package) int {
		return strings.Compare(strings.TrimPrefix(a.Folder+"/", "./"), strings.TrimPrefix(b.Folder+"/", "./"))
	})
	return slices.DeleteFunc(all, func(p Package) bool { return p.virtual && !p.damaged })
}

// Workspace returns the names of the packages that a workspace lists, by their folders.
func (g *Graph) Workspace() map[string]string {
	members := map[string]string{}
	for _, p := range g.Packages {
		if p.Member {
			members[p.Folder] = p.Name
		}
	}
	return members
}

func (p *Package) addMembers(globs []string, negated bool) {
	for _, glob := range globs {
		if limit.Glob(glob) != nil {
			p.damaged = true
			continue
		}
		glob, bang := strings.CutPrefix(glob, "!")
		glob = path.Join(p.Folder, glob)
		if bang || negated {
			glob = "!" + glob
		}
		p.members = append(p.members, glob)
	}
}

func (p *Package) lists(other *Package) (listed bool) {
	for _, glob := range p.members {
		glob, negated := strings.CutPrefix(glob, "!")
		if p.ecosystem == other.ecosystem && doublestar.MatchUnvalidated(glob, other.Folder) {
			listed = !negated
		}
	}
	return listed
}

var pythonSeparators = lazy.Regexp(`[-_.]+`)

// key is a package's name as its ecosystem compares it.
func (p *Package) key(name string) string { return packageKey(p.ecosystem, name) }

func packageKey(ecosystem, name string) string {
	if ecosystem == "pypi" {
		name = pythonSeparators().ReplaceAllString(strings.ToLower(name), "-")
	}
	return ecosystem + ":" + name
}

// PackagesAdapter is the ID of the adapter that reads manifests.
const PackagesAdapter = "packages"

func packages(r *repository) *Fragment {
	b := newBuilder(PackagesAdapter, "manifests", report.Capabilities{
		NodeKinds: []string{PackageNode, FileNode}, EdgeKinds: []string{Imports, Contains},
	},
		"Dependencies are those that manifests declare, of every kind. Versions and lock files are not read.")
	node := func(p *Package) string {
		return b.node(PackageNode, p.Manifest, p.Name, &report.Location{File: p.Manifest})
	}
	byKey, byFolder := map[string][]*Package{}, map[string]*Package{}
	for i := range r.packages {
		p := &r.packages[i]
		byKey[p.key(p.Name)] = append(byKey[p.key(p.Name)], p)
		byFolder[p.ecosystem+":"+p.Folder] = p
	}
	for i := range r.packages {
		p := &r.packages[i]
		at := &report.Location{File: p.Manifest}
		if p.damaged {
			b.addDamaged(p.Manifest)
		}
		b.edge(node(p), Contains, b.file(p.Manifest), reason{report.Direct, "is declared by this manifest", at})
		for _, name := range sortedSet(p.dependencies) {
			why := reason{report.Direct, fmt.Sprintf("%s depends on %s", path.Base(p.Manifest), name), at}
			own := byKey[p.key(name)]
			if len(own) == 0 {
				b.edge(node(p), Imports, b.node(PackageNode, p.key(name), name, nil), why)
			}
			for _, other := range own {
				b.edge(node(p), Imports, node(other), whyOwn(why, other))
			}
		}
	}
	for _, unit := range r.linked {
		if p := packageOf(unit, byFolder); p != nil {
			why := reason{report.Direct, "is below " + p.Manifest, &report.Location{File: p.Manifest}}
			b.edge(node(p), Contains, b.file(unit.Path), why)
		}
	}
	return b.finish()
}

// whyOwn weakens a dependency on a package of this repository that no manifest takes from here,
// since a registry may serve it instead.
func whyOwn(why reason, dependency *Package) reason {
	if !dependency.local {
		why.confidence = report.Inferred
		why.evidence += ", and a package here has that name"
	}
	return why
}

// packageOf returns the nearest package of a file's own language above it, or nil.
func packageOf(unit *symbols.Unit, byFolder map[string]*Package) *Package {
	if unit == nil {
		return nil
	}
	for folder := range cut.Upward(unit.Path) {
		if p := byFolder[unit.Language().Family.Ecosystem+":"+folder]; p != nil {
			return p
		}
	}
	return nil
}
