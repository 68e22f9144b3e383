package resolve

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/markdown"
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
}

// declarations is the items of one repository.
type declarations struct {
	config   *config.Config
	catalog  *Catalog
	owners   []owner
	needs    map[string][]string
	findings []trace.Finding
	// misplaced holds where an ID is declared outside its type's files.
	misplaced map[string]*candidate
	// scopes maps the path of each folder that scopes IDs to its name.
	scopes     map[string]string
	scopeNames map[string]bool
}

func declare(c *config.Config, files []*extract.File) *declarations {
	d := &declarations{
		config: c, needs: map[string][]string{}, misplaced: map[string]*candidate{},
		scopes: map[string]string{}, scopeNames: map[string]bool{},
	}
	candidates := d.candidatesIn(files)
	d.catalog = newCatalog(len(candidates))
	primaries := assignRoles(candidates)
	for i := range candidates {
		if c := &candidates[i]; c.role == declares {
			d.addItem(c)
		}
	}
	for i := range candidates {
		d.settle(&candidates[i], primaries)
	}
	cutNestedItems(candidates)
	d.addRuns(files)
	d.addRows(candidates, primaries)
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
			case t == nil:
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
	item := c.Item
	item.ID = c.qualify(item.ID)
	item.Key = c.qualify(item.Key)
	switch t := d.config.Type(item.Type); {
	case t != nil:
		item.Label, item.Origin = t.Label, t.Origin
	case item.Type == trace.TypeTest:
		item.Label = "automated test"
	default:
		item.Label = item.Type
	}
	c.item = &item
	d.catalog.add(c.item, c.folder)
	if len(c.Needs) > 0 {
		d.needs[item.ID] = c.Needs
	}
}

// settle reports what is wrong with a candidate, and finds an owner for its markers.
func (d *declarations) settle(c *candidate, primaries map[string]*candidate) {
	id := c.qualify(c.Item.ID)
	report := func(code codes.Code, text finding.Text, fix string) {
		d.findings = append(d.findings, finding.At(code, c.file.Path, c.Item.Line, id, text, fix))
	}
	switch c.role {
	case declares:
		d.own(c.item, c)
	case duplicates:
		first := primaries[c.qualify(c.Item.StableID())].item
		report(codes.DuplicateID, finding.KeyDuplicate.Say("%s is also declared at %s", id, first.Place()),
			"give one of them a new ID, or reword this one as a mention")
		d.own(first, c)
	case onlyListed:
		report(codes.UnknownID, finding.KeyOnlyListed.Say("%s is listed here, but declared nowhere", id), "declare it, or remove it from here")
	case misplaced:
		if declared := len(d.catalog.find(id)) > 0; c.Listed || (declared && c.Form != extract.Section) {
			d.passOn(c)
			return
		}
		t := d.config.Type(c.Item.Type)
		d.misplaced[id] = c
		report(codes.OutsideFiles, finding.KeyDeclaredOutside.Say("%s is declared outside the files of its type (%s), so it is not read", id, t.Files),
			fmt.Sprintf("move it, add this file to types.%s.files, or exclude the file", t.Name))
	case mentions:
		d.passOn(c)
	}
}

func (d *declarations) own(item *trace.Item, c *candidate) {
	if len(c.Citations) > 0 {
		d.owners = append(d.owners, owner{item, c.file, &c.Markers})
	}
	for _, fault := range c.Faults {
		fault.Path = c.file.Path
		if fault.ID == "" {
			fault.ID = item.ID
		}
		d.findings = append(d.findings, fault)
	}
}

// passOn gives the fields and markers below a mention back to the item that it interrupted.
// Those of a row or an index entry only repeat what is written elsewhere.
func (d *declarations) passOn(c *candidate) {
	switch {
	case c.Form == extract.Row:
	case c.parent != nil && c.parent.item != nil && c.Group == 0:
		c.parent.item.Fields = slices.Concat(c.parent.item.Fields, c.Item.Fields)
		d.own(c.parent.item, c)
	case !c.Listed:
		for _, citation := range c.Citations {
			d.findings = append(d.findings, markdown.Unattached(c.file.Path, citation))
		}
	}
}

// cutNestedItems takes out of each item the lines and the figures of the items that are declared inside it.
func cutNestedItems(candidates []candidate) {
	nested := map[*candidate][]*trace.Item{}
	for i := range candidates {
		c := &candidates[i]
		for parent := c.parent; parent != nil && c.item != nil; parent = parent.parent {
			if parent.item != nil {
				nested[parent] = append(nested[parent], c.item)
				break
			}
		}
	}
	for parent, children := range nested {
		parent.item.Figures = figuresOutside(parent.item.Figures, children)
		var text strings.Builder
		number := parent.TextLine
		for line := range strings.Lines(parent.item.Text) {
			for len(children) > 0 && children[0].LastLine < number {
				children = children[1:]
			}
			if len(children) == 0 || number < children[0].FirstLine {
				text.WriteString(line)
			}
			number++
		}
		parent.item.Text = text.String()
	}
}

// figuresOutside returns the figures that stand in none of some items. Both are in the order of their file.
func figuresOutside(figures []trace.Figure, items []*trace.Item) []trace.Figure {
	var outside []trace.Figure
	for _, figure := range figures {
		for len(items) > 0 && items[0].LastLine < figure.Line {
			items = items[1:]
		}
		if len(items) == 0 || figure.Line < items[0].FirstLine {
			outside = append(outside, figure)
		}
	}
	return outside
}
