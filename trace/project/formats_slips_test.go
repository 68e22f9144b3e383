package project_test

import "testing"

// The mutation test holds that each slip is reported. These only look like one.
//
// Verifies: REQ-NOTHING-VANISHES
func TestWhatOnlyLooksLikeASlipInAFormatPasses(t *testing.T) {
	t.Parallel()
	const doorstop = "active: true\nderived: false\nlevel: 1\nlinks: []\nnormative: true\nref: ''\n"
	for name, content := range map[string]files{
		"short rows":                 {"spec/a.csv": "ID,Text,Parent\nREQ-1,\"It runs on macOS14, as \"\"SYS-1\"\" says.\"\n"},
		"a column with no name":      {"spec/a.csv": "ID,Text,\nREQ-1,It runs.,checked\n"},
		"a role below the options":   {"spec/a.rst": ".. req:: A\n   :id: REQ-1\n   :need:´SYS-1´ says why.\n"},
		"a need right below one":     {"spec/a.rst": ".. req:: A\n   :id: REQ-1\n.. note::\n   :class: wide\n\n   Text.\n"},
		"an option named link":       {"spec/a.rst": ".. req:: A\n   :id: REQ-1\n   :link: https://example.invalid/1\n"},
		"an attribute with a number": {"spec/REQ-1.yml": doorstop + "ISO26262: B\ntext: It runs.\n"},
		"an example of Doorstop":     {"spec/REQ-1.md": "# REQ-1 Import\n\n´´´yaml\n" + doorstop + "´´´\n"},
		"a listing in AsciiDoc":      {"spec/a.adoc": "== REQ-1 Log\n\nIt prints:\n\n----\nParent: SYS-1\n----\n"},
		"other YAML":                 {"spec/a.md": "## REQ-1 A\n", "spec/ci-2.yml": "links: [a]\njobs: {}\n"},
	} {
		content["spec/system.md"] = "## SYS-1 Limit\n"
		graph := newRepo(t, written{files: content}.under(formatsConfig)).trace()
		expect(t, name, idsOf(graph.Items), "REQ-1 | SYS-1")
		expect(t, name, findingsOf(graph.Findings), "")
	}
}
