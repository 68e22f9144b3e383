package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sebdah/goldie/v2"
)

// question is one query as each of the three doors takes it.
type question struct {
	commandLine     string
	exit            int
	route           string
	tool, arguments string
}

func (q question) compare(t *testing.T, dir string, s served, a assistant, flags string) string {
	t.Helper()
	want := string(run(t, dir, q.exit, q.commandLine+" --format json "+flags))
	if got := s.expect("api/v1/"+q.route, http.StatusOK, ""); got != want {
		t.Errorf("%s:\n%s", q.route, goldie.Diff(goldie.ClassicDiff, got, want))
	}
	if got, _ := a.call(q.tool, q.arguments); unpaged(got) != unpaged(want) {
		t.Errorf("%s %s:\n%s", q.tool, q.arguments, goldie.Diff(goldie.ClassicDiff, unpaged(got), unpaged(want)))
	}
	return want
}

func addSibling(t *testing.T, service string) {
	t.Helper()
	replaceIn(t, filepath.Join(service, ".tracemark.yaml"), "links:", "siblings: {client: {path: ../client, id: '(REQ|DSN)-CLI-\\d+'}}\nlinks:")
}

// Verifies: REQ-SERVERS
func TestMCPAndHTTPAndTheCommandLineAgree(t *testing.T) {
	t.Parallel()
	dir := editedService(t)
	must(t, git(dir, "tag v1", "add notes.txt"))
	writeFiles(t, dir, map[string]string{"junit.xml": `<testsuite name="pytest">
<testcase classname="tests.integration.test_store" name="test_a_record_survives_a_restart"><failure/></testcase></testsuite>`})
	for _, flags := range []string{"", "--results junit.xml --no-provenance"} {
		s, a := serve(t, dir, strings.Fields(flags)...), connect(t, dir, strings.Fields(flags)...)
		for _, q := range []question{
			{"impact REQ-SVC-02 src/service/keys.py", 0, "impact?id=REQ-SVC-02&id=src/service/keys.py", "impact", `{"ids": ["REQ-SVC-02", "src/service/keys.py"]}`},
			{"check", 1, "check?strict=false", "check", `{}`},
			{
				"check --strict --fail-on-suspect --new-since HEAD", 1, "check?strict&fail-on-suspect=true&new-since=HEAD",
				"check", `{"strict": true, "fail_on_suspect": true, "new_since": "HEAD"}`,
			},
			{"risk append", 0, "risk?target=append", "risk", `{"target": "append"}`},
			{
				"risk REQ-SVC-02 --direction both --depth 2 --max-nodes 99 --max-edges 98 --min-confidence direct --against HEAD --summary", 0,
				"risk?target=REQ-SVC-02&direction=both&depth=2&max-nodes=99&max-edges=98&min-confidence=direct&against=HEAD&summary", "risk",
				`{"target": "REQ-SVC-02", "direction": "both", "depth": 2, "max_nodes": 99, "max_edges": 98, "min_confidence": "direct", "against": "HEAD", "summary": true}`,
			},
			{"change", 0, "change", "analyze_current_change", `{}`},
			{"change --staged", 0, "change?staged", "analyze_current_change", `{"staged": true}`},
			{"change --request CR-007 --fail-at low", 1, "change?request=CR-007&fail-at=low", "analyze_current_change", `{"request": "CR-007", "fail_at": "low"}`},
			{"change --file src/service/keys.py --since 2001-01-01", 0, "change?file=src/service/keys.py&since=2001-01-01", "analyze_current_change", `{"files": ["src/service/keys.py"], "since": "2001-01-01"}`},
			{"change --against HEAD~1 --to v1 --merge-base", 0, "change?against=HEAD~1&to=v1&merge-base", "analyze_current_change", `{"against": "HEAD~1", "to": "v1", "merge_base": true}`},
		} {
			q.compare(t, dir, s, a, flags)
		}
		s.expect("api/v1/risk?target=append&limit=1&offset=1", http.StatusOK, string(run(t, dir, 0, "risk append --limit 1 --offset 1 --format json "+flags)))
	}
}

// Verifies: REQ-SERVERS
func TestEachAnswerIsOfTheFilesAsTheyAreNow(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(example(t), "service")
	addSibling(t, dir)
	s, a := serve(t, dir), connect(t, dir)
	impact := question{"impact REQ-SVC-01 REQ-SVC-03 DSN-CLI-01", 0, "impact?id=REQ-SVC-01&id=REQ-SVC-03&id=DSN-CLI-01", "impact", `{"ids": ["REQ-SVC-01", "REQ-SVC-03", "DSN-CLI-01"]}`}
	staged := question{"change --staged", 0, "change?staged", "analyze_current_change", `{"staged": true}`}
	edit := func(name, old, replacement string) func() {
		return func() { replaceIn(t, filepath.Join(dir, name), old, replacement) }
	}
	last := ""
	for i, step := range []func(){
		func() {},
		edit("docs/design/service-design.md", "Health probe", "Wealth probe"),
		edit("docs/design/service-design.md", "Wealth probe", "Health globe"),
		func() { writeFiles(t, dir, map[string]string{"src/new/deep.py": "# Implements: DSN-SVC-01\n"}) },
		func() { must(t, os.Remove(filepath.Join(dir, "src/service/health.py"))) },
		func() { must(t, git(dir, "add -A")) },
		func() { must(t, git(dir, "commit -qm more")) },
		func() { must(t, git(dir, "tag v1")) },
		edit("../ledger/agreement.md", "Only known", "Only Known"),
		edit("../client/docs/design/client-design.md", "## DSN-CLI-01", "\n## DSN-CLI-01"),
		func() { writeFiles(t, dir, map[string]string{"../ledger/change-requests/CR-001.md": "# CR-001 One\n"}) },
	} {
		step()
		now := impact.compare(t, dir, s, a, "") + staged.compare(t, dir, s, a, "")
		if now == last {
			t.Errorf("step %d changes no answer", i)
		}
		last = now
	}
}

