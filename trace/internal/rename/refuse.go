package rename

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/internal/series"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// This file says what may be renamed, to what, and which files are never rewritten.

func (r *plan) refuseItem() error {
	switch {
	case r.item.IsCode():
		return fmt.Errorf("%s is named by its file; move or edit that", r.item.Name())
	case !r.item.IsLocal() || r.itemType == nil:
		return fmt.Errorf("%s is not declared in this repository; rename it where it is", r.item.Name())
	case r.itemType.Style == config.StyleKiro:
		return fmt.Errorf("%s is numbered by its place in %s, so it has no ID to rewrite", r.item.ID, r.item.Path)
	case r.itemType.Style == config.StyleOpenSpec:
		return fmt.Errorf("%s is named by its title in %s, so it has no ID to rewrite", r.item.ID, r.item.Path)
	}
	r.from = series.Of(r.itemType, r.item)
	return nil
}

// choose finds the declarations of the ID, and puts the one at a place first.
func (r *plan) choose(at trace.Place) error {
	r.declared = []*trace.Item{r.item}
	for _, f := range r.own.Faults() {
		file := r.own.Scanned.File(f.Path)
		if f.Code != codes.DuplicateID || ident.Stable(f.ID) != r.item.StableID() || file == nil {
			continue
		}
		for i := range file.Declarations {
			other := &file.Declarations[i].Item
			isThere := other.Line == f.Line && other.Sheet == f.Sheet && other.Place() != r.item.Place()
			if isThere && ident.Stable(other.ID) == r.from.Bare {
				r.declared = append(r.declared, other)
			}
		}
	}
	if len(r.declared) > 1 {
		chosen := declarationAt(r.declared, at)
		if chosen == unknownSide {
			return r.askWhich()
		}
		r.declared[0], r.declared[chosen] = r.declared[chosen], r.declared[0]
	}
	if why := r.whyKept(r.declared[0].Path); why != "" {
		return fmt.Errorf("%s cannot be rewritten at %s: %s", r.from, r.declared[0].Place(), why)
	}
	return nil
}

// declarationAt returns the position of the innermost declaration that holds a line, or of the only one in a file.
func declarationAt(declared []*trace.Item, at trace.Place) int {
	found := unknownSide
	for i, d := range declared {
		switch {
		case d.Path != at.Path:
		case at.Line == 0 && found != unknownSide:
			return unknownSide
		case at.Line == 0, d.Line == at.Line:
			found = i
		case d.Holds(at) && (found == unknownSide || d.FirstLine > declared[found].FirstLine):
			found = i
		}
	}
	return found
}

func (r *plan) askWhich() error {
	var choices strings.Builder
	for _, d := range r.declared {
		fmt.Fprintf(&choices, "\n  --at %s    %s", d.Place(), d.Title)
	}
	return fmt.Errorf("%s is declared %d times; say which one to rename:%s", r.from, len(r.declared), &choices)
}

// refuseFrozen lets a second declaration of a frozen ID go, since no baseline has that.
func (r *plan) refuseFrozen() error {
	control := r.own.Control()
	if control.Err != nil {
		return fmt.Errorf("cannot tell whether %s is frozen: %w", r.from, control.Err)
	}
	for _, freeze := range control.Freezes {
		if !slices.Contains(freeze.Covers, r.item.Type) {
			continue
		}
		then, err := freeze.Read()
		if err != nil {
			return fmt.Errorf("cannot tell whether %s is frozen: %w", r.from, err)
		}
		frozen := then.Local(r.item.StableID())
		if frozen != nil && recognise(r.declared, frozen) <= renamedSide {
			return fmt.Errorf("%s is frozen by %s, so it keeps its ID; under a request, withdraw it and add a new item",
				r.from, freeze.Tag)
		}
	}
	return nil
}

