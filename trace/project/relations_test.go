package project_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
)

// relationCase is one file of code, and what it adds to the basic project. "~" stands for its path.
type relationCase struct{ path, text, links, findings string }

func runRelationCases(t *testing.T, settings string, cases map[string]relationCase) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := newRepo(t, basic(files{".tracemark.yaml": settings, c.path: c.text})).trace()
			expect(t, "links", linksOf(got), strings.ReplaceAll(c.links, "~", c.path))
			expect(t, "findings", findingsOf(got.Findings), strings.ReplaceAll(c.findings, "~", c.path))
		})
	}
}

// Verifies: REQ-CODE
func TestStrictDocsMarkers(t *testing.T) {
	t.Parallel()
	runRelationCases(t, basicConfig, map[string]relationCase{
		"forms": {
			"src/a.c", "// @relation(REQ-1, scope=file) @relation{REQ-2}\n// @sdoc[REQ-3]\nint a;\n// @sdoc[/REQ-3]",
			"~ Implements REQ-1 | ~ Implements REQ-2 | ~ Implements REQ-3", "",
		},
		"several lines": {
			"src/a.c", "/**\n * @relation(\n *   REQ-1,\n *\n *   REQ-2, scope=function\n * )\n * @llr REQ-3\n */",
			"~ Implements REQ-1 | ~ Implements REQ-2 | ~ Implements REQ-3", "",
		},
		"each ID": {
			"src/a.py", "# @relation(REQ-1, REQ-9, RQ-2, old/REQ-3, scope=file)",
			"~ Implements REQ-1", "unknown-id REQ-9 | malformed-id RQ-2 | malformed-id old/REQ-3",
		},
		"no known ID":  {"src/a.py", "# @relation(Login, scope=file)", "", "malformed-id Login"},
		"end of range": {"src/a.py", "# @relation(REQ-1, scope=range_end)", "", ""},
		"malformed": {
			"src/a.py", "# @relation(REQ-1 REQ-2)\n# @relation(REQ-2, scope=method)\n# @relation(scope=file)\n" +
				"# @relation(REQ-3, role=Code\n# Implements: REQ-10 (all)",
			"~ Implements REQ-10",
			"unreadable-marker REQ-1 | unreadable-marker REQ-2 | unreadable-marker ~ | unreadable-marker REQ-3",
		},
		"slips": {
			"src/a.py", "# @relation REQ-1\n# @relaton(REQ-2, scope=file)\n# relation(REQ-3, scope=file)",
			"", "unreadable-marker REQ-1 | unreadable-marker REQ-2 | unreadable-marker REQ-3",
		},
		"sentences": {
			"src/a.py", "# Put @relation(REQ-1, scope=file) on top.\n# Stops it @relation(REQ-2, scope=line)\n" +
				"# A function with @relation(ID) or @relation(...) is linked.",
			"~ Implements REQ-2", "unreadable-marker REQ-1",
		},
		"examples": {
			"src/a.py", "a = '@relation(REQ-1, scope=file)'\nb = '''\n@relation(REQ-1, scope=file)\n'''\n" +
				"# ´@relation(REQ-1)´\n# TODO: @relation(REQ-1)\n# c = '@relation(REQ-1)'\n" +
				"# Example:\n#   @relation(REQ-1)",
			"", "",
		},
		"other libraries": {"src/a.ts", "// @relation('posts', 'post_id') post\n// @relation(fields: [a])", "", ""},
		"no comment": {
			"src/a.rs", "#[doc = \" @relation(REQ-1)\"]\nfn a() {}", "", "unreadable-marker REQ-1",
		},
		"skipped": {
			"src/a.py", "# @relation(skip, scope=range_start)\n# @relation(REQ-1, scope=line)\n" +
				"# @relation(skip, scope=range_end)\n# @relation(REQ-2, scope=line)\n" +
				"# @relation(skip, scope=file)\n# @relation(REQ-3, scope=line)",
			"~ Implements REQ-2", "",
		},
		"skipped without an end": {
			"src/a.py", "# @relation(skip, scope=range_start)\n# @relation(REQ-1, scope=line)", "", "",
		},
	})
}

