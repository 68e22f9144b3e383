package doorstop

import (
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

var fileWithExtension = lazy.Regexp(`^[\pL\pN_./\\-]+\.[A-Za-z][A-Za-z0-9]{0,4}$`)

func (r *reader) addEach(list entry, add func(*yaml.Node)) {
	if list.value.Kind != yaml.SequenceNode {
		r.addFault(list.line, list.name+" is not a list", "put each entry on a line of its own, after a dash")
		return
	}
	for _, node := range list.value.Content {
		add(resolve(node))
	}
}

var (
	strayUID = lazy.Regexp(`^[^\pL]*\p{Lu}[\pL\pN_.-]*\d$`)
	stamp    = lazy.Regexp(`^[\w=-]{32,}$`)
)

// isStrayLink reports whether an attribute is a UID with its fingerprint or none, as a link is that has lost its dash.
func isStrayLink(e entry) bool {
	return strayUID().MatchString(e.name) && (isEmpty(e.value) || stamp().MatchString(plain(e.value)))
}

// addParent reads a UID, alone or with the fingerprint of its item.
func (r *reader) addParent(node *yaml.Node) {
	uid := ""
	if entries := entriesOf(node); len(entries) == 1 && entries[0].value.Kind == yaml.ScalarNode {
		uid = entries[0].name
	} else if node.Kind == yaml.ScalarNode {
		uid, _, _ = strings.Cut(plain(node), ":")
	}
	if uid == "" || strings.ContainsAny(uid, " ,;") {
		r.addFault(node.Line, "this link is not one UID", "put each UID on a line of its own, after a dash")
		return
	}
	r.item.Links = append(r.item.Links, record.Link{Name: "Parent", Target: uid, Line: node.Line})
}

// addReference reads a path from the root of the repository. What else the author says of the file becomes a field.
func (r *reader) addReference(node *yaml.Node) {
	var file record.Field
	var details []string
	for _, e := range entriesOf(node) {
		switch {
		case e.name == "path" && file.Value != "":
			r.addFault(e.line, "this is a second path of one reference", "put a dash before it")
		case e.name == "path":
			file = e.field()
		case e.name != "type" && e.name != "sha":
			details = append(details, e.name+": "+plain(e.value))
		}
	}
	if file.Value == "" {
		r.addFault(node.Line, "this reference has no path", "write it with path: and type: file")
		return
	}
	r.addFile(file)
	if len(details) > 0 {
		r.addField("File details", file.Value+" ("+strings.Join(details, "; ")+")", file.Line)
	}
}

// addRef reads the older attribute, which is the name of a file in any folder, or a word to search all files for.
func (r *reader) addRef(e entry) {
	ref := e.field()
	r.item.Fields = append(r.item.Fields, ref)
	if fileWithExtension().MatchString(ref.Value) {
		r.addFile(ref)
	}
}

func (r *reader) addFile(file record.Field) {
	target := strings.ReplaceAll(file.Value, `\`, "/")
	r.item.Links = append(
		r.item.Links,
		record.Link{Name: record.FileLink, Target: target, Line: file.Line, IsUpstream: true},
	)
}
