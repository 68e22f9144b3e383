package results

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lapse"
	"github.com/tracemark/tracemark/trace/internal/typed"
	"github.com/tracemark/tracemark/trace/words"
)

// people tells a name after a pass from a reservation that has capitals. It looks for them on first use.
type people struct {
	*judgement
	// testers holds the names that the documents give as those of testers, and the first word of each.
	testers map[string]bool
	// authors holds the same for the commits of each repository.
	authors map[string]map[string]bool
}

func (j *judgement) newPeople() *people {
	return &people{judgement: j, authors: map[string]map[string]bool{}}
}

// strangerIn returns what a pass gives as a name though nobody is known by it, or "".
func (p *people) strangerIn(item *trace.Item, pass *lapse.Run) string {
	results := []string{pass.Result}
	if !pass.Logged {
		for _, field := range lapse.OwnFields(item) {
			if typed.IsResultField(field.Name) {
				results = append(results, field.Value)
			}
		}
	}
	for _, result := range results {
		_, doubtful := typed.Names(result)
		for _, name := range doubtful {
			if !p.FilesOnly && !p.isTester(name) && !p.isAuthor(item.Repo, name) {
				return name
			}
		}
	}
	return ""
}

func (p *people) isTester(name string) bool {
	if p.testers == nil {
		p.testers = map[string]bool{}
		for _, item := range p.graph.Items() {
			addNames(p.testers, testersOf(item))
		}
	}
	return p.testers[words.Key(name)]
}

func (p *people) isAuthor(repo, name string) bool {
	if history := p.Members[repo].History; history != nil && p.authors[repo] == nil {
		p.authors[repo] = map[string]bool{}
		addNames(p.authors[repo], history.Authors())
	}
	return p.authors[repo][words.Key(name)]
}

func addNames(known map[string]bool, names []string) {
	for _, name := range names {
		first, _, _ := strings.Cut(name, " ")
		known[words.Key(name)] = true
		known[words.Key(first)] = true
	}
}

func testersOf(item *trace.Item) (names []string) {
	runs := slices.Clone(item.Tables().Runs)
	for _, field := range item.OwnFields() {
		if typed.IsResultField(field.Name) {
			runs = append(runs, trace.Run{Result: field.Value})
		} else if typed.RoleOf(field.Name) == typed.Tester {
			runs = append(runs, trace.Run{Tester: field.Value})
		}
	}
	for _, run := range runs {
		sure, _ := typed.Names(run.Result)
		names = append(names, sure...)
		for name := range strings.SplitSeq(run.Tester, ",") {
			names = append(names, strings.TrimSpace(name))
		}
	}
	return names
}
