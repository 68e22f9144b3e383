package codegraph

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/report"
)

func (r *repository) linkScripts(adapter string, units []*symbols.Unit) *Fragment {
	b := newBuilder(adapter, treeSitter, linkedCapabilities(), unknownReceivers, mountedRoutes,
		"Dynamic imports are followed only where they name a literal. The aliases of bundlers are not read.")
	return link(b, r.scriptModules(b), units)
}

// scriptModules finds modules as the TypeScript compiler does.
type scriptModules struct {
	*repository
	builder *builder
	// options holds each configuration file that was read, by path.
	options map[string]*compilerOptions
	// aliases holds the answers of seemsAlias.
	aliases map[string]bool
}

// scriptModules reports to a builder the configuration files that it cannot read.
func (r *repository) scriptModules(b *builder) *scriptModules {
	return &scriptModules{r, b, map[string]*compilerOptions{}, map[string]bool{}}
}

func (*scriptModules) submodule(target, string) (target, bool) { return target{}, false }

func (m *scriptModules) find(from *symbols.Unit, module string) (target, outcome) {
	module, _, _ = strings.Cut(module, "?")
	if module == "." || module == ".." || strings.HasPrefix(module, "./") || strings.HasPrefix(module, "../") {
		return m.firstOf([]string{path.Join(path.Dir(from.Path), module)}, missing)
	}
	options := m.optionsFor(from.Path)
	mapped, isAlias := options.mapped(module)
	if t, result := m.firstOf(mapped, outside); result == found {
		return t, found
	}
	if paths, isOwn := m.inPackages(from.Path, module); isOwn {
		return m.firstOf(paths, missing)
	}
	if isAlias || m.seemsAlias(module) {
		return target{}, missing
	}
	return target{}, outside
}

// firstOf returns the first path that leads to a file, or to build output whose source is there.
func (m *scriptModules) firstOf(paths []string, otherwise outcome) (target, outcome) {
	for _, written := range paths {
		if file := m.fileAt(written); file != "" {
			return target{unit: m.units[file], path: file, confidence: report.Direct}, found
		}
	}
	for _, written := range paths {
		options := m.optionsFor(written)
		if file := m.fileAt(options.sourceOf(written)); file != "" {
			t := target{unit: m.units[file], path: file, confidence: report.Direct}
			// Unless both are written, the usual folders were guessed.
			if options.OutDir == "" || options.RootDir == "" {
				t.confidence = report.Inferred
			}
			return t, found
		}
	}
	return target{}, otherwise
}

// fileAt tries the extensions and index files that a path may stand for. "a.js" may mean a.ts.
func (m *scriptModules) fileAt(written string) string {
	extensions := []string{".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mjs", ".cjs", ".json"}
	var tries []string
	add := func(stem string, endings ...string) {
		for _, ending := range endings {
			tries = append(tries, stem+ending)
		}
	}
	extension := path.Ext(written)
	switch extension {
	case ".js", ".jsx":
		add(strings.TrimSuffix(written, extension), ".ts", ".tsx", ".d.ts")
	case ".mjs", ".cjs":
		add(strings.TrimSuffix(written, extension), extension[:2]+"ts", ".d"+extension[:2]+"ts")
	}
	add(written, "")
	add(written, extensions...)
	for _, p := range m.packages {
		if p.Folder == written && p.script != nil && p.script.Main != "" {
			add(path.Join(written, p.script.Main), "", ".ts", ".js")
		}
	}
	add(path.Join(written, "index"), extensions...)
	if i := slices.IndexFunc(tries, m.has); i >= 0 && written != "" {
		return tries[i]
	}
	return ""
}

// inPackages returns the paths that a package of this repository gives a module, and whether there is such a package.
func (m *scriptModules) inPackages(from, module string) (paths []string, isOwn bool) {
	for _, p := range slices.Backward(m.packages) {
		inside := p.Folder == "." || strings.HasPrefix(from, p.Folder+"/")
		subpath, named := strings.CutPrefix(module, p.Name)
		switch {
		case p.script == nil:
			continue
		case strings.HasPrefix(module, "#") && inside:
			paths = subpathTargets(p.script.Imports, module)
		case !named || (subpath != "" && subpath[0] != '/') || (!p.Member && !inside):
			continue
		case p.script.Exports != nil:
			paths = subpathTargets(p.script.Exports, "."+subpath)
		case subpath != "":
			paths = []string{subpath}
		default:
			paths = []string{p.script.Source, p.script.Types, p.script.Module, p.script.Main, "index"}
			paths = slices.DeleteFunc(paths, func(s string) bool { return s == "" })
		}
		for i := range paths {
			paths[i] = path.Join(p.Folder, paths[i])
		}
		return paths, true
	}
	return nil, false
}

// subpathTargets reads package.json's "exports" or "imports" for one subpath, under every condition.
func subpathTargets(field json.RawMessage, subpath string) []string {
	var bySubpath map[string]json.RawMessage
	if json.Unmarshal(field, &bySubpath) != nil ||
		!slices.ContainsFunc(slices.Collect(maps.Keys(bySubpath)), isSubpath) {
		bySubpath = map[string]json.RawMessage{".": field}
	}
	key, star := bestPattern(slices.Collect(maps.Keys(bySubpath)), subpath)
	targets := conditionalTargets(bySubpath[key])
	for i := range targets {
		targets[i] = strings.ReplaceAll(targets[i], "*", star)
	}
	return targets
}

func isSubpath(key string) bool { return strings.HasPrefix(key, ".") || strings.HasPrefix(key, "#") }

func conditionalTargets(value json.RawMessage) (targets []string) {
	var one string
	var list []json.RawMessage
	var conditions map[string]json.RawMessage
	switch {
	case json.Unmarshal(value, &one) == nil && one != "":
		return []string{one}
	case json.Unmarshal(value, &conditions) == nil:
		for _, condition := range slices.Sorted(maps.Keys(conditions)) {
			list = append(list, conditions[condition])
		}
	default:
		_ = json.Unmarshal(value, &list) // Anything else names no target.
	}
	for _, each := range list {
		targets = append(targets, conditionalTargets(each)...)
	}
	return targets
}

// bestPattern returns the pattern that equals name, or else the one with the longest start before its "*",
// and what that stands for.
func bestPattern(patterns []string, name string) (best, star string) {
	slices.Sort(patterns)
	for _, pattern := range patterns {
		if pattern == name {
			return pattern, ""
		}
		prefix, suffix, hasStar := strings.Cut(pattern, "*")
		rest, starts := strings.CutPrefix(name, prefix)
		middle, ends := strings.CutSuffix(rest, suffix)
		if hasStar && starts && ends && len(prefix) > strings.IndexByte(best, '*') {
			best = pattern
			star = middle
		}
	}
	return best, star
}
