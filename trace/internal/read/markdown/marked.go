package markdown

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read/convert"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/read/record"
	"github.com/tracemark/tracemark/trace/words"
)

// This file declares the items that another format has marked, on a page that was converted from it.

// ExtractPage is Extract for a converted page. Its lines are those of the page.
func (e *Extractor) ExtractPage(path string, page *convert.Page) (*extract.File, error) {
	text := words.Valid(page.Text)
	d := e.parse(path, text)
	if d.limitErr != nil {
		return nil, d.limitErr
	}
	var marked []extract.Declaration
	for i := range page.Items {
		item := &page.Items[i]
		s := d.markedItem(item, page)
		if s == nil && page.HasAnchors {
			continue
		}
		d.marked = append(d.marked, extract.Lines{First: item.FirstLine, Last: item.LastLine})
		if s != nil {
			marked = append(marked, s.Declaration)
		} else if d.traced && !d.vocabulary.IDs().Matches(item.ID) {
			d.file.Untraced = append(d.file.Untraced, extract.Untraced{ID: item.ID, Kind: item.Kind, Line: item.Line})
			d.file.NearIDs = append(d.file.NearIDs, extract.NearID{Word: item.ID, Line: item.Line})
		}
	}
	if !page.OnlyMarked {
		d.readSections()
	}
	if page.IsSheet && d.traced {
		d.noteUntracedRows()
	}
	d.file.Declarations = append(d.file.Declarations, marked...)
	d.file.Names = page.Names
	d.reportUnlocated()
	if config.IsMarkdown(path) && !page.OnlyMarked {
		d.checkHiddenBlocks()
	}
	d.checkEncoding(page.Text)
	return d.file, d.limitErr
}

// markedItem returns nil for an item of no type.
func (d *document) markedItem(item *convert.Item, page *convert.Page) *section {
	id := ident.Clean(words.Valid(item.ID))
	typeName := d.typeOfMarked(id, item.Kind, page)
	if typeName == "" {
		return nil
	}
	s := &section{vocabulary: d.vocabulary}
	s.Form, s.Parent, s.TextLine = extract.Section, -1, item.TextLine
	s.IsMarked, s.IsAnchor, s.Kind = true, page.HasAnchors, item.Kind
	s.Item = trace.Item{
		ID: id, Type: typeName, Title: words.Valid(item.Title), Text: words.Valid(item.Text), Path: d.file.Path,
		Line: item.Line, FirstLine: item.FirstLine, LastLine: item.LastLine,
		Figures: d.figuresIn(item.FirstLine, item.LastLine),
	}
	if s.Item.IsCode() {
		s.Form = extract.Code
	} else {
		d.setType(s, typeName)
	}
	if s.Item.Title == "" {
		s.titleFrom(d.firstWords(item))
	}
	for _, field := range item.Fields {
		d.addMarkedField(s, item, field, page)
	}
	for _, link := range item.Links {
		d.addMarkedLink(s, link)
	}
	s.Item.Fields = append(s.Item.Fields, impliedFields(item)...)
	if !page.IsOwnExport {
		d.addMarkersInText(s, item)
	}
	readNeeds(s)
	s.Needs = slices.Compact(slices.Sorted(slices.Values(append(s.Needs, item.Needs...))))
	s.Item.Withdrawn = item.Withdrawn || (!page.IsOwnExport && d.isWithdrawn(s))
	return s
}

// addMarkersInText leaves out a fault that was found in a field, which some formats have in the text too.
func (d *document) addMarkersInText(s *section, item *convert.Item) {
	markers := s.vocabulary.Fields(d.textLines(item))
	s.Citations = append(s.Citations, slices.DeleteFunc(markers.Citations, s.alreadyCites)...)
	for _, fault := range markers.Faults {
		isKnown := slices.ContainsFunc(s.Faults, func(known trace.Finding) bool { return known.ID == fault.ID })
		if fault.ID != "" && !isKnown {
			s.AddFault(fault)
		}
	}
}

// alreadyCites reports whether the item has a citation, at whatever line. A field may show in the text too.
func (s *section) alreadyCites(cited extract.Citation) bool {
	return slices.ContainsFunc(s.Citations, func(own extract.Citation) bool {
		return own.Target == cited.Target && own.Spelling == cited.Spelling && own.Manner == cited.Manner &&
			own.FromUpstream == cited.FromUpstream
	})
}

// typeOfMarked prefers the type that is named as the format names the item's kind.
func (d *document) typeOfMarked(id, kind string, page *convert.Page) string {
	if page.IsOwnExport && (kind == trace.TypeComponent || kind == trace.TypeTest) {
		return kind
	}
	takesAny := func(t config.Type) bool { return t.Style == config.StyleAnyID && t.Holds(d.file.Path) }
	t := d.config.Type(kind)
	if t != nil && (takesAny(*t) || (t.ID != nil && t.ID.Matches(id) && t.Holds(d.file.Path))) {
		return kind
	}
	name := d.typeOf(id)
	if name != "" && d.config.Type(name).Holds(d.file.Path) {
		return name
	}
	switch at := slices.IndexFunc(d.config.Types, takesAny); {
	case page.HasAnchors:
	case at >= 0:
		return d.config.Types[at].Name
	case d.config.IsSurvey:
		return d.config.Types[0].Name
	}
	return name
}

