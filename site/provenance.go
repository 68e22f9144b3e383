package site

import (
	"html/template"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace/report"
)

// provenancePage says what the site was made from, and by what.
type provenancePage struct {
	report.Header
	Sources          []report.Source
	Checkouts        []report.Checkout
	Scanned, Skipped int
}

// pathRow is a file that was scanned, or one that was not, with the reason.
type pathRow struct{ Path, Reason template.HTML }

func (b *builder) provenancePages() []step {
	const scannedURL, skippedURL = "scanned.html", "skipped.html"
	scanned := func() []report.File { return where(b.Files(), func(f report.File) bool { return f.Skipped == "" }) }
	skipped := func() []report.File { return where(b.Files(), func(f report.File) bool { return f.Skipped != "" }) }
	return []step{
		stepFor(scannedURL, func() error { return b.publishPaths(scannedURL, "Files scanned", scanned()) }),
		stepFor(skippedURL, func() error { return b.publishPaths(skippedURL, "Files skipped", skipped()) }),
		stepFor(address.Provenance, func() error {
			p := &provenancePage{b.Header, b.Sources, b.Checkouts(), len(scanned()), len(skipped())}
			return publish(b, page{"provenance", address.Provenance, address.Provenance, "Provenance"}, p)
		}),
	}
}

func (b *builder) publishPaths(url, title string, files []report.File) error {
	rows := each(files, func(f report.File) pathRow { return pathRow{escaped(f.Path), escaped(f.Skipped)} })
	parts := divide(rows, func(r pathRow) int { return 40 + len(r.Path) + len(r.Reason) })
	p := &listPage[pathRow]{Heading: title, Lead: count(len(files), "file") + "."}
	return publishList(b, page{"paths", url, address.Provenance, title}, parts, p)
}
