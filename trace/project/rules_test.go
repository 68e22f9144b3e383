package project_test

import (
	"os"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/project"
)

// Verifies: REQ-GATE
func TestRules(t *testing.T) {
	t.Parallel()
	got := newRepo(t, files{
		".tracemark.yaml": `version: 1
types:
  requirement: {id: 'REQ-\d+', required: [Owner], fields: {Verify-by: [test, analysis]}}
code: {components: [src], tests: [tests], levels: {unit: [tests/unit], system: [tests/system]}}
links:
  Refines: {from: [requirement], to: [requirement]}
  Assumes: {from: [requirement, test], to: [requirement], assumption: true}
  Implements: {from: [component], to: [requirement]}
  Verifies: {from: [test], to: [requirement]}
rules:
  - {name: accepted, type: requirement, needs: verifies, level: system, where: {Verify-by: test}}
  - {name: traced, type: component, cites: Implements}`,
		"a.md": `## REQ-1
Owner: QA
Verify-by: Test
Prose right below the field.
## REQ-2
Owner: QA
Verify-by: analysis, test (on the rig)
Refines: REQ-3
## REQ-3
Verify-by: guess
Refines: REQ-2
## REQ-4
Owner:
Verfy-by: test
Assumes: REQ-5
## REQ-5
Owner: QA
Assumes: REQ-4
Refines: REQ-5`,
		"src/linked.py":          "# Implements: REQ-1",
		"src/orphan.py":          "",
		"tests/unit/test_a.py":   "def test_a(): 'Verifies: REQ-1'",
		"tests/system/test_b.py": "def test_b(): 'Verifies: REQ-2 Assumes: REQ-1'",
	}).trace()
	expect(t, "findings", findingsOf(got.Findings), `cycle REQ-2 | cycle REQ-5 | missing-field REQ-3 | missing-field REQ-4
		disallowed-value REQ-3 | misspelt-field REQ-4 | uncovered REQ-1 | orphan src/orphan.py
		field-unset REQ-4 | field-unset REQ-5`)
	expectText(t, got.Findings[0].Message, "REQ-2 → REQ-3 → REQ-2")
}

// Verifies: REQ-NOTHING-VANISHES
func TestCheckRefusesToPassOnNothing(t *testing.T) {
	t.Parallel()
	_, err := newRepo(t, files{".tracemark.yaml": basicConfig, "docs/a.md": "# Nothing yet", "src/a.py": ""}).check(project.CheckQuery{})
	expectError(t, err, "found no item", `'DSN-\d+' in docs/*.md`)
}

func TestConfigurationFaultsNameTheirLineAndRemedy(t *testing.T) {
	t.Parallel()
	const types = "version: 1\ntypes: {r: {id: 'R-\\d+', fields: {By: [test]}}}\n"
	const links = types + "links: {Verifies: {from: [test], to: [r]}}\n"
	for text, want := range map[string]string{
		"":                                                            ":1: no settings found",
		"name: a":                                                     ":1: the version is missing",
		"version: 2\nnew: key":                                        ":1: version 2 is newer than this tracemark reads (1); upgrade",
		"version: 1\nexlude: a":                                       `:2: unknown key "exlude"; the nearest valid key is "exclude"`,
		"version: 1\ntypes:\n  r:\n    file: a":                       `:4: unknown key "types.r.file"; the nearest valid key is "files"`,
		"version: 1\nname: a\nname: b":                                `:3: key "name" repeats line 2`,
		"version: 1\ncode:\n\ttests: a":                               ":3: not valid YAML",
		"version: 1\n---\nname: a":                                    "a second YAML document",
		"version: 1\ntypes: {r: {id: '('}}":                           ":2: types.r.id: '(' is not a usable regular expression",
		"version: 1\ntypes: {r: {id: 'a*'}}":                          "matches the empty string",
		"version: 1\ntypes: {test: {id: a}}":                          "belongs to a built-in type",
		"version: 1\nexclude: ['docs\\old']":                          `separated by "/"`,
		"version: 1\nexclude: ['[a']":                                 "not a usable glob",
		types + "links: {V: {from: [tests], to: [r]}}":                `:3: links.V names the unknown type "tests"; the nearest is "test"`,
		types + "baselines: {b: {tags: v, covers: [req]}}":            `:3: baselines.b names the unknown type "req"`,
		links + "rules: [{type: r, needs: Verify}]":                   `:4: rule r-verify names the unknown link "Verify"; the nearest is "Verifies"`,
		links + "rules: [{type: test, needs: Verifies}]":              "can never be met",
		links + "rules: [{type: r, needs: Verifies, level: unit}]":    `names the level "unit", but none is defined`,
		links + "rules: [{type: r, needs: Verifies, where: {By: t}}]": `unknown By value "t"`,
	} {
		_, err := project.Open(newRepo(t, files{".tracemark.yaml": text}).dir, project.Options{})
		expectError(t, err, ".tracemark.yaml:", want)
	}
	_, err := project.Open(newRepo(t, files{".tracemark.yml": "version: 1"}).dir, project.Options{})
	expectError(t, err, "rename it to .tracemark.yaml")
}

