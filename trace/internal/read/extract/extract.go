// Package extract holds what the extractors find in one file, before anything
// is known about other files. Later stages only read these values, so one File
// can serve several scans.
package extract

import (
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// File is everything found in one file.
type File struct {
	Path         string
	Declarations []Declaration
	Runs         []Run
	Unread       []UnreadDeclaration
	Findings     []trace.Finding
	NonTests     []NonTest
	Untyped      []UntypedRequirement
	// Figures holds the paths, from the root, of the images that a document shows.
	Figures []string
	// Features are the specification folders that the file's comments name.
	Features []string
	// RestsOnOthers is set if other files decided which functions are tests, so that no other scan can use this.
	RestsOnOthers bool
	// Damaged is set when the parser met syntax errors, so tests may be missing.
	Damaged bool
}

// Run is a row of an execution log, with the ID of its test as written.
type Run struct {
	ID string
	trace.Run
	// IsHint is set if the cell only reads as a result: see [trace.Item].
	IsHint bool
	// Above counts the lines up to the row that gives the ID, for a row that carries that one on.
	Above int
}

// Piece is a part of a document that can be extracted alone, as Head followed by Body.
type Piece struct{ Head, Body string }

// Form is the way an item is written. Earlier forms are surer signs of a declaration.
type Form int

// The forms of declaration.
const (
	Code Form = iota
	Section
	Statement
	Row
)

// Declaration is text that has the form of a declaration. Whether it declares
// its item or only repeats the ID can depend on other files.
type Declaration struct {
	// Item has its ID as written, without a folder.
	Item trace.Item
	Form Form
	// Parent is the position in File.Declarations of the item that this one stands in, or -1.
	Parent int
	// TextLine is the line on which Item.Text starts. The text still holds nested declarations.
	TextLine int
	// Listed is set in a contents list, an index or a matrix.
	Listed bool
	// Group is shared by the rows of one table or the entries of one list, and 0 elsewhere.
	Group int
	// Columns is the header of a row's table.
	Columns string
	// Row is set for a row of a table.
	Row *TableRow
	// Needs holds the OpenFastTrace artifact types that must cover the item.
	Needs []string
	Markers
}

// TableRow is what a row would say about its item, if that is declared elsewhere.
type TableRow struct {
	Cells []Cell
	// Change is the text of the cells that cite requests.
	Change string
	// Continued counts the rows below that carry this one on.
	Continued int
}

// Cell is a cell that is not empty, and no part of a run.
type Cell struct {
	trace.Cell
	// Plain is the text that a reader sees.
	Plain string
	// OnlyPoints is set if the cell holds nothing but IDs, paths and the names of tests.
	OnlyPoints bool
}

// Remainder is a document without some of its lines, and without its runs.
type Remainder struct {
	// Metadata is its front matter, in a form that is fit for a digest.
	Metadata string
	// Text is in the document's own format, and so is Prose, which lacks the headings.
	Text, Prose string
	Figures     []trace.Figure
}

var normative = lazy.Regexp(`(?i)\b(shall|must|should)\b`)

// Normative reports whether the declaration demands something, as a requirement does and an index entry does not.
func (d *Declaration) Normative() bool {
	isQuestion := strings.HasSuffix(d.Item.Text, "?")
	return !isQuestion && (normative().MatchString(d.Item.Text) || normative().MatchString(d.Item.Title))
}

// Markers is what was read from the markers in some text.
type Markers struct {
	Citations []Citation
	// Faults are findings that lack their path.
	Faults []trace.Finding
}

// Add appends other to m.
func (m *Markers) Add(other Markers) {
	m.Citations = append(m.Citations, other.Citations...)
	m.Faults = append(m.Faults, other.Faults...)
}

// AddFault records something that is wrong with a marker.
func (m *Markers) AddFault(fault trace.Finding) { m.Faults = append(m.Faults, fault) }

// Empty reports whether nothing was read.
func (m *Markers) Empty() bool { return len(m.Citations) == 0 && len(m.Faults) == 0 }

// Citation is one target of a marker.
type Citation struct {
	Target
	Line int
	// Spelling is the key of the words that introduce the target, or "" when
	// the kind of link follows from the types at its ends.
	Spelling string
	Manner   Manner
	// Artifact is the type named in an OpenFastTrace tag.
	Artifact string
}

// Manner says how deliberately an ID was cited.
type Manner int

// The manners of citing.
const (
	// Marked must resolve, or it is reported.
	Marked Manner = iota
	// Mentioned links only if the ID is declared and some link fits.
	Mentioned
	// InTestName holds a test's whole name, in which declared IDs are looked for.
	InTestName
	// InPlan is a marker outside any item, in a document such as a task list. It links as an assumption.
	InPlan
)

// Target is an ID or a range of IDs, as written.
type Target struct {
	// Repo is the sibling in "sibling:ID".
	Repo string
	// Folder is the folder in "folder/ID", or its first word in "3c-ID".
	Folder string
	ID     string
	// Through is the last ID of a range.
	Through string
}

// String gives the target in the form that people type.
func (t Target) String() string {
	text := t.ID
	if t.Folder != "" {
		text = t.Folder + "/" + text
	}
	if t.Through != "" {
		text += " to " + t.Through
	}
	return trace.Ref{Repo: t.Repo, ID: text}.String()
}

// UnreadDeclaration is a word that was probably meant to declare an item, and does not.
type UnreadDeclaration struct {
	Word string
	Line int
	// IsID is set when Word fits an ID pattern, so that only the way it is written down is wrong.
	IsID bool
}

// NonTest is code that is not read as a test. Its finding is reported if its name holds a declared ID.
type NonTest struct {
	Name    string
	Finding trace.Finding
}

// UntypedRequirement is text that reads as a requirement, under an ID that fits no type of the configuration.
type UntypedRequirement struct {
	ID   string
	Line int
	// SaysShall is set if it says "shall", which unlike "must" is rare outside requirements.
	SaysShall bool
}
