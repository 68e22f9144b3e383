package reqif

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

const valuePrefix = "ATTRIBUTE-VALUE-"

// The datatypes that people type text into.
const (
	stringType = "STRING"
	xhtmlType  = "XHTML"
)

// value is an attribute's value as a file has it.
type value struct {
	definition ref
	datatype   string
	// text is plain. Only XHTML has markdown, and an original if a tool has simplified it.
	text, markdown, original string
	choices                  []ref
	line                     int
}

func (c *content) value(n *node) value {
	v := value{
		definition: c.reference(n.child("DEFINITION")), datatype: strings.TrimPrefix(n.name, valuePrefix),
		text: strings.TrimSpace(n.attribute("THE-VALUE")), line: n.line,
	}
	if xhtml := n.child("THE-VALUE"); xhtml != nil {
		v.text = plainText(xhtml, c.attachments)
		v.markdown = converter{c.attachments, &c.budget}.markdown(xhtml)
	}
	if original := n.child("THE-ORIGINAL-VALUE"); original != nil {
		v.original = plainText(original, c.attachments)
	}
	for _, choice := range n.within("VALUES") {
		v.choices = append(v.choices, c.reference(choice))
	}
	v.text = canonical(v.datatype, v.text)
	return v
}

// canonical gives one spelling to a value that has several.
func canonical(datatype, text string) string {
	switch {
	case datatype == "BOOLEAN" && isOneOf(text, "0", "1"):
		return strconv.FormatBool(isTrue(text))
	case datatype == "REAL" && strings.Contains(text, ".") && !strings.ContainsAny(text, "eE"):
		return cmp.Or(strings.TrimSuffix(strings.TrimRight(text, "0"), "."), "0")
	case datatype == "DATE":
		if moment, err := time.Parse(time.RFC3339, text); err == nil {
			return moment.UTC().Format(time.RFC3339Nano)
		}
	}
	return text
}

// attribute is a value with its references followed. It is never empty.
type attribute struct {
	name, key, datatype string
	text, markdown      string
	line                int
}

// attributes returns an element's values, and the defaults of those that it lacks.
func (c *content) attributes(e element, t *specType) []attribute {
	list := make([]attribute, 0, len(e.values))
	add := func(d *definition, v value, line int) {
		a := attribute{d.name, d.key, v.datatype, cmp.Or(c.chosen(v.choices), v.text), v.markdown, line}
		if c.budget.spend(attributeCost+len(a.name)+len(a.text)+len(a.markdown)) && a.text != "" {
			list = append(list, a)
		}
		if v.original != "" && v.original != v.text {
			list = append(list, attribute{name: d.name + " (original)", text: v.original, line: line})
		}
	}
	given := map[*definition]bool{}
	for _, v := range e.values {
		d := c.definitionOf(v)
		given[d] = true
		add(d, v, v.line)
	}
	for _, d := range t.defaulted {
		if !given[d] {
			add(d, d.defaultValue, e.line)
		}
	}
	return list
}

// definitionOf reports a definition that is missing, once, since that attribute may hold the ID.
func (c *content) definitionOf(v value) *definition {
	if d := c.definitions.find(v.definition); d != nil {
		return d
	}
	cause := fmt.Sprintf("the attribute %q is not defined, and may hold IDs", v.definition.identifier)
	c.fault(v.line, cause, "export the file again, with its types")
	d := &definition{name: v.definition.identifier}
	c.definitions.add(v.definition, d)
	return d
}

func (c *content) chosen(choices []ref) string {
	var names []string
	for _, choice := range choices {
		name := cmp.Or(c.choices.find(choice), choice.identifier)
		if c.budget.spend(len(name)) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

func (a attribute) asMarkdown() string {
	if a.markdown != "" {
		return a.markdown
	}
	return markdownOfString(a.text)
}

func isTrue(text string) bool { return text == "true" || text == "1" }

func isOneOf(text string, list ...string) bool { return slices.Contains(list, text) }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
