package markdown

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/words"
)

// openFastTraceItem reads OpenFastTrace's notation: a line that holds only
// `type~name~revision`, under its title. The item runs to the next heading.
func (d *document) openFastTraceItem(i int, _ []*section) *section {
	l := &d.lines[i]
	if l.kind != textLine || l.Indent > 0 || !strings.Contains(l.Text, "~") {
		return nil
	}
	lead := d.cutID(strings.TrimLeft(l.Text, "`"))
	_, revisioned := ident.ParseRevisioned(lead.id)
	if !revisioned || ident.SkipSigns(lead.rest) != "" || d.continuesField(i) {
		return nil
	}
	s := d.newSection(lead.id, extract.Section, l)
	s.TextLine = l.Number + 1
	s.ends = func(next *line) bool { return next.kind == headingLine }
	if title := d.titleAbove(i); title != nil {
		s.Item.Title = plain(title.Text)
		s.Item.FirstLine = title.Number
	} else {
		s.titleFrom(d.paragraphFrom(i, ""))
	}
	return s
}

func (d *document) titleAbove(i int) *line {
	i--
	// An anchor or a comment may stand between the two.
	for i >= 0 && d.lines[i].kind == opaqueLine && d.lines[i].raw != "" {
		i--
	}
	if i < 0 || d.lines[i].kind != headingLine || d.leadingID(d.lines[i].Text).id != "" {
		return nil
	}
	return &d.lines[i]
}

// continuesField reports whether line i is the value of a link's field above it, or ends a wrapped sentence.
func (d *document) continuesField(i int) bool {
	if i == 0 {
		return false
	}
	previous := d.lines[i-1].Text
	key, value, isField := marker.CutField(previous)
	if isField && value == "" && d.vocabulary.IsLink(key) {
		return true
	}
	return !d.lines[i].Break && (strings.HasSuffix(previous, ",") || (!isField && !strings.HasSuffix(previous, ".")))
}

var forwarding = lazy.Regexp(`^\x60?(\pL+)\s*-->\s*(\pL+(?:\s*,\s*\pL+)*)\s*:\s*(\S+?)\x60?(?:[\s,;].*)?$`)

// forwardedItem reads "arch --> dsn : req~name~1", which stands for an item
// arch~name~1 that covers the requirement and needs a dsn.
func (d *document) forwardedItem(i int, _ []*section) *section {
	l := &d.lines[i]
	if l.kind != textLine || !strings.Contains(l.Text, "-->") {
		return nil
	}
	match := forwarding().FindStringSubmatch(l.Text)
	if match == nil {
		return nil
	}
	covered, ok := ident.ParseRevisioned(match[3])
	if !ok {
		return nil
	}
	id := match[1] + strings.TrimPrefix(match[3], covered.Artifact)
	if !d.ids.Matches(id) {
		d.noteNearID(id, l.Number)
		return nil
	}
	s := d.newSection(id, extract.Section, l)
	s.ends = func(*line) bool { return true }
	s.Item.Title = "Forwards " + match[3]
	s.Needs = marker.ArtifactTypes(match[2])
	s.linkTo(match[3], config.LinkCovers)
	return s
}

// readNeeds gives an item with a revisioned ID its key and the coverage that it needs.
func readNeeds(s *section) {
	id, revisioned := ident.ParseRevisioned(s.Item.ID)
	if !revisioned {
		return
	}
	s.Item.Key = id.Key
	for _, field := range s.Item.Fields {
		if words.Same(field.Name, "Needs") {
			s.Needs = append(s.Needs, marker.ArtifactTypes(field.Value)...)
		} else if words.IsTypo(words.Key(field.Name), "needs") {
			s.AddFault(finding.At(codes.MisspeltField, "", field.Line, s.Item.ID,
				finding.KeyNearlyNeeds.Say("%s has the field %q, which asks for no coverage", s.Item.ID, field.Name),
				`write "Needs"`))
		}
	}
}

// findOffLines finds what <!-- oft:off --> switches off. As in OpenFastTrace, any line with "oft:on" ends that.
func (d *document) findOffLines() {
	for _, comment := range d.comments {
		if !strings.Contains(comment.Text, "oft:off") || d.isOff(comment.Number) {
			continue
		}
		last := comment.Number
		for last < d.lineCount() && !strings.Contains(d.rawLine(last), "oft:on") {
			last++
		}
		d.file.Off = append(d.file.Off, extract.Lines{First: comment.Number, Last: last})
	}
}

func (d *document) isOff(number int) bool { return extract.Within(d.file.Off, number) }

var htmlComment = lazy.Regexp(`(?s)<!--.*?-->`)

// noteComments keeps those comments in some HTML that may hold a tag or a switch.
func (d *document) noteComments(html string, first int) {
	if !strings.Contains(html, "~") && !strings.Contains(html, "oft:") {
		return
	}
	from := 0
	for _, at := range htmlComment().FindAllStringIndex(html, -1) {
		first += strings.Count(html[from:at[0]], "\n")
		from = at[0]
		for i, text := range strings.Split(html[at[0]+len("<!--"):at[1]-len("-->")], "\n") {
			d.comments = append(d.comments, marker.Line{Number: first + i, Text: strings.TrimSpace(ident.Clean(text))})
		}
	}
}

// tagsInComments reads tags such as <!-- [doc->req~stop~1] -->, by which the document itself covers an item.
func (d *document) tagsInComments() extract.Markers {
	return d.vocabulary.Tags(slices.DeleteFunc(d.comments, func(l marker.Line) bool { return d.isOff(l.Number) }))
}
