package project_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// besideFaulty returns a repository whose sibling has these files, as a checkout and then as an export.
func besideFaulty(t *testing.T, sibling files) (checkout, exported repo) {
	t.Helper()
	checkout = newRepo(t, files{
		".tracemark.yaml": "version: 1\ntypes: {top: {id: 'TOP-\\d+'}}\nsiblings: {sib: {path: ../sib}}\n",
		"top.md":          "## TOP-1 Top\n",
	})
	checkout.at("../sib").write(sibling)
	export, err := json.Marshal(checkout.at("../sib").open(project.Options{Provenance: true}).Trace())
	checkout.must(err)
	exported = checkout.at("../exported")
	exported.write(files{
		".tracemark.yaml": "version: 1\ntypes: {top: {id: 'TOP-\\d+'}}\nsiblings: {sib: {path: ../sib, export: sib.json}}\n",
		"top.md":          "## TOP-1 Top\n",
		"sib.json":        string(export),
	})
	return checkout, exported
}

func TestOnlyPlacesInASiblingsFindingsAreRelocated(t *testing.T) {
	t.Parallel()
	checkout, exported := besideFaulty(t, files{
		".tracemark.yaml": `version: 1
types: {requirement: {id: 'REQ-\d+', files: ["my docs/*.md"], fields: {Due: [soon]}}}
links: {Refines: {from: [requirement], to: [requirement]}}
`,
		"my docs/a b.md": "## REQ-1 One\n\n- Due: due at 10:30\n- Refines: REQ-9\n",
		"my docs/c.md":   "## REQ-1 Again\n",
		"else where.md":  "## REQ-9 Astray\n",
	})
	for _, r := range []repo{checkout, exported} {
		var said strings.Builder
		for _, f := range r.open(project.Options{AcrossRepos: true}).Trace().Findings {
			fmt.Fprintf(&said, "%s; %s\n", f.Message, f.Fix)
		}
		expectText(t, said.String(),
			`in sib: REQ-1 has Due "due at 10:30", which is not allowed`,
			"in sib: REQ-1 is also declared at ../sib/my docs/a b.md:1;",
			"; move the declaration at ../sib/else where.md:1\n")
	}
}

func TestEveryWalkSaysThatASiblingsLinksWereDropped(t *testing.T) {
	t.Parallel()
	checkout, exported := besideFaulty(t, basic(files{"src/a.py": "# Implements: REQ-99\n"}))
	for _, r := range []repo{checkout, exported} {
		p := r.open(project.Options{AcrossRepos: true})
		impact, errImpact := p.Impact(project.ImpactQuery{IDs: []string{"TOP-1"}})
		risk, errRisk := p.Risk(project.RiskQuery{Target: "TOP-1"})
		item, errItem := p.Item("TOP-1")
		r.must(errors.Join(errImpact, errRisk, errItem))
		for _, header := range []report.Header{impact.Header, risk.Header, item.Header, p.Matrix().Header} {
			expectText(t, noticesOf(header), "links: some were dropped because of 1 violation")
		}
	}
}
