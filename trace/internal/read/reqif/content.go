package reqif

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/read/record"
)

// content is what the XML files say, before their references are followed.
type content struct {
	tool           string
	types          index[*specType]
	definitions    index[*definition]
	choices        index[string]
	objects        []*object
	relations      []relation
	specifications []specification
	bindings       []binding
	faults         []record.Fault
	budget         budget

	// lines is the length of the files that have been read.
	lines int
	// attachments belongs to the file that is being read.
	attachments attachments
}

// ref is an IDENTIFIER, with the file in which it is written.
type ref struct {
	// file is the number of lines before that file.
	file       int
	identifier string
}

// index finds things by identifier: in the file that refers to them, or else in the first file that has them.
type index[Thing any] map[ref]Thing

const anyFile = -1

func (x index[Thing]) add(r ref, thing Thing) {
	for _, key := range []ref{r, {anyFile, r.identifier}} {
		if _, isTaken := x[key]; !isTaken && r.identifier != "" {
			x[key] = thing
		}
	}
}

func (x index[Thing]) find(r ref) Thing {
	if thing, found := x[r]; found {
		return thing
	}
	return x[ref{anyFile, r.identifier}]
}

// specType is the type of an object, a relation or a specification.
type specType struct {
	name string
	// keys holds the keys of its attributes' names.
	keys      map[string]bool
	defaulted []*definition
}

// definition is an attribute of a type.
type definition struct {
	name, key    string
	defaultValue value
}

// element is what objects and specifications have in common.
type element struct {
	ref
	specType       ref
	name, desc     string
	values         []value
	line, lastLine int
}

type relation struct {
	name                     string
	specType, source, target ref
	line                     int
	// isAssumption is set by the flag that tracemark's own export has for that.
	isAssumption bool
}

type specification struct {
	element
	entries []entry
}

// entry is the place of an object in a specification.
type entry struct {
	object      ref
	depth, line int
	isInTable   bool
}

// binding is how DOORS Next says that an object in a module stands for a core artifact, which links may name instead.
type binding struct{ object, core ref }

func newContent() *content {
	return &content{
		types: index[*specType]{}, definitions: index[*definition]{}, choices: index[string]{},
		budget: budget{int64(freeGrowth)},
	}
}

func (c *content) fault(line int, cause, fix string) {
	c.budget.spend(elementCost)
	c.faults = append(c.faults, record.Fault{Line: line, Cause: cause, Fix: fix})
}

func (c *content) unknown(name string, line int) {
	c.fault(line, fmt.Sprintf("<%s> has no place here in ReqIF, and was not read", name), "export the file again")
}

// read adds one XML file.
func (c *content) read(data []byte, files attachments) error {
	c.attachments = files
	c.budget.left += maxGrowth * int64(len(data))
	s := newStream(data, c.lines)
	hasRoot := false
	for {
		line := s.line()
		token, err := s.next()
		switch {
		case errors.Is(err, io.EOF) && hasRoot:
			c.lines = s.line()
			return nil
		case errors.Is(err, io.EOF):
			return s.refuse("it ends with no <REQ-IF>", "export it again")
		case err != nil:
			return err
		}
		if start, isStart := token.(xml.StartElement); isStart {
			hasRoot = true
			if err := cmp.Or(c.enter(s, start, line), c.budget.check()); err != nil {
				return err
			}
		}
	}
}

// enter reads an element whole if tracing needs it. Otherwise it leaves the stream inside the element.
func (c *content) enter(s *stream, start xml.StartElement, line int) error {
	name := start.Name.Local
	if len(s.open) == 1 {
		if name != "REQ-IF" {
			return s.refuse(fmt.Sprintf("it has <%s> in place of <REQ-IF>", name), "export it as ReqIF 1.0 or later")
		}
		return nil
	}
	add := c.adderOf(name, s.open[1].Local == "TOOL-EXTENSIONS")
	if add == nil {
		if !isExpected(name, s.open[len(s.open)-2].Local) {
			c.unknown(name, line)
		}
		return nil
	}
	tree, err := s.tree(start, line)
	if err == nil && c.budget.spend(elementCost) {
		add(tree)
	}
	return err
}

