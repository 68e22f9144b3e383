package cli

import (
	"bytes"
	"errors"
	"path"
	"path/filepath"

	"github.com/alecthomas/kingpin/v2"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/output"
	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func requestCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := app.Command("request", "Work with change requests.").
		Command("new", "Write the next free change request as a draft, and print its path.\n\n"+
			`Example: tracemark request new REQ-1 --title "Longer timeout"`)
	var query project.DraftQuery
	cmd.Arg("ID", "An item that is to change.").StringsVar(&query.IDs)
	textFlag(cmd, "against", "REF", "List what the working tree has changed since this revision, and all that it touches.", &query.Against)
	cmd.Flag("title", "What the change is, in a few words.").PlaceHolder("TEXT").Required().StringVar(&query.Title)
	return cmd.FullCommand(), func(s *session) error {
		return s.withProject(project.Options{Provenance: true}, func(p *project.Project) error {
			draft, err := p.Draft(query)
			if err != nil {
				return err
			}
			file, err := createRequest(p.Root(), draft)
			if err != nil {
				return err
			}
			return s.say(file)
		})
	}
}

// createRequest moves on to the next number whenever another run has just taken one.
func createRequest(root string, draft *report.Draft) (string, error) {
	for ; ; draft.Number++ {
		var content bytes.Buffer
		if err := render.Request(&content, draft); err != nil {
			return "", err
		}
		file := path.Join(draft.Folder, draft.ID()+".md")
		onDisk := filepath.FromSlash(file)
		if !filepath.IsAbs(onDisk) {
			onDisk = filepath.Join(root, onDisk)
		}
		if err := output.Create(onDisk, content.Bytes()); !errors.Is(err, output.ErrTaken) {
			return file, writeError(file, err)
		}
	}
}
