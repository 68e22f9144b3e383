package federation

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/report"
)

// Export is what a repository's own "export trace" wrote.
type Export struct {
	report.Trace
	// Config is nil if the export has no handover.
	Config *config.Config
	Graph  *trace.Graph
}

const traceSchema = "tracemark.trace/"

// ParseExport refuses whatever would read as less than was exported. Its errors quote nothing from a file that is no export.
func ParseExport(text string) (*Export, error) {
	if err := limit.Brackets(text); err != nil {
		return nil, err
	}
	e := &Export{}
	err := json.Unmarshal([]byte(text), &e.Trace)
	syntax, broken := errors.AsType[*json.SyntaxError](err)
	switch {
	case broken:
		return nil, fmt.Errorf("it is not valid JSON at line %d", 1+strings.Count(text[:min(int(syntax.Offset), len(text))], "\n"))
	case !strings.HasPrefix(e.Schema, traceSchema):
		return nil, errors.New(`it was not written by "tracemark export trace"`)
	case e.Schema != traceSchema+"1":
		return nil, errors.New("its format is newer than this tracemark reads")
	case err != nil:
		return nil, errors.New("a value in it has the wrong type")
	case e.Items == nil || e.Links == nil || e.Findings == nil || e.Notices == nil:
		return nil, errors.New("items, links, findings or notices is missing from it")
	case e.AcrossRepos:
		return nil, errors.New("it was made with --across-repos, so it is not of one repository")
	}
	if e.Handover != nil {
		if e.Config, err = config.Parse("its configuration", e.Handover.Configuration); err != nil {
			return nil, err
		}
	}
	if err := e.validate(); err != nil {
		return nil, err
	}
	var keys map[string]string
	if e.Handover != nil {
		keys = e.Handover.Keys
	}
	finding.Restore(e.Findings, keys)
	e.Graph = trace.NewGraph(e.Items, e.Links)
	return e, nil
}

func (e *Export) validate() error {
	declared := map[trace.Ref]bool{}
	var paths []string
	for i, item := range e.Items {
		if item == nil || item.ID == "" || item.Type == "" || declared[item.Ref()] || (item.IsCode() && !item.IsLocal()) {
			return fmt.Errorf("its item number %d is incomplete, or a repeat", i+1)
		}
		isNamed := func(s config.Sibling) bool { return s.Name == item.Repo }
		if item.Repo != "" && e.Config != nil && !slices.ContainsFunc(e.Config.Siblings, isNamed) {
			return fmt.Errorf("its item number %d is of a sibling that its configuration does not have", i+1)
		}
		declared[item.Ref()], paths = true, append(paths, item.Path)
	}
	for i, link := range e.Links {
		if link == nil || !declared[link.Downstream()] || !declared[link.Upstream()] {
			return fmt.Errorf("its link number %d has an end that is none of its items", i+1)
		}
		paths = append(paths, link.Path)
	}
	for i, f := range e.Findings {
		if !slices.Contains(codes.FindingKinds(), f.Kind) {
			return fmt.Errorf("its finding number %d is of no known kind", i+1)
		}
		paths = append(paths, f.Path)
	}
	if slices.ContainsFunc(paths, path.IsAbs) {
		return errors.New("it holds an absolute path")
	}
	return nil
}

// Gaps says what the export leaves out.
func (e *Export) Gaps(file string) []report.Problem {
	if e.Handover == nil {
		return []report.Problem{{
			Kind: report.Partial, Message: "PARTIAL — " + file + " does not carry its configuration, or say what was unread",
			Fix: "export it again, without --no-provenance",
		}}
	}
	var problems []report.Problem
	for _, unread := range e.Handover.Unread {
		problems = append(problems, report.Problem{
			Kind: report.Partial, Message: fmt.Sprintf("PARTIAL — %s was made with something unread: %s", file, unread),
			Fix: "mend that where it is exported, and export it again",
		})
	}
	return problems
}
