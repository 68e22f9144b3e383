package markdown

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/words"
)

// frontMatter is the YAML between "---" lines, or the TOML between "+++" lines, at the top of a document.
type frontMatter struct {
	// lastLine is that of the closing "---", or 0 without front matter.
	lastLine int
	keys     []frontKey
	// nested holds what only the nesting of keys says, as "links: [{type: parent, id: A}]" does. It gives no fields.
	nested []frontKey
	// fault says why the front matter could not be read, and faultLine where.
	fault     finding.Text
	faultLine int
}

// frontKey is one key, with a line for each of its values.
type frontKey struct {
	name   string
	line   int
	values []marker.Line
	// under is the key that this one is nested in, or "".
	under string
	// above is all the keys that it is nested in.
	above []string
}

func (k frontKey) field() trace.Field {
	values := make([]string, len(k.values))
	for i, value := range k.values {
		values[i] = value.Text
	}
	return trace.Field{Name: k.name, Value: strings.Join(values, ", "), Line: k.line, Under: strings.Join(k.above, ".")}
}

// isDisowned reports whether a key is nested in one such as "previous".
func (k frontKey) isDisowned() bool { return slices.ContainsFunc(k.above, marker.Disowns) }

var yamlStart = lazy.Regexp(`^(\s*#[^\n]*\n|\s*\n)*\s*["']?[\pL_][\pL\pN_ .-]*["']?\s*:`)

// keyWithoutColon matches a word in lower case, and then lines that run without a blank one to a closing "---".
var keyWithoutColon = lazy.Regexp(`^[a-z_-]+( \S+)?\n(.+\n)+---`)

func readFrontMatter(src source) frontMatter {
	opening := 1
	for opening < src.lineCount() && strings.TrimSpace(src.rawLine(opening)) == "" {
		opening++
	}
	if strings.TrimSpace(src.rawLine(opening)) == "+++" {
		return readTOML(src, opening)
	}
	// A document may also start with a rule, which a blank line or a heading follows.
	second := src.rawLine(opening + 1)
	if strings.TrimSpace(src.rawLine(opening)) != "---" || strings.TrimSpace(second) == "" ||
		strings.HasPrefix(second, "##") {
		return frontMatter{}
	}
	if top := src.span(opening+1, opening+20); !yamlStart().MatchString(top) && !keyWithoutColon().MatchString(top) {
		return frontMatter{}
	}
	for closing := opening + 1; closing <= src.lineCount(); closing++ {
		if text := strings.TrimRight(src.rawLine(closing), " \t"); text == "---" || text == "..." {
			front := parseFrontMatter(src.span(opening+1, closing-1), opening)
			front.lastLine = closing
			return front
		}
	}
	return frontMatter{fault: finding.KeyFrontMatterOpen.Say(`it has no closing "---"`), faultLine: opening}
}

func parseFrontMatter(text string, linesBefore int) frontMatter {
	root, _, fault := config.DecodeYAML(text)
	if fault != nil {
		return frontMatter{fault: finding.Quote(fault.Cause), faultLine: linesBefore + max(fault.Line, 1)}
	}
	if past, isPast := errors.AsType[*limit.Error](limit.YAML(&root)); isPast {
		return frontMatter{fault: finding.Quote(past.Cause), faultLine: linesBefore + past.Line}
	}
	if len(root.Content) == 0 || root.Content[0].Kind != yaml.MappingNode {
		return frontMatter{fault: finding.KeyFrontMatterKeys.Say(`it does not hold "key: value" lines`),
			faultLine: linesBefore + 1}
	}
	var front frontMatter
	front.addKeys(root.Content[0], nil, linesBefore)
	return front
}

// addKeys also takes the keys of nested mappings, as in "links: {satisfies: [A]}".
func (f *frontMatter) addKeys(mapping *yaml.Node, above []string, linesBefore int) {
	for i := 0; i < len(mapping.Content); i += 2 {
		name, value := mapping.Content[i], mapping.Content[i+1]
		if value.Kind == yaml.MappingNode {
			f.addKeys(value, append(slices.Clone(above), name.Value), linesBefore)
			continue
		}
		key := frontKey{name: name.Value, line: linesBefore + name.Line, above: above}
		if len(above) > 0 {
			key.under = above[len(above)-1]
		}
		key.addValues(value, linesBefore)
		f.keys = append(f.keys, key)
		for _, entry := range value.Content {
			if entry.Kind == yaml.MappingNode && !key.isDisowned() && !marker.Disowns(key.name) {
				f.addEntry(entry, linesBefore)
			}
		}
	}
}

// addEntry takes a mapping in a list. Any of its keys may name a link, and so may any value, for the others.
func (f *frontMatter) addEntry(mapping *yaml.Node, linesBefore int) {
	var entry frontMatter
	entry.addKeys(mapping, nil, linesBefore)
	f.nested = slices.Concat(f.nested, entry.keys, entry.nested)
	for _, kind := range entry.keys {
		if !slices.Contains([]string{"type", "kind", "rel", "relation", "role", "link"}, words.Key(kind.name)) {
			continue
		}
		for _, other := range entry.keys {
			if other.name != kind.name && !words.Same(other.name, "from") {
				f.nested = append(f.nested, frontKey{name: kind.field().Value, line: other.line, values: other.values})
			}
		}
	}
}

