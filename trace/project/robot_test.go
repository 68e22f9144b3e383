package project_test

import "testing"

// Verifies: REQ-CODE
func TestRobotTestsAndMarkers(t *testing.T) {
	t.Parallel()
	runCodeCases(t, map[string]codeCase{
		"tests/tags.robot": {`*** Test Cases ***
Default
    Log    REQ-10
    Log    Verifies: REQ-10
Own
    [Tags]    slow    # not REQ-10
    # nor this
    ...    REQ-3
None    [tags]    NONE
Removed
    [Tags]    -req-*
REQ-10 in a name    Stop
*** Keywords ***
Stop
    Log    x
*** setting ***
Force Tags    REQ-1
Default Tags    REQ-2
*** Comments ***
Not a test
`, "Default | Own | None | Removed | REQ-10 in a name", `Default REQ-1 | Default REQ-2 | Own REQ-1 | Own REQ-3
			None REQ-1 | REQ-10 in a name REQ-1 | REQ-10 in a name REQ-2 | REQ-10 in a name REQ-10`, ""},
		"tests/comments.robot": {`*** Settings ***
Documentation    Verifies: REQ-1
*** Tasks ***
# Verifies: REQ-2
A
    Log    x
    # Verifies: REQ-3

B
    [Documentation]    It is about REQ-1.
    ...    Verifies: REQ-2,
    ...    REQ-10
    Log    x
C
    Log    x    # Verifies: REQ-3
`, ". | A | B | C", ". REQ-1 | A REQ-2 | A REQ-3 | B REQ-2 | B REQ-10 | C REQ-3", ""},
		"tests/pipes.robot": {
			"| *** Test Cases *** |\n| A  b | [Tags] | REQ-1 |\n" +
				"| | ... | REQ-2\n| C |\n|\u00a0|\u00a0[Tags] | REQ-3 |\n",
			"A  b | C", "A  b REQ-1 | A  b REQ-2 | C REQ-3", "",
		},
		"tests/helper.robot": {
			"*** Test Cases ***\nA\n  given rate_is 5\n" +
				"*** Keywords ***\nRate Is ${n}\n  # Verifies: REQ-1\n  Log  x\n" +
				"Unused\n  # Verifies: REQ-2\n  Log  x\n",
			". | A", ". REQ-1", "unrun-function Unused",
		},
	})
}

// Verifies: REQ-NOTHING-VANISHES
func TestATagOnNoRobotTestIsRefused(t *testing.T) {
	t.Parallel()
	refused := func(text string) codeCase {
		return codeCase{"*** Test Cases ***\nA\n  Log  x\n" + text, "A", "", "unattached-marker REQ-1"}
	}
	runCodeCases(t, map[string]codeCase{
		"tests/slip.robot":     refused("  [Tag]  REQ-1"),
		"tests/space.robot":    refused("  [Tags] REQ-1"),
		"tests/twice.robot":    refused("  [Tags]\n  [Tags]  REQ-1"),
		"tests/setting.robot":  refused("*** Settings ***\nTest Tgas  REQ-1"),
		"tests/section.robot":  refused("*** Tests ***\nB\n  [Tags]  REQ-1"),
		"tests/keyword.robot":  refused("*** Keywords ***\nB\n  [Tags]  REQ-1"),
		"tests/__init__.robot": {"*** Settings ***\nTest Tags  REQ-1\n", "", "", "unattached-marker REQ-1"},
		"tests/off.robot": {
			"*** Tasks ***\n# Verifies: REQ-1\n# Old\n#    Log    x\n" +
				"\nA\n  Log  x\n", "A", "", "unattached-marker REQ-1",
		},
	})
}

// The classes are written as Robot Framework 7 writes them.
//
// Verifies: REQ-EVIDENCE
func TestRobotCasesAreMatched(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{
		"tests/01__sub_dir/dose.v2_limits.robot": "*** Test Cases ***\nFirst \\# one\n  Log  x\n",
		"tests/named.robot":                      "*** Settings ***\nName  Alarms\n*** Tasks ***\nLoud\n  Log  x\n",
	}))
	const first = "passed First \\# one"
	r.expectCases("", []reportedCase{
		{"Tests.Sub Dir.Dose.V2 Limits", "First # one", "", first},
		{"Dose.V2 Limits", "First # one", "", first},
		{"Repo.Tests.Sub Dir.Dose.V2 Limits", "First # one", "", first},
		{"Sub Dir & Alarms.Sub Dir.Dose.V2 Limits", "First # one", "", first},
		{"Other.Dose.V2 Limits", "First # one", "", ""},
		{"Tests.Alarms", "Loud", "<skipped/>", "skipped Loud"},
		{"Tests.Alarms", "Made at run time", "<failure/>", "failed Loud"},
		{"Tests.Named", "Loud", "", ""},
		{"tests.alarms", "Loud", "", ""},
	})
}
