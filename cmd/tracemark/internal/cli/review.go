package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/alecthomas/kingpin/v2"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/output"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func reviewCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := app.Command("review", "Record that these suspects were looked at, or waive a gap.\n\n"+
		`Example: tracemark review DSN-1 --decision no-impact --reason "Wording only"`)
	var query project.ReviewQuery
	cmd.Arg("ID", "A suspect, or what has the gap, as check lists it.").Required().StringsVar(&query.IDs)
	cmd.Flag("decision", "updated, reverified or no-impact for a suspect; waived for a gap.").
		HintOptions("updated", "reverified", "no-impact", "waived").Required().StringVar(&query.Decision)
	cmd.Flag("reason", "What was looked at, and why it holds.").PlaceHolder("TEXT").Required().StringVar(&query.Reason)
	textFlag(cmd, "finding", "CODE", "The code of the gap to waive.", &query.Finding)
	textFlag(cmd, "rule", "NAME", "The rule of that gap, if several give it.", &query.Rule)
	var options project.Options
	offerResults(cmd, &options)
	cmd.Flag("across-repos", "Also review for the causes that lie in siblings.").BoolVar(&options.AcrossRepos)
	return cmd.FullCommand(), func(s *session) error {
		return s.withProject(options, func(p *project.Project) error {
			query.When = time.Now()
			reviews, err := p.Review(query)
			if err != nil {
				return err
			}
			if err := recordReviews(p.Root(), reviews); err != nil {
				return writeError(project.ReviewsFile, err)
			}
			var message strings.Builder
			for _, r := range reviews {
				if r.Finding != "" {
					followed := cmp.Or(r.Path, r.Item)
					if r.IsOfResult() {
						followed += ", or what it verifies,"
					}
					fmt.Fprintf(&message, "%s: %s is waived until %s changes\n", r.Item, r.Gap(), followed)
				} else {
					fmt.Fprintf(&message, "%s: %s, after the change to %s since %s\n", r.Item, r.Decision, r.Cause, r.Baseline)
				}
			}
			return s.say(message.String() + "recorded in " + project.ReviewsFile + "; commit its folder")
		})
	}
}

func recordReviews(root string, reviews []report.Review) error {
	file := filepath.Join(root, filepath.FromSlash(project.ReviewsFile))
	// With this attribute git keeps the lines of both branches, and reports no conflict.
	attributes := []byte(filepath.Base(file) + " merge=union\n")
	if err := output.Create(filepath.Join(filepath.Dir(file), ".gitattributes"), attributes); err != nil && !errors.Is(err, output.ErrTaken) {
		return err
	}
	return output.Update(file, func(old []byte) ([]byte, error) { return project.AddReviews(old, reviews) })
}
