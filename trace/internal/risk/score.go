package risk

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// Model is the version of the numbers in this file.
const Model = "1.0.0"

// facts is all that a score is made from. Each text is evidence, and is "" where a factor does not hold.
type facts struct {
	direct, transitive                     tally
	repositories, services, modules        tally
	public, breaking, potentiallyBreaking  string
	degree, highestDegree                  int
	untested, unowned, severalEnvironments string
	// tagged holds the evidence for each tag.
	tagged map[string]string
}

// tally is a count, with the first few of the things counted.
type tally struct {
	count int
	first []string
}

// add calls name only if the thing will be named.
func (t *tally) add(name func() string) {
	t.count++
	if t.count <= words.Few {
		t.first = append(t.first, name())
	}
}

func (t tally) String() string { return words.SomeOf(t.first, t.count) }

// factors returns those that give points, in the order of the model.
func (f *facts) factors() []report.Factor {
	all := []report.Factor{}
	add := func(name string, points float64, evidence string) {
		if evidence != "" {
			all = append(all, report.Factor{Name: name, Points: points, Evidence: evidence})
		}
	}
	counted := func(name string, t tally, each, most float64) {
		if t.count > 0 {
			add(name, min(float64(t.count)*each, most), fmt.Sprintf("%d × %g, at most %g: %s", t.count, each, most, t))
		}
	}
	counted("direct_consumers", f.direct, 4, 24)
	counted("transitive_dependants", f.transitive, 1.5, 15)
	counted("other_repositories", f.repositories, 4, 16)
	counted("services", f.services, 2, 10)
	counted("other_modules", f.modules, 3, 9)
	add("public_contract", 12, f.public)
	add("breaking_change", 30, f.breaking)
	if f.breaking == "" {
		add("potentially_breaking_change", 18, f.potentiallyBreaking)
	}
	if isCentral(f.degree, f.highestDegree) {
		evidence := fmt.Sprintf("%s, where the most is %d", words.Count(f.degree, "neighbour"), f.highestDegree)
		add("centrality", hundredths(12*float64(f.degree)/float64(f.highestDegree)), evidence)
	}
	add("no_linked_test", 10, f.untested)
	add("no_owner", 8, f.unowned)
	add("several_environments", 10, f.severalEnvironments)
	add("authentication", 35, f.tagged[config.TagAuthentication])
	add("data_boundary", 45, f.tagged[config.TagDataBoundary])
	add("security_or_payment", 50, strings.Trim(f.tagged[config.TagSecurity]+"; "+f.tagged[config.TagPayment], "; "))
	add("critical_system", 55, f.tagged[config.TagCriticalSystem])
	return all
}

// isCentral reports whether a node has enough neighbours to get points for them.
func isCentral(degree, highest int) bool { return degree > 0 && 4*degree >= 3*highest }

// hundredths rounds, so that the points as printed add up to the score as printed.
func hundredths(points float64) float64 { return math.Round(points*100) / 100 }

func sum(factors []report.Factor) (score float64) {
	for _, factor := range factors {
		score += factor.Points
	}
	return min(hundredths(score), 100)
}

func (f *facts) level(score float64) report.RiskLevel {
	grave := []string{config.TagCriticalSystem, config.TagSecurity, config.TagPayment, config.TagDataBoundary}
	switch {
	case score < 25:
		return report.RiskLow
	case score < 50:
		return report.RiskMedium
	case score >= 85 && slices.ContainsFunc(grave, func(tag string) bool { return f.tagged[tag] != "" }):
		return report.RiskCritical
	}
	return report.RiskHigh
}
