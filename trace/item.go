// Package trace is the model of a traced repository: items, the links that
// people wrote between them, and the walks over those links. It does no I/O.
package trace

import (
	"slices"
	"strconv"
	"strings"
)

// The types that no configuration declares.
const (
	TypeComponent = "component"
	TypeTest      = "test"
	// TypeUnknown marks an ID cited from a source that could not be read.
	TypeUnknown = "unknown"
)

// SiteMarker is the name of the file that marks a folder as a site that
// tracemark wrote. Such a folder is never scanned, and may be replaced.
const SiteMarker = ".tracemark-site"

// RenameJournal is the name of a file that is in the root while an ID is being renamed.
// Its first line is the command that finishes the rename.
const RenameJournal = ".tracemark-rename"

// Ref is an item's identity. Repo is empty for this repository and its externals.
type Ref struct {
	Repo string `json:"repo,omitempty"`
	ID   string `json:"id"`
}

// String gives the form that people type: "REQ-1" or "service:REQ-1".
func (r Ref) String() string {
	if r.Repo == "" {
		return r.ID
	}
	return r.Repo + ":" + r.ID
}

// RefsNamed returns the identities that print as a name. An ID may itself hold a colon.
func RefsNamed(name string) []Ref {
	if repo, id, qualified := strings.Cut(name, ":"); qualified {
		return []Ref{{ID: name}, {Repo: repo, ID: id}}
	}
	return []Ref{{ID: name}}
}

// Item is a thing with an ID: a document item, a component or a test.
type Item struct {
	ID string `json:"id"`
	// Key is the ID without its revision, where the ID holds one.
	Key  string `json:"key,omitempty"`
	Repo string `json:"repo,omitempty"`
	// Pin is the ref that the item's sibling is pinned to, or "".
	Pin  string `json:"pin,omitempty"`
	Type string `json:"type"`
	// Label is the type in the words of the configuration that declares it.
	Label string `json:"label"`
	Title string `json:"title"`
	Path  string `json:"path"`
	// Sheet is as in a [Place].
	Sheet string `json:"sheet,omitempty"`
	Line  int    `json:"line"`
	// Level is a test's level, such as "unit".
	Level     string  `json:"level,omitempty"`
	Origin    bool    `json:"origin,omitempty"`
	External  bool    `json:"external,omitempty"`
	Withdrawn bool    `json:"withdrawn,omitempty"`
	Fields    []Field `json:"fields,omitempty"`

	// Text is a document item's Markdown, without its ID, its heading and the items nested in it.
	Text string `json:"-"`
	// TitleFromText is set when the item has no title of its own, so that Title repeats the start of Text.
	TitleFromText bool `json:"-"`
	// TextColumn names the column whose cell became a row's Text for being the longest, or is "".
	TextColumn string `json:"-"`
	// FirstLine and LastLine bound a document item, or a test with its decorators.
	// They are 0 for an item that is a whole source file.
	FirstLine int `json:"-"`
	LastLine  int `json:"-"`
	// Elsewhere is nil unless a table apart from the item has a row about it.
	Elsewhere *Elsewhere `json:"-"`
	// Figures holds the images that a document item shows, in order.
	Figures []Figure `json:"-"`
	// Files holds the content of its figures. It is nil where they cannot be read.
	Files Files `json:"-"`
	// Digests is set for an item of an export, which has no text: its digest, and then those of earlier releases.
	Digests []string `json:"-"`
	// Shared is set when an item of another repository has the same ID.
	Shared bool `json:"-"`
	// Naming is set for a test whose ID does not say all of how reports name it.
	Naming *Naming `json:"-"`
}

// Elsewhere is what tables say about a document item. Most items have none, so it is kept apart.
type Elsewhere struct {
	// Runs holds the rows of execution logs, by path and line.
	Runs []Run
	// Hints holds the other cells of its rows that read as results. They can fail a test, and never pass it.
	Hints []Run
	// Rows holds the rows of other tables, such as a hazard's residual risk.
	Rows []Row
	// Repeats holds the rows that start with its ID and say nothing of their own, as those of an index do.
	Repeats []Row
}

// Tables returns a copy of Elsewhere, which is zero if the item has none.
func (it *Item) Tables() Elsewhere {
	if it.Elsewhere == nil {
		return Elsewhere{}
	}
	return *it.Elsewhere
}

