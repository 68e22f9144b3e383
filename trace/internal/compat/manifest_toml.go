package compat

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/BurntSushi/toml"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

func parseTOML(file, text string) (*node, error) {
	if err := limit.TOML(text); err != nil {
		return nil, err
	}
	var values map[string]any
	_, err := toml.Decode(text, &values)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return nil, &Fault{Place{Path: file, Line: syntax.Position.Line}, "not valid TOML: " + syntax.Message}
	}
	return tomlNode(values, "", Place{Path: file, Line: 1}, tomlLines(text)), err
}

// tomlLines finds where each key first stands, which the decoder does not tell. It only serves to point at a line.
func tomlLines(text string) map[string]int {
	lines, section := map[string]int{}, ""
	bare := strings.NewReplacer(`"`, "", "'", "", " ", "", "\t", "", "[", "", "]", "")
	for i, line := range strings.Split(text, "\n") {
		key, _, _ := strings.Cut(line, "=")
		if key = qualified(section, bare.Replace(key)); strings.HasPrefix(line, "[") {
			section = bare.Replace(line)
			key = section
		}
		lines[key] = cmp.Or(lines[key], i+1)
	}
	return lines
}

func tomlNode(value any, key string, at Place, lines map[string]int) *node {
	if key != "" {
		at.Line = cmp.Or(lines[key], at.Line)
	}
	n := &node{Place: at, kind: listNode}
	switch value := value.(type) {
	case map[string]any:
		n.kind, n.fields = objectNode, map[string]*node{}
		for name, member := range value {
			n.fields[name] = tomlNode(member, qualified(key, name), at, lines)
		}
	case []map[string]any:
		for _, item := range value {
			n.items = append(n.items, tomlNode(item, key, at, lines))
		}
	case []any:
		for _, item := range value {
			n.items = append(n.items, tomlNode(item, key, at, lines))
		}
	case string:
		n.kind, n.text = stringNode, value
	default:
		n.kind, n.text = wordNode, fmt.Sprint(value)
	}
	return n
}

func pythonRules() rules {
	entryPoints := forEach(entryPoint)
	project := rules{
		"name": distributionName, "version": version, "requires-python": platform, "dependencies": requirements,
		"scripts": entryPoints, "gui-scripts": entryPoints, "entry-points": forEach(entryPoints), "optional-dependencies": forEach(offered("extra", requirements)),
	}.ignoring("description readme license license-files authors maintainers keywords classifiers urls")
	poetry := rules{
		"name": distributionName, "version": version, "scripts": entryPoints, "plugins": forEach(entryPoints),
		"dependencies": rules{"python": platform, "*": dependency(poetryDependency)}.apply,
		"extras":       forEach(offered("extra", shipped)),
	}.ignoring("description readme license authors maintainers keywords classifiers urls homepage repository documentation group dev-dependencies")
	return rules{
		"project": project.apply, "build-system": rules{}.ignoring("requires").apply,
		"tool": rules{
			"poetry": poetry.apply, "hatch": rules{}.ignoring("envs").apply, "pdm": rules{}.ignoring("dev-dependencies scripts").apply,
			"uv": rules{"build-backend": notModelled, "package": notModelled}.ignoring("*").apply,
		}.ignoring(`ruff black isort flake8 pylint mypy pyright basedpyright ty pytest coverage tox nox bandit codespell typos pydocstyle
			towncrier commitizen bumpversion semantic_release cibuildwheel poe`).apply,
	}.ignoring("dependency-groups")
}

// normalName is the form in which Python's packaging compares names.
func normalName(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("-_.", r) }), "-")
}

func distributionName(w walk, old, now *node) {
	if normalName(old.value()) != normalName(now.value()) {
		packageName(w, old, now)
	}
}

// requirements judges a list of dependency specifiers. One under another marker counts as another dependency.
func requirements(w walk, old, now *node) {
	split := func(item *node) (string, *node) {
		requirement, marker, _ := strings.Cut(strings.ReplaceAll(item.text, " ", ""), ";")
		end := strings.IndexFunc(requirement+"=", func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
		})
		spec := requirement[max(end, strings.IndexByte(requirement, ']')+1):]
		return strings.TrimSuffix(normalName(requirement[:end])+"; "+marker, "; "), &node{Place: item.Place, text: spec}
	}
	was, is := keyed(old, split), keyed(now, split)
	// A dependency that only changed its marker is still held to its major version.
	name := func(key string) string { return strings.Split(key, ";")[0] }
	if w.isTable(was, is) {
		for _, key := range match(sortedKeys(was.members()), sortedKeys(is.members()), func(a, b string) bool { return a == b }, func(a, b string) bool { return name(a) == name(b) }) {
			if old, now := was.get(key.old), is.get(key.now); !equal(old, now) {
				dependency(version)(w.at("%s.%s", w.what, cmp.Or(key.now, key.old)), old, now)
			}
		}
	}
}

// offered is for something that consumers ask for by name: an extra or a feature.
func offered(noun string, changed rule) rule { return listed(noun, breaking, changed) }

// poetryDependency is a version, or a table that holds one.
func poetryDependency(w walk, old, now *node) {
	rules{"version": version}.ignoring("extras").apply(w, table("version", old), table("version", now))
}
