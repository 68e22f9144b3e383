package convert

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/read/record"
)

// Page is a file as Markdown.
type Page struct {
	Text string
	// Sources holds where each line of Text stands in the file.
	Sources []Source
	// Items holds those that the format marks. All their lines are lines of Text.
	Items  []Item
	Faults []Fault
	// Names holds what the file calls its parts that are no items.
	Names []string
	// OnlyMarked is set if the format has no other items, whatever its prose looks like.
	OnlyMarked bool
	// IsSheet is set for a spreadsheet.
	IsSheet bool
	// HasAnchors is set if Items also holds headings that merely have a name to link to.
	HasAnchors bool
	// IsOwnExport is set on a file that tracemark wrote.
	IsOwnExport bool
	// LinkField is the field in which the format itself lists links, or "".
	LinkField string
	// LinksIn reads a field as a list of links, in a format that has its own rules for that. It may be nil.
	LinksIn func(record.Field) ([]record.Link, []record.Fault)
	// Images holds the images inside the file, by their address in Text.
	Images map[string][]byte
}

// Source is a line of the file, or a row of one of its sheets.
type Source struct {
	Sheet string
	Line  int
}

// Item is an item with the lines that bound it.
type Item struct {
	record.Item
	FirstLine, LastLine int
	// TextLine is the first line of its text, and FieldsLine the first after that.
	TextLine, FieldsLine int
}

// Fault is something that was not understood.
type Fault struct {
	Source
	Cause, Fix string
}

// SourceOf returns where a line of the page stands in the file.
func (p *Page) SourceOf(line int) Source {
	if len(p.Sources) == 0 || line < 1 {
		return Source{Line: line}
	}
	return p.Sources[min(line, len(p.Sources))-1]
}

// writer builds a page line by line.
type writer struct {
	page Page
	text strings.Builder
	// written holds the lines of a file that people read as text, and is nil for any other.
	written []string
	sheet   string
	// level is that of the last heading.
	level int
}

// line adds a line that stands at a line of the file, and returns its own number.
func (w *writer) line(text string, at int) int {
	w.text.WriteString(text)
	w.text.WriteByte('\n')
	w.page.Sources = append(w.page.Sources, Source{w.sheet, at})
	return len(w.page.Sources)
}

func (w *writer) finish() *Page {
	w.page.Text = w.text.String()
	return &w.page
}

const deepestHeading = 6

func (w *writer) heading(level int, text string, at int) int {
	return w.line(strings.Repeat("#", min(level, deepestHeading))+" "+record.Escape(oneLine(text)), at)
}

func oneLine(text string) string { return strings.ReplaceAll(text, "\n", " ") }

func (w *writer) document(d *record.Document) *Page {
	for _, part := range d.Parts {
		w.part(part)
	}
	w.faults(d.Faults)
	w.page.Names = d.Names
	return w.finish()
}

func (w *writer) faults(faults []record.Fault) {
	for _, fault := range faults {
		w.page.Faults = append(w.page.Faults, Fault{Source{Line: fault.Line}, fault.Cause, fault.Fix})
	}
}

func (w *writer) part(part record.Part) {
	switch {
	case part.Item != nil:
		w.item(part)
		return
	case part.IsMention:
		w.level = part.Level
		w.line(strings.Repeat("#", min(part.Level, deepestHeading))+" ["+record.Escape(part.Text)+"](#)", part.Line)
	case part.Level > 0:
		w.level = part.Level
		w.heading(part.Level, part.Text, part.Line)
	default:
		w.prose(part.Text, part.Line, part.LastLine)
	}
	w.line("", part.LastLine)
}

// item writes a heading, the text, and a list of the fields and links. An empty line at each end stands for its bounds.
func (w *writer) item(part record.Part) {
	item := Item{Item: *part.Item, FirstLine: w.line("", part.Line)}
	title := item.ID
	if item.Title != "" {
		title += " — " + item.Title
	}
	item.Line = w.heading(max(w.level+1, 2), title, part.Item.Line)
	item.TextLine = w.line("", part.Item.Line) + 1
	w.prose(item.Text, part.Line, part.LastLine)
	item.FieldsLine = w.line("", part.LastLine)
	item.Fields, item.Links = nil, nil
	// listed holds the line of each field, for the links that the format has read from it.
	listed := map[string]int{}
	for _, field := range part.Item.Fields {
		field.Line = w.entry(field.Name, field.Value, cmp.Or(field.Line, part.Item.Line))
		listed[field.Name] = field.Line
		item.Fields = append(item.Fields, field)
	}
	for _, link := range part.Item.Links {
		if line, isListed := listed[link.Name]; isListed && w.page.LinksIn != nil {
			link.Line = line
		} else {
			link.Line = w.entry(link.Name, link.Target, link.Line)
		}
		item.Links = append(item.Links, link)
	}
	item.LastLine = w.line("", part.LastLine)
	w.page.Items = append(w.page.Items, item)
}

func (w *writer) entry(name, value string, at int) int {
	return w.line(fmt.Sprintf("- %s: %s", record.Escape(oneLine(name)), record.Escape(oneLine(value))), at)
}

// prose writes Markdown that was made of some lines of the file.
func (w *writer) prose(markdown string, first, last int) {
	at := first
	for line := range strings.Lines(markdown) {
		at = w.find(longestWord(line), at, last)
		w.line(strings.TrimSuffix(line, "\n"), at)
	}
}

// find returns the next line of the file that holds a word, or else the one that it started from.
func (w *writer) find(word string, from, last int) int {
	const furthest = 100
	for at := max(from, 1); word != "" && at <= min(last, from+furthest, len(w.written)); at++ {
		if strings.Contains(w.written[at-1], word) {
			return at
		}
	}
	return from
}

// longestWord prefers one with a digit, since an ID is what a place is most often wanted for.
func longestWord(line string) (longest string) {
	weight := func(word string) int {
		if strings.ContainsAny(word, "0123456789") && len(word) > 2 {
			return len(line) + len(word)
		}
		return len(word)
	}
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(" \n\\`*[]()<>|", r) }) {
		if weight(word) > weight(longest) {
			longest = word
		}
	}
	return longest
}
