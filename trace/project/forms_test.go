package project_test

import (
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/project"
)

// documentCase is one document, and all that it adds to the basic project.
type documentCase struct{ text, items, links, findings string }

func runDocumentCases(t *testing.T, cases map[string]documentCase) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			file := "docs/x.md"
			if strings.HasPrefix(name, "docs/") {
				file = name
			}
			got := newRepo(t, basic(files{file: c.text})).trace()
			expect(t, "items", itemsIn(got, file), c.items)
			expect(t, "links", linksOf(got), c.links)
			expect(t, "findings", findingsOf(got.Findings), c.findings)
		})
	}
}

// Verifies: REQ-STYLES
func TestTheFormsThatPeopleWrite(t *testing.T) {
	t.Parallel()
	valve := func(text string) documentCase { return documentCase{text, "DSN-1: Valve", "DSN-1 Satisfies REQ-1", ""} }
	runDocumentCases(t, map[string]documentCase{
		"last in a heading":     valve("## Valve [DSN-1]\n### Details\nSatisfies: REQ-1"),
		"after a dash":          valve("# 2.1 Valve – DSN-1\nSatisfies: REQ-1"),
		"as an anchor":          valve("## Valve {#DSN-1}\nSatisfies: REQ-1"),
		"after a label":         valve("## Entwurf DSN-1: Valve\nSatisfies: REQ-1"),
		"below a heading":       valve("## Valve\n- **Design ID:** DSN-1\n- **Satisfies:** REQ-1"),
		"in a table of fields":  valve("## Valve\n| Field | Value |\n|-|-|\n| ID | DSN-1 |\n| Satisfies | REQ-1 |"),
		"in a code span":        valve("- ´(DSN-1)´ Valve\n  - Satisfies: REQ-1"),
		"opening a line":        valve("DSN-1: Valve\nSatisfies: REQ-1"),
		"a definition":          valve("DSN-1\n: Valve\n\nSatisfies: REQ-1"),
		"after a bold title":    valve("**Valve (DSN-1)**: It closes.\n\nSatisfies: REQ-1"),
		"in a later column":     valve("| Area | ID | Title | Satisfies |\n|-|-|-|-|\n| Motor | DSN-1 | Valve | REQ-1 |"),
		"after a link's column": valve("| Satisfies | ID | Title |\n|-|-|-|\n| REQ-1 | DSN-1 | Valve |"),
		"below a title row":     valve("| Parts | | |\n|-|-|-|\n| ID | Title | Satisfies |\n| DSN-1 | Valve | REQ-1 |"),
		"in HTML": valve("<table>\n<tr><th>ID</th><th>Title</th><th>Satisfies</th></tr>\n\n" +
			"    <tr>\n      <td><b>DSN-1</b></td>\n      <td>Valve</td><td>REQ-1</td>\n    </tr>\n</table>"),
		"a card of HTML":     valve("<table><tr><th colspan=2>DSN-1<br>Valve</th></tr>\n<tr><td>Satisfies<td>REQ-1</table>"),
		"docs/DSN-1.md":      valve("# Valve\n## Links\nSatisfies: REQ-1"),
		"docs/DSN-1-gate.md": valve("---\ntitle: Valve\nsatisfies: REQ-1\n---"),
		"a title in YAML":    valve("---\ntitle: 'DSN-1: Valve'\nsatisfies: [REQ-1]\n---"),
		"TOML":               valve("+++\nid = 'DSN-1'\ntitle = 'Valve'\n[links]\nsatisfies = ['REQ-1']\n+++"),
		"a list of mappings": valve("---\nid: DSN-1\ntitle: Valve\nlinks:\n- {type: satisfies, target: REQ-1, note: all}\n---"),
		"a nested id":        valve("---\nsatisfies: {id: REQ-1}\ntitle: Valve\nid: DSN-1\n---"),
		"a wikilink":         valve("## DSN-1 Valve\nSatisfies: [[docs/REQ-1-one|the first]]"),
		"an address":         valve("## DSN-1 Valve\nSatisfies: [the first](base.md#req-1-one)"),
		"after a name":       valve("## DSN-1 Valve\nSatisfies: IT-staff (REQ-1)"),
		"fields on one line": valve("## DSN-1 Valve\n**Satisfies**: REQ-1- **Unlike**: REQ-2, REQ-3"),
		"a section of links": valve("## DSN-1 Valve\n### 4. Satisfies\n- **REQ-1**: the first"),

		"lines in a row": {"DSN-1: Valve\nDSN-2: Motor", "DSN-1: Valve | DSN-2: Motor", "", ""},
		"spanned cells": {
			"<table><tr><th>Satisfies<th>ID<th>Title\n<tr><td rowspan=2>REQ-1<td>DSN-1<td>A\n<tr><td>DSN-2<td>B</table>",
			"DSN-1: A | DSN-2: B", "DSN-1 Satisfies REQ-1 | DSN-2 Satisfies REQ-1", "",
		},
		"an item within another takes its links": {
			"## DSN-1 A\n| Part | ID | Satisfies |\n|-|-|-|\n| Valve | DSN-2 | REQ-1 |", "DSN-1: A | DSN-2: Valve", "DSN-2 Satisfies REQ-1", "",
		},
		"a mention within an item leaves it its links": {
			"## DSN-1 A\n### Notes (REQ-2)\nREQ-3: not yet\n\nSatisfies: REQ-1", "DSN-1: A", "DSN-1 Satisfies REQ-1", "",
		},
		"a target is no item":          {"## DSN-1 A\nSatisfies:\n- REQ-9: gone", "DSN-1: A", "", "unknown-id REQ-9"},
		"a heading about an item":      {"## Tests for REQ-9", "", "", "unread-declaration REQ-9"},
		"headings that are an index":   {"## One (REQ-1)\n## Two (REQ-2)\n## Gone (REQ-9)", "", "", "unknown-id REQ-9"},
		"a step cites a lost item":     {"| Step | For |\n|-|-|\n| Press | REQ-9 |", "", "", "undeclared-id REQ-9"},
		"an ID in a note on no target": {"## DSN-1 A\nSatisfies: REQ-2, the rest (see REQ-1)", "DSN-1: A", "DSN-1 Satisfies REQ-2", "unreadable-marker REQ-1"},
	})
}

