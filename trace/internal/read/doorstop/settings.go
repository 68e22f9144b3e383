package doorstop

import (
	"path"
	"strings"
)

// The formats of an item's file.
const (
	YAML     = "yaml"
	Markdown = "markdown"
)

// SettingsFile makes a document of its folder.
const SettingsFile = ".doorstop.yml"

// Settings is what tracing needs of a SettingsFile.
type Settings struct {
	// Parent is the prefix of the document that this one's items link to, or "".
	Prefix, Parent string
}

// ParseSettings reads a SettingsFile.
func ParseSettings(text string) (Settings, error) {
	if err := maxSettingsSize.Check(int64(len(text))); err != nil {
		return Settings{}, err
	}
	root, err := parseMapping(text)
	if err != nil {
		return Settings{}, err
	}
	s := Settings{Prefix: "REQ"}
	for _, section := range entriesOf(root) {
		for _, e := range entriesOf(section.value) {
			switch section.name + "." + e.name {
			case "settings.prefix":
				s.Prefix, _, _ = strings.Cut(plain(e.value), " ")
			case "settings.parent":
				s.Parent = plain(e.value)
			}
		}
	}
	return s, nil
}

func uidOf(fileName string) string {
	return strings.TrimSuffix(path.Base(fileName), path.Ext(fileName))
}
