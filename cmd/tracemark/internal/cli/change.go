package cli

import (
	"github.com/alecthomas/kingpin/v2"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func changeCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := app.Command("change", "Tell what a diff touches, what else to check, and who should review it.\n\n"+
		"Example: tracemark change --against main --merge-base")
	var query project.ChangeQuery
	textFlag(cmd, "against", "REF", "Compare with this revision instead of HEAD.", &query.Against)
	textFlag(cmd, "to", "REF", "Compare this revision instead of the working tree.", &query.To)
	cmd.Flag("merge-base", "Compare with the commit at which the two sides parted, as a pull request does.").BoolVar(&query.MergeBase)
	cmd.Flag("staged", "Compare the index instead of the working tree.").BoolVar(&query.Staged)
	cmd.Flag("file", "Judge only this file or folder, as wholly changed if it has no diff. Repeatable.").PlaceHolder("PATH").StringsVar(&query.Files)
	textFlag(cmd, "since", "WHEN", `Use no history before this date, or this span back from the base, as in "1 year ago".`, &query.Since)
	textFlag(cmd, "request", "ID", "Exit 1 if this change request does not list a changed item.", &query.Request)
	textFlag(cmd, "fail-at", "TIER", "Exit 1 at this review tier or above: low, medium, high or critical.", &query.FailAt)
	cmd.GetFlag("fail-at").HintOptions("low", "medium", "high", "critical")
	cmd.Flag("fail-on-breaking", "Exit 1 if a contract breaks, or else 2 if one is unknown or incomparable.").BoolVar(&query.FailOnBreaking)
	out := newPrinter(cmd,
		format[report.Change]{"text", render.ChangeText},
		unstyled("json", render.JSON[report.Change]),
		unstyled("markdown", render.ChangeMarkdown),
		unstyled("html", site.Change),
	)
	return cmd.FullCommand(), func(s *session) error {
		var changed *report.Change
		err := out.answer(s, func(p *project.Project) (_ *report.Change, err error) {
			changed, err = p.Change(query)
			return changed, err
		})
		if err != nil || len(changed.Failures) == 0 {
			return err
		}
		if out.out != "" || out.golden != "" {
			for _, failure := range changed.Failures {
				printLines(s.stderr, "tracemark: "+failure)
			}
		}
		return errGateFailed
	}
}
