package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/read/doorstop"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// This file finds the targets that other formats name in ways of their own.

// isDoorstopItem reports whether an item's file is named for it, so that REQ1 in its links may mean REQ-001.
func isDoorstopItem(item *trace.Item) bool {
	return item.ID == strings.TrimSuffix(path.Base(item.Path), path.Ext(item.Path))
}

func (c *Catalog) indexDoorstopKeys() map[string][]*trace.Item {
	byKey := map[string][]*trace.Item{}
	for _, item := range c.documents {
		if key := doorstop.Key(item.ID); isDoorstopItem(item) {
			byKey[key] = append(byKey[key], item)
		}
	}
	return byKey
}

// addNamedFiles makes a component of each file that an item names, and that is no item yet.
func (d *declarations) addNamedFiles(candidates []candidate, files []*extract.File) {
	named := map[string]bool{}
	for i := range candidates {
		for _, cited := range candidates[i].Citations {
			if cited.IsFile {
				named[path.Clean(cited.ID)] = true
			}
		}
	}
	d.namesFiles = len(named) > 0
	isCode := func(found extract.Declaration) bool { return found.Item.IsCode() }
	for _, file := range files {
		if named[file.Path] && !slices.ContainsFunc(file.Declarations, isCode) {
			d.catalog.add(new(extract.Component(file.Path)), "")
		}
	}
}

// indexCode lists the components and the tests by the path of their file, and by its name.
func (c *Catalog) indexCode() map[string][]*trace.Item {
	byFile := map[string][]*trace.Item{}
	for _, item := range c.all {
		if !item.IsCode() {
			continue
		}
		byFile["/"+item.Path] = append(byFile["/"+item.Path], item)
		byFile[path.Base(item.Path)] = append(byFile[path.Base(item.Path)], item)
	}
	return byFile
}

// codeIn returns the component, or all the tests, of the file that an item names by its path or by its name alone.
func (l *linker) codeIn(at citing) []*trace.Item {
	found := l.catalog.byFile()[path.Join("/", at.ID)]
	if len(found) == 0 {
		found = l.catalog.byFile()[at.ID]
	}
	switch {
	case len(found) == 0:
		l.report(at, codes.UnknownID,
			finding.Say("%s names the file %s, which is not among the files that are read", at.item.ID, at.ID),
			"write its path from the root, and see that it is text and not excluded")
	case found[0].Path != found[len(found)-1].Path:
		l.reportAmbiguous(at, found)
		return nil
	}
	return found
}
