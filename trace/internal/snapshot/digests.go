package snapshot

import (
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/wording"
)

// Digests remembers the digests of items, across all the snapshots that share their file.
type Digests map[itemInFile]string

type itemInFile struct {
	file *extract.File
	id   string
	// text tells apart two readings of a document, in which other files decide what is nested in the item.
	text string
}

// Of is [wording.Of] for an item, which may be nil, of a snapshot.
func (known Digests) Of(item *trace.Item, in *Snapshot) string {
	if item == nil || !item.IsLocal() || len(item.Tables().Rows)+len(item.Figures)+len(item.Tables().Runs) > 0 {
		return wording.Of(item, in)
	}
	key := itemInFile{in.scan.File(item.Path), item.ID, item.Text}
	if known[key] == "" {
		known[key] = wording.Of(item, in)
	}
	return known[key]
}
