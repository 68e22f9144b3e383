package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/alecthomas/kingpin/v2"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/output"
	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace/project"
)

func initCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := app.Command("init", "Work out a configuration from the repository, and write it.\n\nExample: tracemark init --print")
	printOnly := cmd.Flag("print", "Print the configuration instead of writing it.").Bool()
	return cmd.FullCommand(), func(s *session) error {
		r, err := project.Infer(s.dir, s.showProgress())
		s.progress.end()
		if err != nil {
			return err
		}
		if *printOnly {
			if err := s.say(r.Config); err != nil {
				return err
			}
			return render.InitText(s.stderr, r)
		}
		err = output.Create(filepath.Join(r.Root, r.File), []byte(r.Config))
		if errors.Is(err, output.ErrTaken) {
			return fmt.Errorf(`%s exists, and is never overwritten; "tracemark init --print" shows what would be inferred`, r.File)
		}
		if err != nil {
			return writeError(r.File, err)
		}
		return cmp.Or(s.say("wrote "+r.File), writeError("standard output", render.InitText(s.stdout, r)))
	}
}
