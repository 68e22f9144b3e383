package report

import "github.com/tracemark/tracemark/trace"

// Originals reads what an item's text refers to, for a page that must hold all that it shows.
// It works while the project is open, and gives nothing for an item of an external or an export.
type Originals interface {
	// Document returns the Markdown of the document that declares an item, or "".
	Document(item *trace.Item) string
	// Figure returns the name and the content of the file that a relative address in an item's text names, or nil.
	Figure(item *trace.Item, address string) (name string, content []byte)
}
