package pytest

import (
	"path"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// settings holds python_classes and python_functions: prefixes, or globs.
type settings struct{ classes, functions []string }

func defaults() settings { return settings{classes: []string{"Test"}, functions: []string{"test"}} }

// settingsFiles lists the files that pytest looks for in a folder. The first that configures it is the only one.
func settingsFiles() []string {
	return []string{
		"pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg",
	}
}

// readSettings reports false if the file does not configure pytest.
func readSettings(name, text string) (s settings, found bool) {
	var options map[string][]string
	switch name {
	case "pyproject.toml", "pytest.toml", ".pytest.toml":
		options = tomlOptions(text)
	case "setup.cfg":
		options = iniOptions(text, "tool:pytest")
	default:
		options = iniOptions(text, "pytest")
	}
	s = defaults()
	if classes, set := options["python_classes"]; set {
		s.classes = classes
	}
	if functions, set := options["python_functions"]; set {
		s.functions = functions
	}
	// A file with pytest's own name counts even if it is empty.
	return s, options != nil || strings.Contains(name, "pytest")
}

// iniOptions returns nil if the section is missing. An indented line goes on with the value above it.
func iniOptions(text, section string) (options map[string][]string) {
	inSection := false
	key := ""
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		switch {
		case trimmed == "" || trimmed[0] == '#' || trimmed[0] == ';':
		case line[0] == '[':
			inSection = strings.HasPrefix(line, "["+section+"]")
			if inSection {
				options = map[string][]string{}
			}
		case !inSection:
		case line[0] == ' ' || line[0] == '\t':
			options[key] = append(options[key], wordsOf(line)...)
		case strings.ContainsAny(line, "=:"):
			at := strings.IndexAny(line, "=:")
			key = strings.TrimSpace(line[:at])
			options[key] = wordsOf(line[at+1:])
		}
	}
	return options
}

func wordsOf(value string) []string {
	words := strings.Fields(value)
	for i := range words {
		words[i] = strings.Trim(words[i], `"'`)
	}
	return words
}

// patterns is written in TOML as a list, or as one string of words.
type patterns []string

// UnmarshalTOML implements toml.Unmarshaler.
func (p *patterns) UnmarshalTOML(value any) error {
	*p = patterns{}
	switch value := value.(type) {
	case string:
		*p = wordsOf(value)
	case []any:
		for _, entry := range value {
			if pattern, ok := entry.(string); ok {
				*p = append(*p, pattern)
			}
		}
	}
	return nil
}

type tomlTable struct {
	Classes   patterns   `toml:"python_classes"`
	Functions patterns   `toml:"python_functions"`
	INI       *tomlTable `toml:"ini_options"`
}

// tomlOptions reads [tool.pytest.ini_options], [tool.pytest] or [pytest]. It returns nil if there is none.
func tomlOptions(text string) map[string][]string {
	var file struct {
		Pytest *tomlTable
		Tool   struct{ Pytest *tomlTable }
	}
	if !strings.Contains(text, "pytest") {
		return nil
	}
	_, err := toml.Decode(text, &file)
	table := file.Pytest
	if table == nil {
		table = file.Tool.Pytest
	}
	if err != nil || table == nil {
		return nil
	}
	if table.INI != nil {
		table = table.INI
	}
	options := map[string][]string{}
	if table.Classes != nil {
		options["python_classes"] = table.Classes
	}
	if table.Functions != nil {
		options["python_functions"] = table.Functions
	}
	return options
}

// fits follows pytest's _matches_prefix_or_glob_option.
func fits(options []string, name string) bool {
	return slices.ContainsFunc(options, func(option string) bool {
		matches, _ := path.Match(strings.ReplaceAll(option, "[!", "[^"), name)
		return matches || strings.HasPrefix(name, option)
	})
}
