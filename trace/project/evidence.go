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
	modules := p.goModules()
	for _, typed := range slices.Compact(slices.Sorted(slices.Values(p.options.Results))) {
		file := p.fromOpened(typed)
		raw, err := tree.ReadBytes(file)
		if err != nil {
			return fmt.Errorf("cannot read the test report %q: %w", typed, err)
		}
		text, err := tree.Decode(raw)
		if err != nil {
			return fmt.Errorf("cannot read the test report %q: %w", typed, err)
		}
		parsed, err := results.Parse(p.shownPath(file), text)
		if err != nil {
			return err
		}
		parsed.GoModules = modules
		reports = append(reports, parsed)
		p.resultFiles = append(p.resultFiles, report.ResultFile{Path: parsed.Path, Digest: fmt.Sprintf("sha256:%x", sha256.Sum256(raw))})
	}
	slices.SortStableFunc(p.resultFiles, func(a, b report.ResultFile) int { return strings.Compare(a.Path, b.Path) })
	p.evidence = results.Judge(p.current.Graph, reports)
	return nil
}

// goModules maps the path of each Go module in the tree to its folder.
func (p *Project) goModules() map[string]string {
	modules := map[string]string{}
	for _, file := range p.current.files.Files {
		if path.Base(file.Path) != "go.mod" || p.current.config.Skips(file.Path) {
			continue
		}
		// A go.mod that cannot be read places no package, so its tests count as not run.
		text, _ := p.current.files.ReadText(file)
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
