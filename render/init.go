package render

import (
	"fmt"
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
	list(
		"rules that are met or nearly, left as comments for you to turn on:",
		each(r.Rules, func(rule report.ProposedRule) string {
			return fmt.Sprintf("%s, met by %d of %d", rule.YAML, rule.Met, rule.Items)
		}),
	)
	if all := r.Accounted + r.Unaccounted; !r.Starter && all > 0 {
		others := ""
		if r.OtherIDs > 0 {
			others = fmt.Sprintf("; %s of other families left out", words.Count(r.OtherIDs, "ID"))
		}
		p.line("accounted for %d of %s (%d%%)%s", r.Accounted, words.Count(all, "ID"), 100*r.Accounted/all, others)
	}
	return p.flush()
}
