package render

import (
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/report"
)

// This file holds the phrases that text and Markdown share.

const (
	scope        = "this repo only"
	noneObserved = "none observed here"
)

// Kind says what an item is, in the words of every format: "automated test, unit".
func Kind(item *trace.Item) string {
	if item.Type == trace.TypeUnknown {
		return "cited here, NOT VERIFIED"
	}
	kind := item.Label
	if item.Level != "" {
		kind += ", " + item.Level
	}
	if item.Withdrawn {
		kind += ", withdrawn"
	}
	if item.Repo != "" && item.External {
		kind += ", cited in sibling " + item.Repo
	} else if item.Repo != "" {
		kind += ", in sibling " + item.Repo + ", " + pinOf(item)
	}
	return kind
}

func pinOf(item *trace.Item) string {
	if item.Pin == "" {
		return "not pinned"
	}
	return "pinned to " + item.Pin
}

// Reach says how far a report looked: "this repo only", or "across 3 repositories".
func Reach(s report.Scope) string {
	if !s.AcrossRepos {
		return scope
	}
	read := 1
	for _, sibling := range s.Siblings {
		if sibling.Read {
			read++
		}
	}
	if all := 1 + len(s.Siblings); read < all {
		return fmt.Sprintf("across %d of %s", read, count(all, "repository"))
	}
	return "across " + count(read, "repository")
}

// Followed says whose links a report follows.
func Followed(s report.Scope) string {
	whose := "this repository"
	if s.AcrossRepos {
		whose += " and the siblings that were read"
	}
	return "Only links written in " + whose + " are followed. No path found means not observed, never safe."
}

// placeOf is "" for an item whose ID says where it is, or whose place is unknown.
func placeOf(item *trace.Item) string {
	if item.IsCode() || item.Path == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", item.Path, item.Line)
}

// Plural returns the plural of a type's label: "design elements", "analyses".
func Plural(label string) string { return strings.TrimPrefix(count(2, label), "2 ") }

// count words a number of things: "1 design element", "2 analyses".
func count(n int, label string) string {
	stem, _ := strings.CutSuffix(label, "y")
	switch {
	case n == 1:
	case strings.HasSuffix(label, "sis"):
		label = strings.TrimSuffix(label, "is") + "es"
	case strings.HasSuffix(label, "criterion"):
		label = strings.TrimSuffix(label, "on") + "a"
	case stem != label && stem != "" && !strings.ContainsAny(stem[len(stem)-1:], "aeiou"):
		label = stem + "ies"
	case strings.HasSuffix(label, "ss"), strings.HasSuffix(label, "x"), strings.HasSuffix(label, "ch"), strings.HasSuffix(label, "sh"):
		label += "es"
	case !strings.HasSuffix(label, "s"):
		label += "s"
	}
	return fmt.Sprintf("%d %s", n, label)
}

func impactTotals(r *report.Impact) string {
	var groups []string
	for _, group := range r.Groups() {
		groups = append(groups, count(len(group), group[0].Label))
	}
	if len(groups) == 0 {
		groups = []string{"none"}
	}
	return fmt.Sprintf("starts: %d · downstream: %s · upstream origins: %d — %s", len(r.Starts), strings.Join(groups, ", "), len(r.Origins), Reach(r.Scope))
}

// verdicts gives the words for each item's verdict.
type verdicts map[trace.Ref]string

func verdictsOf(list []report.Verdict) verdicts {
	all := verdicts{}
	for _, v := range list {
		if all[v.Ref()] = string(v.Verdict); v.Typed {
			all[v.Ref()] += " (typed, not measured)"
		}
	}
	return all
}

// verdictTotals counts the verdicts, worst first.
func verdictTotals(list []report.Verdict) string {
	totals := map[string]int{}
	for _, v := range list {
		totals[string(v.Verdict)]++
	}
	var parts []string
	for _, verdict := range []string{"failed", "not-run", "skipped", "passed", "untested"} {
		parts = append(parts, fmt.Sprintf("%d %s", totals[verdict], verdict))
	}
	return strings.Join(parts, ", ")
}

func findingKinds() []codes.Kind {
	return []codes.Kind{codes.Violation, codes.Gap, codes.Suspect}
}

// newFindings returns the findings of one kind that are not known from an earlier revision.
func newFindings(r *report.Check, kind codes.Kind) []trace.Finding {
	var findings []trace.Finding
	for _, f := range r.Findings {
		if f.Kind == kind && !f.Known {
			findings = append(findings, f)
		}
	}
	return findings
}

func checkTotals(r *report.Check) string {
	totals := fmt.Sprintf("items: %d · links: %d", r.Items, r.Links)
	known := len(r.Findings)
	for _, kind := range findingKinds() {
		found := len(newFindings(r, kind))
		totals += fmt.Sprintf(" · %ss: %d", kind, found)
		known -= found
	}
	if r.NewSince != "" {
		totals += fmt.Sprintf(" · known from %s: %d", r.NewSince, known)
	}
	if r.Passed {
		return totals + " — passed"
	}
	return totals + " — FAILED"
}

func caseMatches(c report.Case) string {
	if len(c.Candidates) == 0 {
		return "matches no test"
	}
	return "may be " + strings.Join(c.Candidates, " or ")
}