func TestConfigurationAsPeopleWriteIt(t *testing.T) {
	t.Parallel()
	got := newRepo(t, files{
		".tracemark.yaml": inUTF16("---\r\nversion: \"1\"\r\nexclude: ./docs/old/\r\ntypes:\r\n  a: &shared\r\n    id: A-\\d+\r\n    files: docs\r\n  b:\r\n    <<: *shared\r\n    id: B-\\d+\r\nlinks:\r\n"),
		"docs/x.md":       "# A-1\n# B-1", "docs/old/x.md": "# A-1", "y.md": "# B-2",
	}).at("docs").trace()
	expect(t, "items", idsOf(got.Items), "A-1 | B-1")
	expect(t, "findings", findingsOf(got.Findings), "outside-files B-2")
}

func example(t *testing.T) repo {
	t.Helper()
	r := newRepo(t, nil)
	r.must(os.CopyFS(r.dir, os.DirFS("../../testdata/mini")))
	r.at("service").commit()
	r.at("client").commit()
	return r
}

// Verifies: REQ-SOURCES
func TestUnreadSourcesStayVisible(t *testing.T) {
	t.Parallel()
	r := example(t)
	client := r.at("client")
	expect(t, "an external clause", describe(client.impact("AGR-3").Downstream, func(r trace.Reached) string { return r.ID }),
		"REQ-CLI-01 | DSN-CLI-01 | src/client/api.py | tests/unit/test_api.py::test_an_upload_is_retried")
	expect(t, "through an assumption", client.impact("service:DSN-SVC-02").Candidate, "DSN-CLI-01 | DSN-SVC-02")
	expect(t, "origins", idsOf(client.impact("DSN-CLI-01").Origins), "AGR-3")
	client.replace("docs/design/client-design.md", "DSN-SVC-02", "DSN-SVC-02, DSN-SVC-09")
	expect(t, "with the sibling", client.violations(), "unknown-id DSN-SVC-09")

	r.write(files{"service/.tracemark.yaml": "version: 9"})
	r.must(os.RemoveAll(r.path("ledger")))
	expect(t, "without it", client.violations(), "")
	expect(t, "left out", client.impact("DSN-SVC-09").LeftOut, "DSN-SVC-09")
	_, err := client.check(project.CheckQuery{Strict: true})
	expectError(t, err, "external agreement: NOT VERIFIED", "sibling service: NOT VERIFIED", "upgrade")
	_, err = client.open(project.Options{}).Impact(project.ImpactQuery{IDs: []string{"REQ-CLI-1", "REQ-CLI-01", "REQ-SVC-03"}})
	expectError(t, err, "REQ-CLI-1: not seen; nearest: REQ-CLI-01", "REQ-SVC-03: not seen", "cannot read ../ledger/agreement.md")
}

func TestAnIDThatTwoRepositoriesShareIsQualified(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{
		"a/.tracemark.yaml": `version: 1
types: {r: {id: 'R-\d+'}}
siblings: {b: {path: ../b, id: 'R-\d+'}}
links: {Refines: {from: [r], to: [r]}}
baselines: {release: {tags: "v*", covers: [r]}}`,
		"a/a.md":            "# R-1\nRefines: b:R-1\n# R-3\nRefines: R-1, R-2",
		"b/.tracemark.yaml": "version: 1\ntypes: {r: {id: 'R-\\d+'}}",
		"b/b.md":            "# R-1\n# R-2",
	}).at("a")
	expect(t, "the sibling's", r.impact("b:R-1").Candidate, "b:R-1 | R-1 | R-3")
	expect(t, "its own", r.impact("R-1").Candidate, "R-1 | R-3")
	expect(t, "only the sibling's", r.impact("R-2").Candidate, "R-2 | R-3")
}
