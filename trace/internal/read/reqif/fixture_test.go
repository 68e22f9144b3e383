package reqif

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"
)

// In these files an identifier that starts with "_" is internal, and that of an attribute is "_" and its name.

func document(sections ...string) string {
	return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<REQ-IF xmlns:x=\"http://www.w3.org/1999/xhtml\">" +
		"<CORE-CONTENT><REQ-IF-CONTENT>\n" + strings.Join(sections, "\n") +
		"\n</REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>"
}

func in(tag string, content ...string) string {
	return "<" + tag + ">" + strings.Join(content, "\n") + "</" + strings.Fields(tag)[0] + ">"
}

func objectType(name string, attributes ...string) string {
	var definitions string
	for _, a := range attributes {
		definitions += fmt.Sprintf(`<ATTRIBUTE-DEFINITION-STRING IDENTIFIER="_%s" LONG-NAME="%[1]s"/>`, a)
	}
	tag := fmt.Sprintf(`SPEC-OBJECT-TYPE IDENTIFIER="_%s" LONG-NAME="%[1]s"`, name)
	return in("SPEC-TYPES", in(tag, in("SPEC-ATTRIBUTES", definitions)))
}

func usualTypes() string {
	return objectType("Need", "ReqIF.ForeignID", "ReqIF.ChapterName", "ReqIF.Name", "ReqIF.Text", "ReqIF.Prefix",
		"ReqIF.ForeignDeleted", "ReqIF.ForeignModifiedOn", "Owner", "Note") +
		in("SPEC-TYPES", `<SPEC-RELATION-TYPE IDENTIFIER="_refines" LONG-NAME="refines"/>`)
}

func typed(datatype, name, text string) string {
	return in(fmt.Sprintf(`ATTRIBUTE-VALUE-%s THE-VALUE="%s"`, datatype, text), in("DEFINITION", in("R", "_"+name)))
}

func str(name, text string) string { return typed("STRING", name, text) }

func id(text string) string { return str("ReqIF.ForeignID", text) }

func xhtml(name, markup string) string {
	return in("ATTRIBUTE-VALUE-XHTML", in("DEFINITION", in("R", "_"+name))+in("THE-VALUE", in("x:div", markup)))
}

func objectOf(kind, identifier string, values ...string) string {
	content := in("TYPE", in("SPEC-OBJECT-TYPE-REF", "_"+kind)) + in("VALUES", strings.Join(values, ""))
	return in("SPEC-OBJECTS", in(`SPEC-OBJECT IDENTIFIER="`+identifier+`"`, content))
}

func need(identifier string, values ...string) string { return objectOf("Need", identifier, values...) }

func refines(source, target string) string {
	return in("SPEC-RELATIONS", in("SPEC-RELATION", in("TYPE", in("R", "_refines"))+
		in("SOURCE", in("SPEC-OBJECT-REF", source))+in("TARGET", in("SPEC-OBJECT-REF", target))))
}

func listed(identifier string, children ...string) string {
	return in("SPEC-HIERARCHY", in("OBJECT", in("SPEC-OBJECT-REF", identifier))+in("CHILDREN", children...))
}

func spec(name, values string, children ...string) string {
	content := in("VALUES", values) + in("CHILDREN", children...)
	return in("SPECIFICATIONS", in(`SPECIFICATION LONG-NAME="`+name+`"`, content))
}

// zipped takes names and contents in turn.
func zipped(tb testing.TB, members ...string) []byte {
	tb.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := 0; i < len(members); i += 2 {
		w, err := archive.Create(members[i])
		if err == nil {
			_, err = w.Write([]byte(members[i+1]))
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		tb.Fatal(err)
	}
	return packed.Bytes()
}

func parsed(tb testing.TB, text string) *File {
	tb.Helper()
	file, err := Parse([]byte(text))
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

// outline gives all that a file holds but its lines, a part or a fault to a line.
func outline(file *File) string {
	var lines []string
	for _, part := range file.Parts {
		item := part.Item
		if item == nil {
			lines = append(lines, strings.TrimSpace(strings.Repeat("#", part.Level)+" "+part.Text))
			continue
		}
		line := fmt.Sprintf("%s %s %q %q", item.ID, item.Kind, item.Title, item.Text)
		for _, field := range item.Fields {
			line += fmt.Sprintf(" [%s=%s]", field.Name, field.Value)
		}
		for _, link := range item.Links {
			line += fmt.Sprintf(" %s>%s", link.Name, link.Target)
		}
		if item.Withdrawn {
			line += " withdrawn"
		}
		lines = append(lines, line)
	}
	for _, fault := range file.Faults {
		lines = append(lines, "fault: "+fault.Cause)
	}
	return strings.Join(lines, "\n")
}

func expect(tb testing.TB, file *File, want ...string) {
	tb.Helper()
	if got := outline(file); got != strings.Join(want, "\n") {
		tb.Errorf("got:\n%s\nwant:\n%s", got, strings.Join(want, "\n"))
	}
}
