package project_test

import (
	"fmt"
	"testing"

	"github.com/tracemark/tracemark/trace/report"
)

func contractsOf(c *report.Change) []string {
	return describe(c.Contracts, func(c report.Contract) string { return fmt.Sprint(c.Status, " ", c.Path, " ", c.Verdict) })
}

func TestChangeJudgesASchemaByAllItsFiles(t *testing.T) {
	r := newRepo(t, files{"api/query.graphql": "type Query { user: User }\n", "api/user.graphql": "type User {\n  id: ID!\n  name: String\n}\n"}).commit()
	r.replace("api/user.graphql", "  name: String\n", "")
	changed := r.uncommitted()
	expect(t, "contracts", contractsOf(changed), "modified api/query.graphql breaking")
	expect(t, "files", changed.Contracts[0].Files, "api/query.graphql | api/user.graphql")
	want := report.ContractFinding{
		Verdict: report.Breaking, Code: "field-removed", Subject: "User", Message: "the field User.name was removed", Path: "api/user.graphql", Line: 3, AtBase: true,
	}
	if got := changed.Contracts[0].Findings; len(got) != 1 || got[0] != want {
		t.Errorf("findings: got %+v, want %+v", got, want)
	}
}
