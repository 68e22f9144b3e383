package product

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/lapse"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/results"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// Evidence is what test reports and typed results say of the product's graph.
type Evidence struct {
	results.Evidence
	files []report.ResultFile
}

// readEvidence gives the same for the same reports in any order.
func (p *Product) readEvidence() (e Evidence, err error) {
	scopes := make([]results.Scope, len(p.Members))
	var exported []report.Verdict
	for i, m := range p.Members {
		scopes[i].Repo = m.Name
		switch content := m.Content.(type) {
		case *repo.Repo:
			if len(p.Results) > 0 {
				scopes[i].GoModules = content.GoModules()
				scopes[i].Crates = content.Crates()
			}
		case *export:
			exported = append(exported, content.verdicts()...)
		}
	}
	var reports []*results.Report
	var onDisk []string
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
		onDisk = append(onDisk, file)
		e.files = append(e.files, report.ResultFile{Path: parsed.Path, Digest: fmt.Sprintf("sha256:%x", sha256.Sum256(raw))})
	}
	slices.SortStableFunc(e.files, func(a, b report.ResultFile) int { return strings.Compare(a.Path, b.Path) })
	p.judgeAges(reports, onDisk)
	subject := results.Subject{
		Graph: p.Graph, Reports: reports, Across: p.AcrossRepos, Recorded: exported, Members: p.judgedMembers(),
		FilesOnly: p.FilesOnly,
	}
	if !p.AcrossRepos {
		subject.TypedMemo = p.Own.Memos.Typed
	}
	e.Evidence = results.Judge(subject)
	return e, nil
}

// FindingsAt returns the findings that another version of the own repository had, whatever its test reports said.
// No failure is among them, since a failed test is new whenever it failed first.
func (p *Product) FindingsAt(version *repo.Repo) []trace.Finding {
	then := p.At(version)
	then.FilesOnly = p.FilesOnly
	best := results.Judge(results.Subject{
		Graph: then.Graph, Members: then.judgedMembers(), FilesOnly: p.FilesOnly, AtBest: true,
	})
	isFailure := func(f trace.Finding) bool { return f.Code == codes.TestFailed }
	then.Evidence.Findings = slices.DeleteFunc(best.Findings, isFailure)
	then.Evidence.Verdicts = best.Verdicts
	then.lacksVerdicts = false
	return then.Findings()
}

func (p *Product) judgedMembers() map[string]results.Member {
	members := map[string]results.Member{}
	for _, m := range p.Members {
		judged := results.Member{Config: m.Config, Graph: m.Subject().Graph}
		if r := m.Repo; r != nil && r.Git != nil && !p.FilesOnly {
			judged.History = &lapse.History{Git: r.Git, Config: r.Config, Files: r.Files, Commit: r.Commit}
		}
		members[m.Name] = judged
	}
	return members
}

// isJudgedAgain returns a test for the findings of an export that the product's evidence replaces. Reports that
// are given now replace those that it was made with. Its verdict on a typed result stands, with the findings.
func (p *Product) isJudgedAgain(m *Member) func(trace.Finding) bool {
	isTyped := map[string]bool{}
	if exported, isExport := m.Content.(*export); isExport {
		for _, v := range exported.export.Verdicts {
			isTyped[v.ID] = v.Typed
		}
	}
	return func(f trace.Finding) bool {
		if !f.Code.Has(codes.FromResults) {
			return false
		}
		if item := m.Subject().Graph.Item(trace.Ref{ID: f.ID}); item != nil && !item.IsCode() {
			return !isTyped[f.ID]
		}
		return len(p.Results) > 0
	}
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

// VerdictsOf returns those of some items. It is nil if nothing was judged.
func (e Evidence) VerdictsOf(items []*trace.Item) []report.Verdict {
	shown := map[trace.Ref]bool{}
	for _, item := range items {
		shown[item.Ref()] = true
	}
	return slices.DeleteFunc(slices.Clone(e.Verdicts), func(v report.Verdict) bool { return !shown[v.Ref()] })
}
