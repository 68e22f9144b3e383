package report

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
)

// Check is every finding of one run, and whether they fail the gate that was asked for.
type Check struct {
	Header
	// Passed is the answer to what this run asked, and Gate to whether the product is fit to release.
	Passed bool  `json:"passed"`
	Gate   *Gate `json:"gate"`
	// Items and Links count what this repository declares and writes.
	Items int `json:"item_count"`
	Links int `json:"link_count"`
	// Findings is sorted by kind, then place.
	Findings []trace.Finding `json:"findings"`
	// SharedCauses holds what many of the findings have in common. Those stay in Findings.
	SharedCauses []SharedCause `json:"shared_causes,omitempty"`
	// ListAll has text and Markdown list each finding, in place of a cause that it shares.
	ListAll bool `json:"-"`
	// FailOn lists the kinds of finding that fail this run, unless they are known or waived.
	FailOn []codes.Kind `json:"fail_on"`
	// FailOnSkipped is set if the gap of a skipped test fails it too.
	FailOnSkipped bool `json:"fail_on_skipped,omitempty"`
	// NewSince is the revision whose findings are marked as known, or "".
	NewSince string `json:"new_since,omitempty"`
	// Verdicts is nil unless test results were given or typed.
	Verdicts []Verdict `json:"verdicts,omitzero"`
	// Unmatched holds the cases in the test results that match no test, or several.
	Unmatched []Case `json:"unmatched_cases,omitzero"`
	// Prefix is the root's path within its git repository, with a final slash, or "".
	// Annotations need it, because their hosts take paths from the top of the repository.
	Prefix string `json:"-"`
}

// Fails reports whether a finding fails the run.
func (r *Check) Fails(f trace.Finding) bool {
	isAskedFor := slices.Contains(r.FailOn, f.Kind) || (r.FailOnSkipped && f.Code == codes.TestSkipped)
	return isAskedFor && IsListed(f)
}

// Case is one case of a test report.
type Case struct {
	Report  string        `json:"report"`
	Name    string        `json:"name"`
	Verdict trace.Verdict `json:"verdict"`
	// Candidates holds the tests that the case may be, if there are several.
	Candidates []string `json:"candidates"`
}
