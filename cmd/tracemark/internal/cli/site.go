package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kingpin/v2"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/output"
	"github.com/tracemark/tracemark/site"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func siteCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := app.Command("site", "Write the trace as a static site.\n\nExample: tracemark site --out public")
	var query project.SiteQuery
	textFlag(cmd, "against", "REF", "Show the changes since this revision, instead of since the baseline.",
		&query.Against)
	var to destination
	to.define(cmd, "folder")
	to.offerAcrossRepos(cmd)
	offerBaseline(cmd, &to.options)
	return cmd.FullCommand(), func(s *session) error {
		if to.file() == "" {
			return errors.New("give --out DIR, or --golden DIR")
		}
		return to.withProject(s, to.golden != "", func(p *project.Project) error {
			s.collector.limitGrowth(leastGrowth)
			r, err := p.Site(query)
			if err != nil {
				return err
			}
			return to.deliverSite(s, r)
		})
	}
}

func (d *destination) deliverSite(s *session, r *report.Site) error {
	// An interruption becomes a failure to write, so that nothing unfinished is left behind.
	running, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	fill := func(put output.Put) error {
		out := site.Output{Put: func(name string, content []byte) error {
			if running.Err() != nil {
				return errors.New("interrupted; nothing was changed")
			}
			return put(name, content)
		}}
		out.Progress = func(done, total int) { s.progress.now(fmt.Sprintf("writing the site: %d%%", 100*done/total)) }
		return site.Build(r, out)
	}
	if d.golden != "" && !d.updateGolden {
		difference, err := output.CompareFolder(s.path(d.golden), d.golden, fill)
		return d.judgeGolden(s, difference, err)
	}
	return writeError(d.file(), output.ReplaceFolder(s.path(d.file()), fill))
}
