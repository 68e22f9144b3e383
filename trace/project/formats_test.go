package project_test

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/read/markdown"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// This file holds what every format must give for the same specification.

const pumpLinks = "REQ-1 Parent SYS-1 | REQ-2 Parent SYS-2 | REQ-3 Parent SYS-2"

// entriesOf describes the items as a specification would hold them, less their links.
func entriesOf(graph *report.Trace) []string {
	return describe(graph.Items, func(item *trace.Item) string {
		owner, _ := markdown.Field(item.Fields, "Owner")
		text, _, _ := strings.Cut(item.Text, ".")
		return fmt.Sprint(item.ID, "/", item.Title, "/", text, "./", owner.Value, "/", item.Withdrawn)
	})
}

func (s specification) described() string {
	return strings.Join(describe(s.entries, func(e entry) string {
		return fmt.Sprint(e.id, "/", e.title, "/", e.text, "/", e.owner, "/", e.isWithdrawn)
	}), "\n")
}

func endsOf(graph *report.Trace) []string {
	return describe(graph.Links, func(link *trace.Link) string { return link.From + " " + link.To })
}

// expectAt holds that a place shows an ID, or is in a file that is named for it.
func (w written) expectAt(t *testing.T, place trace.Place, id string) {
	t.Helper()
	if !strings.Contains(w.at(place), id) && !strings.Contains(place.Path, "/"+id+".") {
		t.Errorf("%s is not at %s, which holds %q", id, place, w.at(place))
	}
}

// Verifies: REQ-STYLES
func TestEveryFormatGivesTheSameItemsAndLinks(t *testing.T) {
	t.Parallel()
	for _, f := range documentFormats() {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			w := f.of(pumpSpecification())
			graph := newRepo(t, w.under(formatsConfig)).trace()
			expect(t, "items", entriesOf(graph), pumpSpecification().described())
			expect(t, "links", linksOf(graph), pumpLinks)
			expect(t, "findings", findingsOf(graph.Findings), "")
			for _, item := range graph.Items {
				w.expectAt(t, item.Place(), item.ID)
			}
			for _, link := range graph.Links {
				w.expectAt(t, link.Place(), link.To)
			}
		})
	}
}

// Verifies: REQ-NOTHING-VANISHES
func TestEveryFormatHasItsFindingsInPlace(t *testing.T) {
	t.Parallel()
	for _, f := range documentFormats() {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			for want, s := range map[string]specification{
				"unknown-id SYS-9": pumpSpecification().with("REQ-2", func(e *entry) { e.parent = "SYS-9" }),
				"duplicate-id REQ-1": pumpSpecification().plus(
					entry{id: "REQ-1", title: "Door", text: "The door shall lock.", owner: "Cy"}),
			} {
				w := f.of(s)
				graph := newRepo(t, w.under(formatsConfig)).trace()
				expect(t, "findings", findingsOf(graph.Findings), want)
				for _, found := range graph.Findings {
					w.expectAt(t, found.Place, found.ID)
					if slices.ContainsFunc(graph.Items, func(item *trace.Item) bool {
						return item.ID == found.ID && item.Place() == found.Place
					}) {
						t.Errorf("%s is reported at the first of its places", want)
					}
				}
			}
		})
	}
}

// Verifies: REQ-INIT
func TestEveryFormatIsFoundWithNoConfiguration(t *testing.T) {
	t.Parallel()
	for _, f := range documentFormats() {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			r := newRepo(t, f.of(pumpSpecification()).files)
			inferred := r.trace()
			proposal, err := project.Infer(r.dir, nil)
			r.must(err)
			r.write(files{".tracemark.yaml": proposal.Config})
			for _, graph := range []*report.Trace{inferred, r.trace()} {
				expect(t, "items", entriesOf(graph), pumpSpecification().described())
				expect(t, "links", endsOf(graph), strings.ReplaceAll(pumpLinks, " Parent", ""))
			}
			expect(t, "findings", findingsOf(inferred.Findings), "")
		})
	}
}

