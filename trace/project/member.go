package project

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/federation"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/report"
)

// member is one repository of a product: this one, or a sibling. All that it holds is in its own terms:
// its paths start at its root, and its graph calls its siblings what its configuration does.
type member struct {
	// location has no root for an export that comes without a path.
	location
	// name is the Repo of its items in the project's graph, and "" for this repository.
	name string
	// config is nil if it is unread, or an export that does not carry one.
	config *config.Config
	// current is its working tree or its pinned revision, and export what stands for it. If both are nil, it is unread.
	current *snapshot
	export  *federation.Export
	// control judges current against its baselines. It is nil without one.
	control func() *baseline.Judgement
	// siblings holds the member for each of config.Siblings, across repositories only.
	siblings []*member

	// entry is the configuration that led to it, and declarer the member that has that.
	entry    config.Sibling
	declarer *member
	// path leads to it from this root, and linked is set if it does so through a symlink.
	path   string
	linked bool
	// checkedOut is set if it has a working folder, from which the paths in its configuration lead somewhere.
	checkedOut bool
	// wanted is the commit that an export should be of.
	wanted federation.Wanted
	// outrun is set if the checkout that an export stands for has uncommitted changes.
	outrun bool
	// faults holds the problems that were met in reading it, and remarks what a reader should know besides.
	faults  []report.Problem
	remarks []string
	// joined is its part in the project's graph, across repositories only.
	joined *federation.Member
	// codeFaults holds the problems of its fragments or its code export, once they are known.
	codeFaults     []report.Problem
	codeFaultsOnce sync.Once
}

func (m *member) isRead() bool { return m.current != nil || m.export != nil }

// problems says why the member is missing, corrupt, stale or partial. The first call reads its fragments.
func (m *member) problems() []report.Problem {
	m.codeFaultsOnce.Do(func() { m.codeFaults = m.findCodeFaults() })
	problems := slices.Concat(m.faults, m.codeFaults)
	if m.export != nil {
		problems = append(problems, m.export.Gaps(m.exportPath())...)
	}
	return problems
}

// code returns the member's own code graph. A sibling's is built for each call, so that many need not fit in memory.
// For a member that is unread, or exported without its code, the error is a *report.Problem.
func (m *member) code() (*codegraph.Graph, error) {
	switch {
	case m.declarer == nil:
		return m.current.code()
	case m.current != nil:
		return m.current.buildCode()
	case m.export == nil:
		return nil, &m.faults[0]
	case m.entry.ExportCode == "":
		return nil, &report.Problem{
			Kind: report.Partial, Message: "PARTIAL — its export holds no code graph",
			Fix: fmt.Sprintf(`set siblings.%s.export_code to the file that its "tracemark export code" writes`, m.entry.Name),
		}
	}
	g, problem := m.readCodeExport()
	if problem != nil {
		return nil, problem
	}
	return g, nil
}

func (m *member) scanOptions() read.Options {
	return read.Options{Reusable: m.repo != nil && m.current.commit.IsZero() && m.repo.HasTags()}
}

// link resolves what was scanned. tag is the one to judge it against, or "" for the latest.
func (m *member) link(tag string) {
	m.current.resolve()
	m.control = sync.OnceValue(func() *baseline.Judgement { return m.judge(m.current, tag) })
}

// shown turns a path from the member's root into one from this root. Without a folder, its name stands for that.
func (m *member) shown(file string) string {
	switch {
	case m.declarer == nil || file == "":
		return file
	case m.path == "":
		return m.name + ":" + file
	case m.linked:
		// After a symlink, ".." does not lead back.
		return m.path + "/" + file
	}
	return path.Join(m.path, file)
}

// prefix is what shown puts before a path that is below the member's root.
func (m *member) prefix() string { return strings.TrimSuffix(m.shown("x"), "x") }

// own undoes shown for a file below the member's root.
func (m *member) own(shown string) (file string, isOwn bool) {
	file, isOwn = strings.CutPrefix(shown, m.prefix())
	return file, isOwn && filepath.IsLocal(file)
}

func (m *member) exportPath() string { return m.declarer.shown(m.entry.Export) }

// memberNamed returns the member whose items have that Repo, or nil.
func (p *Project) memberNamed(name string) *member {
	if i := slices.IndexFunc(p.members, func(m *member) bool { return m.name == name }); i >= 0 {
		return p.members[i]
	}
	return nil
}
