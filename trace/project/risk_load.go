package project

import (
	"cmp"

	"github.com/tracemark/tracemark/trace"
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

func (p *Project) loadRisk() (*riskSnapshot, error) {
	loaded, loader := &riskSnapshot{}, risk.NewLoader(p.current.Graph)
	code, err := p.current.code()
	if err != nil {
		return nil, err
	}
	r := risk.Repository{Code: &code.Code}
	if loaded.notices, err = p.current.describeForRisk(&r, code); err != nil {
		return nil, err
	}
	loader.Add(r)
	loaded.code = code.Summary()
	loaded.Snapshot = loader.Finish()
	return loaded, nil
}

// describeForRisk fills in what only a repository's own files can tell.
func (s *snapshot) describeForRisk(r *risk.Repository, code *codegraph.Graph) ([]trace.Notice, error) {
	r.Policy, r.Links, r.Unread, r.Findings = s.config.Risk, s.config.Links, s.scanned.Unread, s.Findings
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
	r.Layout = owners.NewLayout(rules, code.Workspace())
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
