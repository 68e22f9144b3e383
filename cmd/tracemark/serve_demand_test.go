package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// added matches all that a served page may have beyond the written one.
var added = regexp.MustCompile(`^(?s:<aside class="live-banner".*</aside>\n)?<link [^<]*>\n<script [^<]*></script>\n$`)

// expectSite asks for each file of a written site in a random order, so that none depends on what came before it.
func (s served) expectSite(random *rand.Rand, site folder, wanted func(name string) bool) {
	s.t.Helper()
	names := slices.Sorted(maps.Keys(site))
	random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	for _, name := range names {
		if strings.HasPrefix(name, ".") || !wanted(name) {
			continue
		}
		more, found := strings.CutPrefix(s.expect(name, http.StatusOK, ""), site[name])
		if !found || (isPage(name) && !added.MatchString(more)) || (!isPage(name) && more != "") {
			s.t.Errorf("%s differs from the one that site writes", name)
		}
	}
}

func isPage(name string) bool { return strings.HasSuffix(name, ".html") }

func anyFile(string) bool { return true }

// Verifies: REQ-SERVERS
func TestEachFileThatIsServedIsTheOneThatSiteWrites(t *testing.T) {
	t.Parallel()
	audited, random := auditedService(t), rand.New(rand.NewPCG(1, 0))
	long := folder{
		".tracemark.yaml": "version: 1\ntypes: {r: {id: 'R-\\d+'}}\ncode: {tests: [tests/**]}\n" +
			"links: {Verifies: {from: [test], to: [r]}}\nrules: [{name: tested, type: r, needs: Verifies}]\n",
		"words.md": "# Words\n",
	}
	for i := range 510 {
		long["a.md"] += fmt.Sprintf("# R-%d\nSee [the words](words.md). %s\n", i, strings.Repeat("Text. ", 60))
		long["tests/test_a.py"] += fmt.Sprintf("# Verifies: R-%d\ndef test_%d(): pass\n", i/2, i)
	}
	for dir, flags := range map[string]string{
		audited:              "--results junit.xml",
		ledgerOf(t, audited): "--across-repos --results ../service/junit.xml",
		hostileProject(t):    "",
		long.writeTo(t, filepath.Join(t.TempDir(), "long")): "",
	} {
		site, s := readFolder(t, buildSite(t, dir, flags)), serve(t, dir, strings.Fields(flags)...)
		// No page has made the images known yet.
		s.expectSite(random, site, func(name string) bool { return strings.HasPrefix(name, "images/") })
		s.expectSite(random, site, anyFile)
		for _, name := range []string{"index--2.html", "code--1.html", "images/a.png", "lists/a.html", "data/a.js"} {
			s.expect(name, http.StatusNotFound, "")
		}
	}
}

// editOneLine drops, repeats, moves or rewords a line of a document or a source file.
func editOneLine(t *testing.T, random *rand.Rand, dir string) {
	t.Helper()
	files := readFolder(t, dir)
	traced := regexp.MustCompile(`^(docs|src|tests)/.*\.(md|py)$`)
	maps.DeleteFunc(files, func(name, _ string) bool { return !traced.MatchString(name) })
	names := slices.Sorted(maps.Keys(files))
	name := names[random.IntN(len(names))]
	lines := strings.SplitAfter(files[name], "\n")
	at := random.IntN(len(lines))
	switch line := lines[at]; random.IntN(4) {
	case 0:
		lines[at] = ""
	case 1:
		lines[at] += line
	case 2:
		lines = slices.Insert(slices.Delete(lines, at, at+1), random.IntN(len(lines)), line)
	default:
		lines[at] = strings.NewReplacer("-01", "-02", "-02", "-03", "e", "E").Replace(line)
	}
	saveByRename(t, dir, name, strings.Join(lines, ""))
}

// Verifies: REQ-SERVERS
func TestTheServedSiteFollowsSeededEdits(t *testing.T) {
	t.Parallel()
	dir, random := auditedService(t), rand.New(rand.NewPCG(2, 0))
	s := serve(t, dir, "--results", "junit.xml")
	var last folder
	for range 8 {
		for range 1 + random.IntN(6) {
			editOneLine(t, random, dir)
			s.expect("items/REQ-SVC-01.html", http.StatusOK, "")
		}
		site := readFolder(t, buildSite(t, dir, "--results junit.xml"))
		s.expectSite(random, site, anyFile)
		for name := range last {
			if site[name] == "" {
				s.expect(name, http.StatusNotFound, "")
			}
		}
		last = site
	}
}

func TestTheLastGoodSiteOutlastsItsFiles(t *testing.T) {
	t.Parallel()
	dir := auditedService(t)
	site, s := readFolder(t, buildSite(t, dir, "")), serve(t, dir)
	// Only this page asks git again, for the uncommitted files.
	s.expect("provenance.html", http.StatusOK, "")
	reconfigure(t, dir, "rules:", "rulez:")
	for _, name := range []string{"docs", "src", "tests", ".git"} {
		must(t, os.RemoveAll(filepath.Join(dir, name)))
	}
	s.expect("", http.StatusOK, "rulez")
	s.expectSite(rand.New(rand.NewPCG(3, 0)), site, func(name string) bool {
		return isPage(name) || strings.HasSuffix(name, ".js")
	})
}

func TestOnlyAPageThatDiffersGetsAnotherDigest(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(example(t), "service")
	s := serve(t, dir, "--no-provenance")
	versionOf := func(page string) []string {
		shown := regexp.MustCompile(`data-version="(.*?)"`).FindStringSubmatch(s.expect(page, http.StatusOK, ""))[1]
		return strings.Fields(s.expect("live/version.txt?page=/"+page, http.StatusOK, shown))
	}
	item, other := versionOf("items/REQ-SVC-01.html"), versionOf("requests.html")
	replaceIn(t, filepath.Join(dir, "docs/req/service-srs.md"), "status 401", "status 403")
	if now := versionOf("items/REQ-SVC-01.html"); now[0] == item[0] {
		t.Error("the page of the item would not be loaded again")
	}
	if now := versionOf("requests.html"); now[0] != other[0] || now[1] == other[1] {
		t.Errorf("a page that is the same goes from %q to %q", other, now)
	}
}
