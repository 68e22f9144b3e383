package cli

import (
	"github.com/alecthomas/kingpin/v2"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/params"
	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func impactCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := app.Command("impact", "List what needs another look if these items change.\n\n"+
		"Example: tracemark impact REQ-1 REQ-2")
	out := newPrinter(cmd, params.Impact, (*project.Project).Impact,
		format[report.Impact]{"text", render.ImpactText},
		unstyled("json", render.JSON[report.Impact]),
		unstyled("markdown", render.ImpactMarkdown),
		unstyled("html", site.Impact),
	)
	out.offerAcrossRepos(cmd)
	offerBaseline(cmd, &out.options)
	return cmd.FullCommand(), out.run
}

func showCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := app.Command("show", "Print one item, and every place where its ID occurs with how it was read.\n\n"+
		"Example: tracemark show REQ-1")
	out := newPrinter(cmd, params.Show, (*project.Project).Show,
		format[report.Show]{"text", render.ShowText},
		unstyled("json", render.JSON[report.Show]),
		unstyled("markdown", render.ShowMarkdown),
	)
	out.offerAcrossRepos(cmd)
	offerBaseline(cmd, &out.options)
	return cmd.FullCommand(), out.run
}

func checkCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := app.Command("check", "List every finding; violations and failed tests exit 1.\n\nExample: tracemark check --strict")
	out := newPrinter(cmd, params.PrintedCheck, (*project.Project).Check,
		format[report.Check]{"text", render.CheckText},
		unstyled("json", render.JSON[report.Check]),
		unstyled("markdown", render.CheckMarkdown),
		unstyled("sarif", render.CheckSARIF),
		unstyled("github", render.CheckGitHub),
	)
	out.offerAcrossRepos(cmd)
	offerBaseline(cmd, &out.options)
	out.failures = func(r *report.Check) []string {
		if r.Passed {
			return nil
		}
		if out.golden != "" {
			return []string{"the check failed (" + r.Gate.Summary + "); run it without --golden to see all its findings"}
		}
		return []string{"the check failed; its findings are in " + out.file()}
	}
	return cmd.FullCommand(), out.run
}

func changeCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := app.Command("change", "Tell what a diff touches, what else to check, and who should review it.\n\n"+
		"Example: tracemark change --against main --merge-base")
	out := newPrinter(cmd, params.PrintedChange, (*project.Project).Change,
		format[report.Change]{"text", render.ChangeText},
		unstyled("json", render.JSON[report.Change]),
		unstyled("markdown", render.ChangeMarkdown),
		unstyled("html", site.Change),
	)
	out.options.CachesScan = true
	out.failures = func(r *report.Change) []string { return r.Failures }
	return cmd.FullCommand(), out.run
}

func riskCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := app.Command("risk", "Score how far a change to one thing reaches. It is no safety rating.\n\n"+
		"Example: tracemark risk src/keys.py --against main")
	out := newPrinter(cmd, params.Risk, (*project.Project).Risk,
		format[report.Risk]{"text", render.RiskText},
		unstyled("json", render.JSON[report.Risk]),
		unstyled("markdown", render.RiskMarkdown),
	)
	out.options.CachesScan = true
	cmd.Flag("codegraph", "Also ask the CodeGraph program on the PATH for dependants and tests.").
		BoolVar(&out.options.CodeGraph)
	out.offerAcrossRepos(cmd)
	return cmd.FullCommand(), out.run
}
