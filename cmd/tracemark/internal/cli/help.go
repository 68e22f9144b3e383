package cli

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/alecthomas/kingpin/v2"
	"github.com/tracemark/tracemark/trace/report"
)

const about = `Tells what a change affects, from the IDs in a repository's documents and code.

For the manual page, and for completion in bash or zsh:

	tracemark --help-man > tracemark.1; man ./tracemark.1
	source <(tracemark --completion-script-bash)
	source <(tracemark --completion-script-zsh)`

var (
	//go:embed help/tracemark.1.tmpl
	manTemplate string
	//go:embed help/tracemark.bash
	bashScript string
	//go:embed help/tracemark.zsh
	zshScript string
)

// describe answers a command line that asks about tracemark itself. The flags are kingpin's,
// but not the answers: its page is not escaped, and it offers commands where a path belongs.
//
// Implements: DSN-SHIPPING
func (app application) describe(parsed *kingpin.ParseContext, args []string) (text string, asked bool, err error) {
	app.HelpCommand.Help("Show help.\n\nExample: tracemark help impact")
	var topic []string
	for _, element := range parsed.Elements {
		switch clause := element.Clause.(type) {
		case *kingpin.ArgClause:
			topic = append(topic, *element.Value)
		case *kingpin.FlagClause:
			name := clause.Model().Name
			if text, asked, err = app.describeFlag(name, parsed, args); !asked {
				continue
			}
			if *element.Value == "false" {
				return "", true, app.usageError(parsed, fmt.Errorf("--%s cannot be turned off", name))
			}
			return text, true, err
		}
	}
	if parsed.SelectedCommand != app.HelpCommand {
		return "", false, nil
	}
	// A command that only groups others parses with an error, and is a topic all the same.
	if parsed, err = app.ParseContext(topic); err != nil && (parsed.SelectedCommand == nil || !parsed.EOL()) {
		return "", true, app.usageError(parsed, err)
	}
	text, err = app.usage(parsed, kingpin.DefaultUsageTemplate)
	return text, true, err
}

func (app application) describeFlag(name string, parsed *kingpin.ParseContext, args []string) (text string, asked bool, err error) {
	switch name {
	case "help":
		text, err = app.usage(parsed, kingpin.DefaultUsageTemplate)
	case "help-long":
		text, err = app.usage(parsed, kingpin.LongHelpTemplate)
	case "help-man":
		text, err = app.usage(parsed, manTemplate)
	case "version":
		text = report.Version() + "\n"
	case "completion-script-bash":
		text = bashScript
	case "completion-script-zsh":
		text = zshScript
	case "completion-bash":
		text = strings.Join(app.complete(args[slices.Index(args, "--"+name)+1:]), "\n")
	default:
		return "", false, nil
	}
	return text, true, err
}

func (app application) usage(parsed *kingpin.ParseContext, layout string) (string, error) {
	var text strings.Builder
	app.UsageWriter(&text).UsageFuncs(template.FuncMap{"Roff": roff, "Paragraphs": paragraphs})
	err := app.UsageForContextWithTemplate(parsed, 2, layout)
	return text.String(), err
}

func paragraphs(text string) []string { return strings.Split(text, "\n\n") }

// roff escapes text so that it is never a request, and so that what is copied from the page can be typed.
func roff(text string) string {
	return `\&` + strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, `"`, `\(dq`, "`", `\(ga`, "~", `\(ti`, "^", `\(ha`, "\n", "\n\\&").Replace(text)
}
