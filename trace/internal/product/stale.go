package product

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/results"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

const runTestsAgain = "run the tests again on the code as it is now, and give that report instead"

// judgeAges holds each report against the code. onDisk holds the reports' own files.
func (p *Product) judgeAges(reports []*results.Report, onDisk []string) {
	if len(reports) == 0 {
		return
	}
	code := map[*Member]*tracedCode{}
	for _, m := range p.Members {
		code[m] = tracedCodeOf(m, onDisk)
	}
	for _, r := range reports {
		p.judgeAge(r, code)
	}
}

// judgeAge says for which of the members that a report may be of it is stale, and whether it is tied to any.
func (p *Product) judgeAge(r *results.Report, code map[*Member]*tracedCode) {
	r.Untied = len(r.Origin.Commits) == 0 && r.Origin.Time.IsZero()
	if r.Untied || p.FilesOnly {
		return
	}
	r.Stale = map[string]results.Staleness{}
	var members []*Member
	for _, scope := range r.Scopes {
		members = append(members, p.Member(scope.Repo))
	}
	hasHistory := func(m *Member) bool { return code[m] != nil }
	r.Untied = len(r.Origin.Commits) == 0 && !slices.ContainsFunc(members, hasHistory)
	for _, m := range members {
		var stale results.Staleness
		switch {
		case len(r.Origin.Commits) > 0:
			stale = staleByCommit(r.Origin.Commits, m, members, code)
		case code[m] != nil:
			stale = code[m].staleByTime(r.Origin.Time)
		}
		if stale.Cause != "" {
			r.Stale[m.Name] = stale
		}
	}
}

// staleByCommit is zero if the member has a commit that the report names, and is as at each that it has.
// A commit that none of the members has may be of any.
func staleByCommit(commits []string, m *Member, members []*Member, code map[*Member]*tracedCode) results.Staleness {
	isNamed := false
	for _, name := range commits {
		if !tree.IsHash(name) {
			return results.Staleness{
				Cause: fmt.Sprintf("it names the commit %q, which is no hash", name),
				Fix:   `write what "git rev-parse HEAD" prints when the tests run`,
			}
		}
		has := func(other *Member) bool { return hasCommit(other, code[other], name) }
		if !slices.ContainsFunc(members, has) {
			return lacksCommit(name)
		}
		if !has(m) {
			continue
		}
		isNamed = true
		if code[m] != nil {
			if stale := code[m].staleSince(name); stale.Cause != "" {
				return stale
			}
		}
	}
	if !isNamed {
		return lacksCommit(commits[0])
	}
	return results.Staleness{}
}

// hasCommit holds for an export only if that was made of the commit, since it has no history.
func hasCommit(m *Member, code *tracedCode, name string) bool {
	if code != nil {
		_, err := code.Git.Resolve(name)
		return err == nil
	}
	exported, isExport := m.Content.(*export)
	if !isExport {
		return false
	}
	commit, dirty := exported.State()
	return !dirty && strings.HasPrefix(commit, strings.ToLower(name))
}

func lacksCommit(name string) results.Staleness {
	return results.Staleness{
		Cause: fmt.Sprintf("it is of commit %s, which this clone lacks", name),
		Fix:   "fetch that commit, or " + runTestsAgain,
	}
}

// tracedCode is the components and tests of a repository that has a commit.
type tracedCode struct {
	*repo.Repo
	head tree.Hash
	// linked holds the files of its code items, and reports those that were given as test reports.
	linked, reports map[string]bool
	// since holds what is known of each commit that a report named.
	since map[string]results.Staleness
}

// tracedCodeOf returns nil for a member without history. reports holds paths on the disk.
func tracedCodeOf(m *Member, reports []string) *tracedCode {
	if m.Repo == nil || m.Repo.Git == nil {
		return nil
	}
	c := &tracedCode{
		Repo: m.Repo, head: m.Repo.Commit,
		linked: map[string]bool{}, reports: map[string]bool{}, since: map[string]results.Staleness{},
	}
	if c.head.IsZero() {
		c.head, _, _ = c.Git.Head() // Zero on any failure, which has a notice of its own.
	}
	if c.head.IsZero() {
		return nil
	}
	for _, item := range c.Graph.Items() {
		if item.IsCode() && item.IsLocal() {
			c.linked[item.Path] = true
		}
	}
	for _, file := range reports {
		c.reports[tree.ShownPath(c.Root, tree.RealPath(file))] = true
	}
	return c
}

// changes reports whether a delta bears on what tests run. A file's mode does not.
func (c *tracedCode) changes(d tree.Delta) bool {
	path := d.Path()
	isTraced := c.linked[path] || (c.Config.TracesCode(path) && !c.Config.Skips(path))
	isDocument := read.IsDocument(c.Config, path)
	return d.Old.Blob != d.New.Blob && isTraced && !isDocument && !c.reports[path]
}

func (c *tracedCode) staleSince(name string) results.Staleness {
	if _, isKnown := c.since[name]; !isKnown {
		var stale results.Staleness
		changed, err := c.changedSince(name)
		switch {
		case err != nil:
			stale.Cause = fmt.Sprintf("it is of commit %s, which cannot be compared: %v", name, err)
		case changed != "":
			stale.Cause = fmt.Sprintf("it is of commit %s, and %s has changed since", name, changed)
		}
		stale.Fix = runTestsAgain
		c.since[name] = stale
	}
	return c.since[name]
}

// changedSince returns the first traced file that is not as at a commit, or "".
func (c *tracedCode) changedSince(name string) (string, error) {
	commit, err := c.Git.Resolve(name)
	if err != nil {
		return "", err
	}
	var deltas []tree.Delta
	if c.Commit.IsZero() {
		deltas, err = c.Git.DiffWorking(commit, c.Files)
	} else {
		deltas, err = c.Git.DiffCommits(commit, c.Commit)
	}
	if err != nil {
		return "", err
	}
	committed, err := c.Git.Revision(c.head)
	if err != nil {
		return "", err
	}
	for _, d := range deltas {
		// A run leaves files behind, such as caches and coverage. So an uncommitted one must be source to count.
		_, isCommitted := committed.Find(d.Path())
		isLeftOver := d.Old.Path == "" && !isCommitted && !lang.IsSource(d.Path()) && !c.linked[d.Path()]
		if c.changes(d) && !isLeftOver {
			return d.Path(), nil
		}
	}
	return "", nil
}

// staleByTime is zero unless the code was, or may have been, committed more than a day after a report was made.
// The day allows for a time without a zone, and for tests that are run before their commit.
func (c *tracedCode) staleByTime(made time.Time) results.Staleness {
	for step, err := range c.Git.Mainline(c.head) {
		if !step.Committed.IsZero() && step.Committed.Sub(made) <= 24*time.Hour {
			break
		}
		if err != nil {
			return results.Staleness{
				Cause: "it is more than a day older than a commit whose changes this clone cannot show",
				Fix:   `run "git fetch --unshallow", or ` + runTestsAgain,
			}
		}
		if i := slices.IndexFunc(step.Deltas, c.changes); i >= 0 {
			return results.Staleness{
				Cause: "it is more than a day older than the last commit to " + step.Deltas[i].Path(),
				Fix:   runTestsAgain,
			}
		}
	}
	return results.Staleness{}
}
