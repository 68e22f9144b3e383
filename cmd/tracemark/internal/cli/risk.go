package cli

import (
	"fmt"

	"github.com/alecthomas/kingpin/v2"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func riskCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := app.Command("risk", "Tell how far one thing reaches, and how risky it is to change.\n\nExample: tracemark risk src/keys.py --against main")
	var query project.RiskQuery
	cmd.Arg("TARGET", "One item, file, symbol, route, package or folder.").Required().StringVar(&query.Target)
	choose(cmd, "direction", "direction", "Walk to its dependants or its dependencies: ", (*string)(&query.Direction), "incoming", "outgoing", "both")
	textFlag(cmd, "against", "REF", "Count the contracts that changed since this revision.", &query.Against)
	choose(cmd, "min-confidence", "confidence", "Follow no edge weaker than ", (*string)(&query.MinConfidence), "heuristic", "inferred", "direct")
	// A query takes 0 for the default, which is not what someone who types 0 means.
	positive := func(name, help string, value *int) {
		cmd.Flag(name, help).PlaceHolder("N").Action(func(*kingpin.ParseContext) error {
			if *value < 1 {
				return fmt.Errorf("--%s must be 1 or more", name)
			}
			return nil
		}).IntVar(value)
	}
	positive("depth", "Take at most this many steps from the target (100).", &query.Depth)
	positive("max-nodes", "Visit at most this many nodes (1000000).", &query.MaxNodes)
	positive("max-edges", "Examine at most this many edges (10000000).", &query.MaxEdges)
	positive("limit", "List at most this many results, and this many tests (100).", &query.Limit)
	cmd.Flag("offset", "Skip this many results, and this many tests.").PlaceHolder("N").IntVar(&query.Offset)
	cmd.Flag("summary", "Count the results and the tests without listing them.").BoolVar(&query.Summary)
	out := newPrinter(cmd,
		format[report.Risk]{"text", render.RiskText},
		unstyled("json", render.JSON[report.Risk]),
		unstyled("markdown", render.RiskMarkdown),
	)
	cmd.Flag("codegraph", "Also ask the CodeGraph program on the PATH for dependants and tests.").BoolVar(&out.options.CodeGraph)
	out.offerAcrossRepos(cmd)
	return cmd.FullCommand(), func(s *session) error {
		return out.answer(s, func(p *project.Project) (*report.Risk, error) { return p.Risk(query) })
	}
}
