package request

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
)

// Files reads today's files by their paths from the root, which may leave it.
type Files interface {
	ReadText(path string) (string, error)
	ListFolder(path string) ([]string, error)
}

// Ledger is a folder of change requests. Its past is read as it is needed, which is not safe for concurrent use.
type Ledger struct {
	Dir string
	// Err says why the folder cannot be listed.
	Err error
	// All holds today's requests, sorted by ID.
	All []*Request

	parser parser
	byID   map[string]*Request
	// past is nil where the folder has no history.
	past *past
}

// Open reads the requests in a folder, for the repository of a configuration.
func Open(c *config.Config, dir string, files Files, home Home) *Ledger {
	l := &Ledger{Dir: dir, parser: newParser(c), byID: map[string]*Request{}, past: newPast(home)}
	var names []string
	names, l.Err = files.ListFolder(dir)
	slices.SortFunc(names, trace.CompareIDs)
	for _, name := range names {
		if id := config.RequestID(name); id != "" {
			l.read(id, path.Join(dir, name), files)
		}
	}
	return l
}

func (l *Ledger) read(id, file string, files Files) {
	if twin := l.Find(id); twin != nil {
		second := newRequest(id, file)
		second.malformed(
			1,
			finding.KeyRequestTwin.Say("%s is also the ID of %s", id, twin.Path),
			"give one of them the next free number",
		)
		twin.Faults = append(twin.Faults, second.Faults...)
		return
	}
	r := newRequest(id, file)
	if text, err := files.ReadText(file); err != nil {
		r.malformed(1, finding.KeyRequestUnread.Say("%s cannot be read: %v", id, err), "make it a readable UTF-8 file")
	} else {
		r = l.parser.parse(id, file, text)
		r.Text = text
	}
	l.All = append(l.All, r)
	l.byID[Key(id)] = r
}

// Key is the same for two spellings of a request's ID.
func Key(id string) string { return strings.ToLower(id) }

// Find returns today's request with that ID, in any letter case, or nil.
func (l *Ledger) Find(id string) *Request { return l.byID[Key(id)] }
