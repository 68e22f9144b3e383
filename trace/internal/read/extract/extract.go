// Package extract holds what the extractors find in one file, before anything
// is known about other files. Later stages only read these values, so one File
// can serve several scans.
package extract

import (
	"slices"
	"sort"
	"strings"

	"github.com/tracemark/tracemark/trace"
)

// File is everything found in one file.
type File struct {
	Path         string
	Declarations []Declaration
	Runs         []Run
	// Words holds the IDs that the file names and does not surely declare, each where it stands out most.
	Words []Word
	// Names holds what the file calls its parts that are no items. Any file may mention them.
	Names []string
	// NearIDs holds the words that stand where a declaration could, and fit no pattern.
	NearIDs []NearID
	// Examples holds the lines of code blocks and comments, and Off those that the document switches off.
	Examples, Off []Lines
	// Doubtful holds the blocks that may have been opened by accident. They are not among the examples.
	Doubtful []Lines
	// Loose holds the links that stand in no item, unless a tentative declaration makes one.
	Loose []Loose
	// Tags holds the words in comments that introduce an ID, and spell no link.
	Tags     []Tag
	Findings []trace.Finding
	NonTests []NonTest
	Untyped  []UntypedRequirement
	// Untraced holds the items that the file's format marks, and whose IDs fit no type.
	Untraced []Untraced
	// IsOwnExport is set on a file that tracemark wrote.
	IsOwnExport bool
	// Figures holds the paths, from the root, of the images that a document shows.
	Figures []string
	// Features are the specification folders that the file's comments name.
	Features []string
	// RestsOnOthers is set if other files decided which functions are tests, so that no other scan can use this.
	RestsOnOthers bool
	// Damaged is set when the parser met syntax errors, so tests may be missing.
	Damaged bool
}

// Lines is a stretch of a file, with both its ends.
type Lines struct{ First, Last int }

// Holds reports whether a line is one of them.
func (l Lines) Holds(number int) bool { return l.First <= number && number <= l.Last }

// Within reports whether a line lies in one of some stretches, which are in order and do not overlap.
func Within(stretches []Lines, number int) bool {
	at := sort.Search(len(stretches), func(i int) bool { return stretches[i].Last >= number })
	return at < len(stretches) && stretches[at].Holds(number)
}

// Word is an ID in a file's text or name.
type Word struct {
	Target
	Sheet string
	Line  int
	// Leads is set if it stands as a declaration would: in a heading, after "ID:", or opening a paragraph or a row.
	Leads  bool
	InName bool
}

// NearID is a word that was perhaps meant to declare an item.
type NearID struct {
	Word  string
	Sheet string
	Line  int
	// Group is that of its table, as in a [Declaration].
	Group int
	// Type is set if the word was surely meant for an item of that type.
	Type string
	// Tentative is set where a mention could stand as well.
	Tentative bool
}

// Loose is a link that stands in no item.
type Loose struct {
	Citation
	InFrontMatter bool
}

// Tag is a word that introduces an ID in a comment, as "@safety" does.
type Tag struct {
	// Spelling is as a configuration would have it.
	Spelling string
	Target
	Sheet string
	Line  int
}

