package project_test

import (
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/report"
)

// Verifies: REQ-CODE
func TestScenariosAndTheirMarkers(t *testing.T) {
	t.Parallel()
	runCodeCases(t, map[string]codeCase{
		"tests/tags.feature": {`@REQ-1
Feature: Doses
  Background:
    Given a pump
  @slow @REQ-2 # unlike REQ-3
  Scenario: Plain
    Given a 5" tube for REQ-10
      """
      @REQ-10
      Scenario: Quoted
      # Verifies: REQ-10
      Verifies: REQ-10
      """
  @REQ-3
  Rule: Night
    Scenario Outline: Plain
      Given <a>
      @REQ-10
      Examples:
        | a     |
        | REQ-2 |
  Rule: Day
    Example:
`, "Plain | Night::Plain | Day::Example", `Plain REQ-1 | Plain REQ-2 | Day::Example REQ-1
			Night::Plain REQ-1 | Night::Plain REQ-3 | Night::Plain REQ-10`, ""},
		"tests/comments.feature": {`# Verifies: REQ-1
Feature: Doses

  # Verifies: REQ-2
  @slow
  Scenario: a
    Given x
    # Verifies: REQ-3

  Scenario: b
    It is about REQ-2.
    Verifies: REQ-10
    Given x

  Scenario: REQ-2 holds
  Scenario: b
`, ". | a | b | REQ-2 holds | b#2", ". REQ-1 | a REQ-2 | a REQ-3 | b REQ-10 | REQ-2 holds REQ-2", ""},
		"tests/german.feature": {
			"# language: de\nFunktionalität: a\n@REQ-1\nSzenario: b\nAngenommen c\n@REQ-2\nSzenariogrundriss: d\n",
			"b | d", "b REQ-1 | d REQ-2", "",
		},
	})
}

// Verifies: REQ-NOTHING-VANISHES
func TestAMarkerOnNoScenarioIsRefused(t *testing.T) {
	t.Parallel()
	refused := func(text string) codeCase {
		return codeCase{"Feature: a\n\n" + text, "live", "", "unattached-marker REQ-1"}
	}
	const live = "\nScenario: live\n  Given x\n"
	runCodeCases(t, map[string]codeCase{
		"tests/background.feature": refused("@REQ-1\nBackground:\n  Given x" + live),
		"tests/slip.feature":       refused("@REQ-1\nScenaro: b\n  Given x" + live),
		"tests/comment.feature":    refused("# Verifies: REQ-1\nscenario: b\n  Given x" + live),
		"tests/title.feature":      refused("Scenaro: REQ-1\n  Given x" + live),
		"tests/off.feature":        refused("# Verifies: REQ-1\n# Scenario: b\n#   Given x\n" + live),
		"tests/sign.feature":       refused("slow @REQ-1" + live),
		"tests/last.feature":       refused(live + "@REQ-1\n"),
		"tests/rule.feature":       refused(live + "@REQ-1\nRule: empty\n"),
		"tests/open.feature": {
			"Feature: a" + live + "\"\"\"\n@REQ-1\nScenario: b\n", "live", "", "unclosed-block",
		},
		"tests/language.feature": {"# language: xx\n@REQ-1\nSzenario: b\n", "", "", "unattached-marker REQ-1"},
		"tests/test_prose.py": {
			"x = 1\n# Verifies: REQ-1\n# Scenario: b\ndef test_a(): pass", "test_a", "test_a REQ-1", "",
		},
	})
}

// The names are those that cucumber-js 12.9 and behave 1.3 write.
//
// Verifies: REQ-EVIDENCE
func TestScenariosAreMatched(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{"tests/sub/dose.feature": `Feature: Dose limits
  Scenario: Plain
  Scenario Outline: Rate <r>
    Examples: High
      | r |
      | 5 |
    Examples:
      | r |
      | 6 |
  Rule: Night
    Scenario Outline: Fixed
      Examples:
        | r |
        | 1 |
`}))
	const cucumber, behave = "Dose limits", "sub.dose.Dose limits"
	r.expectCases("", []reportedCase{
		{cucumber, "Plain", "", "passed Plain"},
		{cucumber, "Rate <r> - High - #1.1: Rate 5", "", "passed Rate <r>"},
		{cucumber, "Rate <r> - #2.1: Rate 6", "<failure/>", "failed Rate <r>"},
		{cucumber, "Night - Fixed - #1.1", "", "passed Night::Fixed"},
		{cucumber, "Night - Plain", "", ""},
		{"Other", "Plain", "", ""},
		{behave, "Plain", "<skipped/>", "skipped Plain"},
		{behave, "Rate 5 -- @1.1 High", "", "passed Rate <r>"},
		{behave, "Rate 7 -- @1.1 High", "", ""},
		{behave, "Fixed -- @1.1 ", "", "passed Night::Fixed"},
		{behave, "Gone", "<error/>", "failed Plain | failed Rate <r> | failed Night::Fixed"},
		{"other.Dose limits", "Plain", "", ""},
	})
}

// Verifies: REQ-CHANGE
func TestAnEditToAScenarioLeadsToItAlone(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{
		"tests/a.feature": "Feature: a\nScenario: b\n Given x\nScenario: c\n Given y\n",
	})).commit()
	r.replace("tests/a.feature", "Given y", "Given z")
	names := describe(r.uncommitted().Files[0].Symbols, func(s report.ChangedSymbol) string { return s.Name })
	expect(t, "changed", names, "c")
}

// Verifies: REQ-LIMITS
func TestLimitsOfGherkinAndRobot(t *testing.T) {
	t.Parallel()
	for file, c := range map[string]struct{ text, cause string }{
		"tests/size.feature": {strings.Repeat("#\n", 5<<20), "larger than 8 MiB"},
		"tests/tags.feature": {
			strings.Repeat("@a\n", 1001) + "Feature: a\n" + strings.Repeat("Scenario: b\n", 1000), "1000000 tags",
		},
		"tests/rows.feature": {
			"Feature: a\nScenario: " + strings.Repeat("<a>", 5000) +
				"\nExamples:\n|a|\n|" + strings.Repeat("b", 5000) + "|\n",
			"more than 16 MiB",
		},
		"tests/tags.robot": {
			"*** Settings ***\nTest Tags" + strings.Repeat("  a", 1001) +
				"\n*** Tasks ***\n" + strings.Repeat("b\n", 1000),
			"1000000 tags",
		},
	} {
		findings := newRepo(t, basic(files{file: c.text})).trace().Findings
		if len(findings) != 1 {
			t.Fatalf("%s gives %v", file, findings)
		}
		expectText(t, findings[0].Message, c.cause)
	}
}
