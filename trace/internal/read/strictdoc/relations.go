package strictdoc

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/read/record"
)

func (r *reader) addRelation(item *record.Item, relation fields) {
	kind := relation[0]
	target := cmp.Or(relation.get("PATH"), relation.get("VALUE"))
	link := record.Link{Name: cmp.Or(relation.get("ROLE").value, kind.value), Target: target.value, Line: target.line}
	if target.value == "" {
		r.addFault(kind.line, "this relation has no target", "add a VALUE below it")
		return
	}
	for _, f := range relation[1:] {
		if f != target && (f.name == "VALUE" || f.name == "PATH") {
			r.addFault(f.line, "this is a second target of one relation", "put a line such as - TYPE: Parent above it")
		}
	}
	switch kind.value {
	case "Parent":
	case "Child":
		link.IsUpstream = true
	case "File":
		link.Name = record.FileLink
		link.Target = strings.ReplaceAll(link.Target, `\`, "/")
		link.IsUpstream = true
		addFileDetails(item, link, relation[1:])
	default:
		r.addFault(kind.line, fmt.Sprintf("the type of relation %q is unknown", kind.value),
			"write Parent, Child or File")
		return
	}
	item.Links = append(item.Links, link)
}

// addFileDetails keeps what a link has no room for, such as a role or a function. StrictDoc writes the HASH itself.
func addFileDetails(item *record.Item, link record.Link, relation fields) {
	var details []string
	for _, f := range relation {
		if f.line != link.Line && f.name != "HASH" {
			details = append(details, f.name+": "+f.value)
		}
	}
	if len(details) > 0 {
		value := fmt.Sprintf("%s (%s)", link.Target, strings.Join(details, "; "))
		item.Fields = append(item.Fields, record.Field{Name: "File details", Value: value, Line: link.Line})
	}
}
