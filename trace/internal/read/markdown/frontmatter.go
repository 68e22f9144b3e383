package markdown

import (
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

// frontMatter is the YAML between "---" lines at the top of a document.
type frontMatter struct {
	// lastLine is that of the closing "---", or 0 without front matter.
	lastLine int
	keys     []frontKey
	// fault says why the front matter could not be read, and faultLine where.
	fault     finding.Text
	faultLine int
}

// frontKey is one key, with a line for each of its values.
type frontKey struct {
	name   string
	line   int
	values []marker.Line
}

func (k frontKey) field() trace.Field {
	values := make([]string, len(k.values))
	for i, value := range k.values {
		values[i] = value.Text
	}
	return trace.Field{Name: k.name, Value: strings.Join(values, ", "), Line: k.line}
}

var yamlStart = lazy.Regexp(`^(\s*#[^\n]*\n|\s*\n)*\s*["']?[\pL_][\pL\pN_ .-]*["']?\s*:`)

// keyWithoutColon matches a word in lower case, and then lines that run without a blank one to a closing "---".
var keyWithoutColon = lazy.Regexp(`^[a-z_-]+( \S+)?\n(.+\n)+---`)

func readFrontMatter(src source) frontMatter {
	opening := 1
	for opening < src.lineCount() && strings.TrimSpace(src.rawLine(opening)) == "" {
		opening++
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
	front.addKeys(root.Content[0], linesBefore)
	return front
}

// addKeys also takes the keys of nested mappings, as in "links: {satisfies: [A]}".
func (f *frontMatter) addKeys(mapping *yaml.Node, linesBefore int) {
	for i := 0; i < len(mapping.Content); i += 2 {
		name, value := mapping.Content[i], mapping.Content[i+1]
		if value.Kind == yaml.MappingNode {
			f.addKeys(value, linesBefore)
			continue
		}
		key := frontKey{name: name.Value, line: linesBefore + name.Line}
		key.addValues(value, linesBefore)
		f.keys = append(f.keys, key)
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

// value returns the first key that has one of the names.
func (f *frontMatter) value(names ...string) (trace.Field, bool) {
	for _, key := range f.keys {
		if slices.Contains(names, words.Key(key.name)) {
			return key.field(), true
		}
	}
	return trace.Field{}, false
}

// frontMatterItem reads a file that is one item, with its ID in its front matter.
func (d *document) frontMatterItem() *section {
	if d.front.fault.Message != "" && (d.traced || d.ids.First(d.span(1, max(d.front.lastLine, 20))) != "") {
		d.report(codes.BrokenFrontMatter, d.front.faultLine, "",
			finding.KeyFrontMatter.Say("the front matter is not read: %s", d.front.fault),
			`make it valid YAML between two "---" lines; quote any value that holds a colon`)
	}
	field, found := d.front.value("id", "uid")
	if !found {
		d.noteMisspeltID()
		return nil
	}
	lead := d.leadingID(field.Value)
	if lead.id == "" || lead.rest != "" {
		d.noteNearID(field.Value, field.Line)
		return nil
	}
	s := d.newSection(lead.id, extract.Section, &line{Line: marker.Line{Number: field.Line}})
	s.wholeFile = true
	s.Item.FirstLine = 1
	s.TextLine = d.front.lastLine + 1
	s.ends = func(*line) bool { return false }
	if len(d.lines) > 0 && d.lines[0].kind == headingLine {
		if heading := d.leadingID(d.lines[0].Text); heading.id == lead.id {
			s.Item.Title = titleAfter(heading.rest)
			s.TextLine = d.lines[0].lastLine + 1
		} else if _, titled := d.front.value("title"); heading.id == "" && !titled {
			s.Item.Title = plain(d.lines[0].Text)
			s.TextLine = d.lines[0].lastLine + 1
		}
	}
	d.addFrontMatter(&s.Declaration)
	return s
}

func (d *document) noteMisspeltID() {
	for _, key := range d.front.keys {
		name := words.Key(key.name)
		mayMeanID := len(name) <= len("u id") || strings.HasSuffix(name, "id")
		if id := key.field().Value; d.ids.Matches(id) && mayMeanID && !d.isKnownField(name) {
			d.noteUnreadID(id, key.line)
		}
	}
}

func (d *document) addFrontMatter(to *extract.Declaration) {
	for _, key := range d.front.keys {
		field := key.field()
		switch words.Key(key.name) {
		case "id", "uid":
			continue
		case "title":
			if to.Item.Title == "" || to.Item.Title == field.Value {
				to.Item.Title = field.Value
				continue
			}
		}
		to.Item.Fields = append(to.Item.Fields, field)
		to.Add(d.vocabulary.Value(key.name, key.values))
	}
	d.front.keys = nil
}

// shareFrontMatter gives front matter without an ID to the item in the first
// heading, if no other heading declares one. Otherwise its links belong to nothing.
func (d *document) shareFrontMatter() {
	declarations := d.file.Declarations
	headed := 0
	for _, declaration := range declarations {
		if declaration.Form == extract.Section {
			headed++
		}
	}
	if headed == 1 && len(d.front.keys) > 0 && declarations[0].Form == extract.Section &&
		d.isFirstHeading(declarations[0].Item.Line) {
		d.addFrontMatter(&declarations[0])
		declarations[0].Item.Withdrawn = isWithdrawn(&declarations[0].Item)
	}
	for _, key := range d.front.keys {
		for _, citation := range d.vocabulary.Value(key.name, key.values).Citations {
			d.report(codes.UnattachedMarker, citation.Line, citation.String(),
				finding.KeyFrontMatterLink.Say(
					"the front matter links to %s, but does not say from which item", citation),
				"give the front matter a valid id, or move the link into an item")
		}
	}
}

func (d *document) isFirstHeading(number int) bool {
	first := slices.IndexFunc(d.lines, func(l line) bool { return l.kind == headingLine })
	return first >= 0 && d.lines[first].Number == number
}
