package finding

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
)

// This file words the lines of configuration that settle many findings at once.

// NewFamily is the setting that gives a type to the IDs that are like one. It is zero for a word without a number.
func NewFamily(id string) trace.Setting {
	prefix := ident.Leading(id, unicode.IsLetter)
	_, digits, _ := ident.Numbered(id)
	if prefix == "" || digits == "" {
		return trace.Setting{}
	}
	pattern := prefix + `\d+`
	if !unicode.IsDigit(rune(id[len(prefix)])) {
		prefix = id[:len(prefix)+1]
		pattern = regexp.QuoteMeta(prefix) + `\S*\w`
	}
	return trace.Setting{
		Cause: fmt.Sprintf("IDs that start with %q fit no pattern", prefix),
		Key:   "types", Line: fmt.Sprintf("%s: {id: '%s'}", strings.ToLower(ident.Word(prefix)), pattern),
	}
}

// NewSpelling is the setting that makes a word a spelling of a link.
func NewSpelling(written, link string) trace.Setting {
	return trace.Setting{
		Cause: fmt.Sprintf("%q spells no link", written),
		Key:   "the link that is spelt " + strings.TrimSuffix(link, ":"), Line: fmt.Sprintf("spellings: [%q]", written),
	}
}

// MoreFiles is the setting that adds the folder of a file to a list of globs.
func MoreFiles(key, file string) trace.Setting {
	glob := folderGlob(file)
	return trace.Setting{Cause: fmt.Sprintf("%s is outside %s", glob, key), Key: key, Line: fmt.Sprintf("- %q", glob)}
}

// Exclusion is the setting that leaves out a file.
func Exclusion(cause, file string) trace.Setting {
	return trace.Setting{Cause: cause, Key: "exclude", Line: fmt.Sprintf("- %q", file)}
}

// folderGlob matches the files of a file's kind in its folder, or below that folder's second level.
func folderGlob(file string) string {
	folders := strings.Split(path.Dir(file), "/")
	if len(folders) > 2 {
		folders = append(folders[:2], "**")
	}
	return path.Join(append(folders, "*"+path.Ext(file))...)
}
