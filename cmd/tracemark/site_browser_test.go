package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// browser is a tab that fails its test on any console message, dialog, or request outside the site.
type browser struct {
	tb  testing.TB
	ctx context.Context

	mutex sync.Mutex
	// root is the address of the site, with a final slash.
	root   string
	faults []string
}

// need skips a test that lacks something, except in CI.
func need(tb testing.TB, found bool, what string) {
	tb.Helper()
	if !found && os.Getenv("CI") != "" {
		tb.Fatal("CI needs " + what)
	} else if !found {
		tb.Skip("this needs " + what)
	}
}

func newBrowser(tb testing.TB) *browser {
	tb.Helper()
	program := ""
	for _, name := range []string{"google-chrome", "chromium-browser", "chromium"} {
		if found, err := exec.LookPath(name); err == nil {
			program = found
		}
	}
	need(tb, program != "", "chromium on the PATH")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	ctx, stopProgram := chromedp.NewExecAllocator(ctx, options...)
	ctx, stopTab := chromedp.NewContext(ctx)
	b := &browser{tb: tb, ctx: ctx}
	tb.Cleanup(func() {
		stopTab()
		stopProgram()
		stop()
		b.mutex.Lock()
		defer b.mutex.Unlock()
		for _, fault := range b.faults {
			tb.Error(fault)
		}
	})
	must(tb, chromedp.Listen(ctx, b.watch))
	return b
}

