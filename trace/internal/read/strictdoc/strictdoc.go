// Package strictdoc reads StrictDoc's .sdoc files, and the markers that it defines for source code.
package strictdoc

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

// reader turns nodes into the parts of a document.
type reader struct {
	record.Document
	// toMarkdown converts text in the document's markup.
	toMarkdown func(string) string
	// idField is UID, unless the document names another.
	idField string
	// itemTags holds the tags of which some node has an ID.
	itemTags map[string]bool
	// sections counts those that are open.
	sections int
}

// Parse reads one .sdoc file. toMarkdown converts reStructuredText, which is StrictDoc's default markup.
func Parse(text string, toMarkdown func(rst string) string) (*record.Document, error) {
	if err := checkSize(text); err != nil {
		return nil, err
	}
	nodes, faults, err := split(text)
	if err != nil {
		return nil, err
	}
	var header fields
	if len(nodes) > 0 {
		header = nodes[0].fields
	}
	r := &reader{idField: cmp.Or(header.getIn("OPTIONS", "RELATION_FIELD").value, "UID"), itemTags: map[string]bool{}}
	r.Faults = faults
	r.toMarkdown, err = converterFor(header.getIn("OPTIONS", "MARKUP"), toMarkdown)
	if err != nil {
		return nil, err
	}
	for _, n := range nodes {
		if n.fields.get(r.idField).value != "" {
			r.itemTags[n.tag] = true
		}
	}
	for _, n := range nodes {
		r.addNode(n)
		r.addNames(n)
		if r.sections > maxSections {
			return nil, limit.TooDeep(n.line, maxSections)
		}
	}
	slices.SortStableFunc(r.Faults, func(a, b record.Fault) int { return a.Line - b.Line })
	return &r.Document, nil
}

func (r *reader) addNode(n *node) {
	switch {
	case n.tag == "DOCUMENT":
		r.addHeading(n, 1)
		r.addProse(n, listOf(slices.DeleteFunc(slices.Clone(n.fields), isSetting)))
	case n.tag == "DOCUMENT_FROM_FILE" || n.tag == "FRAGMENT_FROM_FILE":
		r.checkInclude(n)
	case n.tag == "SECTION":
		r.sections++
		r.addHeading(n, 1+r.sections)
		r.addContent(n)
	case n.tag == "/SECTION":
		r.sections = max(r.sections-1, 0)
	case !n.isHeader() && n.tag[0] != '/':
		r.addContent(n)
	}
}

// isSetting reports whether a field is something else than a fact that is shown below a title.
func isSetting(f field) bool {
	hidden := []string{"TITLE", "MID", "PREFIX", "REQ_PREFIX", "ROOT", "LEVEL"}
	return f.group != "METADATA" && (f.group != "" || f.isMultiline || slices.Contains(hidden, f.name))
}

func (r *reader) addHeading(n *node, level int) {
	if title := n.fields.get("TITLE"); title.value != "" {
		heading := record.Part{Line: n.line, LastLine: title.line, Level: level, Text: oneLine(title.value)}
		r.Parts = append(r.Parts, heading)
	}
}

func (r *reader) addProse(n *node, blocks ...string) {
	if text := joinBlocks(blocks); text != "" {
		r.Parts = append(r.Parts, record.Part{Line: n.line, LastLine: n.lastLine, Text: text})
	}
}

// checkInclude lets another .sdoc file pass, since that is read by itself.
func (r *reader) checkInclude(n *node) {
	if file := n.fields.get("FILE").value; !strings.EqualFold(path.Ext(file), ".sdoc") {
		r.addFault(n.line, fmt.Sprintf("the included file %q is not read as StrictDoc", file), "include an .sdoc file")
	}
	if len(n.fields) > 1 || len(n.relations) > 0 {
		r.addFault(n.line, "this include has more than a FILE", "put a tag such as [REQUIREMENT] above the other lines")
	}
}

func (r *reader) addContent(n *node) {
	id := n.fields.get(r.idField)
	item := r.itemOf(n, id)
	if item.ID != "" && !n.isOutline() {
		r.Parts = append(r.Parts, record.Part{Line: n.line, LastLine: n.lastLine, Item: item})
		return
	}
	isStructure := n.tag == "TEXT" || n.tag == "SECTION"
	if len(n.relations) > 0 || strings.Contains(n.tag, "REQUIREMENT") || (r.itemTags[n.tag] && !isStructure) {
		r.addFault(n.line, fmt.Sprintf("this %s has no %s, so it cannot be traced", n.tag, r.idField),
			fmt.Sprintf("give it a %s, or make it a [TEXT] without relations", r.idField))
	}
	title := ""
	if n.tag != "SECTION" {
		title = bold(item.Title)
	}
	statement := statementOf(n)
	facts := slices.DeleteFunc(slices.Clone(n.fields), func(f field) bool { return f == statement || isSetting(f) })
	r.addProse(n, title, listOf(facts), item.Text)
}

func statementOf(n *node) field {
	return cmp.Or(n.fields.get("STATEMENT"), n.fields.get("DESCRIPTION"), n.fields.get("CONTENT"))
}

func (r *reader) itemOf(n *node, id field) *record.Item {
	title, statement := n.fields.get("TITLE"), statementOf(n)
	item := &record.Item{ID: oneLine(id.value), Line: id.line, Kind: n.tag, Title: oneLine(title.value)}
	var blocks []string
	if statement.value != "" {
		blocks = append(blocks, r.toMarkdown(statement.value))
	}
	for _, f := range n.fields {
		switch {
		case f == id || f == title || f == statement:
		case strings.EqualFold(f.name, r.idField):
			r.addFault(f.line, fmt.Sprintf("%s: %s declares no item", f.name, oneLine(f.value)),
				fmt.Sprintf("write one %s, in capitals, below each tag", r.idField))
		case f.name != "MID":
			item.Fields = append(item.Fields, record.Field{Name: f.name, Value: oneLine(f.value), Line: f.line})
			if f.isMultiline {
				blocks = append(blocks, bold(f.name), r.toMarkdown(f.value))
			}
		}
	}
	item.Text = joinBlocks(blocks)
	for _, relation := range n.relations {
		r.addRelation(item, relation)
	}
	return item
}

func (r *reader) addFault(line int, cause, fix string) {
	r.Faults = append(r.Faults, record.Fault{Line: line, Cause: cause, Fix: fix})
}
