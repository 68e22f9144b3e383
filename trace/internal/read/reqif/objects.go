package reqif

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/read/record"
)

// object is a SPEC-OBJECT. All but its element is filled in once every file has been read.
type object struct {
	element
	wording
	kind *specType
	// attributes is kept until copies have been joined.
	attributes []attribute
	// original is the object that this one is a copy of, or nil.
	original *object
	// shown is the ID that people see.
	shown                         string
	links                         []record.Link
	isLinked, isPlaced, isHeading bool
}

// objectIndex finds objects, and takes a copy for its original.
type objectIndex struct{ index[*object] }

func (x objectIndex) find(r ref) *object {
	o := x.index.find(r)
	if o == nil {
		return nil
	}
	first := o
	for first.original != nil {
		first = first.original
	}
	// Shortening the way keeps a long chain of copies from being walked again.
	for o != first {
		o, o.original = o.original, first
	}
	return first
}

func (c *content) typeOf(r ref) *specType {
	if t := c.types.find(r); t != nil {
		return t
	}
	return &specType{}
}

// resolveObjects works out what each object says, and leaves one of each set of copies in c.objects.
func (c *content) resolveObjects() (objectIndex, error) {
	objects := objectIndex{index[*object]{}}
	for _, o := range c.objects {
		o.kind = c.typeOf(o.specType)
		o.attributes = c.attributes(o.element, o.kind)
		o.values = nil
		if err := c.budget.check(); err != nil {
			return objects, err
		}
		o.wording = wordingOf(o.element, o.kind, o.attributes)
		switch earlier := objects.find(o.ref); {
		case earlier == nil:
		case earlier.saysTheSame(o):
			o.original = earlier
		case objects.index[o.ref] != nil:
			cause := fmt.Sprintf("two objects have the identifier %q, so a relation may mean either", o.identifier)
			c.fault(o.line, cause, "export the file again")
		}
		objects.add(o.ref, o)
	}
	c.joinBound(objects)
	c.objects = slices.DeleteFunc(c.objects, func(o *object) bool { return o.original != nil })
	return objects, nil
}

func (o *object) saysTheSame(other *object) bool {
	return o.id.text == other.id.text && o.kind.name == other.kind.name && o.prefix == other.prefix &&
		o.title == other.title && o.chapter == other.chapter && o.text == other.text &&
		o.isDeleted == other.isDeleted && slices.EqualFunc(o.fields, other.fields, isSameAttribute)
}

// joinBound makes one object of a core artifact and its uses in modules, unless their IDs differ.
func (c *content) joinBound(objects objectIndex) {
	grown := map[*object]bool{}
	for _, b := range c.bindings {
		o, core := objects.find(b.object), objects.find(b.core)
		switch {
		case o == core:
		case core == nil:
			objects.add(b.core, o)
		case o == nil:
			objects.add(b.object, core)
		case o.id.text == core.id.text || o.id.text == "" || core.id.text == "":
			core.id = cmp.Or(core.id, o.id)
			o.original = core
		}
	}
	for _, b := range c.bindings {
		o, core := objects.index.find(b.object), objects.find(b.object)
		if o != core {
			core.attributes = append(core.attributes, o.attributes...)
			o.attributes = nil
			grown[core] = true
		}
	}
	for core := range grown {
		core.wording = wordingOf(core.element, core.kind, core.attributes)
	}
}

// link gives each relation to its source.
func (c *content) link(objects objectIndex) {
	for _, r := range c.relations {
		source, target := objects.find(r.source), objects.find(r.target)
		name := cmp.Or(c.typeOf(r.specType).name, r.name)
		from, to := source.touch(r.source), target.touch(r.target)
		switch {
		case !c.budget.spend(len(name) + len(from) + len(to)):
			return
		case source == nil || target == nil:
			cause := fmt.Sprintf("the relation %q from %s to %s was not read", name, from, to)
			c.fault(r.line, cause, "export the specifications at both its ends into one file or archive")
		default:
			link := record.Link{Name: name, Target: to, Line: r.line, IsAssumption: r.isAssumption && c.tool == OwnTool}
			source.links = append(source.links, link)
		}
	}
}

// touch notes that a relation ends at the object, and names that end. The object may be nil.
func (o *object) touch(r ref) string {
	if o == nil {
		return fmt.Sprintf("an object that is not in this file (%q)", r.identifier)
	}
	o.isLinked = true
	return o.shown
}

func (o *object) item() *record.Item {
	item := &record.Item{
		ID: o.shown, Line: cmp.Or(o.id.line, o.line), Kind: o.kind.name, Title: o.title, Text: o.text,
		Withdrawn: o.isDeleted,
	}
	if o.chapter != "" && o.chapter != o.title {
		item.Fields = append(item.Fields, record.Field{Name: "ReqIF.ChapterName", Value: o.chapter, Line: o.line})
	}
	for _, a := range o.fields {
		item.Fields = append(item.Fields, record.Field{Name: a.name, Value: oneLine(a.text), Line: a.line})
	}
	slices.SortStableFunc(item.Fields, func(a, b record.Field) int { return strings.Compare(a.Name, b.Name) })
	compare := func(a, b record.Link) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Target, b.Target))
	}
	slices.SortStableFunc(o.links, compare)
	item.Links = slices.CompactFunc(o.links, func(a, b record.Link) bool { return compare(a, b) == 0 })
	return item
}
