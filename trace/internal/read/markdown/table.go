package markdown

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/convert"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/record"
	"github.com/tracemark/tracemark/trace/words"
)

// rowItem reads a table row that has an ID of its own. The other columns are its fields and links.
func (d *document) rowItem(i int, open []*section) *section {
	l := &d.lines[i]
	if l.kind != rowLine || l.columns == nil {
		return nil
	}
	idColumn := l.laterID
	if idColumn > 0 {
		l = withIDFirst(l)
	}
	lead := d.leadingID(l.cells[0])
	if lead.id == "" || d.isTarget(l, open) {
		return nil
	}
	hasTitle := ident.SkipSigns(lead.rest) != ""
	if (len(open) > 0 && d.vocabulary.IsLink(l.columns[0])) || (hasTitle && !d.isTitle(lead.rest)) {
		return nil
	}
	onlyRefers := d.isCrossReference(l.rawCells[0])
	if onlyRefers && !ident.Ends(lead.rest) {
		return nil
	}
	s := d.newSection(lead.id, extract.Row, l)
	s.OnlyRefers = onlyRefers
	s.Tentative = idColumn > 0 || hasTitle || l.firstLine > 0
	s.replaces = func(*section) bool { return false }
	// A row without an ID carries on the one above.
	s.ends = func(next *line) bool {
		return next.group != l.group || next.kind != rowLine || next.cells[idColumn] != ""
	}
	s.Group = l.group
	s.Columns = words.Key(strings.Join(l.columns, "|"))
	s.Points = onlyRefers || (l.linked && idColumn == 0)
	s.CitesOnly = idColumn > 0 && !isIDLabel(l.columns[0])
	s.isHTML = l.firstLine > 0
	s.Row = &extract.TableRow{}
	d.addCells(s.Row, l)
	d.readColumns(s, l)
	if hasTitle {
		s.Item.Title = strings.Trim(titleAfter(lead.rest), "()")
		s.Item.TitleFromText = false
	}
	if !s.isHTML {
		d.checkBars(s, l)
	}
	d.checkHeadings(s, l)
	return s
}

// isTitle reports whether what follows the ID in a cell is its title, rather than further IDs or a sentence.
func (d *document) isTitle(rest string) bool {
	return !continuesSentence(rest) && d.vocabulary.IDs().First(rest) == ""
}

// readColumns takes a row's title, its text, its fields and its links from its cells.
func (d *document) readColumns(s *section, l *line) {
	title, statement, isGuess := d.proseColumns(l)
	text := ""
	if statement > 0 {
		text = strings.ReplaceAll(l.rawCells[statement], `\|`, "|")
		text, _ = record.CutCellNotes(text)
		s.titleFrom(unstruck(l.cells[statement]))
	}
	if isGuess && text != "" {
		s.Item.TextColumn = plain(l.columns[statement])
	}
	if title > 0 && l.cells[title] != "" {
		s.Item.Title = plain(l.cells[title])
		// In Markdown, reviews hold digests of the title as it is written.
		if convert.Of(d.file.Path).Exists() {
			s.Item.Title = plain(unstruck(l.cells[title]))
		}
		s.Item.TitleFromText = false
	}
	s.firstLine = &text
	for column := 1; column < len(l.cells); column++ {
		name := plain(l.columns[column])
		s.Item.Fields = append(s.Item.Fields,
			trace.Field{Name: name, Value: plain(l.cells[column]), Line: l.Number, InText: column == statement})
		if d.config.IsSurvey {
			continue
		}
		s.Add(s.vocabulary.Value(name, l.cellLine(column)))
		if !d.vocabulary.IsLink(name) {
			s.Add(s.vocabulary.Fields(l.cellLine(column)))
		}
	}
	_, notes := record.CutCellNotes(l.raw)
	for _, note := range notes {
		s.Item.Fields = append(s.Item.Fields, trace.Field{Name: note.Name, Value: note.Value, Line: l.Number})
	}
}

