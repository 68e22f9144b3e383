package cli

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/alecthomas/kingpin/v2"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/output"
	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/project"
)

// idGroup returns the command "id", which the first of its subcommands defines.
func idGroup(app *kingpin.Application) *kingpin.CmdClause {
	if group := app.GetCommand("id"); group != nil {
		return group
	}
	return app.Command("id", "Give out and rename IDs.")
}

func nextIDCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := idGroup(app).Command("next", "Print the next ID that no item, request, branch or baseline has.\n\n"+
		"Example: tracemark id next requirement")
	var query project.NextIDQuery
	cmd.Arg("TYPE", "A type of document item.").Required().StringVar(&query.Type)
	textFlag(cmd, "near", "PATH", "Continue the series that this file or folder uses.", &query.Near)
	return cmd.FullCommand(), func(s *session) error {
		return s.withProject(project.Options{}, func(p *project.Project) error {
			if query.Near != "" {
				query.Near = p.FromRoot(query.Near)
			}
			id, err := p.NextID(query)
			if err != nil {
				return err
			}
			return s.say(id)
		})
	}
}

// renaming is the arguments of "id rename".
type renaming struct {
	project.RenameQuery
	at     string
	dryRun bool
}

func renameCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := idGroup(app).Command("rename", "Give an item another ID, in its declaration, links and mentions.\n\n"+
		"Example: tracemark id rename REQ-7 REQ-8 --dry-run")
	var r renaming
	cmd.Arg("OLD", "The item.").Required().StringVar(&r.Old)
	cmd.Arg("NEW", "An ID that is free.").Required().StringVar(&r.New)
	textFlag(cmd, "at", "PATH[:LINE]", "The declaration to rename, if there are several.", &r.at)
	cmd.Flag("dry-run", "Show the diff, and write nothing.").BoolVar(&r.dryRun)
	return cmd.FullCommand(), func(s *session) error {
		root, err := project.Root(s.dir)
		if err != nil {
			return err
		}
		journal, err := output.Unfinished(root)
		if err != nil {
			return err
		}
		// Opening the project refuses any other rename, and says how to finish this one.
		if journal == nil || journal.Old != r.Old || journal.New != r.New || r.dryRun {
			return s.withProject(project.Options{}, func(p *project.Project) error { return s.rename(p, r) })
		}
		if err := output.Finish(root, journal); err != nil {
			return err
		}
		return s.say(journal.Summary)
	}
}

func (s *session) rename(p *project.Project, r renaming) error {
	if r.at != "" {
		r.At = placeOf(p, r.at)
	}
	plan, err := p.Rename(r.RenameQuery)
	if err != nil {
		return err
	}
	files, err := p.Rewrites(plan)
	if err != nil {
		return err
	}
	summary := render.Rename(plan, files, !r.dryRun)
	if r.dryRun {
		var diff strings.Builder
		for _, f := range files {
			diff.WriteString(output.Diff(f))
		}
		return s.say(fmt.Sprintf("%s\n%s", &diff, summary))
	}
	journal := &output.Journal{Old: r.Old, New: r.New, Files: files, Summary: summary}
	if err := output.Rename(p.Root(), journal); err != nil {
		return err
	}
	return s.say(summary)
}

// placeOf reads "PATH" or "PATH:LINE". The path starts at the current folder, or else at the root as reports print it.
func placeOf(p *project.Project, typed string) trace.Place {
	at := trace.Place{Path: typed}
	colon := strings.LastIndex(typed, ":")
	line, err := strconv.Atoi(typed[colon+1:])
	if colon > 0 && err == nil {
		at = trace.Place{Path: typed[:colon], Line: line}
	}
	fromHere := p.FromRoot(at.Path)
	if _, err := os.Stat(onDisk(p.Root(), fromHere)); err == nil {
		at.Path = fromHere
	}
	return at
}