// take accepts the new ID with or without the item's folder and revision.
func (r *plan) take(typed string) error {
	r.Old = r.declared[0].ID
	if !strings.HasPrefix(r.Old, r.from.String()) {
		r.Old = r.from.Folder + "/" + r.Old
	}
	revision := strings.TrimPrefix(r.Old, r.from.String())
	r.to = series.ID{Folder: r.from.Folder, Bare: strings.TrimPrefix(typed, r.from.Folder+"/")}
	if r.item.Key != "" && ident.Stable(r.to.Bare) != r.to.Bare {
		if r.to.Bare != ident.Stable(r.to.Bare)+revision {
			return fmt.Errorf("a rename keeps the revision of %s; give %s", r.Old, ident.Stable(r.to.Bare)+revision)
		}
		r.to.Bare = ident.Stable(r.to.Bare)
	}
	r.New = r.to.String() + revision
	switch pattern := r.itemType.ID; {
	case r.to == r.from:
		return fmt.Errorf("%s is its ID already", r.New)
	case pattern != nil && !pattern.Matches(r.to.Bare+revision):
		return fmt.Errorf("%q does not fit types.%s.id, %s", typed, r.itemType.Name, pattern)
	case r.to.Bare == "" || (pattern == nil && ident.Word(r.to.Bare) != r.to.Bare):
		return fmt.Errorf("%q is no ID; use letters and digits, joined by hyphens, dots or underscores", typed)
	}
	if other := r.own.Graph.Item(trace.Ref{ID: r.New}); other != nil {
		return fmt.Errorf("%s is taken: it is declared at %s; \"tracemark id next %s\" gives a free ID",
			r.New, other.Place(), r.itemType.Name)
	}
	for _, other := range r.own.Graph.Items() {
		if other != r.item && other.IsLocal() && !other.IsCode() && partsKey(other.ID) == partsKey(r.New) {
			return fmt.Errorf("%s is too like %s, which is declared at %s; the name of a test could mean either",
				r.New, other.ID, other.Place())
		}
	}
	register, err := series.Open(r.product, r.itemType)
	if err != nil {
		return err
	}
	return register.Refuse(r.to, r.isOwnRequest)
}

// isOwnRequest reports whether the item cites a request.
func (r *plan) isOwnRequest(other *request.Request) bool {
	return slices.ContainsFunc(r.declared[0].Fields, func(field trace.Field) bool {
		return slices.Contains(strings.FieldsFunc(field.Value, isNoPartOfID), other.ID)
	})
}

func isNoPartOfID(c rune) bool { return !ident.IsWordRune(c) && c != '-' && c != '_' }

const whySibling = "it is in another repository"

// whyKept says why nothing in a file is rewritten, or is "".
func (r *plan) whyKept(file string) string {
	c := r.own.Config
	isDraft := false
	for _, other := range r.own.Control().Requests.All {
		if other.Path != file {
			continue
		}
		isDraft = !other.Accepted && other.Void == "" && len(other.Acceptances)+len(other.Closings) == 0
		if !isDraft {
			return other.ID + " is signed; if it is to allow the new ID, amend it and have it accepted again"
		}
	}
	_, isListed := r.own.Files.Find(file)
	isInSibling := slices.ContainsFunc(c.Siblings, func(sibling config.Sibling) bool {
		return sibling.Path != "" && strings.HasPrefix(file, sibling.Path+"/")
	})
	switch {
	case isInSibling || !filepath.IsLocal(file):
		return whySibling
	case slices.ContainsFunc(c.Externals, func(external config.External) bool { return external.Source == file }):
		return "it is in an external document"
	case file == config.FileName:
		return "it is in the configuration"
	case strings.HasPrefix(file, config.StateFolder+"/"):
		return "it is in a signed record, which does not hold for the new ID"
	case !isListed || (c.Skips(file) && !isDraft):
		return "its file is excluded"
	case tree.IsPacked(file):
		return "tracemark writes no workbook or ReqIF file; change it with the program that made it"
	}
	return ""
}
