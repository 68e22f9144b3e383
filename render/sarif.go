package render

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/report"
)

// These types are the part of SARIF 2.1.0 that a check needs.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
		Properties  sarifProperties   `json:"properties"`
	}
	sarifProperties struct {
		Provenance *report.Provenance `json:"provenance,omitempty"`
		Passed     bool               `json:"passed"`
		Gate       *report.Gate       `json:"gate"`
		// LeftOut counts the findings that a limit keeps out of the results.
		LeftOut int `json:"leftOut,omitempty"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version,omitempty"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               codes.Code `json:"id"`
		ShortDescription sarifText  `json:"shortDescription"`
		FullDescription  sarifText  `json:"fullDescription"`
		Help             sarifText  `json:"help"`
	}
	sarifInvocation struct {
		ExecutionSuccessful bool                `json:"executionSuccessful"`
		Notifications       []sarifNotification `json:"toolExecutionNotifications"`
	}
	sarifNotification struct {
		Level   string    `json:"level"`
		Message sarifText `json:"message"`
	}
	sarifResult struct {
		RuleID        codes.Code         `json:"ruleId"`
		Level         string             `json:"level"`
		Message       sarifText          `json:"message"`
		Locations     []sarifLocation    `json:"locations"`
		BaselineState string             `json:"baselineState,omitempty"`
		Suppressions  []sarifSuppression `json:"suppressions,omitempty"`
		Fingerprints  struct {
			Finding string `json:"tracemarkFinding/v1"`
			// Alert is the only fingerprint that GitHub reads. Left to itself, it goes by the line alone.
			Alert string `json:"primaryLocationLineHash"`
		} `json:"partialFingerprints"`
	}
	sarifSuppression struct {
		Kind          string `json:"kind"`
		Status        string `json:"status"`
		Justification string `json:"justification"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region sarifRegion `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
)

// sarifLogOf holds the findings that it is given. Those that fail the run are errors, and notices are notifications.
func sarifLogOf(r *report.Check, findings []trace.Finding) *sarifLog {
	run := sarifRun{Results: []sarifResult{}}
	run.Properties = sarifProperties{r.Provenance, r.Passed, r.Gate, len(r.Findings) - len(findings)}
	driver := sarifDriver{Name: "tracemark", Rules: []sarifRule{}}
	if r.Provenance != nil {
		driver.Version = r.Provenance.Version
	}
	seen := map[string]int{}
	for _, f := range findings {
		if !slices.ContainsFunc(driver.Rules, func(rule sarifRule) bool { return rule.ID == f.Code }) {
			driver.Rules = append(driver.Rules, sarifRuleOf(f))
		}
		seen[f.Fingerprint]++
		result := sarifResultOf(r, f)
		result.Fingerprints.Alert = fmt.Sprintf("%s:%d", f.Fingerprint, seen[f.Fingerprint])
		run.Results = append(run.Results, result)
	}
	notifications := limitNotifications(len(findings), len(r.Findings))
	for _, notice := range r.Notices {
		notifications = append(notifications, sarifNotification{"note", sarifMessage(notice.Message)})
	}
	run.Tool.Driver = driver
	run.Invocations = []sarifInvocation{{ExecutionSuccessful: true, Notifications: notifications}}
	return &sarifLog{
		Schema:  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		Version: "2.1.0",
		Runs:    []sarifRun{run},
	}
}

// sarifRuleOf describes a code. A sibling's export may hold one that only a later release knows.
func sarifRuleOf(f trace.Finding) sarifRule {
	meaning := cmp.Or(f.Code.Meaning(), "A "+string(f.Kind)+" that a later tracemark found") + "."
	return sarifRule{
		ID:               f.Code,
		ShortDescription: sarifMessage(meaning),
		FullDescription:  sarifMessage(fmt.Sprintf("%s This is a %s.", meaning, f.Kind)),
		Help:             sarifMessage(meaning + " The message of each result ends with its fix."),
	}
}

func sarifLevelOf(r *report.Check, f trace.Finding) string {
	switch {
	case f.Known || f.Waiver != nil:
		return "note"
	case r.Fails(f):
		return "error"
	}
	return "warning"
}

func sarifResultOf(r *report.Check, f trace.Finding) sarifResult {
	result := sarifResult{RuleID: f.Code, Level: sarifLevelOf(r, f)}
	result.Message = sarifMessage(f.Message + ". Fix: " + f.Fix + ".")
	switch {
	case f.Known:
		result.BaselineState = "unchanged"
	case r.NewSince != "":
		result.BaselineState = "new"
	}
	if w := f.Waiver; w != nil {
		justification := fmt.Sprintf("%s, %s: %s", w.By, w.Date, w.Reason)
		result.Suppressions = []sarifSuppression{{"external", "accepted", justification}}
	}
	// GitHub requires a path and all four ends of a region. A finding has no column, so it stands at its line's start.
	var location sarifLocation
	location.Physical.Artifact.URI = (&url.URL{Path: cmp.Or(path.Join(r.Prefix, f.Path), ".")}).String()
	line := max(f.Line, 1)
	location.Physical.Region = sarifRegion{StartLine: line, StartColumn: 1, EndLine: line, EndColumn: 1}
	result.Locations = []sarifLocation{location}
	result.Fingerprints.Finding = f.Fingerprint
	return result
}

// sarifMessage escapes what SARIF reads as a placeholder or as an embedded link.
func sarifMessage(text string) sarifText {
	return sarifText{strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`).Replace(text)}
}
