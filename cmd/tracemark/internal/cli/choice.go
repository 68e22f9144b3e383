package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kingpin/v2"
)

// choice is the value of a flag that takes one of a few words.
type choice struct {
	what    string
	options []string
	chosen  *string
}

// choose defines such a flag, whose default is the first option. what is a noun for them.
func choose(cmd *kingpin.CmdClause, flag, what, help string, chosen *string, options ...string) {
	cmd.Flag(flag, help+either(options)+".").Default(options[0]).HintOptions(options...).SetValue(choice{what, options, chosen})
}

func (c choice) String() string { return *c.chosen }

func (c choice) Set(typed string) error {
	if !slices.Contains(c.options, typed) {
		return fmt.Errorf("there is no %s %q; give %s", c.what, typed, either(c.options))
	}
	*c.chosen = typed
	return nil
}

func either(options []string) string {
	last := len(options) - 1
	return strings.TrimPrefix(strings.Join(options[:last], ", ")+" or "+options[last], " or ")
}
