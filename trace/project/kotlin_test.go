package project_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// Verifies: REQ-CODE
func TestKotlinTestsAndMarkers(t *testing.T) {
	t.Parallel()
	got := newRepo(t, basic(files{
		"src/Dose.kt": "/** Doses. /* Not the end. */\n * Implements: REQ-1\n */\nclass Dose",
		"tests/a.kt": `package a

import b.C

class DoseTest {
    /** Verifies: REQ-1 */
    @Test
    fun ´refuses a key´() {
        val text = """
            // Verifies: REQ-10
            @Test fun quoted() {}
        """
    }

    /* A note; /* and one inside it. */ */
    @Tag("REQ-2") @ParameterizedTest
    fun rate(n: Int) {}

    @RepeatedTest(2) @DisplayName("REQ-3: again")
    fun again() {}

    @org.junit.jupiter.api.TestFactory
    fun made() = listOf(1)

    @Test @Disabled("later")
    fun ´REQ-2 is off´() {}

    // Verifies: REQ-10
    fun ´lost its annotation´() {}

    // Verifies: REQ-3
    @Nested
    inner class ´when empty´ {
        @Test fun zero() {}
    }
}

@Test
@Tag("REQ-1")
fun alone() {
}

fun helper() {}
`,
	})).trace()
	expect(t, "items", itemsIn(got, "tests/"), `tests/a.kt::DoseTest::refuses a key
		tests/a.kt::DoseTest::rate | tests/a.kt::DoseTest::again | tests/a.kt::DoseTest::made
		tests/a.kt::DoseTest::REQ-2 is off | tests/a.kt::DoseTest::when empty::zero | tests/a.kt::alone`)
	expect(t, "links", linksOf(got), `src/Dose.kt Implements REQ-1
		tests/a.kt::DoseTest::refuses a key Verifies REQ-1
		tests/a.kt::DoseTest::rate Verifies REQ-2
		tests/a.kt::DoseTest::again Verifies REQ-3
		tests/a.kt::DoseTest::REQ-2 is off Verifies REQ-2
		tests/a.kt::DoseTest::when empty::zero Verifies REQ-3
		tests/a.kt::alone Verifies REQ-1`)
	expect(t, "findings", findingsOf(got.Findings), "unattached-marker REQ-10")
}

// The grammar takes several of these for expressions.
//
// Verifies: REQ-CODE
func TestAnAnnotatedKotlinClassIsAClass(t *testing.T) {
	t.Parallel()
	content := files{}
	var want []string
	for _, annotations := range []string{`@Tag("REQ-1")`, "@Tag(\"REQ-1\")\n@With(A::class)", "@X\n@Tag(\"REQ-1\")"} {
		for _, head := range []string{"class T", "open class T()", "internal abstract class T", "object T"} {
			file := fmt.Sprintf("tests/%d.kt", len(want))
			content[file] = "import b.C\n\n" + annotations + "\n" + head + " {\n  @Test fun a() {}\n}\n\nfun z() {}\n"
			want = append(want, file+"::T::a Verifies REQ-1")
		}
	}
	expect(t, "links", linksOf(newRepo(t, basic(content)).trace()), strings.Join(want, "\n"))
}

// Verifies: REQ-EVIDENCE
func TestKotlinCasesAreMatched(t *testing.T) {
	t.Parallel()
	const file = "tests/kotlin/dose/DoseTest.kt"
	r := newRepo(t, basic(files{file: `package com.example.dose
class DoseTest {
    @Test fun ´refuses a key´() {}
    @Test fun ´refuses a key (twice)´() {}
    @Nested inner class ´when empty´ {
        @Test fun zero() {}
    }
}
@Test fun alone() {}
`}))
	const class = "com.example.dose.DoseTest"
	for _, c := range []struct{ class, name, want string }{
		{class, "refuses a key()", "DoseTest::refuses a key"},
		{class, "refuses a key", "DoseTest::refuses a key"},
		{class, "refuses a key$pump_core_test()", "DoseTest::refuses a key"},
		{class, "refuses a key(int)[2]", "DoseTest::refuses a key"},
		{class, "refuses a key{String}[1]", "DoseTest::refuses a key"},
		{class, "refuses a key()[jvm]", "DoseTest::refuses a key"},
		{"linuxX64Test." + class, "refuses a key[linuxX64]", "DoseTest::refuses a key"},
		{"dose.DoseTest", "refuses a key (twice)()", "DoseTest::refuses a key (twice)"},
		{class + "$when empty", "zero()", "DoseTest::when empty::zero"},
		{class + "Kt", "alone[js, node]", "alone"},
		{class, "refuses a key (thrice)", ""},
		{class, "refuses a key again()", ""},
		{class, "[1] refuses a key", ""},
		{class, "zero()", ""},
		{class, "", ""},
		{"com.example.alarm.DoseTest", "refuses a key()", ""},
	} {
		r.write(files{"junit.xml": fmt.Sprintf(`<testsuite><testcase classname=%q name=%q/></testsuite>`, c.class, c.name)})
		check, err := r.open(project.Options{Results: []string{"junit.xml"}}).Check(project.CheckQuery{})
		r.must(err)
		passed := describe(check.Verdicts, func(v report.Verdict) string {
			if v.Verdict != "passed" {
				return ""
			}
			return strings.TrimPrefix(v.ID, file+"::")
		})
		expect(t, c.class+" "+c.name, passed, c.want)
	}
}

