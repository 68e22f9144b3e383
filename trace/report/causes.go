package report

import (
	"cmp"
	"iter"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
)

// SharedCause stands for many findings that one line of configuration would settle.
type SharedCause struct {
	Count int        `json:"count"`
	Code  codes.Code `json:"code"`
	// Repo is the sibling that has the findings, and whose configuration is meant, or "".
	Repo string `json:"repo,omitempty"`
	// Cause, Key and Line are those of a [trace.Setting].
	Cause string `json:"cause"`
	Key   string `json:"key"`
	Line  string `json:"line"`
	// First holds the places of the first few findings.
	First []trace.Place `json:"-"`
}

// Covers reports whether a finding has this cause.
func (c SharedCause) Covers(f trace.Finding) bool {
	return f.Code == c.Code && f.Repo == c.Repo && f.Setting == trace.Setting{Cause: c.Cause, Key: c.Key, Line: c.Line}
}

// SharedCauses returns the causes that many listed findings have, the most common first.
func SharedCauses(findings []trace.Finding) []SharedCause {
	const many, placesKept = 50, 3
	type identity struct {
		code    codes.Code
		repo    string
		setting trace.Setting
	}
	var causes []SharedCause
	position := map[identity]int{}
	for _, f := range findings {
		if !IsListed(f) || f.Setting == (trace.Setting{}) {
			continue
		}
		id := identity{f.Code, f.Repo, f.Setting}
		if _, seen := position[id]; !seen {
			position[id] = len(causes)
			causes = append(causes, SharedCause{
				Code: f.Code, Repo: f.Repo, Cause: f.Setting.Cause, Key: f.Setting.Key, Line: f.Setting.Line,
			})
		}
		cause := &causes[position[id]]
		cause.Count++
		if len(cause.First) < placesKept {
			cause.First = append(cause.First, f.Place)
		}
	}
	causes = slices.DeleteFunc(causes, func(c SharedCause) bool { return c.Count < many })
	slices.SortStableFunc(causes, func(a, b SharedCause) int { return cmp.Compare(b.Count, a.Count) })
	return causes
}

// IsListed reports whether text and Markdown list a finding. They only count one that is known or waived.
func IsListed(f trace.Finding) bool { return !f.Known && f.Waiver == nil }

// Fold splits the listed findings of one kind into the causes to say once, and the findings to say one by one.
func (r *Check) Fold(kind codes.Kind) (causes []SharedCause, single []trace.Finding) {
	isSaid := make([]bool, len(r.SharedCauses))
	for f := range r.Listed(kind) {
		at := slices.IndexFunc(r.SharedCauses, func(c SharedCause) bool { return c.Covers(f) })
		if at < 0 || r.ListAll {
			single = append(single, f)
		} else {
			isSaid[at] = true
		}
	}
	for i, cause := range r.SharedCauses {
		if isSaid[i] {
			causes = append(causes, cause)
		}
	}
	return causes, single
}

// Listed returns the findings of one kind that are neither waived nor known from an earlier revision.
func (r *Check) Listed(kind codes.Kind) iter.Seq[trace.Finding] {
	return func(yield func(trace.Finding) bool) {
		for _, f := range r.Findings {
			if f.Kind == kind && IsListed(f) && !yield(f) {
				return
			}
		}
	}
}
