// Package series knows which IDs of a type have been given out, and which comes next.
package series

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/request"
)

// ID is an ID without its revision. Folder is "" unless one scopes it, and is known.
type ID struct{ Folder, Bare string }

// Of returns the ID of an item of a type.
func Of(t *config.Type, item *trace.Item) ID {
	folder, bare, hasFolder := strings.Cut(item.StableID(), "/")
	if !hasFolder || t.Scope != config.ScopeFolder {
		return ID{Bare: item.StableID()}
	}
	return ID{folder, bare}
}

// String gives the form that people type.
func (id ID) String() string {
	if id.Folder == "" {
		return id.Bare
	}
	return id.Folder + "/" + id.Bare
}

// mayBe takes a folder that is not known for any.
func (id ID) mayBe(other ID) bool {
	return id.Bare == other.Bare && (id.Folder == other.Folder || id.Folder == "" || other.Folder == "")
}

// use is one place at which an ID is given out.
type use struct {
	ID
	// where completes "it is ...".
	where         string
	isDeclaration bool
	// request is set where one of today's reserves the ID.
	request *request.Request
	// rangeStart is set if a range runs from that ID to this one.
	rangeStart string
}

func (u use) holds(id ID) bool {
	stem, _, _ := ident.Numbered(id.Bare)
	isWithin := u.rangeStart != "" && strings.HasPrefix(u.Bare, stem) &&
		trace.CompareIDs(u.rangeStart, id.Bare) <= 0 && trace.CompareIDs(id.Bare, u.Bare) <= 0
	if isWithin {
		id.Bare = u.Bare
	}
	return id.mayBe(u.ID)
}

// Register holds the IDs of one type that are not free.
type Register struct {
	own        *repo.Repo
	itemType   *config.Type
	vocabulary *marker.Vocabulary
	// given holds the IDs that are declared or reserved. A series goes on after the highest.
	given []use
	// spoken holds the others that stand in a traced file or a review. They may be slips, so a series only skips them.
	spoken []use
	// requestFolders holds those that were read at every tip.
	requestFolders []string
	// history is nil outside git.
	history *history
}

// Open reads the working tree, the requests, and every branch and tag.
//
// Implements: DSN-IDS
func Open(p *product.Product, t *config.Type) (*Register, error) {
	r := &Register{own: p.Own, itemType: t, vocabulary: marker.NewVocabulary(p.Own.Config)}
	for _, file := range r.own.Scanned.Files {
		r.addDeclared(file)
	}
	r.addSpoken()
	r.addForeignAndReviewed()
	ledger := r.own.Control().Requests
	for _, today := range ledger.All {
		r.addRequest(today.Text, use{where: "reserved by " + today.Path, request: today})
	}
	if p.FilesOnly {
		return r, nil
	}
	err := r.addRequestsOfTips(ledger.Dir)
	if err == nil && r.own.Git != nil {
		r.history = &history{Register: r, documents: read.NewDocuments(r.own.Config, r.vocabulary)}
		err = r.history.readTips()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot tell which IDs were given out: %w", err)
	}
	return r, nil
}

// idIn returns the ID that a file declares by a word.
func (r *Register) idIn(file, word string) ID {
	id := ID{Bare: ident.Stable(word)}
	if r.itemType.Scope == config.ScopeFolder && path.Dir(file) != "." {
		id.Folder = path.Base(path.Dir(file))
	}
	return id
}

func (r *Register) addDeclared(file *extract.File) {
	for i := range file.Declarations {
		item := &file.Declarations[i].Item
		if item.Type == r.itemType.Name {
			where := "declared at " + item.Place().String()
			r.given = append(r.given, use{ID: r.idIn(file.Path, item.ID), where: where, isDeclaration: true})
		}
	}
}

// addSpoken passes over the IDs that some folder declares, since a citation may mean that item.
func (r *Register) addSpoken() {
	isDeclared := map[string]bool{}
	for _, u := range r.given {
		isDeclared[u.Bare] = true
	}
	add := func(t extract.Target, at trace.Place) {
		id := ID{t.Folder, ident.Stable(t.ID)}
		if t.Repo == "" && !isDeclared[id.Bare] && r.fits(t.ID) {
			r.spoken = append(r.spoken, use{ID: id, where: "written at " + at.String()})
		}
	}
	for _, file := range r.own.Scanned.Files {
		for i := range file.Declarations {
			for _, cited := range file.Declarations[i].Citations {
				add(cited.Target, trace.Place{Path: file.Path, Sheet: cited.Sheet, Line: cited.Line})
			}
		}
		for _, word := range file.Words {
			add(word.Target, trace.Place{Path: file.Path, Sheet: word.Sheet, Line: word.Line})
		}
	}
}

func (r *Register) fits(word string) bool { return r.itemType.ID != nil && r.itemType.ID.Matches(word) }

func (r *Register) addForeignAndReviewed() {
	for _, item := range r.own.Graph.Items() {
		// A sibling numbers for itself, unless its IDs are cited here without its name.
		if item.External || (item.Repo != "" && r.isCitedBare(item)) {
			where := "declared at " + item.Place().String()
			r.spoken = append(r.spoken, use{ID: ID{Bare: item.StableID()}, where: where})
		}
	}
	control := r.own.Control()
	for _, review := range slices.Concat(control.Reviews, control.Waivers) {
		r.spoken = append(r.spoken, use{ID: ID{Bare: ident.Stable(review.Item)}, where: "named in a review"})
	}
}

func (r *Register) isCitedBare(item *trace.Item) bool {
	return slices.ContainsFunc(r.own.Config.Siblings, func(sibling config.Sibling) bool {
		return sibling.Name == item.Repo && sibling.ID != nil && sibling.ID.Matches(item.ID)
	})
}

// addRequest takes every ID and every range in a request for reserved.
func (r *Register) addRequest(text string, as use) {
	for line := range strings.Lines(ident.Clean(text)) {
		for _, cited := range r.vocabulary.Mentions(marker.Line{Text: line}, extract.Mentioned) {
			as.rangeStart = ""
			for _, word := range []string{cited.ID, cited.Through} {
				if cited.Repo == "" && r.fits(word) {
					as.ID = ID{cited.Folder, ident.Stable(word)}
					r.given = append(r.given, as)
					as.rangeStart = as.Bare
				}
			}
		}
	}
}

// Refuse says why an item may not take an ID, or is nil. A request may have reserved the ID for this very item.
// A branch that only has the ID from before it parted with this one does not hold it.
func (r *Register) Refuse(id ID, isItsOwn func(*request.Request) bool) error {
	where := ""
	for _, u := range slices.Concat(r.given, r.spoken) {
		if where == "" && u.holds(id) && (u.request == nil || !isItsOwn(u.request)) {
			where = u.where
		}
	}
	if where == "" && r.history != nil {
		where = r.history.holder(id)
	}
	if where == "" {
		return nil
	}
	return fmt.Errorf("%s is taken: it is %s; \"tracemark id next %s\" gives a free ID", id, where, r.itemType.Name)
}
