package site

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// This file writes what the scripts work on. It is loaded on demand, and as
// scripts, because a page that was opened from a file may not fetch anything.

// provide writes a script that hands a JSON value to the loader in site.js.
func (b *builder) provide(url string, writeValue func(*markup)) error {
	m := b.buffers.take()
	defer b.buffers.Put(m)
	fmt.Fprintf(&m.buffer, "tracemark.provide(%q,\n", url)
	writeValue(m)
	m.add("\n);\n")
	if m.err != nil {
		return m.err
	}
	return b.out.Put(url, m.buffer.Bytes())
}

func writeJSON[Value any](m *markup, value Value) {
	err := json.NewEncoder(&m.buffer).Encode(value)
	if err == nil {
		m.buffer.Truncate(m.buffer.Len() - len("\n"))
	}
	m.err = cmp.Or(m.err, err)
}

// writeRecords makes and writes one record of a list at a time. All at once, they would take several times the room.
func writeRecords[Record any](m *markup, count int, recordAt func(i int) Record) {
	m.add("[")
	for i := range count {
		if i > 0 {
			m.add(",")
		}
		writeJSON(m, recordAt(i))
	}
	m.add("]")
}

func (b *builder) data() []step {
	script := func(url string, writeValue func(*markup)) step {
		return stepFor(url, func() error { return b.provide(url, writeValue) })
	}
	return []step{
		script("data/items.js", b.writeItems), script("data/search.js", b.writeSearch),
		script("data/graph.js", func(m *markup) { writeJSON(m, b.graphRecord()) }),
	}
}

func (b *builder) writeItems(m *markup) {
	writeRecords(m, len(b.items()), func(i int) itemRecord { return itemRecordOf(b.at(i)) })
}

// itemRecord is what any script needs to show an item. Other records refer to it by position.
type itemRecord struct {
	ID    string `json:"id"`
	Repo  string `json:"repo,omitempty"`
	Key   string `json:"key,omitempty"`
	Title string `json:"title,omitempty"`
	URL   string `json:"url"`
	// Shared is set when the item's name is its ID after its repository.
	Shared  bool          `json:"shared,omitempty"`
	State   report.State  `json:"state"`
	Verdict trace.Verdict `json:"verdict,omitempty"`
	Typed   bool          `json:"typed,omitempty"`
	// Also holds the badges that follow the state's.
	Also []report.State `json:"also,omitempty"`
	// Code is set for a component or a test.
	Code bool `json:"code,omitempty"`
}

func itemRecordOf(it *item) itemRecord {
	return itemRecord{
		ID: it.ID, Repo: it.Repo, Key: it.Key, Title: it.Title, URL: it.url, Shared: it.Name() != it.ID,
		State: it.State, Verdict: it.Verdict, Typed: it.Typed, Also: hiddenStates(it.Row), Code: it.IsCode(),
	}
}

type pageRecord struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	URL   string `json:"url"`
	Text  string `json:"text"`
}

// writeSearch writes the text of each item, and the other pages that can be found.
func (b *builder) writeSearch(m *markup) {
	m.add(`{"texts":`)
	writeRecords(m, len(b.items()), func(i int) string {
		it := b.at(i)
		if it.IsCode() {
			return ""
		}
		return searchable(it.Text, where(it.Fields, func(f trace.Field) bool { return !f.InText }))
	})
	pages := []pageRecord{}
	for _, request := range b.WholeRequests {
		text := searchable(request.Text, nil)
		pages = append(pages, pageRecord{request.ID, request.Title, address.Request(request.ID), text})
	}
	for _, d := range b.documents() {
		pages = append(pages, pageRecord{d.Path, d.title(), d.url, searchable(d.outsideItems(), nil)})
	}
	m.add(`,"pages":`)
	writeJSON(m, pages)
	m.add("}")
}

// searchable puts a text on one line without its emphasis, so that a phrase is found however it was wrapped.
func searchable(text string, fields []trace.Field) string {
	for _, f := range fields {
		text += " " + f.Name + ": " + f.Value
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "**", ""), "`", "")
	var line strings.Builder
	line.Grow(len(text))
	for word := range strings.FieldsSeq(text) {
		if line.Len() > 0 {
			line.WriteByte(' ')
		}
		line.WriteString(word)
	}
	return line.String()
}

