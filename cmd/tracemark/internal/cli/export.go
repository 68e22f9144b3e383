package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kingpin/v2"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/params"
	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

func exportCommand(app *kingpin.Application) (string, func(*session) error) {
	cmd := app.Command("export", "Print the trace graph, the matrix, the release record, the code graph, or a ReqIF file.\n\n"+
		"Example: tracemark export matrix --format xlsx --out matrix.xlsx")
	e := &exporter{}
	kinds := []string{"trace", "matrix", "record", "code", "reqif"}
	what := params.Parameter{Noun: "export", Options: kinds, Text: &e.what}
	cmd.Arg("WHAT", "What to export: "+words.Either(kinds)+".").HintOptions(kinds...).Default("trace").SetValue(what)
	cmd.Flag("format",
		"json, the default; for matrix also csv, xlsx or markdown; for code also text or markdown, "+
			"which give a summary. record is html, or json. reqif takes none.").
		HintOptions("json", "csv", "xlsx", "markdown", "text", "html").StringVar(&e.chosen)
	textFlag(cmd, "from", "TYPE", "For matrix: a row for each path from this type down to a test.", &e.from)
	cmd.Flag("fields", "For matrix: add a column for each of these fields.").PlaceHolder("NAME,...").StringsVar(&e.fields)
	e.define(cmd, "file")
	e.offerAcrossRepos(cmd)
	offerBaseline(cmd, &e.options)
	return cmd.FullCommand(), e.run
}

// exporter holds the flags of export, whose formats depend on what is exported.
type exporter struct {
	destination
	what, chosen, from string
	fields             []string
}

// fieldNames splits each --fields at its commas.
func (e *exporter) fieldNames() []string {
	var names []string
	for _, list := range e.fields {
		for name := range strings.SplitSeq(list, ",") {
			names = append(names, strings.TrimSpace(name))
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

func (e *exporter) run(s *session) error {
	switch {
	case e.what != "matrix" && (e.from != "" || len(e.fields) > 0):
		return errors.New("--from and --fields are for export matrix")
	case e.what == "trace":
		return export(s, e, wholeTrace)
	case e.what == "record" && e.golden != "":
		return errors.New("a record holds the gate's outcome and history, which a golden copy leaves out; use --out")
	case e.what == "record":
		e.chosen = cmp.Or(e.chosen, "html")
		return export(s, e, (*project.Project).Record, unstyled("html", site.Record))
	case e.what == "reqif":
		return e.reqif(s)
	case e.what == "code" && len(e.options.Results) > 0:
		return errors.New("the code graph has no verdicts; leave out --results")
	case e.what == "code":
		return export(s, e, (*project.Project).Code,
			format[report.Code]{"text", render.CodeText}, unstyled("markdown", render.CodeMarkdown))
	case e.chosen == "xlsx" && e.file() == "" && isTerminal(s.stdout):
		return errors.New("a workbook is not for a terminal; give --out FILE")
	case e.from != "":
		query := project.ChainsQuery{From: e.from, Fields: e.fieldNames()}
		return export(s, e, func(p *project.Project) (*report.Chains, error) { return p.Chains(query) },
			unstyled("csv", render.ChainsCSV), unstyled("xlsx", render.ChainsXLSX),
			unstyled("markdown", render.ChainsMarkdown))
	}
	return export(s, e, func(p *project.Project) (*report.Matrix, error) { return p.MatrixWith(e.fieldNames()) },
		unstyled("csv", render.MatrixCSV), unstyled("xlsx", render.MatrixXLSX),
		unstyled("markdown", render.MatrixMarkdown))
}

func wholeTrace(p *project.Project) (*report.Trace, error) { return p.Trace(), nil }

func (e *exporter) reqif(s *session) error {
	switch {
	case e.chosen != "":
		return errors.New("export reqif has one format; leave out --format")
	case len(e.options.Results) > 0:
		return errors.New("export reqif has no verdicts; leave out --results")
	case e.options.Baseline != "":
		return errors.New("export reqif shows no changes; leave out --baseline")
	}
	formats := []format[report.Trace]{unstyled("reqif", render.ReqIF)}
	out := &printer[report.Trace]{destination: e.destination, ask: wholeTrace, formats: formats, chosen: "reqif"}
	return out.run(s)
}

// export prints one kind of report, as JSON or in one of its other formats.
func export[Report any](
	s *session, e *exporter, ask func(*project.Project) (*Report, error), others ...format[Report],
) error {
	formats := slices.Concat(others, []format[Report]{unstyled("json", render.JSON[Report])})
	out := &printer[Report]{destination: e.destination, ask: ask, formats: formats, chosen: cmp.Or(e.chosen, "json")}
	if !slices.Contains(out.names(), out.chosen) {
		return fmt.Errorf("export %s has no format %q; give %s", e.what, e.chosen, words.Either(out.names()))
	}
	return out.run(s)
}
