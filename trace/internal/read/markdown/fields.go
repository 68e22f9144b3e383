package markdown

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/words"
)

// isKnownField reports whether a field has a meaning here, by configuration or built in.
func (d *document) isKnownField(name string) bool {
	switch words.Key(name) {
	case "status", "state", "change", "result", "needs", "impacts", "criticality":
		return true
	}
	return d.vocabulary.IsField(name)
}

// readFields adds the fields and links in an item's own lines.
func (d *document) readFields(s *section) {
	lines, marked := d.fieldLines(s)
	if d.config.IsSurvey {
		lines = marked
	} else {
		s.Add(s.vocabulary.Fields(marked))
	}
	if s.Form == extract.Row {
		for _, carriesOn := range s.body {
			d.checkHeadings(s, carriesOn)
		}
	}
	for i := range lines {
		// The first line of a statement is its text, whatever colon it holds.
		if lines[i].Number != s.Item.Line || d.startsKnownField(lines[i].Text) {
			s.Item.Fields = append(s.Item.Fields, d.fieldsAt(lines[i:])...)
		}
	}
}

func (d *document) startsKnownField(text string) bool {
	key, _, ok := marker.CutField(text)
	return ok && d.isKnownField(key)
}

// fieldLines returns an item's own lines with each field as "Key: value".
// In marked, the Markdown links that stand for IDs have given way to those.
func (d *document) fieldLines(s *section) (lines, marked []marker.Line) {
	lines = make([]marker.Line, 0, len(s.body))
	var anchored []*line
	// announced is the line that heads an example or a list of things to do, while that goes on.
	var announced *line
	for _, l := range s.body {
		if announced != nil && (l.Indent > announced.Indent || l.quoted > announced.quoted) {
			continue
		}
		announced = nil
		if l.kind == textLine && marker.Announces(l.Line) {
			announced = l
		}
		field, isKept := d.fieldLine(l, s)
		if !isKept {
			continue
		}
		lines = append(lines, field)
		if len(l.anchors) > 0 {
			anchored = append(anchored, make([]*line, len(lines)-1-len(anchored))...)
			anchored = append(anchored, l)
		}
	}
	if anchored == nil {
		return lines, lines
	}
	marked = slices.Clone(lines)
	for i, l := range anchored {
		if l != nil {
			marked[i].Text = l.withTargets(marked[i].Text)
		}
	}
	return lines, marked
}

// fieldLine brings the other ways of writing a field into the form "Key: value":
// a row of a two-column table, and a sub-heading above the value.
func (d *document) fieldLine(l *line, s *section) (field marker.Line, isKept bool) {
	field = l.Line
	switch {
	case l.kind == textLine:
		field.Text = d.withFieldsApart(l)
	case l.kind == rowLine && d.linkAbove(l, s) != "":
		// A table below a link's name lists its targets, one to a row.
		field.Text = l.cells[l.laterID]
		field.Bullet = true
		return field, l.columns != nil
	case l.kind == rowLine && len(l.cells) == 2 && d.isFieldRow(l):
		field.Text = strings.TrimSuffix(l.cells[0], ":") + ": " + l.cells[1]
	case l.kind == rowLine && l.columns != nil:
		field.Text = d.knownCells(l)
	case l.kind != headingLine:
	case d.isKnownField(l.Text):
		field.Text = strings.TrimSuffix(l.Text, ":") + ":"
	case d.vocabulary.IsLink(withoutNumber(l.Text)), d.config.IsSurvey && !marker.IsFieldLine(l.Text):
		field.Text = strings.TrimSuffix(withoutNumber(l.Text), ":") + ":"
	case !d.startsKnownField(l.Text):
		field.Text = strings.ReplaceAll(l.Text, ":", "")
	}
	return field, true
}

var (
	boldLabel = lazy.Regexp(`(?:\*\*|__)([^*_:]+)(?::(?:\*\*|__)|(?:\*\*|__):)`)
	dotted    = lazy.Regexp(` [·•] `)
	// noteInLabel matches a label that ends in a note, as "Need (business):" does.
	noteInLabel = lazy.Regexp(`^([^:(]+?) ?\([^):]*\):`)
)

// withFieldsApart returns a line's text with " | " between the fields that it holds.
func (d *document) withFieldsApart(l *line) string {
	text := l.Text
	if d.config.IsSurvey && strings.Contains(text, "):") {
		text = noteInLabel().ReplaceAllString(text, "$1:")
	}
	if strings.Count(text, ":") < 2 || !marker.IsFieldLine(text) {
		return text
	}
	text = dotted().ReplaceAllString(text, " | ")
	for _, match := range boldLabel().FindAllStringSubmatch(l.raw, -1) {
		if at := strings.LastIndex(text, match[1]+":"); at > 0 && l.bold != "" && marker.IsFieldLine(text[at:]) {
			text = strings.TrimRight(text[:at], " |,;-–—") + " | " + text[at:]
		}
	}
	return text
}

