package render

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
)

// reqifTime stands wherever the schema demands a time, so that the same input gives the same bytes.
const reqifTime = "1970-01-01T00:00:00Z"

// The attributes of every object, by the names that requirements tools have agreed on.
const (
	reqifID        = "ReqIF.ForeignID"
	reqifTitle     = "ReqIF.Name"
	reqifText      = "ReqIF.Text"
	reqifWithdrawn = "ReqIF.ForeignDeleted"
)

// The datatypes, as the names of elements spell them.
const (
	reqifString  = "STRING"
	reqifBoolean = "BOOLEAN"
	reqifXHTML   = "XHTML"
)

// reqifValue is one attribute of an object or a relation. Its text is Markdown if its datatype is XHTML.
type reqifValue struct{ name, datatype, text string }

// ReqIF writes the items and the links as ReqIF 1.2, with a specification for each document and one for the code.
// A source file or a test is left out unless it has a link.
func ReqIF(w io.Writer, r *report.Trace) error {
	x := &reqifWriter{out: bufio.NewWriter(w), markdown: newXHTMLConverter()}
	items := documentsAndLinkedCode(r)
	_, _ = x.out.WriteString(xml.Header)
	x.element("REQ-IF", attr("xmlns", "http://www.omg.org/spec/ReqIF/20110401/reqif.xsd"), func() {
		x.element("THE-HEADER", "", func() { x.header(r.Header) })
		x.element("CORE-CONTENT", "", func() {
			x.element("REQ-IF-CONTENT", "", func() {
				x.element("DATATYPES", "", x.datatypes)
				x.element("SPEC-TYPES", "", func() { x.types(items, r.Links) })
				x.element("SPEC-OBJECTS", "", func() { x.objects(items) })
				x.element("SPEC-RELATIONS", "", func() { x.relations(r.Links) })
				x.element("SPECIFICATIONS", "", func() { x.specifications(r.Name, items) })
			})
		})
	})
	return cmp.Or(x.err, x.out.Flush())
}

func documentsAndLinkedCode(r *report.Trace) []*trace.Item {
	isLinked := map[trace.Ref]bool{}
	for _, link := range r.Links {
		isLinked[link.Downstream()] = true
		isLinked[link.Upstream()] = true
	}
	return slices.DeleteFunc(slices.Clone(r.Items), func(item *trace.Item) bool {
		return item.IsCode() && !isLinked[item.Ref()]
	})
}

// identifier makes a valid XML name that depends on the names of a thing alone.
func identifier(sort string, names ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(names, "\x00")))
	return fmt.Sprintf("%s-%x", sort, sum[:16])
}

func objectIdentifier(ref trace.Ref) string { return identifier("item", ref.Repo, ref.ID) }

// identified gives the XML attributes that nearly everything in ReqIF has.
func identified(id, name string) string {
	return attr("IDENTIFIER", id) + attr("LAST-CHANGE", reqifTime) + attr("LONG-NAME", name)
}

func (x *reqifWriter) header(h report.Header) {
	var comments []string
	if p := h.Provenance; p != nil {
		comments = append(comments, fmt.Sprintf("version: %s, commit: %s, dirty: %t", p.Version, p.Commit, p.Dirty))
	}
	for _, notice := range h.OfWalks() {
		comments = append(comments, notice.Message)
	}
	x.element("REQ-IF-HEADER", attr("IDENTIFIER", identifier("header", h.Name)), func() {
		if len(comments) > 0 {
			x.text("COMMENT", strings.Join(comments, "\n"))
		}
		x.text("CREATION-TIME", reqifTime)
		x.text("REQ-IF-TOOL-ID", "tracemark")
		// The schema of ReqIF 1.2 allows no other version here.
		x.text("REQ-IF-VERSION", "1.0")
		x.text("SOURCE-TOOL-ID", "tracemark")
		x.text("TITLE", cmp.Or(h.Name, "Trace"))
	})
}

func (x *reqifWriter) datatypes() {
	x.empty("DATATYPE-DEFINITION-STRING", identified(reqifString, "String")+attr("MAX-LENGTH", "2147483647"))
	x.empty("DATATYPE-DEFINITION-BOOLEAN", identified(reqifBoolean, "Boolean"))
	x.empty("DATATYPE-DEFINITION-XHTML", identified(reqifXHTML, "Formatted text"))
}

// itemValues joins the fields that share a name, since an object has one value for each attribute.
func itemValues(item *trace.Item) []reqifValue {
	fields := map[string][]string{}
	for _, field := range item.Fields {
		name := field.Name
		if slices.Contains([]string{reqifID, reqifTitle, reqifText, reqifWithdrawn}, name) {
			name += " (field)"
		}
		fields[name] = append(fields[name], field.Value)
	}
	values := []reqifValue{
		{reqifID, reqifString, item.Name()},
		{reqifTitle, reqifString, item.Title},
		{reqifText, reqifXHTML, item.Text},
		{reqifWithdrawn, reqifBoolean, strconv.FormatBool(item.Withdrawn)},
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		values = append(values, reqifValue{name, reqifString, strings.Join(fields[name], ", ")})
	}
	return values
}

