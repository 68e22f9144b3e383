package change

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/snapshot"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// Report answers a query. It returns an error when it cannot compare, or cannot judge a gate.
//
// Implements: DSN-CHANGE
func Report(p *product.Product, query Query) (*report.Change, error) {
	return reportSaving(p, query, codegraph.LeastSaving)
}

// reportSaving leaves code out of the graphs only if there are at least so many bytes of it.
func reportSaving(p *product.Product, query Query, leastSaving int) (*report.Change, error) {
	since, err := ParseSince(query.Since)
	var failAt report.Tier
	if err == nil && query.FailAt != "" {
		failAt, err = ParseTier(query.FailAt)
	}
	if err != nil {
		return nil, err
	}
	c, err := Compare(p, query)
	if err != nil {
		return nil, err
	}
	var code *focused
	var diff *Diff
	var history *History
	readCode := func() {
		code, err = c.focusOnChange(leastSaving)
		if err == nil {
			diff, err = code.diff()
		}
	}
	parallel.Do(readCode, func() { history = c.readHistory(since) })
	if err != nil {
		return nil, err
	}
	c.noteHistory(history)
	contracts, err := c.Contracts()
	if err != nil {
		return nil, err
	}
	c.noteUnread(diff.Unread(), contracts)
	ownership, err := c.ownership()
	if err == nil {
		diff, err = code.widen(diff, ownership)
	}
	if err != nil {
		return nil, err
	}
	r := &report.Change{
		Compared: c.describe(), Files: diff.Report(), TraceImpact: diff.TraceImpact(),
		History: report.HistoryRead{Changes: history.Len(), Bulk: history.Bulk}, Code: diff.After.Code.Summary(),
		ReviewPlan: diff.ReviewPlan(ownership), Contracts: contracts, Failures: []string{},
	}
	r.Affected = diff.Affected(history, r.Items)
	r.ThroughCode = diff.CodeImpact(r.TraceImpact)
	r.Documents = c.changedDocuments()
	r.ListAll = query.All
	if !history.Start.IsZero() {
		r.History.Since = history.Start.UTC().Format(time.DateOnly)
	}
	var touched, affected []*trace.Item
	for _, item := range slices.Concat(r.Items, r.Tests) {
		touched = append(touched, item.Item)
		if !OnlyMoved(item) || item.Type == trace.TypeUnknown {
			affected = append(affected, item.Item)
		}
	}
	r.ImpactsLine = product.ImpactsLine(affected, c.isCovered, c.hasBaselines(),
		"the change touches no item of a type that a baseline covers")
	if err := errors.Join(c.gateRequest(r, diff), c.gateTier(r, failAt), c.gateContracts(r)); err != nil {
		return nil, err
	}
	r.Header = c.header(r)
	r.Verdicts = p.Evidence.VerdictsOf(touched)
	return r, nil
}

// changedDocuments compares what the changed documents say outside their items, such as a table of limits.
func (c *Comparison) changedDocuments() []report.DocumentChange {
	var paths []string
	for _, delta := range c.deltas {
		if read.IsDocument(c.After.Config, delta.Path()) && delta.Old.Path != "" && delta.Old.Path == delta.New.Path {
			paths = append(paths, delta.Path())
		}
	}
	if len(paths) == 0 {
		return []report.DocumentChange{}
	}
	changes := baseline.CompareOutsideItems(snapshot.Of(c.Before.Whole()), snapshot.Of(c.After.Whole()), paths, nil)
	for i := range changes {
		changes[i].Since = c.describe().Against
	}
	return append([]report.DocumentChange{}, changes...)
}

func (c *Comparison) readHistory(since Since) *History {
	if c.base.IsZero() || len(c.deltas) == 0 {
		return &History{}
	}
	files := make([]string, len(c.deltas))
	for i, delta := range c.deltas {
		files[i] = delta.Old.Path
	}
	past := openPast(c.git, c.product.Own.Folder)
	defer past.keep()
	return readHistory(past, c.baseFiles, c.base, files, since)
}

func (c *Comparison) noteHistory(history *History) {
	switch {
	case c.base.IsZero():
		c.note(codes.HistoryNone, "history: there is no commit, so none is used")
	case c.git.Shallow():
		c.note(codes.HistoryShallow, "history: this is a shallow clone, so files that change together may be missing; "+
			`run "git fetch --unshallow", or check out with fetch-depth: 0`)
	case history.Err != nil:
		c.note(codes.HistoryUnread, "history: NOT READ beyond %s — %v", words.Count(history.Len(), "change"), history.Err)
	}
	if len(c.Before.Config.Fragments) > 0 {
		c.note(codes.FragmentsShared,
			"fragments: both sides use those on disk, so a new dependency that only a fragment shows is NOT SEEN as new")
	}
}

func (c *Comparison) noteUnread(u Unread, contracts []report.Contract) {
	// A migration has no symbols, but it was read.
	u.NoParser = slices.DeleteFunc(u.NoParser, func(file string) bool {
		return slices.ContainsFunc(contracts, func(c report.Contract) bool { return slices.Contains(c.Files, file) })
	})
	for _, unread := range []struct {
		files        []string
		extent, why  string
		mayRaiseTier bool
	}{
		{u.NoParser, "", "for want of a parser; each is taken as wholly changed, and its imports and users are not seen", false},
		{u.Damaged, "partly ", "where the parser met syntax that it does not know", false},
		{u.Unreadable, "", "which cannot be read as text; each is taken as wholly changed", true},
		{u.Broken, "partly ", "where the change leaves a merge conflict or syntax that no longer parses", true},
	} {
		if len(unread.files) == 0 {
			continue
		}
		message := c.note(codes.SymbolsUnread, "symbols: %sNOT READ in %s, %s", unread.extent, words.Some(unread.files), unread.why)
		if unread.mayRaiseTier {
			c.tierUnsure = append(c.tierUnsure, message)
		}
	}
}

// isCovered also holds for a type that only the base covers, so that a change cannot take its items out of control.
func (c *Comparison) isCovered(item *trace.Item) bool {
	return c.After.Covers(item.Type) || c.Before.Config.Covered(item.Type)
}

func (c *Comparison) hasBaselines() bool {
	return len(c.After.Config.Baselines)+len(c.Before.Config.Baselines)+len(c.After.Control().Freezes) > 0
}

// header gives the limits of the later side, those that only the base has, and those of comparing them.
func (c *Comparison) header(r *report.Change) report.Header {
	shown := report.Paths{}
	for _, item := range r.Items {
		shown[item.Ref()] = trace.Reached{Item: item.Item}
	}
	after := c.product.At(c.After)
	h := after.WalkHeader("change", shown)
	if after != c.product {
		h.Provenance = c.product.Origin()
	}
	for _, notice := range slices.Concat(c.Before.Scanned.Notices(), c.product.At(c.Before).LostLinks(shown)) {
		if !slices.Contains(h.Notices, notice) {
			h.Notices = append(h.Notices, trace.Noticef(notice.Code, "at the base: %s", notice.Message))
		}
	}
	h.Notices = append(after.InUse(h.Notices), c.notices...)
	return h
}

func (c *Comparison) describe() report.Compared {
	compared := report.Compared{MergeBase: c.query.MergeBase, To: c.query.To, Staged: c.query.Staged}
	if !c.base.IsZero() {
		compared.Against = cmp.Or(c.query.Against, "HEAD")
	}
	if c.product.Provenance && !c.base.IsZero() {
		compared.BaseCommit = c.base.String()
	}
	if c.product.Provenance && c.query.To != "" {
		compared.ToCommit = c.tip.String()
	}
	return compared
}
