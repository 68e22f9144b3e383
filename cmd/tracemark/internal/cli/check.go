package cli

import (
	"github.com/alecthomas/kingpin/v2"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func checkCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := app.Command("check", "List every finding; violations exit 1.\n\nExample: tracemark check --strict")
	var query project.CheckQuery
	cmd.Flag("strict", "Fail on gaps too, and exit 2 if something that the trace depends on is unread.").BoolVar(&query.Strict)
	cmd.Flag("fail-on-suspect", "Fail on suspects that no review covers.").BoolVar(&query.FailOnSuspect)
	cmd.Flag("fail-on-skipped", "With --results: fail if a linked test was skipped.").BoolVar(&query.FailOnSkipped)
	textFlag(cmd, "new-since", "REF", "Fail only on findings that this revision did not have.", &query.NewSince)
	out := newPrinter(cmd,
		format[report.Check]{"text", render.CheckText},
		unstyled("json", render.JSON[report.Check]),
		unstyled("markdown", render.CheckMarkdown),
		unstyled("sarif", render.CheckSARIF),
		unstyled("github", render.CheckGitHub),
	)
	out.offerAcrossRepos(cmd)
	offerBaseline(cmd, &out.options)
	return cmd.FullCommand(), func(s *session) error {
		var checked *report.Check
		err := out.answer(s, func(p *project.Project) (_ *report.Check, err error) {
			checked, err = p.Check(query)
			return checked, err
		})
		if err != nil || checked.Passed {
			return err
		}
		if out.out != "" || out.golden != "" {
			printLines(s.stderr, "tracemark: the check failed; its findings are in "+out.out+out.golden)
		}
		return errGateFailed
	}
}
