package lapse

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/resolve"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// documents is the documents of one version, which can be changed into another file by file.
// Each is held in pieces, so that a step through history parses only the pieces that it changes.
type documents struct {
	config *config.Config
	// anywhere is the configuration with no limit on where a type is declared, for files that were moved since.
	anywhere *config.Config
	reader   *read.Documents
	// whole keeps each document in one piece.
	whole bool
	// figures holds the files of the version, for the figures that its items show.
	figures trace.Files

	files map[string][]*piece
	// holders counts, for each bare ID, the pieces that declare it or log a run of it.
	holders map[string]map[*piece]int
	parsed  map[pieceKey]*piece
}

type pieceKey struct {
	path string
	extract.Piece
}

// piece is a part of a document, and what it holds.
type piece struct {
	pieceKey
	file *extract.File
	ids  []string
}

func newDocuments(c *config.Config, whole bool) *documents {
	anywhere := *c
	anywhere.Types = slices.Clone(c.Types)
	for i := range anywhere.Types {
		anywhere.Types[i].Files = nil
	}
	return &documents{
		config: c, anywhere: &anywhere, reader: read.NewDocuments(c, marker.NewVocabulary(c)), whole: whole,
		files: map[string][]*piece{}, holders: map[string]map[*piece]int{}, parsed: map[pieceKey]*piece{},
	}
}

// bareID is an ID without its folder and its revision.
func bareID(id string) string { return path.Base(ident.Stable(id)) }

// load puts a file in the place of the one at a path, and adds to touched the bare IDs that this may change.
// A zero file removes it. It fails only if git cannot give the file.
func (d *documents) load(at string, file tree.File, readText func(tree.File) (string, error), touched idSet) error {
	isDocument := read.IsDocument(d.config, at) || read.IsDocument(d.anywhere, at)
	if !isDocument || d.config.Skips(at) {
		return nil
	}
	var pieces []*piece
	if file.Path != "" {
		text, err := readText(file)
		if errors.Is(err, tree.ErrObject) {
			return err
		}
		pieces = d.cut(at, text)
	}
	old := d.files[at]
	d.files[at] = pieces
	counts := map[*piece]int{}
	for len(old) > 0 && len(pieces) > 0 && old[0] == pieces[0] {
		old = old[1:]
		pieces = pieces[1:]
	}
	for len(old) > 0 && len(pieces) > 0 && old[len(old)-1] == pieces[len(pieces)-1] {
		old = old[:len(old)-1]
		pieces = pieces[:len(pieces)-1]
	}
	for _, p := range old {
		counts[p]--
	}
	for _, p := range pieces {
		counts[p]++
	}
	for p, count := range counts {
		if count != 0 {
			d.hold(p, count, touched)
		}
	}
	return nil
}

// idSet holds bare IDs.
type idSet map[string]bool

func (d *documents) hold(p *piece, count int, touched idSet) {
	for _, id := range p.ids {
		touched[id] = true
		if d.holders[id] == nil {
			d.holders[id] = map[*piece]int{}
		}
		d.holders[id][p] += count
		if d.holders[id][p] == 0 {
			delete(d.holders[id], p)
		}
	}
}

func (d *documents) cut(at, text string) []*piece {
	parts := []extract.Piece{{Body: text}}
	if !d.whole {
		parts = d.reader.Pieces(at, text)
	}
	pieces := make([]*piece, len(parts))
	for i, part := range parts {
		pieces[i] = d.parsed[pieceKey{at, part}]
		if pieces[i] == nil {
			// The copies let go of the rest of the text.
			copied := extract.Piece{Head: strings.Clone(part.Head), Body: strings.Clone(part.Body)}
			pieces[i] = d.parse(pieceKey{at, copied})
		}
	}
	return pieces
}

func (d *documents) parse(key pieceKey) *piece {
	p := &piece{pieceKey: key}
	// A long piece is seldom met again, and there may be a version of it for each commit.
	const longestKept = 16 << 10
	if len(key.Body) <= longestKept {
		d.parsed[key] = p
	}
	var err error
	p.file, err = d.reader.Extract(key.path, key.Head+key.Body)
	if err != nil {
		return p // What is past a limit declares nothing.
	}
	for _, declared := range p.file.Declarations {
		p.ids = append(p.ids, bareID(declared.Item.ID))
	}
	for _, run := range p.file.Runs {
		p.ids = append(p.ids, bareID(run.ID))
	}
	p.ids = slices.Compact(slices.Sorted(slices.Values(p.ids)))
	return p
}

// items returns the versions of some items, by stable ID. One that is not declared has none.
func (d *documents) items(wanted []*trace.Item) map[string]*trace.Item {
	counts := map[*piece]int{}
	for _, item := range wanted {
		maps.Copy(counts, d.holders[bareID(item.ID)])
	}
	var files []*extract.File
	lines := 0
	for _, p := range slices.SortedFunc(maps.Keys(counts), comparePieces) {
		for range counts[p] {
			files = append(files, p.below(lines))
			lines += strings.Count(p.Head+p.Body, "\n") + 1
		}
	}
	found := d.declared(d.config, files)
	if slices.ContainsFunc(wanted, func(item *trace.Item) bool { return found[item.StableID()] == nil }) {
		elsewhere := d.declared(d.anywhere, files)
		maps.Copy(elsewhere, found)
		return elsewhere
	}
	return found
}

// below returns what a piece holds as if so many lines stood before it, so that no two pieces share a place.
func (p *piece) below(lines int) *extract.File {
	file := &extract.File{Path: p.path, Declarations: slices.Clone(p.file.Declarations), Runs: slices.Clone(p.file.Runs)}
	for i := range file.Runs {
		file.Runs[i].Line += lines
	}
	for i := range file.Declarations {
		declaration := &file.Declarations[i]
		declaration.TextLine += lines
		item := &declaration.Item
		item.Line += lines
		item.FirstLine += lines
		item.LastLine += lines
		item.Fields = slices.Clone(item.Fields)
		for n := range item.Fields {
			item.Fields[n].Line += lines
		}
		item.Figures = slices.Clone(item.Figures)
		for n := range item.Figures {
			item.Figures[n].Line += lines
		}
	}
	return file
}

func comparePieces(a, b *piece) int {
	return cmp.Or(strings.Compare(a.path, b.path), strings.Compare(a.Head, b.Head), strings.Compare(a.Body, b.Body))
}

func (d *documents) declared(c *config.Config, files []*extract.File) map[string]*trace.Item {
	catalog, _ := resolve.Declared(c, files, func(item *trace.Item) { item.Files = d.figures })
	items := map[string]*trace.Item{}
	for _, item := range catalog.Documents() {
		items[item.StableID()] = item
	}
	return items
}
