package product

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/federation"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/resolve"
	"github.com/tracemark/tracemark/trace/internal/rules"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
)

// export is a sibling as its own "export trace" tells it. It is both a medium and a [Content].
type export struct {
	export *federation.Export
	at     address
	// wanted is the commit that it should be of.
	wanted federation.Wanted
	// unread says why nothing could be read, or is nil.
	unread *report.Problem
	// digest is of the file.
	digest string
}

func (a address) readExport() (*reading, error) {
	e := &export{at: a, wanted: a.Wanted(a.entry.Ref)}
	text, err := a.Disk.ReadUpTo(a.exportFile(), limit.Export)
	if err == nil {
		e.export, err = federation.ParseExport(text)
	}
	if err != nil {
		return nil, unusable(a.shownExport(), "trace", err)
	}
	e.digest = wording.OfText(text)
	r := &reading{medium: e, Config: e.export.Config, Pin: a.entry.Ref}
	if problem := e.stamp().Against(e.wanted); problem != nil {
		r.faults = []report.Problem{*problem}
		r.Pin = ""
	}
	r.uncommitted = a.checkedOut && a.entry.Ref == "" && a.Git != nil && a.hasUncommitted()
	return r, nil
}

// hasUncommitted is also true where git cannot tell.
func (a address) hasUncommitted() bool {
	working, err := a.Disk.Working(a.Root, a.Git)
	if err != nil {
		return true
	}
	_, dirty := a.StateOf(working)
	return dirty
}

func unusable(file, subcommand string, err error) *report.Problem {
	kind := report.Corrupt
	if errors.Is(err, fs.ErrNotExist) {
		kind = report.Missing
	}
	return NotVerified(kind, fmt.Errorf("cannot read %s: %w", file, err),
		fmt.Sprintf(`write it with "tracemark export %s" in that repository`, subcommand))
}

func (e *export) stamp() federation.Stamp {
	made := cmp.Or(e.export.Provenance, &report.Provenance{})
	return federation.Stamp{File: e.at.shownExport(), Commit: made.Commit, Dirty: made.Dirty}
}

func (e *export) CommitRead() string { return e.stamp().Commit }

func (e *export) State() (commit string, dirty bool) {
	stamp := e.stamp()
	return stamp.Commit, stamp.Dirty || stamp.Commit == ""
}

func (e *export) Declarations(relabel func(*trace.Item)) (*resolve.Catalog, []trace.Finding) {
	return resolve.Listed(e.export.Config, e.export.Items, relabel), e.export.Findings
}

func (e *export) Subject() rules.Subject {
	return rules.Subject{Config: e.export.Config, Graph: e.export.Graph, Needs: e.export.Handover.Needs}
}

func (e *export) Faults() []trace.Finding          { return e.export.Findings }
func (e *export) Notices() []trace.Notice          { return e.export.Notices }
func (e *export) Waivers() []report.Review         { return e.export.Handover.Waivers }
func (e *export) FrozenEdits() []report.FrozenEdit { return e.export.Handover.Edits }
func (e *export) ReviewsAcross() []report.Review   { return e.export.Handover.Reviews }

// verdicts returns those that it came with, for the product's items.
func (e *export) verdicts() []report.Verdict {
	verdicts := slices.Clone(e.export.Verdicts)
	for i := range verdicts {
		verdicts[i].Repo = e.at.Name
	}
	return verdicts
}

// Findings leaves out what the product works out again: cycles and, where the rules are known, gaps in coverage.
func (e *export) Findings() []trace.Finding {
	return slices.DeleteFunc(slices.Clone(e.export.Findings), func(f trace.Finding) bool {
		return f.Code == codes.Cycle || (f.Rule != "" && e.export.HasHandover())
	})
}

func (e *export) Limits() []trace.Finding {
	return slices.DeleteFunc(e.Findings(), func(f trace.Finding) bool { return !f.Code.Has(codes.LimitsWalks) })
}

func (e *export) Covers(typeName string) bool {
	return e.export.Config.Covered(typeName) || slices.Contains(e.export.Handover.Frozen, typeName)
}

// BuildCode fails with a *report.Problem.
func (e *export) BuildCode() (*codegraph.Graph, error) {
	g, problem := e.readCode()
	if problem != nil {
		return nil, problem
	}
	return g, nil
}

func (e *export) readCode() (*codegraph.Graph, *report.Problem) {
	if e.unread != nil {
		return nil, e.unread
	}
	if e.at.entry.ExportCode == "" {
		return nil, &report.Problem{
			Kind: report.Partial, Message: "PARTIAL — its export holds no code graph",
			Fix: fmt.Sprintf(`set siblings.%s.export_code to the file that its "tracemark export code" writes`, e.at.entry.Name),
		}
	}
	var g *codegraph.Graph
	text, err := e.at.Disk.ReadUpTo(e.at.declarer.OnDisk(e.at.entry.ExportCode), limit.Export)
	if err == nil {
		g, err = codegraph.ParseExport(text)
	}
	if err != nil {
		return nil, unusable(e.at.declarer.Shown(e.at.entry.ExportCode), "code", err)
	}
	return g, nil
}

// Problems says what is wrong with the export of its code, and what either export leaves out.
func (e *export) Problems(func(string) string) []report.Problem {
	if e.unread != nil {
		return nil
	}
	return append(e.codeProblems(), e.export.Gaps(e.at.shownExport())...)
}

func (e *export) codeProblems() []report.Problem {
	if e.at.entry.ExportCode == "" {
		return nil
	}
	g, problem := e.readCode()
	if problem != nil {
		return []report.Problem{*problem}
	}
	var problems []report.Problem
	// With neither a pin nor a checkout, it is still held against the export of the trace.
	stamp := federation.Stamp{File: e.at.declarer.Shown(e.at.entry.ExportCode), Commit: g.Commit, Dirty: g.Dirty}
	if stale := cmp.Or(stamp.Against(e.wanted), stamp.Beside(e.stamp())); stale != nil {
		problems = append(problems, *stale)
	}
	if g.Summarise() == nil {
		problems = append(problems, report.Problem{
			Kind:    report.Partial,
			Message: "PARTIAL — " + stamp.File + " does not say what it offers to other repositories, or takes from them",
			Fix:     "export it again, without --no-provenance",
		})
	}
	return problems
}