func (c *content) adderOf(name string, isInExtension bool) func(*node) {
	switch {
	case name == "SPEC-OBJECT-EXTENSION":
		return c.addBinding
	case isInExtension:
		return nil
	}
	switch name {
	case "REQ-IF-TOOL-ID":
		return func(n *node) { c.tool = oneLine(n.allText()) }
	case "ENUM-VALUE":
		return func(n *node) { c.choices.add(c.identity(n), oneLine(n.attribute("LONG-NAME"))) }
	case "SPEC-OBJECT-TYPE", "SPEC-RELATION-TYPE", "SPECIFICATION-TYPE":
		return c.addType
	case "SPEC-OBJECT":
		return func(n *node) { c.objects = append(c.objects, &object{element: c.element(n)}) }
	case "SPEC-RELATION":
		return c.addRelation
	case "SPECIFICATION":
		return func(n *node) {
			c.specifications = append(c.specifications, specification{c.element(n), c.entries(nil, n, 1)})
		}
	}
	return nil
}

// isExpected reports whether an element that is not read is one that can hide no object or relation.
func isExpected(name, parent string) bool {
	switch parent {
	case "REQ-IF":
		return name == "THE-HEADER" || name == "CORE-CONTENT" || name == "TOOL-EXTENSIONS"
	case "CORE-CONTENT":
		return name == "REQ-IF-CONTENT"
	case "REQ-IF-CONTENT":
		return isOneOf(name,
			"DATATYPES", "SPEC-TYPES", "SPEC-OBJECTS", "SPEC-RELATIONS", "SPECIFICATIONS", "SPEC-RELATION-GROUPS")
	case "SPEC-OBJECTS", "SPEC-RELATIONS", "SPECIFICATIONS":
		return strings.HasSuffix(name, "-REF")
	}
	return true
}

func (c *content) identity(n *node) ref {
	return ref{c.lines, strings.TrimSpace(n.attribute("IDENTIFIER"))}
}

func (c *content) reference(n *node) ref { return ref{c.lines, strings.TrimSpace(n.allText())} }

func (c *content) addType(n *node) {
	t := &specType{name: oneLine(n.attribute("LONG-NAME")), keys: map[string]bool{}}
	for _, attribute := range n.within("SPEC-ATTRIBUTES") {
		name := oneLine(cmp.Or(attribute.attribute("LONG-NAME"), attribute.attribute("IDENTIFIER")))
		d := &definition{name: name, key: keyOf(name)}
		t.keys[d.key] = true
		if defaults := attribute.within("DEFAULT-VALUE"); len(defaults) > 0 {
			d.defaultValue = c.value(defaults[0])
			t.defaulted = append(t.defaulted, d)
		}
		c.definitions.add(c.identity(attribute), d)
	}
	c.types.add(c.identity(n), t)
}

func (c *content) element(n *node) element {
	for _, child := range n.children {
		if child.name != "" && !isOneOf(child.name, "TYPE", "VALUES", "ALTERNATIVE-ID", "CHILDREN") {
			c.unknown(child.name, child.line)
		}
	}
	values := n.within("VALUES")
	e := element{
		ref: c.identity(n), specType: c.reference(n.child("TYPE")), name: n.attribute("LONG-NAME"),
		desc: n.attribute("DESC"), values: make([]value, 0, len(values)), line: n.line, lastLine: n.lastLine,
	}
	for _, v := range values {
		if strings.HasPrefix(v.name, valuePrefix) {
			e.values = append(e.values, c.value(v))
		} else {
			c.unknown(v.name, v.line)
		}
	}
	if n.name == "SPEC-OBJECT" && len(n.within("CHILDREN")) > 0 {
		c.unknown("CHILDREN", n.child("CHILDREN").line)
	}
	return e
}

func (c *content) addRelation(n *node) {
	c.relations = append(c.relations, relation{
		name: oneLine(n.attribute("LONG-NAME")), specType: c.reference(n.child("TYPE")),
		source: c.reference(n.child("SOURCE")), target: c.reference(n.child("TARGET")), line: n.line,
		isAssumption: slices.ContainsFunc(n.within("VALUES"), func(value *node) bool {
			return strings.HasPrefix(value.attribute("THE-VALUE"), "assumption")
		}),
	})
}

// entries appends the hierarchy below a node, in reading order.
func (c *content) entries(list []entry, parent *node, depth int) []entry {
	for _, n := range parent.within("CHILDREN") {
		if n.name != "SPEC-HIERARCHY" {
			c.unknown(n.name, n.line)
			continue
		}
		isInTable := isTrue(n.attribute("IS-TABLE-INTERNAL"))
		list = append(list, entry{c.reference(n.child("OBJECT")), depth, n.line, isInTable})
		list = c.entries(list, n, depth+1)
	}
	return list
}

func (c *content) addBinding(n *node) {
	if core := n.child("CORE-SPEC-OBJECT-REF"); core != nil {
		c.bindings = append(c.bindings, binding{c.reference(n.child("SPEC-OBJECT-REF")), c.reference(core)})
	}
}
