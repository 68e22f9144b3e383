package product

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/rules"
	"github.com/tracemark/tracemark/trace/parallel"
)

// Findings returns a fresh, sorted list of all that is wrong in the members.
func (p *Product) Findings() []trace.Finding { return slices.Clone(p.findings()) }

func (p *Product) findAll() []trace.Finding {
	var cycles, gaps, own []trace.Finding
	parallel.Do(
		func() { cycles = rules.Cycles(p.Graph) },
		func() { gaps = p.adopt(func(m *Member) []trace.Finding { return rules.Gaps(p.Subject(m)) }) },
		func() { own = p.adopt(p.findingsOf) },
	)
	// These were found in the product's graph, so they lack only the name of their member.
	whole := slices.Concat(cycles, p.Evidence.Findings)
	for i, f := range whole {
		if f.Repo != "" && !strings.HasPrefix(f.Message, f.Repo+":") {
			whole[i].Message = p.Member(f.Repo).Joined.Say(f.Message)
			whole[i].Key = p.Member(f.Repo).Joined.Say(f.Key)
		}
	}
	all := finding.Gather(whole, gaps, own, p.Evidence.Skips, p.unreviewedAcross(own))
	p.applyWaivers(all)
	return all
}

// adopt returns some findings of every member, restated for the product.
func (p *Product) adopt(findingsOf func(*Member) []trace.Finding) []trace.Finding {
	adopted := p.Members[0].Joined.Adopt(findingsOf(p.Members[0]))
	for _, m := range p.Members[1:] {
		adopted = append(adopted, m.Joined.Adopt(findingsOf(m))...)
	}
	return adopted
}

func (p *Product) findingsOf(m *Member) []trace.Finding {
	// A sibling that is a member lists its faults itself.
	isListedThere := func(f trace.Finding) bool { return f.Code == codes.SourceFaulty && m.Joined.Siblings[f.ID] != nil }
	own := slices.DeleteFunc(slices.DeleteFunc(m.Findings(), isListedThere), p.isJudgedAgain(m))
	return append(own, m.Joined.Unresolved...)
}

// Unjudged names what keeps any check across repositories from being made.
func (p *Product) Unjudged() []string {
	if !p.AcrossRepos {
		return nil
	}
	var causes []string
	for _, m := range p.Members {
		for _, problem := range m.problems() {
			causes = append(causes, m.noticeOf(problem).Message)
		}
		if m.Name != "" && m.Repo != nil && m.Repo.Control().Err != nil {
			cause, _, _ := strings.Cut(m.Repo.Control().Err.Error(), "\n")
			causes = append(causes, fmt.Sprintf("sibling %s: cannot judge its baselines: %s", m.Name, cause))
		}
		if m.isEmpty() {
			causes = append(causes, m.Joined.Say(
				"found no item to check, though types are configured; declare an item, or correct the configuration"))
		}
	}
	return causes
}

// isEmpty reports whether a member that should have items has nothing that a check could fail on.
func (m *Member) isEmpty() bool {
	graph := m.Subject().Graph
	return len(m.Config.Types) > 0 && len(graph.Links())+len(m.Faults())+len(baseline.Documents(graph)) == 0
}

// RefuseUnjudged fails unless the baselines could be judged, and every member was read, whole and fresh.
func (p *Product) RefuseUnjudged() error {
	if err := p.Own.Control().Err; err != nil {
		return fmt.Errorf("cannot judge the baselines: %w", err)
	}
	if causes := p.Unjudged(); len(causes) > 0 {
		return errors.New("cannot judge across repositories:\n  " + strings.Join(causes, "\n  "))
	}
	return nil
}

// Unread names what was not read although the trace depends on it.
func (p *Product) Unread() []string {
	var unread []string
	for _, m := range p.Checkouts() {
		var own []string
		for _, source := range p.SourcesOf(m.Repo) {
			if source.Stale || source.Unverified {
				own = append(own, source.Notices[0].Message)
			}
		}
		for _, message := range append(own, m.Repo.Unread()...) {
			unread = append(unread, m.Joined.Say(message))
		}
	}
	for _, sibling := range p.siblings() {
		if sibling.uncommitted {
			unread = append(unread, sibling.uncommittedNotice().Message)
		}
	}
	return unread
}

// SourcesOf returns the externals of a member and, unless they are members that answer for themselves, its siblings.
func (p *Product) SourcesOf(r *repo.Repo) []repo.Source {
	if p.AcrossRepos {
		return r.Externals
	}
	return slices.Concat(r.Externals, r.Siblings)
}
