// Package doorstop reads the documents of Doorstop: a folder with its settings, and a file for each item.
package doorstop

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tracemark/tracemark/trace/internal/read/record"
)

// reader gathers one item.
type reader struct {
	item   record.Item
	faults []record.Fault
}

// Parse reads the file of one item. Its ID is the file's name, and is said to be on line 1.
func Parse(fileName, text, format string) (*record.Document, error) {
	if err := maxItemSize.Check(int64(len(text))); err != nil {
		return nil, err
	}
	r := &reader{item: record.Item{ID: uidOf(fileName), Line: 1}}
	attributes := text
	if format == Markdown {
		var err error
		attributes, r.item.Title, r.item.Text, err = splitMarkdown(text)
		if err != nil {
			return nil, err
		}
	}
	root, err := parseMapping(attributes)
	if err != nil {
		return nil, err
	}
	entries := entriesOf(root)
	for i, e := range entries {
		if i > 0 && entries[i-1].name == e.name {
			r.addFault(e.line, e.name+" is written twice, and Doorstop reads only the last", "write it once")
		}
		r.addAttribute(e)
	}
	r.addImpliedFields()
	slices.SortStableFunc(r.faults, func(a, b record.Fault) int { return a.Line - b.Line })
	lastLine := 1 + strings.Count(strings.TrimRight(text, " \t\n"), "\n")
	return &record.Document{Parts: []record.Part{{Line: 1, LastLine: lastLine, Item: &r.item}}, Faults: r.faults}, nil
}

// addAttribute passes over what Doorstop itself writes when an item is reviewed or moved.
func (r *reader) addAttribute(e entry) {
	isOwn := slices.Contains([]string{"header", "text", "links", "references", "ref"}, e.name)
	switch {
	case e.name == "reviewed" || e.name == "level" || (isOwn && isEmpty(e.value)):
	case e.name == "<<":
		r.addFault(e.line, "the attributes that << merges in are not read", "write them out")
	case e.name == "header" && r.item.Title == "":
		r.item.Title = plain(e.value)
	case e.name == "text" && r.item.Text == "" && e.value.Kind == yaml.ScalarNode:
		r.item.Text = tidy(e.value.Value)
	case e.name == "active":
		r.item.Withdrawn = !r.flag(e, true)
	case e.name == "derived":
		r.addField(e.name, fmt.Sprint(r.flag(e, false)), e.line)
	case e.name == "normative":
		r.addField(e.name, fmt.Sprint(r.flag(e, true)), e.line)
	case e.name == "links":
		r.addEach(e, r.addParent)
	case e.name == "references":
		r.addEach(e, r.addReference)
	case e.name == "ref":
		r.addRef(e)
	case isStrayLink(e):
		r.addFault(e.line, e.name+" is an attribute here, and no link", "put it below links:, after a dash and a space")
	default:
		r.item.Fields = append(r.item.Fields, e.field())
	}
}

// flag reads a yes or a no. Doorstop takes any slip for a no, which would withdraw an item in silence.
func (r *reader) flag(e entry, usual bool) bool {
	switch strings.ToLower(plain(e.value)) {
	case "true", "yes", "on", "enabled", "1":
		return true
	case "false", "no", "off", "disabled", "0":
		return false
	}
	r.addFault(e.line, e.name+" is neither true nor false", "write true or false")
	return usual
}

// addImpliedFields adds those that Doorstop writes in when it next saves the file, so that a save changes nothing.
func (r *reader) addImpliedFields() {
	implied := []record.Field{{Name: "derived", Value: "false"}, {Name: "normative", Value: "true"}}
	for _, field := range implied {
		if !slices.ContainsFunc(r.item.Fields, func(f record.Field) bool { return f.Name == field.Name }) {
			r.addField(field.Name, field.Value, 1)
		}
	}
	slices.SortStableFunc(r.item.Fields, func(a, b record.Field) int { return strings.Compare(a.Name, b.Name) })
}

func (r *reader) addField(name, value string, line int) {
	r.item.Fields = append(r.item.Fields, record.Field{Name: name, Value: value, Line: line})
}

func (r *reader) addFault(line int, cause, fix string) {
	r.faults = append(r.faults, record.Fault{Line: line, Cause: cause, Fix: fix})
}
