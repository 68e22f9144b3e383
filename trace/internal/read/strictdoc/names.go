package strictdoc

import "github.com/tracemark/tracemark/trace/internal/lazy"

// This file finds the names that a [LINK: …] may lead to, and that are no items.

var anchorLine = lazy.Regexp(`(?m)^\[ANCHOR: ([^,\]\n]+)[,\]]`)

// isOutline reports whether a node only gives the document its structure, so that its UID names no item.
func (n *node) isOutline() bool {
	return n.tag == "DOCUMENT" || (n.tag == "SECTION" && statementOf(n).value == "" && len(n.relations) == 0)
}

func (r *reader) addNames(n *node) {
	if id := n.fields.get("UID").value; id != "" && n.isOutline() {
		r.Names = append(r.Names, oneLine(id))
	}
	for _, f := range n.fields {
		for _, match := range anchorLine().FindAllStringSubmatch(f.value, -1) {
			r.Names = append(r.Names, oneLine(match[1]))
		}
	}
}
