package read

import (
	"slices"
	"sync"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/markdown"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
)

// Format reads one kind of document. To add a kind, implement this in a package
// beside markdown, and list it in NewFormats.
type Format interface {
	// Claims reports whether the file at a path is of this format.
	Claims(path string) bool
	// Extract finds the items in a document's text, and the markers in them. It fails only past a limit.
	Extract(path, text string) (*extract.File, error)
	// Canonical returns an item's text without what changes no meaning, such as its wrapping.
	// Reviews hold digests of it, so its result for a text never changes.
	Canonical(itemText string) string
	// WithoutRuns returns an item's text without what a run of it writes. Reviews hold digests of this too.
	WithoutRuns(itemText string) string
	// CellPlaces returns what Canonical loses of where the cells of tables stand, or "".
	// Reviews hold digests of this too.
	CellPlaces(itemText string) string
	// Remainder returns what is left of a document without the lines that belong to items.
	Remainder(path, text string, isTaken func(line int) bool) extract.Remainder
	// Pieces cuts a document cheaply, so that history parses only what a commit changed. One piece is always right.
	Pieces(text string) []extract.Piece
	// Displayable returns a document as Markdown for the site, with each item on the lines that Extract gave it.
	Displayable(text string) string
}

// Formats is every format under one configuration. The first reads what none claims.
type Formats []Format

// NewFormats returns formats that are safe for concurrent use.
func NewFormats(c *config.Config, vocabulary *marker.Vocabulary) Formats {
	return Formats{markdown.NewExtractor(c, vocabulary)}
}

// Of returns the format of a file that is known to be a document, as an external's source is whatever its name.
func (formats Formats) Of(path string) Format {
	return formats[max(formats.claimant(path), 0)]
}

func (formats Formats) claimant(path string) int {
	return slices.IndexFunc(formats, func(format Format) bool { return format.Claims(path) })
}

var unconfigured = sync.OnceValue(func() Formats {
	none := &config.Config{}
	return NewFormats(none, marker.NewVocabulary(none))
})

// FormatOf is [Formats.Of] for the work that no configuration may bear on.
func FormatOf(path string) Format { return unconfigured().Of(path) }

// IsDocument reports whether some format claims a file. All other text is read as code.
func IsDocument(path string) bool { return unconfigured().claimant(path) >= 0 }

// HoldsItems reports whether a configuration expects document items in a file.
func HoldsItems(c *config.Config, path string) bool {
	return (IsDocument(path) && c.MayDeclareIn(path)) ||
		(c.HasPatternFor(path) && (c.Names(path) || lang.IsSource(path)))
}

// Traces reports whether a configuration expects items of any kind in a file.
func Traces(c *config.Config, path string) bool { return c.TracesCode(path) || HoldsItems(c, path) }
