package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// ledgerOf makes the ledger beside a copy of the example's service list both repositories, and nothing else.
func ledgerOf(t *testing.T, service string) string {
	t.Helper()
	return folder{".tracemark.yaml": "version: 1\nname: product\nsiblings: {service: {path: ../service}, client: {path: ../client}}\n"}.
		writeTo(t, filepath.Join(service, "../ledger"))
}

// Verifies: REQ-ACROSS, REQ-SITE
func TestALedgerPublishesTheWholeProduct(t *testing.T) {
	t.Parallel()
	service := auditedService(t)
	site := readFolder(t, buildSite(t, ledgerOf(t, service), "--across-repos"))
	site.shows(t, "index.html", "Read from the working tree at ../client, not pinned", "service:tested", "service:release")
	site.shows(t, "items/service-REQ-SVC-02", "DSN-CLI-01", "client:src/client/api.py", "Impacts: DSN-CLI-01, DSN-SVC-02, REQ-SVC-02")
	site.shows(t, "items/AGR-1.html", "REQ-SVC-01", "client:tests/unit/test_api.py")
	site.shows(t, "items/AGR-3.html", "REQ-CLI-01")
	site.shows(t, "documents/client-design", "Retry loop")
	site.shows(t, "files/api-py", "client:src/client/api.py", "<mark>")
	site.shows(t, "changes.html", "service:v")
	if rows := strings.Count(site["requests.html"], `href="requests/CR-001.html"`); rows != 1 {
		t.Errorf("a request in the folder that both share is listed %d times", rows)
	}
}

func TestAddressesNeitherCollideNorMove(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write := func(name, siblings string) string {
		return folder{
			".tracemark.yaml": "version: 1\ntypes: {r: {id: 'R-\\d+'}}\ncode: {components: src}\nlinks: {Implements: {from: [component], to: [r]}}\n" + siblings,
			"docs/a.md":       "## R-1\nOf " + name + ", as is R-2. ![](/a.png) [Code](../src/a.py)\n## R-2\n", "src/a.py": "# Implements: R-1\n", "a.png": name,
		}.writeTo(t, filepath.Join(dir, name))
	}
	write("b", "")
	a := write("a", "siblings: {b: {path: ../b}}")
	alone, both := readFolder(t, buildSite(t, a, "")), readFolder(t, buildSite(t, a, "--across-repos"))
	for name := range alone {
		if _, kept := both[name]; !kept {
			t.Errorf("%s is gone", name)
		}
	}
	must(t, os.Rename(filepath.Join(dir, "b"), filepath.Join(dir, "moved")))
	moved, pages := readFolder(t, buildSite(t, write("a", "siblings: {b: {path: ../moved}}"), "--across-repos")), map[string]int{}
	for name := range both {
		if pages[filepath.Dir(name)]++; moved[name] == "" {
			t.Errorf("%s depends on where the sibling is checked out", name)
		}
	}
	if pages["items"] != 4 || pages["documents"] != 2 || pages["files"] != 2 || pages["images"] != 2 || len(both.faults()) > 0 {
		t.Errorf("got %v, with the faults %q", pages, both.faults())
	}
	both.shows(t, "items/b-R-1", `Of b, as is <a href="b-R-2--`)
	both.shows(t, "items/R-1.html", `Of a, as is <a href="R-2.html"`)
}
