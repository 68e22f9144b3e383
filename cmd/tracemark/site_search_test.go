package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	typing "github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// paste replaces the text of a box, as the clipboard would.
func (b *browser) paste(selector, text string) {
	b.tb.Helper()
	b.await(selector)
	b.expect(fmt.Sprintf("((box) => (box.focus(), box.value = ''))(document.querySelector(%q))", selector), "")
	_, err := chromedp.Call(b.ctx, typing.InsertText, typing.InsertTextParams{Text: text})
	must(b.tb, err)
}

func TestSearchForgives(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(example(t), "service")
	replaceIn(t, filepath.Join(dir, "docs/req/service-srs.md"), "The probe is exempt",
		"The operator’s café isn't slower than 5s. 応答時間を記録する。 The probe is exempt")
	b := newBrowser(t)
	b.open(fileURL(buildSite(t, dir, "")), "index.html")
	for _, c := range []struct{ query, first, remark string }{
		{"records survive restarts", "REQ-SVC-02", ""},
		{"surviving restarted record", "REQ-SVC-02", ""},
		{`"survive a restart"`, "REQ-SVC-02", ""},
		{"“health probe within”", "REQ-SVC-03", ""},
		{`"restart survive"`, "REQ-SVC-02", "not as a phrase"},
		{"records survvie", "REQ-SVC-02", "with another spelling"},
		{"200ms", "REQ-SVC-03", ""},
		{"REQ-SVC-2", "REQ-SVC-02", ""},
		{`"5 s"`, "REQ-SVC-03", ""},
		{"REQ-SVC-02,", "REQ-SVC-02", ""},
		{"operator's cafe", "REQ-SVC-03", ""},
		{"(req_svc_002)", "REQ-SVC-02", ""},
		{"isn’t", "REQ-SVC-03", ""},
		{"ＲＥＱ－ＳＶＣ－０１", "REQ-SVC-01", ""},
		{"時間", "REQ-SVC-03", ""},
	} {
		t.Log(c.query)
		b.paste("#search", c.query)
		b.expect(texts(".found li:first-child strong"), c.first)
		b.expect(texts(".found p")+".split(', ')[1] ?? ''", c.remark)
	}
	// The tests hold this word in their names, and the design only in its text.
	b.paste("#search", "restart")
	kinds := texts(".found strong") + ".split('|').map((id) => (id.includes('.py') ? 'code' : 'document'))"
	b.expect(kinds+".filter((kind, at, all) => kind !== all[at - 1])", "document,code")
	for _, query := range []string{"300ms", "REQ-SVC-20", `"`, `(*\`} {
		b.paste("#search", query)
		b.expect(texts(".found p"), "Nothing found")
	}
}

func TestEveryResultOfASearchCanBeReached(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.open(fileURL(buildSite(t, chainProject(t, 101), "")), "index.html")
	b.paste("#search", "shall follow")
	b.expect(texts(".found p"), "The first 30 of 100")
	b.press(strings.Repeat(kb.ArrowDown, 30))
	b.expect(texts(".found [aria-selected=true] strong, .found p"), "R-32|The first 60 of 100")
	b.click(".found button")
	b.expect(texts(".found p"), "The first 90 of 100")
	b.expect("(document.querySelector('.found ul').scrollTop = 1e6, "+texts(".found p")+")", "100 found")
	b.click(".found li:last-child")
	b.expect(texts("h1 code"), "R-101")
}

func TestTheBuilderTakesExactlyWhatWasTyped(t *testing.T) {
	t.Parallel()
	const picked = "new URLSearchParams(location.search).getAll('id').join('|')"
	dir := folder{"tests/a.test.js": "// Verifies: R-2\ntest('opens, and shuts', () => {})\n"}.writeTo(t, chainProject(t, 12))
	b, root := newBrowser(t), fileURL(buildSite(t, dir, ""))
	enter := func(text string) {
		t.Helper()
		b.paste("#pick", text)
		b.press(kb.Enter)
		b.expect(texts("#pick"), "")
	}
	for typed, want := range map[string]string{
		"R-1": "R-1", "R-1,": "R-1", "r-1.": "R-1", "R-01": "R-01", "R-1 R-77": "R-1|R-77",
		"R-1\nR-2\r\nR-3\tR-4":                   "R-1|R-2|R-3|R-4",
		"R-1;R-2|R-3、R-4 and R-5/R-6":            "R-1|R-2|R-3|R-4|R-5|R-6",
		"- **Impacts:** `R-1`, `R-2`":            "R-1|R-2",
		"1. [R-1]\n2. \"R-2\"\n- R-3":            "R-1|R-2|R-3",
		"tests/a.test.js::opens, and shuts, R-3": "tests/a.test.js::opens, and shuts|R-3",
	} {
		b.open(root, "builder.html")
		enter(typed)
		enter(typed)
		b.expect(picked, want)
	}
	// Words pick the best result, and the arrows pick one even after an ID.
	b.open(root, "builder.html?id=R-1")
	enter("step 7")
	b.paste("#pick", "R-1")
	b.await("#pick-results li")
	b.press(kb.ArrowDown + kb.Enter)
	b.expect(picked, "R-1|R-7|R-10")
}
