package workspace

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"
)

// The bounds on what a caller sends.
const (
	MostArguments   = 200
	LongestArgument = 1000
	// deepestWalk is for risk, whose every result holds its whole path.
	deepestWalk = 500
)

// ErrRefused is for an argument that is not looked up at all.
var ErrRefused = errors.New("refused")

func checkSizes(arguments ...string) error {
	if len(arguments) > MostArguments {
		return fmt.Errorf("%w: a list of %d; send at most %d at a time", ErrRefused, len(arguments), MostArguments)
	}
	for _, argument := range arguments {
		if len(argument) > LongestArgument {
			return fmt.Errorf("%w: an argument of %d bytes; send at most %d", ErrRefused, len(argument), LongestArgument)
		}
	}
	return nil
}

// leavesRoot matches a path that is absolute on any system, or that goes up.
var leavesRoot = regexp.MustCompile(`^\s*([/\\]|[a-zA-Z]:[/\\])|(^\s*|[/\\])\.\.([/\\]|\s*$)`)

// checkPaths takes paths, and IDs that may be or start with one. It goes by their text alone,
// so a refusal says nothing about the disk. The rest are looked up in the scan, which follows no symlink.
func checkPaths(arguments ...string) error {
	if err := checkSizes(arguments...); err != nil {
		return err
	}
	var paths []string
	for _, argument := range arguments {
		// A test's name may hold anything, and a pasted Impacts line is several IDs.
		file, _, _ := strings.Cut(argument, "::")
		paths = append(paths, strings.Split(file, ",")...)
	}
	for _, file := range paths {
		if leavesRoot.MatchString(file) {
			return fmt.Errorf(`%w: %q; send a path from the project's root, without ".."`, ErrRefused, file)
		}
	}
	return checkSizes(paths...)
}

// tidy writes a path as reports do.
func tidy(file string) string { return path.Clean(strings.ReplaceAll(file, `\`, "/")) }

// Message words an error within a bound, since some hold a line for each of many things.
func Message(err error) string {
	const longest = 8000
	text := err.Error()
	if len(text) <= longest {
		return text
	}
	// The remedy is often at the end.
	return strings.ToValidUTF8(fmt.Sprintf("%s … (%d bytes left out) … %s", text[:longest/2], len(text)-longest, text[len(text)-longest/2:]), "")
}
