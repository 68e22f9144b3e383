package site

import (
	"html"
	"html/template"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/report"
)

// view is the site as seen from one page. Its methods make the fragments that appear
// too often to go through a template, and escape all that they are given.
type view struct {
	*builder
	// folder is the page's, with a final slash, or "". No page lies deeper than one folder.
	folder string
	// record is nil unless all is on one page.
	record *recorder
}

func (b *builder) viewFrom(url string) view {
	folder, _ := path.Split(url)
	return view{builder: b, folder: folder}
}

func (v view) root() string {
	if v.folder == "" {
		return ""
	}
	return "../"
}

// href makes an address within the site relative to the page. In a record it is a fragment, or "" if that has none.
func (v view) href(url string) string {
	up, rest := v.wayTo(url)
	return up + rest
}

// wayTo returns href in two pieces.
func (v view) wayTo(url string) (up, rest string) {
	if v.record != nil {
		return "", v.record.fragments[url]
	}
	rest, isBelow := strings.CutPrefix(url, v.folder)
	if isBelow {
		return "", rest
	}
	return v.root(), url
}

// anchor returns the bare text for an empty address.
func anchor(href string, text template.HTML) template.HTML {
	if href == "" {
		return text
	}
	return `<a href="` + template.HTML(html.EscapeString(href)) + `">` + text + "</a>"
}

// link is an item's name, leading to its page.
func (v view) link(it *item) template.HTML { return v.linkWith(it, "", "") }

// titled is link with the item's title after it.
func (v view) titled(it *item) template.HTML {
	if it.title == "" {
		return v.link(it)
	}
	return v.linkWith(it, " ", it.title)
}

// linkWith joins all at once, since no markup is made more often. No item's address holds anything to escape.
func (v view) linkWith(it *item, space, after template.HTML) template.HTML {
	up, rest := v.wayTo(it.url)
	if rest == "" {
		return it.name + space + after
	}
	return `<a href="` + template.HTML(up) + template.HTML(rest) + `">` + it.name + "</a>" + space + after
}

// linkID leads to the item with that ID, if there is one.
func (v view) linkID(id string) template.HTML {
	it := v.named(id)
	if it != nil {
		return v.link(it)
	}
	return escaped(id)
}

func (v view) builderURL(items ...*item) string {
	ids := each(items, func(it *item) string { return url.QueryEscape(it.Ref().String()) })
	return v.href(address.Builder) + "?id=" + strings.Join(ids, "&id=")
}

// place is "path:line", leading to the page of that file or else to the hosted source.
func (v view) place(at trace.Place) template.HTML {
	file, line := at.Path, at.Line
	text := escaped(file)
	if line > 0 {
		text = escaped(at.String())
	}
	d := v.documentAt(file)
	if d != nil {
		return anchor(v.href(d.urlOf(at)), text)
	}
	f := v.filesAt[file]
	if f != nil {
		return anchor(v.href(v.divided(f).urlOf(line)), text)
	}
	hosted := v.hosted(file, line)
	if hosted != "" {
		return anchor(hosted, text)
	}
	return text
}

// hosted is the address of a line at the commit that the site was made from, or "".
func (b *builder) hosted(file string, line int) string {
	if !slices.ContainsFunc(b.Repositories, func(r report.Repository) bool { return r.SourceURL != "" }) {
		return ""
	}
	found, isKnown := b.findFile(file)
	pattern := b.SourceURL
	if found.Repo != "" {
		pattern, file = b.repositories[found.Repo].SourceURL, b.own(found.Repo, file)
	}
	if pattern == "" || !isKnown {
		return ""
	}
	escapedPath := (&url.URL{Path: file}).EscapedPath()
	return strings.ReplaceAll(strings.ReplaceAll(pattern, "{line}", strconv.Itoa(max(line, 1))), "{path}", escapedPath)
}

// writeHosted gives the address of a hosted line to a template, if there is one.
func (v view) writeHosted(m *markup, name, file string, line int) {
	hosted := v.hosted(file, line)
	if hosted != "" {
		execute(v.builder, m, name, hosted)
	}
}

// badge names a state in words. Its class adds a colour and a sign.
func badge[Class, Text ~string](class Class, text Text) template.HTML {
	return `<b class="` + template.HTML(html.EscapeString(string(class))) + `">` + escaped(string(text)) + "</b>"
}

// verdictBadge starts with a space, and is "" for no verdict.
func verdictBadge(verdict trace.Verdict, typed bool) template.HTML {
	switch {
	case verdict == trace.NoVerdict:
		return ""
	case typed:
		return " " + badge(verdict, verdict+" (typed)")
	}
	return " " + badge(verdict, verdict)
}

// badges gives an item's state, a gap or a withdrawal that the state hides, and its verdict.
func badges(row *report.Row) template.HTML {
	out := badge(row.State, row.State)
	for _, state := range hiddenStates(row) {
		out += " " + badge(state, state)
	}
	return out + verdictBadge(row.Verdict, row.Typed)
}

// hiddenStates returns what also holds for an item, but ranks below its state.
func hiddenStates(row *report.Row) (states []report.State) {
	if row.State != report.StateGap && row.Has(codes.Gap) {
		states = append(states, report.StateGap)
	}
	if row.State != report.StateWithdrawn && row.Withdrawn {
		states = append(states, report.StateWithdrawn)
	}
	return states
}

func statesWorstFirst() []report.State {
	return []report.State{
		report.StateViolation, report.StateSuspect, report.StateGap, report.StateWaived, report.StateUnverified,
		report.StateUnlinked, report.StateWithdrawn, report.StateLinked,
	}
}

// stateLabel words a state after a number of items.
func stateLabel(state report.State) string {
	if state == report.StateViolation || state == report.StateGap {
		return "with a " + string(state)
	}
	return string(state)
}

// tally counts items by state, worst first.
func tally(items []*item) template.HTML {
	return countedBadges(each(items, func(it *item) report.State { return it.State }), statesWorstFirst(), stateLabel)
}

// countedBadges has a badge for each value that occurs. Without label, a value stands for itself.
func countedBadges[Value ~string](values, order []Value, label func(Value) string) (out template.HTML) {
	totals := map[Value]int{}
	for _, value := range values {
		totals[value]++
	}
	for _, value := range order {
		if totals[value] == 0 {
			continue
		}
		text := string(value)
		if label != nil {
			text = label(value)
		}
		out += " " + badge(value, number(totals[value])+" "+text)
	}
	return out
}

func caveat(link *trace.Link) template.HTML { return aside(render.Caveat(link)) }

func aside(text string) template.HTML {
	if text == "" {
		return ""
	}
	return " <small>" + escaped(text) + "</small>"
}
