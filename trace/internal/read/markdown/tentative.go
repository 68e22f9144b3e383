package markdown

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/words"
)

// This file reads the forms that a mention often has too. They declare only what no surer form does.

// fileItem reads a file that is one item by its name, or by the title in its front matter.
func (d *document) fileItem() *section {
	title, _ := d.front.value("title")
	id, rest := d.idInTitle(title.Value)
	number := title.Line
	if id == "" {
		id, rest, number = d.idInFileName(), title.Value, 1
	}
	if id == "" {
		d.noteSlipsIn(ident.Word(strings.TrimSuffix(path.Base(d.file.Path), path.Ext(d.file.Path))), 1)
	}
	declaresIt := func(l line) bool { return l.kind == headingLine && d.leadingID(l.Text).id == id }
	opensWithItem := len(d.lines) > 0 && d.lines[0].kind == headingLine && d.leadingID(d.lines[0].Text).id != ""
	if id == "" || opensWithItem || slices.ContainsFunc(d.lines, declaresIt) {
		return nil
	}
	s := d.wholeFileSection(id, number)
	s.Tentative = true
	s.Item.Title = rest
	if len(d.lines) > 0 && d.lines[0].kind == headingLine && rest == "" {
		other, words := d.idInTitle(d.lines[0].Text)
		if other == "" {
			words = plain(d.lines[0].Text)
		}
		s.Item.Title = words
		s.TextLine = d.lines[0].lastLine + 1
	}
	d.addFrontMatter(s)
	return s
}

// idInFileName returns the ID that the file's name starts with, after any number that orders it.
func (d *document) idInFileName() string {
	id, before := d.ids.InName(ident.Clean(path.Base(d.file.Path)))
	if strings.Trim(before, "0123456789-_. [(") != "" {
		return ""
	}
	return id
}

// titledItem reads a heading that has its ID at its end, after a label, or on a line of its own below it.
func (d *document) titledItem(i int, open []*section) *section {
	l := &d.lines[i]
	if l.kind != headingLine {
		return nil
	}
	id, title := d.idInTitle(l.Text)
	number := l.Number
	if id == "" {
		title = plain(l.Text)
		id, number = d.idBelow(i)
	}
	if id == "" || isOpen(id, open) {
		return nil
	}
	s := d.headedSection(id, l)
	s.Tentative = true
	s.Item.Title = title
	s.Item.Line = number
	return s
}

func isOpen(id string, open []*section) bool {
	return slices.ContainsFunc(open, func(s *section) bool { return s.Item.ID == id })
}

const setApart = "([{#:|–—-"

// idInTitle returns the ID that a title names itself by, and the title without it.
func (d *document) idInTitle(text string) (id, title string) {
	if lead := d.leadingID(text); lead.id != "" || !d.vocabulary.MayCite(text) {
		return lead.id, titleAfter(lead.rest)
	}
	for at, found := range d.ids.All(text) {
		before := strings.TrimRight(text[:at], " `*")
		rest := d.cutID(text[at:]).rest
		label := strings.TrimRight(before[len(sectionNumber().FindString(before)):], setApart+" ")
		labelWords := len(strings.Fields(label))
		isSetApart := strings.TrimRight(before, setApart) != before
		switch {
		case d.vocabulary.StartsWithRange(text[at:]) || d.endsInLink(label):
			return "", ""
		case ident.SkipSigns(rest) == "" && (isSetApart || labelWords == 1):
			id, title = found, plain(label)
		case at == strings.Index(text, d.ids.First(text)) && labelWords <= 3 && d.isTitle(rest) &&
			(strings.HasSuffix(before, ":") || isSeparated(rest)):
			id, title = found, titleAfter(rest)
		}
	}
	if isIDLabel(title) {
		title = ""
	}
	return id, title
}

func (d *document) endsInLink(text string) bool {
	return d.vocabulary.IsLink(text[strings.LastIndexAny(text, "([")+1:])
}

// idBelow returns the ID that a label gives soon after the heading at i, if it is the only one of its kind under that
// heading.
func (d *document) idBelow(i int) (id string, number int) {
	const within = 8
	for n := i + 1; n < len(d.lines) && d.lines[n].kind != headingLine && (id != "" || n <= i+within); n++ {
		switch labelled := d.labelledID(&d.lines[n]); {
		case labelled == "":
		case id == "":
			id, number = labelled, d.lines[n].Number
		case d.typeOf(labelled) == d.typeOf(id) && stemOf(labelled) == stemOf(id):
			return "", 0
		}
	}
	return id, number
}

// labelledValue returns the value of a line or a row such as "ID: REQ-1", or "".
func (d *document) labelledValue(l *line) string {
	key, value, _ := marker.CutField(l.Text)
	if l.kind == rowLine && len(l.cells) == 2 {
		key, value = l.cells[0], l.cells[1]
	}
	if value == "" || !isIDLabel(key) {
		return ""
	}
	value, _, _ = strings.Cut(value, " | ")
	return value
}

func (d *document) labelledID(l *line) string {
	if lead := d.leadingID(d.labelledValue(l)); ident.SkipSigns(lead.rest) == "" {
		return lead.id
	}
	return ""
}

var idLabel = lazy.Regexp(
	`^(\S+ ){0,2}(u?id|identifier)$|^(id|identificador|identifiant|código) (d[aeou] )?\S+( \S+){0,3}$|` +
		`^(identificador|identifiant|identificação|kennung|código|key|идентификатор|编号|編號|番号|번호)$`,
)

// isIDLabel reports whether a label or the head of a column says that an ID follows.
func isIDLabel(label string) bool {
	return label != "" && len(label) < 48 && idLabel().MatchString(words.Key(plain(label)))
}

