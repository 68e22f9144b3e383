package render

import (
	"cmp"
	"fmt"
	"io"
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
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version,omitempty"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               codes.Code `json:"id"`
		ShortDescription sarifText  `json:"shortDescription"`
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
			Region struct {
				StartLine int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
)

// CheckSARIF writes a check as SARIF 2.1.0. Findings that fail the run are errors, and notices are notifications.
func CheckSARIF(w io.Writer, r *report.Check) error {
	run := sarifRun{Results: []sarifResult{}, Properties: sarifProperties{r.Provenance, r.Passed, r.Gate}}
	driver := sarifDriver{Name: "tracemark", Rules: []sarifRule{}}
	if r.Provenance != nil {
		driver.Version = r.Provenance.Version
	}
	for _, f := range r.Findings {
		if !slices.ContainsFunc(driver.Rules, func(rule sarifRule) bool { return rule.ID == f.Code }) {
			driver.Rules = append(driver.Rules, sarifRuleOf(f))
		}
		run.Results = append(run.Results, sarifResultOf(r, f))
	}
	invocation := sarifInvocation{ExecutionSuccessful: true, Notifications: []sarifNotification{}}
	for _, notice := range r.Notices {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"note", sarifMessage(notice.Message)})
	}
	run.Tool.Driver, run.Invocations = driver, []sarifInvocation{invocation}
	return JSON(w, &sarifLog{
		Schema:  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		Version: "2.1.0",
		Runs:    []sarifRun{run},
	})
}

// sarifRuleOf describes a code. A sibling's export may hold one that only a later release knows.
func sarifRuleOf(f trace.Finding) sarifRule {
	meaning := cmp.Or(f.Code.Meaning(), "A "+string(f.Kind)+" that a later tracemark found")
	return sarifRule{ID: f.Code, ShortDescription: sarifMessage(meaning + ".")}
}

func sarifResultOf(r *report.Check, f trace.Finding) sarifResult {
	result := sarifResult{RuleID: f.Code, Level: "warning", Message: sarifMessage(f.Message + ". Fix: " + f.Fix + ".")}
	if r.Fails(f) {
		result.Level = "error"
	}
	switch {
	case f.Known:
		result.Level, result.BaselineState = "note", "unchanged"
	case r.NewSince != "":
		result.BaselineState = "new"
	}
	if w := f.Waiver; w != nil {
		result.Level = "note"
		result.Suppressions = []sarifSuppression{{"external", "accepted", fmt.Sprintf("%s, %s: %s", w.By, w.Date, w.Reason)}}
	}
	var location sarifLocation
	location.Physical.Artifact.URI = (&url.URL{Path: path.Join(r.Prefix, f.Path)}).String()
	location.Physical.Region.StartLine = max(f.Line, 1)
	result.Locations, result.Fingerprints.Finding = []sarifLocation{location}, f.Fingerprint
	return result
}

// sarifMessage escapes what SARIF reads as a placeholder or as an embedded link.
func sarifMessage(text string) sarifText {
	return sarifText{strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`).Replace(text)}
}