// HasFigures reports whether it shows one, itself or in a row elsewhere.
func (it *Item) HasFigures() bool {
	showsOne := func(row Row) bool { return len(row.Figures) > 0 }
	return len(it.Figures) > 0 || slices.ContainsFunc(it.Tables().Rows, showsOne)
}

// Row is what one row of a table says about an item that is declared elsewhere.
// Its path is from the root of the item's own repository.
type Row struct {
	Place
	// LastLine is that of the last row that carries this one on.
	LastLine int
	// Cells leaves out the ID, what a run writes, citations of requests, and empty cells.
	Cells []Cell
	// Change is the text of the cells that cite requests.
	Change  string
	Figures []Figure
}

// Cell is one cell of a table, as it is written.
type Cell struct {
	// Row is 0 in the row that has the ID, and counts on in those that carry it on.
	Row          int
	Column, Text string
}

// Figure is an image that a document shows from a file.
type Figure struct {
	// Path is from the root of the document's own repository.
	Path string
	// Written is the path as the document has it.
	Written string
	Line    int
}

// Files is the files of one version of a repository.
type Files interface {
	// Digest identifies the content of the file at a path from the root.
	Digest(path string) string
}

// Naming is what a test's source says of the names that its runner gives it.
type Naming struct {
	// Namespace is "" if it is not known.
	Namespace string
	// Aliases may stand in place of the test's own name, as a display name does.
	Aliases []string
	// TakesArguments tells a method from an overload that takes none.
	TakesArguments bool
	// Computed is set if the title is an expression, and so may be any text.
	Computed bool
	// ExpectsFailure is set if the runner writes a pass when the test fails as its source says that it will.
	ExpectsFailure bool
	// MaySkip is set if the test can skip itself, and some runner writes that as a pass.
	MaySkip bool
}

// Ref returns the item's identity.
func (it *Item) Ref() Ref { return Ref{Repo: it.Repo, ID: it.ID} }

// Place returns where the item is declared.
func (it *Item) Place() Place { return Place{Path: it.Path, Sheet: it.Sheet, Line: it.Line} }

// Holds reports whether a place lies within the item's lines.
func (it *Item) Holds(at Place) bool {
	return at.Path == it.Path && at.Sheet == it.Sheet && it.FirstLine <= at.Line && at.Line <= it.LastLine
}

// Name is how reports print the item: its ID, after its sibling where the ID alone would be ambiguous.
// A path always is.
func (it *Item) Name() string {
	if it.Shared || it.IsCode() {
		return it.Ref().String()
	}
	return it.ID
}

// StableID names the item across revisions: its key if it has one, else its ID.
func (it *Item) StableID() string {
	if it.Key != "" {
		return it.Key
	}
	return it.ID
}

// IsCode reports whether the item is a component or a test.
func (it *Item) IsCode() bool { return it.Type == TypeComponent || it.Type == TypeTest }

// IsLocal reports whether the item is declared in this repository.
func (it *Item) IsLocal() bool { return it.Repo == "" && !it.External }

// Field is one named value of a document item.
type Field struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	Line  int    `json:"-"`
	// InText is set when the field is a line of the item's Text, rather than a
	// table column or a front-matter key.
	InText bool `json:"-"`
	// Under is the keys that it is nested in, in front matter, joined by dots.
	Under string `json:"-"`
	// AddedIn is the path of the file in which a second place about the item gives the field, or "" for one of its own.
	AddedIn string `json:"-"`
	// AddedInSheet is the sheet of that place, or "".
	AddedInSheet string `json:"-"`
}

// OwnFields returns the fields that are written in the item itself. The added ones follow them.
func (it *Item) OwnFields() []Field {
	own := len(it.Fields)
	for own > 0 && it.Fields[own-1].AddedIn != "" {
		own--
	}
	return it.Fields[:own]
}

// NamesakeID returns the ID of the nth test, from the second on, that has one name in one file.
func NamesakeID(first string, n int) string { return first + "#" + strconv.Itoa(n) }

// FirstNamesake undoes NamesakeID. It returns "" for an ID of another form.
func FirstNamesake(id string) string {
	first, numbered := strings.CutSuffix(strings.TrimRight(id, "0123456789"), "#")
	if !numbered || strings.HasSuffix(id, "#") {
		return ""
	}
	return first
}
