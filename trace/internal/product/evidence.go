package product

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/results"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// Evidence is what the test reports say of the product's graph.
type Evidence struct {
	results.Evidence
	files []report.ResultFile
}

// readEvidence gives the same for the same reports in any order.
func (p *Product) readEvidence() (e Evidence, err error) {
	if len(p.Results) == 0 {
		return e, nil
	}
	scopes := make([]results.Scope, len(p.Members))
	var exported []report.Verdict
	for i, m := range p.Members {
		scopes[i].Repo = m.Name
		switch content := m.Content.(type) {
		case *repo.Repo:
			scopes[i].GoModules = content.GoModules()
		case *export:
			exported = append(exported, content.verdicts()...)
		}
	}
	var reports []*results.Report
	for _, typed := range slices.Compact(slices.Sorted(slices.Values(p.Results))) {
		file, shown, owner := p.findReport(typed)
		var text string
		raw, err := p.Own.Disk.ReadBytes(file, limit.Report)
		if err == nil {
			text, err = tree.Decode(raw)
		}
		if err != nil {
			return e, fmt.Errorf("cannot read the test report %q: %w", typed, err)
		}
		parsed, err := results.Parse(shown, text)
		if err != nil {
			return e, err
		}
		parsed.Scopes = scopes
		if i := slices.Index(p.Members, owner); i >= 0 {
			parsed.Scopes = scopes[i : i+1]
		}
		reports = append(reports, parsed)
		e.files = append(e.files, report.ResultFile{Path: parsed.Path, Digest: fmt.Sprintf("sha256:%x", sha256.Sum256(raw))})
	}
	slices.SortStableFunc(e.files, func(a, b report.ResultFile) int { return strings.Compare(a.Path, b.Path) })
	if p.AcrossRepos {
		e.Evidence = results.JudgeAcross(p.Graph, reports, exported)
	} else {
		e.Evidence = results.Judge(p.Graph, reports)
	}
	return e, nil
}

// findReport finds a test report, and the one member that it is of, or nil if it may be of any.
// That is the member named before it, as in "client:junit.xml", or else the sibling in whose folder it lies.
func (p *Product) findReport(typed string) (file, shown string, owner *Member) {
	if name, rest, isQualified := strings.Cut(typed, ":"); isQualified && name != "" && p.AcrossRepos {
		owner = p.Member(name)
		if owner == nil && name == p.Own.Config.Name {
			owner = p.Members[0]
		}
		if owner != nil {
			typed = rest
		}
	}
	file = tree.Join(p.Dir, typed)
	shown = tree.ShownPath(p.Own.Root, file)
	realFile := tree.RealPath(file)
	var holder *Member
	root := p.Own.Root
	for _, m := range p.Members[1:] {
		// Where one root lies within another, the inner one holds the file.
		isNearer := !tree.IsBelow(root, realFile) || tree.IsBelow(root, m.Root)
		if m.checkedOut && tree.IsBelow(m.Root, realFile) && isNearer {
			holder = m
			root = m.Root
			shown = m.Shown(tree.ShownPath(m.Root, realFile))
		}
	}
	return file, shown, cmp.Or(owner, holder)
}

// VerdictsOf returns those of some items. It is nil unless test reports were given.
func (e Evidence) VerdictsOf(items []*trace.Item) []report.Verdict {
	shown := map[trace.Ref]bool{}
	for _, item := range items {
		shown[item.Ref()] = true
	}
	return slices.DeleteFunc(slices.Clone(e.Verdicts), func(v report.Verdict) bool { return !shown[v.Ref()] })
}
