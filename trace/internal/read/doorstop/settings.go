package doorstop

import (
	"fmt"
	"path"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tracemark/tracemark/trace/internal/read/record"
)

// The formats of an item's file.
const (
	YAML     = "yaml"
	Markdown = "markdown"
)

// Settings is a .doorstop.yml, which makes a document of its folder.
type Settings struct {
	// Parent is the prefix of the document that this one's items link to, or "".
	Prefix, Parent string
	// Sep and Digits say how Doorstop spells a new UID. Other spellings are as good.
	Sep    string
	Digits int
	// ItemFormat is YAML or Markdown.
	ItemFormat string
	// Defaults holds what Doorstop copies into a new item. They do not apply to an item that lacks them.
	Defaults []record.Field
}

// ParseSettings reads a .doorstop.yml.
func ParseSettings(text string) (Settings, error) {
	if err := maxSettingsSize.Check(int64(len(text))); err != nil {
		return Settings{}, err
	}
	root, err := parseMapping(text)
	if err != nil {
		return Settings{}, err
	}
	s := Settings{Prefix: "REQ", Digits: 3, ItemFormat: YAML}
	for _, section := range entriesOf(root) {
		switch section.name {
		case "settings":
			if err := s.setAll(section); err != nil {
				return Settings{}, err
			}
		case "attributes":
			s.Defaults = defaultsIn(section.value)
		}
	}
	return s, nil
}

func (s *Settings) setAll(section entry) error {
	if section.value.Kind != yaml.MappingNode {
		return fmt.Errorf("the settings at line %d are not a mapping; write each below it as name: value", section.line)
	}
	for _, e := range entriesOf(section.value) {
		if fix := s.set(e.name, plain(e.value)); fix != "" {
			return fmt.Errorf("the setting %s at line %d is not understood; %s", e.name, e.line, fix)
		}
		if e.value.Tag == "!include" {
			return fmt.Errorf("the setting %s at line %d is in another file; write it out", e.name, e.line)
		}
	}
	return nil
}

// set returns what the user can do if the setting is wrong, and else "".
func (s *Settings) set(name, value string) (fix string) {
	switch name {
	case "prefix":
		s.Prefix, _, _ = strings.Cut(value, " ")
	case "parent":
		s.Parent = value
	case "sep":
		s.Sep = value
	case "digits":
		digits, err := strconv.Atoi(value)
		if err != nil {
			return "write a whole number"
		}
		s.Digits = digits
	case "itemformat":
		if value != YAML && value != Markdown {
			return "write yaml or markdown"
		}
		s.ItemFormat = value
	default:
		return "write prefix, parent, sep, digits or itemformat"
	}
	return ""
}

func defaultsIn(attributes *yaml.Node) (defaults []record.Field) {
	for _, section := range entriesOf(attributes) {
		if section.name == "defaults" {
			for _, e := range entriesOf(section.value) {
				defaults = append(defaults, e.field())
			}
		}
	}
	return defaults
}

// Claims reports whether a file is an item, if the nearest .doorstop.yml in or above its folder is this one.
// As in Doorstop, its name must have the shape of a UID, but need not have the document's prefix.
func (s Settings) Claims(fileName string) bool {
	if _, rest := splitUID(uidOf(fileName)); rest == "" {
		return false
	}
	extension := strings.ToLower(path.Ext(fileName))
	if s.ItemFormat == Markdown {
		return extension == ".md"
	}
	return extension == ".yml" || extension == ".yaml"
}

func uidOf(fileName string) string {
	return strings.TrimSuffix(path.Base(fileName), path.Ext(fileName))
}
