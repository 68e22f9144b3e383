package federation

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/report"
)

var place = lazy.Regexp(`\bat (\S+)(:\d+)`)

// Adopt restates a merged member's findings for a reader who stands in the first member.
func (m *Member) Adopt(findings []trace.Finding) []trace.Finding {
	adopted := slices.Clone(findings)
	for i := range adopted {
		f := &adopted[i]
		f.Candidates = slices.Clone(f.Candidates)
		for n, candidate := range f.Candidates {
			ref := trace.Ref{ID: candidate}
			if repo, id, _ := strings.Cut(candidate, ":"); m.Siblings[repo] != nil {
				ref = trace.Ref{Repo: repo, ID: id}
			}
			f.Candidates[n] = m.refOf(ref).String()
		}
		if m.Name == "" {
			continue
		}
		f.Message = place().ReplaceAllStringFunc(f.Message, func(at string) string {
			parts := place().FindStringSubmatch(at)
			return "at " + m.Locate(parts[1]) + parts[2]
		})
		// A message starts with the item that it is about, and a file's ID starts with its path.
		if m.isCode(f) {
			f.Message = m.Name + ":" + f.Message
		} else {
			f.Message = m.Say(f.Message)
		}
		if strings.Contains(f.Fix, "tracemark ") {
			f.Fix = m.Say(f.Fix)
		}
		f.Repo, f.Path, f.Rule, f.Cause = m.Name, m.Locate(f.Path), m.Qualify(f.Rule), m.Qualify(f.Cause)
	}
	return adopted
}

func (m *Member) isCode(f *trace.Finding) bool {
	return f.Path != "" && (strings.HasPrefix(f.Message, f.Path+"::") || strings.HasPrefix(f.Message, f.Path+" "))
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
	for _, side := range []**trace.Item{&c.Before, &c.After} {
		if *side != nil {
			item := **side
			item.Repo, item.Path = m.Name, m.Locate(item.Path)
			item.Shared, *side = m.Name != "", &item
		}
	}
	for _, links := range []*[]*trace.Link{&c.Linked, &c.Unlinked} {
		*links = slices.Clone(*links)
		for i, link := range *links {
			adopted, from, to := *link, m.refOf(link.Downstream()), m.refOf(link.Upstream())
			adopted.FromRepo, adopted.ToRepo, adopted.Path = from.Repo, to.Repo, m.Locate(link.Path)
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
