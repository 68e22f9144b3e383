package project

import (
	"crypto/sha256"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/results"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// readResults judges the graph by the test reports that were given, in any order.
func (p *Project) readResults() error {
	if len(p.options.Results) == 0 {
		return nil
	}
	var reports []*results.Report
	scopes := make([]results.Scope, len(p.members))
	for i, m := range p.members {
		scopes[i] = results.Scope{Repo: m.name, GoModules: m.goModules()}
	}
	for _, typed := range slices.Compact(slices.Sorted(slices.Values(p.options.Results))) {
		file, shown, owner := p.placeReport(typed)
		raw, err := tree.ReadBytes(file, limit.Report)
		if err != nil {
			return fmt.Errorf("cannot read the test report %q: %w", typed, err)
		}
		text, err := tree.Decode(raw)
		if err != nil {
			return fmt.Errorf("cannot read the test report %q: %w", typed, err)
		}
		parsed, err := results.Parse(shown, text)
		if err != nil {
			return err
		}
		if parsed.Scopes = scopes; owner >= 0 {
			parsed.Scopes = scopes[owner : owner+1]
		}
		reports = append(reports, parsed)
		p.resultFiles = append(p.resultFiles, report.ResultFile{Path: parsed.Path, Digest: fmt.Sprintf("sha256:%x", sha256.Sum256(raw))})
	}
	slices.SortStableFunc(p.resultFiles, func(a, b report.ResultFile) int { return strings.Compare(a.Path, b.Path) })
	if p.options.AcrossRepos {
		p.evidence = results.JudgeAcross(p.graph, reports, p.exportedVerdicts())
	} else {
		p.evidence = results.Judge(p.graph, reports)
	}
	return nil
}

// placeReport finds a test report, and the position of the one member that it is of, or -1 if it may be of any.
// That is the member named before it, as in "client:junit.xml", or else the sibling in whose folder it lies.
func (p *Project) placeReport(typed string) (file, shown string, owner int) {
	owner = -1
	if name, rest, isQualified := strings.Cut(typed, ":"); isQualified && name != "" && p.options.AcrossRepos {
		if owner = slices.IndexFunc(p.members, func(m *member) bool { return m.name == name }); owner < 0 && name == p.config.Name {
			owner = 0
		}
		if owner >= 0 {
			typed = rest
		}
	}
	file = p.fromOpened(typed)
	shown, nearest := p.shownPath(file), p.member
	for i, m := range p.members {
		// Where one root lies within another, the inner one holds the file.
		holds := m.checkedOut && isBelow(m.root, realPath(file))
		if i > 0 && holds && (!isBelow(nearest.root, realPath(file)) || isBelow(nearest.root, m.root)) {
			shown, nearest = m.shown(m.shownPath(realPath(file))), m
		}
	}
	if owner < 0 && nearest != p.member {
		owner = slices.Index(p.members, nearest)
	}
	return file, shown, owner
}

// exportedVerdicts returns those that the members' exports came with.
func (p *Project) exportedVerdicts() []report.Verdict {
	var verdicts []report.Verdict
	for _, m := range p.members {
		for i := 0; m.export != nil && i < len(m.export.Verdicts); i++ {
			verdict := m.export.Verdicts[i]
			verdict.Repo = m.name
			verdicts = append(verdicts, verdict)
		}
	}
	return verdicts
}

// goModules maps the path of each Go module in the member's tree to its folder.
func (m *member) goModules() map[string]string {
	modules := map[string]string{}
	if m.current == nil {
		return modules
	}
	for _, file := range m.current.files.Files {
		if path.Base(file.Path) != "go.mod" || m.config.Skips(file.Path) {
			continue
		}
		// A go.mod that cannot be read places no package, so its tests count as not run.
		text, _ := m.current.files.ReadText(file)
		if module := modfile.ModulePath([]byte(text)); module != "" {
			modules[module] = path.Dir(file.Path)
		}
	}
	return modules
}

// fromOpened resolves a path that may be relative to the folder that was opened.
func (l *location) fromOpened(typed string) string {
	if filepath.IsAbs(typed) {
		return typed
	}
	return filepath.Join(l.dir, typed)
}

// shownPath names a file from the root or, if it is outside, by its name alone: the rest belongs to one machine.
func (l *location) shownPath(file string) string {
	if relative, err := filepath.Rel(l.root, file); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return filepath.Base(file)
}

// verdicts is nil unless test reports were given.
func (p *Project) verdicts() []report.Verdict { return p.evidence.Verdicts }

// verdictsIn returns the verdicts of the items that an impact report shows.
func (p *Project) verdictsIn(r *report.Impact) []report.Verdict {
	shown := r.Paths()
	for _, item := range slices.Concat(r.Upstream, r.Origins) {
		shown[item.Ref()] = trace.Reached{Item: item}
	}
	return slices.DeleteFunc(slices.Clone(p.verdicts()), func(v report.Verdict) bool { return shown[v.Ref()].Item == nil })
}
