package project_test

import (
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/project"
)

// Verifies: REQ-STYLES
func TestOpenFastTraceNotation(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{
		".tracemark.yaml": `version: 1
types:
  req: {id: 'req~[\w.-]+~\d+'}
  dsn: {id: '(dsn|arch)~[\w.-]+~\d+'}
code: {components: [src], tests: [tests]}`,
		"spec.md": `## Pay
´req~pay~2´

Needs: dsn, uman

## Card payment
´dsn~pay.card~1´

1. Covers: a word that this list defines

Covers:
* [req~pay~2](#pay)

Depends:
- ´dsn~pay.cash~1´

Needs:
* impl
* utest

## Cash payment
´dsn~pay.cash~1´

Covers:
* req~pay~1

Needs: impl

<!-- oft:off -->
´dsn~example~1´
<!-- oft:on -->

# Forwards

* ´arch --> impl : req~pay~2´
`,
		"src/Card.java":       "// [impl->dsn~pay.card~1] [impl~~3 -> arch~pay~2]\nclass Card { String s = \"[impl->dsn~pay.cash~1]\"; }",
		"src/Cash.java":       "// [impl->dsn~pay.cash~2]\n// [impl>dsn~pay.cash~1]\nclass Cash {}",
		"tests/CardTest.java": "class CardTest {\n// [itest->dsn~pay.card]\n@Test void pays() {} }",
	})
	got := r.trace()
	expect(t, "items", itemsIn(got, "spec"),
		"req~pay~2: Pay | dsn~pay.card~1: Card payment | dsn~pay.cash~1: Cash payment | arch~pay~2: Forwards req~pay~2")
	expect(t, "links", linksOf(got), `dsn~pay.card~1 Covers req~pay~2 | dsn~pay.card~1 Depends dsn~pay.cash~1 | dsn~pay.cash~1 Covers req~pay~2
		arch~pay~2 Covers req~pay~2 | src/Card.java Covers dsn~pay.card~1 | src/Card.java Covers arch~pay~2
		tests/CardTest.java::CardTest::pays Covers dsn~pay.card~1`)
	expect(t, "findings", describe(got.Findings, func(f trace.Finding) string { return string(f.Code) + " " + f.ID + " " + f.Rule + "." }),
		`outdated-link req~pay~1 . | unknown-id dsn~pay.cash~2 . | unreadable-marker dsn~pay.cash~1 .
		unwanted-coverage dsn~pay.card . | unwanted-coverage req~pay~2 .
		uncovered req~pay~2 needs-uman. | uncovered dsn~pay.card~1 needs-utest. | uncovered dsn~pay.cash~1 needs-impl.`)
	expectText(t, noticesOf(got.Header), "cite no revision", "tests/CardTest.java:2")
	if start := r.impact("req~pay").Starts[0]; start.ID != "req~pay~2" || start.Key != "req~pay" {
		t.Errorf("the key names %+v", start)
	}
}

func kiroFiles() files {
	spec := `# Requirements Document

### Requirement 2

**User Story:** As a buyer, I want to pay.

1. A note that is no criterion

#### Acceptance Criteria

1. WHEN paid THEN the shop SHALL ship
1. WHEN late THEN the shop SHALL wait
1. WHEN lost THEN the shop SHALL refund
`
	return files{
		".kiro/specs/checkout/requirements.md": spec,
		".kiro/specs/returns/requirements.md":  spec + "\n### Requirement 3: Labels\n\n3.1 THE shop SHALL print a label\n",
		".kiro/specs/checkout/tasks.md":        "- [x] 1. Ship\n  - _Requirements: 2.1-2.2_\n",
		"src/label.ts":                         "// Requirements: 3.1\n// Requirements: returns/2.3\n",
		"src/vague.ts":                         "// Requirements: 2.1\n",
		"tests/pay.test.ts":                    "// Feature: checkout, Property 1\n// **Validates: Requirements 2.3**\nit('refunds', () => {});",
	}
}

// Verifies: REQ-STYLES, REQ-INIT
func TestKiroSpecifications(t *testing.T) {
	t.Parallel()
	r := newRepo(t, kiroFiles())
	got := r.trace()
	expect(t, "items", itemsIn(got, ".kiro/specs/checkout/req"), `checkout/2: As a buyer, I want to pay. | checkout/2.1: WHEN paid THEN the shop SHALL ship
		checkout/2.2: WHEN late THEN the shop SHALL wait | checkout/2.3: WHEN lost THEN the shop SHALL refund`)
	expect(t, "findings", findingsOf(got.Findings), "ambiguous-id 2.1")
	expect(t, "candidates", got.Findings[0].Candidates, "checkout/2.1 | returns/2.1")
	reached := func(id string) []string {
		return describe(r.impact(id).Downstream, func(r trace.Reached) string {
			return r.ID + map[bool]string{true: " (planned)"}[r.Via.Assumption]
		})
	}
	expect(t, "checkout/2", reached("checkout/2"),
		"checkout/2.1 | checkout/2.2 | checkout/2.3 | .kiro/specs/checkout/tasks.md (planned) | tests/pay.test.ts::refunds")
	expect(t, "returns/3", reached("returns/3"), "returns/3.1 | src/label.ts")
	expect(t, "returns/2.3", reached("returns/2.3"), "src/label.ts")
	expectText(t, noticesOf(r.impact("returns/2.1").Header), "1 ambiguous citation may concern")
}

// Verifies: REQ-NOTHING-VANISHES
func TestIDsThatAreUniqueOnlyWithinAFolder(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{
		".tracemark.yaml": `version: 1
types:
  functional: {id: 'FR-\d+', files: ["specs/*/spec.md"], scope: folder}
  success: {id: 'SC-\d+', files: ["specs/*/spec.md"], scope: folder}
code: {components: [src]}
folders: {002-search: [src/search]}
links:
  Measures: {from: [success], to: [functional]}
  Implements: {from: [component], to: [functional]}`,
		"specs/001-pay/spec.md":    "- **FR-001**: It must pay.\n- **FR-002**: It must refund.\n- **SC-001**: Fast. Measures: FR-001",
		"specs/002-search/spec.md": "- **FR-001**: It must find.",
		"src/full.py":              "# Implements: 001-pay/FR-001, 002-FR-001",
		"src/only.py":              "# Implements: FR-002",
		"src/range.py":             "# Implements: FR-001..002",
		"src/vague.py":             "# Implements: FR-001",
		"src/search/tied.py":       "# Implements: FR-001, FR-002",
	})
	got := r.trace()
	expect(t, "links", linksOf(got), `001-pay/SC-001 Measures 001-pay/FR-001 | src/full.py Implements 001-pay/FR-001
		src/full.py Implements 002-search/FR-001 | src/only.py Implements 001-pay/FR-002 | src/range.py Implements 001-pay/FR-001
		src/range.py Implements 001-pay/FR-002 | src/search/tied.py Implements 002-search/FR-001`)
	expect(t, "findings", findingsOf(got.Findings), "ambiguous-id FR-001 | unknown-id FR-002")
	_, err := r.open(project.Options{}).Impact(project.ImpactQuery{IDs: []string{"FR-001"}})
	expectError(t, err, "ambiguous", "001-pay/FR-001, 002-search/FR-001")
}
