package resolve

import (
	"fmt"
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// candidate is a declaration on its way to being an item, or not.
type candidate struct {
	*extract.Declaration
	file   *extract.File
	parent *candidate
	// folder qualifies the ID, for a type that is scoped.
	folder string
	role   role
	// itemType is nil for code.
	itemType *config.Type
	// item is what the candidate declares, or repeats if it is a duplicate.
	item *trace.Item
	// primary is the candidate that declares the ID, for one that does not itself. It may be nil.
	primary *candidate
	// inner holds the lines of the tentative candidates within this one that turned out to be items.
	inner []extract.Lines
}

type role int

const (
	declares role = iota
	duplicates
	// mentions only repeats an ID in the form of a declaration, as an index does.
	mentions
	// onlyListed is in an index, and declared nowhere.
	onlyListed
	misplaced
	// prose has a tentative form, and is part of the text around it.
	prose
)

func (c *candidate) qualify(id string) string {
	if c.folder == "" || id == "" {
		return id
	}
	return c.folder + "/" + id
}

// owner is an item with markers that were written in it.
type owner struct {
	item    *trace.Item
	file    *extract.File
	markers *extract.Markers
	// isIndex is set if the markers stand in an index or a matrix, and not in the item.
	isIndex bool
}

// declarations is the items of one repository.
type declarations struct {
	config  *config.Config
	catalog *Catalog
	owners  []owner
	// seconds holds the markers of the second places about items.
	seconds []owner
	// prefixes holds the prefixes of the items in tracey's notation.
	prefixes map[string]bool
	// tables holds the tables that declare some item.
	tables map[group]bool
	// tentativeHomes holds the files that declare an item in a tentative form.
	tentativeHomes map[*extract.File]bool
	needs          map[string][]string
	faults         []trace.Finding
	// custom is how the items are written, and namesFiles is set if one of them names a file.
	custom     custom
	namesFiles bool
	// misplaced holds where an ID is declared outside its type's files.
	misplaced map[string]*candidate
	// scopes maps the path of each folder that scopes IDs to its name.
	scopes     map[string]string
	scopeNames map[string]bool
}

// declare goes by the custom of the files themselves, unless that of a whole repository is given.
func declare(c *config.Config, files []*extract.File, ofAll *custom) *declarations {
	d := &declarations{
		config:         c,
		needs:          map[string][]string{},
		misplaced:      map[string]*candidate{},
		scopes:         map[string]string{},
		scopeNames:     map[string]bool{},
		prefixes:       map[string]bool{},
		tables:         map[group]bool{},
		tentativeHomes: map[*extract.File]bool{},
	}
	candidates := d.candidatesIn(files)
	d.catalog = newCatalog(len(candidates))
	d.owners = make([]owner, 0, len(candidates))
	habits := d.assignRoles(candidates, ofAll)
	taken := takeTentativeLines(candidates)
	for i := range candidates {
		if c := &candidates[i]; c.role == declares {
			d.addItem(c)
		}
	}
	d.addNamedFiles(candidates, files)
	for i := range candidates {
		d.settle(&candidates[i], habits)
	}
	d.reportLoose(files, taken)
	cutNestedItems(candidates)
	d.addRuns(files)
	d.addSecondPlaces(candidates, habits)
	return d
}

func (d *declarations) candidatesIn(files []*extract.File) []candidate {
	count := 0
	for _, file := range files {
		count += len(file.Declarations)
	}
	candidates := make([]candidate, 0, count)
	for _, file := range files {
		first := len(candidates)
		for i := range file.Declarations {
			c := candidate{Declaration: &file.Declarations[i], file: file}
			if c.Parent >= 0 {
				c.parent = &candidates[first+c.Parent]
			}
			c.itemType = d.config.Type(c.Item.Type)
			switch t := c.itemType; {
			case t == nil, c.IsTag:
			case !t.Holds(file.Path):
				c.role = misplaced
			case t.Scope == config.ScopeFolder && path.Dir(file.Path) != ".":
				c.folder = path.Base(path.Dir(file.Path))
				d.scopes[path.Dir(file.Path)], d.scopeNames[c.folder] = c.folder, true
			}
			candidates = append(candidates, c)
		}
	}
	return candidates
}

func (d *declarations) addItem(c *candidate) {
	if c.Prefix != "" {
		d.prefixes[c.Prefix] = true
	}
	if c.Tentative {
		d.tentativeHomes[c.file] = true
	}
	if c.Form == extract.Row {
		d.tables[c.group()] = true
	}
	c.item = c.newItem()
	d.catalog.add(c.item, c.folder)
	if len(c.Needs) > 0 {
		d.needs[c.item.ID] = c.Needs
	}
}

// newItem copies an item of a document, to which other files may add. One of code is whole as it was read.
func (c *candidate) newItem() *trace.Item {
	if c.Item.IsCode() {
		return &c.Item
	}
	item := c.Item
	if len(c.inner) > 0 {
		isInner := func(f trace.Field) bool { return extract.Within(c.inner, f.Line) }
		item.Fields = slices.DeleteFunc(slices.Clone(item.Fields), isInner)
	}
	item.ID = c.qualify(item.ID)
	item.Key = c.qualify(item.Key)
	item.Label = item.Type
	if c.itemType != nil {
		item.Label = c.itemType.Label
		item.Origin = c.itemType.Origin
	}
	return &item
}

// settle reports what is wrong with a candidate, and finds an owner for its markers.
func (d *declarations) settle(c *candidate, h *habits) {
	id := c.qualify(c.Item.ID)
	switch c.role {
	case declares:
		d.own(c.item, c)
	case duplicates:
		d.reportOn(
			c,
			codes.DuplicateID,
			finding.KeyDuplicate.Say("%s is also declared at %s", id, c.primary.item.Place()),
			"give one of them a new ID, or reword this one as a mention",
		)
		d.own(c.primary.item, c)
	case onlyListed:
		d.reportOn(c, codes.UnknownID, finding.KeyOnlyListed.Say("%s is listed here, but declared nowhere", id),
			"declare it, or remove it from here")
	case misplaced:
		d.settleMisplaced(c, h)
	case mentions:
		d.passOn(c)
	case prose:
	}
}

func (d *declarations) reportOn(c *candidate, code codes.Code, text finding.Text, fix string) *trace.Finding {
	d.faults = append(d.faults, finding.In(code, c.Item.Place(), c.qualify(c.Item.ID), text, fix))
	return &d.faults[len(d.faults)-1]
}

// settleMisplaced reports a candidate outside its type's files, unless it only speaks of an item that is in them.
func (d *declarations) settleMisplaced(c *candidate, h *habits) {
	isDeclared := len(d.catalog.find(c.Item.ID)) > 0
	switch {
	case c.Tentative && (isDeclared || c.Listed() || !h.isUsual(c)):
	case c.Listed(), isDeclared && !c.isAnotherItem():
		d.passOn(c)
	default:
		t := c.itemType
		d.misplaced[c.Item.ID] = c
		found := d.reportOn(c, codes.OutsideFiles,
			finding.KeyDeclaredOutside.Say("%s is declared outside the files of its type (%s), so it is not read",
				c.Item.ID, t.Files),
			fmt.Sprintf("move it, add this file to types.%s.files, or exclude the file", t.Name))
		found.Setting = finding.MoreFiles("types."+t.Name+".files", c.file.Path)
	}
}

// isAnotherItem reports whether a heading outside its type's files is written as the item of its ID is, on another
// subject.
func (c *candidate) isAnotherItem() bool {
	return c.IsMarked || c.Form == extract.Section &&
		(c.primary == nil || (c.primary.Form == extract.Section && !isAlike(c.Item.Title, c.primary)))
}

func (d *declarations) own(item *trace.Item, c *candidate) {
	markers := &c.Markers
	if len(c.inner) > 0 {
		markers = new(c.Outside(c.inner...))
	}
	if len(markers.Citations) > 0 {
		d.owners = append(d.owners, owner{item: item, file: c.file, markers: markers})
	}
	for _, fault := range markers.Faults {
		fault.Path = c.file.Path
		if fault.ID == "" {
			fault.ID = item.ID
		}
		d.faults = append(d.faults, fault)
	}
}

// passOn gives the fields and markers below a mention back to the item that it interrupted.
// Those of a row or an index entry are about the item that it names.
func (d *declarations) passOn(c *candidate) {
	around := c.parent
	for around != nil && around.Tentative && around.item == nil {
		around = around.parent
	}
	switch {
	case c.Tentative && (c.Form != extract.Row || c.standsInItem()):
	case c.Form != extract.Row && around != nil && around.item != nil && c.Group == 0:
		around.item.Fields = slices.Concat(around.item.Fields, c.Item.Fields)
		d.own(around.item, c)
	case c.primary != nil && c.primary.item != nil && len(c.Citations) > 0:
		isIndex := c.Listed() || c.role == misplaced
		d.seconds = append(d.seconds, owner{c.primary.item, c.file, &c.Markers, isIndex})
	case c.Form != extract.Row && !c.Listed():
		for _, citation := range c.Citations {
			d.faults = append(d.faults, unattached(c.file.Path, extract.Loose{Citation: citation}))
		}
	}
}