// Verifies: REQ-CODE-GRAPH
func TestKotlinAndJavaAreOneGraph(t *testing.T) {
	t.Parallel()
	code := codeOf(t, files{
		"a/Dose.kt":  "package a\n\nclass Dose {\n  fun rate() = clamp(1)\n}\n",
		"a/limit.kt": "package a\n\nfun clamp(n: Int) = n\nprivate fun rate() = 1\n",
		"a/Log.java": "package a;\nclass Log { Dose dose; int n = LimitKt.clamp(1); }",
		"b/Pump.kt":  "package b\n\nimport a.Log as L\nimport a.clamp\nimport a.*\n\nval dose = Dose()\n",
	})
	expect(t, "edges", edgesOf(code, "imports"), `a/Dose.kt imports a/limit.kt inferred
		a/Log.java imports a/Dose.kt | a/Log.java imports a/limit.kt
		b/Pump.kt imports a/Log.java | b/Pump.kt imports a/limit.kt | b/Pump.kt imports a/Dose.kt`)
	expectText(t, strings.Join(edgesOf(code, "contains"), "\n"), "a/Dose.kt::Dose contains a/Dose.kt::Dose::rate")
}

// Verifies: REQ-RISK
func TestKotlinTestCommands(t *testing.T) {
	t.Parallel()
	const test = "class A {\n  class B {\n    // Verifies: REQ-1\n    @Test fun ´is zero´() {}\n  }\n}\n"
	r := newRepo(t, basic(files{
		"tests/gradle/gradlew":                     "",
		"tests/gradle/core/src/test/kotlin/A.kt":   test,
		"tests/gradle/src/commonTest/kotlin/A.kt":  test,
		"tests/gradle/src/androidTest/kotlin/A.kt": test,
		"tests/maven/pom.xml":                      "",
		"tests/maven/src/test/kotlin/A.kt":         test,
	}))
	expect(t, "commands", describe(r.riskOf("REQ-1").Tests, func(t report.RiskTest) string { return t.Command }), `
		(cd tests/gradle && ./gradlew -p core test --tests '*A$B.is zero*')
		(cd tests/gradle && ./gradlew allTests)
		(cd tests/maven && mvn test '-Dtest=A*')`)
}

func TestAMarkerNeverLinksATestThatTheParserRanOnFrom(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{
		"tests/T.kt": `class T {
  // Verifies: REQ-2
  @Test fun a() {
    val source = object : Source by Buffer() {
      override fun read(sink: Buffer, byteCount: Long): Long {
        return 4
      }
    }
    assertEquals("abcdabcd", data.readUtf8())
  }
  // Verifies: REQ-1
  @Test fun b() {
    assertEquals(0, source.size)
  }
}
`,
		"tests/U.kt": "@file:Tag(\"REQ-3\")\n\nclass U {\n  @Test fun c() {}\n}\nclass V {\n  @Test fun d() {}\n}\n",
	}))
	expect(t, "links", linksOf(r.trace()), `tests/T.kt Verifies REQ-1 | tests/T.kt::T::a Verifies REQ-2
		tests/U.kt::U::c Verifies REQ-3 | tests/U.kt::V::d Verifies REQ-3`)
}
