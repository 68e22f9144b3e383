package reqif

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

// module is a specification with its references followed.
type module struct {
	specification
	wording
}

// layout sets objects in reading order.
type layout struct {
	*content
	parts []record.Part
	// headingsHaveType is set where a chapter name on an object of another type is only its title.
	headingsHaveType bool
	seen             map[*object]bool
}

// file gives the objects that are in no specification first, so that they fall under no heading, and then the
// specifications by title. The order of either in the XML means nothing.
func (c *content) file() (*File, error) {
	objects, err := c.resolveObjects()
	if err != nil {
		return nil, err
	}
	modules := c.modules()
	loose := c.name(objects, modules)
	c.link(objects)
	l := layout{content: c, seen: map[*object]bool{}}
	l.headingsHaveType = strings.Contains(c.tool, "Polarion") ||
		slices.ContainsFunc(c.objects, func(o *object) bool { return o.kind.isForHeadings() && o.chapter != "" })
	for _, o := range loose {
		l.addObject(o, 1, false)
	}
	for _, m := range modules {
		l.addModule(m, objects)
	}
	if err := c.budget.check(); err != nil {
		return nil, err
	}
	slices.SortStableFunc(c.faults, func(a, b record.Fault) int { return a.Line - b.Line })
	return &File{Document: record.Document{Parts: l.parts, Faults: c.faults}, Tool: c.tool}, nil
}

func (c *content) modules() []module {
	var modules []module
	for _, s := range c.specifications {
		if c.budget.check() != nil {
			break
		}
		t := c.typeOf(s.specType)
		modules = append(modules, module{s, wordingOf(s.element, t, c.attributes(s.element, t))})
	}
	slices.SortStableFunc(modules, func(a, b module) int {
		return cmp.Or(trace.CompareIDs(a.title, b.title), strings.Compare(a.prefix, b.prefix))
	})
	return modules
}

// name gives each object the ID that people see in its first module. It returns the objects that are in none, by ID.
func (c *content) name(objects objectIndex, modules []module) (loose []*object) {
	for _, m := range modules {
		for _, e := range m.entries {
			if o := objects.find(e.object); o != nil && !o.isPlaced && c.budget.spend(len(m.prefix)) {
				o.isPlaced = true
				o.shown = cmp.Or(o.shownID(m.prefix), o.identifier)
			}
		}
	}
	for _, o := range c.objects {
		if !o.isPlaced {
			o.shown = cmp.Or(o.shownID(""), o.identifier)
			loose = append(loose, o)
		}
	}
	slices.SortStableFunc(loose, func(a, b *object) int { return trace.CompareIDs(a.shown, b.shown) })
	return loose
}

func (l *layout) addModule(m module, objects objectIndex) {
	levelsAbove := 0
	if m.title != "" {
		levelsAbove = 1
		l.parts = append(l.parts, record.Part{Line: m.line, LastLine: m.line, Level: 1, Text: m.title})
	}
	l.addProse(m.wording, m.line, m.line)
	for _, e := range m.entries {
		if o := objects.find(e.object); o != nil {
			l.addObject(o, levelsAbove+e.depth, e.isInTable)
			continue
		}
		cause := fmt.Sprintf("the specification lists an object that is not in this file (%q)", e.object.identifier)
		l.fault(e.line, cause, "export the whole specification again")
	}
}

// addObject adds a heading wherever it is listed, and all else once.
func (l *layout) addObject(o *object, level int, isInTable bool) {
	isRepeat := l.seen[o]
	l.seen[o] = true
	if !isRepeat {
		o.isHeading = l.isHeading(o)
	}
	switch {
	case o.isHeading:
		l.budget.spend(len(o.chapter))
		l.parts = append(l.parts, record.Part{Line: o.line, LastLine: o.lastLine, Level: level, Text: o.chapter})
		if !isRepeat {
			l.addProse(o.wording, o.line, o.lastLine)
		}
	case isRepeat:
	case isInTable && !o.isLinked && o.title == "" && o.text == "" && textRole().isIn(o.kind):
		// DOORS has an object with no words for a table, and one for each row.
		l.addProse(o.wording, o.line, o.lastLine)
	case o.shown == "":
		l.fault(o.line, "an object has neither an ID nor an IDENTIFIER", "export the file again")
	default:
		l.parts = append(l.parts, record.Part{Line: o.line, LastLine: o.lastLine, Item: o.item()})
	}
}

// isHeading reports whether an object does nothing but open a chapter. In doubt it is an item.
func (l *layout) isHeading(o *object) bool {
	callsItRequirement := func(a attribute) bool { return strings.EqualFold(a.text, "requirement") }
	switch {
	case o.chapter == "" || o.isLinked || slices.ContainsFunc(o.fields, callsItRequirement):
		return false
	case o.kind.isForHeadings():
		return o.text == "" || o.plain == o.chapter || o.id.text == ""
	case l.headingsHaveType || o.text != "" || o.title != o.chapter:
		return false
	}
	// If it is not known which attribute is the text, any of them may be.
	return textRole().isIn(o.kind) || !slices.ContainsFunc(o.fields, isTyped)
}

func isTyped(a attribute) bool { return a.datatype == stringType || a.datatype == xhtmlType }

// addProse shows what people have typed into something that is no item.
func (l *layout) addProse(w wording, line, lastLine int) {
	var paragraphs []string
	if w.text != "" && w.plain != w.chapter {
		paragraphs = append(paragraphs, w.text)
	}
	for _, a := range w.fields {
		if isTyped(a) {
			paragraphs = append(paragraphs, record.Escape(a.name+": "+oneLine(a.text)))
		}
	}
	if len(paragraphs) > 0 {
		l.parts = append(l.parts, record.Part{Line: line, LastLine: lastLine, Text: strings.Join(paragraphs, "\n\n")})
	}
}
