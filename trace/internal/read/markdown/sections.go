package markdown

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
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
	// vocabulary is that of the item's type.
	vocabulary *marker.Vocabulary
	// indent is the list depth of the first line, and quoted counts the block quotes around it.
	indent, quoted int
	// isHTML is set on a row of HTML, whose further lines are no part of its text.
	isHTML bool
	// idUnder is the key that its ID is nested in, in front matter, or "".
	idUnder string
	// criteria is set on a requirement of a Kiro specification.
	criteria *criteria

	position int
	body     []*line
}

func (d *document) newSection(id string, form extract.Form, l *line) *section {
	s := &section{indent: l.Indent, quoted: l.quoted, replaces: isNotWholeFile}
	s.Form = form
	s.TextLine = l.Number
	s.Item = trace.Item{ID: id, Path: d.file.Path, Line: l.Number, FirstLine: l.top()}
	d.setType(s, d.typeOf(id))
	return s
}

func (d *document) setType(s *section, name string) {
	s.Item.Type = name
	s.vocabulary = d.ofType[name]
}

// linkTo gives an item the link that its notation implies.
func (s *section) linkTo(id, link string) {
	s.Citations = []extract.Citation{{Target: extract.Target{ID: id}, Line: s.Item.Line, Spelling: words.Key(link)}}
}

// isNotWholeFile says which open items an item replaces, unless its style says otherwise.
func isNotWholeFile(open *section) bool { return !open.WholeFile }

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
	// heading is the text of the last heading.
	heading string
}

func (d *document) readSections() {
	r := &reader{document: d}
	if s := d.frontMatterItem(); s != nil {
		r.start(s)
	} else if s := d.fileItem(); s != nil {
		r.start(s)
	}
	d.findOffLines()
	r.readLines([]style{
		d.patternItem, d.kiroItem, d.traceyItem, d.headingItem, d.openSpecItem, d.openFastTraceItem, d.forwardedItem,
		d.statementItem, d.rowItem, d.titledItem, d.cardItem, d.labelledItem, d.lineItem,
	})
	r.shareFrontMatter()
	r.declare()
	d.readLooseLines(r.loose)
}

func (r *reader) readLines(styles []style) {
	for i := range r.lines {
		switch number := r.lines[i].Number; {
		case extract.Within(r.marked, number):
			r.closeFrom(slices.IndexFunc(r.open, isNotWholeFile), number-1)
		case r.isOff(number):
		case r.opensWithMention(&r.lines[i]):
			r.read(i, nil)
		default:
			r.read(i, styles)
		}
	}
	r.closeFrom(0, r.lineCount())
}

func (r *reader) declare() {
	r.file.Declarations = slices.Grow(r.file.Declarations, len(r.all))
	for _, s := range r.all {
		if r.isPlan {
			s.Markers = extract.Markers{}
		}
		r.file.Declarations = append(r.file.Declarations, s.Declaration)
	}
}

func (r *reader) read(i int, styles []style) {
	l := &r.lines[i]
	r.closeFrom(slices.IndexFunc(r.open, func(s *section) bool { return s.ends(l) }), l.top()-1)
	if l.mayOpenTable() && !r.config.IsSurvey {
		r.noteRun(l, r.ownersOfRuns())
	}
	s := firstItem(styles, i, r.open)
	if s != nil {
		isReplaced := func(open *section) bool { return (open.Tentative || !s.Tentative) && s.replaces(open) }
		r.closeFrom(slices.IndexFunc(r.open, isReplaced), s.Item.FirstLine-1)
		s.InIndex = r.index > 0 && (l.kind != headingLine || l.level > r.index)
		s.Heading = r.heading
	}
	if s == nil || s.Tentative {
		r.noteNearIDs(l)
		r.noteUntyped(i)
		r.addToOpenItems(l)
	}
	if s != nil {
		r.start(s)
	}
	r.trackHeadings(l, s != nil && !s.Tentative)
}

// ownersOfRuns returns the open items that a log without IDs may be about.
func (r *reader) ownersOfRuns() []*section {
	isDoubtful := func(s *section) bool { return s.Tentative && !r.config.IsTestType(s.Item.Type) }
	if !slices.ContainsFunc(r.open, isDoubtful) {
		return r.open
	}
	return slices.DeleteFunc(slices.Clone(r.open), isDoubtful)
}

func firstItem(styles []style, i int, open []*section) *section {
	for _, find := range styles {
		if s := find(i, open); s != nil {
			return s
		}
	}
	return nil
}

// addToOpenItems gives a line to the innermost item that is sure, and to the tentative ones within that.
// The line that starts a tentative item is also a line of those around it.
func (r *reader) addToOpenItems(l *line) {
	if r.isPlan {
		r.loose = append(r.loose, l)
		return
	}
	for _, s := range slices.Backward(r.open) {
		s.body = append(s.body, l)
		if !s.Tentative {
			return
		}
	}
	if !r.config.IsSurvey {
		r.loose = append(r.loose, l)
	}
}

var indexTitle = lazy.Regexp(`(?i)\b(contents|toc|index|matrix|traceability|summary|coverage|history|` +
	`change ?log|cross[- ]references?|checklist)\b`)

func (r *reader) trackHeadings(l *line, declares bool) {
	if l.kind != headingLine {
		return
	}
	r.heading = plain(withoutNumber(l.Text))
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
	completeKiroTitle(s)
	readNeeds(s)
	s.Item.Withdrawn = d.isWithdrawn(s)
}

// textOf returns an item's Markdown as it would be written outside any list.
func (d *document) textOf(s *section) string {
	if s.firstLine == nil {
		return d.span(s.TextLine, s.Item.LastLine)
	}
	if s.Item.LastLine == s.TextLine || s.isHTML {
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