var edition = regexp.MustCompile(`probe(\d{4})`)

// judgeAnswer wants one of the possible answers, from one edit, which is no older than the question.
func judgeAnswer(t *testing.T, text string, possible map[string]bool, savedBefore int64) {
	t.Helper()
	if !possible[unpaged(edition.ReplaceAllString(text, "probe0001"))] {
		t.Errorf("no state of the files gives\n%s", text)
	}
	for _, found := range edition.FindAllStringSubmatch(text, -1) {
		if n, _ := strconv.ParseInt(found[1], 10, 64); n < savedBefore || found[0] != edition.FindString(text) {
			t.Errorf("asked after save %d, and answered from %s and %s", savedBefore, edition.FindString(text), found[0])
		}
	}
}

// One document goes back and forth between its committed text and a numbered edit. A change report reads it
// several times, so an answer that mixed two states would equal neither. Run this with the race detector.
//
// Verifies: REQ-SERVERS
func TestFiftyClientsAtOnceWhileFilesChange(t *testing.T) {
	t.Parallel()
	const name, saves = "docs/design/service-design.md", 60
	dir := filepath.Join(example(t), "service")
	committed, err := os.ReadFile(filepath.Join(dir, name))
	must(t, err)
	save := func(n int) {
		saveByRename(t, dir, name, strings.Replace(string(committed), "Health probe", [2]string{"Health probe", fmt.Sprintf("Health probe%04d", n)}[n%2], 1))
	}
	questions := []question{
		{"change", 0, "change", "analyze_current_change", `{}`},
		{"impact REQ-SVC-03", 0, "impact?id=REQ-SVC-03", "impact", `{"ids": ["REQ-SVC-03"]}`},
		{"check", 0, "check", "check", `{}`},
	}
	possible := map[string]bool{}
	for _, n := range []int{1, 0} {
		save(n)
		for _, q := range questions {
			possible[unpaged(string(run(t, dir, 0, q.commandLine+" --format json")))] = true
		}
	}
	s, a := serve(t, dir), connect(t, dir)
	var saved, answered atomic.Int64
	// Fifty clients use HTTP, of which some also load a page, and ten more use MCP.
	ask := func(client int, q question) (text string) {
		switch {
		case client >= 50:
			text, _ = a.call(q.tool, q.arguments)
			return text
		case client%10 == 0:
			s.expect("items/DSN-SVC-03.html", http.StatusOK, "Health probe")
		}
		_, text = s.send(http.MethodGet, "api/v1/"+q.route, "")
		return text
	}
	var clients sync.WaitGroup
	for i := range 60 {
		clients.Go(func() {
			for q, done := questions[i%len(questions)], false; !done && !t.Failed(); {
				before := saved.Load()
				if text := ask(i, q); !strings.Contains(text, "files keep changing") {
					judgeAnswer(t, text, possible, before)
					answered.Add(1)
					done = before == saves
				}
			}
		})
	}
	for n := 1; n <= saves; n++ {
		// Every tenth save waits for answers, so that some are given in the midst of it on any machine.
		for since := answered.Load(); n%10 == 0 && answered.Load() < since+50 && !t.Failed(); {
			time.Sleep(time.Millisecond)
		}
		time.Sleep(rand.N(40 * time.Millisecond))
		save(n)
		saved.Store(int64(n))
	}
	clients.Wait()
	t.Logf("%d answers", answered.Load())
}

func TestServersThatStartAcrossRepositories(t *testing.T) {
	t.Parallel()
	dir := editedService(t)
	addSibling(t, dir)
	s, a := serve(t, dir, "--across-repos"), connect(t, dir, "--across-repos")
	question{"change", 0, "change", "analyze_current_change", `{}`}.compare(t, dir, s, a, "")
	question{"impact REQ-SVC-02", 0, "impact?id=REQ-SVC-02", "impact", `{"ids": ["REQ-SVC-02"]}`}.compare(t, dir, s, a, "--across-repos")
	a.expect("get_item", `{"id": "DSN-SVC-02"}`, `"from":"DSN-CLI-01"`)
	a.expect("get_item", `{"id": "client:src/client/api.py"}`, `"repo":"client"`, `"kind":"Implements"`)
}
