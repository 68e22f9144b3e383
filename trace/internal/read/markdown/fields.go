package markdown

import (
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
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
	lines := d.fieldLines(s.body)
	s.Add(d.vocabulary.Fields(lines))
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

// fieldLines brings the other ways of writing a field into the form "Key: value":
// a row of a two-column table, and a sub-heading above the value.
func (d *document) fieldLines(body []*line) []marker.Line {
	lines := make([]marker.Line, 0, len(body))
	for _, l := range body {
		field := l.Line
		switch {
		case l.kind == rowLine && d.vocabulary.IsLink(fieldAbove(l)):
			// A table below a link's name lists its targets, one to a row.
			if l.columns == nil {
				continue
			}
			field.Text = l.cells[0]
			field.Bullet = true
		case l.kind == rowLine && len(l.cells) == 2 && d.isFieldRow(l):
			field.Text = strings.TrimSuffix(l.cells[0], ":") + ": " + l.cells[1]
		case l.kind == rowLine && l.columns != nil:
			field.Text = d.knownCells(l)
		case l.kind == headingLine && d.isKnownField(l.Text):
			field.Text = strings.TrimSuffix(l.Text, ":") + ":"
		case l.kind == headingLine && !d.startsKnownField(l.Text):
			field.Text = strings.ReplaceAll(l.Text, ":", "")
		}
		lines = append(lines, field)
	}
	return lines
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
		if d.isKnownField(name) {
			fields = append(fields, name+": "+l.cells[column])
		}
	}
	return strings.Join(fields, " | ")
}

// fieldsAt returns the fields that start on the first of lines. There are several in "A: 1 | B: 2".
func (d *document) fieldsAt(lines []marker.Line) []trace.Field {
	first := lines[0]
	key, value, ok := marker.CutField(first.Text)
	if !ok || d.ids.Matches(key) {
		return nil
	}
	field := trace.Field{Name: key, Line: first.Number, InText: true}
	if value, next, two := strings.Cut(value, " | "); two && d.startsKnownField(next) {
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

const withdrawnWords = `(withdrawn|deleted|obsolete)`

var (
	withdrawnStatus = lazy.Regexp(`(?i)^[^\w~]*` + withdrawnWords + `\b`)
	withdrawnTag    = lazy.Regexp("(?i)`\\[?" + withdrawnWords + "\\]?`")
	// A title is marked by the word alone, set apart or in brackets: "Deleted records are purged" is in force.
	withdrawnTitle = lazy.Regexp(`(?i)^\W*` + withdrawnWords + `\W*$|[(\[]` + withdrawnWords + `[)\]]|^` +
		withdrawnWords + `( ?[:.]| [-–—]) |\s[-–—] ` + withdrawnWords + `$`)
)

func isWithdrawn(item *trace.Item) bool {
	for _, field := range item.Fields {
		isStatus := strings.EqualFold(field.Name, "status") || strings.EqualFold(field.Name, "state")
		if isStatus && withdrawnStatus().MatchString(field.Value) {
			return true
		}
	}
	lower := strings.ToLower(item.Title)
	marked := strings.Contains(lower, "withdrawn") || strings.Contains(lower, "deleted") ||
		strings.Contains(lower, "obsolete")
	return marked && withdrawnTitle().MatchString(item.Title)
}

// readLooseLines deals with markers that stand in no item. In a document under
// code.components, such as a task list, they link the file as an assumption.
func (d *document) readLooseLines(loose []*line) {
	var lines []marker.Line
	for _, l := range loose {
		lines = append(lines, l.Line)
	}
	if !d.traced && d.config.Code.Components.Match(d.file.Path) {
		plan := extract.Declaration{Parent: -1, Markers: d.planVocabulary.Fields(lines)}
		if len(plan.Citations) == 0 {
			d.reportFaults(plan.Faults)
			return
		}
		plan.Item = trace.Item{ID: d.file.Path, Type: trace.TypeComponent, Path: d.file.Path, Line: 1}
		for i := range plan.Citations {
			plan.Citations[i].Manner = extract.InPlan
		}
		d.file.Declarations = append(d.file.Declarations, plan)
		return
	}
	vocabulary := d.vocabulary
	if !d.traced && strings.HasSuffix(d.file.Path, "tasks.md") {
		// Kiro's plan is a plan wherever it lies.
		vocabulary = d.planVocabulary
	}
	for _, citation := range vocabulary.Fields(lines).Citations {
		d.file.Findings = append(d.file.Findings, Unattached(d.file.Path, citation))
	}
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

// Unattached is the finding for a marker in a document that stands in no item.
func Unattached(path string, citation extract.Citation) trace.Finding {
	return finding.At(codes.UnattachedMarker, path, citation.Line, citation.String(),
		finding.KeyInNoItem.Say("this link to %s stands in no item, so it links nothing", citation),
		"move it into an item, correct the ID that should declare one above it, or exclude the file")
}
