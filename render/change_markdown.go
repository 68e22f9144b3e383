package render

import (
	"io"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

const (
	// commentMark opens the comment, so that a workflow can find it again.
	commentMark = "<!-- tracemark change -->"
	// longestComment is in bytes, and leaves room below the 65,536 characters of a comment on GitHub.
	longestComment = 60_000
)

// ChangeMarkdown writes a change report for a comment on a pull request. Its lists are cut until it fits in one.
func ChangeMarkdown(w io.Writer, r *report.Change) error {
	sections := changeSections(r)
	var text strings.Builder
	for _, size := range []commentSize{{50, 1000}, {25, 1000}, {12, 600}, {6, 400}, {3, 200}, {1, 60}} {
		text.Reset()
		c := comment{markdownPage{page: newPage(&text, Style{})}, size}
		c.write(r, sections)
		if err := c.flush(); err != nil {
			return err
		}
		if text.Len() <= longestComment {
			break
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// commentSize bounds the entries of a list, and the bytes of one piece of scanned text.
type commentSize struct{ entries, bytes int }

type comment struct {
	markdownPage
	commentSize
}

func (c comment) clip(text string) string {
	if len(text) <= c.bytes {
		return text
	}
	return strings.ToValidUTF8(text[:c.bytes], "") + "…"
}

// text is for scanned text that does not start a line, where it could open a heading or a list.
func (c comment) text(text string) string { return escape(Printable(c.clip(text))) }

func (c comment) code(text string) string { return code(c.clip(text)) }

func (c comment) codes(texts []string) string {
	shown, more := firstOf(texts, c.entries)
	quoted := make([]string, len(shown))
	for i, text := range shown {
		quoted[i] = c.code(text)
	}
	return joined(append(quoted, make([]string, more)...), c.entries)
}

func (c comment) write(r *report.Change, sections []section) {
	c.line("%s", commentMark)
	c.line("## Change impact: %s", r.Tier)
	c.blank()
	for _, failure := range r.Failures {
		c.line("- **FAILED:** %s", c.text(failure))
	}
	for _, condition := range r.Conditions {
		c.line("- %s: %s", condition.Tier, c.text(condition.Message))
	}
	if len(r.Contracts) > 0 {
		c.line("- Contracts: %s", strings.Join(contractTotals(r.Contracts), ", "))
	}
	if len(r.Reviewers) > 0 {
		c.line("- Reviewers: %s", c.codes(r.Reviewers))
	}
	c.line("- Labels: %s", c.codes(r.Labels))
	c.blank()
	c.candidate(r)
	if r.Request != nil {
		c.blank()
		c.line("### Request %s (%s)", c.code(r.Request.ID), c.text(requestState(r.Request)))
	}
	for _, s := range requestSections(r.Request) {
		c.section(s)
	}
	c.blank()
	c.line("### Details")
	for _, s := range sections {
		c.section(s)
	}
	c.footer(r)
}

func (c comment) candidate(r *report.Change) {
	switch shown, more := firstOf(r.Candidate, 20*c.entries); {
	case !r.Traced:
		c.line("%s.", capitalised(untracedRepository))
	case len(shown) == 0:
		c.line("No candidate line, because %s.", r.NoCandidate)
	case more > 0 || len(r.Line()) > 20*c.bytes:
		c.line("The candidate Impacts line is too long for a comment. It holds %s.", c.codes(r.Candidate))
	default:
		c.line("%s", code(r.Line()))
	}
	if len(r.LeftOut) > 0 {
		c.line("Left out because their type is unknown are %s.", c.codes(r.LeftOut))
	}
}

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

func (c comment) section(s section) {
	if len(s.entries) == 0 {
		if s.ifEmpty != "" {
			c.blank()
			c.line("%s: %s.", capitalised(s.title), s.ifEmpty)
		}
		return
	}
	c.blank()
	c.line("<details><summary>%s (%d)</summary>", capitalised(s.title), len(s.entries))
	c.blank()
	entries, more := firstOf(s.entries, c.entries)
	for _, e := range entries {
		c.entry(e)
	}
	if more > 0 {
		c.line("- and %d more", more)
	}
	c.blank()
	c.line("</details>")
}

// entry keeps its details on the name's line, where no scanned text can start a block.
func (c comment) entry(e entry) {
	line := strings.TrimSpace("- " + c.code(e.name) + " " + c.text(e.about))
	details, more := firstOf(e.details, min(c.entries, 6))
	for _, detail := range details {
		line += "<br>" + c.text(detail)
	}
	if more > 0 {
		line += "<br>and " + count(more, "more line")
	}
	for _, closing := range e.closing {
		line += "<br>" + c.text(closing)
	}
	if e.redline != nil {
		line += "<br>" + marked(abridged(e.redline, c.bytes/5), c.text, [2]string{"<del>", "</del>"}, [2]string{"<ins>", "</ins>"})
	}
	c.line("%s", line)
}

// footer is never folded: a limit that nobody sees is a false pass.
func (c comment) footer(r *report.Change) {
	c.blank()
	c.line("### Limits of this run")
	c.blank()
	notices, more := firstOf(r.Notices, max(4*c.entries, 40))
	c.limits(report.Header{})
	for _, notice := range append(slices.Clip(notices), trace.Notice{Message: historyLine(r.History)}) {
		c.line("- %s", c.text(notice.Message))
	}
	if more > 0 {
		c.line("- and %d more", more)
	}
	c.codeGraph(r.Code)
	c.blank()
	c.line("Compared %s · %s", c.text(Sides(r.Compared)), changeTotals(r))
	if r.Provenance != nil {
		c.blank()
		c.line("%s", provenanceLine(&report.Provenance{Version: r.Provenance.Version, Commit: r.Provenance.Commit, Dirty: r.Provenance.Dirty}))
	}
}

// codeGraph bounds the summary, whose words may come from another tool's fragment.
func (c comment) codeGraph(s report.CodeSummary) {
	clipped := func(texts []string) []string {
		shown, more := firstOf(texts, c.entries)
		shown = slices.Clone(shown)
		for i, text := range shown {
			shown[i] = c.clip(text)
		}
		if more > 0 {
			shown = append(shown, "and "+count(more, "more limit"))
		}
		return shown
	}
	adapters, more := firstOf(s.Adapters, c.entries)
	s.Adapters, s.Limitations = slices.Clone(adapters), clipped(s.Limitations)
	for i, a := range s.Adapters {
		a.ID, a.Version, a.SourceTool, a.SourceToolVersion = c.clip(a.ID), c.clip(a.Version), c.clip(a.SourceTool), c.clip(a.SourceToolVersion)
		a.Limitations = clipped(a.Limitations)
		s.Adapters[i] = a
	}
	c.blank()
	c.line("<details><summary>Code graph, and the limits of its coverage</summary>")
	c.blank()
	c.codeSummary(s)
	if more > 0 {
		c.line("- and %s", count(more, "more adapter"))
	}
	c.blank()
	c.line("</details>")
}
