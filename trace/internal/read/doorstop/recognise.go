package doorstop

import (
	"path"
	"slices"
	"strings"
)

// Recognise returns the format of a file that has the name and the attributes of an item, or else "".
func Recognise(fileName, text string) string {
	if _, rest := splitUID(uidOf(fileName)); rest == "" {
		return ""
	}
	if extension := strings.ToLower(path.Ext(fileName)); extension == ".yml" || extension == ".yaml" {
		if own := countKeys(text, ownKeys()...); own > 2 || (own > 0 && countKeys(text, "text") > 0) {
			return YAML
		}
		return ""
	}
	front, opens := strings.CutPrefix(text, "---")
	if !opens {
		return ""
	}
	front, _, _ = strings.Cut(front, "\n---")
	if countKeys(front, ownKeys()...) > 2 && countKeys(front, "id", "uid") == 0 {
		return Markdown
	}
	return ""
}

func ownKeys() []string {
	return []string{"active", "derived", "level", "links", "normative", "ref", "reviewed"}
}

// countKeys counts the lines that start with one of some keys.
func countKeys(text string, keys ...string) (count int) {
	for line := range strings.Lines(text) {
		if key, _, found := strings.Cut(line, ":"); found && slices.Contains(keys, key) {
			count++
		}
	}
	return count
}
