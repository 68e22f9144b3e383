package config

import (
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tracemark/tracemark/trace/internal/ident"
)

// Sibling is another traced repository.
type Sibling struct {
	Entry
	// ID is nil if nothing of it is cited here.
	ID   *ident.Pattern `yaml:"id"`
	Path string         `yaml:"path"`
	// Ref is the revision to read instead of the working tree.
	Ref string `yaml:"ref"`
	// Export is the file to read instead of either, and ExportCode the one with its code graph.
	Export     string `yaml:"export"`
	ExportCode string `yaml:"export_code"`
}

func (v validator) checkSibling(s Sibling) {
	if s.Path == "" && s.Export == "" {
		v.add(s.Line, "siblings.%s needs a path or an export", s.Name)
	}
	if s.ExportCode != "" && s.Export == "" {
		v.add(s.Line, "siblings.%s has export_code but no export; add the file that its \"tracemark export trace\" writes", s.Name)
	}
	if s.Name == "" || strings.ContainsAny(s.Name, ": /") {
		v.add(s.Line, "siblings.%s: a sibling's name cannot hold a colon, a space or a slash", s.Name)
	}
}

// SiblingAs returns the entry for a sibling that goes by some name in a later configuration, where it may have been renamed.
// It is zero if there is none.
func (c *Config) SiblingAs(name string, later *Config) Sibling {
	isNamed := func(s Sibling) bool { return s.Name == name }
	i := slices.IndexFunc(c.Siblings, isNamed)
	if at := slices.IndexFunc(later.Siblings, isNamed); i < 0 && at >= 0 {
		now := later.Siblings[at]
		i = slices.IndexFunc(c.Siblings, func(s Sibling) bool {
			return (s.Path != "" && s.Path == now.Path) || (s.Export != "" && s.Export == now.Export)
		})
	}
	if i < 0 {
		return Sibling{}
	}
	return c.Siblings[i]
}

// IsExport reports whether a file stands for a sibling.
func (c *Config) IsExport(file string) bool {
	return slices.ContainsFunc(c.Siblings, func(s Sibling) bool { return file == s.Export || file == s.ExportCode })
}

// outwardPaths returns the settings that may name something outside the root.
func (c *Config) outwardPaths() []*string {
	paths := []*string{&c.ChangeRequests.Dir, &c.ChangeRequests.Template}
	for i := range c.Externals {
		paths = append(paths, &c.Externals[i].Source)
	}
	for i := range c.Siblings {
		paths = append(paths, &c.Siblings[i].Path, &c.Siblings[i].Export, &c.Siblings[i].ExportCode)
	}
	return paths
}

// StartPathsAt makes the absolute paths of a configuration relative to its root, so that none reaches a report.
func (c *Config) StartPathsAt(root string) {
	for _, written := range c.outwardPaths() {
		*written = relativeTo(root, *written)
	}
}

func relativeTo(root, file string) string {
	if relative, err := filepath.Rel(root, file); err == nil && filepath.IsAbs(file) {
		return filepath.ToSlash(relative)
	}
	return file
}

// Portable returns the configuration's text without what should not travel:
// comments, absolute paths, and the address of the source, which may hold a password.
func (c *Config) Portable(root string) string {
	var document yaml.Node
	if yaml.Unmarshal([]byte(c.text), &document) != nil || len(document.Content) == 0 {
		return ""
	}
	var strip func(node *yaml.Node, key string)
	strip = func(node *yaml.Node, key string) {
		node.HeadComment, node.LineComment, node.FootComment = "", "", ""
		switch {
		case node.Kind != yaml.ScalarNode:
		case key == "source_url":
			node.Value = ""
		case slices.Contains([]string{"dir", "template", "source", "path", "export", "export_code"}, key):
			node.Value = relativeTo(root, node.Value)
		}
		for i, child := range node.Content {
			if key = ""; node.Kind == yaml.MappingNode && i%2 == 1 {
				key = node.Content[i-1].Value
			}
			strip(child, key)
		}
	}
	strip(&document, "")
	text, _ := yaml.Marshal(&document) // What was decoded can be encoded.
	return string(text)
}
