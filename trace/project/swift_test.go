package project_test

import (
	"fmt"
	"html"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// reportedCase is one case of a report, and the verdicts that it should give, with IDs less their paths.
type reportedCase struct{ class, name, child, want string }

// expectCases gives each case a report of its own, and compares the tests that have any verdict but not-run.
func (r repo) expectCases(suite string, cases []reportedCase) {
	r.t.Helper()
	for _, c := range cases {
		r.write(files{"junit.xml": fmt.Sprintf(
			`<testsuite name="%s"><testcase classname="%s" name="%s">%s</testcase></testsuite>`,
			suite, html.EscapeString(c.class), html.EscapeString(c.name), c.child)})
		verdicts := r.open(project.Options{Results: []string{"junit.xml"}}).Trace().Verdicts
		expect(r.t, c.class+" "+c.name, describe(verdicts, func(v report.Verdict) string {
			_, name, isTest := strings.Cut(v.ID, "::")
			if !isTest || v.Verdict == trace.NotRun {
				return ""
			}
			return string(v.Verdict) + " " + name
		}), c.want)
	}
}

// Verifies: REQ-CODE
func TestSwiftTestsAndMarkers(t *testing.T) {
	t.Parallel()
	runCodeCases(t, map[string]codeCase{
		"src/Dose.swift": {
			"/* a /* b */\n Implements: REQ-1 */\nlet s = \"\"\"\n// Implements: REQ-2\n\"\"\"", ".", ". REQ-1", "",
		},
		"tests/Classic.swift": {`import XCTest
class Rig: XCTestCase {}
final class Dose: Rig, Sendable {
    /// Verifies: REQ-1
    func testRefuses() async throws { testHidden(); testTakes(1); _ = testGives(); Self.testOfType() }
    private func testHidden() {}
    func testTakes(_ n: Int) {}
    func testGives() -> Int { 1 }
    class func testOfType() {}
    #if os(Linux)
    func testReq2() {}
    #endif
}
extension Dose { func testMore() { req("REQ-3") } }
class Alarm: BaseTestCase { func testLoud() {} }
extension OtherTests { func testElsewhere() {} }
class Probe: Port { func testLine() {} }
struct ValueTests: Equatable { func testValue() {} }
extension Port { func testPort() {} }
`, "Dose::testRefuses | Dose::testReq2 | Dose::testMore | Alarm::testLoud | OtherTests::testElsewhere",
			"Dose::testRefuses REQ-1 | Dose::testReq2 REQ-2 | Dose::testMore REQ-3", ""},
		"tests/Modern.swift": {`import Testing
@Suite("Doses", .tags(.slow, .req_1))
struct Dose {
    @Test("REQ-2: refuses", arguments: ["REQ-3", Key("REQ-10")])
    func refuses(_ key: String) throws(Fault) { #expect(try #require(key) == "a") }
    struct Inner { @Test() func ´REQ-3 is empty´() {} }
}
extension Dose.Inner { @Test func added() {} }
// Verifies: REQ-10
@MainActor @Test func alone() {}
@Test(.verifies("REQ-2")) func alone(n: Int) {}
`, "Dose::refuses | Dose::Inner::REQ-3 is empty | Dose::Inner::added | alone | alone#2", `
			Dose::refuses REQ-1 | Dose::refuses REQ-2 | Dose::Inner::added REQ-1 | alone REQ-10 | alone#2 REQ-2
			Dose::Inner::REQ-3 is empty REQ-1 | Dose::Inner::REQ-3 is empty REQ-3`, ""},
		"tests/Extended.swift": {
			"@Suite(\"REQ-1\") enum A {}\nextension A { @Test func b() {} }\n" +
				"@Test func c() {}\n", "A::b | c", "A::b REQ-1", "",
		},
		"tests/DeadTests.swift": {`class A: XCTestCase {
    // Verifies: REQ-1
    private func testHidden() {}
    // Verifies: REQ-2
    @Tset func slip() {}
    // Verifies: REQ-3
    // func testOld() {}
    func testLive() {}
}`, "A::testLive", "", "unattached-marker REQ-1 | unattached-marker REQ-2 | unattached-marker REQ-3"},
	})
}

// Verifies: REQ-EVIDENCE
func TestSwiftCasesAreMatched(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{"tests/Pump-CoreTests/Dose.swift": `
class Old: XCTestCase {
    func testA() {}
    func testSkips() throws { try XCTSkipIf(true) }
    func testThroughHelper() throws { try needPump() }
    func needPump() throws { throw XCTSkip() }
}
class Off: XCTestCase {
    override func setUpWithError() throws { throw XCTSkip() }
    func testB() {}
}
struct New {
    @Test func rate() {}
    @Test(arguments: zip(a, b)) func rate(_ n: [A: B], in unit: Pair<A, B>) {}
    @Test func known() { withKnownIssue { f() } }
    struct ´when v1.2´ { @Test func ´is zero´() {} }
}
@Test func alone() {}
`}))
	const module = "Pump_CoreTests"
	r.expectCases("TestResults", []reportedCase{
		{module + ".Old", "testA", "", "passed Old::testA"},
		{module + ".Old", "testSkips", "", ""},
		{module + ".Old", "testSkips", "<failure/>", "failed Old::testSkips"},
		{module + ".Old", "testThroughHelper", "", ""},
		{module + ".Off", "testB", "", ""},
		{module + ".Off", "testInherited", "<failure/>", "failed Off::testB"},
		{module + ".New", "rate()", "", "passed New::rate"},
		{module + ".New", "rate(_:in:)", "", "passed New::rate#2"},
		{module + ".New", "rate(other:)", "", ""},
		{module + ".New", "known()", "", "skipped New::known"},
		{module + ".New.`when v1.2`", "`is zero`()", "", "passed New::when v1.2::is zero"},
		{module, "alone()", "<skipped/>", "skipped alone"},
		{"OtherTests.Old", "testA", "", ""},
	})
	r.expectCases("All tests", []reportedCase{{module + ".Old", "testSkips", "", "passed Old::testSkips"}})
	newRepo(t, basic(files{"tests/A.swift": "class A: XCTestCase { func testA() {} }"})).expectCases("", []reportedCase{
		{"AnyTests.A", "testA", "", "passed A::testA"},
		{"pump.A", "testA", "", ""},
	})
}

