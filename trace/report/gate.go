package report

// Gate says whether the product is fit to release, which is what "check --strict" asks.
// It is worked out once, and every format only shows it.
type Gate struct {
	Outcome Outcome `json:"outcome"`
	// Summary gives the outcome and its reasons in words, as in "not fit to release: 2 gaps, 1 suspect".
	Summary string `json:"summary"`
	// Reservations says what a fit outcome does not rest on. Summary ends with them.
	Reservations []string `json:"-"`
	// These count findings. A waived gap counts only as waived.
	Violations int `json:"violations"`
	Gaps       int `json:"gaps"`
	Suspects   int `json:"suspects"`
	Waived     int `json:"waived"`
	// Unread names what was not read or not judged, although the outcome depends on it.
	Unread []string `json:"unread"`
	// CoverageChecked is set if some rule applies to an item, and ResultsGiven if a test report was read.
	CoverageChecked bool `json:"coverage_checked"`
	ResultsGiven    bool `json:"results_given"`
}

// Outcome is the answer of a Gate.
type Outcome string

// The outcomes.
const (
	// Fit has no finding but waived ones, and nothing unread.
	Fit Outcome = "fit"
	// Unfit has a finding that is not waived.
	Unfit Outcome = "unfit"
	// Unjudged has no such finding, but something unread.
	Unjudged Outcome = "unjudged"
)
