package project_test

import (
	"strings"
	"testing"
)

// codeCase is one file. Its items and links are given without its path, which "." stands for.
type codeCase struct{ text, items, links, findings string }

func runCodeCases(t *testing.T, cases map[string]codeCase) {
	t.Helper()
	for path, c := range cases {
		t.Run(path, func(t *testing.T) {
			got := newRepo(t, basic(files{path: c.text})).trace()
			short := strings.NewReplacer(path+"::", "", path, ".", " Verifies", "", " Implements", "").Replace
			expect(t, "items", describe(itemsIn(got, path), short), c.items)
			expect(t, "links", describe(linksOf(got), short), c.links)
			expect(t, "findings", describe(findingsOf(got.Findings), short), c.findings)
		})
	}
}

// Verifies: REQ-CODE
func TestComponents(t *testing.T) {
	t.Parallel()
	linked := func(text string) codeCase { return codeCase{text, ".", ". REQ-1 | . REQ-2", ""} }
	runCodeCases(t, map[string]codeCase{
		"src/comment.py":   linked("# Implements: REQ-1,\n#   REQ-2\nx = 1\n"),
		"src/trailing.py":  linked("x = 1  # Implements: REQ-1\ny = '# Implements: REQ-3'\n# implements: REQ-2"),
		"src/docstring.py": linked("\"\"\"Implements: REQ-1\"\"\"\ndef f():\n    'Implements: REQ-2'\n    return \"\"\"\n# Implements: REQ-3\n\"\"\""),
		"src/list.py":      linked("'''Does it.\n\nImplements:\n    - REQ-1: the first, unlike REQ-3 above\n    - REQ-2\n'''\n"),
		"src/decorated.py": linked("@implements('REQ-1', 'REQ-2')\ndef f(): req('REQ-3')"),
		"src/a.go":         linked("// @llr REQ-1\npackage a\n/* Implements: REQ-2 */\nvar s = ´\n// Implements: REQ-3\n´"),
		"src/broken.go":    linked("pakage a\n// Implements: REQ-1, REQ-2\nfunc {"),
		"src/a.ts":         linked("/*Codes_REQ-1: [It shall, as REQ-3 says.]*/\n/**\n * Implements: REQ-2\n */\nconst s: string = ´\n// Implements: REQ-3´;"),
		"src/a.tsx":        linked("// Implements: REQ-1\nconst a = <p>\n// Implements: REQ-3\n{/* Implements: REQ-2 */}</p>;"),
		"src/A.java":       linked("/** Implements: REQ-1 */\n@Requirement(\"REQ-2\")\nclass A { String s = \"\"\"\n  // Implements: REQ-3\n  \"\"\"; }"),
		"src/A.cs":         linked("/// <summary>Implements: REQ-1</summary>\n[Requirement(\"REQ-2\")]\nclass A { string s = @\"\n// Implements: REQ-3\"; }"),
		"src/a.rs":         linked("//! Implements: REQ-1\n/// Implements: REQ-2\nconst S: &str = r#\"\n// Implements: REQ-3\"#;"),
		"src/a.c":          linked("#define A 1 // Implements: REQ-1\n#define B \"// Implements: REQ-3\"\n/* Implements: REQ-2 */"),
		"src/a.hpp":        linked("// Implements: REQ-1..2\nauto s = R\"(\n// Implements: REQ-3\n)\";"),
		"src/Code.java":    linked("/** Implements: {@code REQ-1}, REQ-2 */ class Code {}"),
		"src/numpy.py":     linked("\"\"\"Does it.\n\nImplements\n----------\nREQ-1\nREQ-2\n\nImplements\n\"\"\""),
		"src/a.rb":         linked("=begin\nImplements: REQ-1, REQ-2\n=end"),
		"src/a.sh":         linked("# Implements: REQ-1\necho 'Implements: REQ-3' # Implements: REQ-2"),
		"src/a.sql":        linked("-- Implements: REQ-1\n/*\n  Implements: REQ-2\n*/"),
		"src/a.yaml":       linked("# Implements: REQ-1 and REQ-2\nImplements: REQ-3"),
		"src/a.xml":        linked("<!-- Implements: REQ-1, REQ-2 -->"),
		"src/empty.py":     {"", ".", "", ""},
		"src/data.yaml":    {"a: 1", "", "", ""},
		"src/run.data":     {"# Implements: REQ-1\n" + strings.Repeat("payload\n", 1200) + "\x00", ".", ". REQ-1", ""},
		"src/logo.png":     {"\x89PNG\x00# Implements: REQ-1", "", "", ""},
		"src/mention.py":   {"# See REQ-1. It implements the rule.", ".", "", ""},
	})
}