func fieldsOf(graph []*trace.Item, id string) []string {
	for _, item := range graph {
		if item.ID == id {
			return describe(item.Fields, func(f trace.Field) string { return f.Name + "=" + f.Value })
		}
	}
	return nil
}

func TestTagsAndFieldsOnOneLine(t *testing.T) {
	t.Parallel()
	got := newRepo(t, basic(files{"docs/x.md": "**DSN-1** ´[SIM]´ ´DEFERRED´\nText.\n\n## DSN-2 B [draft]\nLevel: 2 · Owner: QA"})).trace()
	expect(t, "tags", fieldsOf(got.Items, "DSN-1"), "Tags=SIM | Status=DEFERRED")
	expect(t, "fields", fieldsOf(got.Items, "DSN-2"), "Status=draft | Owner=QA | Level=2")
}

func TestShortIDsAndClauses(t *testing.T) {
	t.Parallel()
	got := newRepo(t, files{
		".tracemark.yaml": strings.Replace(basicConfig, `REQ-\d+(\.\d+)?`, `REQ-[pd]\d+`, 1),
		"docs/a.md":       "## REQ-p1\nA. It shall stop.\n\nB. It shall beep.\n## DSN-1\nLevel: 1 | Satisfies: p1, p2",
		"src/a.py":        "# Implements: REQ-p1-B",
		"src/b.py":        "# Implements: REQ-p1-C",
	}).trace()
	expect(t, "links", linksOf(got), "DSN-1 Satisfies REQ-p1 | src/a.py Implements REQ-p1")
	expect(t, "findings", findingsOf(got.Findings), "malformed-id p2 | malformed-id REQ-p1-C")
}

// Verifies: REQ-STYLES
func TestDeclaredBy(t *testing.T) {
	t.Parallel()
	const settings = `version: 1
types:
  need: {id: 'N\d+', files: [docs], declared_by: ['<!-- @(?P<id>\w+)@', '^!!! need "(?P<id>\S+) (?P<title>.*)"']}
  step: {id: 'S\d+', files: [scripts], declared_by: '# @(?P<id>\w+)@'}
code: {components: [scripts]}
links:
  From: {from: [need, step], to: [need]}
`
	got := newRepo(t, files{
		".tracemark.yaml": settings,
		"docs/a.md":       "<!-- @N1@ -->\n## Stop\nText.\n\n<!-- @N2@ (From: @N1@) -->\n## Beep\n\n<!-- @N3x@ -->\n\n# More\n!!! need \"N4 Show\"\n    From: N2",
		"docs/b.md":       "Write:\n\n´´´markdown\n<!-- @N9@ -->\n´´´",
		"scripts/a.sh":    "# @S1@ Runs it\n# From: N2\nrun\n\nother\n",
	}).trace()
	expect(t, "items", itemsIn(got, "docs"), "N1: Stop | N2: Beep | N4: Show")
	expect(t, "links", linksOf(got), "N2 From N1 | N4 From N2 | S1 From N2")
	expect(t, "findings", findingsOf(got.Findings), "malformed-id N3x")

	_, err := project.Open(newRepo(t, files{".tracemark.yaml": strings.Replace(settings, "# @(?P<id>", "# @(", 1)}).dir, project.Options{})
	expectError(t, err, "types.step.declared_by", "no group named id")
}

