package render

import (
	"fmt"
	"html"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

const (
	// commentMark opens the comment, so that a workflow can find it again.
	commentMark = "<!-- tracemark change -->"
	// longestComment is in bytes, and leaves room below the 65,536 characters of a comment on GitHub.
	longestComment = 60_000
)

// ChangeMarkdown writes a change report for a comment on a pull request: the answer, and then each list folded.
// Unless all is asked for, the lists are cut until it fits in one comment.
func ChangeMarkdown(w io.Writer, r *report.Change) error {
	const unbounded = math.MaxInt32 / 100
	sizes := []commentSize{{50, 1000, 6}, {25, 1000, 6}, {12, 600, 6}, {6, 400, 6}, {3, 200, 3}, {1, 60, 1}}
	if r.ListAll {
		sizes = []commentSize{{unbounded, unbounded, unbounded}}
	}
	sections := ChangeSections(r)
	var text strings.Builder
	for _, size := range sizes {
		text.Reset()
		c := comment{newMarkdownPage(&text), size}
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

// commentSize bounds the entries of a list, the bytes of one piece of scanned text, and the details of an entry.
type commentSize struct{ entries, bytes, details int }

type comment struct {
	markdownPage
	commentSize
}

func (c comment) clip(text string) string { return words.Clip(text, c.bytes) }

// text is for scanned text that does not start a line, where it could open a heading or a list.
func (c comment) text(text string) string { return escape(Printable(c.clip(text))) }

func (c comment) code(text string) string { return codeSpan(c.clip(text)) }

func (c comment) codes(texts []string) string {
	shown, _ := firstOf(texts, c.entries)
	return words.SomeOf(each(shown, c.code), len(texts))
}

func (c comment) write(r *report.Change, sections []Section) {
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
		c.line("- Contracts: %s", contractTotals(r.Contracts))
	}
	if len(r.Reviewers) > 0 {
		c.line("- Reviewers: %s", c.codes(r.Reviewers))
	}
	c.line("- Labels: %s", c.codes(r.Labels))
	c.blank()
	c.candidate(r)
	if r.Request != nil {
		c.paragraph("Held against the request %s (%s).", c.code(r.Request.ID), c.text(requestState(r.Request)))
	}
	sections = slices.Concat(RequestSections(r.Request), sections)
	c.briefSections(sections)
	c.paragraph("### Details")
	c.foldedSections(sections)
	c.footer(r)
}

func (c comment) candidate(r *report.Change) {
	switch {
	case !r.Traced:
		c.line("%s.", words.Capitalised(untracedRepository))
	case len(r.Candidate) == 0:
		c.line("No candidate line, because %s.", r.NoCandidate)
	case len(r.Candidate) > 20*c.entries || len(r.Line()) > 20*c.bytes:
		c.line("The candidate Impacts line is too long for a comment. It holds %s.", c.codes(r.Candidate))
	default:
		c.line("%s", codeSpan(r.Line()))
	}
	if len(r.LeftOut) > 0 {
		c.line("Left out because their type is unknown are %s.", c.codes(r.LeftOut))
	}
}

func (c comment) briefSections(sections []Section) {
	for _, s := range slices.DeleteFunc(c.pen.Shown(sections), Section.isCounted) {
		if s.IsEmpty() {
			c.paragraph("%s: %s.", c.text(s.Title), s.IfEmpty)
			continue
		}
		c.paragraph("### %s (%d)", c.text(s.Title), len(s.Rows))
		c.blank()
		for _, row := range s.Brief {
			c.row(row)
		}
	}
}

func (c comment) foldedSections(sections []Section) {
	for _, s := range slices.DeleteFunc(c.pen.Shown(sections), Section.IsEmpty) {
		c.fold(fmt.Sprintf("%s (%d)", html.EscapeString(s.Title), len(s.Rows)), func() {
			for _, summary := range c.pen.Lines(s.Summary) {
				c.line("%s", summary)
			}
			rows, more := firstOf(s.Rows, c.entries)
			for _, row := range rows {
				c.row(row)
			}
			c.andMore(more)
		})
	}
}

func (c comment) andMore(more int) {
	if more > 0 {
		c.line("- and %d more", more)
	}
}

func (c comment) fold(title string, writeContent func()) {
	c.paragraph("<details><summary>%s</summary>", title)
	c.blank()
	writeContent()
	c.paragraph("</details>")
}

// row keeps its details on the head's line, where no scanned text can start a block.
// They are plain text, each clipped and escaped as a whole.
func (c comment) row(row Row) {
	clipped := Pen{Markdown, func(s Span) string {
		s.Text = Printable(c.clip(s.Text))
		return markdownSpan(s)
	}}
	unmarked := Pen{Markdown, textSpan}
	lines := []string{strings.TrimSpace("- " + clipped.Line(row.Head) + " " + c.text(unmarked.about(row)))}
	details, more := firstOf(unmarked.Lines(row.Details...), c.details)
	lines = append(lines, each(details, c.text)...)
	if more > 0 {
		lines = append(lines, "and "+words.Count(more, "more line"))
	}
	lines = append(lines, each(unmarked.Lines(row.Closing...), c.text)...)
	if row.Redline != nil {
		lines = append(lines, clipped.redline(row.Redline, c.bytes/5))
	}
	c.line("%s", strings.Join(lines, "<br>"))
}

// footer is never folded: a limit that nobody sees is a false pass.
func (c comment) footer(r *report.Change) {
	c.paragraph("### Limits of this run")
	c.blank()
	notices, more := firstOf(r.Notices, max(4*c.entries, 40))
	c.limits(report.Header{})
	for _, notice := range notices {
		c.line("- %s", c.text(notice.Message))
	}
	c.line("- %s", c.text(historyLine(r.History)))
	c.andMore(more)
	c.codeGraph(r.Code)
	c.paragraph("Compared %s · %s", c.text(Sides(r.Compared)), changeTotals(r))
	if r.Provenance != nil {
		made := *r.Provenance
		made.Results = nil // A comment has no room for them.
		if r.Compared.ToCommit != "" {
			made.Commit = r.Compared.ToCommit
			made.Dirty = false
		}
		c.paragraph("%s", provenanceLine(&made))
	}
}

// codeGraph bounds the summary, whose words may come from another tool's fragment.
func (c comment) codeGraph(s report.CodeSummary) {
	clipped := func(texts []string) []string {
		shown, more := firstOf(texts, c.entries)
		shown = each(shown, c.clip)
		if more > 0 {
			shown = append(shown, "and "+words.Count(more, "more limit"))
		}
		return shown
	}
	adapters, more := firstOf(s.Adapters, c.entries)
	s.Adapters = each(adapters, func(a report.Adapter) report.Adapter {
		for _, text := range []*string{&a.ID, &a.Version, &a.SourceTool, &a.SourceToolVersion} {
			*text = c.clip(*text)
		}
		a.Limitations = clipped(a.Limitations)
		return a
	})
	s.Limitations = clipped(s.Limitations)
	c.fold("Code graph, and the limits of its coverage", func() {
		c.rows(codeRows(s))
		if more > 0 {
			c.line("- and %s", words.Count(more, "more adapter"))
		}
	})
}
