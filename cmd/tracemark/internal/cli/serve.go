package cli

import (
	"context"
	"fmt"
	"net"

	"github.com/alecthomas/kingpin/v2"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/web"
	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/workspace"
)

func serveCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := app.Command("serve", "Show the site in a browser, refreshed at each save, and offer the reports as JSON.\n\n"+
		"Example: tracemark serve --listen 127.0.0.1:8080")
	var server web.Server
	cmd.Flag("listen", "Listen on this HOST:PORT. Port 0 takes any free one.").Default("127.0.0.1:8723").StringVar(&server.Address)
	textFlag(cmd, "against", "REF", "Have the site show the changes since this revision, instead of since the baseline.", &server.Site.Against)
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
			server.Workspace, server.Log = w, func(message string) { printLines(s.stderr, "tracemark: "+message) }
			return server.Serve(running, listener)
		})
	}
}
