package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/alecthomas/kingpin/v2"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/output"
	"github.com/tracemark/tracemark/cmd/tracemark/internal/params"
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
	offerResults(cmd, &d.options)
	cmd.Flag("update-golden", "With --golden: write it.").BoolVar(&d.updateGolden)
	cmd.Flag("provenance", "Name the commit, the dirty state and the tool's version. On unless --golden is given.").
		Default("true").BoolVar(&d.options.Provenance)
}

// file is the path that takes the place of standard output, or "".
func (d *destination) file() string { return cmp.Or(d.out, d.golden) }

// offerAcrossRepos defines the flag of the commands that can follow siblings.
func (d *destination) offerAcrossRepos(cmd *kingpin.CmdClause) {
	cmd.Flag("across-repos", "Read the siblings, and theirs in turn, as one graph with this repository.").
		BoolVar(&d.options.AcrossRepos)
}

func offerResults(cmd *kingpin.CmdClause, options *project.Options) {
	cmd.Flag("results", "Read verdicts from this JUnit XML, TRX or go test -json report. Repeatable.").
		PlaceHolder("FILE").StringsVar(&options.Results)
}

// offerBaseline defines the flag of the commands whose answer rests on a baseline.
func offerBaseline(cmd *kingpin.CmdClause, options *project.Options) {
	textFlag(cmd, "baseline", "TAG", "Judge frozen items against this tag instead of the latest.", &options.Baseline)
}

func textFlag(cmd *kingpin.CmdClause, name, placeholder, help string, value *string) {
	params.Define(cmd, params.Parameter{Name: name, Text: value, Placeholder: placeholder, Help: help})
}

// withProject opens the project as the flags ask. With filesOnly it is read as a golden copy needs.
func (d *destination) withProject(s *session, filesOnly bool, query func(*project.Project) error) error {
	switch {
	case d.updateGolden && d.golden == "":
		return errors.New("--update-golden needs --golden PATH")
	case d.out != "" && d.golden != "":
		return errors.New("--out and --golden cannot go together; give one")
	}
	d.options.Provenance = d.options.Provenance && d.golden == ""
	d.options.FilesOnly = filesOnly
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

// printer is a command that prints a report.
type printer[Report any] struct {
	destination
	ask     func(*project.Project) (*Report, error)
	formats []format[Report]
	chosen  string
	// failures says why a report fails its gates. It is nil for a command that has none.
	failures func(*Report) []string
}

// newPrinter defines the flags of a query, and those of its report. The first format is the default.
func newPrinter[Query, Report any](
	cmd *kingpin.CmdClause, takes func(*Query) params.List, ask func(*project.Project, Query) (*Report, error),
	formats ...format[Report],
) *printer[Report] {
	var query Query
	params.Define(cmd, takes(&query)...)
	p := &printer[Report]{formats: formats}
	p.ask = func(opened *project.Project) (*Report, error) { return ask(opened, query) }
	choice := params.Parameter{Name: "format", Text: &p.chosen, Noun: "format", Options: p.names(), Help: "Write "}
	params.Define(cmd, choice)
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

// run opens the project, asks the query, prints its report and judges it.
func (p *printer[Report]) run(s *session) error {
	// Telling whether the tree is dirty is work, and these formats do not say.
	p.options.Provenance = p.options.Provenance && p.chosen != "text" && p.chosen != "github"
	r, content, err := p.answer(s, p.golden != "")
	if err != nil {
		return err
	}
	// A golden copy leaves out git's tags and history, which a gate must not.
	// A copy of the whole report, as --no-provenance prints it, is as good.
	if p.golden != "" && (p.failures != nil || p.differs(s, content)) {
		var whole []byte
		if r, whole, err = p.answer(s, false); err != nil {
			return err
		}
		if !p.updateGolden && !p.differs(s, whole) {
			content = whole
		}
	}
	if err := p.deliver(s, content); err != nil || p.failures == nil || len(p.failures(r)) == 0 {
		return err
	}
	if p.file() != "" {
		for _, failure := range p.failures(r) {
			s.warn(failure)
		}
	}
	return errGateFailed
}

// answer renders the whole report before any of it is written, so that a failure leaves standard output empty.
func (p *printer[Report]) answer(s *session, filesOnly bool) (r *Report, content []byte, err error) {
	style := render.Style{Colour: p.file() == "" && isTerminal(s.stdout) && os.Getenv("NO_COLOR") == ""}
	var rendered bytes.Buffer
	err = p.withProject(s, filesOnly, func(opened *project.Project) (err error) {
		if r, err = p.ask(opened); err != nil {
			return err
		}
		return p.formats[slices.Index(p.names(), p.chosen)].write(&rendered, r, style)
	})
	return r, rendered.Bytes(), err
}

// differs reports whether there is a golden copy to compare with, and it is not this.
func (d *destination) differs(s *session, content []byte) bool {
	difference, _ := output.Compare(s.path(d.golden), d.golden, content) // Delivering reports a failure.
	return !d.updateGolden && difference != ""
}

func (d *destination) deliver(s *session, content []byte) error {
	switch {
	case d.out != "" || d.updateGolden:
		return writeError(d.file(), output.Replace(s.path(d.file()), content))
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
	s.warn("this run differs from " + d.golden + "; if it is right, accept it with --update-golden")
	return errGateFailed
}

func writeError(path string, err error) error {
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}
