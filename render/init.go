package render

import (
	"io"

	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// InitText writes what an inferred configuration finds, and what it leaves out.
func InitText(w io.Writer, r *report.Init) error {
	p := newTextPage(w, Style{})
	list := func(title string, entries []string) {
		if len(entries) > 0 {
			p.line("%s", title)
			p.rows(each(entries, plainRow))
		}
	}
	if r.Starter {
		p.line("found no document item, so this is a starter. To begin:")
		p.line(`  declare an item in any Markdown file, as "## REQ-1 — Title"`)
		p.line(`  cite it in a comment, as "Implements: REQ-1" in code or "Verifies: REQ-1" above a test`)
	} else {
		p.line("found:")
		for _, found := range r.Types {
			p.line("  %s", words.Count(found.Count, found.Name))
		}
		for _, found := range r.Links {
			p.line("  %s", words.Count(found.Count, found.Name+" link"))
		}
	}
	list("left out:", r.LeftOut)
	list(`"tracemark check" will list:`, each(r.Findings, counted))
	return p.flush()
}