// isFieldRow tells a table with a field to a row from one with a field to a column.
func (d *document) isFieldRow(l *line) bool {
	if l.columns == nil {
		return d.isKnownField(l.cells[0]) && d.vocabulary.IDs().First(l.cells[1]) != ""
	}
	return d.isKnownField(l.cells[0]) || (!d.isKnownField(l.columns[0]) && !d.isKnownField(l.columns[1]))
}

// knownCells writes the cells under known column names as one line of fields.
func (d *document) knownCells(l *line) string {
	if d.vocabulary.IDs().First(l.cells[0]) != "" && !d.isKnownField(l.columns[0]) {
		return ""
	}
	var fields []string
	for column, name := range l.columns {
		// In a table of signals, "Source" is no link.
		isProse := d.vocabulary.IsLink(name) && len(l.columns) > 2 && !d.mayCite(l.withTargets(l.cells[column]))
		if d.isKnownField(name) && !isProse {
			fields = append(fields, name+": "+l.cells[column])
		}
	}
	return strings.Join(fields, " | ")
}

// mayCite reports whether a cell holds an ID, or starts with something like one.
func (d *document) mayCite(cell string) bool {
	word := ident.Word(ident.SkipSigns(cell))
	return d.vocabulary.IDs().First(cell) != "" || d.vocabulary.LeadsWithTarget(cell) ||
		(ident.Resembles(word) && ident.Leading(word, unicode.IsLetter) != "") ||
		d.ids.Slip(ident.SkipSigns(cell)) != ""
}

// fieldsAt returns the fields that start on the first of lines. There are several in "A: 1 | B: 2".
func (d *document) fieldsAt(lines []marker.Line) []trace.Field {
	first := lines[0]
	key, value, ok := marker.CutField(first.Text)
	if !ok || d.ids.Matches(key) {
		return nil
	}
	field := trace.Field{Name: key, Line: first.Number, InText: true}
	if value, next, two := strings.Cut(value, " | "); two && marker.IsFieldLine(next) {
		field.Value = plain(value)
		first.Text = next
		return append(d.fieldsAt([]marker.Line{first}), field)
	}
	value, _ = wrappedValue(value, first, lines[1:])
	field.Value = plain(value)
	return []trace.Field{field}
}

// wrappedValue returns a field's value with the lines that carry it on, and how many those are.
// A value of one word is complete, so that prose below "Verify-by: test" does not spoil it.
func wrappedValue(value string, first marker.Line, rest []marker.Line) (whole string, taken int) {
	headsList := value == ""
	for n, l := range rest {
		switch {
		case marker.IsFieldLine(l.Text) && !strings.HasSuffix(value, ","), l.Text == "":
			return value, n
		case l.Bullet && headsList && (!first.Bullet || l.Indent > first.Indent):
			if value != "" {
				value += ","
			}
		case l.Bullet, l.Break && (!headsList || n > 0):
			return value, n
		case value != "" && !strings.Contains(value, " ") && !strings.HasSuffix(value, ","):
			return value, n
		}
		value = strings.TrimSpace(value + " " + l.Text)
	}
	return value, len(rest)
}

// readLooseLines deals with markers that stand in no item. In a document under
// code.components, such as a task list, they link the file as an assumption.
func (d *document) readLooseLines(loose []*line) {
	lines := make([]marker.Line, len(loose))
	for i, l := range loose {
		lines[i] = l.Line
	}
	whole := extract.Declaration{Parent: -1}
	vocabulary := d.vocabulary
	// Kiro's plan is a plan wherever it lies.
	if d.isPlan || (!d.traced && strings.HasSuffix(d.file.Path, "tasks.md")) {
		vocabulary = d.planVocabulary
	}
	markers := vocabulary.Fields(lines)
	for i, citation := range markers.Citations {
		if !d.isPlan {
			d.file.Loose = append(d.file.Loose, extract.Loose{Citation: citation})
		}
		markers.Citations[i].Manner = extract.InPlan
	}
	if d.isPlan {
		whole.Markers = markers
	}
	whole.Add(d.tagsInComments())
	if len(whole.Citations) == 0 {
		d.reportFaults(whole.Faults)
		return
	}
	whole.Item = extract.Component(d.file.Path)
	d.file.Declarations = append(d.file.Declarations, whole)
}

// reportFaults reports the faults that name a target, which prose does not.
func (d *document) reportFaults(faults []trace.Finding) {
	for _, fault := range faults {
		if fault.ID != "" {
			fault.Path = d.file.Path
			d.file.Findings = append(d.file.Findings, fault)
		}
	}
}