// Verifies: REQ-NOTHING-VANISHES
func TestWhatCouldHideAnItemIsReportedInEveryFormat(t *testing.T) {
	t.Parallel()
	for _, f := range documentFormats() {
		if f.hiding == "" {
			continue
		}
		w := f.of(pumpSpecification())
		w.files[f.file] += "\n" + f.hiding + "\n"
		findings := newRepo(t, w.under(formatsConfig)).trace().Findings
		expect(t, f.name, findingsOf(findings), string(codes.UnreadPart))
		for _, found := range findings {
			first, _, _ := strings.Cut(f.hiding, "\n")
			w.expectAt(t, found.Place, first)
		}
	}
}

func TestShowFindsAnItemAndItsLinksInEveryFormat(t *testing.T) {
	t.Parallel()
	for _, f := range documentFormats() {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			w := f.of(pumpSpecification())
			r := newRepo(t, w.under(formatsConfig))
			shown, err := r.open(project.Options{}).Show(project.ShowQuery{ID: "SYS-2"})
			r.must(err)
			expectText(t, shown.Text, "A blocked line shall be heard.")
			expect(t, "linked", idsOf(shown.Linked), "REQ-2 | REQ-3")
			var readings []string
			for _, occurrence := range shown.Occurrences {
				w.expectAt(t, occurrence.Place, "SYS-2")
				readings = append(readings, describe(occurrence.Readings, func(r report.Reading) string {
					return string(r.As)
				})...)
			}
			readings = slices.DeleteFunc(readings, func(as string) bool { return as == "file-name" })
			expect(t, "readings", readings, "declaration | link | link")
		})
	}
}

// pages returns the files of the repository's site.
func (r repo) pages() files {
	r.t.Helper()
	var lock sync.Mutex
	pages := files{}
	r.must(site.Build(r.site(project.Options{}), site.Output{Put: func(path string, content []byte) error {
		lock.Lock()
		defer lock.Unlock()
		pages[path] = string(content)
		return nil
	}}))
	return pages
}

// page returns the one page in a folder whose name holds a word.
func (pages files) page(t *testing.T, folder, word string) string {
	t.Helper()
	names := slices.Sorted(maps.Keys(pages))
	at := slices.IndexFunc(names, func(name string) bool {
		return strings.HasPrefix(name, folder) && strings.Contains(strings.ToLower(name), strings.ToLower(word))
	})
	if at < 0 {
		t.Fatalf("no page for %s below %s in %q", word, folder, names)
	}
	return pages[names[at]]
}

// Verifies: REQ-SITE
func TestEveryFormatHasReadablePages(t *testing.T) {
	t.Parallel()
	for _, f := range documentFormats() {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			pages := newRepo(t, f.of(pumpSpecification()).under(formatsConfig)).pages()
			item := pages.page(t, "item", "SYS-2")
			expectText(t, item, "Alarm", "A blocked line shall be heard.", "Ana", "REQ-3")
			name := "pump"
			if f.isFolder() {
				name = "SYS-2"
			}
			document := pages.page(t, "doc", name)
			expectText(t, document, "A blocked line shall be heard.", `id="i-SYS-2"`)
			for _, markup := range []string{"SPEC-OBJECT", ":id:", "[REQUIREMENT]", "[#SYS", "reviewed:", "|---"} {
				if strings.Contains(document, markup) {
					t.Errorf("the document's page shows %q", markup)
				}
			}
			if strings.HasSuffix(f.file, ".reqifz") {
				expectText(t, item, "<img ")
				expectText(t, document, "<img ")
				expectText(t, pages.page(t, "", ".png"), drawing)
			}
		})
	}
}