// linkFlags is one string, since some tools read no more than that of a relation.
func linkFlags(link *trace.Link) reqifValue {
	var flags []string
	if link.Assumption {
		flags = append(flags, "assumption")
	}
	if link.Outdated {
		flags = append(flags, "outdated")
	}
	return reqifValue{"Flags", reqifString, strings.Join(flags, ", ")}
}

func (x *reqifWriter) types(items []*trace.Item, links []*trace.Link) {
	ofItems, ofLinks := map[string][]reqifValue{}, map[string][]reqifValue{}
	for _, item := range items {
		ofItems[item.Type] = append(ofItems[item.Type], itemValues(item)...)
	}
	for _, link := range links {
		ofLinks[link.Kind] = []reqifValue{linkFlags(link)}
	}
	for _, name := range slices.Sorted(maps.Keys(ofItems)) {
		x.specType("SPEC-OBJECT-TYPE", identifier("type", name), name, ofItems[name])
	}
	for _, name := range slices.Sorted(maps.Keys(ofLinks)) {
		x.specType("SPEC-RELATION-TYPE", identifier("kind", name), name, ofLinks[name])
	}
	x.empty("SPECIFICATION-TYPE", identified("document", "Document"))
}

// specType defines an attribute for each name that the values have.
func (x *reqifWriter) specType(tag, id, name string, values []reqifValue) {
	slices.SortFunc(values, func(a, b reqifValue) int { return strings.Compare(a.name, b.name) })
	values = slices.CompactFunc(values, func(a, b reqifValue) bool { return a.name == b.name })
	x.element(tag, identified(id, name), func() {
		x.element("SPEC-ATTRIBUTES", "", func() {
			for _, v := range values {
				attributes := identified(identifier("field", id, v.name), v.name)
				x.element("ATTRIBUTE-DEFINITION-"+v.datatype, attributes, func() {
					x.reference("TYPE", "DATATYPE-DEFINITION-"+v.datatype, v.datatype)
				})
			}
		})
	})
}

func (x *reqifWriter) objects(items []*trace.Item) {
	for _, item := range items {
		x.element("SPEC-OBJECT", identified(objectIdentifier(item.Ref()), item.Name()), func() {
			x.reference("TYPE", "SPEC-OBJECT-TYPE", identifier("type", item.Type))
			x.values(identifier("type", item.Type), itemValues(item), item.Figures)
		})
	}
}

// relations writes one for a link that several markers repeat.
func (x *reqifWriter) relations(links []*trace.Link) {
	isWritten := map[string]bool{}
	for _, link := range links {
		source, target := objectIdentifier(link.Downstream()), objectIdentifier(link.Upstream())
		flags := linkFlags(link)
		id := identifier("link", source, target, link.Kind, flags.text)
		if isWritten[id] {
			continue
		}
		isWritten[id] = true
		x.element("SPEC-RELATION", identified(id, link.Kind), func() {
			x.reference("TYPE", "SPEC-RELATION-TYPE", identifier("kind", link.Kind))
			x.reference("SOURCE", "SPEC-OBJECT", source)
			x.reference("TARGET", "SPEC-OBJECT", target)
			x.values(identifier("kind", link.Kind), []reqifValue{flags}, nil)
		})
	}
}

func (x *reqifWriter) values(specType string, values []reqifValue, figures []trace.Figure) {
	x.element("VALUES", "", func() {
		for _, v := range values {
			attributes := ""
			if v.datatype != reqifXHTML {
				attributes = attr("THE-VALUE", v.text)
			}
			x.element("ATTRIBUTE-VALUE-"+v.datatype, attributes, func() {
				x.reference("DEFINITION", "ATTRIBUTE-DEFINITION-"+v.datatype, identifier("field", specType, v.name))
				if v.datatype == reqifXHTML {
					x.xhtml("THE-VALUE", v.text, figures)
				}
			})
		}
	})
}

func (x *reqifWriter) specifications(project string, items []*trace.Item) {
	byName := map[string][]*trace.Item{}
	for _, item := range items {
		name := item.Path
		if item.IsCode() {
			name = "Code and tests"
		}
		name = trace.Ref{Repo: item.Repo, ID: name}.String()
		byName[name] = append(byName[name], item)
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		slices.SortStableFunc(byName[name], func(a, b *trace.Item) int {
			return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line)
		})
		x.element("SPECIFICATION", identified(identifier("document", project, name), name), func() {
			x.reference("TYPE", "SPECIFICATION-TYPE", "document")
			x.element("CHILDREN", "", func() {
				for _, item := range byName[name] {
					attributes := identified(identifier("entry", item.Repo, item.ID), item.Name())
					x.element("SPEC-HIERARCHY", attributes, func() {
						x.reference("OBJECT", "SPEC-OBJECT", objectIdentifier(item.Ref()))
					})
				}
			})
		})
	}
}