// Verifies: REQ-CODE
func TestTests(t *testing.T) {
	t.Parallel()
	runCodeCases(t, map[string]codeCase{
		"tests/test_a.py": {`import pytest

# Verifies: REQ-1
@pytest.mark.parametrize("x", ["REQ-3"])
def test_above(x):
    assert "Verifies: REQ-3"

async def test_doc():
    """Verifies: REQ-2"""

def test_body():
    def test_inner(): pass
    # Verifies: REQ-3

@pytest.mark.verifies("REQ-1",  # "REQ-3"
    "REQ-2")
class TestK:
    def test_one(self): pass
    class TestInner:
        def test_two(self): record_property("requirement", "REQ-10")

def test_REQ_1_2_by_name(): pass
def test_unlinked(): pass

@pytest.fixture
def test_client(): pass
`, "test_above | test_doc | test_body | TestK::test_one | TestK::TestInner::test_two | test_REQ_1_2_by_name | test_unlinked",
			`test_above REQ-1 | test_doc REQ-2 | test_body REQ-3 | TestK::test_one REQ-1 | TestK::test_one REQ-2 | test_REQ_1_2_by_name REQ-1.2
			TestK::TestInner::test_two REQ-1 | TestK::TestInner::test_two REQ-2 | TestK::TestInner::test_two REQ-10`, ""},
		"tests/test_module.py": {
			"pytestmark = [pytest.mark.verifies('REQ-1')]\ndef test_a(): pass\nclass Sums(unittest.TestCase):\n    'Verifies: REQ-2'\n    def test_b(self): pass",
			"test_a | Sums::test_b", "test_a REQ-1 | Sums::test_b REQ-1 | Sums::test_b REQ-2", "",
		},
		"tests/test_file.py": {
			"# Verifies: REQ-1\n\ndef test_a(): pass\n\n# Verifies: REQ-2\ndef helper(): pass", ". | test_a", ". REQ-1",
			"unrun-function helper",
		},
		"tests/a_test.go": {`package a
// TestA checks it.
//
// Verifies: REQ-1
func TestA(t *testing.T) { parse("REQ-3") }
func TestB(t *testing.T) { Req(t, "REQ-2"); t.Run("REQ-3 holds", nil) }
func (s *Suite) TestReq10Holds() {}
func TestMain(m *testing.M) {}
func Testify() {}
`, "TestA | TestB | Suite::TestReq10Holds", "TestA REQ-1 | TestB REQ-2 | TestB REQ-3 | Suite::TestReq10Holds REQ-10", ""},
		"tests/a.test.ts": {`// Verifies: REQ-10
describe("shop", () => {
  /*Tests_REQ-1: [It shall.]*/
  it("pays", async () => { expect(x).toBe("REQ-3"); });
  describe.each([1])('with %s', () => {
    test.skip(´REQ-2: refunds´, () => {});
  });
});
it.each([1, 2])("adds %i", (n: number) => { req("REQ-3"); });
test.each´a | b´("from a table", () => {});
test('it\'s ' + name, () => { /^a/.test("REQ-1"); });
`, `shop::pays | shop::with %s::REQ-2: refunds | adds %i | from a table | 'it\'s ' + name`,
			"shop::pays REQ-1 | shop::pays REQ-10 | shop::with %s::REQ-2: refunds REQ-2 | shop::with %s::REQ-2: refunds REQ-10 | adds %i REQ-3", ""},
		"tests/ATest.java": {`class ATest {
  /** Requirements: REQ-1 */
  @Test void above() {}
  @Nested @Tag("REQ-2") class Inner {
    @ParameterizedTest @ValueSource(strings = {"REQ-1"}) @Tags({@Tag("slow"), @Tag("REQ-3")})
    void tagged(String s) {}
  }
  void helper() {}
}`, "ATest::above | ATest::Inner::tagged", "ATest::above REQ-1 | ATest::Inner::tagged REQ-2 | ATest::Inner::tagged REQ-3", ""},
		"tests/ATests.cs": {`namespace Shop;
public class ATests {
  [Fact, Trait("Requirement", "REQ-1")] public void X() {}
  [Test]
  [Requirement("REQ-2")]
  public async Task N() {}
  [TestMethod] [TestCategory("REQ-3")] public void M() {}
  [Theory] [InlineData("REQ-1")] public void T(string s) {}
}`, "ATests::X | ATests::N | ATests::M | ATests::T", "ATests::X REQ-1 | ATests::N REQ-2 | ATests::M REQ-3", ""},
		"src/lib.rs": {`// Implements: REQ-1
fn pay() {}
#[cfg(test)]
mod tests {
    /// Verifies: REQ-2
    #[test]
    fn pays() {}
    #[tokio::test]
    async fn waits() { req!("REQ-3"); }
    fn helper() {}
}`, ". | tests::pays | tests::waits", ". REQ-1 | tests::pays REQ-2 | tests::waits REQ-3", ""},
		"tests/a_test.cc": {`// Verifies: REQ-1
TEST(Shop, Pays) { EXPECT_EQ(1, 1); }
TEST_F(ShopTest, Refunds) { RecordProperty("requirement", "REQ-2"); }
TEST_CASE("closes at night", "[REQ-3][slow]") {
  auto s = R"(}
TEST(Not, Real) {})"; char c = '}';
  // Verifies: REQ-10
}
/*
TEST(Commented, Out) {}
*/
TEMPLATE_TEST_CASE("sums", "", int, double) {}`, "Shop::Pays | ShopTest::Refunds | closes at night | sums", "Shop::Pays REQ-1 | ShopTest::Refunds REQ-2 | closes at night REQ-3 | closes at night REQ-10", ""},
		"tests/test_a.c": {
			"void test_declared(void);\n/* Verifies: REQ-1 */\nstatic void test_pays(void)\n{\n}\nvoid setUp(void) {}\nTEST(Shop, Refunds) { REQ(\"REQ-2\"); }\n" +
				"TEST_SETUP(Shop) {}\nTEST_FUNCTION(closes)\n{\n}",
			"test_pays | Shop::Refunds | closes", "test_pays REQ-1 | Shop::Refunds REQ-2", "",
		},
		"tests/a.feature": {"Feature: a\n@slow @REQ-1\nScenario: b", "b", "b REQ-1", ""},
		"tests/a.spec.js": {"test('a', {tag: ['@slow', '@REQ-1']}, async () => {});", "a", "a REQ-1", ""},
		"tests/B.cs":      {`class B { [TestCase("REQ-2", Category = "REQ-1")] void T() {} }`, "B::T", "B::T REQ-1", ""},
		"tests/b.cpp":     {`TEST_CASE("a") { SECTION("REQ-1 holds") {} }`, "a", "a REQ-1", ""},
		"src/inner.rs":    {"//! Implements: REQ-1\n#[cfg(test)]\nmod tests { #[test] fn t() {} }", ". | tests::t", ". REQ-1", ""},
		"tests/smoke.sh":  {"# Verifies: REQ-1", ".", ". REQ-1", ""},
	})
}

