package project_test

import (
	"strings"
	"testing"
)

const deliveryConfig = `version: 1
types:
  need: {id: 'N-\d+', files: [docs]}
links:
  Refines: {from: [need], to: [need]}
baselines:
  release: {tags: "v*", covers: [need]}
`

// Verifies: REQ-NOTHING-VANISHES
func TestARelationAndAWithdrawalAreFrozenWithTheirItem(t *testing.T) {
	t.Parallel()
	const node = "\n[REQUIREMENT]\nUID: N-1\nSTATEMENT: A\n\n[REQUIREMENT]\nUID: N-2\nSTATEMENT: B\n"
	const sdoc = "[DOCUMENT]\nTITLE: T\n" + node + "\n[REQUIREMENT]\nUID: N-3\nSTATEMENT: C\n" +
		"RELATIONS:\n- TYPE: Parent\n  VALUE: N-1\n  ROLE: Refines\n"
	const item = "active: true\nlinks: [N-1]\ntext: D\n"
	for name, c := range map[string]struct{ file, text, old, now, want string }{
		"another target":    {"docs/a.sdoc", sdoc, "VALUE: N-1", "VALUE: N-2", "N-3"},
		"another direction": {"docs/a.sdoc", sdoc, "TYPE: Parent", "TYPE: Child", "N-3"},
		"no link":           {"docs/N-4.yml", item, "[N-1]", "[]", "N-4"},
		"not active":        {"docs/N-4.yml", item, "true", "false", "N-4"},
		"reviewed":          {"docs/N-4.yml", item, "[N-1]", "[N-1: abc]\nreviewed: def", ""},
	} {
		r := newRepo(t, files{".tracemark.yaml": deliveryConfig, "docs/a.sdoc": sdoc, "docs/N-4.yml": item})
		r.commit().git("tag v1")
		r.write(files{c.file: strings.Replace(c.text, c.old, c.now, 1)})
		expect(t, name, r.edited(), c.want)
	}
}

// Verifies: REQ-NOTHING-VANISHES
func TestARowThatIsNoItemIsReported(t *testing.T) {
	t.Parallel()
	const external = "version: 1\nexternals: {customer: {id: 'C-\\d+', source: c.csv}}\ntypes: {need: {id: 'N-\\d+'}}"
	for row, want := range map[string]string{
		"C 5,It shall last.": "source-faulty customer",
		"new,It lasts.":      "source-faulty customer",
		",It shall last.":    "source-faulty customer",
		"Power,":             "",
	} {
		r := newRepo(t, files{".tracemark.yaml": external, "a.md": "## N-1", "c.csv": "ID,Text\nC-1,A\nC-2,B\n" + row})
		expect(t, row, findingsOf(r.trace().Findings), want)
	}
}

func TestARunningNumberIsNoPartOfARow(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{".tracemark.yaml": deliveryConfig, "docs/a.csv": "Nr.;ID;Text\n1;N-1;A\n2;N-2;B\n"})
	r.commit().git("tag v1")
	r.write(files{"docs/a.csv": "Nr.;ID;Text\n1;N-2;B\n2;N-1;A\n"})
	expect(t, "edited", r.edited(), "")
}

func TestATagMayCiteTheItemOfAnExternal(t *testing.T) {
	t.Parallel()
	got := newRepo(t, files{
		".tracemark.yaml": "version: 1\nexternals: {spec: {id: 'req~\\w+~\\d+', source: s.md}}\n" +
			"types: {need: {id: 'N-\\d+'}}\ncode: {components: [src]}",
		"a.md": "## N-1", "s.md": "# A\n´req~a~1´", "src/a.rs": "// [impl->req~a~1]\n// [impl->req~gone~1]",
	}).trace()
	expect(t, "links", linksOf(got), "src/a.rs Covers req~a~1")
	expect(t, "findings", findingsOf(got.Findings), "unknown-id req~gone~1")
}