// Verifies: REQ-STYLES
func TestTraceysNotation(t *testing.T) {
	t.Parallel()
	got := newRepo(t, files{
		"docs/spec.md": "r[pump.stop]\nIt must stop.\n\nOther prose on r[pump.stop].\n\n> r[pump.beep+2]\n> It must beep.\n>\n> Loudly.\n\n" +
			"> r[pump.show]\n> It must show.\n\n´´´\nr[an.example]\n´´´\n\nText\nr[pump.lost]\n\n- r[pump.listed] It must.\n\n## r[pump.headed]",
		"src/a.rs": "// r[impl pump.stop] and r[pump.show], not list[index] or ´r[impl pump.gone]´\n// r[impl pump.beep]\n" +
			"// r[depends pump.beep+2]\n// @tracey:ignore-next-line\n// r[impl pump.ignored]\n// r[impl pump..x]\nfn a() {}\n" +
			"#[cfg(test)]\nmod tests {\n// r[verify pump.stop]\n#[test]\nfn stops() {}\n}",
	}).trace()
	expect(t, "items", itemsIn(got, "docs"), "pump.stop: It must stop. | pump.beep+2: It must beep. | pump.show: It must show.")
	expect(t, "links", linksOf(got), `src/a.rs Implements pump.stop | src/a.rs Implements pump.show | src/a.rs Implements pump.beep+2
		src/a.rs Relates pump.beep+2 | src/a.rs::tests::stops Verifies pump.stop`)
	expect(t, "findings", findingsOf(got.Findings), `unread-declaration pump.lost | unread-declaration pump.listed
		unread-declaration pump.headed | outdated-link pump.beep | malformed-id pump..x`)
}

// Verifies: REQ-STYLES
func TestOpenSpecsNotation(t *testing.T) {
	t.Parallel()
	const spec = "## Requirements\n### Requirement: Session Expiry\nIt SHALL expire.\n#### Scenario: Idle\n- **WHEN** idle\n"
	got := newRepo(t, files{
		"openspec/specs/auth/spec.md":               spec + "### Lockout\n#### Scenario: Five tries\n### Requirement - Logout",
		"openspec/changes/add-x/specs/auth/spec.md": "## ADDED Requirements\n### Requirement: Proposed\nIt SHALL.",
		"src/a.py": "# Implements: auth/session-expiry, auth/gone\n# Reads and/or writes",
	}).trace()
	expect(t, "items", itemsIn(got, "openspec"), "auth/session-expiry: Session Expiry")
	expect(t, "links", linksOf(got), "src/a.py Implements auth/session-expiry")
	expect(t, "findings", findingsOf(got.Findings), "malformed-id Requirement | malformed-id Requirement | unknown-id auth/gone")
}

// Verifies: REQ-STYLES
func TestOpenFastTracesOwnRules(t *testing.T) {
	t.Parallel()
	got := newRepo(t, files{
		".tracemark.yaml": "version: 1\ntypes: {item: {id: '(req|arch|dsn)~\\S+~\\d+'}}\ncode: {components: [src]}",
		"spec.md": "# A\n´req~a~1´\n\nNeeds: dsn, doc, arch\n\n<!-- oft:off -->\n<table>req~off~1</table>\n<!-- oft:on -->\n\n" +
			"# B\n´req~b~1´\nStatus: rejected\n\nNeeds: dsn\n\n# Passed on\n* arch --> impl : req~a~1 (no decision)",
		"src/A.java":   "// [dsn~key~2->req~a~1>>impl,utest]\nclass A {}",
		"src/a.json":   `{"note": "[impl->dsn~key~2] [impl->arch~a~1]"}`,
		"src/guide.md": "<!-- [doc->req~a~1] [uman->req~a~1] -->\nShown as ´<!-- [doc->req~gone~1] -->´",
	}).trace()
	expect(t, "findings", describe(got.Findings, func(f trace.Finding) string { return f.Message }),
		`dsn~key~2 needs utest, and none covers it | req~a~1 is covered by uman, which it does not need
		req~gone~1 stands here, and is declared nowhere`)
}