func (b *browser) watch(event any) {
	// Once the test is over its files are removed, and a page that is still loading misses them.
	if b.tb.Context().Err() != nil {
		return
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if !strings.HasPrefix(e.Request.URL, b.root) && !strings.HasPrefix(e.Request.URL, "data:") {
			b.faults = append(b.faults, "request for "+e.Request.URL)
		}
	case *runtime.EventExceptionThrown:
		b.faults = append(b.faults, fmt.Sprintf("%s %+v", e.ExceptionDetails.Text, e.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		b.faults = append(b.faults, "console."+string(e.Type))
	case *log.EventEntryAdded:
		b.faults = append(b.faults, e.Entry.Text+" "+e.Entry.URL)
	case *page.EventJavascriptDialogOpening:
		b.faults = append(b.faults, "dialog "+e.Message)
	}
}

func fileURL(dir string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/") + "/"}).String()
}

func (b *browser) open(root, path string) {
	b.tb.Helper()
	b.mutex.Lock()
	b.root = root
	b.mutex.Unlock()
	b.do(chromedp.Navigate(root + path))
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.tb.Helper()
	must(b.tb, chromedp.Do(b.ctx, steps...))
}

func (b *browser) evaluate(expression string) (string, error) {
	return chromedp.Run(b.ctx, chromedp.Evaluate[string]("(async () => String(await ("+expression+")))()", chromedp.EvalAwaitPromise))
}

// expect waits for an expression to have a value. It outlasts a change of page.
func (b *browser) expect(expression, want string) {
	b.tb.Helper()
	got, err := b.evaluate(expression)
	for deadline := time.Now().Add(time.Minute); err != nil || got != want; got, err = b.evaluate(expression) {
		if time.Now().After(deadline) {
			b.tb.Fatalf("%s is\n%s\nwant\n%s\n%v", expression, got, want, err)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func (b *browser) await(selector string) {
	b.tb.Helper()
	b.expect(fmt.Sprintf("!!document.querySelector(%q)", selector), "true")
}

func (b *browser) click(selector string) {
	b.tb.Helper()
	b.await(selector)
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b *browser) press(keys string) {
	b.tb.Helper()
	b.do(chromedp.KeyEvent(keys))
}

// search goes to the search box by its key. chromedp types that key even though the page cancels it.
func (b *browser) search(query string) {
	b.tb.Helper()
	b.await("#search")
	b.press("/")
	b.expect("document.activeElement.id", "search")
	b.press(kb.Escape + query)
}

// texts is an expression for the text of each element that a selector matches.
func texts(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].map((e) => e.value ?? e.textContent).join('|')", selector)
}

func TestSearchInABrowser(t *testing.T) {
	t.Parallel()
	b, site := newBrowser(t), buildSite(t, auditedService(t), "")
	server := httptest.NewServer(http.StripPrefix("/sub/path", http.FileServer(http.Dir(site))))
	defer server.Close()
	for _, root := range []string{fileURL(site), server.URL + "/sub/path/"} {
		b.open(root, "items/AGR-1.html")
		b.search("req-svc-01")
		// Other items cite this ID, and sort before it.
		b.expect(texts(".found li:nth-child(-n+2) strong"), "REQ-SVC-01|DSN-SVC-01")
		b.press(kb.Escape + "flushed acknowledged")
		b.expect(texts(".found strong, .found mark"), "DSN-SVC-02|flushed")
		b.press(kb.Escape + "no such words")
		b.expect(texts(".found p"), "Nothing found")
		b.press(kb.Escape + "survive restart")
		b.expect(texts(".found li:first-child strong"), "REQ-SVC-02")
		b.press(kb.ArrowDown + kb.Enter)
		b.expect(texts(":target > h2:first-child code"), "test_a_record_survives_a_restart")
	}
	b.open(fileURL(buildSite(t, hostileProject(t), "")), "items/R-1.html")
	b.expect("document.images[0].naturalWidth", "40")
	b.search("quoted")
	b.expect(`document.querySelector(".found li").textContent.includes('"quoted"') && !document.querySelector(".found script, .found img")`, "true")
}

func TestMatrixFiltersInABrowser(t *testing.T) {
	t.Parallel()
	const ids = ".matrix tbody th a"
	b, root := newBrowser(t), fileURL(buildSite(t, chainProject(t, 600), ""))
	b.open(root, "forward/r.html")
	b.expect("document.querySelector('.matrix tbody').rows.length", "500")
	b.click("form:not([hidden]) input[value=gaps]")
	b.expect(texts(ids), "R-1|R-100|R-200|R-300|R-400|R-500|R-600")
	b.click("input[name=q]")
	b.press("step 600")
	b.expect(texts(ids+", output"), "1 of 600 rows|R-600")
	b.expect("location.search", "?q=step+600&show=gaps")
	b.click("input[value=gaps]")
	b.expect(texts(ids), "R-599|R-600") // The first is linked to the second.
	b.open(root, "forward/r.html?q=step")
	b.expect("document.querySelector('.matrix tbody').rows.length", "200")
	b.click(".show-more")
	b.expect("document.querySelector('.matrix tbody').rows.length", "400")
	b.open(root, "backward/r.html?show=unlinked")
	b.expect(texts(ids), "R-1")
	b.click("input[value=unlinked]")
	b.expect("document.querySelector('.matrix tbody').rows.length + ' ' + document.querySelector('.pager').hidden", "500 false")
}

func TestTheBuilderInABrowser(t *testing.T) {
	t.Parallel()
	b, root := newBrowser(t), fileURL(buildSite(t, filepath.Join(example(t), "service"), ""))
	b.open(root, "items/REQ-SVC-02.html")
	b.click("a[href^='../builder.html?']")
	b.expect(texts("pre.copy"), "Impacts: DSN-SVC-02, REQ-SVC-02")
	b.click("#pick")
	b.press("carries a key")
	b.click("#pick-results li")
	b.expect(texts("pre.copy"), "Impacts: DSN-SVC-01, DSN-SVC-02, REQ-SVC-01, REQ-SVC-02")
	b.expect("location.search", "?id=REQ-SVC-02&id=REQ-SVC-01")
	b.click(".picked button")
	b.expect("location.search", "?id=REQ-SVC-01")
	b.expect("(navigator.clipboard.writeText = async (text) => window.copied = text).length", "1")
	b.click("pre.copy + button")
	b.expect("copied", "Impacts: DSN-SVC-01, DSN-SVC-02, REQ-SVC-01")
	b.click("textarea + button")
	b.expect("copied.includes('## Downstream')", "true")
	b.click("#pick")
	b.press("Impacts: REQ-SVC-03, REQ-SVC-77" + kb.Enter)
	b.expect(texts("#builder .note, pre.copy"), "Nothing is answered, because this site has no REQ-SVC-77. Remove what is not seen.")
}

// Verifies: REQ-IMPACT
func TestTheBuilderAgreesWithTheCommandLine(t *testing.T) {
	t.Parallel()
	b, audited, alone := newBrowser(t), auditedService(t), example(t)
	must(t, os.RemoveAll(filepath.Join(alone, "service")))
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct{ dir, flags string }{
		{audited, "--results junit.xml"}, {audited + "/../client", ""}, {ledgerOf(t, audited), "--across-repos --results ../service/junit.xml"}, {alone + "/client", ""}, {hostileProject(t), ""},
		{"../../testdata/pump", ""}, {chainProject(t, 30), ""}, {randomFolder(t, 1), ""}, {randomFolder(t, 2), ""}, {randomFolder(t, 3), ""},
	} {
		root := fileURL(buildSite(t, c.dir, c.flags))
		var ids []string
		for _, record := range records(t, run(t, c.dir, 0, "export matrix --format csv "+c.flags))[1:] {
			if !strings.HasPrefix(record[1], "(") && !strings.Contains(record[0], " ") {
				ids = append(ids, record[0])
			}
		}
		for range 10 {
			picked := url.Values{}
			for range 1 + random.IntN(4) {
				picked.Add("id", ids[random.IntN(len(ids))])
			}
			commandLine := "impact " + c.flags + " " + strings.Join(picked["id"], " ")
			b.open(root, "builder.html?"+picked.Encode())
			b.expect(texts("textarea"), string(run(t, c.dir, 0, commandLine+" --format markdown")))
			_, line, _ := strings.Cut(string(run(t, c.dir, 0, commandLine)), "\nImpacts: ")
			line, _, _ = strings.Cut(line, "\n")
			b.expect(texts("pre.copy")+".slice('Impacts: '.length)", line)
		}
	}
}

// TestEveryKindOfPageIsAccessible also checks that each fits a phone, and has its content without scripts.
//
// Verifies: REQ-SITE
func TestEveryKindOfPageIsAccessible(t *testing.T) {
	t.Parallel()
	axe, err := os.ReadFile(os.Getenv("TRACEMARK_AXE"))
	need(t, err == nil, "TRACEMARK_AXE to name axe.min.js of the npm package axe-core")
	// With preload, axe would itself fetch the style sheet, which no script in a file may do.
	const audit = `axe.run({ preload: false }).then(({ passes, violations }) => !passes.length ? "nothing was checked" : violations
		.filter((v) => ["serious", "critical"].includes(v.impact)).map((v) => v.id + ": " + v.nodes[0].html + v.nodes[0].failureSummary).join("\n"))`
	b, dir := newBrowser(t), auditedService(t)
	out := buildSite(t, dir, "--results junit.xml")
	site := readFolder(t, out)
	folder{"impact.html": string(run(t, dir, 0, "impact REQ-SVC-01 --format html --results junit.xml"))}.writeTo(t, out)
	pages := []string{"impact.html", "builder.html?id=AGR-1", "forward/requirement.html?show=gaps"}
	for _, prefix := range []string{
		"index", "items/REQ-SVC-01", "items/DSN-SVC-03", "files/store", "files/test-keys", "documents.html", "documents/service-srs", "code", "matrices",
		"backward/test", "findings.html", "rules/", "verdicts/failed", "changes", "requests.html", "requests/", "provenance", "skipped",
	} {
		pages = append(pages, site.find(t, prefix))
	}
	check := func(what string) {
		for _, look := range []struct {
			scheme string
			width  int64
		}{{"light", 1280}, {"dark", 375}} {
			_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
				Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: look.scheme}},
			})
			must(t, err)
			b.do(chromedp.EmulateViewport(look.width, 900))
			if violations, err := b.evaluate(audit); err != nil || violations != "" {
				t.Errorf("%s, %s: %v\n%s", what, look.scheme, err, violations)
			}
			b.expect("document.documentElement.scrollWidth <= innerWidth", "true")
		}
	}
	for _, path := range pages {
		b.open(fileURL(out), path)
		b.await("#search, .copyable")
		if strings.Contains(path, "?") {
			b.await("textarea, output:not(:empty)")
		}
		_, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](string(axe)+";true"))
		must(t, err)
		check(path)
	}
	b.search("e")
	b.await(".found li")
	check("search")

	_, err = chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	must(t, err)
	for _, path := range pages {
		b.open(fileURL(out), path)
		b.expect("document.querySelector('main').innerText.length > 80 && !document.querySelector('#search, button')", "true")
	}
}

// BenchmarkSearch reports the slowest answer to a key, with its results laid out, once the index is ready.
func BenchmarkSearch(b *testing.B) {
	tab := newBrowser(b)
	tab.open(fileURL(buildSite(b, writeWorkload(b, 10_000), "")), "index.html")
	tab.search("REQ-00001")
	tab.await(".found li")
	// The index is prepared between keys.
	time.Sleep(2 * time.Second)
	slowest := 0.0
	for b.Loop() {
		for _, query := range []string{"e", "REQ-09999", "the ledger", "payment policy queue record", "test_4999", "absent"} {
			took, err := chromedp.Run(tab.ctx, chromedp.Evaluate[float64](fmt.Sprintf(`new Promise((resolve) => {
				const input = Object.assign(document.querySelector("#search"), { value: %q }), began = performance.now();
				input.dispatchEvent(new Event("input"));
				setTimeout(() => resolve(document.body.offsetHeight && performance.now() - began));
			})`, query), chromedp.EvalAwaitPromise))
			must(b, err)
			slowest = max(slowest, took)
		}
	}
	b.ReportMetric(slowest, "slowest-ms")
}
