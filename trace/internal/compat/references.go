package compat

import (
	"cmp"
	"maps"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
)

// linker resolves "$ref". It opens files through the catalog alone, so no reference reaches the disk or the network.
type linker struct {
	catalog *Catalog
	// roots holds nil for a file that is missing or does not parse.
	roots map[string]*node
	// byID finds the files of the schemas that call themselves by a URL.
	byID map[string][]string
}

func newLinker(c *Catalog, documents []*document) *linker {
	l := &linker{catalog: c, roots: map[string]*node{}, byID: map[string][]string{}}
	for _, d := range documents {
		l.roots[d.Path] = d.root
		if id := idOf(d.root); id != "" {
			l.byID[id] = append(l.byID[id], d.Path)
		}
	}
	return l
}

func idOf(root *node) string {
	return strings.TrimSuffix(cmp.Or(root.get("$id"), root.get("id")).value(), "#")
}

// link resolves each reference that a root leads to, and returns the files that they name, and its own.
func (l *linker) link(root *node) []string {
	files, seen := map[string]bool{root.Path: true}, map[*node]bool{}
	for pending := []*node{root}; len(pending) > 0; {
		n := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; n == nil || seen[n] || (n.kind < objectNode && n.ref == "") {
			continue
		}
		seen[n] = true
		markNames(n)
		if n.ref != "" {
			files[l.resolve(n)] = true
		}
		pending = append(append(pending, n.target), n.children()...)
	}
	delete(files, "")
	return slices.Sorted(maps.Keys(files))
}

// markNames marks the definitions that a node holds, and the references that it makes without "$ref".
func markNames(n *node) {
	for _, section := range []*node{n.get("components", "schemas"), n.get("components", "messages"), n.get("$defs"), n.get("definitions")} {
		for _, definition := range section.members() {
			definition.named = definition.kind == objectNode
		}
	}
	for _, choice := range n.get("discriminator", "mapping").members() {
		if choice.ref = choice.text; !strings.ContainsAny(choice.text, "/#") && !isDocument(choice.text) {
			choice.ref = "#/components/schemas/" + choice.text
		}
	}
}

// resolve sets a node's target if it can, and returns the file that it names, or "" if that is outside the repository.
func (l *linker) resolve(n *node) string {
	address, err := url.Parse(n.ref)
	if err != nil {
		return ""
	}
	file := l.locate(n.Path, *address)
	if file == "" {
		return ""
	}
	target := pointAt(l.open(file), address.Fragment)
	for next := target; next != nil; next = next.target {
		if next == n {
			return file // A ring of references ends at nothing.
		}
	}
	if n.target = target; strings.Count(address.Fragment, "/") <= 1 && target.is(objectNode) {
		shapes := []string{"type", "properties", "allOf", "oneOf", "anyOf", "enum", "payload"}
		target.named = target.named || slices.ContainsFunc(shapes, func(key string) bool { return target.get(key) != nil })
	}
	return file
}

func (l *linker) locate(from string, address url.URL) string {
	address.Fragment, address.RawFragment = "", ""
	if address == (url.URL{}) {
		return from
	}
	file := path.Join(path.Dir(from), address.Path)
	if address.Scheme != "" || address.Host != "" || path.IsAbs(address.Path) || file == ".." || strings.HasPrefix(file, "../") {
		file = ""
	}
	id := address.String()
	if base, err := url.Parse(idOf(l.roots[from])); err == nil && base.IsAbs() {
		id = base.ResolveReference(&address).String()
	}
	if !l.catalog.has(file) && len(l.byID[id]) > 0 {
		return nearest(from, l.byID[id])
	}
	return file
}

// open takes a file of another kind as one string, so that a change to it is still a difference.
func (l *linker) open(file string) *node {
	if _, opened := l.roots[file]; !opened {
		text, err := l.catalog.read(file)
		if l.roots[file] = nil; err == nil {
			l.roots[file], err = parseDocument(file, text)
			if err != nil && !isDocument(file) {
				l.roots[file] = &node{Place: Place{Path: file}, text: text}
			}
		}
	}
	return l.roots[file]
}

// pointAt follows a JSON Pointer, as RFC 6901 has it.
func pointAt(n *node, pointer string) *node {
	steps := strings.Split(pointer, "/")
	if steps[0] != "" {
		return nil
	}
	for _, step := range steps[1:] {
		step = strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.list()) {
			n = n.items[i]
		} else {
			n = cmp.Or(n.get(step), n.resolved().get(step))
		}
	}
	return n
}
