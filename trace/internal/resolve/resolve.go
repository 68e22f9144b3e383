// Package resolve joins what was found in single files into a graph. It decides
// which declarations are items, and what each citation refers to.
package resolve

import (
	"slices"
	"strings"
	"sync"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/words"
)

// Source is an external or a sibling.
type Source struct {
	// Sibling is a sibling's name, and "" for an external.
	Sibling string
	// Owns matches the IDs that may be cited from it without its name. It may be nil.
	Owns *ident.Pattern
	// Catalog is nil if the source could not be read.
	Catalog *Catalog
	// Alias is set when an earlier source is the same repository under another name.
	Alias bool
}

// Result is a graph and the faults met in building it.
type Result struct {
	Graph    *trace.Graph
	Findings []trace.Finding
	Notices  []trace.Notice
	// Needs holds the artifact types that must cover an item, by its ID.
	Needs map[string][]string
	// Unverified counts, for each source by position, the IDs cited from it that could not be verified.
	Unverified []int
	// WithFigures holds the own items that show figures. No other result has them, since each version has its own files.
	WithFigures []*trace.Item
	// Targets lets the files of a nearby version be resolved without the rest.
	Targets *Targets

	// workings is what [Result.Update] starts from.
	workings *workings
}

// Build resolves the files of one repository. It does not modify them, but
// takes the items of the sources into its graph.
//
// Implements: DSN-RESOLVE
func Build(c *config.Config, files []*extract.File, sources []Source) *Result {
	d := declare(c, files, nil)
	l := newLinker(c, d, sources)
	// The graph needs its items sorted, which a spare core can do meanwhile.
	own := slices.Clone(d.catalog.all)
	parallel.Do(func() { slices.SortFunc(own, compareByID) }, l.linkOwners)
	r := l.finish(files)
	r.workings.neighbours = sync.OnceValue(func() map[string][]int { return findNeighbours(files) })
	r.WithFigures = withFigures(own)
	r.Graph = trace.NewGraph(append(own, r.workings.foreign...), l.links)
	return r
}

func withFigures(items []*trace.Item) (found []*trace.Item) {
	for _, item := range items {
		if item.HasFigures() {
			found = append(found, item)
		}
	}
	return found
}

// finish does all that depends on the links of every file. The result has no graph yet.
func (l *linker) finish(files []*extract.File) *Result {
	d := l.declarations
	w := &workings{files: files, declared: *d, linked: l.frozen(), sources: l.sources}
	l.linkSeconds(d.seconds)
	w.linked.hasClauses = l.hasClauses
	w.ofSeconds = l.links[len(w.linked.links):]
	l.account(files)
	d.checkNearIDs(files)
	w.foreign = l.foreignItems()
	w.hasPlaceholders = len(l.placeholders) > 0
	var notices []trace.Notice
	if len(l.unrevisioned) > 0 {
		places := make([]string, len(l.unrevisioned))
		for i, place := range l.unrevisioned {
			places[i] = place.String()
		}
		notices = append(notices, trace.Notice{
			Code:    codes.NoRevision,
			Message: "links: those that cite no revision can never be found outdated: " + words.Some(places),
		})
	}
	targets := declarations{
		config: d.config, catalog: d.catalog, scopes: d.scopes, scopeNames: d.scopeNames, prefixes: d.prefixes,
	}
	return &Result{
		Notices: notices, Findings: slices.Concat(d.faults, l.findings), Needs: d.needs, Unverified: l.unverified,
		Targets: &Targets{targets, l.sources, l.hasSeconds}, workings: w,
	}
}

// Declared returns the document items of another repository or of an external
// document. relabel makes each item, a copy, fit for the graph that cites it.
func Declared(c *config.Config, files []*extract.File, relabel func(*trace.Item)) (*Catalog, []trace.Finding) {
	d := declare(c, files, nil)
	for _, item := range d.catalog.documents {
		relabel(item)
	}
	return d.catalog, d.faults
}

// Listed returns a catalog of the document items that another repository has exported. c is its configuration.
func Listed(c *config.Config, items []*trace.Item, relabel func(*trace.Item)) *Catalog {
	catalog := newCatalog(len(items))
	for _, item := range items {
		if !item.IsLocal() || item.IsCode() {
			continue
		}
		folder := ""
		name, _, hasFolder := strings.Cut(item.ID, "/")
		if t := c.Type(item.Type); hasFolder && t != nil && t.Scope == config.ScopeFolder {
			folder = name
		}
		listed := *item
		relabel(&listed)
		catalog.add(&listed, folder)
	}
	return catalog
}

// foreignItems returns the items of the sources, each identity once.
func (l *linker) foreignItems() (items []*trace.Item) {
	foreign := map[string][]*trace.Item{}
	add := func(item *trace.Item) {
		others := foreign[item.ID]
		if own := l.catalog.byID[item.ID]; own != nil {
			others = append(others, own)
		}
		for _, other := range others {
			if other.Repo == item.Repo {
				l.findings = append(l.findings, finding.On(
					codes.DuplicateID,
					other,
					finding.KeyDuplicate.Say(
						"%s is also declared at %s",
						item.ID,
						item.Place(),
					),
					"give one of them another ID",
				))
				return
			}
			item.Shared = true
			// An item that an earlier result has too may be in use.
			if !other.Shared {
				other.Shared = true
			}
		}
		foreign[item.ID] = append(foreign[item.ID], item)
		items = append(items, item)
	}
	for _, source := range l.sources {
		for _, item := range source.Catalog.Documents() {
			add(item)
		}
	}
	for _, item := range l.placeholders {
		add(item)
	}
	return items
}
