// Package params states each query's parameters once, and derives from that
// the command line's flags, the parameters of HTTP and the arguments of MCP.
package params

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kingpin/v2"

	"github.com/tracemark/tracemark/trace/words"
)

// Parameter fills one field of one query.
type Parameter struct {
	// Name is that of the flag and of the HTTP parameter.
	Name, Placeholder, Help string

	// Exactly one of these points to the field, and gives the kind.
	Switch *bool
	Number *int
	Text   *string
	Paths  *[]string

	// Subject marks the path or ID that a query is about. It is required, and a command takes it without a flag.
	Subject bool
	// Opaque marks a Text that is never looked up, so that only its schema bounds it.
	Opaque bool
	// Least bounds a Number, and so does Most on a server. A query would take 0 for its default.
	Least, Most int
	// Options are what a shell completes a Text to. If Noun says what they are, the flag takes no other,
	// the first is its default, and they end its help. A server leaves it to the query to refuse another.
	Options []string
	Noun    string

	// ToolName and ToolHelp are for MCP, where they are not Name with underscores, and Help.
	ToolName, ToolHelp string
	// ToolOrder moves it up or down in a tool's schema, whose released order is not always that of the help.
	ToolOrder int
	NoTool    bool
}

// List holds the parameters of a query, in the order of the help.
type List []Parameter

// Define adds the parameters to a command.
func Define(cmd *kingpin.CmdClause, list ...Parameter) {
	for _, p := range list {
		switch {
		case p.Subject && p.Text != nil:
			cmd.Arg(strings.ToUpper(p.Name), p.Help).Required().StringVar(p.Text)
		case p.Subject:
			cmd.Arg(strings.ToUpper(p.Name), p.Help).Required().StringsVar(p.Paths)
		case p.Switch != nil:
			cmd.Flag(p.Name, p.Help).BoolVar(p.Switch)
		case p.Number != nil:
			cmd.Flag(p.Name, p.Help).PlaceHolder("N").Action(p.checkFlag).IntVar(p.Number)
		case p.Paths != nil:
			cmd.Flag(p.Name, p.Help).PlaceHolder("PATH").StringsVar(p.Paths)
		case p.Noun != "":
			help := p.Help + words.Either(p.Options) + "."
			cmd.Flag(p.Name, help).Default(p.Options[0]).HintOptions(p.Options...).SetValue(p)
		default:
			flag := cmd.Flag(p.Name, p.Help).PlaceHolder(p.Placeholder)
			flag.HintOptions(p.Options...).Action(p.checkFlag).StringVar(p.Text)
		}
	}
}

// checkFlag refuses an empty text, as from an unset shell variable, which would silently turn a gate off.
func (p Parameter) checkFlag(*kingpin.ParseContext) error {
	switch {
	case p.Text != nil && *p.Text == "":
		return fmt.Errorf(`--%s needs a value other than "" or "-"`, p.Name)
	case p.Least > 0 && *p.Number < p.Least:
		return fmt.Errorf("--%s must be %d or more", p.Name, p.Least)
	}
	return nil
}

// Set makes a [kingpin.Value] of a Text that takes only its Options.
func (p Parameter) Set(typed string) error {
	if !slices.Contains(p.Options, typed) {
		return fmt.Errorf("there is no %s %q; give %s", p.Noun, typed, words.Either(p.Options))
	}
	*p.Text = typed
	return nil
}

func (p Parameter) String() string { return *p.Text }
