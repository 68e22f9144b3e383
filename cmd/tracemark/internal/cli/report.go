package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/alecthomas/kingpin/v2"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/output"
	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace/project"
)

// destination holds the flags that say where a report or a site goes, and what it is made from.
type destination struct {
	out, golden  string
	updateGolden bool
	options      project.Options
}

func (d *destination) define(cmd *kingpin.CmdClause, what string) {
	textFlag(cmd, "out", "PATH", "Write to this "+what+".", &d.out)
	textFlag(cmd, "golden", "PATH", "Compare with this "+what+" instead of writing; a difference exits 1.", &d.golden)
	cmd.Flag("results", "Read verdicts from this JUnit XML, TRX or go test -json report. Repeatable.").
		PlaceHolder("FILE").StringsVar(&d.options.Results)
	cmd.Flag("update-golden", "With --golden: write it.").BoolVar(&d.updateGolden)
	cmd.Flag("provenance", "Name the commit, the dirty state and the tool's version. On unless --golden is given.").
		Default("true").BoolVar(&d.options.Provenance)
}

// offerAcrossRepos defines the flag of the commands that can follow siblings.
func (d *destination) offerAcrossRepos(cmd *kingpin.CmdClause) {
	cmd.Flag("across-repos", "Read the siblings, and theirs in turn, as one graph with this repository.").BoolVar(&d.options.AcrossRepos)
}

// offerBaseline defines the flag of the commands whose answer rests on a baseline.
func offerBaseline(cmd *kingpin.CmdClause, options *project.Options) {
	textFlag(cmd, "baseline", "TAG", "Judge frozen items against this tag instead of the latest.", &options.Baseline)
}

// textFlag defines a flag that refuses an empty value, as from an unset shell variable, which would silently turn a gate off.
func textFlag(cmd *kingpin.CmdClause, name, placeholder, help string, value *string) {
	cmd.Flag(name, help).PlaceHolder(placeholder).Action(func(*kingpin.ParseContext) error {
		if *value == "" {
			return fmt.Errorf(`--%s needs a value other than "" or "-"`, name)
		}
		return nil
	}).StringVar(value)
}

// withProject opens the project as the flags ask.
func (d *destination) withProject(s *session, query func(*project.Project) error) error {
	switch {
	case d.updateGolden && d.golden == "":
		return errors.New("--update-golden needs --golden PATH")
	case d.out != "" && d.golden != "":
		return errors.New("--out and --golden cannot go together; give one")
	}
	d.options.Provenance = d.options.Provenance && d.golden == ""
	return s.withProject(d.options, query)
}

// format is one way of writing a report.
type format[Report any] struct {
	name  string
	write func(io.Writer, *Report, render.Style) error
}

// unstyled makes a format of a writer that has no use for colour.
func unstyled[Report any](name string, write func(io.Writer, *Report) error) format[Report] {
	return format[Report]{name, func(w io.Writer, r *Report, _ render.Style) error { return write(w, r) }}
}

// printer holds the flags of a command that prints a report.
type printer[Report any] struct {
	destination
	formats []format[Report]
	chosen  string
}

// newPrinter defines those flags. The first format is the default.
func newPrinter[Report any](cmd *kingpin.CmdClause, formats ...format[Report]) *printer[Report] {
	p := &printer[Report]{formats: formats}
	choose(cmd, "format", "format", "Write ", &p.chosen, p.names()...)
	p.define(cmd, "file")
	return p
}

func (p *printer[Report]) names() []string {
	names := make([]string, len(p.formats))
	for i, f := range p.formats {
		names[i] = f.name
	}
	return names
}

// answer opens the project, runs one query and prints its report.
func (p *printer[Report]) answer(s *session, query func(*project.Project) (*Report, error)) error {
	// Telling whether the tree is dirty is work, and these formats do not say.
	p.options.Provenance = p.options.Provenance && p.chosen != "text" && p.chosen != "github"
	return p.withProject(s, func(opened *project.Project) error {
		r, err := query(opened)
		if err != nil {
			return err
		}
		return p.print(s, r)
	})
}

// print renders the whole report before any of it is written, so that a failure leaves standard output empty.
func (p *printer[Report]) print(s *session, r *Report) error {
	style := render.Style{Colour: p.out == "" && p.golden == "" && isTerminal(s.stdout) && os.Getenv("NO_COLOR") == ""}
	var content bytes.Buffer
	for _, f := range p.formats {
		if f.name == p.chosen {
			if err := f.write(&content, r, style); err != nil {
				return err
			}
		}
	}
	return p.deliver(s, content.Bytes())
}

func (d *destination) deliver(s *session, content []byte) error {
	switch {
	case d.out != "":
		return writeError(d.out, output.Replace(s.path(d.out), content))
	case d.updateGolden:
		return writeError(d.golden, output.Replace(s.path(d.golden), content))
	case d.golden != "":
		difference, err := output.Compare(s.path(d.golden), d.golden, content)
		return d.judgeGolden(s, difference, err)
	}
	_, err := s.stdout.Write(content)
	return writeError("standard output", err)
}

// judgeGolden turns the outcome of a comparison into output and an exit code.
func (d *destination) judgeGolden(s *session, difference string, err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no golden copy at %s; write it with --update-golden, and read it", d.golden)
	case err != nil:
		return fmt.Errorf("cannot read %s: %w", d.golden, err)
	case difference == "":
		return nil
	}
	if err := s.say(difference); err != nil {
		return err
	}
	printLines(s.stderr, fmt.Sprintf("tracemark: this run differs from %s; if it is right, accept it with --update-golden", d.golden))
	return errGateFailed
}

func writeError(path string, err error) error {
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}
