package main

import (
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestServeHoldsTheSiteAndNothingElse(t *testing.T) {
	t.Parallel()
	dir := editedService(t)
	s := serve(t, dir, "--against", "HEAD")
	s.expectSite(rand.New(rand.NewPCG(0, 0)), readFolder(t, buildSite(t, dir, "--against HEAD")), anyFile)
	for _, path := range []string{".tracemark.yaml", ".git/HEAD", "src/service/keys.py", "notes.txt", "items/", "live/", "%2e%2e/ledger/agreement.md", `..%5cledger%5cagreement.md`} {
		s.expect(path, http.StatusNotFound, "")
	}
}

// Verifies: REQ-SERVERS-CONFINED
func TestServeRefusesWhatItShould(t *testing.T) {
	t.Parallel()
	s := serve(t, filepath.Join(example(t), "service"))
	for _, path := range []string{"", "api/v1/check", "assets/site.js", "live/version.txt"} {
		s.expect(path, http.StatusOK, "", "Host: localhost:1", "Sec-Fetch-Site: same-origin")
		s.expect(path, http.StatusForbidden, "Host header", "Host: other.test")
		s.expect(path, http.StatusForbidden, "another site", "Origin: http://other.test")
		s.expect(path, http.StatusForbidden, "another site", "Sec-Fetch-Site: same-site", "Sec-Fetch-Dest: script")
		for method, want := range map[string]int{"HEAD": 200, "POST": 405, "PUT": 405, "DELETE": 405, "OPTIONS": 405} {
			if status, _ := s.send(method, path, ""); status != want {
				t.Errorf("%s /%s: status %d", method, path, status)
			}
		}
	}
	s.expect("", http.StatusOK, "", "Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: document")
	s.expect("api/v1/check", http.StatusForbidden, "", "Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: document")
	if status, _ := s.send("GET", "api/v1/check", "a body"); status != http.StatusRequestEntityTooLarge {
		t.Errorf("a body gives status %d", status)
	}
	s.expect("api/v1/impact?id="+strings.Repeat("x", 70<<10), http.StatusRequestHeaderFieldsTooLarge, "")
	s.expect("api/v1/impact?id=REQ-SVC-1", http.StatusUnprocessableEntity, "nearest: REQ-SVC-01")
	s.expect("api/v2/check", http.StatusNotFound, "/api/v1/check")
	for query, want := range map[string]string{
		"impact": "id is required", "impact?id=": "needs a value", "impact?id=%zz": "percent-encode", "impact?id=../x": "from the project's root",
		"impact?" + strings.Repeat("id=a&", 201): "at most 200", "impact?id=" + strings.Repeat("x", 1001): "at most 1000",
		"check?strikt": "fail-on-suspect, new-since, strict", "check?strict=yes": "true, false", "check?strict&strict=0": "only once",
		"risk?target=a&limit=0": "from 1 up", "risk?target=a&codegraph": "no parameter",
		"check?baseline=v0": "no parameter", "check?results=a.xml": "no parameter", "check?across-repos": "no parameter", "change?fail-at=": "needs a value",
	} {
		s.expect("api/v1/"+query, http.StatusBadRequest, want)
	}
}

func TestServeOutlastsABrokenConfiguration(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(example(t), "service")
	reconfigure(t, dir, "rules:", "<b>:")
	s := serve(t, dir)
	s.expect("", http.StatusServiceUnavailable, "&lt;b&gt;")
	reconfigure(t, dir, "<b>:", "rules:")
	s.expect("matrix.csv", http.StatusOK, "REQ-SVC-01")
	reconfigure(t, dir, "rules:", "rulez:")
	if page := s.expect("items/REQ-SVC-01.html", http.StatusOK, "A call carries a key"); !strings.Contains(page, "rulez") {
		t.Errorf("the page does not show the error:\n%s", page)
	}
	s.expect("api/v1/check", http.StatusServiceUnavailable, "rulez")
	s.expect("matrix.csv", http.StatusServiceUnavailable, "rulez")
	// A client that never finishes its request does not keep the server from stopping.
	connection, err := net.Dial("tcp", strings.Trim(strings.TrimPrefix(s.root, "http:"), "/"))
	must(t, err)
	defer connection.Close()
	if log := s.stop(os.Interrupt); strings.Count(log, "out of date") != 2 || strings.Count(log, "up to date again") != 1 || strings.Contains(log, "warning") {
		t.Errorf("standard error holds\n%s", log)
	}
}

// Verifies: REQ-SERVERS
func TestServeRefreshesABrowser(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(example(t), "service")
	s, b := serve(t, dir), newBrowser(t)
	b.open(s.root, "items/REQ-SVC-01.html")
	b.search("flushed acknowledged")
	b.expect(texts(".found strong"), "DSN-SVC-02")
	shows := func(text string) string { return "document.querySelector('main').textContent.includes('" + text + "')" }

	const name = "docs/req/service-srs.md"
	text, err := os.ReadFile(filepath.Join(dir, name))
	must(t, err)
	saveByRename(t, dir, name, strings.Replace(string(text), "status 401", "status 403", 1))
	b.expect(shows("status 403"), "true")
	b.expect(texts("#search, .found strong"), "flushed acknowledged|DSN-SVC-02")
	b.expect("document.activeElement.id", "search")
	writeFiles(t, dir, map[string]string{"src/new/deep.py": "# Implements: DSN-SVC-01\n"})
	b.expect(shows("deep.py"), "true")

	reconfigure(t, dir, "rules:", "rulez:")
	b.expect("document.elementFromPoint(600, innerHeight - 9).closest('[role=alert]')?.textContent.includes('rulez')", "true")
	b.expect(`(scrollTo(0, 20), [...document.querySelectorAll("header nav a")].every((link) => {
		const { x, y, width, height } = link.getBoundingClientRect();
		return document.elementFromPoint(x + width / 2, y + height / 2) === link;
	}))`, "true")
	b.expect(shows("status 403"), "true")
	reconfigure(t, dir, "rulez:", "rules:")
	b.expect("document.readyState + document.querySelectorAll('[role=alert]').length", "complete0")

	// From here on the browser reports each request that fails.
	b.mutex.Lock()
	faults := b.faults
	b.mutex.Unlock()
	s.stop(os.Interrupt)
	b.expect(texts(".live-status"), "The server does not answer, so this page may be out of date.")
	b.open("about:", "blank")
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.faults = faults
}
