package render

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// ImpactMarkdown writes an impact report to paste into a change request. Its
// Impacts line comes before any heading, which is where a request must have it.
func ImpactMarkdown(w io.Writer, r *report.Impact) error {
	p := markdownPage{newPage(w, Style{}), verdictsOf(r.Verdicts)}
	if len(r.Candidate) > 0 {
		p.line("Impacts: %s", impactsList(r))
	} else {
		p.line("No candidate line, because %s.", r.NoCandidate)
	}
	p.blank()
	p.line("The candidate holds the types that a baseline covers; listed does not mean edited or frozen.")
	if len(r.LeftOut) > 0 {
		p.line("Left out because their type is unknown are %s.", codeList(r.LeftOut))
	}
	p.heading("Starting items")
	p.items(r.Starts)
	p.heading("Downstream")
	if p.downstream(r, func(*trace.Item) bool { return true }) == 0 {
		p.items(nil)
	}
	if len(r.Upstream) > 0 {
		p.heading("Upstream, on the way to the origins")
		p.items(r.Upstream)
	}
	p.heading("Origins")
	p.items(r.Origins)
	p.footer(r.Header, impactTotals(r))
	return p.flush()
}

// CheckMarkdown writes a check for a job summary or a comment.
func CheckMarkdown(w io.Writer, r *report.Check) error {
	p := markdownPage{newPage(w, Style{}), verdictsOf(r.Verdicts)}
	if r.Passed {
		p.line("**The trace check passed.**")
	} else {
		p.line("**The trace check FAILED.**")
	}
	for _, kind := range findingKinds() {
		findings := newFindings(r, kind)
		if len(findings) > 0 {
			p.heading(count(len(findings), string(kind)))
		}
		for _, f := range findings {
			p.line("- %s %s — %s. Fix: %s.", code(fmt.Sprintf("%s:%d", f.Path, f.Line)), f.Code, escape(f.Message), escape(f.Fix))
		}
	}
	if r.Verdicts != nil {
		p.heading("Verdicts")
		p.line("%s.", verdictTotals(r.Verdicts))
	}
	if len(r.Unmatched) > 0 {
		p.heading("Cases that give no evidence")
	}
	for _, c := range r.Unmatched {
		p.line("- %s, %s in %s, %s", code(c.Name), c.Verdict, code(c.Report), escape(caseMatches(c)))
	}
	p.footer(r.Header, checkTotals(r))
	return p.flush()
}

type markdownPage struct {
	page
	verdicts verdicts
}

func (p markdownPage) heading(text string) {
	p.blank()
	p.line("## %s", escape(text))
	p.blank()
}

func (p markdownPage) items(items []*trace.Item) {
	if len(items) == 0 {
		p.line("None observed here.")
	}
	for _, item := range items {
		p.line("- %s", p.describe(item))
	}
}

func (p markdownPage) describe(item *trace.Item) string {
	text := code(item.Name())
	if item.Title != "" {
		text += " " + escape(item.Title)
	}
	text += " · " + escape(Kind(item))
	if place := placeOf(item); place != "" {
		text += " · " + code(place)
	}
	if verdict := p.verdicts[item.Ref()]; verdict != "" {
		text += " · " + verdict
	}
	return text
}

// downstream lists the wanted items, each with the path by which it was reached, and counts them.
func (p markdownPage) downstream(r *report.Impact, wanted func(*trace.Item) bool) (listed int) {
	shown := r.Paths()
	for _, reached := range r.Downstream {
		if !wanted(reached.Item) {
			continue
		}
		listed++
		p.line("- %s", p.describe(reached.Item))
		p.line("  - reached by %s", pathOf(reached, shown))
		for _, link := range reached.Also {
			p.line("  - also by %s %s", escape(link.Kind), code(shown[link.Upstream()].Name()))
		}
	}
	return listed
}

// pathOf spells out the links from an item up to a start. A long path is cut; it goes on at the item named last.
func pathOf(reached trace.Reached, shown report.Paths) string {
	const longest = 8
	var steps []string
	at := reached
	for _, above := range shown.Above(reached.Ref(), longest) {
		steps, at = append(steps, escape(at.Via.Kind)+" "+code(above.Name())), above
	}
	if at.Distance > 0 {
		steps = append(steps, count(at.Distance, "more link"))
	}
	return strings.Join(steps, " → ")
}

func (p markdownPage) limits(h report.Header) {
	p.line("- %s", Followed(h.Scope))
	for _, notice := range h.Notices {
		p.line("- %s", escape(notice.Message))
	}
}

func (p markdownPage) footer(h report.Header, totals string) {
	p.heading("Limits of this run")
	p.limits(h)
	p.blank()
	p.line("%s", escape(totals))
	if h.Provenance != nil {
		p.blank()
		p.line("%s", provenanceLine(h.Provenance))
	}
}

func provenanceLine(p *report.Provenance) string {
	from := "files that are in no commit"
	if p.Commit != "" {
		from = "commit " + code(p.Commit)
	}
	if p.Commit != "" && p.Dirty {
		from += " with uncommitted changes"
	}
	for _, file := range p.Results {
		from += fmt.Sprintf(", and %s (%s)", code(file.Path), code(file.Digest))
	}
	return fmt.Sprintf("Made by tracemark %s from %s.", code(p.Version), from)
}

var plainID = regexp.MustCompile(`^[\pL\pN]+([-_./:][\pL\pN]+)*$`)

// impactsList quotes only the IDs that Markdown would otherwise read as markup.
func impactsList(r *report.Impact) string {
	ids := make([]string, len(r.Candidate))
	for i, id := range r.Candidate {
		if ids[i] = id; !plainID.MatchString(id) {
			ids[i] = code(id)
		}
	}
	return strings.Join(ids, ", ")
}

func codeList(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = code(text)
	}
	return strings.Join(quoted, ", ")
}

// code returns text as a code span, whatever backticks it holds.
func code(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

var (
	markup = regexp.MustCompile("[\\\\`*_\\[\\]<>&|~$]")
	// Hosts turn these into notifications and links even when they are escaped; only code stays text.
	reference = regexp.MustCompile(`@[\pL\pN][\pL\pN/_-]*|[\w.-]+/[\w.-]+[#!]\d+|\B[#!]\d+|\b[Gg][Hh]-\d+|\w+://[^\s"]+|\bwww\.[^\s"]+`)
)

// escape keeps scanned text from becoming markup, a link or a mention.
func escape(text string) string {
	var escaped strings.Builder
	done := 0
	for _, at := range reference.FindAllStringIndex(text, -1) {
		if at[0] == done && done > 0 {
			escaped.WriteByte(' ') // Two code spans that touch would read as one.
		}
		escaped.WriteString(markup.ReplaceAllString(text[done:at[0]], `\$0`) + code(text[at[0]:at[1]]))
		done = at[1]
	}
	return escaped.String() + markup.ReplaceAllString(text[done:], `\$0`)
}

// escapeCell also escapes a bar in a code span, which would end a cell of a table.
func escapeCell(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(escape(text), `\|`, "|"), "|", `\|`)
}
