package cli

import (
	"slices"
	"strings"

	"github.com/alecthomas/kingpin/v2"
)

// complete lists what the last of some words may become. Where it lists nothing, the shell offers file names.
func (app application) complete(words []string) []string {
	if len(words) == 0 || words[len(words)-1] == "=" {
		words = append(words, "")
	}
	// bash makes three words of --format=json.
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "=" })
	before, begun := words[:len(words)-1], words[len(words)-1]
	return slices.DeleteFunc(app.candidates(before, begun), func(word string) bool { return !strings.HasPrefix(word, begun) })
}

func (app application) candidates(before []string, begun string) []string {
	if len(before) > 0 && before[0] == app.HelpCommand.FullCommand() {
		before = before[1:]
	}
	// An unfinished command line parses with an error, and as far as it goes.
	parsed, _ := app.ParseContext(before)
	cmd, flags := parsed.SelectedCommand, app.Model().Flags
	if cmd != nil {
		flags = slices.Concat(cmd.Model().Flags, flags)
	}
	if flag := awaitingValue(flags, before); flag != nil {
		if cmd == nil || cmd.GetFlag(flag.Name) == nil {
			return nil
		}
		values, _, _ := cmd.FlagCompletion(flag.Name, "")
		return values
	}
	switch {
	case strings.HasPrefix(begun, "-"):
		return spellings(flags)
	case cmd == nil:
		return app.CmdCompletion(&kingpin.ParseContext{})
	}
	return cmd.CmdCompletion(parsed)
}

// awaitingValue returns the flag that the last word names, if it takes a value.
func awaitingValue(flags []*kingpin.FlagModel, words []string) *kingpin.FlagModel {
	for _, flag := range flags {
		if len(words) > 0 && !flag.IsBoolFlag() && slices.Contains([]string{"--" + flag.Name, "-" + string(flag.Short)}, words[len(words)-1]) {
			return flag
		}
	}
	return nil
}

// spellings gives a switch that is on by default as the flag that turns it off.
func spellings(flags []*kingpin.FlagModel) (words []string) {
	for _, flag := range flags {
		switch {
		case flag.IsBoolFlag() && slices.Contains(flag.Default, "true"):
			words = append(words, "--no-"+flag.Name)
		case flag.Name != "completion-bash":
			words = append(words, "--"+flag.Name)
		}
	}
	return words
}