// textLines returns the lines of an item's text, as markers are read from them.
func (d *document) textLines(item *convert.Item) []marker.Line {
	at, _ := slices.BinarySearchFunc(d.lines, item.TextLine, func(l line, number int) int { return l.Number - number })
	var lines []marker.Line
	for ; at < len(d.lines) && d.lines[at].Number < item.FieldsLine; at++ {
		if d.lines[at].kind == textLine {
			lines = append(lines, d.lines[at].Line)
		}
	}
	return lines
}

// firstWords returns the start of an item's text, without its markup.
func (d *document) firstWords(item *convert.Item) (text string) {
	for i, l := range d.textLines(item) {
		if (i > 0 && l.Break) || len(text) > titleLength {
			break
		}
		text += l.Text + " "
	}
	return text
}

func (d *document) addMarkedField(s *section, item *convert.Item, field record.Field, page *convert.Page) {
	field.Name, field.Value = words.Valid(field.Name), words.Valid(field.Value)
	s.Item.Fields = append(s.Item.Fields, trace.Field{Name: field.Name, Value: field.Value, Line: field.Line})
	isRead := slices.ContainsFunc(item.Links, func(link record.Link) bool { return link.Line == field.Line })
	switch {
	case isRead || page.IsOwnExport:
	case page.LinksIn != nil && d.vocabulary.IsLink(field.Name) && !d.config.IsSurvey:
		links, faults := page.LinksIn(field)
		for _, link := range links {
			d.addMarkedLink(s, link)
		}
		for _, fault := range faults {
			s.AddFault(extract.NotUnderstood("", fault.Line, fault.Cause, fault.Fix))
		}
	case d.isMistypedLinkField(field, page):
		s.AddFault(extract.NotUnderstood("", field.Line, field.Name+" is no link, so the IDs in it are not linked",
			"write "+page.LinkField+", or add this spelling to a link's spellings"))
	default:
		s.Add(s.vocabulary.Value(field.Name, []marker.Line{{Number: field.Line, Text: ident.Clean(field.Value)}}))
	}
}

// isMistypedLinkField reports whether a field lists IDs under nearly the name that its format has for links.
func (d *document) isMistypedLinkField(field record.Field, page *convert.Page) bool {
	name := strings.Join(strings.FieldsFunc(strings.ToLower(field.Name), func(r rune) bool {
		return !unicode.IsLetter(r)
	}), "")
	return page.LinkField != "" && (name == page.LinkField || words.IsTypo(name, page.LinkField)) &&
		!d.vocabulary.IsLink(field.Name) && d.vocabulary.IDs().First(field.Value) != ""
}

// addMarkedLink lets the types at its ends decide a link that the format only calls a parent, a child or a file.
// One of any other name must be configured, since it may as well say that two items conflict.
func (d *document) addMarkedLink(s *section, link record.Link) {
	cited := extract.Citation{
		Target: extract.Target{ID: ident.Clean(words.Valid(link.Target))}, Line: link.Line,
		IsRelation: true, FromUpstream: link.IsUpstream, IsFile: link.Name == record.FileLink && link.IsUpstream,
	}
	if link.IsAssumption {
		cited.Manner = extract.InPlan
	}
	switch {
	case d.config.IsSurvey:
		cited.Spelling = link.Name
	case d.vocabulary.IsLink(link.Name):
		cited.Spelling = words.Key(link.Name)
	case !slices.Contains([]string{"parent", "child", "file", "links", ""}, words.Key(link.Name)):
		d.file.Tags = append(d.file.Tags, extract.Tag{Spelling: link.Name, Target: cited.Target, Line: link.Line})
		return
	}
	s.Citations = append(s.Citations, cited)
}

// impliedFields makes fields of an item's relations and of its withdrawal, so that a change to them is a change
// to the item, and shows in its redline.
func impliedFields(item *convert.Item) (fields []trace.Field) {
	targets, lines := map[string][]string{}, map[string]int{}
	for _, link := range item.Links {
		name := words.Valid(cmp.Or(link.Name, "Parent"))
		if link.IsUpstream && name != "Child" && name != record.FileLink {
			name += " (child)"
		}
		if !slices.ContainsFunc(item.Fields, func(field record.Field) bool { return field.Line == link.Line }) {
			targets[name] = append(targets[name], words.Valid(link.Target))
			lines[name] = cmp.Or(lines[name], link.Line)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(targets)) {
		slices.SortFunc(targets[name], trace.CompareIDs)
		value := strings.Join(slices.Compact(targets[name]), ", ")
		fields = append(fields, trace.Field{Name: name, Value: value, Line: lines[name]})
	}
	if item.Withdrawn {
		fields = append(fields, trace.Field{Name: "Withdrawn", Value: "true", Line: item.Line})
	}
	isWritten := func(implied trace.Field) bool {
		return slices.ContainsFunc(item.Fields, func(field record.Field) bool {
			return field.Name == implied.Name && field.Value == implied.Value
		})
	}
	return slices.DeleteFunc(fields, isWritten)
}