// Verifies: REQ-NOTHING-VANISHES
func TestMarkersThatLinkNothingAreReported(t *testing.T) {
	t.Parallel()
	runCodeCases(t, map[string]codeCase{
		"src/typo.py":            {"# Implments: REQ-1", ".", "", "misspelt-link REQ-1"},
		"src/glued.ts":           {"// Code_REQ-1", ".", "", "misspelt-link REQ-1"},
		"src/colon.py":           {"# Implements REQ-1", ".", "", "unreadable-marker REQ-1"},
		"src/blank.py":           {"# Implements:", ".", "", "unreadable-marker ."},
		"src/id.py":              {"# Implements: RQE-1", ".", "", "malformed-id RQE-1"},
		"src/kind.py":            {"# Verifies: REQ-1", ".", "", "wrong-types REQ-1"},
		"src/open.py":            {"x = \"\"\"left open\n# Implements: REQ-1\ndef f():\n    \"\"\"Does it.\"\"\"\n", ".", "", "unclosed-block . | unreadable-marker REQ-1"},
		"tools/a.py":             {"# Implements: REQ-1", ".", ". REQ-1", "outside-files ."},
		"tools/prose.py":         {"# Implements: the iterator protocol\ndef test_a(): pass", "", "", ""},
		"tests/test_variable.py": {"@pytest.mark.verifies(ID)\ndef test_a(): pass", "test_a", "", "unreadable-marker test_a"},
		"tests/test_typo.py":     {"@pytest.mark.verfies('REQ-1')\ndef test_a(): pass", "test_a", "", "misspelt-link REQ-1"},
		"tests/test_mark.py":     {"@pytest.mark.story('REQ-1')\ndef test_a(): pass", "test_a", "", "unreadable-marker REQ-1"},
		"tests/test_name.py":     {"def test_req_7_holds(): pass", "test_req_7_holds", "", "unknown-id REQ-7"},
		"tests/test_disabled.py": {"x = 1\n# Verifies: REQ-1\n# def test_old():\n#     pass\n\ndef test_a(): pass", "test_a", "", "unattached-marker REQ-1"},
		"tests/test_dead.py":     {"x = 1\n# Verifies: REQ-1\ndef tset_a(): pass\n@mark.verifies('REQ-2')\ndef _test_b(): pass", "", "", "unattached-marker REQ-1 | unattached-marker REQ-2"},
		"tests/test_alias.py":    {"login = pytest.mark.verifies('REQ-1')\n@login\ndef test_a(): pass", "test_a", "", "unattached-marker REQ-1"},
		"tests/off.cc":           {"#if 0\n// Verifies: REQ-1\nTEST(S, Dead) {}\n#else\nTEST(S, Live) {}\n#endif\n", "S::Live", "", "unattached-marker REQ-1"},
		"tests/test_twice.py":    {"def test_a(): 'Verifies: REQ-1'\ndef test_a(): pass", "test_a", "test_a REQ-1", "duplicate-id test_a"},
	})
}

func TestMentionsLinkOnlyWhereTheConfigurationSaysSo(t *testing.T) {
	t.Parallel()
	got := newRepo(t, basic(files{
		".tracemark.yaml": strings.Replace(basicConfig, "code:", "code:\n  link_mentions: true", 1),
		"src/a.py":        "# As REQ-1 asks, and REQ-7 did.\nx = 'REQ-2'",
	})).trace()
	expect(t, "links", linksOf(got), "src/a.py Implements REQ-1")
	expect(t, "findings", findingsOf(got.Findings), "")
}