func (k *frontKey) addValues(node *yaml.Node, linesBefore int) {
	if node.Alias != nil && node.Alias.Kind == yaml.ScalarNode {
		node = node.Alias
	}
	text := plain(ident.Clean(strings.ReplaceAll(node.Value, "\n", " ")))
	if text != "" && node.Tag != "!!null" {
		k.values = append(k.values, marker.Line{Number: linesBefore + node.Line, Text: text})
	}
	for _, child := range node.Content {
		k.addValues(child, linesBefore)
	}
}

// value returns the first key that has one of the names. A nested one gives way to one at the top.
func (f *frontMatter) value(names ...string) (field trace.Field, found bool) {
	for _, key := range slices.Backward(f.keys) {
		if slices.Contains(names, words.Key(key.name)) && (!found || key.under == "") {
			field, found = key.field(), true
		}
	}
	return field, found
}

// frontMatterItem reads a file that is one item, with its ID in its front matter.
func (d *document) frontMatterItem() *section {
	if d.front.fault.Message != "" && (d.traced || d.ids.First(d.span(1, max(d.front.lastLine, 20))) != "") {
		d.report(codes.BrokenFrontMatter, d.front.faultLine, "",
			finding.KeyFrontMatter.Say("the front matter is not read: %s", d.front.fault),
			`make it valid YAML between two "---" lines; quote any value that holds a colon`)
	}
	for i, key := range d.front.keys {
		// The id in "parent: {id: A}" is that of another item.
		if key.under != "" && d.vocabulary.IsLink(key.under) && !d.vocabulary.IsLink(key.name) {
			d.front.nested = append(d.front.nested, frontKey{name: key.under, line: key.line, values: key.values})
			if isIDLabel(key.name) {
				d.front.keys[i].name = key.under + " " + key.name
			}
		}
	}
	field, found := d.front.value("id", "uid")
	if !found {
		return nil
	}
	lead := d.leadingID(field.Value)
	if lead.id == "" || lead.rest != "" {
		d.noteNearID(field.Value, field.Line)
		return nil
	}
	s := d.wholeFileSection(lead.id, field.Line)
	s.idUnder = field.Under
	if len(d.lines) > 0 && d.lines[0].kind == headingLine {
		if heading := d.leadingID(d.lines[0].Text); heading.id == lead.id {
			s.Item.Title = titleAfter(heading.rest)
			s.TextLine = d.lines[0].lastLine + 1
		} else if _, titled := d.front.value("title"); heading.id == "" && !titled {
			s.Item.Title = plain(d.lines[0].Text)
			s.TextLine = d.lines[0].lastLine + 1
		}
	}
	d.addFrontMatter(s)
	return s
}

func (d *document) wholeFileSection(id string, number int) *section {
	s := d.newSection(id, extract.Section, &line{Line: marker.Line{Number: number}})
	s.WholeFile = true
	s.Item.FirstLine = 1
	s.TextLine = d.front.lastLine + 1
	s.ends = func(*line) bool { return false }
	return s
}

func (d *document) addFrontMatter(to *section) {
	for _, key := range d.front.keys {
		field := key.field()
		switch words.Key(key.name) {
		case "id", "uid":
			continue
		case "title":
			if to.Item.Title == "" || to.Item.Title == field.Value || (to.Tentative && to.WholeFile) {
				to.Item.Title = cmp.Or(to.Item.Title, field.Value)
				continue
			}
		}
		to.Item.Fields = append(to.Item.Fields, field)
	}
	for i := 0; d.config.IsSurvey && i < len(d.front.nested); i++ {
		to.Item.Fields = append(to.Item.Fields, d.front.nested[i].field())
	}
	to.Add(d.frontMarkers(to.vocabulary))
	if !to.Tentative {
		d.front.keys, d.front.nested = nil, nil
	}
}

func (d *document) frontMarkers(vocabulary *marker.Vocabulary) (markers extract.Markers) {
	for _, key := range d.front.keys {
		if !key.isDisowned() {
			markers.Add(vocabulary.Value(key.name, key.values))
		}
	}
	for _, key := range d.front.nested {
		// One entry of a list of parents says "parent".
		if !vocabulary.IsLink(key.name) && vocabulary.IsLink(key.name+"s") {
			key.name += "s"
		}
		// A value such as a note may stand beside the target.
		if len(key.values) > 0 && ident.Resembles(ident.Word(ident.SkipSigns(key.values[0].Text))) {
			markers.Add(vocabulary.Value(key.name, key.values))
		}
	}
	return markers
}

// shareFrontMatter gives front matter without an ID to the item in the first
// heading, if no other heading declares one. Otherwise its links belong to nothing.
func (r *reader) shareFrontMatter() {
	headed := slices.DeleteFunc(slices.Clone(r.all), func(s *section) bool { return s.Form != extract.Section })
	if len(headed) > 1 {
		headed = slices.DeleteFunc(headed, func(s *section) bool { return s.Tentative })
	}
	if len(headed) == 1 && len(r.front.keys) > 0 && !headed[0].WholeFile &&
		r.isFirstHeading(headed[0].Item.FirstLine) &&
		(headed[0].Item.Key == "" || headed[0].Item.Line == headed[0].Item.FirstLine) {
		r.addFrontMatter(headed[0])
		headed[0].Item.Withdrawn = r.isWithdrawn(headed[0])
	}
	for _, citation := range r.frontMarkers(r.vocabulary).Citations {
		r.file.Loose = append(r.file.Loose, extract.Loose{Citation: citation, InFrontMatter: true})
	}
}

func (d *document) isFirstHeading(number int) bool {
	first := slices.IndexFunc(d.lines, func(l line) bool { return l.kind == headingLine })
	return first >= 0 && d.lines[first].Number == number
}
