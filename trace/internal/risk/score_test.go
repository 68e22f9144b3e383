package risk

import (
	"testing"

	"github.com/tracemark/tracemark/trace/report"
)

func tagged(tags ...string) map[string]string {
	evidence := map[string]string{}
	for _, tag := range tags {
		evidence[tag] = "declared"
	}
	return evidence
}

func of(count int) tally { return tally{count: count} }

// Each sum is worked out by hand from the model's table.
//
// Verifies: REQ-RISK
func TestEveryFactorCapAndThreshold(t *testing.T) {
	const yes = "so"
	for _, c := range []struct {
		name  string
		facts facts
		score float64
		level report.RiskLevel
	}{
		{"nothing", facts{}, 0, report.RiskLow},
		{"5 direct: 5×4", facts{direct: of(5)}, 20, report.RiskLow},
		{"7 direct: cap", facts{direct: of(7)}, 24, report.RiskLow},
		{"9 transitive: 9×1.5", facts{transitive: of(9)}, 13.5, report.RiskLow},
		{"11 transitive: cap", facts{transitive: of(11)}, 15, report.RiskLow},
		{"3 repositories: 3×4", facts{repositories: of(3)}, 12, report.RiskLow},
		{"5 repositories: cap", facts{repositories: of(5)}, 16, report.RiskLow},
		{"4 services: 4×2", facts{services: of(4)}, 8, report.RiskLow},
		{"6 services: cap", facts{services: of(6)}, 10, report.RiskLow},
		{"2 modules: 2×3", facts{modules: of(2)}, 6, report.RiskLow},
		{"4 modules: cap", facts{modules: of(4)}, 9, report.RiskLow},
		{"public", facts{public: yes}, 12, report.RiskLow},
		{"breaking", facts{breaking: yes}, 30, report.RiskMedium},
		{"potentially breaking", facts{potentiallyBreaking: yes}, 18, report.RiskLow},
		{"a change has one verdict", facts{breaking: yes, potentiallyBreaking: yes}, 30, report.RiskMedium},
		{"centrality 74/100", facts{degree: 74, highestDegree: 100}, 0, report.RiskLow},
		{"centrality 3/4 × 12", facts{degree: 3, highestDegree: 4}, 9, report.RiskLow},
		{"centrality 6/7 × 12", facts{degree: 6, highestDegree: 7}, 10.29, report.RiskLow},
		{"centrality 1 × 12", facts{degree: 5, highestDegree: 5}, 12, report.RiskLow},
		{"no linked test", facts{untested: yes}, 10, report.RiskLow},
		{"no owner", facts{unowned: yes}, 8, report.RiskLow},
		{"environments", facts{severalEnvironments: yes}, 10, report.RiskLow},
		{"authentication", facts{tagged: tagged("authentication")}, 35, report.RiskMedium},
		{"data-boundary", facts{tagged: tagged("data-boundary")}, 45, report.RiskMedium},
		{"security", facts{tagged: tagged("security")}, 50, report.RiskHigh},
		{"payment", facts{tagged: tagged("payment")}, 50, report.RiskHigh},
		{"security or payment, once", facts{tagged: tagged("security", "payment")}, 50, report.RiskHigh},
		{"critical-system", facts{tagged: tagged("critical-system")}, 55, report.RiskHigh},

		{"20+4.5", facts{direct: of(5), transitive: of(3)}, 24.5, report.RiskLow},
		{"15+10", facts{transitive: of(10), untested: yes}, 25, report.RiskMedium},
		{"45+4.5", facts{tagged: tagged("data-boundary"), transitive: of(3)}, 49.5, report.RiskMedium},
		{"30+20", facts{breaking: yes, direct: of(5)}, 50, report.RiskHigh},
		{"50+30+4.5", facts{tagged: tagged("security"), breaking: yes, transitive: of(3)}, 84.5, report.RiskHigh},
		{"55+30", facts{tagged: tagged("critical-system"), breaking: yes}, 85, report.RiskCritical},
		{"50+35", facts{tagged: tagged("security", "authentication")}, 85, report.RiskCritical},
		{"50+20+15", facts{tagged: tagged("payment"), direct: of(5), transitive: of(10)}, 85, report.RiskCritical},
		{"45+30+10", facts{tagged: tagged("data-boundary"), breaking: yes, untested: yes}, 85, report.RiskCritical},
		{"35+30+24: authentication is not grave", facts{tagged: tagged("authentication"), breaking: yes, direct: of(6)}, 89, report.RiskHigh},
		{
			"24+15+16+10+9+30, untagged: cap",
			facts{direct: of(9), transitive: of(20), repositories: of(9), services: of(9), modules: of(9), breaking: yes}, 100, report.RiskHigh,
		},
		{"55+50: cap", facts{tagged: tagged("critical-system", "payment")}, 100, report.RiskCritical},
	} {
		score := sum(c.facts.factors())
		if level := c.facts.level(score); score != c.score || level != c.level {
			t.Errorf("%s: got %g, %s; want %g, %s", c.name, score, level, c.score, c.level)
		}
	}
}
