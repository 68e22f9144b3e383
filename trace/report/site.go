package report

import "github.com/tracemark/tracemark/trace"

// Site is all that the pages of a site show. It has no JSON form.
//
// Its functions work out what they return when they are asked, so one page costs little.
// They are safe for concurrent use.
type Site struct {
	// Header is that of Matrix.
	Header Header
	Graph  *trace.Graph
	// Row and Reach take an item's position in Graph.
	Row   func(position int) *Row
	Reach func(position int) Reach
	// IsCovered reports whether an item joins an Impacts line.
	IsCovered func(*trace.Item) bool
	// Listing returns the IDs of the change requests that list an item.
	Listing func(*trace.Item) []string
	// Histories has none for code, and none where no baseline has been read.
	Histories map[*trace.Item]*History
	Matrix    func() *Matrix
	// Chains returns the end-to-end matrix of each type at the top of a chain, in report order.
	Chains func() []*Chains
	// Types returns the types that have items, in report order.
	Types func() []Type
	// Document takes the document items of one file of a checkout, and returns that file.
	Document func(items []*trace.Item) (Document, error)
	// LinkedPages takes all those files, and returns the pages without items that they lead to.
	LinkedPages func(documents []Document) []Document
	// Excerpts takes the tests and the component of one file. For each it returns
	// the whole of a test, and the lines around the markers of a test or a component.
	Excerpts func(items []*trace.Item) ([][]Line, error)
	// Judged is set when test results were given.
	Judged bool
	// Baselines holds the governing tags.
	Baselines []Baseline
	// Tags holds the baseline tags of the commit itself.
	Tags     []string
	Changes  *Changes
	Requests []Request
	Reviews  []Review
	// WholeRequests is in the order of Requests, and UnreadRequests holds the repositories whose own are not known.
	WholeRequests  []*WholeRequest
	UnreadRequests []Omission
	// NoCandidate says why an impact with no item of a covered type has no Impacts line.
	NoCandidate string

	// Sources holds the externals and siblings.
	Sources []Source
	// Checkouts returns the repositories whose files were read whole, this one first.
	// It asks git when it is first called.
	Checkouts func() []Checkout
	// Repositories holds this one and, across repositories, each sibling.
	Repositories []Repository
	// Files returns every path below their roots that a commit could carry, sorted.
	Files func() []File
	// SourceURL is the address of a line of a file at this commit, with {path} and {line} left to fill in, or "".
	SourceURL string
	// Read returns the bytes of one of Files, and fails for any other path.
	Read func(path string) ([]byte, error)
}

// Reach is what one item's page shows of its impact.
type Reach struct {
	// Impact is that of this item alone, with no header and no Also links. Where Below or
	// Above exceeds what it lists, it holds the nearest items only. Cut below, it has no candidate.
	Impact *Impact
	// Below and Above count all the items downstream and upstream.
	Below, Above int
}

// Line is one line of a file.
type Line struct {
	Number int
	Text   string
	// Marker is set when a link is written on the line.
	Marker bool
}

// Type is a type of item.
type Type struct{ Name, Label string }

// Document is a file that declares items or is linked from one, as Markdown with "\n" line ends.
type Document struct {
	Path, Text string
	// Repo is the sibling that holds it, or "".
	Repo string
	// Converted is nil unless the file is of another format.
	Converted *Converted
}

// Converted ties a document's Markdown to the file that it was made of.
type Converted struct {
	// Items holds the line of the Markdown for each item's ID, and Places that for each place in the file, less its path.
	Items  map[string]int
	Places map[trace.Place]int
	// Images holds the images inside the file, by their address in the Markdown.
	Images map[string][]byte
}

// Repository is one whose files a site shows.
type Repository struct {
	// Name is "" for this one.
	Name string
	// IsCheckout is set if its files were read whole.
	IsCheckout bool
	// Prefix starts each path that is below its root.
	Prefix string
	// SourceURL is as in [Site], for its paths less Prefix.
	SourceURL string
}

// Source is an external or a sibling.
type Source struct {
	Name    string `json:"name"`
	Path    string `json:"path"`
	Sibling bool   `json:"sibling"`
	Read    bool   `json:"read"`
	// Pin is the ref that a sibling is known to be at, or "".
	Pin string `json:"pin,omitempty"`
	// Problems says why a sibling cannot be relied on.
	Problems []Problem `json:"problems,omitempty"`
	// Stamp and Uncommitted are zero without provenance. Uncommitted has a sibling's paths, from its own root.
	Stamp
	Uncommitted []string `json:"uncommitted,omitempty"`
}

// IsSame reports whether two are one source, as several repositories may name it.
func (s Source) IsSame(other Source) bool {
	return s.Name == other.Name && s.Path == other.Path && s.Read == other.Read && s.Stamp == other.Stamp
}

// Stamp says which text a source had.
type Stamp struct {
	// Commit and Dirty are as in [Provenance]. An external is dirty only if its own file is.
	Commit string `json:"commit,omitempty"`
	Dirty  bool   `json:"dirty,omitempty"`
	// Digest is of an external's text, of an export, or of the configuration and the scanned files of a sibling.
	Digest string `json:"digest,omitempty"`
}

// File is a path of the working tree.
type File struct {
	Path string
	// Skipped says why the file was not scanned, and is "" if it was.
	Skipped string
	// Repo is the sibling that holds it, or "".
	Repo string
}