func TestAnExportOfEveryFormatIsReadBackAsTheSameGraph(t *testing.T) {
	t.Parallel()
	const config = `version: 1
types:
  system: {id: 'SYS-\d+', files: [spec]}
  requirement: {id: 'REQ-\d+', files: [spec]}
  design: {id: 'DSN-\d+', files: [spec]}
code: {components: [src], tests: [tests]}
links:
  Parent: {from: [requirement], to: [system]}
  Satisfies: {from: [design], to: [requirement]}
  Assumes: {from: [design], to: [system], assumption: true}
  Implements: {from: [component], to: [design]}
  Verifies: {from: [test], to: [requirement]}
`
	for _, f := range documentFormats() {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			r := newRepo(t, f.of(pumpSpecification()).under(config))
			r.write(files{
				"spec/design.md":  "## DSN-1 Timer\nIt counts.\n- Satisfies: REQ-2\n- Assumes: SYS-1\n",
				"src/timer.py":    "# Implements: DSN-1\n",
				"tests/test_a.py": "# Verifies: REQ-2\ndef test_rings(): pass\n",
			})
			graph := r.trace()
			var export bytes.Buffer
			r.must(render.ReqIF(&export, graph))
			want := strings.Join(portableGraph(graph), "\n")
			back := newRepo(t, files{"spec/trace.reqif": export.String()})
			expect(t, "with no configuration", portableGraph(back.trace()), want)
			back.write(files{".tracemark.yaml": config})
			expect(t, "under the same types", portableGraph(back.trace()), want)
			expect(t, "findings", findingsOf(back.trace().Findings), "")
		})
	}
}

// portableGraph describes items and links without their places.
func portableGraph(graph *report.Trace) []string {
	items := describe(graph.Items, func(item *trace.Item) string {
		return fmt.Sprint(item.ID, " ", item.Type, " ", item.Withdrawn)
	})
	return append(items, describe(graph.Links, func(link *trace.Link) string {
		return fmt.Sprint(link.From, " ", link.Kind, " ", link.To, " ", link.Assumption)
	})...)
}

// Verifies: REQ-STYLES
func TestAnyIDTakesWhatAFormatMarks(t *testing.T) {
	t.Parallel()
	const config = `version: 1
types: {need: {style: any-id, files: [spec]}}
links: {Parent: {from: [need], to: [need]}}
`
	s := specification{intro: "Notes.", entries: []entry{
		{id: "17", title: "Limit", text: "It shall stop.", owner: "Ana"},
		{id: "guard", title: "Guard", text: "It shall refuse.", owner: "Bo", parent: "17"},
	}}
	for _, w := range []written{
		asReqIF("spec/a.reqif", s), asRST("spec/a.rst", s), asMyST("spec/a.md", s), asStrictDoc("spec/a.sdoc", s),
	} {
		graph := newRepo(t, w.under(config)).trace()
		expect(t, "items", entriesOf(graph), s.described())
		expect(t, "links", linksOf(graph), "guard Parent 17")
		expect(t, "findings", findingsOf(graph.Findings), "")
	}
}

func TestDataThatNoTypeNamesIsNoDocument(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{
		"docs/srs.md":        "## REQ-1 Limit\nIt shall stop.\n\n## REQ-2 Alarm\nIt shall ring.\n",
		"data/orders.csv":    "order,total\nORD-1,12.50\nORD-2,8.00\nORD-3,1.25\n",
		"data/broken.csv":    "a,\"b\nc",
		"docker-compose.yml": "services:\n  web:\n    links:\n    - db\n",
	})
	for _, more := range []files{nil, {".tracemark.yaml": "version: 1\ntypes: {r: {id: '(REQ|ORD)-\\d+'}}\n"}} {
		r.write(more)
		graph := r.trace()
		expect(t, "items", idsOf(graph.Items), "REQ-1 | REQ-2")
		expect(t, "findings", describe(graph.Findings, func(f trace.Finding) string {
			return strings.TrimPrefix(f.Path, "data/orders.csv")
		}), "")
	}
}
