package doorstop

import (
	"errors"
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

// CheckUnrecognised fails for a file that is not recognised, yet starts with the attributes of an item.
func CheckUnrecognised(fileName, text string) error {
	const longestStart, fewestKeys = 2000, 5
	start, _, _ := strings.Cut(text[:min(len(text), longestStart)], "\n#")
	start, _, _ = strings.Cut(start, "```")
	if countKeys(start, ownKeys()...) < fewestKeys || countKeys(start, "id", "uid") > 0 {
		return nil
	}
	if _, rest := splitUID(uidOf(fileName)); rest == "" {
		return errors.New("it has the attributes of a Doorstop item, and its name is no UID")
	}
	return errors.New("its Doorstop attributes do not stand between two lines of --- at its start")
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