func (d *document) outsideItems() string {
	var text strings.Builder
	waiting, number, until := d.items, 0, 0
	for line := range strings.Lines(d.Text) {
		for number++; len(waiting) > 0 && waiting[0].FirstLine <= number; waiting = waiting[1:] {
			until = max(until, waiting[0].LastLine)
		}
		if number > until {
			text.WriteString(line)
		}
	}
	return text.String()
}

// graphRecord is all that the builder needs to answer as "tracemark impact" does.
type graphRecord struct {
	Types []typeRecord `json:"types"`
	// Kinds holds each distinct way of saying what an item is.
	Kinds []string     `json:"kinds"`
	Nodes []nodeRecord `json:"nodes"`
	// Ambiguous holds, for each citation that could not be followed, the items that it may mean.
	Ambiguous   [][]int `json:"ambiguous"`
	NoCandidate string  `json:"noCandidate"`
	// Reach and Followed say how far the site looked, in the words of a report.
	Reach      string             `json:"reach"`
	Followed   string             `json:"followed"`
	Notices    []trace.Notice     `json:"notices"`
	Provenance *report.Provenance `json:"provenance"`
}

type typeRecord struct {
	Label   string `json:"label"`
	Plural  string `json:"plural"`
	Unknown bool   `json:"unknown"`
}

type nodeRecord struct {
	Type int `json:"type"`
	Kind int `json:"kind"`
	// Rank orders the items by name, where their positions go by ID.
	Rank   int          `json:"rank"`
	Place  string       `json:"place,omitempty"`
	Origin bool         `json:"origin,omitempty"`
	Up     []edgeRecord `json:"up,omitempty"`
	// Covered is set if the item joins an Impacts line.
	Covered bool `json:"covered,omitempty"`
	// As is set if the item's repository has another label for its type.
	As *typeRecord `json:"as,omitempty"`
}

type edgeRecord struct {
	To         int    `json:"to"`
	Kind       string `json:"kind"`
	Assumption bool   `json:"assumption,omitempty"`
	Reassess   bool   `json:"reassess,omitempty"`
}

func (b *builder) graphRecord() graphRecord {
	r := graphRecord{
		Kinds: []string{}, Ambiguous: [][]int{}, NoCandidate: b.NoCandidate, Notices: b.Header.OfWalks(),
		Provenance: b.Header.Provenance, Reach: render.Reach(b.Header.Scope), Followed: render.Followed(b.Header.Scope),
	}
	r.Types = each(b.Types(), func(t report.Type) typeRecord {
		return typeRecord{t.Label, words.Plural(t.Label), t.Name == trace.TypeUnknown}
	})
	r.Nodes = each(b.items(), func(it *item) nodeRecord {
		kind := render.Kind(it.Item)
		if !slices.Contains(r.Kinds, kind) {
			r.Kinds = append(r.Kinds, kind)
		}
		node := nodeRecord{Kind: slices.Index(r.Kinds, kind), Origin: it.Origin, Covered: b.IsCovered(it.Item)}
		node.Type = slices.IndexFunc(b.Types(), func(t report.Type) bool { return t.Name == it.Type })
		if it.Label != b.Types()[node.Type].Label {
			node.As = &typeRecord{Label: it.Label, Plural: words.Plural(it.Label)}
		}
		node.Place = render.PlaceOf(it.Item)
		node.Up = each(it.Upstream, func(l *trace.Link) edgeRecord {
			return edgeRecord{b.byRef(l.Upstream()).position, l.Kind, l.Assumption, l.Reassess}
		})
		return node
	})
	byName := func(a, b *item) int { return trace.CompareIDs(a.Name(), b.Name()) }
	for rank, it := range slices.SortedStableFunc(slices.Values(b.items()), byName) {
		r.Nodes[it.position].Rank = rank
	}
	for _, f := range b.Matrix().Findings {
		meant := where(each(f.Candidates, b.named), func(it *item) bool { return it != nil })
		if len(meant) > 0 {
			r.Ambiguous = append(r.Ambiguous, each(meant, func(it *item) int { return it.position }))
		}
	}
	return r
}

// builderPage is the impact builder. All but its introduction is made by builder.js.
func (b *builder) builderPage() error {
	return publish(b, page{"builder", address.Builder, address.Builder, "Impact builder"}, struct{}{})
}
