package compat

import (
	"math"
	"slices"
	"strconv"
)

// node is a value of a JSON or YAML document. A nil node is an absent one, and its methods work.
// An alias is the node that it names, so a walk must remember where it has been.
type node struct {
	Place
	kind nodeKind
	// key is what its parent calls it, or the stem of the file's name.
	key string
	// rank counts the members that were written before it.
	rank   int
	text   string
	fields map[string]*node
	items  []*node

	// ref is the reference that it makes, as written, and target is nil if that does not resolve.
	ref    string
	target *node
	// named is set on a schema or a message that is known by its key.
	named bool
}

type nodeKind int

const (
	stringNode nodeKind = iota
	numberNode
	// wordNode is true, false or null.
	wordNode
	objectNode
	listNode
)

// numberAt gives equal numbers one spelling, as far as a float holds them exactly.
func numberAt(at Place, text string) *node {
	if value, err := strconv.ParseFloat(text, 64); err == nil && math.Abs(value) < 1e15 {
		text = strconv.FormatFloat(value, 'f', -1, 64)
	}
	return &node{Place: at, kind: numberNode, text: text}
}

func (n *node) is(kind nodeKind) bool { return n != nil && n.kind == kind }

// absentOr reports whether each of the nodes is of one kind, or is not there.
func absentOr(kind nodeKind, nodes ...*node) bool {
	return !slices.ContainsFunc(nodes, func(n *node) bool { return n != nil && n.kind != kind })
}

// onlyIf returns the node if a condition holds, and otherwise an absent one.
func (n *node) onlyIf(condition bool) *node {
	if !condition {
		return nil
	}
	return n
}

func (n *node) isTrue() bool { return n.is(wordNode) && n.text == "true" }

func (n *node) isFalse() bool { return n.is(wordNode) && n.text == "false" }

func (n *node) isNull() bool { return n.is(wordNode) && n.text == "null" }

func (n *node) get(keys ...string) *node {
	for _, key := range keys {
		n = n.members()[key]
	}
	return n
}

func (n *node) members() map[string]*node {
	if n == nil {
		return nil
	}
	return n.fields
}

func (n *node) list() []*node {
	if n == nil {
		return nil
	}
	return n.items
}

// children returns the members in the order of their keys, or the items.
func (n *node) children() []*node { return slices.Concat(n.list(), sortedValues(n.members())) }

func (n *node) value() string {
	if n == nil {
		return ""
	}
	return n.text
}

// values returns the text of each item, or of the node itself if it is no list.
func (n *node) values() (texts []string) {
	if n != nil && n.kind < objectNode {
		return []string{n.text}
	}
	for _, item := range n.list() {
		texts = append(texts, item.text)
	}
	return texts
}

// String spells a value for a message.
func (n *node) String() string {
	switch {
	case n == nil:
		return "none"
	case n.kind == stringNode:
		return strconv.Quote(n.text)
	case n.kind == objectNode:
		return "{…}"
	case n.kind == listNode:
		return "[…]"
	}
	return n.text
}

// resolved follows references as far as they lead.
func (n *node) resolved() *node {
	for n != nil && n.target != nil {
		n = n.target
	}
	return n
}

// placeOf returns the place of the later node, or else that of the earlier.
func placeOf(old, now *node) Place {
	if now != nil {
		return now.Place
	}
	return old.base()
}

// likeness compares nodes and what they reference. Each pair is visited once, which ends cycles and keeps aliases unexpanded.
type likeness struct {
	// prose is set when descriptions and summaries do not count.
	prose bool
	seen  map[versions[*node]]bool
}

func equal(old, now *node) bool { return (&likeness{}).holds(old, now) }

func equalButForProse(old, now *node) bool { return (&likeness{prose: true}).holds(old, now) }

func (l *likeness) holds(old, now *node) bool {
	switch {
	case old == nil || now == nil:
		return old == now
	case old.kind != now.kind || old.text != now.text || len(old.items) != len(now.items):
		return false
	case old.kind < objectNode && old.ref == "", l.seen[versions[*node]{old, now}]:
		return true
	case l.seen == nil:
		l.seen = map[versions[*node]]bool{}
	}
	l.seen[versions[*node]{old, now}] = true
	for key, member := range paired(old.fields, now.fields) {
		if (!l.prose || !isProse(key, member)) && !l.holds(member.old, member.now) {
			return false
		}
	}
	return slices.EqualFunc(old.items, now.items, l.holds) && l.holds(old.target, now.target)
}

// isProse goes by the value too, since a property may be called "description".
func isProse(key string, member versions[*node]) bool {
	return (key == "description" || key == "summary") && absentOr(stringNode, member.old, member.now)
}
