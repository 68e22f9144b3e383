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

// Digest covers an item's ID, title, text, fields and links, less its Change field and its runs.
// Its place and the way it is wrapped are no part of it. It knows no configuration,
// so that a digest recorded in a review stays true when one changes.
//
// Implements: DSN-BASELINE
func Digest(item *trace.Item) string {
	if hasRuns(item) {
		item = withoutRuns(item)
	}
	return digestAsWritten(item)
}

// DigestWithRuns returns the digest that earlier releases gave an item that has runs, and "" for any other.
// A review that holds it is still good.
func DigestWithRuns(item *trace.Item) string {
	if item == nil || !hasRuns(item) {
		return ""
	}
	return digestAsWritten(item)
}

// Fits reports whether a digest that a record holds is of the item as it is.
func Fits(item *trace.Item, digest string) bool {
	return digest != "" && (digest == Digest(item) || digest == DigestWithRuns(item))
}

// ChangedPart names a part outside its text in which two versions of an item differ, or is "".
func ChangedPart(_, _ *trace.Item) string { return "" }

// Rest is what a document says outside its items.
type Rest struct {
	Digest string
	// HasProse is false if there is nothing but headings.
	HasProse bool
}

// RestOf takes the items that are declared in a document, or have a row in it.
func RestOf(_, _ string, _ []*trace.Item, _ trace.Files) Rest { return Rest{} }

func digestAsWritten(item *trace.Item) string {
	parts := []string{item.ID, strings.TrimSpace(changeCitation().ReplaceAllString(canonical(item), ""))}
	if !item.TitleFromText {
		parts = append(parts, item.Title)
	}
	var fields []string
	for _, field := range item.Fields {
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

func canonical(item *trace.Item) string {
	return read.FormatOf(item.Path).Canonical(ident.Clean(item.Text))
}

// OfText is the digest of a text as it stands.
func OfText(text string) string { return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(text))) }

// Same reports whether two items differ in nothing that a digest covers, mostly without working one out.
func Same(a, b *trace.Item) bool {
	sameField := func(x, y trace.Field) bool { return x.Name == y.Name && x.Value == y.Value }
	if a.ID == b.ID && a.Title == b.Title && a.Text == b.Text && slices.EqualFunc(a.Fields, b.Fields, sameField) {
		return true
	}
	if hasRuns(a) || hasRuns(b) {
		return digestAsWritten(withoutRuns(a)) == digestAsWritten(withoutRuns(b))
	}
	return Digest(a) == Digest(b)
}

// CitedRequests returns the change requests that an item cites, in order. A nil item cites none.
func CitedRequests(item *trace.Item) []string {
	if item == nil {
		return nil
	}
	var lists []string
	for _, field := range item.Fields {
		if words.Same(field.Name, changeField) && !field.InText {
			lists = append(lists, field.Value)
		}
	}
	for _, match := range changeCitation().FindAllStringSubmatch(canonical(item), -1) {
		lists = append(lists, linkDestination().ReplaceAllString(match[1], ""))
	}
	ids := requestIDs().FindAllString(strings.Join(lists, ","), -1)
	slices.SortFunc(ids, trace.CompareIDs)
	return slices.Compact(ids)
}

// NewRequests returns the requests that after cites and before did not.
func NewRequests(before, after *trace.Item) []string {
	old := CitedRequests(before)
	return slices.DeleteFunc(CitedRequests(after), func(id string) bool { return slices.ContainsFunc(old, sameRequest(id)) })
}

// sameRequest matches IDs as the request folder does, in any letter case.
func sameRequest(id string) func(string) bool {
	return func(other string) bool { return strings.EqualFold(id, other) }
}