// labelledItem reads "ID: REQ-1" where no heading goes with it. The item runs to the next such line, heading or rule.
func (d *document) labelledItem(i int, open []*section) *section {
	l := &d.lines[i]
	if l.kind != textLine {
		return nil
	}
	id := d.labelledID(l)
	if id == "" {
		return nil
	}
	// "Requirement ID" may declare in one document, and be a link of the tests in another.
	key, _, _ := marker.CutField(l.Text)
	isLink := slices.ContainsFunc(open, func(s *section) bool { return s.vocabulary.IsOwnLink(key) })
	if isLink || isOpen(id, open) {
		return nil
	}
	s := d.newSection(id, extract.Statement, l)
	s.Tentative = true
	// The ID of another family is rather a field of the open item.
	s.replaces = func(open *section) bool { return open.Form == extract.Statement && stemOf(open.Item.ID) == stemOf(id) }
	s.ends = func(next *line) bool { return next.kind == headingLine || next.kind == ruleLine }
	s.TextLine = l.Number + 1
	s.titleFrom(strings.TrimPrefix(d.paragraphFrom(i, ""), "Title: "))
	return s
}

// cardItem reads a table that is one item, with a field to a row. Its ID opens it, or is one of those fields.
func (d *document) cardItem(i int, open []*section) *section {
	l := &d.lines[i]
	if l.kind != rowLine || len(l.cells) > 2 || (i > 0 && d.lines[i-1].group == l.group) {
		return nil
	}
	lead := d.leadingID(l.cells[0])
	id, number := lead.id, l.Number
	title := strings.TrimSpace(titleAfter(lead.rest) + " " + strings.Join(l.cells[1:], ""))
	for n := i; n < len(d.lines) && d.lines[n].group == l.group && d.lines[n].kind == rowLine; n++ {
		if n > i && d.ids.Matches(d.lines[n].cells[0]) {
			return nil
		}
		if labelled := d.labelledID(&d.lines[n]); id == "" && labelled != "" {
			id, number, title = labelled, d.lines[n].Number, ""
		}
	}
	if id == "" || isOpen(id, open) {
		return nil
	}
	s := d.newSection(id, extract.Section, l)
	s.Tentative = true
	s.Item.Line = number
	s.Item.Title = title
	s.replaces = func(*section) bool { return false }
	s.ends = func(next *line) bool { return next.group != l.group }
	if l.firstLine > 0 {
		s.Item.FirstLine = d.lineAt(l.group - 1)
	}
	s.TextLine = s.Item.FirstLine
	s.body = append(s.body, l)
	return s
}

// lineItem reads an ID that opens a plain line or a list entry, also in brackets or a code span,
// and bold words that hold an ID as a heading may.
func (d *document) lineItem(i int, open []*section) *section {
	l := &d.lines[i]
	// A row or a heading that has lost a sign is reported instead.
	if l.kind != textLine || l.linked || l.hasLostSign() {
		return nil
	}
	lead := d.leadingID(l.Text)
	title := ""
	if lead.id == "" && l.bold != "" && l.Break {
		lead.id, title = d.idInTitle(strings.TrimRight(l.bold, ":."))
		_, lead.rest, _ = strings.Cut(l.Text, l.bold)
	} else if lead.id != "" && !d.opensLineItem(i, lead) {
		return nil
	}
	if lead.id == "" || isOpen(lead.id, open) || d.isTarget(l, open) {
		return nil
	}
	s := d.newSection(lead.id, extract.Statement, l)
	s.Tentative = true
	s.Points = relationName().MatchString(fieldAbove(l))
	statement := afterSeparator(lead.rest)
	_, raw, found := strings.Cut(l.raw, lead.id)
	text := afterSeparator(raw)
	if !found {
		text = statement
	}
	s.firstLine = &text
	s.titleFrom(strings.TrimLeft(d.paragraphFrom(i, s.withoutTags(statement)), ": "))
	s.Item.TitleFromText = title == ""
	s.Item.Title = cmp.Or(title, s.Item.Title)
	d.setStatementEnd(s, l, false)
	first := *l
	first.Text = statement
	s.body = append(s.body, &first)
	return s
}

// opensLineItem rules out prose that happens to start with an ID, and a list of IDs.
func (d *document) opensLineItem(i int, lead lineStart) bool {
	l := &d.lines[i]
	rest := strings.TrimLeft(lead.rest, "`*")
	standsApart := isSetOff(rest)
	switch {
	case !l.Break && (!standsApart || !d.opensStatement(i, lineStart{rest: ":"})):
		return false
	case !l.Break && d.leadingID(d.lines[i-1].Text).id == "" && !strings.HasSuffix(d.lines[i-1].Text, "."):
		return false
	case ident.SkipSigns(rest) == "":
		// Its text follows, as in a list of definitions.
		return i+1 < len(d.lines) && d.lines[i+1].kind == textLine && d.leadingID(d.lines[i+1].Text).id == "" &&
			(!d.lines[i+1].Break || (standsApart && !l.Bullet)) || (l.Bullet && strings.Contains(l.Text, "("))
	}
	isList := strings.IndexAny(rest, ",;/") == 0 || (d.vocabulary.LeadsWithTarget(rest) && !standsApart)
	return !isList && (standsApart || !continuesSentence(rest))
}

// isSetOff reports whether a separator or a closing bracket follows an ID.
func isSetOff(rest string) bool { return isSeparated(rest) || strings.IndexAny(rest, ")]") == 0 }

func stemOf(id string) string { return ident.Leading(id, unicode.IsLetter) }
