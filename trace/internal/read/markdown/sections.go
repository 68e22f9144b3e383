package markdown

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/words"
)

// section is an item whose end has not been reached yet.
type section struct {
	extract.Declaration
	// ends reports whether a line lies beyond the item.
	ends func(*line) bool
	// replaces reports whether an open section must end for this one to start. Otherwise this one nests in it.
	replaces func(*section) bool
	// firstLine is the Markdown that takes the place of the first line in the item's text.
	firstLine *string
	// indent is the list depth of the first line.
	indent int
	// wholeFile is set on an item declared by front matter.
	wholeFile bool
	// criteria is set on a requirement of a Kiro specification.
	criteria *criteria

	position int
	body     []*line
}

func (d *document) newSection(id string, form extract.Form, l *line) *section {
	s := &section{indent: l.Indent, replaces: isNotWholeFile}
	s.Form = form
	s.TextLine = l.Number
	s.Item = trace.Item{ID: id, Type: d.typeOf(id), Path: d.file.Path, Line: l.Number, FirstLine: l.Number}
	return s
}

// linkTo gives an item the link that its notation implies.
func (s *section) linkTo(id, link string) {
	s.Citations = []extract.Citation{{Target: extract.Target{ID: id}, Line: s.Item.Line, Spelling: words.Key(link)}}
}

// isNotWholeFile says which open items an item replaces, unless its style says otherwise.
func isNotWholeFile(open *section) bool { return !open.wholeFile }

// style returns the item that starts at d.lines[i], or nil.
type style func(i int, open []*section) *section

// reader divides a document's lines among its items.
type reader struct {
	*document
	open []*section
	// all holds every section, in the order of the file.
	all []*section
	// loose holds the lines that belong to no item.
	loose []*line
	// index is the level of the heading that opens the current contents list or matrix, or 0.
	index int
}

func (d *document) readSections() {
	r := &reader{document: d}
	styles := []style{d.kiroItem, d.headingItem, d.openFastTraceItem, d.forwardedItem, d.statementItem, d.rowItem}
	if s := d.frontMatterItem(); s != nil {
		r.start(s)
	}
	isOff := false
	for i := range d.lines {
		l := &d.lines[i]
		isOff = switchesOff(l, isOff)
		if isOff {
			continue
		}
		r.closeFrom(slices.IndexFunc(r.open, func(s *section) bool { return s.ends(l) }), l.Number-1)
		d.noteRun(l, r.open)
		s := firstItem(styles, i, r.open)
		if s != nil {
			r.closeFrom(slices.IndexFunc(r.open, s.replaces), s.Item.FirstLine-1)
			s.Listed = s.Listed || (r.index > 0 && (l.kind != headingLine || l.level > r.index))
			r.start(s)
		} else {
			d.noteUnread(l)
			d.noteUntyped(i)
			r.addToOpenItem(l)
		}
		r.trackIndex(l, s != nil)
	}
	r.closeFrom(0, d.lineCount())
	d.file.Declarations = slices.Grow(d.file.Declarations, len(r.all))
	for _, s := range r.all {
		d.file.Declarations = append(d.file.Declarations, s.Declaration)
	}
	d.shareFrontMatter()
	d.readLooseLines(r.loose)
}

func firstItem(styles []style, i int, open []*section) *section {
	for _, find := range styles {
		if s := find(i, open); s != nil {
			return s
		}
	}
	return nil
}

// addToOpenItem gives a line to the innermost open item, if there is one.
func (r *reader) addToOpenItem(l *line) {
	if len(r.open) == 0 {
		r.loose = append(r.loose, l)
		return
	}
	s := r.open[len(r.open)-1]
	s.body = append(s.body, l)
}

var indexTitle = lazy.Regexp(`(?i)\b(contents|toc|index|matrix|traceability|summary|coverage|history|` +
	`change ?log|cross[- ]references?|checklist)\b`)

func (r *reader) trackIndex(l *line, declares bool) {
	if l.kind != headingLine {
		return
	}
	if l.level <= r.index {
		r.index = 0
	}
	if r.index == 0 && !declares && indexTitle().MatchString(l.Text) {
		r.index = l.level
	}
}

func (r *reader) start(s *section) {
	s.position = len(r.all)
	s.Parent = -1
	if len(r.open) > 0 {
		s.Parent = r.open[len(r.open)-1].position
	}
	r.all = append(r.all, s)
	r.open = append(r.open, s)
}

// closeFrom ends the open sections from position first on, if there are any.
func (r *reader) closeFrom(first, lastLine int) {
	if first < 0 {
		return
	}
	for _, s := range r.open[first:] {
		r.finish(s, lastLine)
	}
	r.open = r.open[:first]
}

func (d *document) finish(s *section, lastLine int) {
	for lastLine > s.Item.Line && lastLine >= s.TextLine && strings.Trim(d.rawLine(lastLine), " \t-*_>") == "" {
		lastLine--
	}
	s.Item.LastLine = max(lastLine, s.Item.Line)
	s.Item.Text = d.withDefinitions(d.textOf(s), &s.Item)
	s.Item.Figures = d.figuresIn(s.Item.FirstLine, s.Item.LastLine)
	d.readFields(s)
	d.continueRow(s)
	s.Item.Withdrawn = s.Item.Withdrawn || isWithdrawn(&s.Item)
	completeKiroTitle(s)
	readNeeds(s)
}

// textOf returns an item's Markdown as it would be written outside any list.
func (d *document) textOf(s *section) string {
	if s.firstLine == nil {
		return d.span(s.TextLine, s.Item.LastLine)
	}
	if s.Item.LastLine == s.TextLine {
		return withoutClosingBracket(*s.firstLine)
	}
	rest := strings.Split(d.span(s.TextLine+1, s.Item.LastLine), "\n")
	if s.indent > 0 {
		dedent(rest)
	}
	return withoutClosingBracket(*s.firstLine + "\n" + strings.Join(rest, "\n"))
}

// dedent removes the smallest margin that an indented line has.
func dedent(lines []string) {
	indentOf := func(l string) int { return len(l) - len(strings.TrimLeft(l, " \t")) }
	margin := 0
	for _, l := range lines {
		if indent := indentOf(l); indent > 0 && indent < len(l) && (margin == 0 || indent < margin) {
			margin = indent
		}
	}
	for i, l := range lines {
		lines[i] = l[min(margin, indentOf(l)):]
	}
}
