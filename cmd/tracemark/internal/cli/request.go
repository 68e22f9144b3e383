package cli

import (
	"bytes"
	"errors"
	"path"
	"path/filepath"
	"time"

	"github.com/alecthomas/kingpin/v2"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/output"
	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// requestGroup returns the command "request", which the first of its subcommands defines.
func requestGroup(app *kingpin.Application) *kingpin.CmdClause {
	if group := app.GetCommand("request"); group != nil {
		return group
	}
	return app.Command("request", "Work with change requests.")
}

func newRequestCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := requestGroup(app).Command("new", "Write the next free change request as a draft, and print its path.\n\n"+
		`Example: tracemark request new REQ-1 --title "Longer timeout"`)
	var query project.DraftQuery
	cmd.Arg("ID", "An item that is to change, or .tracemark.yaml.").StringsVar(&query.IDs)
	textFlag(cmd, "against", "REF",
		"List what the working tree has changed since this revision, and all that it touches.", &query.Against)
	cmd.Flag("title", "What the change is, in a few words.").PlaceHolder("TEXT").Required().StringVar(&query.Title)
	options := project.Options{Provenance: true}
	cmd.Flag("across-repos", "Also list the items of siblings that are affected.").BoolVar(&options.AcrossRepos)
	return cmd.FullCommand(), func(s *session) error {
		return s.withProject(options, func(p *project.Project) error {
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
		if err := output.Create(onDisk(root, file), content.Bytes()); !errors.Is(err, output.ErrTaken) {
			return file, writeError(file, err)
		}
	}
}

// onDisk resolves a path that starts at the root, or is absolute.
func onDisk(root, file string) string {
	if file = filepath.FromSlash(file); filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(root, file)
}

func acceptCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := requestGroup(app).Command("accept", "Sign a change request as it now reads, before the work.\n\n"+
		"Example: tracemark request accept CR-001")
	id := cmd.Arg("ID", "The request.").Required().String()
	return cmd.FullCommand(), func(s *session) error { return s.sign(project.Options{}, *id, (*project.Project).Accept) }
}

func closeCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := requestGroup(app).Command("close", "Sign the wording that came of a change request, after the work.\n\n"+
		"Example: tracemark request close CR-001")
	id := cmd.Arg("ID", "The request.").Required().String()
	var options project.Options
	cmd.Flag("across-repos", "Also refuse while its suspects in siblings are open.").BoolVar(&options.AcrossRepos)
	return cmd.FullCommand(), func(s *session) error { return s.sign(options, *id, (*project.Project).Conclude) }
}

// sign writes a signature into a request's file, and says what was signed.
func (s *session) sign(
	options project.Options,
	id string,
	decide func(*project.Project, project.SignQuery) (*project.Signing, error),
) error {
	return s.withProject(options, func(p *project.Project) error {
		signing, err := decide(p, project.SignQuery{ID: id, When: time.Now()})
		if err != nil {
			return err
		}
		file := signing.Request.Path
		if err := output.Update(onDisk(p.Root(), file), signing.Apply); err != nil {
			return writeError(file, err)
		}
		return s.say(signing.Summary() + "recorded in " + file + "; commit it")
	})
}
