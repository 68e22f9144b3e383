package project

import (
	"errors"
	"slices"
	"time"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/change"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// ChangeQuery says what to compare. The zero value compares the working tree with HEAD.
type ChangeQuery struct {
	// Against is the base, and To a revision to take in place of the working tree.
	Against, To string
	// MergeBase moves the base back to where the other side left it.
	MergeBase bool
	// Staged takes the index in place of the working tree.
	Staged bool
	// Files narrows the diff to these files and folders, and takes those without a diff as wholly changed.
	Files []string
	// Since is a date, or a span such as "1 year ago" back from the base, before which history is not used.
	Since string
	// Request is the ID of a change request that must list the changed items.
	Request string
	// FailAt is the lowest tier that fails.
	FailAt string
	// FailOnBreaking fails on a breaking contract, and refuses to judge one that is unknown or incomparable.
	FailOnBreaking bool
}

// Change answers the query. It returns an error when it cannot compare, or cannot judge a gate.
//
// Implements: DSN-CHANGE
func (p *Project) Change(query ChangeQuery) (*report.Change, error) {
	since, err := change.ParseSince(query.Since)
	var failAt report.Tier
	if err == nil && query.FailAt != "" {
		failAt, err = change.ParseTier(query.FailAt)
	}
	if err != nil {
		return nil, err
	}
	c, err := p.compare(query)
	if err != nil {
		return nil, err
	}
	diff, history, err := c.read(since)
	if err != nil {
		return nil, err
	}
	contracts, err := c.contracts()
	if err != nil {
		return nil, err
	}
	c.noteUnread(diff.Unread(), contracts)
	ownership, err := c.ownership()
	if err != nil {
		return nil, err
	}
	r := &report.Change{
		Compared: c.describe(), Files: diff.Report(), TraceImpact: diff.TraceImpact(), Affected: diff.Affected(history),
		History: report.HistoryRead{Changes: history.Len(), Bulk: history.Bulk}, Code: diff.After.Code.Summary(),
		ReviewPlan: diff.ReviewPlan(ownership), Contracts: contracts, Failures: []string{},
	}
	if !history.Start.IsZero() {
		r.History.Since = history.Start.UTC().Format(time.DateOnly)
	}
	c.addCandidate(&r.TraceImpact)
	if err := errors.Join(c.gateRequest(r, diff), c.gateTier(r, failAt), c.gateContracts(r)); err != nil {
		return nil, err
	}
	r.Header, r.Verdicts = c.header(r), p.verdictsOfTouched(r)
	return r, nil
}

// read builds both code graphs, and reads the history meanwhile.
func (c *comparison) read(since change.Since) (*change.Diff, *change.History, error) {
	history := &change.History{}
	var sides [2]change.Side
	var errs [2]error
	parallel.Do(
		func() {
			sides[1], errs[1] = c.after.side()
			sides[0], errs[0] = c.before.side()
		},
		func() { history = c.readHistory(since) },
	)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, nil, err
	}
	switch {
	case c.base.IsZero():
		c.note(codes.HistoryNone, "history: there is no commit, so none is used")
	case c.repo.Shallow():
		c.note(codes.HistoryShallow, `history: this is a shallow clone, so files that change together may be missing; run "git fetch --unshallow", or check out with fetch-depth: 0`)
	case history.Err != nil:
		c.note(codes.HistoryUnread, "history: NOT READ beyond %s — %v", words.Count(history.Len(), "change"), history.Err)
	}
	if len(c.before.config.Fragments) > 0 {
		c.note(codes.FragmentsShared, "fragments: both sides use those on disk, so a new dependency that only a fragment shows is NOT SEEN as new")
	}
	return change.NewDiff(sides[0], sides[1], c.deltas, len(c.Files) > 0), history, nil
}

