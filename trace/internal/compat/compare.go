package compat

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// comparison is two catalogs, and the files that differ between them.
type comparison struct {
	before, after *Catalog
	// changed holds the paths of the deltas on both sides, and assumed those that were only named as changed.
	changed, assumed map[string]bool
	// renamed gives the later path of a file at the base, and formerly the reverse.
	renamed, formerly map[string]string
}

// Compare judges each contract that the deltas touch, and sorts them by path.
func Compare(before, after *Catalog, deltas []tree.Delta) ([]report.Contract, error) {
	c := comparison{before, after, map[string]bool{}, map[string]bool{}, map[string]string{}, map[string]string{}}
	for _, delta := range deltas {
		c.changed[delta.Old.Path], c.changed[delta.New.Path] = true, true
		c.assumed[delta.Path()] = delta.Old == delta.New && delta.New.Blob.IsZero()
		c.renamed[delta.Old.Path], c.formerly[delta.New.Path] = delta.New.Path, delta.Old.Path
	}
	old, oldErr := before.Contracts()
	now, nowErr := after.Contracts()
	if err := errors.Join(oldErr, nowErr); err != nil {
		return nil, err
	}
	judged := []report.Contract{}
	for _, pair := range c.pair(old, now) {
		if slices.ContainsFunc(filesOf(pair), func(file string) bool { return c.changed[file] }) {
			judged = append(judged, c.judge(pair))
		}
	}
	slices.SortStableFunc(judged, func(a, b report.Contract) int { return cmp.Compare(a.Path, b.Path) })
	return judged, nil
}

func (c *Contract) own() []string { return append([]string{c.Path}, c.parts...) }

// pair matches the contracts that have a file of their own in common, under its old name or its new one.
func (c *comparison) pair(old, now []*Contract) (pairs []versions[*Contract]) {
	owners, matched := map[string]*Contract{}, map[*Contract]bool{}
	for _, contract := range now {
		for _, file := range contract.own() {
			owners[file] = contract
		}
	}
	for _, contract := range old {
		var later *Contract
		for _, file := range contract.own() {
			owner := owners[cmp.Or(c.renamed[file], file)]
			// While one piece cannot be read, what the others lack proves nothing.
			if matched[owner] = true; later == nil || (owner != nil && owner.Fault != nil) {
				later = owner
			}
		}
		pairs = append(pairs, versions[*Contract]{contract, later})
	}
	for _, contract := range now {
		if !matched[contract] {
			pairs = append(pairs, versions[*Contract]{now: contract})
		}
	}
	return pairs
}

func filesOf(pair versions[*Contract]) []string {
	return sortedSet(cmp.Or(pair.old, pair.now).Files, cmp.Or(pair.now, pair.old).Files)
}

func (c *comparison) judge(pair versions[*Contract]) report.Contract {
	latest := cmp.Or(pair.now, pair.old)
	r := report.Contract{
		Path: latest.Path, Status: report.StatusModified, Format: latest.Format, Verdict: compatible,
		Before: c.before.fingerprint(pair.old), After: c.after.fingerprint(pair.now),
		Files: slices.DeleteFunc(filesOf(pair), func(file string) bool { return !c.before.has(file) && !c.after.has(file) }),
	}
	switch {
	case pair.old == nil:
		r.Status = report.StatusAdded
	case pair.now == nil:
		r.Status = report.StatusDeleted
	case pair.old.Path != pair.now.Path:
		r.Status, r.OldPath = report.StatusRenamed, pair.old.Path
	case r.Before == r.After && slices.ContainsFunc(r.Files, func(file string) bool { return c.assumed[file] }):
		r.Status = report.StatusAssumed
	}
	r.Files = sortedSet(r.Files, latest.context)
	j := newJudge()
	c.compare(pair.old, pair.now, r.Status, j)
	if r.Findings = j.sorted(); len(r.Findings) > 0 {
		r.Verdict = r.Findings[0].Verdict
	}
	addUsers(r.Findings, pair)
	r.Validate = advice(r)
	return r
}

func (c *comparison) compare(old, now *Contract, status report.Status, j judge) {
	switch {
	case status == report.StatusAssumed:
		j.find(unknown, "no-diff", Place{Path: now.Path}, "it is taken as changed, and there is no diff to judge")
	case now != nil && now.Fault != nil:
		j.find(unknown, "unreadable", now.Fault.Place, "it cannot be read: %s", now.Fault)
	case old == nil:
		c.added(now, j)
	case now == nil:
		c.removed(old, j)
	case old.Fault != nil:
		j.find(unknown, "unreadable", old.Fault.base(), "it cannot be read at the base: %s", old.Fault)
	case old.Format != now.Format:
		j.find(report.Incomparable, "format-changed", Place{Path: now.Path}, "the format changed from %s to %s", old.Format, now.Format)
	default:
		// Other files import these by their paths, and a tool knows the migrations that it has run by their names.
		byPath := slices.Contains([]report.ContractFormat{report.FormatProtobuf, report.FormatJSONSchema, report.FormatSQL, report.FormatOther}, now.Format)
		if status == report.StatusRenamed {
			j.find(either(byPath, mayBreak, compatible), "contract-moved", Place{Path: now.Path}, "it was %s", old.Path)
		}
		old.model.compare(now.model, j)
	}
}

func (c *comparison) added(now *Contract, j judge) {
	at := Place{Path: now.Path}
	if m, ok := now.model.(*migration); ok {
		m.judgeAdded(func(file string) bool { return c.before.has(cmp.Or(c.formerly[file], file)) }, j)
	} else if c.before.hasUnrelated(cmp.Or(c.formerly[now.Path], now.Path)) {
		j.find(report.Incomparable, "format-changed", at, "the file was no contract at the base, or none that is recognised")
	} else {
		j.find(compatible, "contract-added", at, "the contract is new")
	}
}

func (c *comparison) removed(old *Contract, j judge) {
	at, later := Place{Path: old.Path}.base(), cmp.Or(c.renamed[old.Path], old.Path)
	switch m, isSQL := old.model.(*migration); {
	case c.after.hasUnrelated(later):
		j.find(report.Incomparable, "format-changed", Place{Path: later}, "the file is no longer a contract, or none that is recognised")
	case c.after.has(later) && old.Format == report.FormatJSONSchema:
		j.find(unknown, "contract-absorbed", at, "the file is now a piece of another contract, and was not compared with what it was")
	case isSQL && m.series != "":
		j.find(either(m.rollback, mayBreak, unknown), "migration-removed", at, "the migration was removed, so a new database may differ from one that has run it")
	default:
		j.find(breaking, "contract-removed", at, "the contract was removed")
	}
}

// hasUnrelated reports whether a file is there, holds something, and belongs to no contract.
func (c *Catalog) hasUnrelated(file string) bool {
	contracts, _ := c.Contracts() // Compare has seen the error.
	text, _ := c.read(file)
	return strings.TrimSpace(text) != "" && !slices.ContainsFunc(contracts, func(contract *Contract) bool { return slices.Contains(contract.Files, file) })
}
