package rename

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/occurrence"
	"github.com/tracemark/tracemark/trace/internal/product"
)

// This file reads the project as the rename would leave it. Each difference is listed, or refuses the rename.

// outcome is the project after the rename, with the way back to the names that things had before.
type outcome struct {
	*plan
	after *product.Product
	// oldPaths and oldIDs hold only what differs.
	oldPaths, oldIDs map[string]string
}

func (r *plan) verify() error {
	after, err := r.openEdited()
	if err != nil {
		return err
	}
	defer after.Close()
	o := outcome{plan: r, after: after, oldPaths: map[string]string{}, oldIDs: map[string]string{}}
	for _, move := range r.Moves {
		o.oldPaths[move.To] = move.From
	}
	for _, compare := range []func() error{o.compareItems, o.compareLinks, o.compareFindings} {
		if err := compare(); err != nil {
			return fmt.Errorf("%s is not renamed: %w", r.Old, err)
		}
	}
	return nil
}

func (r *plan) openEdited() (*product.Product, error) {
	texts := map[string]string{}
	for file, edits := range editsByPath(&r.Rename) {
		text, err := r.own.Files.ReadPath(file)
		lines := strings.Split(text, "\n")
		if err := cmp.Or(err, apply(lines, edits)); err != nil {
			return nil, fmt.Errorf("cannot rewrite %s: %w", file, err)
		}
		texts[file] = strings.Join(lines, "\n")
	}
	var gone []string
	for _, move := range r.Moves {
		_, isTarget := texts[move.To]
		if isTarget || (!r.own.Disk.Lacks(r.own.OnDisk(move.To)) && !strings.EqualFold(move.From, move.To)) {
			return nil, fmt.Errorf("cannot move %s: %s is there already", move.From, move.To)
		}
		text, isEdited := texts[move.From]
		if !isEdited {
			file, _ := r.own.Files.Find(move.From)
			raw, _ := r.own.Files.ReadBytes(file) // A recording may be too large to read, and holds no item.
			text = string(raw)
		}
		texts[move.To] = text
		gone = append(gone, move.From)
	}
	return r.product.Edited(texts, gone)
}

func (o outcome) oldPlace(at trace.Place) trace.Place {
	return trace.Place{Path: cmp.Or(o.oldPaths[at.Path], at.Path), Sheet: at.Sheet, Line: at.Line}
}

func (o outcome) oldID(id string) string { return cmp.Or(o.oldIDs[id], id) }

// compareItems also works out the old IDs. A test whose name is rewritten is known by its place.
func (o outcome) compareItems() error {
	chosen := o.declared[0]
	renamed := o.after.Graph.Item(trace.Ref{ID: o.New})
	if renamed == nil || renamed.Type != chosen.Type || o.oldPlace(renamed.Place()) != chosen.Place() {
		return fmt.Errorf("%s would not be read as the %s at %s", o.New, o.itemType.Label, chosen.Place())
	}
	// Of two declarations, either may be the one that the graph had, and each has its own revision.
	for _, item := range o.after.Graph.Items() {
		if item == renamed || (item.IsLocal() && item.StableID() == o.item.StableID()) {
			o.oldIDs[item.ID] = o.item.ID
		}
	}
	gone := map[trace.Place][]*trace.Item{}
	for _, item := range o.own.Graph.Items() {
		if item.IsLocal() && item != o.item && o.after.Graph.Item(item.Ref()) == nil {
			gone[item.Place()] = append(gone[item.Place()], item)
		}
	}
	for _, item := range o.after.Graph.Items() {
		at := o.oldPlace(item.Place())
		isKnown := item == renamed || !item.IsLocal() || o.own.Graph.Item(item.Ref()) != nil
		switch {
		case item.StableID() == o.item.StableID() && item.IsLocal() && o.sides == nil && !o.isLeft(at):
			return fmt.Errorf("%s would still declare it", at)
		case isKnown || o.oldIDs[item.ID] != "":
		case item.IsCode() && len(gone[at]) > 0:
			o.oldIDs[item.ID] = gone[at][0].ID
			gone[at] = gone[at][1:]
		default:
			return fmt.Errorf("%s would come to declare %s too; rename that item and this one by hand", at, item.ID)
		}
	}
	for _, item := range o.own.Graph.Items() {
		// A file is an item only for its markers, so it may go with a link that is left.
		if slices.Contains(gone[item.Place()], item) && !item.IsCode() {
			return fmt.Errorf("%s would no longer declare %s", item.Place(), item.ID)
		}
	}
	return nil
}

