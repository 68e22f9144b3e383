package federation

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
)

var place = regexp.MustCompile(`\bat (\S+)(:\d+)`)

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
		f.Message = place.ReplaceAllStringFunc(f.Message, func(at string) string {
			parts := place.FindStringSubmatch(at)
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
		f.Repo, f.Path = m.Name, m.Locate(f.Path)
	}
	return adopted
}

func (m *Member) isCode(f *trace.Finding) bool {
	return f.Path != "" && (strings.HasPrefix(f.Message, f.Path+"::") || strings.HasPrefix(f.Message, f.Path+" "))
}

// Say marks a message as being in the member's own terms.
func (m *Member) Say(message string) string {
	if m.Name == "" {
		return message
	}
	return "in " + m.Name + ": " + message
}