// checkBars reports a row whose cells do not fit its table's columns.
func (d *document) checkBars(s *section, l *line) {
	if written := countCells(l.raw); written > len(l.columns) {
		s.AddFault(finding.At(codes.BrokenTableRow, "", l.Number, s.Item.ID,
			finding.KeyRowLong.Say("this row has %d cells but its table has %d columns, so the last are not read",
				written, len(l.columns)),
			`write a "|" inside a cell as "\|"`))
	}
	if id := d.shiftedTarget(l); id != "" {
		s.AddFault(finding.At(codes.BrokenTableRow, "", l.Number, s.Item.ID,
			finding.KeyRowShort.Say(
				`a "|" is missing from this row or its table's head, so %s is not in the column of a link`, id),
			"give the row and the head as many cells as the table has columns"))
	}
}

// noHeading matches a column's name if it has none, or only the one that a spreadsheet is given in its place.
var noHeading = lazy.Regexp(`^(Column ?\d+)?$`)

// checkHeadings reports a cell of IDs in a column without a heading, where nothing says which link they are.
func (d *document) checkHeadings(s *section, l *line) {
	if slices.ContainsFunc(s.Faults, func(f trace.Finding) bool { return f.Code == codes.BrokenTableRow }) {
		return
	}
	for column, name := range l.columns {
		if column >= len(l.cells) || !noHeading().MatchString(name) {
			continue
		}
		id := d.listedID(l.cells[column])
		if id != "" && id != s.Item.ID {
			text := finding.KeyUnheaded.Say("%s is in a column that has no heading, so it links nothing", id)
			s.AddFault(finding.At(codes.BrokenTableRow, "", l.Number, s.Item.ID, text,
				"head the column with the name of its link, or with another word if it holds no links"))
			return
		}
	}
}

// listedID returns the ID that a cell starts with, unless that opens a sentence.
func (d *document) listedID(cell string) string {
	if d.vocabulary.StartsWithRange(cell) {
		return d.vocabulary.IDs().First(cell)
	}
	lead := d.leadingID(cell)
	if continuesSentence(strings.TrimPrefix(lead.rest, ",")) {
		return ""
	}
	return lead.id
}

// shiftedTarget returns an ID that a lost bar has taken out of the column of a link, or "".
func (d *document) shiftedTarget(l *line) string {
	bars := strings.Count(strings.Trim(strings.ReplaceAll(strings.Trim(l.raw, " \t>"), `\|`, ""), "|"), "|")
	isShort := bars+1 < len(l.columns) && !strings.HasSuffix(strings.TrimSpace(l.raw), "||") &&
		slices.ContainsFunc(l.columns, d.vocabulary.IsLink)
	isHeadShort := l.columns[len(l.columns)-1] == ""
	for column := 1; column < len(l.cells) && (isShort || isHeadShort); column++ {
		id := d.vocabulary.IDs().First(l.cells[column])
		if id != "" && !d.vocabulary.IsLink(plain(l.columns[column])) {
			return id
		}
	}
	return ""
}

// proseColumns returns the columns that hold a row's title and its statement, or 0.
// isGuess is set if the statement was picked for its length.
func (d *document) proseColumns(l *line) (title, statement int, isGuess bool) {
	longest := 0
	for column := 1; column < len(l.cells); column++ {
		name := words.Key(plain(l.columns[column]))
		switch {
		case d.vocabulary.IsLink(name) && d.vocabulary.IDs().First(l.cells[column]) != "":
		case title == 0 && slices.Contains([]string{"title", "name", "summary"}, name):
			title = column
		case statement == 0 && slices.ContainsFunc([]string{"description", "requirement", "statement", "text"},
			func(prose string) bool { return strings.HasSuffix(name, prose) }):
			statement = column
		case d.vocabulary.IsField(name) || d.leadingID(l.cells[column]).id != "":
		case isChange(name) && requestList().MatchString(l.cells[column]):
		case longest == 0 || len(l.cells[column]) > len(l.cells[longest]):
			longest = column
		}
	}
	if title == 0 && statement == 0 {
		return 0, longest, true
	}
	return title, statement, false
}

// countCells counts the cells that a row is written with, less empty ones at its end.
func countCells(raw string) int {
	raw = strings.TrimPrefix(strings.TrimLeft(raw, " \t>"), "|")
	raw = strings.TrimRight(strings.ReplaceAll(raw, `\|`, ""), " \t|")
	return strings.Count(raw, "|") + 1
}