// Untraced is an item of no type. Kind is its format's own word for it.
type Untraced struct {
	ID, Kind string
	Line     int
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
	// Tentative is set for a form that a mention often has too, such as an ID at the end of a heading. It declares
	// only what nothing surer does. Its fields and markers are also among those of the item that it stands in.
	Tentative bool
	// WholeFile is set on an item that is its whole file, and IsTag on one that a tag in code declares.
	WholeFile, IsTag bool
	// IsMarked is set on an item that its format marks as one.
	IsMarked bool
	// IsAnchor is set if the mark is only a name to link to, as any section may have.
	IsAnchor bool
	// Points is set where the ID leads elsewhere: it is a Markdown link, a field's value, or the subject of a sentence.
	Points bool
	// OnlyRefers is set on a row whose ID is a cross-reference of its format. It may add to an item, and declares none.
	OnlyRefers bool
	// CitesOnly is set on a row whose ID stands in a later column that is not named for IDs. If it declares
	// nothing, the row is about something else.
	CitesOnly bool
	// InIndex is set below a heading such as "Summary". It only ranks the places that could declare an item.
	InIndex bool
	// Kind is a marked item's type in its format's own word, or "".
	Kind string
	// Parent is the position in File.Declarations of the item that this one stands in, or -1.
	Parent int
	// TextLine is the line on which Item.Text starts. The text still holds nested declarations.
	TextLine int
	// Heading is the text of the heading above.
	Heading string
	// Prefix is the letters before the brackets, in tracey's notation.
	Prefix string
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

// Component returns the item that a whole file is.
func Component(path string) trace.Item {
	return trace.Item{ID: path, Type: trace.TypeComponent, Label: trace.TypeComponent, Path: path, Line: 1}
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

// Normative reports whether the declaration demands something, as a requirement does and an index entry does not.
func (d *Declaration) Normative() bool {
	isQuestion := strings.HasSuffix(d.Item.Text, "?")
	return !isQuestion && (Demands(d.Item.Text) || Demands(d.Item.Title))
}

// Listed reports whether the declaration looks like an entry of a contents list, an index or a matrix.
func (d *Declaration) Listed() bool { return d.Points || d.InIndex }

// Markers is what was read from the markers in some text.
type Markers struct {
	Citations []Citation
	// Faults are findings that lack their path.
	Faults []trace.Finding
	Tags   []Tag
	Named  []NamedTag
}

// NamedTag is an OpenFastTrace tag that declares an item, as [dsn~key~2->req~a~1] does.
type NamedTag struct {
	ID     string
	Line   int
	Covers []Citation
	Needs  []string
}

// Add appends other to m. The two may then share their citations, so neither's may be changed in place.
func (m *Markers) Add(other Markers) {
	if len(m.Citations) == 0 {
		m.Citations = slices.Clip(other.Citations)
	} else {
		m.Citations = append(m.Citations, other.Citations...)
	}
	m.Faults = append(m.Faults, other.Faults...)
	m.Tags = append(m.Tags, other.Tags...)
	m.Named = append(m.Named, other.Named...)
}

// Outside returns a copy without what stands in some stretches, which are in order.
func (m *Markers) Outside(stretches ...Lines) Markers {
	return Markers{
		Citations: slices.DeleteFunc(
			slices.Clone(m.Citations),
			func(c Citation) bool { return Within(stretches, c.Line) },
		),
		Faults: slices.DeleteFunc(
			slices.Clone(m.Faults),
			func(f trace.Finding) bool { return Within(stretches, f.Line) },
		),
	}
}

// AddFault records something that is wrong with a marker.
func (m *Markers) AddFault(fault trace.Finding) { m.Faults = append(m.Faults, fault) }

// Empty reports whether nothing was read.
func (m *Markers) Empty() bool { return len(m.Citations) == 0 && len(m.Faults) == 0 }

// Citation is one target of a marker.
type Citation struct {
	Target
	Sheet string
	Line  int
	// Spelling is the key of the words that introduce the target, or "" when
	// the kind of link follows from the types at its ends.
	Spelling string
	Manner   Manner
	// Artifact is the type named in an OpenFastTrace tag.
	Artifact string
	// Prefix is set for a reference in tracey's notation without a verb. It counts only if some item has that prefix.
	Prefix string
	// IsRelation is set for a link that a format itself defines. FromUpstream is set if its upstream end holds it,
	// and IsFile if the target is the path of a file.
	IsRelation, FromUpstream, IsFile bool
	// IsShort is set if the ID lacks its first word.
	IsShort bool
	// Clause is what follows the ID to name a part of the item, such as "-B". It counts only if the item has that part.
	Clause string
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

// NonTest is code that is not read as a test. Its finding is reported if its name holds a declared ID.
type NonTest struct {
	Name    string
	Finding trace.Finding
}

// UntypedRequirement is text that reads as a requirement, under an ID that fits no type of the configuration.
type UntypedRequirement struct {
	ID   string
	Line int
	// SaysShall is set unless it only says "must", which is common outside requirements too.
	SaysShall bool
}
