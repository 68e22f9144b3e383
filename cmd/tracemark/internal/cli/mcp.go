package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kingpin/v2"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/tools"
	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/workspace"
	"github.com/tracemark/tracemark/trace/project"
)

func mcpCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := app.Command("mcp", "Answer an editor or an assistant over the Model Context Protocol, on standard input and output.\n\n"+
		"Example: tracemark mcp --results junit.xml")
	var policy serverPolicy
	policy.define(cmd)
	return cmd.FullCommand(), func(s *session) error {
		return policy.run(s, func(running context.Context, w *workspace.Workspace) error {
			return tools.Serve(running, w, os.Stdin, s.stdout)
		})
	}
}

// serverPolicy holds the flags that whoever starts a server sets, and that no caller can change.
type serverPolicy struct{ options project.Options }

func (p *serverPolicy) define(cmd *kingpin.CmdClause) {
	offerBaseline(cmd, &p.options)
	cmd.Flag("results", "Read verdicts from this JUnit XML, TRX or go test -json report, afresh for each answer. Repeatable.").
		PlaceHolder("FILE").StringsVar(&p.options.Results)
	cmd.Flag("across-repos", "Read the siblings, and theirs in turn, as one graph with this repository. A diff stays within this one.").
		BoolVar(&p.options.AcrossRepos)
	cmd.Flag("codegraph", "Let risk ask the CodeGraph program that is on the PATH.").BoolVar(&p.options.CodeGraph)
	cmd.Flag("provenance", "Name the commit, the dirty state and the tool's version. On by default.").Default("true").BoolVar(&p.options.Provenance)
}

// run gives a server a context that a signal ends. A second signal ends the program at once.
func (p *serverPolicy) run(s *session, serve func(context.Context, *workspace.Workspace) error) error {
	p.options.Cache = s.cache
	w, err := workspace.New(s.dir, p.options)
	if err != nil {
		return err
	}
	running, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(running, stop)
	return serve(running, w)
}
