package federation

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// Adopt restates a merged member's findings for a reader who stands in the first member.
func (m *Member) Adopt(findings []trace.Finding) []trace.Finding {
	if m.joined == nil && m.Name == "" {
		return findings
	}
	adopted := slices.Clone(findings)
	for i := range adopted {
		f := &adopted[i]
		f.Candidates = m.adoptCandidates(f.Candidates)
		if m.Name == "" {
			continue
		}
		m.relocateRelated(f)
		f.Message = m.introduce(f.Message, f.Path)
		f.Key = m.introduce(f.Key, f.Path)
		// A command must be run in the member's folder.
		if strings.Contains(f.Fix, "tracemark ") {
			f.Fix = m.Say(f.Fix)
		}
		f.Repo = m.Name
		f.Path = m.Locate(f.Path)
		f.Rule = m.Qualify(f.Rule)
		if f.Cause != "" {
			f.Cause = m.adoptCandidates([]string{f.Cause})[0]
		}
	}
	return adopted
}

func (m *Member) adoptCandidates(candidates []string) []string {
	adopted := slices.Clone(candidates)
	for i, candidate := range candidates {
		ref := trace.Ref{ID: candidate}
		repo, id, _ := strings.Cut(candidate, ":")
		if m.Siblings[repo] != nil {
			ref = trace.Ref{Repo: repo, ID: id}
		}
		adopted[i] = m.RefOf(ref).String()
	}
	return adopted
}

// relocateRelated makes the related places, and the texts that name them, start at the first member's root.
func (m *Member) relocateRelated(f *trace.Finding) {
	f.Related = slices.Clone(f.Related)
	for i, own := range f.Related {
		f.Related[i].Path = m.Locate(own.Path)
		for _, text := range []*string{&f.Message, &f.Fix, &f.Key} {
			*text = strings.Replace(*text, " "+own.String(), " "+f.Related[i].String(), 1)
		}
	}
}

// introduce puts the member's name before a text about one of its files.
// If the text starts with the ID of a component or a test, the name joins that ID.
func (m *Member) introduce(text, file string) string {
	if file != "" && (strings.HasPrefix(text, file+"::") || strings.HasPrefix(text, file+" ")) {
		return m.Qualify(text)
	}
	return m.Say(text)
}

// Qualify puts the member's name before that of something of its own, such as a rule or a baseline.
func (m *Member) Qualify(name string) string {
	if name == "" {
		return ""
	}
	return trace.Ref{Repo: m.Name, ID: name}.String()
}

// AdoptChange restates a change to one of the member's items.
func (m *Member) AdoptChange(c report.ItemChange) report.ItemChange {
	if m.joined == nil {
		return c
	}
	for _, side := range []**trace.Item{&c.Before, &c.After} {
		if *side != nil {
			item := **side
			item.Repo = m.Name
			item.Path = m.Locate(item.Path)
			item.Shared, *side = m.Name != "", &item
		}
	}
	for _, links := range []*[]*trace.Link{&c.Linked, &c.Unlinked} {
		*links = slices.Clone(*links)
		for i, link := range *links {
			adopted, from, to := *link, m.RefOf(link.Downstream()), m.RefOf(link.Upstream())
			adopted.FromRepo = from.Repo
			adopted.ToRepo = to.Repo
			adopted.Path = m.Locate(link.Path)
			(*links)[i] = &adopted
		}
	}
	return c
}

// Say marks a message as being in the member's own terms.
func (m *Member) Say(message string) string {
	if m.Name == "" {
		return message
	}
	return "in " + m.Name + ": " + message
}
