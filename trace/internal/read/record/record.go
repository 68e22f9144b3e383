// Package record is what a reader of another format than Markdown returns: the
// document in its own terms, before any configuration bears on it.
package record

// Document is one file.
type Document struct {
	// Parts holds all that a reader sees, in reading order. An item's children follow it.
	Parts []Part
	// Faults holds what could not be read, and might hide an item or a link.
	Faults []Fault
	// Names holds what the file calls its parts that are no items, so that other text can refer to them.
	Names []string
}

// Part is a heading, some prose, or an item.
type Part struct {
	// Line and LastLine bound it in the file, and count from 1.
	Line, LastLine int
	// Level is a heading's depth, from 1. It is 0 for prose and for an item.
	Level int
	// Text is a heading's plain text, or prose as Markdown.
	Text string
	// IsMention is set on a heading that opens with a cross-reference, and so declares nothing.
	IsMention bool
	Item      *Item
}

// Item is a thing with an ID. What has no ID is prose.
type Item struct {
	ID string
	// Line is where the ID is written.
	Line int
	// Kind is the format's own word for its type, such as the name of a directive.
	Kind string
	// Title is plain text, and Text is Markdown. Text leaves out the items that are nested in this one.
	Title, Text string
	// Fields leaves out what a new export changes by itself, such as times and internal identifiers.
	Fields []Field
	// Links holds the relations that the format itself defines. A field may name a link too.
	Links []Link
	// Needs holds the OpenFastTrace artifact types that must cover the item.
	Needs     []string
	Withdrawn bool
}

// Field is a named value, as plain text. The values of a list are parted by ", ".
type Field struct {
	Name, Value string
	Line        int
}

// Link is one relation of an item.
type Link struct {
	// Name is the kind of relation, as the file has it.
	Name string
	// Target is an ID, or the path of a file.
	Target string
	Line   int
	// IsUpstream is set if the item that holds the link is its upstream end.
	IsUpstream bool
	// IsAssumption is set where the file says so of this one link.
	IsAssumption bool
}

// FileLink is the name of a link to a file.
const FileLink = "File"

// Unlocated is the title of a Markdown image whose file only a build of the document could find.
const Unlocated = "only a build finds this file"

// Fault is something in a file that was not understood.
type Fault struct {
	Line int
	// Cause says what was not read, and Fix what the user can do. Neither starts with a capital or ends in a full stop.
	Cause, Fix string
}
