package cli

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kingpin/v2"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/lsp"
	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/tools"
	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/web"
	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/workspace"
	"github.com/tracemark/tracemark/trace/project"
)

func mcpCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := app.Command("mcp", "Answer an editor or an assistant over the Model Context Protocol, "+
		"on standard input and output.\n\nExample: tracemark mcp --results junit.xml")
	var policy serverPolicy
	policy.define(cmd)
	return cmd.FullCommand(), func(s *session) error {
		return policy.run(s, func(running context.Context, w *workspace.Workspace) error {
			return tools.Serve(running, w, os.Stdin, s.stdout)
		})
	}
}

func lspCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := app.Command("lsp", "Help while writing: answer an editor over the Language Server Protocol, "+
		"on standard input and output.\n\nExample: tracemark lsp --results junit.xml")
	var options project.Options
	offerSources(cmd, &options)
	cmd.Flag("stdio", "Changes nothing. Some editors always pass it.").Bool()
	return cmd.FullCommand(), func(s *session) error {
		open := func(folder string) (*workspace.Workspace, error) {
			if s.dir != "." || folder == "" {
				folder = s.dir
			}
			return workspace.New(folder, options, s.warn)
		}
		return lsp.Serve(context.Background(), open, os.Stdin, s.stdout)
	}
}

func serveCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := app.Command("serve", "Show the site in a browser, refreshed at each save, "+
		"and offer the reports as JSON.\n\nExample: tracemark serve --listen 127.0.0.1:8080")
	var server web.Server
	cmd.Flag("listen", "Listen on this HOST:PORT. Port 0 takes any free one.").
		Default("127.0.0.1:8723").StringVar(&server.Address)
	textFlag(cmd, "against", "REF", "Have the site show the changes since this revision, instead of since the baseline.",
		&server.Site.Against)
	var policy serverPolicy
	policy.define(cmd)
	return cmd.FullCommand(), func(s *session) error {
		return policy.run(s, func(running context.Context, w *workspace.Workspace) error {
			// Go would take an empty address for any port on every interface.
			if _, _, err := net.SplitHostPort(server.Address); err != nil {
				return fmt.Errorf("--listen needs HOST:PORT, as in 127.0.0.1:8080, not %q", server.Address)
			}
			listener, err := net.Listen("tcp", server.Address)
			if err != nil {
				return fmt.Errorf("cannot listen: %w; give another address with --listen", err)
			}
			fmt.Fprintf(s.stdout, "http://%s/\n", listener.Addr())
			server.Workspace = w
			server.Log = s.warn
			return server.Serve(running, listener)
		})
	}
}

// serverPolicy holds the flags that whoever starts a server sets, and that no caller can change.
type serverPolicy struct{ options project.Options }

// offerSources defines the flags that say what any server reads.
func offerSources(cmd *kingpin.CmdClause, options *project.Options) {
	offerBaseline(cmd, options)
	cmd.Flag("results",
		"Read verdicts from this JUnit XML, TRX or go test -json report, afresh for each answer. Repeatable.").
		PlaceHolder("FILE").StringsVar(&options.Results)
	cmd.Flag("across-repos",
		"Read the siblings, and theirs in turn, as one graph with this repository. A diff stays within this one.").
		BoolVar(&options.AcrossRepos)
}

func (p *serverPolicy) define(cmd *kingpin.CmdClause) {
	offerSources(cmd, &p.options)
	cmd.Flag("codegraph", "Let risk ask the CodeGraph program that is on the PATH.").BoolVar(&p.options.CodeGraph)
	cmd.Flag("provenance", "Name the commit, the dirty state and the tool's version. On by default.").
		Default("true").BoolVar(&p.options.Provenance)
}

// run gives a server a context that a signal ends. A second signal ends the program at once.
func (p *serverPolicy) run(s *session, serve func(context.Context, *workspace.Workspace) error) error {
	p.options.Cache = s.cache
	s.collector.expectQuestions()
	w, err := workspace.New(s.dir, p.options, s.warn)
	if err != nil {
		return err
	}
	running, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(running, stop)
	return serve(running, w)
}