// Verifies: REQ-CODE-GRAPH
func TestSwiftFilesDependOnWhatTheyName(t *testing.T) {
	t.Parallel()
	code := codeOf(t, files{
		"Sources/Pump/Dose.swift":  "struct Dose {\n  func rate() -> Int { 1.clamped() }\n}\n",
		"Sources/Pump/Int.swift":   "extension Int {\n  func clamped() -> Int { self }\n}\n",
		"Sources/Pump/More.swift":  "extension Dose {\n  var isZero: Bool { true }\n}\n",
		"Sources/App/main.swift":   "import Pump\nlet dose = Dose()\nlet log = Log()\n",
		"Sources/Part/Log.swift":   "class Log {}\n",
		"Tests/OtherTests/A.swift": "let other: Dose\n",
	})
	expect(t, "edges", edgesOf(code, "imports"), `Sources/Pump/Dose.swift imports Sources/Pump/Int.swift inferred
		Sources/Pump/More.swift imports Sources/Pump/Dose.swift
		Sources/App/main.swift imports Sources/Pump/Dose.swift | Sources/App/main.swift imports Sources/Part/Log.swift`)
	expectText(t, strings.Join(edgesOf(code, "contains"), "\n"), "Dose.swift::Dose::rate", "Int.swift::Int::clamped")
}

// Verifies: REQ-RISK, REQ-INIT
func TestSwiftGherkinAndRobotTestsAreInferredAndGivenCommands(t *testing.T) {
	t.Parallel()
	const test = "struct A {\n  // Verifies: REQ-1\n  @Test func b() {}\n}\n"
	r := newRepo(t, files{
		"docs/requirements.md":    "## REQ-1 Stop\nThe pump shall stop.\n## REQ-2 Start\nThe pump shall start.\n",
		"Package.swift":           "",
		"Tests/PumpTests/A.swift": test,
		"AppTests/A.swift":        test,
		"features/a.feature":      "Feature: a\n@REQ-1\nScenario: b\n",
		"atest/a.robot":           "*** Tasks ***\nStops?\n    [Tags]    REQ-1\n",
	})
	expect(t, "links", linksOf(r.trace()), `Tests/PumpTests/A.swift::A::b Verifies REQ-1
		AppTests/A.swift::A::b Verifies REQ-1
		features/a.feature::b Verifies REQ-1 | atest/a.robot::Stops? Verifies REQ-1`)
	expect(t, "commands", describe(r.riskOf("REQ-1").Tests, func(t report.RiskTest) string { return t.Command }), `
		swift test --filter '\.A/b(\(|$)'
		robot --test 'Stops[?]' atest/a.robot`)
}
