package markdown

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/words"
)

// This file reads the forms that a type's declared_by describes.

type declaredLine struct {
	config.DeclaringLine
	typeName string
	// isHeld is set within the type's files.
	isHeld bool
}

func (d *document) findDeclaredLines() {
	if !slices.ContainsFunc(d.config.Types, func(t config.Type) bool { return len(t.DeclaredBy) > 0 }) {
		return
	}
	d.declared = map[int]declaredLine{}
	for number := 1; number <= d.lineCount(); number++ {
		d.matchLine(number)
	}
}

// matchLine gives a line to the first type whose pattern finds one of its IDs there.
// In Markdown outside that type's files it still counts, so that a document that was moved is reported.
func (d *document) matchLine(number int) {
	var misfit extract.NearID
	for i := range d.config.Types {
		t := &d.config.Types[i]
		found, matches := t.Declares(ident.Clean(d.rawLine(number)))
		switch isHeld := t.Holds(d.file.Path); {
		case matches && t.ID.Matches(found.ID) && (isHeld || !d.isPlainText):
			d.declared[number] = declaredLine{found, t.Name, isHeld}
			return
		case matches && isHeld:
			misfit = extract.NearID{Word: found.ID, Line: number, Type: t.Name}
		}
	}
	d.noteNear(misfit)
}

// unfoldIfDeclaring adds a block of code or HTML line by line, if one of its lines declares an item.
func (f *flattener) unfoldIfDeclaring(block extract.Lines, isHTML bool, in nesting) bool {
	if kind := strings.Trim(f.rawLine(block.First), " >`~"); kind == "markdown" || kind == "md" {
		return false
	}
	for number := block.First; number <= block.Last && f.declared != nil; number++ {
		if found, declares := f.declared[number]; declares && (found.isHeld || isHTML) {
			f.unfold(block, in)
			return true
		}
	}
	return false
}

// unfold adds lines that are no Markdown, without the signs of comments and lists.
func (f *flattener) unfold(block extract.Lines, in nesting) {
	opens := true
	for number := block.First; number <= block.Last; number++ {
		raw := strings.TrimSpace(f.rawLine(number))
		text := withoutSigns(ident.Clean(raw))
		if text != "" || f.declared[number].ID != "" {
			l := line{Line: marker.Line{Number: number, Text: text, Break: opens}, raw: raw, isUnfolded: true}
			in.opensEntry = strings.HasPrefix(raw, "- ")
			f.add(l, in)
		}
		opens = raw == ""
	}
}

func withoutSigns(text string) string {
	text = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(text), "-->"), "*/")
	return strings.TrimSpace(strings.TrimLeft(text, " \t<!-#/*;%`~"))
}

// patternItem reads a line that declared_by matches. If the reader does not see that line, and
// a heading follows it, the item is that heading's section.
func (d *document) patternItem(i int, _ []*section) *section {
	l := &d.lines[i]
	found, declares := d.declared[l.Number]
	if !declares || l.kind == opaqueLine {
		return nil
	}
	s := d.newSection(found.ID, extract.Section, l)
	d.setType(s, found.typeName)
	first := *l
	first.kind = textLine
	first.Text = withoutSigns(afterSeparator(found.Rest))
	s.body = append(s.body, &first)
	heading := l
	if l.isUnfolded && i+1 < len(d.lines) {
		heading = &d.lines[i+1]
	}
	switch {
	case heading.kind == headingLine:
		s.Item.Title = cmp.Or(found.Title, plain(withoutNumber(heading.Text)))
		s.TextLine = heading.lastLine + 1
		s.ends = func(next *line) bool {
			return next != heading && next.kind == headingLine && next.level <= heading.level
		}
		return s
	case l.kind == rowLine:
		s.ends = func(*line) bool { return true }
	case l.Bullet && !l.isUnfolded:
		s.replaces = func(open *section) bool { return open.indent >= l.Indent }
		s.ends = endOfEntry(l)
	default:
		s.ends = func(next *line) bool { return next.kind == headingLine || (d.isPlainText && next.Break) }
	}
	s.titleFrom(d.paragraphFrom(i, first.Text))
	s.Item.TitleFromText = found.Title == ""
	s.Item.Title = cmp.Or(found.Title, s.Item.Title)
	return s
}

// Declared returns the items that declared_by finds in a file that is no Markdown. Each runs to the next blank line.
func (e *Extractor) Declared(path, text string) *extract.File {
	d := &document{Extractor: e, file: &extract.File{Path: path}, traced: true, isPlainText: true}
	d.source = newSource(words.Valid(text))
	d.findDeclaredLines()
	if len(d.declared) > 0 {
		(&flattener{document: d}).unfold(extract.Lines{First: 1, Last: d.lineCount()}, nesting{})
		r := &reader{document: d}
		r.readLines([]style{d.patternItem})
		r.declare()
	}
	return d.file
}
