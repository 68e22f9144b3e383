package product

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// Header starts a report that lists the findings. Its notices are the limits that hold for every query.
func (p *Product) Header(kind string) report.Header {
	return report.Header{
		Schema: "tracemark." + kind + "/1", Name: p.Own.Config.Name,
		Notices: append(p.notices(), p.withdrawn()...), Scope: p.Scope(), Provenance: p.Origin(),
	}
}

// WalkHeader starts a report that follows links, and lists no findings.
// So it gives as notices the findings that say why the graph may lack something.
func (p *Product) WalkHeader(kind string, shown report.Paths) report.Header {
	h := p.Header(kind)
	h.Notices = h.OfWalks()
	for _, f := range finding.Sorted(p.adopt(func(m *Member) []trace.Finding { return m.Limits() })) {
		h.Notices = append(h.Notices, trace.Notice{Code: f.Code, Message: f.Message})
	}
	h.Notices = append(h.Notices, p.LostLinks(shown)...)
	return h
}

// Origin says what a report was made from. It is nil without provenance.
func (p *Product) Origin() *report.Provenance {
	if !p.Provenance {
		return nil
	}
	commit, dirty := p.Own.State()
	return &report.Provenance{
		Version: report.Version(), ConfigDigest: p.Own.Config.Digest, Results: p.Evidence.files, Commit: commit, Dirty: dirty,
	}
}

func (p *Product) notices() []trace.Notice {
	notices := append([]trace.Notice{}, p.InferredNotices()...)
	if !p.AcrossRepos {
		// Golden files hold those of the test reports before those of the configuration.
		notices = append(notices, p.Own.Notices()...)
		before := len(notices)
		for before > 0 && slices.Contains([]codes.Code{codes.TypeEmpty, codes.GlobUnmatched}, notices[before-1].Code) {
			before--
		}
		return slices.Insert(notices, before, p.Evidence.Notices...)
	}
	notices = append(notices, p.SiblingNotices()...)
	for _, m := range p.Members {
		// Such as what a member says of its siblings, which was said above.
		isOfProduct := func(n trace.Notice) bool { return n.Code.Has(codes.OfProduct) }
		notices = append(notices, m.say(slices.DeleteFunc(slices.Clone(m.Notices()), isOfProduct))...)
	}
	return append(notices, p.Evidence.Notices...)
}

// say marks notices, in place, as being about the member.
func (m *Member) say(notices []trace.Notice) []trace.Notice {
	for i := range notices {
		notices[i].Message = m.Joined.Say(notices[i].Message)
	}
	return notices
}

// InferredNotices has one notice if the configuration was inferred.
func (p *Product) InferredNotices() []trace.Notice {
	if !p.Own.Inferred {
		return nil
	}
	return []trace.Notice{trace.Noticef(codes.ConfigInferred,
		`configuration: there is no %s, so one was inferred; "tracemark init" shows and saves it`, config.FileName)}
}

// LostLinks says how many written links are not in the graph, and how many of those may concern the items shown.
func (p *Product) LostLinks(shown report.Paths) []trace.Notice {
	shownNames := map[string]bool{}
	for ref, reached := range shown {
		shownNames[ref.String()] = reached.Item != nil
	}
	isShown := func(name string) bool { return shownNames[name] }
	faults := p.adopt(func(m *Member) []trace.Finding { return slices.Clip(m.Faults()) })
	unresolved := p.adopt(func(m *Member) []trace.Finding { return slices.Clip(m.Joined.Unresolved) })
	dropped, ambiguous := 0, 0
	for _, f := range finding.Distinct(faults, unresolved) {
		if f.Code.Has(codes.DropsLinks) {
			dropped++
		}
		if slices.ContainsFunc(f.Candidates, isShown) {
			ambiguous++
		}
	}
	var notices []trace.Notice
	if dropped > 0 {
		notices = append(notices, trace.Noticef(codes.LinksDropped,
			`links: some were dropped because of %s, so more may be affected; "tracemark check" lists them`,
			words.Count(dropped, "violation")))
	}
	if ambiguous > 0 {
		notices = append(notices, trace.Noticef(codes.AmbiguousCitations,
			"links: %s may concern these items, and none of those is followed", words.Count(ambiguous, "ambiguous citation")))
	}
	return notices
}

// withdrawn names the items that the rules pass over, so that one marked by accident is seen.
func (p *Product) withdrawn() []trace.Notice {
	var names []string
	for _, item := range p.Graph.Items() {
		if item.Withdrawn && p.Follows(item) {
			names = append(names, item.Name())
		}
	}
	if len(names) == 0 {
		return nil
	}
	return []trace.Notice{trace.Noticef(codes.Withdrawn, "withdrawn, so no rule applies: %s", words.Some(names))}
}

// WithoutRules has a notice for each member that has something to cover, and no rule.
func (p *Product) WithoutRules() []trace.Notice {
	var notices []trace.Notice
	for _, m := range p.Members {
		// A ledger only lists siblings.
		isLedger := len(m.Config.Types) == 0 && len(p.Members) > 1
		if len(m.Config.Rules)+len(m.Subject().Needs) == 0 && !isLedger {
			notices = append(notices, trace.Noticef(codes.RulesNone, "%s",
				m.Joined.Say("coverage: NOT CHECKED, because the configuration has no rules")))
		}
	}
	return notices
}

// InUse leaves out the notices about features that the product does not use, so that the rest get read.
func (p *Product) InUse(notices []trace.Notice) []trace.Notice {
	var unused []codes.Code
	isFrozen := func(m *Member) bool { return m.Repo == nil || len(m.Repo.Control().Freezes) > 0 }
	if !slices.ContainsFunc(p.Members, isFrozen) {
		unused = append(unused, codes.BaselineLocal, codes.RequestsRead, codes.RequestsUnread)
	}
	// Nobody has asked for the baseline of an inferred configuration.
	if p.Own.Inferred {
		unused = append(unused, codes.BaselineNone, codes.BaselineUnconfigured)
	}
	return slices.DeleteFunc(notices, func(n trace.Notice) bool { return slices.Contains(unused, n.Code) })
}
