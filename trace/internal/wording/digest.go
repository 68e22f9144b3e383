// Package wording says what counts as a change to an item or a document, and gives the digests that records hold.
package wording

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/read/markdown"
	"github.com/tracemark/tracemark/trace/words"
)

const (
	changeField = "Change"
	requestID   = config.RequestIDPattern
	between     = `(?:[\s,;*_\x60\[\]` + markdown.EntrySign + `]|\band\b)*`
)

var (
	// changeCitation matches a Change field in canonical text. Any words after its IDs stay in the digest.
	changeCitation = lazy.Regexp(`(?i)(?:^| )(?:` + markdown.EntrySign + `+ )?(?:[*_]*change[*_]* ?:|` + markdown.HeadingSign + ` change:?)` +
		`((?:` + between + requestID + `[*_\x60\]]*(?:\([^) ]*\))?)+)\.?`)
	linkDestination = lazy.Regexp(`\]\([^) ]*\)`)
	requestIDs      = lazy.Regexp(requestID)
)

// Digest covers an item's ID, title, text, fields and links, the places of its cells, its figures and its rows
// in other tables, less its Change field and its runs. Its place and the way it is wrapped are no part of it.
// It knows no configuration, so that a digest recorded in a review stays true when one changes.
//
// Implements: DSN-BASELINE
func Digest(item *trace.Item) string {
	if len(item.Digests) > 0 {
		return item.Digests[0]
	}
	return withParts(counted(item))
}

// DigestWithRuns covers the text of an item that has runs, and those too. It is "" for any other.
func DigestWithRuns(item *trace.Item) string {
	if item == nil || !hasRuns(item) {
		return ""
	}
	return digestAsWritten(item)
}

// Released returns the digests besides [Digest] that earlier releases gave an item, and that still count.
// None does if the item has a part that they did not cover, other than the name of its text's column
// and the nesting of its front matter.
func Released(item *trace.Item) []string {
	if item == nil {
		return nil
	}
	if len(item.Digests) > 0 {
		return item.Digests[1:]
	}
	bare := counted(item)
	// Taking out runs both empties cells and drops rows, so places count only if they are there either way.
	if len(item.Tables().Rows) > 0 || len(figureDigests(bare.Figures, bare.Files)) > 0 ||
		(cellPlaces(bare) != "" && cellPlaces(item) != "") {
		return nil
	}
	var digests []string
	if bare.TextColumn != "" || nesting(bare) != nil {
		digests = append(digests, digestAsWritten(bare))
	}
	if hasRuns(item) {
		digests = append(digests, digestAsWritten(item))
	}
	return digests
}

// Fits reports whether a digest that a record holds is of the item as it is.
func Fits(item *trace.Item, digest string) bool {
	return digest != "" && (digest == Digest(item) || slices.Contains(Released(item), digest))
}

// digestAsWritten is the whole digest of an item that has none of the parts that withParts adds.
func digestAsWritten(item *trace.Item) string {
	parts := []string{item.ID, uncited(canonical(item.Text))}
	if !item.TitleFromText {
		parts = append(parts, item.Title)
	}
	var fields []string
	for _, field := range item.OwnFields() {
		value := field.Value
		if words.Same(field.Name, changeField) {
			value = strings.Trim(requestIDs().ReplaceAllString(value, ""), " ,;-–—")
		}
		if !field.InText && value != "" {
			fields = append(fields, words.Key(field.Name)+": "+value)
		}
	}
	slices.Sort(fields)
	return OfText(strings.Join(append(parts, fields...), "\x00"))
}

func canonical(text string) string { return read.Markdown().Canonical(ident.Clean(text)) }

// uncited takes the citations of requests out of a canonical text.
func uncited(text string) string {
	return strings.TrimSpace(changeCitation().ReplaceAllString(text, ""))
}

// OfText is the digest of a text as it stands.
func OfText(text string) string { return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(text))) }

// Same reports whether two items differ in nothing that a digest covers, mostly without working one out.
func Same(a, b *trace.Item) bool {
	if len(a.Digests)+len(b.Digests) > 0 {
		return Digest(a) == Digest(b)
	}
	if isWrittenAlike(a, b) {
		return true
	}
	a, b = countedAlike(a, b)
	return withParts(a) == withParts(b)
}

// isWrittenAlike reports whether two items have the very same text and parts.
func isWrittenAlike(a, b *trace.Item) bool {
	sameField := func(x, y trace.Field) bool { return x.Name == y.Name && x.Value == y.Value && x.Under == y.Under }
	sameFigures := func(x, y []trace.Figure) bool {
		return slices.Equal(figureDigests(x, a.Files), figureDigests(y, b.Files))
	}
	sameRow := func(x, y trace.Row) bool { return slices.Equal(x.Cells, y.Cells) && sameFigures(x.Figures, y.Figures) }
	return a.ID == b.ID && a.Title == b.Title && a.Text == b.Text && a.TextColumn == b.TextColumn &&
		slices.EqualFunc(a.OwnFields(), b.OwnFields(), sameField) &&
		slices.EqualFunc(a.Tables().Rows, b.Tables().Rows, sameRow) &&
		sameFigures(a.Figures, b.Figures)
}

// mayCite is a quick way to rule out that an item cites a request.
func mayCite(item *trace.Item) bool {
	isChange := func(f trace.Field) bool { return words.Same(f.Name, changeField) }
	return len(item.Tables().Rows)+len(item.Tables().Repeats) > 0 || slices.ContainsFunc(item.OwnFields(), isChange) ||
		strings.Contains(item.Text, "hange") || strings.Contains(item.Text, "HANGE")
}

// CitedRequests returns the change requests that an item cites, in order. A nil item cites none.
func CitedRequests(item *trace.Item) []string {
	if item == nil || !mayCite(item) {
		return nil
	}
	var lists []string
	for _, field := range item.OwnFields() {
		if words.Same(field.Name, changeField) && !field.InText {
			lists = append(lists, field.Value)
		}
	}
	text := canonical(item.Text)
	for _, row := range item.Tables().Repeats {
		lists = append(lists, row.Change)
	}
	for _, row := range item.Tables().Rows {
		lists = append(lists, row.Change)
		text += " | " + strings.Join(canonicalCells(row), " | ")
	}
	for _, match := range changeCitation().FindAllStringSubmatch(text, -1) {
		lists = append(lists, linkDestination().ReplaceAllString(match[1], ""))
	}
	ids := requestIDs().FindAllString(strings.Join(lists, ","), -1)
	slices.SortFunc(ids, trace.CompareIDs)
	return slices.Compact(ids)
}

// NotCitedBy returns those of some requests that an item, which may be nil, does not cite.
func NotCitedBy(item *trace.Item, requests []string) []string {
	cited := CitedRequests(item)
	isCited := func(id string) bool { return slices.ContainsFunc(cited, sameRequest(id)) }
	return slices.DeleteFunc(slices.Clone(requests), isCited)
}

// sameRequest matches IDs as the request folder does, in any letter case.
func sameRequest(id string) func(string) bool {
	return func(other string) bool { return strings.EqualFold(id, other) }
}
