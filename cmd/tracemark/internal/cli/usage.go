package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/alecthomas/kingpin/v2"
)

// usageError adds to kingpin's message the nearest command or flag, if it names one that is a slip.
func (app application) usageError(parsed *kingpin.ParseContext, err error) error {
	var names []string
	flags := app.Model().Flags
	if parsed.SelectedCommand != nil {
		flags = append(flags, parsed.SelectedCommand.Model().Flags...)
	}
	for _, flag := range flags {
		names = append(names, "--"+flag.Name)
	}
	for _, cmd := range app.Model().Commands {
		names = append(names, cmd.Name)
	}
	if unknown := regexp.MustCompile(`^(?:expected command but got|unknown long flag) .(.+).$`).FindStringSubmatch(err.Error()); unknown != nil {
		distance := func(name string) int { return levenshtein.ComputeDistance(name, unknown[1]) }
		if nearest := slices.MinFunc(names, func(a, b string) int { return distance(a) - distance(b) }); distance(nearest) <= 2 {
			return fmt.Errorf("%w; the nearest is %q", err, nearest)
		}
	}
	return fmt.Errorf(`%w; see "tracemark --help"`, err)
}

// refuseValuesOnSwitches catches --strict=false, which kingpin would read as --strict and an argument.
func refuseValuesOnSwitches(parsed *kingpin.ParseContext, args []string) error {
	for _, element := range parsed.Elements {
		flag, isFlag := element.Clause.(*kingpin.FlagClause)
		if !isFlag || !flag.Model().IsBoolFlag() {
			continue
		}
		name := "--" + flag.Model().Name
		if slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, name+"=") }) {
			return fmt.Errorf("%s takes no value; give it alone, or leave it out", name)
		}
	}
	return nil
}