// oldLink returns a link of the new graph as the old one would have it.
func (o outcome) oldLink(link *trace.Link) trace.Link {
	old := *link
	old.Path = o.oldPlace(link.Place()).Path
	if link.FromRepo == "" {
		old.From = o.oldID(link.From)
	}
	if link.ToRepo == "" {
		old.To = o.oldID(link.To)
	}
	old.Outdated = false
	return old
}

func (o outcome) compareLinks() error {
	before := map[trace.Link]bool{}
	for _, link := range o.own.Graph.Links() {
		old := *link
		old.Outdated = false
		before[old] = true
	}
	kept := map[trace.Link]bool{}
	for _, link := range o.after.Graph.Links() {
		old := o.oldLink(link)
		kept[old] = true
		if !before[old] {
			return fmt.Errorf("%s would come to link %s to %s; reword that line, or choose another ID",
				old.Place(), link.Downstream(), link.Upstream())
		}
	}
	for _, link := range o.own.Graph.Links() {
		old := *link
		old.Outdated = false
		// A range goes on taking in the other declaration, though it may have meant this one.
		isInDoubt := o.sides != nil && link.Upstream() == o.item.Ref()
		switch {
		case (kept[old] && !isInDoubt) || o.isLeft(link.Place()):
		case o.holdsRange(link.Place()):
			o.leave(link.Place(), o.whyRange())
		case !kept[old]:
			return fmt.Errorf("%s would no longer link %s to %s; write the ID there in full",
				link.Place(), link.Downstream(), link.Upstream())
		}
	}
	return nil
}

// holdsRange reports whether a line has a range, and does not name the item apart from that.
func (o outcome) holdsRange(at trace.Place) bool {
	text, _ := o.own.Files.ReadPath(at.Path) // It was read for its links.
	lines := strings.Split(text, "\n")
	if at.Line < 1 || at.Line > len(lines) {
		return false
	}
	line := occurrence.NewLine(lines[at.Line-1])
	return len(o.vocabulary.RangesIn(line.Plain)) > 0 && len(o.locator.Words(line)) == 0
}

// findingKey is what a finding keeps through a rename.
type findingKey struct {
	code     codes.Code
	id, rule string
}

// compareFindings refuses a rename that breaks change control or evades it, and lists the other findings
// that it brings.
func (o outcome) compareFindings() error {
	before := map[findingKey]int{}
	for _, f := range o.product.Findings() {
		before[findingKey{f.Code, ident.Stable(f.ID), f.Rule}]++
	}
	isOfControl := map[codes.Code]bool{}
	for _, f := range o.after.Own.Control().Findings {
		isOfControl[f.Code] = f.Kind == codes.Violation
	}
	for _, f := range o.after.Findings() {
		key := findingKey{f.Code, ident.Stable(cmp.Or(o.oldPaths[f.ID], o.oldID(f.ID))), f.Rule}
		if key.id == o.to.String() || key.id == o.to.Bare {
			key.id = strings.TrimSuffix(key.id, o.to.Bare) + o.from.Bare
		}
		before[key]--
		switch {
		case before[key] >= 0:
		case isOfControl[f.Code] && key.id != o.item.StableID():
			return fmt.Errorf("it would edit what is frozen: %s: %s; have a request for that accepted first",
				o.oldPlace(f.Place), f.Message)
		default:
			o.leave(o.oldPlace(f.Place), fmt.Sprintf("check will report %s: %s", f.Code, f.Message))
		}
	}
	// These follow an item through history by its ID, so a new one would pass for a fresh start.
	for _, f := range o.product.Findings() {
		isFollowed := f.Kind == codes.Suspect || f.Code == codes.ResultLapsed
		// A second declaration raises findings of its own, which go with it.
		mayGo := o.sides != nil && ident.Stable(f.ID) != o.item.StableID()
		if isFollowed && !mayGo && before[findingKey{f.Code, ident.Stable(f.ID), f.Rule}] > 0 {
			return fmt.Errorf("it would hide this finding, so settle that first: %s: %s", f.Place, f.Message)
		}
	}
	return nil
}