func (c *comparison) noteUnread(u change.Unread, contracts []report.Contract) {
	// A migration has no symbols, but it was read.
	u.NoParser = slices.DeleteFunc(u.NoParser, func(file string) bool {
		return slices.ContainsFunc(contracts, func(c report.Contract) bool { return slices.Contains(c.Files, file) })
	})
	if len(u.NoParser) > 0 {
		c.note(codes.SymbolsUnread, "symbols: NOT READ in %s, for want of a parser; each is taken as wholly changed, and its imports and users are not seen", words.Some(u.NoParser))
	}
	if len(u.Damaged) > 0 {
		c.note(codes.SymbolsUnread, "symbols: partly NOT READ in %s, where the parser met syntax that it does not know", words.Some(u.Damaged))
	}
	if len(u.Unreadable) > 0 {
		c.note(codes.SymbolsUnread, "symbols: NOT READ in %s, which cannot be read as text; each is taken as wholly changed", words.Some(u.Unreadable))
		c.tierUnsure = append(c.tierUnsure, c.notes[len(c.notes)-1].Message)
	}
	if len(u.Broken) > 0 {
		c.note(codes.SymbolsUnread, "symbols: partly NOT READ in %s, where the change leaves a merge conflict or syntax that no longer parses", words.Some(u.Broken))
		c.tierUnsure = append(c.tierUnsure, c.notes[len(c.notes)-1].Message)
	}
}

func (c *comparison) readHistory(since change.Since) *change.History {
	if c.base.IsZero() || len(c.deltas) == 0 {
		return &change.History{}
	}
	files := make([]string, len(c.deltas))
	for i, delta := range c.deltas {
		files[i] = delta.Old.Path
	}
	return change.ReadHistory(c.repo, c.baseFiles, c.base, files, since)
}

func (s *snapshot) side() (change.Side, error) {
	code, err := s.code()
	return change.Side{Config: s.config, Files: s.files, Trace: s.Graph, Code: code}, err
}

// covered also holds for a type that only the base covers, so that a change cannot take its items out of control.
func (c *comparison) covered(typeName string) bool {
	return c.target.covered(typeName) || c.before.config.Covered(typeName)
}

func (c *comparison) hasBaselines() bool {
	return len(c.after.config.Baselines)+len(c.before.config.Baselines)+len(c.target.control().Freezes) > 0
}

func (c *comparison) addCandidate(t *report.TraceImpact) {
	t.Candidate, t.LeftOut = []string{}, []string{}
	for _, item := range slices.Concat(t.Items, t.Tests) {
		if item.Type == trace.TypeUnknown {
			t.LeftOut = append(t.LeftOut, item.Name())
		} else if c.covered(item.Type) && !change.OnlyMoved(item) {
			t.Candidate = append(t.Candidate, item.Name())
		}
	}
	slices.SortFunc(t.Candidate, trace.CompareIDs)
	slices.SortFunc(t.LeftOut, trace.CompareIDs)
	switch {
	case len(t.Candidate) > 0:
	case !c.hasBaselines():
		t.NoCandidate = "no baseline is configured, so no type is covered"
	default:
		t.NoCandidate = "the change touches no item of a type that a baseline covers"
	}
}

// header gives the limits of the later side, those that only the base has, and those of comparing them.
func (c *comparison) header(r *report.Change) report.Header {
	h := c.target.header("change")
	if c.options.Provenance {
		h.Provenance = c.provenance()
	}
	shown := report.Paths{}
	for _, item := range r.Items {
		shown[item.Ref()] = trace.Reached{Item: item.Item}
	}
	h.Notices = append(h.Notices, c.after.lostLinks(shown)...)
	for _, notice := range slices.Concat(c.before.scanned.Notices(), c.before.lostLinks(shown)) {
		if !slices.Contains(h.Notices, notice) {
			h.Notices = append(h.Notices, trace.Notice{Code: notice.Code, Message: "at the base: " + notice.Message})
		}
	}
	h.Notices = append(h.Notices, c.notes...)
	return h
}

func (p *Project) verdictsOfTouched(r *report.Change) []report.Verdict {
	touched := &report.Impact{}
	for _, item := range slices.Concat(r.Items, r.Tests) {
		touched.Starts = append(touched.Starts, item.Item)
	}
	return p.verdictsIn(touched)
}
