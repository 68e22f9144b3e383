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
	// Handover, and so Config, is empty if the export has none. Its siblings are then taken to lie beside it.
	Handover report.Handover
	Config   *config.Config
	Graph    *trace.Graph
}

// EmptyExport stands for a repository of which nothing could be read.
func EmptyExport() *Export { return &Export{Config: &config.Config{}, Graph: trace.NewGraph(nil, nil)} }

// HasHandover reports whether the export says how it was configured.
func (e *Export) HasHandover() bool { return e.Trace.Handover != nil }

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
	if e.HasHandover() {
		e.Handover = *e.Trace.Handover
		if e.Config, err = config.Parse("its configuration", e.Handover.Configuration); err != nil {
			return nil, err
		}
	}
	if err := e.validate(); err != nil {
		return nil, err
	}
	if !e.HasHandover() {
		e.Config = &config.Config{Siblings: e.siblingsBeside()}
	}
	for _, item := range e.Items {
		if item.IsLocal() {
			item.Digests = e.Handover.Digests[item.ID]
		}
	}
	finding.Restore(e.Findings, e.Handover.Keys)
	e.Graph = trace.NewGraph(e.Items, e.Links)
	return e, nil
}

// Uncomparable says why the wording of its items cannot be compared with any other, or is nil.
func (e *Export) Uncomparable() error {
	if e.Handover.Digests == nil {
		return errors.New("its export holds no digests; export it again, without --no-provenance")
	}
	return nil
}

func (e *Export) siblingsBeside() []config.Sibling {
	var siblings []config.Sibling
	for _, item := range e.Items {
		isNamed := func(s config.Sibling) bool { return s.Name == item.Repo }
		if item.Repo != "" && !slices.ContainsFunc(siblings, isNamed) {
			siblings = append(siblings, config.Sibling{Entry: config.Entry{Name: item.Repo}, Path: "../" + item.Repo})
		}
	}
	return siblings
}

func (e *Export) validate() error {
	declared := map[trace.Ref]bool{}
	var paths []string
	for i, item := range e.Items {
		if item == nil || item.ID == "" || item.Type == "" || declared[item.Ref()] || (item.IsCode() && !item.IsLocal()) {
			return fmt.Errorf("its item number %d is incomplete, or a repeat", i+1)
		}
		isNamed := func(s config.Sibling) bool { return s.Name == item.Repo }
		if item.Repo != "" && e.HasHandover() && !slices.ContainsFunc(e.Config.Siblings, isNamed) {
			return fmt.Errorf("its item number %d is of a sibling that its configuration does not have", i+1)
		}
		declared[item.Ref()] = true
		paths = append(paths, item.Path)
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
	if !e.HasHandover() {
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
