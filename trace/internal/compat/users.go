package compat

import "github.com/tracemark/tracemark/trace/report"

// addUsers names the operations and channels that lead, on either side, to the subject of each finding that is not compatible.
func addUsers(findings []report.ContractFinding, pair versions[*Contract]) {
	if len(findings) == 0 || findings[0].Verdict == compatible {
		return
	}
	users := map[string][]Element{}
	for _, contract := range []*Contract{pair.old, pair.now} {
		if contract != nil {
			for _, use := range contract.Outline().Uses {
				users[use.Element.Name] = append(users[use.Element.Name], use.By)
			}
		}
	}
	known := map[string][]string{}
	for i, f := range findings {
		if f.Verdict == compatible {
			break
		}
		if _, done := known[f.Subject]; !done {
			known[f.Subject] = entriesTo(f.Subject, users)
		}
		findings[i].UsedBy = known[f.Subject]
	}
}

func entriesTo(subject string, users map[string][]Element) (entries []string) {
	seen := map[string]bool{subject: true}
	for pending := []string{subject}; len(pending) > 0; pending = pending[1:] {
		for _, user := range users[pending[0]] {
			if user.Kind == Operation || user.Kind == Channel {
				entries = append(entries, user.Name)
			} else if !seen[user.Name] {
				seen[user.Name], pending = true, append(pending, user.Name)
			}
		}
	}
	return sortedSet(entries)
}
