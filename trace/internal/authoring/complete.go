package authoring

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// mostOffers bounds one answer. An editor asks again as more is typed.
const mostOffers = 200

var newHeading = lazy.Regexp(`^(#{1,6} +)\S*$`)

// Complete offers the items that a link may reach or, in a new heading, the next free ID of each type that the file may hold.
func (c Cursor) Complete(nextID func(typeName string) (string, error)) report.Completion {
	before := c.Text[:min(c.Column-1, len(c.Text))]
	heading := newHeading().FindStringSubmatch(before)
	if heading != nil && config.IsMarkdown(c.Path) {
		return report.Completion{Replaces: c.from(len(heading[1])), Offers: c.nextIDs(nextID)}
	}
	found := c.markerAt(before)
	if found == nil {
		return report.Completion{}
	}
	return report.Completion{Replaces: c.from(found.typedAt), Offers: c.targets(found, before[found.typedAt:])}
}

// from returns the columns from an offset to the end of the word that the cursor is in.
func (c Cursor) from(offset int) trace.Columns {
	end := min(c.Column-1, len(c.Text))
	if end > offset {
		// The letter makes a word of a rest that starts with a hyphen.
		end += len(ident.Word("a"+c.Text[end:])) - 1
	}
	return trace.Columns{Start: offset + 1, End: end + 1}
}

// nextIDs keeps to the types that the file has already, if it has any.
func (c Cursor) nextIDs(nextID func(typeName string) (string, error)) (offers []report.Offer) {
	isHere := map[string]bool{}
	for _, item := range c.Graph.Items() {
		if item.Path == c.Path {
			isHere[item.Type] = true
		}
	}
	for _, t := range c.Own.Config.Types {
		if !t.Holds(c.Path) || (len(isHere) > 0 && !isHere[t.Name]) {
			continue
		}
		id, err := nextID(t.Name)
		if err == nil {
			offers = append(offers, report.Offer{Text: id, About: "the next free ID", Label: t.Label})
		}
	}
	return offers
}

// targets puts the items whose IDs start as typed before those that only hold the words somewhere.
func (c Cursor) targets(m *openMarker, typed string) []report.Offer {
	holder := c.holder()
	reaches := c.reach(m.spelling, holder)
	typed = words.Fold(typed)
	var byID, byWords []report.Offer
	for _, item := range c.Graph.Items() {
		if item == holder || item.Withdrawn || item.IsCode() || !reaches[item.Type] {
			continue
		}
		offer := report.Offer{Text: c.citationOf(item), About: item.Title, Label: item.Label}
		switch {
		case strings.HasPrefix(words.Fold(offer.Text), typed), strings.HasPrefix(words.Fold(path.Base(item.ID)), typed):
			byID = append(byID, offer)
		case !m.isPlain && words.HoldsAll(offer.Text+" "+item.Title, typed):
			byWords = append(byWords, offer)
		}
		if len(byID) == mostOffers {
			break
		}
	}
	offers := slices.Concat(byID, byWords)
	return offers[:min(len(offers), mostOffers)]
}

// reach returns the types at the other end of the links that a spelling can write from here.
func (c Cursor) reach(spelling string, holder *trace.Item) map[string]bool {
	own := c.typesHere(holder)
	isSpelling := func(other string) bool { return words.Same(other, spelling) }
	isOwn := func(name string) bool { return slices.Contains(own, name) }
	reached := map[string]bool{}
	add := func(here, there []string) {
		for _, name := range there {
			reached[name] = reached[name] || slices.ContainsFunc(here, isOwn)
		}
	}
	for _, link := range c.Own.Config.Links {
		if isSpelling(link.Name) || slices.ContainsFunc(link.Spellings, isSpelling) {
			add(link.From, link.To)
		}
		if slices.ContainsFunc(link.Upstream, isSpelling) {
			add(link.To, link.From)
		}
	}
	return reached
}

// typesHere returns the type of the item that is being written, or all that it may turn out to have.
func (c Cursor) typesHere(holder *trace.Item) []string {
	settings := c.Own.Config
	switch {
	case holder != nil:
		return []string{holder.Type}
	case read.IsDocument(settings, c.Path):
		return settings.TypeNames()
	case settings.Code.Tests.Match(c.Path):
		return []string{trace.TypeTest}
	case settings.Code.Components.Match(c.Path):
		return []string{trace.TypeComponent}
	}
	return []string{trace.TypeComponent, trace.TypeTest}
}

// citationOf leaves out an item's folder where the file stands in that.
func (c Cursor) citationOf(item *trace.Item) string {
	folder, bare, hasFolder := strings.Cut(item.ID, "/")
	if hasFolder && item.Repo == "" && path.Base(path.Dir(item.Path)) == folder && path.Dir(item.Path) == path.Dir(c.Path) {
		return bare
	}
	return item.Ref().String()
}
