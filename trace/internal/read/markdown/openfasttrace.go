package markdown

import (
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

var forwarding = lazy.Regexp(`^\x60?(\pL+)\s*-->\s*(\pL+(?:\s*,\s*\pL+)*)\s*:\s*(\S+?)\x60?$`)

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
	s.Needs = artifactTypes(match[2])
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
			s.Needs = append(s.Needs, artifactTypes(field.Value)...)
		} else if words.IsTypo(words.Key(field.Name), "needs") {
			s.AddFault(finding.At(codes.MisspeltField, "", field.Line, s.Item.ID,
				finding.KeyNearlyNeeds.Say("%s has the field %q, which asks for no coverage", s.Item.ID, field.Name),
				`write "Needs"`))
		}
	}
}

func artifactTypes(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return !ident.IsWordRune(r) })
}

// switchesOff reports whether reading is off from a line on. <!-- oft:off --> and <!-- oft:on --> switch it.
func switchesOff(l *line, wasOff bool) bool {
	if l.kind != opaqueLine {
		return wasOff
	}
	return strings.Contains(l.raw, "oft:off") || (wasOff && !strings.Contains(l.raw, "oft:on"))
}
