package codegraph

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/limit"
)

// compilerOptions is the part of a tsconfig.json that places modules. Its folders are from the root.
type compilerOptions struct {
	BaseURL, OutDir, RootDir string
	Paths                    map[string][]string
	// pathsFolder is that of the file that gave Paths, and folder that of this one.
	pathsFolder, folder string
}

// optionsFor returns the options of the nearest configuration above a file.
func (m *scriptModules) optionsFor(file string) *compilerOptions {
	for folder := range cut.Upward(file) {
		for _, name := range []string{"tsconfig.json", "jsconfig.json"} {
			if config := path.Join(folder, name); m.has(config) {
				return m.readOptions(config)
			}
		}
	}
	return &compilerOptions{}
}

func (m *scriptModules) readOptions(file string) *compilerOptions {
	if m.options[file] != nil {
		return m.options[file]
	}
	var config struct {
		Extends         json.RawMessage
		CompilerOptions compilerOptions
		References      []struct{ Path string }
		Include, Files  []string
	}
	o := &config.CompilerOptions
	m.options[file] = o
	if err := m.readJSON(file, &config); err != nil {
		m.builder.addDamaged(file)
	}
	o.folder = path.Dir(file)
	o.pathsFolder = path.Dir(file)
	for _, folder := range []*string{&o.BaseURL, &o.OutDir, &o.RootDir} {
		if *folder != "" {
			*folder = path.Join(o.folder, *folder)
		}
	}
	for _, base := range slices.Backward(conditionalTargets(config.Extends)) {
		o.inherit(m.optionsNamed(file, base))
	}
	// Without a rootDir the compiler takes the folder that all its inputs share.
	if inputs := slices.Concat(config.Include, config.Files); o.RootDir == "" && len(inputs) > 0 &&
		!slices.ContainsFunc(inputs,
			func(input string) bool { return !strings.HasPrefix(path.Clean(input)+"/", "src/") }) {
		o.RootDir = path.Join(o.folder, "src")
	}
	// A file that only lists projects, as Vite writes one, leaves the paths to them.
	for _, project := range config.References {
		if other := m.optionsNamed(file, project.Path); other.folder == o.folder {
			o.inherit(other)
		}
	}
	return o
}

func (m *scriptModules) optionsNamed(by, name string) *compilerOptions {
	tries := []string{path.Join(path.Dir(by), name)}
	if paths, isOwn := m.inPackages(by, name); isOwn {
		tries = paths
	}
	for _, try := range tries {
		for _, file := range []string{try, try + ".json", path.Join(try, "tsconfig.json")} {
			if m.has(file) {
				return m.readOptions(file)
			}
		}
	}
	return &compilerOptions{}
}

func (o *compilerOptions) inherit(base *compilerOptions) {
	o.BaseURL = cmp.Or(o.BaseURL, base.BaseURL)
	o.OutDir = cmp.Or(o.OutDir, base.OutDir)
	o.RootDir = cmp.Or(o.RootDir, base.RootDir)
	if o.Paths == nil {
		o.Paths = base.Paths
		o.pathsFolder = base.pathsFolder
	}
}

// mapped returns the paths that "paths" and "baseUrl" give a module, and whether it is an alias for nothing else.
func (o *compilerOptions) mapped(module string) (paths []string, isAlias bool) {
	pattern, star := bestPattern(slices.Collect(maps.Keys(o.Paths)), module)
	for _, replacement := range o.Paths[pattern] {
		paths = append(paths, path.Join(cmp.Or(o.BaseURL, o.pathsFolder), strings.Replace(replacement, "*", star, 1)))
	}
	isAlias = len(paths) > 0 && pattern != "*"
	if o.BaseURL != "" {
		paths = append(paths, path.Join(o.BaseURL, module))
	}
	return paths, isAlias
}

// sourceOf returns where the source of a built file would be, or "".
func (o *compilerOptions) sourceOf(built string) string {
	below, isOutput := strings.CutPrefix(built, cmp.Or(o.OutDir, path.Join(o.folder, "dist"))+"/")
	if !isOutput {
		return ""
	}
	for declaration, script := range map[string]string{".d.ts": ".js", ".d.mts": ".mjs", ".d.cts": ".cjs"} {
		if stem, isDeclaration := strings.CutSuffix(below, declaration); isDeclaration {
			below = stem + script
		}
	}
	return path.Join(cmp.Or(o.RootDir, path.Join(o.folder, "src")), below)
}

// readJSON allows the comments and final commas of tsconfig.json.
func (r *repository) readJSON(file string, into any) error {
	text, err := r.read(file)
	if err := cmp.Or(err, limit.Brackets(text)); err != nil {
		return err
	}
	standard, err := hujson.Standardize([]byte(text + "\n"))
	if err != nil {
		return err
	}
	return json.Unmarshal(standard, into)
}
