package main

import "testing"

func TestFilteringLeavesEachRowAsItIs(t *testing.T) {
	t.Parallel()
	const rows = "[...document.querySelector('.matrix tbody').rows].map((row) => row.innerHTML).join('\\n')"
	b, dir := newBrowser(t), auditedService(t)
	audited, hostile := fileURL(buildSite(t, dir, "--results junit.xml")), fileURL(buildSite(t, hostileProject(t), ""))
	for _, c := range []struct{ root, page string }{
		{audited, "forward/requirement.html"}, {audited, "backward/design.html"}, {hostile, "backward/test.html"},
	} {
		b.open(c.root, c.page)
		unfiltered, err := b.evaluate(rows)
		must(t, err)
		// Every row of these holds a hyphen.
		b.open(c.root, c.page+"?q=-")
		b.await("output:not(:empty)")
		b.expect(rows, unfiltered)
	}

	// This item's state hides a gap, which the builder must show too.
	b.open(audited, "items/REQ-SVC-04.html")
	badges, err := b.evaluate(texts(".about b"))
	must(t, err)
	b.expect(texts(".about b.gap:not(:first-child)"), "gap")
	b.open(audited, "builder.html?id=AGR-2")
	row := "[...document.querySelectorAll('.reached tr')].find((row) => row.textContent.startsWith('REQ-SVC-04'))"
	b.expect("[..."+row+".querySelectorAll('b')].map((badge) => badge.textContent).join('|')", badges)
}

func TestAMatrixIsFilteredByVerdict(t *testing.T) {
	t.Parallel()
	const shown = "output, .matrix tbody th a"
	b, root := newBrowser(t), fileURL(buildSite(t, troubledService(t), "--results junit.xml"))
	b.open(root, "forward/requirement.html")
	b.await("form:not([hidden])")
	b.expect("(document.querySelector('select').focus(), document.querySelector('select').options[1].text)", "failed (1)")
	b.press("f")
	b.expect(texts(shown), "1 of 3 rows|REQ-SVC-02")
	b.expect("location.search", "?verdict=failed")
	b.open(root, "forward/requirement.html?verdict=failed&q=health")
	b.expect(texts(shown), "0 of 3 rows")
	b.open(root, "forward/requirement.html?verdict=skipped")
	b.expect(texts("select, "+shown), "skipped|0 of 3 rows")
}
