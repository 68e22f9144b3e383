package output

import (
	"bytes"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tracemark/tracemark/trace/report"
)

// Compare returns a unified diff from the golden file to content, or "" if
// they differ only in line ends and encoding. shownAs names the file in the diff.
//
// Implements: DSN-OUTPUT
func Compare(path, shownAs string, content []byte) (string, error) {
	golden, err := readRegular(path)
	if err != nil {
		return "", err
	}
	return difference(shownAs, golden, content), nil
}

func difference(name string, golden, actual []byte) string {
	if bytes.Equal(golden, actual) {
		return ""
	}
	if bytes.IndexByte(actual, 0) >= 0 {
		return "binary file " + name + " differs\n"
	}
	return unified(name, golden, "this run", actual)
}

// Diff returns what a rename would do to a file.
func Diff(f report.Rewrite) string {
	text := unified("a/"+f.From, f.Before, "b/"+f.To, f.After)
	if f.From == f.To {
		return text
	}
	return "rename from " + f.From + "\nrename to " + f.To + "\n" + text
}

func unified(oldName string, old []byte, newName string, current []byte) string {
	_, withoutCommand, _ := strings.Cut(string(diff.Diff(oldName, normalised(old), newName, normalised(current))), "\n")
	return withoutCommand
}

func normalised(content []byte) []byte {
	if text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content); err == nil {
		content = text
	}
	content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	return append(bytes.TrimSuffix(content, []byte("\n")), '\n')
}
