package compat

import "net/url"

// Outline is what a contract declares, and what uses what.
type Outline struct {
	// Declared holds the elements that the contract declares or alters, each with the place where it does.
	Declared []Mention
	Uses     []Use
	Routes   []Route
	// Unresolved holds the references that lead to nothing in the repository, as written.
	Unresolved []string
}

// Element is an operation, a channel, a message or a table. Its name is the subject of the findings about it.
type Element struct {
	Kind ElementKind
	Name string
	Place
}

// ElementKind says what an element is.
type ElementKind int

// The kinds of element.
const (
	Operation ElementKind = iota
	Channel
	Message
	Table
)

// Mention is an element at some place, which need not be that of its definition.
type Mention struct {
	Element Element
	At      Place
}

// Use is one element's need of another.
type Use struct {
	By Element
	Mention
}

// Route is an HTTP request that an operation answers.
type Route struct {
	Operation    Element
	Method, Path string
	// Bases holds what the contract's servers put before the path.
	Bases []string
}

// Outline is empty for a contract that could not be read.
func (c *Contract) Outline() *Outline {
	o := &Outline{}
	if c.Fault == nil {
		c.model.outline(o)
	}
	return o
}

func (o *Outline) declare(e Element) Element {
	o.Declared = append(o.Declared, Mention{e, e.Place})
	return e
}

func (o *Outline) use(by, used Element, at Place) {
	o.Uses = append(o.Uses, Use{by, Mention{used, at}})
}

// documentOutline finds the named schemas and messages that the parts of a document lead to.
type documentOutline struct {
	*Outline
	declared map[*node]bool
}

func outlineOf(o *Outline, sections ...*node) documentOutline {
	d := documentOutline{o, map[*node]bool{}}
	for _, section := range sections {
		for _, definition := range section.resolved().children() {
			d.message(definition)
		}
	}
	return d
}

func (d documentOutline) message(n *node) Element {
	e := Element{Message, n.key, n.Place}
	if !d.declared[n] {
		d.declared[n] = true
		d.uses(d.declare(e), append(n.children(), n.target)...)
		d.unresolved(n)
	}
	return e
}

func (d documentOutline) uses(by Element, parts ...*node) {
	seen := map[*node]bool{}
	var visit func(n *node, at Place)
	visit = func(n *node, at Place) {
		if n == nil || (n.kind < objectNode && n.ref == "") || seen[n] {
			return
		}
		if seen[n] = true; n.named {
			d.use(by, d.message(n), at)
			return
		}
		d.unresolved(n)
		visit(n.target, n.Place)
		for _, child := range n.children() {
			visit(child, child.Place)
		}
	}
	for _, part := range parts {
		if part != nil {
			visit(part, part.Place)
		}
	}
}

func (d documentOutline) unresolved(n *node) {
	if n.ref != "" && n.target == nil {
		d.Unresolved = append(d.Unresolved, n.ref)
	}
}

func (*opaque) outline(*Outline) {}

func (s *jsonSchema) outline(o *Outline) {
	outlineOf(o, s.root.get("$defs"), s.root.get("definitions")).message(s.root)
}

func (a *asyncAPI) outline(o *Outline) {
	d := outlineOf(o, a.root.get("components", "schemas"), a.root.get("components", "messages"))
	for _, c := range a.channels() {
		d.uses(d.declare(Element{Channel, c.address, c.node.Place}), c.node)
	}
}

func (a *openAPI) outline(o *Outline) {
	d := outlineOf(o, a.root.get("components", "schemas"))
	for _, section := range []string{"paths", "webhooks"} {
		for path, entry := range paired(nil, a.root.get(section).resolved().members()) {
			item := entry.now.resolved()
			d.unresolved(item)
			for _, method := range httpMethods() {
				operation := item.get(method)
				if operation == nil {
					continue
				}
				e := d.declare(Element{Operation, operationName(method, path), operation.Place})
				if d.uses(e, operation, item.get("parameters")); section == "paths" {
					d.Routes = append(d.Routes, Route{e, method, path, basePaths(operation.resolved(), item, a.root)})
				}
			}
		}
	}
}

// basePaths returns the paths of the servers of the first holder that has any.
func basePaths(holders ...*node) (bases []string) {
	for _, holder := range holders {
		for _, server := range holder.get("servers").list() {
			if address, err := url.Parse(server.get("url").value()); err == nil {
				bases = append(bases, address.Path)
			}
		}
		if len(bases) > 0 {
			break
		}
	}
	return bases
}
