package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/federation"
	"github.com/tracemark/tracemark/trace/internal/rules"
)

// This file answers for the whole product what a snapshot answers for one repository.

// findingsAcross returns each member's own findings, and those that only the product shows.
func (p *Project) findingsAcross() []trace.Finding {
	whole := slices.Concat(rules.Cycles(p.graph), p.evidence.Findings)
	for i, f := range whole {
		if !strings.HasPrefix(f.Message, f.Repo+":") {
			whole[i].Message = p.memberNamed(f.Repo).joined.Say(f.Message)
			whole[i].Key = p.memberNamed(f.Repo).joined.Say(f.Key)
		}
	}
	for _, m := range p.members {
		whole = append(whole, m.joined.Adopt(slices.Concat(p.ownFindings(m), m.joined.Unresolved))...)
	}
	return gather(whole, p.unreviewedAcross())
}

// ownFindings leaves out cycles, and measures coverage with the links of all the members.
func (p *Project) ownFindings(m *member) []trace.Finding {
	var gaps []trace.Finding
	subject, isKnown := p.subjectOf(m)
	if isKnown {
		gaps = rules.Gaps(subject)
	}
	switch {
	case m.current != nil:
		return slices.Concat(m.current.Findings, rules.Fields(subject), gaps, m.control().Findings)
	case m.export != nil:
		return append(gaps, slices.DeleteFunc(slices.Clone(m.export.Findings), func(f trace.Finding) bool {
			return f.Code == codes.Cycle || (isKnown && f.Rule != "") || (len(p.options.Results) > 0 && f.Code.Has(codes.FromResults))
		})...)
	}
	return nil
}

// subjectOf reports false for a member whose rules are not known.
func (p *Project) subjectOf(m *member) (subject rules.Subject, isKnown bool) {
	switch {
	case m.current != nil:
		subject = m.current.subject()
	case m.config != nil:
		subject = rules.Subject{Config: m.config, Graph: m.export.Graph, Needs: m.export.Handover.Needs}
	}
	if p.options.AcrossRepos {
		subject.Links = federation.View{Member: m.joined, Product: p.graph}
	}
	return subject, m.config != nil
}

// unjudged names what keeps any check across repositories from being made.
func (p *Project) unjudged() []string {
	if !p.options.AcrossRepos {
		return nil
	}
	var causes []string
	for _, m := range p.members {
		for _, problem := range m.problems() {
			causes = append(causes, m.noticeOf(problem).Message)
		}
		if m.name != "" && m.current != nil && m.control().Err != nil {
			cause, _, _ := strings.Cut(m.control().Err.Error(), "\n")
			causes = append(causes, fmt.Sprintf("sibling %s: cannot judge its baselines: %s", m.name, cause))
		}
		if m.isEmpty() {
			causes = append(causes, m.say("found no item to check, though types are configured; declare an item, or correct the configuration"))
		}
	}
	return causes
}

// isEmpty reports whether a member that should have items has nothing that a check could fail on.
func (m *member) isEmpty() bool {
	if m.config == nil || len(m.config.Types) == 0 || len(m.joined.Graph.Links()) > 0 {
		return false
	}
	hasFindings := (m.current != nil && len(m.current.Findings) > 0) || (m.export != nil && len(m.export.Findings) > 0)
	return !hasFindings && len(baseline.Documents(m.joined.Graph)) == 0
}

// refuseUnjudged fails unless every member was read, whole and fresh.
func (p *Project) refuseUnjudged() error {
	if causes := p.unjudged(); len(causes) > 0 {
		return errors.New("cannot judge across repositories:\n  " + strings.Join(causes, "\n  "))
	}
	return nil
}

// say marks a message as being about the member. Only across repositories is there any other.
func (m *member) say(message string) string {
	if m.joined == nil {
		return message
	}
	return m.joined.Say(message)
}

func (m *member) qualify(name string) string { return trace.Ref{Repo: m.name, ID: name}.String() }

// scannedMembers returns the members that have files of their own.
func (p *Project) scannedMembers() []*member {
	return slices.DeleteFunc(slices.Clone(p.members), func(m *member) bool { return m.current == nil })
}

// isFollowed reports whether an item is declared by a member, whose links are then in the graph.
func (p *Project) isFollowed(item *trace.Item) bool {
	return item.IsLocal() || (p.options.AcrossRepos && !item.External && item.Type != trace.TypeUnknown)
}
