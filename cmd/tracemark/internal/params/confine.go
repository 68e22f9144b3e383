package params

import (
	"fmt"
	"regexp"
	"strings"
)

// The bounds on what a server is sent.
const (
	mostArguments   = 200
	longestArgument = 1000
)

// confine refuses what a server must not look up at all.
func (l List) confine() error {
	for _, p := range l {
		var err error
		switch {
		case p.Paths != nil:
			err = checkPaths(*p.Paths...)
		case p.Subject:
			err = checkPaths(*p.Text)
		case p.Text != nil && !p.Opaque:
			err = checkSizes(*p.Text)
		case p.Most > 0 && *p.Number > p.Most:
			err = fmt.Errorf("a %s of %d; send at most %d", p.Name, *p.Number, p.Most)
		}
		if err != nil {
			return fmt.Errorf("refused: %w", err)
		}
	}
	return nil
}

func checkSizes(arguments ...string) error {
	if len(arguments) > mostArguments {
		return fmt.Errorf("a list of %d; send at most %d at a time", len(arguments), mostArguments)
	}
	for _, argument := range arguments {
		if len(argument) > longestArgument {
			return fmt.Errorf("an argument of %d bytes; send at most %d", len(argument), longestArgument)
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
			return fmt.Errorf(`%q; send a path from the project's root, without ".."`, file)
		}
	}
	return checkSizes(paths...)
}
