package risk

import (
	"path"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/report"
)

// folderNode is the kind of a node that stands for the files below it. It can only be a target.
const folderNode = "folder"

// nameOf writes the node of a built-in adapter as the trace writes a test: its file, and its name in that.
func nameOf(n *report.Node) string {
	switch {
	case n.AdapterID == codegraph.PackagesAdapter && n.Location != nil:
		return n.Location.File + "::" + n.Label
	case n.Kind == codegraph.UINode || n.AdapterID == codegraph.PackagesAdapter:
		return n.ID
	}
	return shortID(n.ID)
}

// shortID drops the adapter and the kind from an ID, where a built-in adapter made what is left unique.
func shortID(codeID string) string {
	adapter, own, _ := strings.Cut(codeID, "::")
	kind, name, found := strings.Cut(own, ":")
	isBuiltIn := lang.FamilyOf(adapter).HasAdapter() ||
		adapter == codegraph.ContractsAdapter || adapter == codegraph.RemixAdapter
	if found && isBuiltIn && kind != codegraph.UINode {
		return name
	}
	return codeID
}

// isQualifiedLabel matches "a.py::Class.method".
func isQualifiedLabel(n *node, typed string) bool {
	return len(typed) == len(n.place.path)+len("::")+len(n.label) && typed == n.place.path+"::"+n.label
}

func (l *Loader) addFolders(r *repository, files []string) {
	added := map[string]bool{".": true}
	for _, file := range files {
		for folder := path.Dir(file); !added[folder]; folder = path.Dir(folder) {
			added[folder] = true
			l.member(node{id: folder, kind: folderNode, label: folder, place: l.place(r, folder)})
		}
	}
}