// Verifies: REQ-CODE
func TestStrictDocsScopes(t *testing.T) {
	t.Parallel()
	const a, b = "def test_a(): pass\n", "def test_b(): pass\n"
	runRelationCases(t, basicConfig, map[string]relationCase{
		"file": {
			"tests/test_a.py", "import a\n# @relation(REQ-1, scope=file)\n# @relation(REQ-2, scope=function)\n" + a + b,
			"~ Verifies REQ-1 | ~::test_a Verifies REQ-2", "",
		},
		"docstrings": {
			"tests/test_a.py", "'''@relation(REQ-1, scope=file)'''\nclass TestA:\n" +
				"  '''@relation(REQ-2, scope=class)'''\n" +
				"  def test_a(self):\n    '''\n    @relation(REQ-3, scope=function)\n    '''\n" + b,
			"~ Verifies REQ-1 | ~::TestA::test_a Verifies REQ-2 | ~::TestA::test_a Verifies REQ-3", "",
		},
		"class": {
			"tests/test_a.py", "class TestA:\n  # @relation(REQ-1, scope=class)\n  " + a + "  " + b + a,
			"~::TestA::test_a Verifies REQ-1 | ~::TestA::test_b Verifies REQ-1", "",
		},
		"range": {
			"tests/test_a.py", "# @relation(REQ-1, scope=range_start)\n" + a + b +
				"# @relation(REQ-1, scope=range_end)\ndef test_c():\n  # @sdoc[REQ-2]\n  pass\n  # @sdoc[/REQ-2]\n" +
				"def test_d(): pass",
			"~::test_a Verifies REQ-1 | ~::test_b Verifies REQ-1 | ~::test_c Verifies REQ-2", "",
		},
		"no test": {
			"tests/test_a.py", "# @relation(REQ-1, scope=function)\n# " + a + "\n\n\n" + b +
				"\n# @relation(REQ-2, scope=function)",
			"", "unattached-marker REQ-1 | unattached-marker REQ-2",
		},
		"range with a dead test": {
			"tests/test_a.py", "# @sdoc[REQ-1]\n" + a + "def tset_b(): pass\n# @sdoc[/REQ-1]",
			"", "unattached-marker REQ-1",
		},
		"robot": {
			"tests/a.robot", "*** Test Cases ***\nA\n    [Documentation]    Stops\n" +
				"    ...    @relation(REQ-1, scope=function)\n    [Tags]    @relation(REQ-2, RQ-3, scope=function)\n",
			"~::A Verifies REQ-1 | ~::A Verifies REQ-2", "malformed-id RQ-3",
		},
	})
}

// Verifies: REQ-CODE
func TestTheLinkThatARelationWrites(t *testing.T) {
	t.Parallel()
	const roles = "# @relation(REQ-1, role=Implementation)\n# @relation(REQ-2, role=mitigates)\n"
	const mitigates = basicConfig + "  Mitigates: {from: [component], to: [requirement]"
	runRelationCases(t, mitigates+"}", map[string]relationCase{
		"roles": {
			"src/a.py", roles + "# @relation(REQ-3, role=Verifies)",
			"~ Implements REQ-1 | ~ Mitigates REQ-2", "wrong-types REQ-3",
		},
	})
	runRelationCases(t, mitigates+`, spellings: ["@relation"]}`, map[string]relationCase{
		"spelling": {
			"src/a.py", "# @relation(REQ-1, scope=file)\n# @relation REQ-2\n# @relation(REQ-3; REQ-10)\n" +
				"# @relation(REQ-1.2, scope=range_end)",
			"~ Mitigates REQ-1 | ~ Mitigates REQ-2 | ~ Mitigates REQ-3 | ~ Mitigates REQ-10", "",
		},
	})
	runRelationCases(t, strings.Replace(basicConfig, "code:", "code:\n  link_mentions: true", 1),
		map[string]relationCase{"mentions": {"src/a.py", "# @relation(REQ-1, scope=range_end)", "", ""}})
}

// Verifies: REQ-INIT
func TestStrictDocsMarkersNeedNoConfiguration(t *testing.T) {
	t.Parallel()
	got := newRepo(t, files{
		"docs/spec.md": "## REQ-1 One\n## REQ-2 Two\n## REQ-3 Three\n",
		// If the markers were not counted as such, the mention would link. As a spelling, @relation would fit no test.
		"src/a.py":        "# @relation{REQ-1, scope=file}\n# @relation(\n# REQ-2,\n# scope=file)\n\n# Unlike REQ-3.",
		"tests/test_a.py": "# @relation(REQ-1, scope=function)\ndef test_a(): pass",
	}).trace()
	expect(t, "links", describe(got.Links, func(l *trace.Link) string {
		return fmt.Sprintf("%s:%d %s %s", l.Path, l.Line, l.Kind, l.To)
	}), "src/a.py:1 Implements REQ-1 | src/a.py:3 Implements REQ-2 | tests/test_a.py:1 Verifies REQ-1")
	expect(t, "findings", findingsOf(got.Findings), "")
}
