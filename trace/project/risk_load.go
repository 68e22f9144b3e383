package project

import (
	"cmp"
	"errors"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/owners"
	"github.com/tracemark/tracemark/trace/internal/risk"
	"github.com/tracemark/tracemark/trace/report"
)

// riskSnapshot is what every risk query walks, with the limits of loading it.
type riskSnapshot struct {
	*risk.Snapshot
	notices []trace.Notice
	code    report.CodeSummary
}

// loadRisk takes in each member's code graph in turn.
func (p *Project) loadRisk() (*riskSnapshot, error) {
	loaded, loader := &riskSnapshot{notices: p.current.lostLinks(nil)}, risk.NewLoader(p.graph)
	var summaries []codegraph.Summary
	for _, m := range p.members {
		code, codeErr := m.code()
		if m == p.member && codeErr != nil {
			return nil, codeErr
		}
		r := m.forRisk(code, codeErr)
		if m.current != nil {
			notices, err := m.current.describeForRisk(&r, code)
			if err != nil {
				return nil, err
			}
			loaded.notices = append(loaded.notices, notices...)
		}
		if loader.Add(r); m == p.member {
			loaded.code = code.Summary()
		}
		if code != nil && p.options.AcrossRepos {
			summaries = append(summaries, codegraph.Summary{Repo: m.name, Surface: code.Summarise()})
		}
	}
	crossings := codegraph.Join(summaries)
	if len(crossings) > 0 {
		loaded.notices = append(loaded.notices, trace.Notice{Code: codes.VersionsUncompared, Message: "packages: " + codegraph.CrossingLimit})
	}
	loaded.Snapshot = loader.Finish(crossings)
	return loaded, nil
}

// forRisk describes a member by what a checkout and an export both tell. code is nil if codeErr is not.
func (m *member) forRisk(code *codegraph.Graph, codeErr error) risk.Repository {
	r := risk.Repository{Name: m.name, Prefix: m.prefix(), Layout: owners.NewLayout(owners.Rules{}, nil)}
	if m.config != nil {
		r.Policy, r.Links = m.config.Risk, m.config.Links
	}
	// A checkout's stale fragments are gaps in its code graph.
	problems := m.faults
	if m.export != nil {
		problems, r.Findings = m.problems(), m.export.Findings
	}
	problem, isTyped := errors.AsType[*report.Problem](codeErr)
	switch {
	case codeErr == nil:
		r.Code = &code.Code
	case !isTyped:
		problems = append(slices.Clip(problems), *notVerified(report.Corrupt, codeErr, "mend it there"))
	case !slices.Contains(problems, *problem):
		problems = append(slices.Clip(problems), *problem)
	}
	for _, problem := range problems {
		r.Stale = r.Stale || problem.Kind == report.Stale
		r.Doubts = append(r.Doubts, report.Doubt{Code: "sibling-" + string(problem.Kind), Message: "sibling " + m.name + ": " + problem.Message, Fix: problem.Fix})
	}
	return r
}

// describeForRisk fills in what only a repository's own files can tell.
func (s *snapshot) describeForRisk(r *risk.Repository, code *codegraph.Graph) ([]trace.Notice, error) {
	r.Unread, r.Findings = s.scanned.Unread, s.Findings
	r.ReadText = func(path string) (string, error) { return readFrom(s.files, path) }
	for _, file := range s.files.Files {
		if !s.config.Skips(file.Path) {
			r.Files = append(r.Files, file.Path)
		}
	}
	codeOwners, notices, err := readCodeOwners(s.readFromTop)
	rules := owners.Rules{CodeOwners: codeOwners}
	if s.repo != nil {
		rules.Prefix = s.repo.Prefix()
	}
	if table := s.config.Ownership.Table; table != "" {
		var unread string
		if rules.Modules, unread = readModules(table, r.ReadText); unread != "" {
			r.Doubts = append(r.Doubts, report.Doubt{Code: "ownership-unread", Message: unread, Fix: "correct the table, since modules are counted by it"})
		}
	}
	if code != nil {
		r.Layout = owners.NewLayout(rules, code.Workspace())
	}
	return notices, err
}

// readFromTop takes a path from the top of the git repository, which may lie above the root.
func (s *snapshot) readFromTop(path string) (string, error) {
	if s.repo == nil || s.repo.Prefix() == "" {
		return readFrom(s.files, path)
	}
	commit, _, err := s.repo.Head()
	if err != nil {
		return "", err
	}
	return readFromTop(s.repo, cmp.Or(s.commit, commit), path)
}
