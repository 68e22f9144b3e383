// Package rename works out what giving an item another ID would write, and holds that against the graph.
package rename

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/occurrence"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/series"
	"github.com/tracemark/tracemark/trace/report"
)

// plan is one rename while it is being worked out.
type plan struct {
	report.Rename
	product    *product.Product
	own        *repo.Repo
	vocabulary *marker.Vocabulary
	item       *trace.Item
	itemType   *config.Type
	from, to   series.ID
	// declared holds the item as each of its declarations has it. The one that is renamed comes first.
	declared []*trace.Item
	// sides is nil unless there are several.
	sides *sides

	locator  occurrence.Locator
	spelling spelling
	// readings holds what was made of the lines that hold the ID or stand for it.
	readings map[string]map[int][]report.Reading
	// paths holds the names of files and folders with the ID in them, and identifiers those in code that are renamed.
	paths       []pathName
	identifiers map[string]bool
}

// Plan renames an item of a product of one. at chooses among several declarations, and may be zero.
//
// Implements: DSN-IDS
func Plan(p *product.Product, item *trace.Item, at trace.Place, newID string) (*report.Rename, error) {
	r := &plan{product: p, own: p.Own, item: item, itemType: p.Own.Config.Type(item.Type)}
	r.vocabulary = marker.NewVocabulary(r.own.Config)
	if err := r.refuseItem(); err != nil {
		return nil, err
	}
	if err := r.choose(at); err != nil {
		return nil, err
	}
	if err := cmp.Or(r.refuseFrozen(), r.take(ident.Clean(newID))); err != nil {
		return nil, err
	}
	r.locator = occurrence.NewLocator(p, item)
	r.spelling = newSpelling(r.own, r.from.Bare, r.to.Bare)
	if len(r.declared) > 1 {
		r.sides = newSides(r.own, r.declared, r.from.Bare, !p.FilesOnly)
	}
	r.search()
	r.planMoves()
	r.planEdits()
	if err := cmp.Or(r.searchSiblings(), r.verify()); err != nil {
		return nil, err
	}
	slices.SortStableFunc(r.Left, func(a, b report.RenameLeft) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Sheet, b.Sheet), a.Line-b.Line)
	})
	return &r.Rename, nil
}

// search notes how each line was read, and leaves those in the files that are never rewritten.
func (r *plan) search() {
	found, _ := occurrence.Find(r.product, r.item.ID, r.item)
	r.readings = map[string]map[int][]report.Reading{}
	for _, o := range found.Occurrences {
		if why := r.whyKept(o.Path); why != "" {
			r.leave(o.Place, why)
			continue
		}
		if r.readings[o.Path] == nil {
			r.readings[o.Path] = map[int][]report.Reading{}
		}
		r.readings[o.Path][o.Line] = o.Readings
	}
	for _, name := range found.Unsearched {
		if !strings.HasPrefix(name, "sibling ") {
			r.leave(trace.Place{Path: name}, "it could not be searched")
		}
	}
	for _, f := range r.own.Faults() {
		if f.Code == codes.UnreadableFile {
			r.leave(trace.Place{Path: f.Path}, "it could not be searched")
		}
	}
	for _, request := range r.own.Control().Requests.All {
		isNamed := slices.ContainsFunc(r.Left, func(left report.RenameLeft) bool { return left.Path == request.Path })
		if request.Lists(r.item.ID) && r.readings[request.Path] == nil && !isNamed {
			r.leave(trace.Place{Path: request.Path}, r.whyRange())
		}
	}
}

// searchSiblings leaves each place where another repository cites the item.
func (r *plan) searchSiblings() error {
	if len(r.own.Config.Siblings) == 0 {
		return nil
	}
	whole, err := r.product.Scoped(true)
	if err != nil {
		return err
	}
	defer whole.Close()
	found, _ := occurrence.Find(whole, r.item.ID, whole.Graph.Item(r.item.Ref()))
	for _, o := range found.Occurrences {
		if _, isOwn := r.own.Files.Find(o.Path); !isOwn {
			r.leave(o.Place, whySibling)
		}
	}
	for _, name := range found.Unsearched {
		if strings.HasPrefix(name, "sibling ") {
			r.Left = append(r.Left, report.RenameLeft{Why: "the files of " + name + " could not be searched"})
		} else {
			r.leave(trace.Place{Path: name}, "it could not be searched")
		}
	}
	return nil
}

// leave keeps the first reason that a place is given.
func (r *plan) leave(at trace.Place, why string) {
	at.Columns = trace.Columns{}
	if !r.isLeft(at) {
		r.Left = append(r.Left, report.RenameLeft{Place: at, Why: why})
	}
}

func (r *plan) isLeft(at trace.Place) bool {
	return slices.ContainsFunc(r.Left, func(left report.RenameLeft) bool { return left.Place == at })
}

func (r *plan) whyRange() string {
	return fmt.Sprintf("a range takes in %s; write it so that it takes in %s", r.from, r.to)
}

// isMeant reports whether the ID surely means the item at a place, where it follows some text.
// doubt is set if it may, but may as well mean another.
func (r *plan) isMeant(at trace.Place, before string) (isSure bool, doubt string) {
	mayBeItem, mayBeOther := r.locator.Means(at, before)
	switch {
	case !mayBeItem:
		return false, ""
	case mayBeOther:
		return false, fmt.Sprintf("it may mean the %s of another folder or repository", r.from.Bare)
	case r.sides == nil:
		return true, ""
	}
	side := r.sides.of(at)
	if side == unknownSide {
		return false, fmt.Sprintf("history does not tell which %s it means; write %s if the renamed one", r.from, r.to)
	}
	return side == renamedSide, ""
}
