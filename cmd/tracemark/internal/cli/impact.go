package cli

import (
	"github.com/alecthomas/kingpin/v2"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func impactCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := app.Command("impact", "List what needs another look if these items change.\n\nExample: tracemark impact REQ-1 REQ-2")
	var query project.ImpactQuery
	cmd.Arg("ID", "A document item, a component's path, a test, or sibling:ID.").Required().StringsVar(&query.IDs)
	out := newPrinter(cmd,
		format[report.Impact]{"text", render.ImpactText},
		unstyled("json", render.JSON[report.Impact]),
		unstyled("markdown", render.ImpactMarkdown),
		unstyled("html", site.Impact),
	)
	out.offerAcrossRepos(cmd)
	offerBaseline(cmd, &out.options)
	return cmd.FullCommand(), func(s *session) error {
		return out.answer(s, func(p *project.Project) (*report.Impact, error) { return p.Impact(query) })
	}
}
